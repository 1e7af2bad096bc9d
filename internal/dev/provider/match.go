package provider

import (
	"fmt"
	"math/rand/v2"
	"time"
)

const eventPrefix = "sandbox:match:"

// record is all that is stored of a match. The rest follows from it.
type record struct {
	Number   uint64    `json:"number"`
	Seed     uint64    `json:"seed"`
	StartsAt time.Time `json:"startsAt"`
	Millis   int64     `json:"millis"` // Its length.
	// Wrong is set before a wrong result is sent, so that a restart cannot forget the correction.
	Wrong bool `json:"wrong"`
}

// id goes by the time, so a provider that has lost its records still uses no id twice.
func (r record) id() string { return fmt.Sprint(eventPrefix, r.StartsAt.UnixMilli()) }

func (r record) length() time.Duration { return time.Duration(r.Millis) * time.Millisecond }

// action is what a step has the provider say.
type action int

// The actions, in the order in which a match comes to them.
const (
	announce action = iota
	priceBefore
	handOver
	priceLive
	stopForGoal
	whistle
	confirm
	rollBack
	correct
)

type step struct {
	action action
	at     time.Time
	minute int
	outlook
}

// match has its whole script from the start.
type match struct {
	record
	home, away text
	final      score
	steps      []step
	next       int // The first step that slotd has not taken. Only Run uses it.
}

const (
	periods        = 18 // Of five minutes. Each has new odds, and may have a goal.
	preMatchPrices = 4
)

func newMatch(r record) *match {
	dice := rand.New(rand.NewPCG(r.Seed, r.Number))
	turn := r.Seed%1000 + r.Number
	m := &match{record: r, home: northern[turn%uint64(len(northern))], away: southern[turn%uint64(len(southern))]}
	if dice.IntN(2) == 0 {
		m.home, m.away = m.away, m.home
	}
	homeRate, awayRate := 1+dice.Float64(), 0.7+dice.Float64()
	add := func(a action, period float64, o outlook) {
		at := r.StartsAt.Add(time.Duration(period / periods * float64(r.length())))
		m.steps = append(m.steps, step{a, at, int(period * 90 / periods), o})
	}
	at := func(period float64) outlook {
		left := 1 - period/periods
		return outlook{m.final, homeRate * left, awayRate * left}
	}

	add(announce, -periods, outlook{})
	for i := range preMatchPrices {
		drift := 0.95 + dice.Float64()/10
		add(priceBefore, periods*(float64(i)/preMatchPrices-1), outlook{homeToCome: homeRate * drift, awayToCome: awayRate / drift})
	}
	add(handOver, 0, outlook{})
	for i := range periods {
		period := float64(i)
		add(priceLive, period, at(period))
		switch roll := dice.Float64() * periods; {
		case roll < homeRate:
			m.final.home++
		case roll < homeRate+awayRate:
			m.final.away++
		default:
			continue
		}
		add(stopForGoal, period+0.5, at(period+0.5))
	}
	add(whistle, periods, at(periods))
	add(confirm, periods+0.5, at(periods))
	add(rollBack, periods*1.25, at(periods))
	add(correct, periods*1.25+0.5, at(periods))
	return m
}

// reported is the final score as it is first given out.
func (m *match) reported() score {
	switch {
	case !m.Wrong:
		return m.final
	case m.final.home > m.final.away:
		return score{m.final.home, m.final.home + 1}
	}
	return score{m.final.away + 1, m.final.away}
}

// current is the latest step that is due, whether or not slotd has been told.
func (m *match) current(now time.Time) step {
	latest := m.steps[0]
	for _, s := range m.steps {
		if !s.at.After(now) {
			latest = s
		}
	}
	return latest
}

func (m *match) over() bool {
	return m.next == len(m.steps) || (m.steps[m.next].action == rollBack && !m.Wrong)
}

// due returns the step to send next, if it is time. It passes over odds that are already out of date.
func (m *match) due(now time.Time) (step, bool) {
	latest := m.current(now)
	for ; !m.over(); m.next++ {
		s := m.steps[m.next]
		stale := s.action.isOffer() && s != latest || s.action == handOver && latest.action >= whistle
		if s.at.After(now) || !stale {
			return s, !s.at.After(now)
		}
	}
	return step{}, false
}

// isOffer says that a step gives the whole state of the markets, and so replaces any before it.
func (a action) isOffer() bool { return a == priceBefore || a == priceLive || a == stopForGoal }

func (a action) producer() producer {
	if a <= handOver {
		return preMatch
	}
	return live
}
