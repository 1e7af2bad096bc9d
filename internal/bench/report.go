package bench

import (
	"math"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/money"
)

const maxErrorsShown = 10

// Report is what a run measured. Times are round trips as the bots saw them.
type Report struct {
	Players         int     `json:"players"`
	Seconds         float64 `json:"seconds"`
	Rounds          int     `json:"rounds"`
	RoundsPerSecond float64 `json:"roundsPerSecond"`
	SpinP50Ms       float64 `json:"spinP50Ms"`
	SpinP99Ms       float64 `json:"spinP99Ms"`
	AckP50Ms        float64 `json:"ackP50Ms"`
	AckP99Ms        float64 `json:"ackP99Ms"`

	// The cash-out times run from a clean close to the merchant's credit.
	CashoutMinMs float64 `json:"cashoutMinMs"`
	CashoutP50Ms float64 `json:"cashoutP50Ms"`
	CashoutP99Ms float64 `json:"cashoutP99Ms"`

	Bets      money.Amount `json:"bets"`
	Wins      money.Amount `json:"wins"`
	CashedOut int          `json:"cashedOut"`
	// Balanced counts the players whose merchant balance is their start, less bets, plus wins.
	Balanced int `json:"balanced"`
	// Errors counts the players who met one. Each stops at their first.
	Errors      int      `json:"errors"`
	FirstErrors []string `json:"firstErrors"`
}

func summarise(players []*player, played time.Duration) Report {
	r := Report{Players: len(players), Seconds: round(played.Seconds())}
	var spins, acks, cashouts []time.Duration
	for _, p := range players {
		spins, acks = append(spins, p.spins...), append(acks, p.acks...)
		r.Bets, r.Wins = r.Bets+p.bets, r.Wins+p.wins
		if p.cashedOut {
			cashouts = append(cashouts, p.cashoutDelay)
		}
		if p.balanced {
			r.Balanced++
		}
		if p.err != nil {
			if r.Errors++; r.Errors <= maxErrorsShown {
				r.FirstErrors = append(r.FirstErrors, p.err.Error())
			}
		}
	}
	r.Rounds, r.CashedOut = len(spins), len(cashouts)
	r.RoundsPerSecond = round(float64(r.Rounds) / played.Seconds())
	r.SpinP50Ms, r.SpinP99Ms = percentileMs(spins, 50), percentileMs(spins, 99)
	r.AckP50Ms, r.AckP99Ms = percentileMs(acks, 50), percentileMs(acks, 99)
	r.CashoutMinMs, r.CashoutP50Ms, r.CashoutP99Ms = percentileMs(cashouts, 0), percentileMs(cashouts, 50), percentileMs(cashouts, 99)
	return r
}

// percentileMs goes by nearest rank, so the 99th percentile of 50 times is the longest.
func percentileMs(times []time.Duration, percent int) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	rank := (len(times)*percent + 99) / 100
	return round(float64(times[max(rank, 1)-1]) / float64(time.Millisecond))
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
