package walletcheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// callTimeout is longer than the platform's, since a late answer still says where the money is.
	callTimeout = 10 * time.Second
	maxShown    = 400
)

// call is a request, and how it departs from what the platform would send.
type call struct {
	merchant.Request
	// says is the body's action, if that is not the route's.
	says   merchant.Action
	signer signer
	// goods are those of an award.
	goods *goods
}

// exchange is a call and what came of it.
type exchange struct {
	call
	sent     []byte
	code     int // 0 if no answer came.
	body     []byte
	took     time.Duration
	timedOut bool
	// answer has no status unless it leaves no doubt about the money.
	answer merchant.Answer
	// flaw is why the platform would take the outcome as unknown.
	flaw error
}

func newHTTPClient(transport http.RoundTripper) *http.Client {
	if transport == nil {
		pool := http.DefaultTransport.(*http.Transport).Clone() //nolint:errcheck // That is its type.
		pool.MaxIdleConnsPerHost = copies                       // With no handshake first, parallel calls arrive together.
		transport = pool
	}
	return &http.Client{
		Transport: transport, Timeout: callTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// send makes one call, and judges only its speed.
func (c *checker) send(ctx context.Context, what call) exchange {
	x := c.exchange(ctx, what)
	c.judgeSpeed(x)
	if x.Action != merchant.Query && x.Action != merchant.Balance {
		c.lastCall = x
	}
	return x
}

func (c *checker) judgeSpeed(x exchange) {
	if x.code != 0 {
		c.result(Speed)
	}
	if x.took > merchant.Timeout {
		c.fail(Speed, fmt.Sprintf("A call took %s.", x.took.Round(time.Millisecond)), x)
	}
}

// exchange changes nothing in c, so several may run at once.
func (c *checker) exchange(ctx context.Context, what call) exchange {
	x, began := exchange{call: what}, time.Now()
	x.flaw = c.post(ctx, &x)
	x.took = time.Since(began)
	if failure, ok := errors.AsType[*url.Error](x.flaw); ok {
		x.flaw = failure.Err // Without the URL, whose path a merchant may treat as a secret.
	}
	x.timedOut = x.flaw != nil && x.took >= callTimeout
	if x.flaw != nil {
		return x
	}
	if x.goods != nil {
		x.answer, x.flaw = x.readDelivery()
	} else if x.answer, x.flaw = merchant.ReadAnswer(x.Request, x.body); x.flaw != nil {
		x.answer = c.readLoosely(x)
	}
	return x
}

func (c *checker) post(ctx context.Context, x *exchange) (err error) {
	body := x.Body()
	if x.says != "" {
		body.Action = x.says
	}
	if x.goods != nil {
		x.sent, err = json.Marshal(awardBody{body.Action, body.ReqID, body.MerchantUID, *x.goods}, jsontext.AllowInvalidUTF8(true))
	} else {
		x.sent, err = json.Marshal(body, jsontext.AllowInvalidUTF8(true))
	}
	if err != nil {
		return err
	}
	route := strings.TrimRight(c.Wallet.URL, "/") + "/" + string(x.Action)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, route, bytes.NewReader(x.sent))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if err := x.signer.sign(c.secrets(), request.Header, x.sent); err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	x.code = response.StatusCode
	x.body, err = io.ReadAll(io.LimitReader(response.Body, merchant.MaxAnswerBytes+1))
	switch {
	case x.code != http.StatusOK:
		return errors.New("the HTTP status is not 200")
	case len(x.body) > merchant.MaxAnswerBytes:
		return fmt.Errorf("the body is over %d bytes", merchant.MaxAnswerBytes)
	}
	return err
}

func (c *checker) secrets() merchant.Secrets {
	return append(merchant.Secrets{c.Wallet.Secret}, c.Wallet.Retiring...)
}

// turnedAway reports whether the status says that the call was not taken up, as opposed to failing midway.
func (x exchange) turnedAway() bool {
	switch x.code {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return false
	}
	return x.code >= http.StatusMultipleChoices && x.code < http.StatusInternalServerError
}

func (c *checker) show(x exchange) Exchange {
	sent := "/" + string(x.Action) + " " + string(x.sent)
	if x.signer.name != "" {
		sent += ", " + x.signer.name
	}
	got := fmt.Sprintf("HTTP %d %s", x.code, bytes.TrimSpace(x.body))
	switch {
	case x.code == 0:
		got = fmt.Sprint("no answer: ", x.flaw)
	case x.code == http.StatusOK && x.flaw != nil:
		got = fmt.Sprintf("(%v) %s", x.flaw, got)
	}
	for _, secret := range c.secrets() { // A wallet in debug mode may print its key.
		got = strings.ReplaceAll(got, strings.TrimRight(strings.TrimPrefix(string(secret), "whsec_"), "="), "[secret]")
	}
	return Exchange{Sent: wire.Printable(sent, 2*maxShown), Got: wire.Printable(got, maxShown)}
}
