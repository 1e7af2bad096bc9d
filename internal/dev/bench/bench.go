// Package bench has bots play on a running platform, times them, and holds
// what each one saw against the merchant's books.
package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/slotd/slotd/internal/dev/sandbox"
)

// JoinRate is the usual Options.JoinRate.
const JoinRate = 50

// Options describes a run.
type Options struct {
	Merchant sandbox.Client
	Game     string
	Players  int
	// OldClients has the bots ask for none of protocol.Abilities.
	OldClients bool
	// JoinRate is how many players connect each second, at most.
	JoinRate int
	// Storm has them all connect at the same instant instead, and leave without playing.
	Storm bool
	Schedule
	// LeaveOver is the time over which they then close their connections, evenly.
	LeaveOver time.Duration
	Progress  func(stage string)
}

// Run takes new players through every stage. If ctx ends, they stop and the report says what they missed.
func Run(ctx context.Context, o Options) Report {
	o.Progress(fmt.Sprintf("launching the game for %d players", o.Players))
	crowd := Gather(ctx, o.Merchant, o.Game, NewNames(o.Players), o.OldClients)

	var report Report
	if o.Storm {
		o.Progress("connecting them all at once")
		crowd.Storm(ctx)
	} else {
		o.Progress("connecting them")
		crowd.Join(ctx, o.JoinRate)
		o.Progress(fmt.Sprintf("playing for %s", o.For))
		report.Play = crowd.Play(ctx, o.Schedule)
	}
	o.Progress("leaving, and waiting for the money")
	report.Visit = crowd.Leave(ctx, o.LeaveOver)
	return report
}

// NewNames returns names that the merchant has not seen.
func NewNames(count int) []string {
	run, names := rand.Text()[:8], make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("bench-%s-%d", run, i)
	}
	return names
}

// SpareCPU has this process spend memory to save CPU, which the bots may share with what they measure.
// The SDK keeps a goroutine for 5 s after each command, and every garbage collection scans them all.
func SpareCPU() {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(2 << 30)
}
