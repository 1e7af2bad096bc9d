package playground

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	// maxLateBets is how many wait for their rollbacks. A further one is lost, which a slow network can do too.
	maxLateBets  = 1024
	maxCallBytes = 16 << 10
)

// lateBets are calls that are still on their way to the wallet, by their req_id.
type lateBets struct {
	mu   sync.Mutex
	held map[ids.Transfer]*http.Request
}

// hold keeps a bet, and returns once the platform has given up waiting for its answer.
func (l *lateBets) hold(r *http.Request) {
	id := peek(r).ReqID
	l.mu.Lock()
	if l.held == nil {
		l.held = map[ids.Transfer]*http.Request{}
	}
	if len(l.held) < maxLateBets {
		l.held[id] = r.Clone(context.WithoutCancel(r.Context()))
	}
	l.mu.Unlock()

	select {
	case <-r.Context().Done():
	case <-time.After(merchant.Timeout):
	}
}

// release returns the bet that a rollback names, or nil if that is not held.
func (l *lateBets) release(rollback *http.Request) *http.Request {
	id := peek(rollback).Bet
	l.mu.Lock()
	defer l.mu.Unlock()
	bet := l.held[id]
	delete(l.held, id)
	return bet
}

// peek reads a call, and leaves its body to be read again. It is for the wallet to refuse one that is cut short or malformed.
func peek(r *http.Request) (call merchant.Request) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxCallBytes+1))
	r.Body = io.NopCloser(bytes.NewReader(body))
	_ = json.Unmarshal(body, &call)
	return call
}
