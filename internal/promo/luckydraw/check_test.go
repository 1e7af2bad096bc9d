package luckydraw_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func TestPlanThatMakesNoSenseIsRefusedWithItsCause(t *testing.T) {
	const coin, won = `{"code": "coin", "name": "Coin", "kind": "money", "amount": 7, "weight": 1}`, `{"id": "won", "give": "drawn"}`
	award := func(fields string) string {
		return `"awards": [` + coin + `, {"code": "x", "name": "X", ` + fields + `}]`
	}
	tree := func(nodes string) string { return `"trees": [{"name": "t", "nodes": [` + nodes + `]}]` }
	check := func(id, yes, no string) string {
		return fmt.Sprintf(`{"id": %q, "check": "draws_today", "atLeast": 1, "yes": %q, "no": %q}, `, id, yes, no)
	}
	s := newScene(t)
	for fields, cause := range map[string]string{
		tree(check("a", "b", "won") + check("b", "won", "c") + check("c", "b", "won") + won): "trees.0: it has a cycle: b → c → b",
		tree(check("a", "a", "won") + won):                                                   "it has a cycle: a → a",
		tree(check("a", "won", "") + won):                                                    `trees.0: nodes.0: "a" has a dead end: no leads to no node`,
		tree(check("a", "typo", "won") + won):                                                "yes leads to no node",
		tree(check("a", "won", "b") + `{"id": "b"},` + won):                                  `"b" is a dead end`,
		tree(won + `, {"id": "b", "give": "coin"}`):                                          `no path from the first node reaches "b"`,
		tree(won + "," + won):                                                                `id "won" is used twice`,
		tree(`{"id": "a", "give": "fallback"}`):                                              "could never be won",
		tree(`{"id": "a", "give": "moon"}`):                                                  `there is no award "moon"`,
		tree(`{"id": "a", "give": "drawn", "yes": "a"}`):                                     "has nothing else",
		tree(""): "the number of nodes",
		tree(`{"id": "a", "check": "draws_today", "atLeast": 10, "yes": "won", "no": "won"},` + won): "could never unlock",
		tree(`{"id": "a", "check": "mood", "yes": "won", "no": "won"},` + won):                       "check must be",
		tree(won) + "," + award(`"kind": "nothing", "weight": 1, "stock": 1, "tree": "t"`):           "can give it without checking",
		award(`"kind": "nothing", "weight": 1, "tree": "t"`):                                         `there is no tree "t"`,
		award(`"kind": "nothing", "weight": -1`):                                                     "awards.1: weight must be 0 to",
		award(`"kind": "nothing", "weight": 1000000001`):                                             "weight must be 0 to",
		award(`"kind": "nothing"`):                                                                   "no list, tree or fallback gives it",
		award(`"kind": "money", "weight": 1`):                                                        "amount must be 1 to",
		award(`"kind": "points", "amount": 5, "upTo": 4, "weight": 1`):                               "upTo is only for points",
		award(`"kind": "pony", "weight": 1`):                                                         "kind must be",
		award(`"kind": "nothing", "weight": 1, "stock": 5`) + `, "fallback": "x"`:                    "cannot have a stock",
		award(`"kind": "nothing"`) + `, "fallback": "x", "tiers": [{"points": 1, "awards": ["x"]}]`:  "tiers.0: \"x\" has a weight of 0",
		`"awards": [{"code": "coin", "name": "Coin", "kind": "nothing"}]`:                            "every weight is 0",
		`"awards": [` + coin + `,` + coin + `]`:                                                      `code "coin" is used twice`,
		`"tiers": [{"points": 5, "awards": ["coin"]}, {"points": 5, "awards": ["coin"]}]`:            "tiers.1: its points must be above",
		`"tiers": [{"points": 5, "awards": []}]`:                                                     "the number of awards",
		`"blacklist": {"players": ["ann"]}`:                                                          `blacklist: there is no award ""`,
		`"rules": [{"on": "turnover", "points": 1}]`:                                                 "rules.0: a rule has a per",
		`"rules": [{"on": "check_in", "sku": "none"}]`:                                               `there is no sku "none"`,
		`"freeDaily": 0`:                   "nobody could ever draw",
		`"quota": {"daily": 0}`:            "quota.daily must be 1 to",
		`"endsAt": "2030-01-01T00:00:00Z"`: "endsAt must be in the future",
	} {
		_, err := s.SaveCampaign(luckydraw.Draft{Plan: s.Plan(fields)})
		assert.ErrorContains(t, err, cause, fields)
	}
}

func TestCampaignsThatCouldGiveOnePlayerMuchNeedASecondPerson(t *testing.T) {
	s := newScene(t)
	ask := func(d luckydraw.Draft, award string) office.Status {
		d.Merchant, d.Plan = s.Merchant, s.Plan(`"blacklist": {"players": []}, "fallback": "none",
			"awards": [{"code": "none", "name": "Nothing", "kind": "nothing"}, {"weight": 1, `+award+`}]`)
		r, err := s.Office().Ask(t.Context(), testbed.Author, testbed.Name(), d)
		require.NoError(t, err)
		return r.Status
	}
	const purse = `"kind": "money", "amount": 600, "stock": 1, "name": "Purse", "code": `
	const bag = `"kind": "money", "amount": 599, "stock": 1, "name": "Bag", "code": "c"`
	assert.Equal(t, office.Waiting, ask(luckydraw.Draft{}, `"code": "a", "name": "Cap", "kind": "goods", "amount": 1`))
	assert.Equal(t, office.Waiting, ask(luckydraw.Draft{}, `"code": "a", "name": "Coin", "kind": "money", "amount": 101`))
	assert.Equal(t, office.Done, ask(luckydraw.Draft{}, purse+`"a"`))
	assert.Equal(t, office.Waiting, ask(luckydraw.Draft{}, purse+`"a"`), "a second campaign")

	p := s.player()
	id := s.seenBy(p).ID
	assert.Equal(t, office.Done, ask(luckydraw.Draft{Campaign: id, Version: 1}, purse+`"b"`))
	p.Draw(id)
	assert.Equal(t, office.Waiting, ask(luckydraw.Draft{Campaign: id, Version: 2}, bag), "a second slice")
}
