package luckydraw

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// wheel is the awards that one of the ordered rules picks from.
type wheel struct {
	name    string
	prizes  []*Prize
	weights []int64
	trees   []*Tree
	alias
}

// compiledPlan is a plan that has passed its check, with its wheels. It never changes.
type compiledPlan struct {
	Plan
	listed map[string]*wheel // By merchant_uid.
	tiers  []*wheel
	usual  *wheel
}

func compilePlan(p Plan) *compiledPlan {
	m := &compiledPlan{Plan: p, listed: map[string]*wheel{}}
	m.list("whitelist", p.Whitelist)
	m.list("blacklist", p.Blacklist) // Last, so that it wins.
	for _, tier := range p.Tiers {
		m.tiers = append(m.tiers, m.weigh(fmt.Sprint("tier ", tier.Points), func(a *Prize) bool { return slices.Contains(tier.Awards, a.Code) }))
	}
	m.usual = m.weigh("default", func(a *Prize) bool { return a.Weight > 0 })
	return m
}

// list passes over an award's locks, but not its stock.
func (m *compiledPlan) list(name string, l List) {
	fixed := &wheel{name, []*Prize{m.prize(l.Award)}, []int64{1}, []*Tree{&plainTree}, newAlias([]int64{1})}
	for _, player := range l.Players {
		m.listed[player] = fixed
	}
}

func (m *compiledPlan) weigh(name string, takesPart func(*Prize) bool) *wheel {
	w := &wheel{name: name}
	for i := range m.Awards {
		if a := &m.Awards[i]; takesPart(a) {
			w.prizes, w.weights, w.trees = append(w.prizes, a), append(w.weights, a.Weight), append(w.trees, m.treeOf(a))
		}
	}
	w.alias = newAlias(w.weights)
	return w
}

// wheelFor applies the ordered rules: blacklist, whitelist, the highest tier reached, default.
func (m *compiledPlan) wheelFor(merchantUID string, lifetimePoints int64) *wheel {
	if fixed := m.listed[merchantUID]; fixed != nil {
		return fixed
	}
	for i, tier := range slices.Backward(m.Tiers) {
		if lifetimePoints >= tier.Points {
			return m.tiers[i]
		}
	}
	return m.usual
}

// chance is a player's draw as it stands before the pick. The draw itself, and
// the odds that the player is shown, both come from outcome, so they cannot differ.
type chance struct {
	*compiledPlan
	wheel        *wheel
	today, total int64
	stock        stockLevels
}

// outcome returns what the player gets if the pick falls on the wheel's i-th award.
func (c chance) outcome(i int) (*Prize, *Lock) {
	drawn := c.wheel.prizes[i]
	switch give, lock := c.wheel.trees[i].walk(facts{c.today, c.total, c.stock[drawn.Code].left() > 0}); give {
	case giveDrawn:
		return drawn, nil
	case giveFallback:
		return c.prize(c.Fallback), lock
	default:
		return c.prize(give), lock
	}
}

// Slice is an award on the wheel that a player sees.
type Slice struct {
	Label
	// Weight, over the sum of all slices' weights, is the exact chance that their next draw gives it.
	Weight  int64 `json:"weight"`
	Lock    *Lock `json:"lock,omitzero"`
	SoldOut bool  `json:"soldOut,omitzero"`
}

// slices leaves out the awards that are not on the player's wheel, and that nothing on it leads to.
func (c chance) slices() (all []Slice) {
	weights, locks := map[*Prize]int64{}, map[*Prize]*Lock{}
	for i, drawn := range c.wheel.prizes {
		given, lock := c.outcome(i)
		weights[given], locks[drawn] = weights[given]+c.wheel.weights[i], lock
	}
	for i := range c.Awards {
		if a := &c.Awards[i]; weights[a] > 0 || slices.Contains(c.wheel.prizes, a) {
			all = append(all, Slice{a.Label, weights[a], locks[a], c.stock[a.Code].left() == 0})
		}
	}
	return all
}

func (c chance) expectedCost() (cost float64) {
	for i, weight := range c.wheel.weights {
		given, _ := c.outcome(i)
		cost += float64(given.cost()) * float64(weight) / float64(c.wheel.height)
	}
	return cost
}

// amount returns what a win of the award is worth.
func (p *Prize) amount(dice *rand.Rand) int64 {
	if p.UpTo == 0 {
		return p.Amount
	}
	return p.Amount + dice.Int64N(p.UpTo-p.Amount+1)
}
