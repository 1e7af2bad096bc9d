package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// A call that the platform is too busy for is sent again.
const (
	callTries = 5
	busyPause = time.Second

	maxForwardedBytes = 4 << 20
)

// forward makes a call, whose body must name the same action, and passes on the platform's answer as it is.
func (m *Merchant) forward(w http.ResponseWriter, r *http.Request, action string, body any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	status, answer, err := m.call(r.Context(), action, encoded)
	for try := 1; status == http.StatusTooManyRequests && try < callTries; try++ {
		time.Sleep(busyPause)
		status, answer, err = m.call(r.Context(), action, encoded)
	}
	if err != nil {
		return err
	}

	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(answer) // fails only if the caller has gone
	return nil
}

func (m *Merchant) call(ctx context.Context, action string, body []byte) (status int, answer []byte, err error) {
	req, err := m.sign(ctx, action, body)
	if err != nil {
		return 0, nil, fmt.Errorf("prepare a call to /%s: %w", action, err)
	}
	resp, err := m.platform.Do(req)
	if err != nil {
		return 0, nil, platformUnreachable(err)
	}
	defer resp.Body.Close()
	if answer, err = io.ReadAll(io.LimitReader(resp.Body, maxForwardedBytes)); err != nil {
		return 0, nil, platformUnreachable(err)
	}
	return resp.StatusCode, answer, nil
}

func (m *Merchant) sign(ctx context.Context, action string, body []byte) (*http.Request, error) {
	id, now := rand.Text(), time.Now()
	signature, err := m.signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}
	url := strings.TrimSuffix(m.config.PlatformURL, "/") + "/" + action
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Merchant-Id", m.config.MerchantID)
	req.Header.Set(webhooks.HeaderWebhookID, id)
	req.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return req, nil
}

func platformUnreachable(cause error) error {
	return &refusal{http.StatusBadGateway, "platform_unreachable", cause.Error()}
}
