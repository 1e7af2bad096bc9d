// Package chaos runs a platform of its own under faults while bots play, bet and compete
// and staff give gifts, lets it settle, and then holds four records against each other:
// the bots', the merchants', the odds provider's and the ledger's.
package chaos

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/relay"
	"github.com/slotd/slotd/internal/dev/rowcopy"
)

// SettleLimit is the usual SettleWithin. It covers the longest wait between two attempts at a transfer.
const SettleLimit = 7 * time.Minute

const (
	liveMerchants = 2
	// roundTimeout is short, so that rounds which bots walk away from are settled during the run.
	roundTimeout = "8s"
	// dropStepsAfter has the steps of most rounds dropped during the run, so that its checks go by those that are drawn again.
	dropStepsAfter = "5s"
)

var games = []ids.Game{"fortune_ox", "storm", "moon_bakery", "amber_express"}

//go:embed game
var stormFiles embed.FS

// Options describes a run.
type Options struct {
	// Seed chooses the faults and the bots' moves. It cannot fix how they interleave.
	Seed    uint64
	For     time.Duration
	Players int
	// SettleWithin is how long the platform has, once the faults stop, to bring all money home.
	SettleWithin time.Duration
	// Dir receives the servers' data and every log.
	Dir      string
	Binary   string
	Progress io.Writer
}

// Report is what a run did and found.
type Report struct {
	Seed       uint64            `json:"seed"`
	Faults     map[string]int    `json:"faults"`
	Violations []audit.Violation `json:"violations"`
	// Checked counts what was compared.
	Checked       map[string]int `json:"checked"`
	SettleSeconds float64        `json:"settleSeconds"`
}

type run struct {
	Options
	*cluster.Cluster
	merchants []*faultyMerchant
	provider  faultyProvider
	// After Options.Players come those who go only to the book, and the other merchants' guests. The crowd comes only in a rush.
	players, crowd     []*player
	operator, approver *operator
	relays             map[string]*relay.Relay // By the server behind each.
	feedReaders        []*feedReader
	promoDriver        *promoDriver
	freezes            []freeze
	leavers            []leaver
	began              time.Time
	// otherFaults counts those that are not the provider's, and are not over.
	otherFaults atomic.Int64

	mu     sync.Mutex
	report Report
}

// Run fails only if it could not be carried out. What the platform did wrong is in the report.
func Run(ctx context.Context, o Options) (_ Report, err error) {
	r := &run{Options: o, report: Report{Seed: o.Seed, Faults: map[string]int{}, Checked: map[string]int{}}}
	r.Cluster, err = cluster.Start(ctx, cluster.Options{
		Dir: o.Dir, Binary: o.Binary, Progress: o.Progress,
		Nodes:    [][]string{{"lobby", "admin"}, {"lobby", "admin"}, {"game"}, {"game"}, {"worker"}, {"worker"}},
		Settings: map[string]string{"SLOTD_ROUND_TIMEOUT": roundTimeout, "SLOTD_ADMISSIONS_AT_ONCE": seats, "SLOTD_DROP_STEPS_AFTER": dropStepsAfter},
		Prepare: func(stack *cluster.Cluster) error {
			return errors.Join(r.startRelays(ctx, stack), r.provider.open(ctx, stack, o))
		},
	})
	defer func() { err = errors.Join(err, r.provider.close()) }()
	if err != nil {
		return Report{}, err
	}
	err = r.execute(ctx)
	if crash := r.Stop(); crash != nil {
		r.violate("no_process_crashes", "%v", crash)
	}
	return r.report, err
}

func (r *run) execute(ctx context.Context) error {
	stopMatches := r.provider.play(ctx)
	defer stopMatches()
	if err := r.setUp(ctx); err != nil {
		return fmt.Errorf("set up: %w", err)
	}
	r.began = time.Now()
	playing, leave := context.WithCancel(ctx)
	var bots sync.WaitGroup
	for _, p := range r.players {
		bots.Go(func() { p.play(playing) })
	}
	var demoRounds, seedsRetired int
	bots.Go(func() { demoRounds = r.playDemos(playing) })
	bots.Go(func() { r.leavers = r.eraseLeavers(ctx, playing) })
	bots.Go(func() { r.operator.work(ctx, playing) })
	bots.Go(func() { r.switchBetModes(ctx, playing) })
	bots.Go(func() { seedsRetired = r.disturbSeeds(ctx, playing) })
	bots.Go(func() { r.promoDriver.work(ctx, playing) })
	var backup rowcopy.Copy
	bots.Go(func() { backup = r.backUp(ctx) })
	for _, a := range r.feedReaders {
		bots.Go(func() { a.follow(playing) })
	}
	err := r.inflict(ctx, plan(r.Seed, r.For))
	leave()
	bots.Wait()
	r.report.Checked["demoRounds"], r.report.Checked["seedsRetired"] = demoRounds, seedsRetired
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	r.say("the faults have stopped, and the players have left")
	if err := r.settle(ctx); err != nil {
		return err
	}
	if err := r.playOnceMore(ctx); err != nil {
		return err
	}
	if err := r.check(ctx); err != nil || len(r.report.Violations) > 0 {
		return err
	}
	if err := r.checkRestore(ctx, backup); err != nil {
		return fmt.Errorf("restore a backup: %w", err)
	}
	return nil
}

func (r *run) setUp(ctx context.Context) error {
	files, err := fs.Sub(stormFiles, "game")
	if err != nil {
		return err
	}
	dir := filepath.Join(r.Dir, "storm")
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	if _, err := r.Run(ctx, "game", "add", dir); err != nil {
		return err
	}
	if r.operator, err = r.addOperator(ctx, "clerk"); err != nil {
		return err
	}
	if r.approver, err = r.addOperator(ctx, "approver"); err != nil {
		return err
	}
	if err := r.addCurrencies(ctx); err != nil {
		return err
	}
	var hosts []*faultyMerchant // One for each guest.
	for i, c := range casinos {
		m, err := r.addCasino(ctx, i)
		if err != nil {
			return err
		}
		r.merchants, r.feedReaders = append(r.merchants, m), append(r.feedReaders, &feedReader{run: r, merchant: m})
		hosts = append(hosts, slices.Repeat([]*faultyMerchant{m}, c.guests)...)
		if err := errors.Join(r.readdress(ctx, m), r.openCashier(ctx, m)); err != nil {
			return err
		}
	}
	regulars := r.Players + bettorCount + len(hosts)
	for i := range regulars + crowdSize {
		m := r.merchants[i%liveMerchants]
		if guest := i - r.Players - bettorCount; guest >= 0 && guest < len(hosts) {
			m = hosts[guest]
		}
		p := newPlayer(fmt.Sprint("bot-", i), m.Merchant, rand.New(rand.NewPCG(r.Seed, uint64(i+1))))
		p.currency, p.visits = m.currencies[i/liveMerchants%len(m.currencies)], i
		p.sayLeaving = func(ctx context.Context, client ids.Client) {
			// If this is lost, the connection is missed as any other.
			_, _ = asPlayer[struct{}](ctx, r, p, "/leave", fmt.Sprintf(`{"client": %q}`, client))
		}
		p.deposit = func(ctx context.Context) { r.deposit(ctx, p) }
		if err := p.register(ctx); err != nil {
			return err
		}
		if p.uid, err = r.uidOf(ctx, p); err != nil {
			return err
		}
		r.players = append(r.players, p)
	}
	r.players, r.crowd = r.players[:regulars:regulars], r.players[regulars:]
	if err := r.learnBetModes(ctx); err != nil {
		return err
	}
	r.forbidBetModes(ctx, true)
	r.beFair(ctx)
	r.promoDriver = &promoDriver{run: r, dice: rand.New(rand.NewPCG(r.Seed, 1<<32))}
	return r.promoDriver.setUp(ctx)
}

func (r *run) everyone() []*player { return slices.Concat(r.players, r.crowd) }

func (r *run) say(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(r.Progress, "%6.1f s  %s\n", time.Since(r.began).Seconds(), fmt.Sprintf(format, args...))
}

func (r *run) violate(rule, format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Violations = append(r.report.Violations, audit.Violation{Rule: rule, Detail: fmt.Sprintf(format, args...)})
}

// sleep reports whether the whole time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
