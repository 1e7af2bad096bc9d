package stripgen

import (
	"slices"

	"github.com/slotd/slotd/engine"
)

// editTries bounds the hunt for an edit that keeps the constraints, which may allow none.
const editTries = 200

// edited returns reels with one strip, from the reel first on, changed by edit.
// The others share their memory with the original, as no strip is changed in place.
func (s *search) edited(reels engine.Reels, first int, edit func(strip []engine.Symbol) []engine.Symbol) engine.Reels {
	reels = slices.Clone(reels)
	for range editTries {
		col := first + s.random.IntN(len(reels)-first)
		if strip := edit(slices.Clone(reels[col])); !slices.Equal(strip, reels[col]) && s.style.frame.fits(strip, col) {
			reels[col] = strip
			break
		}
	}
	return reels
}

// reshaped makes any small change. One in three is two changes, to get past a ridge.
func (s *search) reshaped(reels engine.Reels) engine.Reels {
	for range 1 + s.random.IntN(3)/2 {
		reels = s.edited(reels, 0, s.anyEdit)
	}
	return reels
}

func (s *search) anyEdit(strip []engine.Symbol) []engine.Symbol {
	i, j := s.random.IntN(len(strip)), s.random.IntN(len(strip))
	switch s.random.IntN(8) {
	case 0, 1:
		strip[i] = s.anySymbol()
	case 2: // Grow a stack.
		strip[i] = strip[(i+1)%len(strip)]
	case 3, 4:
		strip[i], strip[j] = strip[j], strip[i]
	case 5: // Stack two cells that are alike. That makes wins rarer and larger, and costs no RTP on a first screen.
		if like := slices.Index(slices.Concat(strip[j:], strip[:j]), strip[i]); like >= 0 {
			j = (j + like + 1) % len(strip)
			strip[i], strip[j] = strip[j], strip[i]
		}
	case 6:
		return slices.Insert(strip, i, s.anySymbol())
	case 7:
		return slices.Delete(strip, i, i+1)
	}
	return strip
}

func (s *search) anySymbol() engine.Symbol { return engine.Symbol(s.random.IntN(len(s.rules.Symbols))) }

// firstTrimmedReel is where the last reels start. A win is usually decided by
// the first three, and the others only set its size.
func (s *search) firstTrimmedReel() int { return min(3, s.rules.Cols-2) }

// trimmed changes a cell or two, from the reel first on. It leaves the length, the
// scatters and the jackpot's symbol alone, and so their odds.
func (s *search) trimmed(reels engine.Reels, first int) engine.Reels {
	fixed := func(sym engine.Symbol) bool {
		return sym == s.rules.Scatter || s.rules.Jackpot.Count > first && sym == s.rules.Jackpot.Symbol
	}
	for range 1 + s.random.IntN(3)/2 {
		reels = s.edited(reels, first, func(strip []engine.Symbol) []engine.Symbol {
			if i, sym := s.random.IntN(len(strip)), s.anySymbol(); !fixed(strip[i]) && !fixed(sym) {
				strip[i] = sym
			}
			return strip
		})
	}
	return reels
}
