// Package breaker stops all servers from calling a merchant that is down, and
// keeps a slow one from taking up the workers.
//
// It only saves time. Without Redis it lets every call through, and no money
// depends on what it says.
package breaker

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/ids"
)

const (
	// The breaker opens when, of at least minTransfers tried within the window, half or more got no clear answer.
	window       = 30 * time.Second
	minTransfers = 10
	// probeLife frees the probe of a server that died while holding it.
	probeLife = 5 * time.Second
	// MaxInFlight is how many calls one process makes to one merchant at a time.
	MaxInFlight = 64

	patience = 200 * time.Millisecond
)

// State is where a merchant's breaker stands.
type State int

// The states. The scripts know them by number.
const (
	Closed   State = iota // Calls go through.
	HalfOpen              // The next call is the probe.
	Probing               // The probe is out, and other calls wait.
	Open                  // No call goes through.
)

func (s State) String() string { return [...]string{"closed", "half_open", "probing", "open"}[s] }

// Blocks reports whether a call would have to wait.
func (s State) Blocks() bool { return s >= Probing }

var (
	//go:embed enter.lua
	enterSource string
	//go:embed report.lua
	reportSource string

	enterScript, reportScript = redis.NewScript(enterSource), redis.NewScript(reportSource)
)

// Breaker is every merchant's breaker.
type Breaker struct {
	redis   *redis.Client
	log     *zap.Logger
	openFor time.Duration

	mu       sync.Mutex
	inFlight map[line]int
}

// line is the calls that are counted together: those to a merchant's address, or to all of its earlier ones.
type line struct {
	merchant ids.Merchant
	earlier  bool
}

// New returns a Breaker that stays open for the given time before each probe.
func New(cache *redis.Client, openFor time.Duration, log *zap.Logger) *Breaker {
	return &Breaker{redis: cache, log: log, openFor: openFor, inFlight: map[line]int{}}
}

func keys(m ids.Merchant) []string {
	prefix := fmt.Sprintf("slotd:breaker:{%d}:", m)
	return []string{prefix + "tripped", prefix + "open", prefix + "probe", prefix + "tried", prefix + "unknown"}
}

// State returns a merchant's state without taking the probe.
func (b *Breaker) State(ctx context.Context, m ids.Merchant) State {
	state, _ := b.ask(ctx, m, "")
	return state
}

// ask returns the state as it was, and how long an open breaker stays so. With a name, it takes a free probe.
func (b *Breaker) ask(ctx context.Context, m ids.Merchant, probe string) (State, time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := enterScript.Run(ctx, b.redis, keys(m), probe, probeLife.Milliseconds()).Int64Slice()
	if err != nil {
		return Closed, 0
	}
	return State(answer[0]), time.Duration(answer[1]) * time.Millisecond
}

// Refusal says why a call must wait, and for at least how long.
type Refusal struct {
	Cause string
	Wait  time.Duration
}

// Enter asks to call a merchant about a transfer, and returns a Pass or else a
// Refusal. An operator's call is forced: it goes through even while the breaker is open.
func (b *Breaker) Enter(ctx context.Context, m ids.Merchant, transfer ids.Transfer, forced bool) (*Pass, *Refusal) {
	pass, refusal := b.occupy(line{merchant: m})
	if refusal != nil {
		return nil, refusal
	}
	pass.transfer, pass.name = transfer, rand.Text()
	state, remaining := b.ask(ctx, m, pass.name)
	if state.Blocks() && !forced {
		b.vacate(pass.line)
		return nil, &Refusal{"the merchant's breaker is open", max(remaining, time.Second)}
	}
	pass.Probe = state != Closed
	return pass, nil
}

// EnterEarlier is Enter for a call to an address that the merchant no longer has. Such calls
// neither heed the breaker nor count for it: a dead old wallet says nothing of the new one.
func (b *Breaker) EnterEarlier(m ids.Merchant) (*Pass, *Refusal) {
	return b.occupy(line{merchant: m, earlier: true})
}

func (b *Breaker) occupy(l line) (*Pass, *Refusal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.inFlight[l] == MaxInFlight {
		return nil, &Refusal{fmt.Sprintf("the merchant has %d calls under way", MaxInFlight), time.Second}
	}
	b.inFlight[l]++
	return &Pass{breaker: b, line: l}, nil
}

func (b *Breaker) vacate(l line) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inFlight[l]--
}
