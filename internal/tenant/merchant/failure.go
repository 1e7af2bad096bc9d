package merchant

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"
)

// explain words a call that got no whole answer, for the staff and the merchant who read it as a last error.
// The network's own words follow, for their engineers.
func explain(err error) error {
	if os.IsTimeout(err) {
		return fmt.Errorf("no answer within %s", Timeout)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // Without the URL, whose path a merchant may treat as a secret.
	}
	_, unknownHost := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	what := "the connection failed"
	switch {
	case unknownHost:
		what = "the host's name could not be looked up"
	case untrusted:
		what = "the server's certificate cannot be trusted"
	case errors.Is(err, http.ErrSchemeMismatch):
		what = "the server does not speak HTTPS"
	case errors.Is(err, syscall.ECONNREFUSED):
		what = "nothing is listening at that address"
	case errors.Is(err, io.ErrUnexpectedEOF):
		what = "the server hung up in the middle of its answer"
	case errors.Is(err, io.EOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		what = "the server hung up without answering"
	}
	return fmt.Errorf("%s (%w)", what, err)
}
