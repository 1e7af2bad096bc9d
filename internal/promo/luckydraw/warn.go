package luckydraw

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/wire"
)

// Warnings says what in a draft is allowed, but cannot work as it seems to be meant. One that makes no sense has none.
func (cs *Campaigns) Warnings(ctx context.Context, d Draft) ([]wire.Fault, error) {
	if makesSense := d.Plan.check() == nil; !makesSense {
		return nil, nil
	}
	warnings, err := cs.warnOfFreeRounds(ctx, d)
	if err != nil {
		return nil, err
	}
	warnings = append(warnings, d.Plan.warnings()...)
	books, err := cs.Books(ctx, d.Campaign)
	if errors.Is(err, db.ErrMissing) {
		return warnings, nil
	}
	return append(warnings, books.warnOfReplaced(&d.Plan)...), err
}

func (p *Plan) warnings() (warnings []wire.Fault) {
	warn := func(field, problem string) { warnings = append(warnings, wire.Fault{Field: field, Problem: problem}) }
	hasPoints := slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Points > 0 }) ||
		slices.ContainsFunc(p.Awards, func(a Prize) bool { return a.Kind == Points })
	var anyDraw bool
	for i, s := range p.SKUs {
		granted := slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.SKU == s.Code })
		switch field := fmt.Sprint("skus.", i, ".price"); {
		case s.Price > 0 && p.FreeDaily == p.Quota.Daily:
			warn(field, "the free draws fill each day's quota, so nobody could buy it")
		case granted || (s.Price > 0 && hasPoints):
			anyDraw = true
		case s.Price == 0:
			warn(field, "it is not for sale and no rule grants it, so nobody could get it")
		default:
			warn(field, "no rule or award gives points, so nobody could buy it")
		}
	}
	if p.FreeDaily == 0 && !anyDraw {
		warn("freeDaily", "with no free draw and no SKU to be had, nobody could draw")
	}
	if len(p.Tiers) > 0 && !hasPoints {
		warn("tiers.0.points", "no rule or award gives points, so nobody could reach a tier")
	}
	return warnings
}

// warnOfReplaced is for an item that may be an old one under a new code and name, which checkStock cannot know.
func (b Books) warnOfReplaced(next *Plan) (warnings []wire.Fault) {
	before, after := b.Plan.items(), next.items()
	stock := map[string][]Stock{awardShelf: b.AwardStock, skuShelf: b.SKUStock}
	for _, old := range before {
		level := first(stock[old.shelf], func(s Stock) bool { return s.Code == old.code })
		heir := first(after, func(it item) bool {
			return it.replaces(old, before, after) && it.formerSelf(before, before, after) == nil
		})
		if heir != nil && level != nil && level.Used > 0 {
			warnings = append(warnings, wire.Fault{
				Field:   heir.place + ".stock",
				Problem: fmt.Sprintf("it counts from zero. If this is “%s” under another name, take off the %d that have gone", old.name, level.Used),
			})
		}
	}
	return warnings
}
