// Package breaker stops all servers from calling a merchant that is down, and
// keeps a slow one from taking up the workers.
//
// It only saves time. Without Redis it lets every call through, and no money
// depends on what it says.
package breaker

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// The breaker opens when, of at least minTransfers tried within the window, half or more got no clear answer.
	window       = 30 * time.Second
	minTransfers = 10
	// It also opens when so many in a row got none. A busy merchant would otherwise have to fail hundreds.
	longestStreak = 20
	// probeLife frees the probe of a server that died while holding it.
	probeLife = 5 * time.Second
	// MaxInFlight is how many calls one process makes to one merchant at a time.
	MaxInFlight = 64
	// slotWait is how long a further call waits for one of those to end.
	slotWait = time.Second

	redisTimeout = 200 * time.Millisecond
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

	mu    sync.Mutex
	slots map[merchantLane]*semaphore.Weighted
	moods map[ids.Merchant]mood
}

// Lane is the calls to one merchant that share a limit.
type Lane struct {
	Name string
	// Slots is how many one process makes at a time, and Wait how long a further one waits for a slot.
	Slots int64
	Wait  time.Duration
}

var (
	// The breaker watches only this lane, and that of rounds.
	transfers = Lane{"transfers", MaxInFlight, slotWait}
	// EarlierAddresses is for transfers sent to an address that the merchant no longer has. A dead old wallet says nothing of the new one.
	EarlierAddresses = Lane{"earlier addresses", MaxInFlight, slotWait}
)

type merchantLane struct {
	merchant ids.Merchant
	lane     Lane
}

// New returns a Breaker that stays open for the given time before each probe.
func New(client *redis.Client, openFor time.Duration, log *zap.Logger) *Breaker {
	return &Breaker{redis: client, log: log, openFor: openFor, slots: map[merchantLane]*semaphore.Weighted{}, moods: map[ids.Merchant]mood{}}
}

func keys(m ids.Merchant) []string {
	prefix := fmt.Sprintf("slotd:breaker:{%d}:", m)
	return []string{prefix + "tripped", prefix + "open", prefix + "probe", prefix + "tried", prefix + "unknown", prefix + "streak"}
}

// State returns a merchant's state without taking the probe.
func (b *Breaker) State(ctx context.Context, m ids.Merchant) State { return b.ask(ctx, m, "") }

// ask returns the state as it was. With a name, it takes a free probe.
func (b *Breaker) ask(ctx context.Context, m ids.Merchant, probe string) State {
	ctx, cancel := context.WithTimeout(ctx, redisTimeout)
	defer cancel()
	state, err := enterScript.Run(ctx, b.redis, keys(m), probe, probeLife.Milliseconds()).Int()
	if err != nil {
		return Closed
	}
	return State(state)
}

// The reasons for which a call must wait.
var (
	ErrOpen = errors.New("the merchant's breaker is open")
	ErrFull = errors.New("the merchant has too many calls under way")
)

// Enter asks to call a merchant about a transfer, and returns a Permit, or ErrOpen or ErrFull.
// An operator's call is forced: it goes through even while the breaker is open.
func (b *Breaker) Enter(ctx context.Context, m ids.Merchant, transfer ids.Transfer, forced bool) (*Permit, error) {
	permit, err := b.EnterLane(ctx, m, transfers)
	if err != nil {
		return nil, err
	}
	permit.subject = string(transfer)
	return permit.pass(ctx, forced)
}

// EnterLane returns a Permit or ErrFull. The call neither heeds the breaker nor counts for it.
func (b *Breaker) EnterLane(ctx context.Context, m ids.Merchant, lane Lane) (*Permit, error) {
	key := merchantLane{m, lane}
	b.mu.Lock()
	if b.slots[key] == nil {
		b.slots[key] = semaphore.NewWeighted(lane.Slots)
	}
	permit := &Permit{breaker: b, merchantLane: key, slots: b.slots[key]}
	b.mu.Unlock()
	if permit.slots.TryAcquire(1) {
		return permit, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lane.Wait)
	defer cancel()
	if permit.slots.Acquire(ctx, 1) != nil {
		return nil, ErrFull
	}
	return permit, nil
}
