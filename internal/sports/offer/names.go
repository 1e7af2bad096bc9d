package offer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/uof"
)

// Languages are those of the player's page, in which a bet keeps its names.
var Languages = []string{uof.DefaultLang, "zh"}

type descriptionKey struct {
	marketType int
	variant    string
}

// descriptions has some, each by language.
type descriptions map[descriptionKey]map[string]uof.Description

// read fills in those of one or more markets.
func (all descriptions) read(markets []MarketID) db.Read {
	type row struct {
		lang string
		uof.Description
	}
	list, args := db.List(markets)
	return db.NewRead(func(r *row) []any { return []any{&r.lang, db.JSON(&r.Description)} }, func(r *row) error {
		key := descriptionKey{r.Type, r.Variant}
		if all[key] == nil {
			all[key] = map[string]uof.Description{}
		}
		all[key][r.lang] = r.Description
		return nil
	}, `SELECT d.lang, d.description FROM sport_market m FORCE INDEX (PRIMARY)
			STRAIGHT_JOIN sport_description d FORCE INDEX (PRIMARY) ON d.market_type = m.market_type AND d.variant = '' WHERE m.id IN `+list+`
		UNION ALL SELECT d.lang, d.description FROM sport_market m FORCE INDEX (PRIMARY)
			STRAIGHT_JOIN sport_description d FORCE INDEX (PRIMARY) ON d.market_type = m.market_type AND d.variant = m.variant
		WHERE m.variant <> '' AND m.id IN `+list, slices.Concat(args, args)...)
}

// of lays a market's variant over its type.
func (all descriptions) of(k uof.MarketKey, lang string) uof.Description {
	d := inLanguage(all[descriptionKey{k.Type, ""}], lang)
	if k.Variant() != "" {
		variant := inLanguage(all[descriptionKey{k.Type, k.Variant()}], lang)
		d.Name, d.Groups, d.Outcomes = cmp.Or(variant.Name, d.Name), slices.Concat(variant.Groups, d.Groups), slices.Concat(variant.Outcomes, d.Outcomes)
	}
	return d
}

// title is for staff, and so makes do with the feed's id.
func (e *event) title(lang string) string { return cmp.Or(e.namesIn(lang).Title(), e.feedID) }

// labels are the names of a market and its outcomes. What has no name has its ids instead, and players are not offered it.
type labels struct {
	market   string
	named    bool
	outcomes []labelledOutcome // In the order of the description.
}

type labelledOutcome struct {
	*outcome
	name  string
	named bool
}

func (s snapshot) label(k *loadedMarket, lang string) (l labels) {
	d, names := s.descriptions.of(k.MarketKey, lang), s.events[k.event].namesIn(lang)
	if l.market, l.named = names.Fill(d.Name, k.MarketKey); !l.named || l.market == "" {
		l.market, l.named = strings.TrimSpace(fmt.Sprint("Market ", k.Type, " ", k.Specifiers)), false
	}
	rest := maps.Clone(k.outcomes)
	add := func(id, name string, named bool) {
		if o := rest[id]; o != nil {
			if named = named && name != ""; !named {
				name = id
			}
			l.outcomes = append(l.outcomes, labelledOutcome{o, name, named})
			delete(rest, id)
		}
	}
	for _, described := range d.Outcomes {
		name, ok := names.Fill(described.Name, k.MarketKey)
		add(described.ID, name, ok)
	}
	for _, id := range slices.Sorted(maps.Keys(rest)) {
		name, ok := names.Lookup(id)
		add(id, name, ok)
	}
	return l
}
