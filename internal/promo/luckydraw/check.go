package luckydraw

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/slots/freeround"
)

// The limits of a Plan.
const (
	maxAwards = 24
	maxItems  = 16 // Of SKUs, rules, tiers and trees, each.
	maxListed = 1000
	maxDaily  = 1000
	maxCount  = 1_000_000_000 // Of a weight, points, a stock or a quota.
)

var codePattern = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)

// check says what is wrong with a plan, and where. It leaves out the window, which goes by the clock.
func (p *Plan) check() error {
	err := cmp.Or(
		wire.CheckLength("name", p.Name, 1, 64),
		wire.CheckRange("quota.daily", p.Quota.Daily, 1, maxDaily),
		wire.CheckRange("quota.monthly", p.Quota.Monthly, 0, maxCount),
		wire.CheckRange("quota.total", p.Quota.Total, 0, maxCount),
		wire.CheckRange("freeDaily", p.FreeDaily, 0, p.Quota.Daily),
		wire.CheckCount("awards", "awards", len(p.Awards), 1, maxAwards),
		each("skus", p.SKUs, maxItems, p.checkSKU),
		each("rules", p.Rules, maxItems, p.checkRule),
		each("trees", p.Trees, maxItems, p.checkTree),
	)
	if err != nil { // What follows walks the trees.
		return err
	}
	return cmp.Or(
		each("awards", p.Awards, maxAwards, p.checkPrize),
		wire.Within("fallback", p.checkSubstitute(p.Fallback)),
		wire.Within("blacklist", p.checkList(p.Blacklist)),
		wire.Within("whitelist", p.checkList(p.Whitelist)),
		each("tiers", p.Tiers, maxItems, p.checkTier),
		p.checkWhole(),
	)
}

func each[T any](field string, items []T, most int, check func(*T) error) error {
	if err := wire.CheckCount(field, field, len(items), 0, most); err != nil {
		return err
	}
	for i := range items {
		if err := check(&items[i]); err != nil {
			return wire.Within(fmt.Sprint(field, ".", i), err)
		}
	}
	return nil
}

// checkCode takes whether this is the first of its kind to have the code.
func checkCode(field, code string, isFirst bool) error {
	switch {
	case !codePattern.MatchString(code):
		return wire.Fault{Field: field, Problem: "it must be 1 to 32 letters, digits, - and _, with no spaces"}.
			Errorf("%s must be 1 to 32 letters, digits, - and _, not %.40q", field, code)
	case !isFirst:
		return wire.Fault{Field: field, Problem: "an earlier one has it too"}.Errorf("%s %q is used twice", field, code)
	}
	return nil
}

func checkStock(stock *int64) error {
	return wire.CheckRange("stock", *cmp.Or(stock, new(int64)), 0, maxCount)
}

func (p *Plan) checkSKU(s *SKU) error {
	return cmp.Or(checkCode("code", s.Code, p.sku(s.Code) == s), wire.CheckLength("name", s.Name, 1, 64),
		wire.CheckRange("draws", s.Draws, 1, cmp.Or(min(p.Quota.Total, maxDaily), maxDaily)), wire.CheckRange("price", s.Price, 0, maxCount), checkStock(s.Stock))
}

func (p *Plan) checkRule(r *Rule) error {
	switch {
	case !slices.Contains([]Cause{CheckIn, Turnover, Reported}, r.On):
		return fmt.Errorf("on must be %s, %s or %s", CheckIn, Turnover, Reported)
	case (r.On == Reported) != (r.Kind != ""):
		return fmt.Errorf("a rule has a kind if, and only if, it is on %s", Reported)
	case (r.On == Turnover) != (r.Per != 0):
		return wire.Fault{Field: "per", Problem: "a rule for turnover needs it above zero, and no other rule has it"}.
			Errorf("a rule has a per if, and only if, it is on %s", Turnover)
	case r.Points == 0 && r.SKU == "":
		return wire.Fault{Field: "points", Problem: "a rule must grant points, a SKU or both"}.Errorf("it grants neither points nor a sku")
	case r.SKU != "" && p.sku(r.SKU) == nil:
		return fmt.Errorf("there is no sku %.40q", r.SKU)
	}
	return cmp.Or(wire.CheckLength("kind", r.Kind, 0, 64), wire.CheckRange("per", r.Per, 0, promo.MaxPrize), wire.CheckRange("points", r.Points, 0, 1_000_000))
}

func (p *Plan) checkPrize(a *Prize) error {
	most, known := map[Kind]int64{Money: int64(promo.MaxPrize), Points: maxCount, Draws: maxDaily, Goods: maxDaily, FreeRounds: freeround.MaxRounds, Nothing: 0}[a.Kind]
	switch {
	case !known:
		return errors.New("kind must be money, points, draws, free_rounds, goods or nothing")
	case a.Code == giveDrawn || a.Code == giveFallback:
		return wire.At("code", fmt.Errorf("the code %q has a meaning of its own in trees", a.Code))
	case a.UpTo != 0 && (a.Kind != Points || a.UpTo <= a.Amount || a.UpTo > most):
		return wire.Fault{Field: "upTo", Least: new(a.Amount + 1), Most: new(int64(maxCount))}.
			Errorf("upTo is only for points, and must be above amount and at most %d", maxCount)
	case a.Cost != 0 && a.Kind != Goods:
		return errors.New("cost is only for goods")
	case p.treeOf(a) == nil:
		return fmt.Errorf("there is no tree %.40q", a.Tree)
	case a.Stock != nil && p.treeOf(a).givesUnchecked():
		return wire.At("tree", fmt.Errorf("it has a stock, but the tree %q can give it without checking that", a.Tree))
	}
	return cmp.Or(checkCode("code", a.Code, p.prize(a.Code) == a), wire.CheckLength("name", a.Name, 1, 64),
		wire.CheckRange("amount", a.Amount, min(most, 1), most), wire.CheckRange("weight", a.Weight, 0, maxCount),
		wire.CheckRange("cost", a.Cost, money.Amount(0), promo.MaxPrize), checkStock(a.Stock), a.checkRoundTerms())
}

// checkSubstitute is for an award that is given in place of another, and so must always be there.
func (p *Plan) checkSubstitute(code string) error {
	switch a := p.prize(code); {
	case a == nil:
		return fmt.Errorf("there is no award %.40q", code)
	case a.Stock != nil:
		return fmt.Errorf("%q stands in for other awards, so it cannot have a stock", code)
	}
	return nil
}

func (p *Plan) checkList(l List) error {
	if (len(l.Players) > 0 || l.Award != "") && p.prize(l.Award) == nil {
		return fmt.Errorf("there is no award %.40q", l.Award)
	}
	return wire.At("players", each("players", l.Players, maxListed, func(uid *string) error {
		return wire.Fault{Problem: fmt.Sprintf("each must have 1 to 64 characters, unlike %.70q", *uid)}.Wrap(wire.CheckLength("a merchant_uid", *uid, 1, 64))
	}))
}

func (p *Plan) checkTier(t *Tier) error {
	if first(p.Tiers, func(other Tier) bool { return other.Points >= t.Points }) != t {
		return wire.At("points", errors.New("its points must be above those of the tiers before it"))
	}
	for i, code := range t.Awards {
		switch a := p.prize(code); {
		case a == nil:
			return fmt.Errorf("there is no award %.40q", code)
		case a.Weight == 0:
			return wire.At("awards", fmt.Errorf("%q has a weight of 0, so it could never be picked", code))
		case slices.Index(t.Awards, code) < i:
			return fmt.Errorf("%q is listed twice", code)
		}
	}
	return cmp.Or(wire.CheckRange("points", t.Points, 1, maxCount), wire.CheckCount("awards", "awards", len(t.Awards), 1, maxAwards))
}

func (p *Plan) checkWhole() error {
	if !slices.ContainsFunc(p.Awards, func(a Prize) bool { return a.Weight > 0 }) {
		return wire.Within("awards", errors.New("every weight is 0, so there is nothing to pick"))
	}
	given := []string{p.Fallback, p.Blacklist.Award, p.Whitelist.Award}
	for _, tree := range p.Trees {
		for _, n := range tree.Nodes {
			given = append(given, n.Give)
		}
	}
	for i, a := range p.Awards {
		if a.Weight == 0 && !slices.Contains(given, a.Code) {
			return wire.Within(fmt.Sprint("awards.", i), wire.At("weight", errors.New("it has a weight of 0, and no list, tree or fallback gives it")))
		}
	}
	if p.FreeDaily == 0 && len(p.Rules) == 0 {
		return wire.Fault{Field: "freeDaily", Problem: "with no free draw and no earning rule, nobody could ever draw"}.
			Errorf("nobody could ever draw: it needs freeDaily or some rules")
	}
	return nil
}
