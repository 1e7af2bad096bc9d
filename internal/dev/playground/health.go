package playground

import (
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

// health is how the merchant's wallet treats the platform's calls.
type health string

const (
	healthy health = "healthy"
	slow    health = "slow"    // It answers late, but in time.
	failing health = "failing" // It does what it is asked, and then answers 500.
	down    health = "down"    // It hangs up, having done nothing.
	late    health = "late"    // It sits on a bet until it has had that bet's rollback.
)

// slowDelay is long enough to watch, and still no timeout.
const slowDelay = merchant.Timeout - time.Second

// faultyWallet stands before the wallet routes alone, so the page works whatever the health.
type faultyWallet struct {
	sound  http.Handler
	health atomic.Pointer[health]
	bets   lateBets
}

func newFaultyWallet(sound http.Handler) *faultyWallet {
	f := &faultyWallet{sound: sound}
	f.health.Store(new(healthy))
	return f
}

func (f *faultyWallet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch *f.health.Load() {
	case healthy:
		f.serve(w, r)
	case late:
		if path.Base(r.URL.Path) == string(merchant.Bet) {
			f.bets.hold(r)
			panic(http.ErrAbortHandler)
		}
		f.serve(w, r)
	case slow:
		time.Sleep(slowDelay)
		f.serve(w, r)
	case failing:
		f.serve(httptest.NewRecorder(), r)
		refuse(w, http.StatusInternalServerError, "failing", "the sandbox is switched to failing")
	case down:
		panic(http.ErrAbortHandler) // This is how a handler drops its connection.
	}
}

// serve follows a rollback with its bet, if that has been held, though the switch may have moved since.
func (f *faultyWallet) serve(w http.ResponseWriter, r *http.Request) {
	var bet *http.Request
	if path.Base(r.URL.Path) == string(merchant.Rollback) {
		bet = f.bets.release(r)
	}
	f.sound.ServeHTTP(w, r)
	if bet != nil {
		f.sound.ServeHTTP(httptest.NewRecorder(), bet)
	}
}

type healthSwitch struct {
	Health health `json:"health"`
}

func (p *playground) serveHealth(w http.ResponseWriter, r *http.Request) {
	wanted, ok := readSwitch(w, r, "health must be healthy, slow, failing, down or late", func(s healthSwitch) bool {
		return slices.Contains([]health{healthy, slow, failing, down, late}, s.Health)
	})
	if ok {
		p.wallet.health.Store(&wanted.Health)
		writeJSON(w, http.StatusOK, wanted)
	}
}
