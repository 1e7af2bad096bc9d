package sim

import (
	"math"

	"github.com/slotd/slotd/engine"
)

// bandFloors are the least wins, in bets, of the bands of [Result.Wins]. The
// first band starts just above nothing.
var bandFloors = [...]int64{0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000}

// longStreak is the length from which streaks are counted together.
const longStreak = 12

// A scale has the bands' floors in minor units, and then one that no win reaches.
type scale [len(bandFloors) + 1]int64

func newScale(bet int64) *scale {
	s := &scale{len(bandFloors): math.MaxInt64}
	for i, floor := range bandFloors {
		s[i] = floor * bet
	}
	return s
}

func (s *scale) band(win int64) (band int) {
	for win >= s[band+1] {
		band++
	}
	return band
}

// A tally counts rounds at the smallest bet.
type tally struct {
	rounds         int64
	won, wonSquare float64
	largest        int64
	sources        engine.Sources

	bands    [len(bandFloors)]struct{ rounds, won float64 }
	streaks  [longStreak + 1]int64 // from 1
	screens  int64                 // in all streaks
	longest  int
	triggers int64
	spins    int64

	bonuses, holds                 int64
	jackpots, capped, cut, endless int64

	// followed counts the capped rounds that were played on, and lost sums what they would have won beyond the cap.
	followed         int64
	lost, lostSquare float64
}

// mostFollowed is how many capped rounds of a part are played on. It keeps a game that is often capped from taking far longer.
const mostFollowed = 64

func play(run *engine.Run, table *engine.Table, s *scale, rounds int64) (t tally) {
	run.Play(table, rounds, func(round *engine.Totals) { t.count(run, round, s) })
	t.rounds, t.sources = rounds, run.Sources
	return t
}

func (t *tally) count(run *engine.Run, round *engine.Totals, s *scale) {
	if win := float64(round.Win); win > 0 {
		t.won += win
		t.wonSquare += win * win
		t.largest = max(t.largest, round.Win)
		band := &t.bands[s.band(round.Win)]
		band.rounds++
		band.won += win
	}
	t.streaks[min(round.Streak, longStreak)]++
	t.screens += int64(round.Streak)
	t.longest = max(t.longest, round.Streak)
	if round.FreeSpins|round.Bonuses|round.Holds != 0 || round.Jackpot || round.Capped || round.Cut || round.Endless {
		t.countRarities(run, round)
	}
}

func (t *tally) countRarities(run *engine.Run, round *engine.Totals) {
	t.triggers += oneIf(round.FreeSpins > 0)
	t.spins += int64(round.FreeSpins)
	t.bonuses += oneIf(round.Bonuses > 0)
	t.holds += oneIf(round.Holds > 0)
	t.jackpots += oneIf(round.Jackpot)
	t.capped += oneIf(round.Capped)
	t.cut += oneIf(round.Cut)
	t.endless += oneIf(round.Endless)
	if round.Capped && t.followed < mostFollowed {
		lost := float64(run.BeyondCap())
		t.followed, t.lost, t.lostSquare = t.followed+1, t.lost+lost, t.lostSquare+lost*lost
	}
}

func oneIf(so bool) int64 {
	if so {
		return 1
	}
	return 0
}

func (t *tally) merge(o *tally) {
	t.rounds += o.rounds
	t.won += o.won
	t.wonSquare += o.wonSquare
	t.largest = max(t.largest, o.largest)
	addSources(&t.sources, &o.sources, 1)
	for i, band := range o.bands {
		t.bands[i].rounds += band.rounds
		t.bands[i].won += band.won
	}
	for i, count := range o.streaks {
		t.streaks[i] += count
	}
	t.screens += o.screens
	t.longest = max(t.longest, o.longest)
	t.triggers += o.triggers
	t.spins += o.spins
	t.bonuses += o.bonuses
	t.holds += o.holds
	t.jackpots += o.jackpots
	t.capped += o.capped
	t.cut += o.cut
	t.endless += o.endless
	t.followed += o.followed
	t.lost += o.lost
	t.lostSquare += o.lostSquare
}

func addSources(to, from *engine.Sources, weight float64) {
	for i, won := range from.ByPhase {
		to.ByPhase[i] += weight * won
	}
	for i, won := range from.BySymbol {
		to.BySymbol[i] += weight * won
	}
}

// deviation returns the standard deviation of a round's win, in bets.
func (t *tally) deviation(bet int64) float64 {
	n := float64(t.rounds)
	return math.Sqrt(max(0, t.wonSquare-t.won*t.won/n)/max(n-1, 1)) / float64(bet)
}

// margin returns half the width of the RTP's interval, in points.
func (t *tally) margin(bet int64, level Confidence) float64 {
	return 100 * level.Z() * t.deviation(bet) / math.Sqrt(float64(t.rounds))
}

// capCost returns what the win cap took and half the width of its interval, in points.
// It is the rate of capped rounds times the mean loss of one, and each of the two has its error.
func (t *tally) capCost(bet int64, level Confidence) (cost, margin float64) {
	rounds, followed := float64(t.rounds), float64(t.followed)
	rate, mean := float64(t.capped)/rounds, ratio(t.lost, followed)
	spread := max(0, ratio(t.lostSquare, followed)-mean*mean)
	variance := mean*mean*rate*(1-rate)/rounds + ratio(rate*rate*spread, followed)
	return percent(rate*mean, float64(bet)), percent(level.Z()*math.Sqrt(variance), float64(bet))
}
