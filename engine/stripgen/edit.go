package stripgen

import (
	"slices"

	"github.com/slotd/slotd/engine"
)

// editTries bounds the hunt for an edit that keeps the constraints, which may allow none.
const editTries = 200

// A reach is the first frame and the first reel that an edit may change. The zero value allows any.
type reach struct{ frame, reel int }

// edited returns reels with one strip changed by edit.
// The others share their memory with the original, as no strip is changed in place.
func (s *search) edited(reels engine.Reels, from reach, edit func(strip []engine.Symbol) []engine.Symbol) engine.Reels {
	reels = slices.Clone(reels)
	for range editTries {
		which, col := from.frame+s.random.IntN(len(s.style.frames)-from.frame), from.reel+s.random.IntN(s.rules.Cols-from.reel)
		f, set := &s.style.frames[which], s.set(reels, which)
		old, strip := set[col], edit(slices.Clone(set[col]))
		if slices.Equal(strip, old) || !f.fits(strip, col) {
			continue
		}
		disorder := f.disorder(set)
		if set[col] = strip; f.disorder(set) <= disorder {
			break
		}
		set[col] = old
	}
	return reels
}

// reshaped makes any small change. One in three is two changes, to get past a ridge.
func (s *search) reshaped(reels engine.Reels) engine.Reels {
	for range 1 + s.random.IntN(3)/2 {
		reels = s.edited(reels, reach{}, s.anyEdit)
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

// leastFelt is where trimming starts: on the free spins' reels if they have their own, and on the last
// reels. A win is usually decided by the first three, and the others only set its size.
func (s *search) leastFelt() reach { return reach{len(s.style.frames) - 1, min(3, s.rules.Cols-2)} }

// trimmed changes a cell or two. It leaves the length alone, and
// the symbols that start or multiply a feature or win the jackpot, and so their odds.
func (s *search) trimmed(reels engine.Reels, from reach) engine.Reels {
	fixed := func(sym engine.Symbol) bool {
		for _, r := range []*engine.Rules{s.rules, s.rules.In(true)} {
			if r.ScatterOf(sym) != nil || sym == r.Scatter || sym == r.MultiplierSymbol.Symbol {
				return true
			}
		}
		// Once hold and win is bought, its cash is nearly all that there is to trim.
		return sym == s.rules.HoldAndWin.Symbol && s.style.mode.Buys != engine.HoldAndWinFeature ||
			sym == s.rules.Jackpot.Symbol && s.rules.Jackpot.Count > from.reel
	}
	for range 1 + s.random.IntN(3)/2 {
		reels = s.edited(reels, from, func(strip []engine.Symbol) []engine.Symbol {
			if i, sym := s.random.IntN(len(strip)), s.anySymbol(); !fixed(strip[i]) && !fixed(sym) {
				strip[i] = sym
			}
			return strip
		})
	}
	return reels
}
