package sim

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
)

// This file adds up free spins under a win cap, for which their moments are not enough. It takes the
// generating function of one spin's win at points on a circle, where adding wins is multiplying, follows
// the spins there, and transforms back. The circle is a little inside the unit one, which damps the
// wins that are too large for the transform, and would otherwise be mistaken for small ones.

const (
	// damping is what is left of those wins. With four points for each amount, undoing it multiplies rounding errors by 180 at most.
	damping = 1e-9
	// noise is a share of the rounds with free spins that those errors stay well below.
	noise = 1e-10
	// maxPoints bounds the memory of all the transforms together, to 128 MB.
	maxPoints  = 1 << 23
	partPoints = 128
)

// cappedWins is a round's win under the cap.
type cappedWins struct {
	moments
	// reached is the chance of the cap. Below floor it is lost in rounding.
	reached, floor float64
}

// capped follows no round beyond the horizon of [roundWins.moments].
func (r *roundWins) capped(b *budget, limit int64, horizon, workers int) (c cappedWins, _ error) {
	var starts spinWins
	for _, a := range r.main {
		if a.spins > 0 {
			starts = append(starts, awardWins{min(a.spins, max(horizon, 1)), a.wins})
			c.floor += noise * a.wins.from(0)
		} else {
			c.add(a.wins.moments(limit), 1)
			c.reached += a.wins.from(limit)
		}
	}
	features := make([]*feature, len(r.variants))
	for i, v := range r.variants {
		features[i] = newFeature(starts, v.spin, limit, max(horizon, 1))
		if f := features[i]; f.points*(len(starts)+len(v.spin)) > maxPoints || !b.spend(f.steps()/stepsPerPair) {
			b.left = -1
			return c, b.check()
		}
	}
	for i, f := range features {
		totals, err := f.totals(b, workers)
		if err != nil {
			return c, err
		}
		for j, start := range starts {
			c.addFeature(start.wins, totals[j], f.unit, limit, r.variants[i].chance)
		}
	}
	return c, nil
}

// addFeature counts the rounds whose main spin wins one of some amounts, and whose free spins win so many units with each chance.
func (c *cappedWins) addFeature(main distribution, chances []float64, unit, limit int64, chance float64) {
	var under moments // the free spins that leave the round below the cap
	units, top := int64(0), float64(limit)
	for _, p := range slices.Backward(main) {
		for ; p.amount+units*unit < limit; units++ {
			amount := float64(units * unit)
			under.add(moments{1, amount, amount * amount}, chances[units])
		}
		reached := chance * p.chance * (1 - under.chance)
		c.add(under.then(surely(p.amount).moments(limit)), chance*p.chance)
		c.add(moments{1, top, top * top}, reached)
		c.reached += reached
	}
}

// A feature is the free spins of one variant, with their wins in whole units.
type feature struct {
	starts, spin spinWins
	unit         int64
	// amounts is how many multiples of the unit lie below the cap, from 0.
	amounts, points int
	// awarded has each total of spins that a round can be awarded, lowest first. place is the reverse.
	awarded, place []int
}

func newFeature(starts, spin spinWins, limit int64, most int) *feature {
	f := &feature{starts: starts, spin: spin, place: make([]int, most+1)}
	for _, p := range spin.all() {
		for rest := p.amount; rest != 0 && p.amount < limit; {
			f.unit, rest = rest, f.unit%rest
		}
	}
	if f.unit == 0 {
		f.unit = limit
	}
	f.amounts = int(min((limit+f.unit-1)/f.unit, maxPoints))
	f.points = max(4<<bits.Len(uint(f.amounts-1)), 2*partPoints)

	reachable := make([]bool, most+1)
	for _, start := range starts {
		reachable[start.spins] = true
	}
	for total := range reachable {
		if !reachable[total] {
			continue
		}
		f.place[total], f.awarded = len(f.awarded), append(f.awarded, total)
		for _, a := range spin {
			reachable[min(total+a.spins, most)] = true
		}
	}
	return f
}

// steps estimates the work of [feature.totals].
func (f *feature) steps() float64 {
	perPoint := 2 * bits.Len(uint(f.points)) * (len(f.starts) + len(f.spin))
	for _, total := range f.awarded {
		perPoint += total * len(f.spin)
	}
	return float64(perPoint) * float64(f.points/2)
}

// totals returns, for each start, the chance of each number of units below the cap.
func (f *feature) totals(b *budget, workers int) ([][]float64, error) {
	shrink := func(units int) float64 { return math.Pow(damping, float64(units)/float64(f.points)) }
	roots := make([]complex128, f.points/2)
	for i := range roots {
		roots[i] = cmplx.Rect(1, -2*math.Pi*float64(i)/float64(f.points))
	}
	spin, whole := make([][]complex128, len(f.spin)), make([][]complex128, len(f.starts))
	for i, a := range f.spin {
		spin[i] = make([]complex128, f.points)
		for _, p := range a.wins {
			// A spin that reaches the cap by itself adds to no total below it.
			if units := p.amount / f.unit; p.amount%f.unit == 0 && units < int64(f.amounts) {
				spin[i][units] = complex(p.chance*shrink(int(units)), 0)
			}
		}
		transform(spin[i], roots)
	}
	for i := range whole {
		whole[i] = make([]complex128, f.points)
	}
	// The chances are real, so the second half of the circle mirrors the first.
	err := inParallel(b.ctx, workers, f.points/2/partPoints+1, func(values *[]points, part int) {
		f.follow(values, spin, part*partPoints)
		for i, start := range f.starts {
			for at, value := range (*values)[f.place[start.spins]] {
				if at += part * partPoints; at <= f.points/2 {
					whole[i][at], whole[i][(f.points-at)%f.points] = cmplx.Conj(value), value
				}
			}
		}
	})
	totals := make([][]float64, len(whole))
	for i := 0; i < len(whole) && err == nil; i++ {
		transform(whole[i], roots) // Of the conjugates, so this is the inverse.
		for units, value := range whole[i][:f.amounts] {
			totals[i] = append(totals[i], real(value)/float64(f.points)/shrink(units))
		}
	}
	return totals, err
}

type points [partPoints]complex128

// follow goes back from the last spin to the first. values then has, for each total awarded, the function of the spins still to come.
func (f *feature) follow(scratch *[]points, spin [][]complex128, from int) {
	*scratch = slices.Grow((*scratch)[:0], len(f.awarded))[:len(f.awarded)]
	values, most := *scratch, len(f.place)-1
	for i := range values {
		for at := range values[i] {
			values[i][at] = 1
		}
	}
	for played := f.awarded[len(f.awarded)-1] - 1; played >= 0; played-- {
		// Lowest first, as each needs the higher ones as they were.
		first, _ := slices.BinarySearch(f.awarded, played+1)
		for i := first; i < len(values); i++ {
			var sum points
			for j, a := range f.spin {
				one, rest := (*points)(spin[j][from:]), &values[f.place[min(f.awarded[i]+a.spins, most)]]
				for at := range sum {
					sum[at] += one[at] * rest[at]
				}
			}
			values[i] = sum
		}
	}
}

// transform is the fast Fourier transform, in place. roots has the first half of the roots of unity of its length.
func transform(x, roots []complex128) {
	shift := bits.LeadingZeros(uint(len(x))) + 1
	for i := range x {
		if j := int(bits.Reverse(uint(i)) >> shift); i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for half := 1; half < len(x); half *= 2 {
		stride := len(roots) / half
		for block := range slices.Chunk(x, 2*half) {
			for i, low := range block[:half] {
				high := block[half+i] * roots[i*stride]
				block[i], block[half+i] = low+high, low-high
			}
		}
	}
}
