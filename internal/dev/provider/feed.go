package provider

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	mathrand "math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	feedTimeout   = 5 * time.Second
	maxReplyBytes = 16 << 10
	firstPause    = 50 * time.Millisecond
	longestPause  = time.Second
	keptForRepeat = 500
)

// feed sends one message at a time, and no other until slotd has taken it. That keeps them in order with no queue to grow.
type feed struct {
	url     string
	signer  *webhooks.Webhook
	client  *http.Client
	faults  func() Faults
	log     *slog.Logger
	dice    *mathrand.Rand
	refused atomic.Int64

	lastStamp int64
	sent      []string
}

func newFeed(c Config, faults func() Faults) (*feed, error) {
	signer, err := webhooks.NewWebhook(c.FeedSecret)
	if err != nil {
		return nil, fmt.Errorf("read the feed secret: %w", err)
	}
	return &feed{
		url: c.FeedURL, signer: signer, client: &http.Client{Transport: c.Transport, Timeout: feedTimeout},
		faults: faults, log: c.Log, dice: mathrand.New(mathrand.NewPCG(c.Seed, 0)),
	}, nil
}

// stamp never gives the same time twice, since slotd orders a producer's messages by it.
func (f *feed) stamp() int64 {
	f.lastStamp = max(f.lastStamp+1, time.Now().UnixMilli())
	return f.lastStamp
}

var (
	errSilent  = errors.New("the provider is switched to silent")
	errRefused = errors.New("slotd refuses the message")
)

// send returns when slotd has taken each message, or ctx has ended. It says whether the last reply asked for a recovery.
func (f *feed) send(ctx context.Context, messages ...string) (mustRecover bool) {
	for _, message := range messages {
		retry(ctx, f.log, func() (err error) {
			mustRecover, err = f.post(ctx, message)
			if errors.Is(err, errRefused) {
				// It would be refused for ever, and hold up every result behind it.
				f.refused.Add(1)
				f.log.ErrorContext(ctx, "feed message dropped", "error", err)
				return nil
			}
			return err
		})
		f.sent = append(f.sent[max(0, len(f.sent)-keptForRepeat):], message)
		if f.faults().RepeatMessages {
			_, _ = f.post(ctx, f.sent[f.dice.IntN(len(f.sent))]) // Nothing depends on a copy's arrival.
		}
	}
	return mustRecover
}

func (f *feed) post(ctx context.Context, message string) (mustRecover bool, err error) {
	if f.faults().Silent {
		return false, errSilent
	}
	request, err := f.signed(ctx, message)
	if err != nil {
		return false, err
	}
	response, err := f.client.Do(request)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	switch {
	case err != nil:
		return false, err
	case response.StatusCode == http.StatusBadRequest || response.StatusCode == http.StatusRequestEntityTooLarge:
		return false, fmt.Errorf("%w: %.300s", errRefused, body)
	case response.StatusCode != http.StatusOK:
		return false, fmt.Errorf("HTTP status %d: %.300s", response.StatusCode, body)
	}
	var reply struct {
		Recover bool `json:"recover"`
	}
	err = json.Unmarshal(body, &reply)
	return reply.Recover, err
}

// signed signs each attempt anew, because a signature is good for only five minutes.
func (f *feed) signed(ctx context.Context, message string) (*http.Request, error) {
	id, now := rand.Text(), time.Now()
	signature, err := f.signer.Sign(id, now, []byte(message))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.url, strings.NewReader(message))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/xml")
	request.Header.Set(webhooks.HeaderWebhookID, id)
	request.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return request, nil
}

// retry tries until it succeeds or ctx ends. It logs only the first failure.
func retry(ctx context.Context, log *slog.Logger, try func() error) {
	for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
		err := try()
		if err == nil {
			return
		}
		if pause == firstPause && ctx.Err() == nil && !errors.Is(err, errSilent) {
			log.WarnContext(ctx, "the feed is held up, and will try again", "error", err)
		}
		sleep(ctx, pause)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
