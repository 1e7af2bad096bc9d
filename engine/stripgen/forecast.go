package stripgen

import (
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A forecast guesses the figures of strips from those of similar ones, without
// playing a round. It scales those that go with some exact figure of first screens, and
// assumes that the rest stay. That is a hundred times quicker than a gauge.
type forecast struct {
	*search
	known, exact figures
}

func (s *search) newForecast(from trial) forecast {
	return forecast{s, from.figures, s.firstScreens(from.reels)}
}

func (f forecast) of(reels engine.Reels) figures {
	guess, now := f.known, f.firstScreens(reels)
	for i := range now {
		guess[i] = scaled(guess[i], f.exact[i], now[i])
	}
	// First screens tell more of one part of the RTP than of the other, so each is scaled by itself.
	rest := func(of *figures) float64 { return of[rtp] - of.ofFeatures() }
	features := scaled(f.known.ofFeatures(), f.exact.ofFeatures(), now.ofFeatures())
	guess.setReturn(features+scaled(rest(&f.known), rest(&f.exact), rest(&now)), features)
	return guess
}

func scaled(value, from, to float64) float64 {
	if from < 1e-9 {
		return value
	}
	return value * (to / from)
}

func (s *search) firstScreens(reels engine.Reels) (f figures) {
	table := s.table(engine.Mid, reels)
	// An error here comes back when the strips are played.
	odds := sim.FirstScreen(table, false)
	f, _ = firstScreenRates(table, odds)
	var wins, small float64
	for _, prize := range odds.Prizes {
		if wins += prize.PerSpin; prize.Pay < 1 {
			small += prize.PerSpin
		}
	}
	if wins > 0 {
		f[smallWinShare] = small / wins
	}
	if s.rules.Evaluator == engine.Anywhere {
		f[hitRate] = wins // Such wins seldom come together, unlike those of lines.
	}
	base, features := sim.WithoutCascades(table)
	f.setReturn(base+features, features)
	return f
}

// improve tries so many edits in turn, and keeps those that are forecast to help.
func (f forecast) improve(reels engine.Reels, aim *goals, tries int, edit func(engine.Reels) engine.Reels) engine.Reels {
	loss, enough := aim.loss(f.of(reels)), aim.loss(f.known)
	for ; tries > 0 && loss > enough; tries-- {
		next := edit(reels)
		if nextLoss := aim.loss(f.of(next)); nextLoss < loss {
			reels, loss = next, nextLoss
		}
	}
	return reels
}
