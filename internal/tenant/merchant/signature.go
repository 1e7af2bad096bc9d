// Package merchant speaks the merchant protocol: its signatures, and our calls
// to a merchant's wallet.
package merchant

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// The reasons for which Verify refuses.
var (
	ErrBadSignature   = errors.New("the webhook-signature header does not match")
	ErrUnsigned       = errors.New("the webhook-id, webhook-timestamp and webhook-signature headers are all required, the timestamp in Unix seconds")
	ErrStaleSignature = errors.New("the webhook-timestamp header is more than 5 minutes from our clock")
)

// Secret signs the calls of one direction, per Standard Webhooks.
type Secret string

// NewSecret returns a random secret.
func NewSecret() Secret {
	key := make([]byte, 32)
	rand.Read(key)
	return Secret("whsec_" + base64.StdEncoding.EncodeToString(key))
}

// String keeps the secret out of logs and errors.
func (Secret) String() string { return "[secret]" }

// Sign adds the headers that sign body as of the given time.
func (s Secret) Sign(header http.Header, body []byte, at time.Time) error {
	return Secrets{s}.Sign(header, body, at)
}

// Secrets are all that are valid for one direction. During a rotation there are several.
type Secrets []Secret

// Sign signs with each, so that the receiver may hold any one of them.
func (all Secrets) Sign(header http.Header, body []byte, at time.Time) error {
	// A new id for every call: a merchant who drops repeated ids must still answer our retries.
	id := "msg_" + rand.Text()
	signatures := make([]string, len(all))
	for i, s := range all {
		signer, err := webhooks.NewWebhook(string(s))
		if err != nil {
			return fmt.Errorf("read the secret: %w", err)
		}
		if signatures[i], err = signer.Sign(id, at, body); err != nil {
			return fmt.Errorf("sign: %w", err)
		}
	}
	header.Set(webhooks.HeaderWebhookID, id)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(at.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return nil
}

// Verify accepts the signature of any one of them.
func (all Secrets) Verify(header http.Header, body []byte) error {
	for _, s := range all {
		if err := s.Verify(header, body); !errors.Is(err, ErrBadSignature) {
			return err
		}
	}
	return ErrBadSignature
}

// Verify checks that the headers sign body, and recently.
func (s Secret) Verify(header http.Header, body []byte) error {
	verifier, err := webhooks.NewWebhook(string(s))
	if err != nil {
		return fmt.Errorf("read the secret: %w", err)
	}
	// The signature first: only the secret's holder learns that their clock is off.
	switch err := verifier.VerifyIgnoringTimestamp(body, header); {
	case errors.Is(err, webhooks.ErrNoMatchingSignature):
		return ErrBadSignature
	case err != nil:
		return ErrUnsigned
	case verifier.Verify(body, header) != nil:
		return ErrStaleSignature
	}
	return nil
}
