package uof

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/slotd/slotd/internal/sports/odds"
)

var statuses = map[string]Status{"1": Active, "0": Inactive, "-1": Suspended, "-2": HandedOver, "-3": Settled, "-4": Cancelled}

func parseStatus(text string) (Status, error) {
	status, ok := statuses[text]
	if !ok {
		return "", errors.New("must be 1, 0, -1, -2, -3 or -4")
	}
	return status, nil
}

// readMarkets takes markets with or without a wrapper in every kind, since to pass over one would lose a result in silence.
func (m *Message) readMarkets(root element) {
	seen := map[MarketKey]bool{}
	add := func(e element) {
		market := readMarket(e, m.Kind)
		if seen[market.MarketKey] {
			e.refuse("market %d with specifiers %q is there twice", market.Type, market.Specifiers)
		}
		seen[market.MarketKey] = true
		m.Markets = append(m.Markets, market)
	}
	for child := range root.children {
		switch child.name {
		case "market":
			add(child)
		case "odds", "outcomes":
			for e := range child.children {
				if e.name == "market" {
					add(e)
				}
			}
		case "sport_event_status":
			if m.Kind == OddsChange {
				m.State = readState(child)
			}
		}
	}
	if len(m.Markets) == 0 && m.Kind != OddsChange && m.Kind != Settlement {
		root.refuse("it names no market, and so would undo nothing; list each market that it concerns")
	}
	slices.SortFunc(m.Markets, func(a, b Market) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Specifiers, b.Specifiers))
	})
}

func marketType(e element) int {
	e.count(&e.markets, MaxMarkets, "markets")
	e.require("id")
	return int(e.number("id", 0, math.MaxInt32))
}

func readMarket(e element, kind Kind) Market {
	market := Market{MarketKey: MarketKey{Type: marketType(e), Specifiers: parsed(e, "specifiers", "", SortSpecifiers)}}
	switch kind {
	case Cancel, CancelRollback:
		return market
	case OddsChange:
		market.Status = parsed(e, "status", Active, parseStatus)
	}
	eachOutcome(e, func(e element, id string) {
		outcome := Outcome{ID: id}
		switch kind {
		case OddsChange:
			outcome.Odds = parsed(e, "odds", 0, odds.Parse)
			outcome.Active = e.flag("active", true)
		case Settlement:
			outcome.Result = readResult(e)
		}
		market.Outcomes = append(market.Outcomes, outcome)
	})
	slices.SortFunc(market.Outcomes, func(a, b Outcome) int { return cmp.Compare(a.ID, b.ID) })
	return market
}

// eachOutcome visits the outcomes of a market or of its description, which wraps them.
func eachOutcome(market element, visit func(e element, id string)) {
	seen := map[string]bool{}
	var walk func(parent element)
	walk = func(parent element) {
		for e := range parent.children {
			switch e.name {
			case "outcomes":
				walk(e)
			case "outcome":
				e.count(&e.outcomes, MaxOutcomes, "outcomes")
				e.require("id")
				id := e.id("id", MaxOutcomeIDLength)
				if seen[id] {
					e.refuseValue("id", "the market has this outcome twice")
				}
				seen[id] = true
				visit(e, id)
			}
		}
	}
	walk(market)
}

func readResult(e element) *odds.Result {
	e.require("result")
	result := e.number("result", -1, 1)
	r := odds.Result{
		Won:      result == 1,
		Void:     parsed(e, "void_factor", odds.None, odds.ParseShare),
		DeadHeat: parsed(e, "dead_heat_factor", odds.All, odds.ParseShare),
	}
	if result == -1 && r.Void != odds.All {
		return nil
	}
	return new(r.Plain())
}
