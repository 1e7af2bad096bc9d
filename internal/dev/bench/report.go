package bench

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bench/histogram"
)

const maxErrorsShown = 10

// Report is what a run measured. Times are as the bots saw them.
type Report struct {
	Play
	Visit
}

// Play is what one stretch of play measured.
type Play struct {
	Seconds         float64 `json:"seconds"`
	Rounds          int     `json:"rounds"`
	RoundsPerSecond float64 `json:"roundsPerSecond"`
	SpinP50Ms       float64 `json:"spinP50Ms"`
	SpinP99Ms       float64 `json:"spinP99Ms"`
	AckP50Ms        float64 `json:"ackP50Ms"`
	AckP99Ms        float64 `json:"ackP99Ms"`

	// Spin runs from when the spin was due.
	Spin histogram.Summary `json:"spin"`
	Ack  histogram.Summary `json:"ack"`
}

// Visit is what a crowd met between arriving and having its money back.
type Visit struct {
	Players  int `json:"players"`
	Admitted int `json:"admitted"`
	// Tries counts the admitted players by how many tries they needed.
	Tries         map[int]int `json:"tries"`
	MostTries     int         `json:"mostTries"`
	OverFiveTries int         `json:"overFiveTries"`
	// TurnedAway counts those on whom the game page would have given up.
	TurnedAway int `json:"turnedAway"`

	// Connect runs from the first try to admission.
	Connect histogram.Summary `json:"connect"`
	Recover histogram.Summary `json:"recover"`
	// Cashout runs from a clean close to the merchant's credit.
	Cashout      histogram.Summary `json:"cashout"`
	CashoutMinMs float64           `json:"cashoutMinMs"`
	CashoutP50Ms float64           `json:"cashoutP50Ms"`
	CashoutP99Ms float64           `json:"cashoutP99Ms"`

	Bets      money.Amount `json:"bets"`
	Wins      money.Amount `json:"wins"`
	CashedOut int          `json:"cashedOut"`
	// Balanced counts the players whose merchant balance is their start, less bets, plus wins.
	Balanced int `json:"balanced"`

	// Busy counts the commands that were refused as busy, and sent again.
	Busy int `json:"busy"`
	// Errors counts the players who met one. Each stops at their first.
	Errors      int      `json:"errors"`
	FirstErrors []string `json:"firstErrors"`
	// These two are among the Errors.
	WronglyCashedOut    int `json:"wronglyCashedOut"`
	WronglyDisconnected int `json:"wronglyDisconnected"`
}

func summarisePlay(times *roundTimes, played time.Duration) Play {
	spin, ack := times.spins.Summary(), times.acks.Summary()
	return Play{
		Seconds: round(played.Seconds()), Rounds: spin.Count, RoundsPerSecond: round(float64(spin.Count) / played.Seconds()),
		Spin: spin, SpinP50Ms: spin.P50Ms, SpinP99Ms: spin.P99Ms,
		Ack: ack, AckP50Ms: ack.P50Ms, AckP99Ms: ack.P99Ms,
	}
}

func (c *Crowd) summarise() Visit {
	connect, cashout := c.connects.Summary(), c.cashouts.Summary()
	v := Visit{
		Players: len(c.players), Admitted: connect.Count, Tries: map[int]int{}, Connect: connect, Recover: c.recovers.Summary(),
		Cashout: cashout, CashoutMinMs: cashout.MinMs, CashoutP50Ms: cashout.P50Ms, CashoutP99Ms: cashout.P99Ms,
		CashedOut: cashout.Count, Busy: int(c.busy.Load()),
	}
	for _, p := range c.players {
		v.Bets, v.Wins = v.Bets+p.bets, v.Wins+p.wins
		if p.conn != nil {
			v.countTries(p.tries)
		}
		if p.turnedAway {
			v.TurnedAway++
		}
		if p.balanced {
			v.Balanced++
		}
		if p.err != nil {
			v.countError(p.err)
		}
	}
	return v
}

func (v *Visit) countTries(tries int) {
	v.Tries[tries]++
	v.MostTries = max(v.MostTries, tries)
	if tries > 5 {
		v.OverFiveTries++
	}
}

func (v *Visit) countError(err error) {
	if v.Errors++; v.Errors <= maxErrorsShown {
		v.FirstErrors = append(v.FirstErrors, err.Error())
	}
	switch {
	case errors.Is(err, errCashedOut):
		v.WronglyCashedOut++
	case errors.Is(err, errDisconnected):
		v.WronglyDisconnected++
	}
}

func round(x float64) float64 { return math.Round(x*100) / 100 }

// Text returns the report for a person.
func (r Report) Text() string {
	var text strings.Builder
	text.WriteString(r.Connect.Text("Connect") + r.Recover.Text("Recover") + r.Spin.Text("Spin") + r.Ack.Text("Ack") + r.Cashout.Text("Cash-out"))
	fmt.Fprintf(&text, "\nAdmitted  %d of %d players; %d needed more than five tries\n", r.Admitted, r.Players, r.OverFiveTries)
	for _, tries := range slices.Sorted(maps.Keys(r.Tries)) {
		fmt.Fprintf(&text, "  at try %-8d %9d\n", tries, r.Tries[tries])
	}
	if r.Seconds > 0 {
		fmt.Fprintf(&text, "Rounds    %d in %.1f s by %d players: %.0f a second\n", r.Rounds, r.Seconds, r.Players, r.RoundsPerSecond)
	}
	fmt.Fprintf(&text, `Money     %d bet, %d won; %d players cashed out, %d with an exact merchant balance
Busy      %d commands refused, and sent again
Errors    %d, of which %d players wrongly cashed out and %d wrongly disconnected
`, r.Bets, r.Wins, r.CashedOut, r.Balanced, r.Busy, r.Errors, r.WronglyCashedOut, r.WronglyDisconnected)
	return text.String()
}
