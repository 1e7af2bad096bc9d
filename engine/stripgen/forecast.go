package stripgen

import (
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A forecast guesses the figures of strips from those of similar ones, without
// playing a round. It scales the few that first screens tell exactly, and
// assumes that the rest stay. That is a hundred times quicker than a gauge.
type forecast struct {
	*search
	known, exact figures
}

func (s *search) newForecast(from trial) forecast {
	return forecast{s, from.figures, s.firstScreens(from.reels)}
}

func (f forecast) of(reels engine.Reels) figures {
	guess := f.known
	for i, exact := range f.firstScreens(reels) {
		if f.exact[i] > 0 {
			guess[i] *= exact / f.exact[i]
		}
	}
	return guess
}

func (s *search) firstScreens(reels engine.Reels) (f figures) {
	table := s.table(engine.Mid, reels)
	// An error here comes back when the strips are played.
	f, _ = figuresOf(table, s.rules, sim.Result{})
	base, free := sim.WithoutCascades(table)
	f[rtp] = base + free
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
