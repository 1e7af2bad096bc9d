package luckydraw

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

// versionsCompared is how far back a save looks for an item's earlier code.
const versionsCompared = 20

// item is an award or a SKU, as its stock sees it.
type item struct {
	shelf, code, name string
	// place is its path in its plan.
	place string
	kind  Kind
	stock *int64
	// terms is its other numbers, by which it is known when its code and its name both change.
	terms [3]int64
}

func (p *Plan) items() (all []item) {
	for i, s := range p.SKUs {
		all = append(all, item{skuShelf, s.Code, s.Name, fmt.Sprint("skus.", i), "", s.Stock, [3]int64{s.Draws, s.Price}})
	}
	for i, a := range p.Awards {
		all = append(all, item{awardShelf, a.Code, a.Name, fmt.Sprint("awards.", i), a.Kind, a.Stock, [3]int64{a.Amount, int64(a.Cost), a.Weight}})
	}
	return all
}

func (it item) hasCodeOf(other item) bool { return it.shelf == other.shelf && it.code == other.code }

func (it item) hasNameOf(other item) bool {
	return it.shelf == other.shelf && it.kind == other.kind && strings.EqualFold(strings.TrimSpace(it.name), strings.TrimSpace(other.name))
}

func (it item) is(other item) bool { return it.hasCodeOf(other) && it.hasNameOf(other) }

// replaces reports whether it comes into a plan as the other, which is of its kind and has a stock, leaves.
func (it item) replaces(other item, before, after []item) bool {
	return it.shelf == other.shelf && it.kind == other.kind && other.stock != nil &&
		!slices.ContainsFunc(before, it.hasCodeOf) && !slices.ContainsFunc(after, other.hasCodeOf)
}

// formerSelf returns what an item of the next plan was under another code, or nil. The earlier items are newest first.
func (it item) formerSelf(earlier, before, after []item) *item {
	if slices.ContainsFunc(before, it.is) {
		return nil
	}
	if namesake := first(earlier, func(old item) bool { return it.hasNameOf(old) && !slices.ContainsFunc(after, old.is) }); namesake != nil {
		return namesake
	}
	return first(before, func(old item) bool { return it.replaces(old, before, after) && it.terms == old.terms })
}

// checkStock refuses a plan that takes back what has gone, or that offers it again under another code, which counts from zero.
func (c *campaign) checkStock(ctx context.Context, tx *db.Tx, next *Plan) error {
	if c.id == 0 {
		return nil
	}
	versions, err := db.All(ctx, tx, func(p *Plan) []any { return []any{db.JSON(p)} },
		`SELECT plan FROM campaign_plan WHERE campaign_id = ? ORDER BY version DESC LIMIT ?`, c.id, versionsCompared)
	if err != nil {
		return fmt.Errorf("read earlier plans: %w", err)
	}
	var earlier []item
	for _, p := range versions {
		earlier = append(earlier, p.items()...)
	}
	before, after := c.items(), next.items()
	levels, err := c.lockStock(ctx, tx, slices.Concat(earlier, after))
	if err != nil {
		return err
	}
	for _, it := range after {
		used := levels[it.shelf][it.code].Used
		if it.stock != nil && *it.stock < used {
			fault := wire.Fault{Field: it.place + ".stock", Problem: "it includes those that have gone", Least: &used}
			return refusal.Conflict.Wrap(fault.Errorf("%d of the %s %q have gone, so its stock cannot be %d", used, it.shelf, it.code, *it.stock))
		}
		was := it.formerSelf(earlier, before, after)
		if was == nil || was.code == it.code || was.stock == nil {
			continue
		}
		gone := levels[was.shelf][was.code].Used
		if most := used + max(*was.stock-gone, 0); gone > 0 && (it.stock == nil || *it.stock > most) {
			problem := fmt.Sprintf("%d went under the code %q, and another code counts apart. Keep that code, or stock only what is left", gone, was.code)
			fault := wire.Fault{Field: it.place + ".stock", Problem: problem, Most: &most}
			return refusal.Conflict.Wrap(fault.Errorf("%s: %s: at most %d", it.place, problem, most))
		}
	}
	return nil
}

// lockStock returns the items' levels, by shelf.
func (c *campaign) lockStock(ctx context.Context, tx *db.Tx, items []item) (map[string]stockLevels, error) {
	codes := map[string][]string{}
	for _, it := range items {
		codes[it.shelf] = append(codes[it.shelf], it.code)
	}
	levels := map[string]stockLevels{awardShelf: {}, skuShelf: {}}
	for _, shelf := range []string{awardShelf, skuShelf} {
		if err := levels[shelf].read(ctx, tx, c.id, shelf, slices.Compact(slices.Sorted(slices.Values(codes[shelf])))...); err != nil {
			return nil, err
		}
	}
	return levels, nil
}

// saveStock queues the totals of the next plan.
func (c *campaign) saveStock(tx *db.Tx, next *Plan) {
	after := next.items()
	for _, it := range c.items() {
		// A draw that is under way has the old plan, and must not take a unit that may now be under another code.
		if it.stock != nil && !slices.ContainsFunc(after, it.hasCodeOf) {
			tx.Write(`UPDATE campaign_stock SET total = used WHERE campaign_id = ? AND shelf = ? AND code = ?`, c.id, it.shelf, it.code)
		}
	}
	for _, it := range after {
		tx.Upsert(`campaign_stock (campaign_id, shelf, code, total)`, `total = new.total`, c.id, it.shelf, it.code, it.stock)
	}
}
