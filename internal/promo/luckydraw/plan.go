package luckydraw

import (
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/money"
)

// Plan is all that an operator sets for a campaign. Each save makes a new version.
type Plan struct {
	Name string `json:"name"`
	// StartsAt is at once if it is missing or past. It is not read once the campaign has begun.
	StartsAt time.Time `json:"startsAt,omitzero"`
	EndsAt   time.Time `json:"endsAt"`

	Quota Quota `json:"quota"`
	// FreeDaily is how many of a day's draws cost none of the player's own.
	FreeDaily int64  `json:"freeDaily"`
	SKUs      []SKU  `json:"skus"`
	Rules     []Rule `json:"rules"`

	// The first of these that fits a player sets their odds. Otherwise every award with a weight takes part.
	Blacklist List   `json:"blacklist,omitzero"`
	Whitelist List   `json:"whitelist,omitzero"`
	Tiers     []Tier `json:"tiers"`

	Awards []Prize `json:"awards"`
	Trees  []Tree  `json:"trees"`
	// Fallback is the code of the award that stands in for one that is locked or out of stock.
	Fallback string `json:"fallback"`
}

// Quota is the most draws that one player may take, free ones included. Days and months are UTC.
type Quota struct {
	Total   int64 `json:"total,omitzero"`   // Zero is no limit.
	Monthly int64 `json:"monthly,omitzero"` // Likewise.
	Daily   int64 `json:"daily"`
}

// SKU is a pack of draws.
type SKU struct {
	Code  string `json:"code"`
	Name  string `json:"name"`
	Draws int64  `json:"draws"`
	// Price is in points. Without one, only a rule grants it.
	Price int64 `json:"price,omitzero"`
	// Stock is how many there are in all, those gone included. Nil is no limit.
	Stock *int64 `json:"stock,omitzero"`
}

// Cause says why an account changed. The first three are the behaviours that rules reward.
type Cause string

// The causes.
const (
	CheckIn  Cause = "check_in"
	Turnover Cause = "turnover"
	Reported Cause = "event"
	Purchase Cause = "purchase"
	Drawn    Cause = "draw"
	Awarded  Cause = "award"
)

// Rule grants points, a SKU or both for a behaviour.
type Rule struct {
	On Cause `json:"on"`
	// Kind is the kind of event, and Per the turnover, that earns it once.
	Kind   string       `json:"kind,omitzero"`
	Per    money.Amount `json:"per,omitzero"`
	Points int64        `json:"points,omitzero"`
	SKU    string       `json:"sku,omitzero"`
}

// List is players, by merchant_uid, who always get one award.
type List struct {
	Players []string `json:"players,omitempty"`
	Award   string   `json:"award,omitzero"`
}

// IsZero gives a list that was sent empty the same JSON as one that was left out, by which a repeated request is known.
func (l List) IsZero() bool { return len(l.Players) == 0 && l.Award == "" }

// Tier narrows the awards for players who have earned so many points in the campaign.
type Tier struct {
	Points int64    `json:"points"`
	Awards []string `json:"awards"`
}

// Kind says what an award is.
type Kind string

// The kinds.
const (
	Money   Kind = "money"
	Points  Kind = "points"
	Draws   Kind = "draws"
	Goods   Kind = "goods" // The merchant delivers them.
	Nothing Kind = "nothing"

	FreeRounds Kind = "free_rounds"
)

// Label is what a player is told of an award.
type Label struct {
	Code string `json:"code"`
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Amount is minor units, points, draws, free rounds, or a quantity of goods.
	Amount int64 `json:"amount"`
	// UpTo makes points a range, each number of which is as likely.
	UpTo       int64      `json:"upTo,omitzero"`
	FreeRounds RoundTerms `json:"freeRounds,omitzero"`
}

// Prize is an award that can be won.
type Prize struct {
	Label
	Weight int64  `json:"weight"`
	Stock  *int64 `json:"stock,omitzero"` // As a SKU's.
	// Cost is what goods cost, for reports.
	Cost money.Amount `json:"cost,omitzero"`
	// Tree names its rule tree. Without one it is given if it is in stock.
	Tree string `json:"tree,omitzero"`
}

func (p Prize) cost() money.Amount {
	switch p.Kind {
	case Money:
		return money.Amount(p.Amount)
	case FreeRounds:
		return p.offer().Value()
	}
	return p.Cost
}

func (p *Plan) prize(code string) *Prize {
	return first(p.Awards, func(a Prize) bool { return a.Code == code })
}

func (p *Plan) sku(code string) *SKU {
	return first(p.SKUs, func(s SKU) bool { return s.Code == code })
}

func (p *Plan) rulesFor(on Cause, kind string) []Rule {
	return slices.DeleteFunc(slices.Clone(p.Rules), func(r Rule) bool { return r.On != on || r.Kind != kind })
}

func first[T any](all []T, fits func(T) bool) *T {
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return &all[i]
	}
	return nil
}

// mostForOne returns what a day's draws could cost if they all fell as well as they can for one player.
func (p *Plan) mostForOne() (most money.Amount) {
	if slices.ContainsFunc(p.Awards, func(a Prize) bool { return a.Kind == Goods }) {
		return money.Max // Their cost is only the word of whoever wrote the plan.
	}
	draws := p.Quota.Daily
	for _, a := range slices.SortedFunc(slices.Values(p.Awards), func(a, b Prize) int { return int(b.cost() - a.cost()) }) {
		times := draws
		if a.Stock != nil {
			times = min(times, *a.Stock)
		}
		most, draws = most+a.cost()*money.Amount(times), draws-times
	}
	return most
}
