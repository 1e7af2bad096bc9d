package luckydraw_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func goods(code, name, rest string) string {
	return fmt.Sprintf(`, {"code": %q, "name": %q, "kind": "goods", "amount": 1, %s}`, code, name, rest)
}

func withAwards(awards string) string {
	return `"fallback": "none", "awards": [{"code": "none", "name": "Nothing", "kind": "nothing"}` + awards + `]`
}

func TestAnotherCodeDoesNotBringBackStockThatHasGone(t *testing.T) {
	s := newScene(t)
	const three = `"weight": 1, "stock": 3`
	id, p := s.AddCampaign(withAwards(goods("cap", "Cap", three))), s.player()
	p.Draw(id)
	p.Draw(id)
	save := func(fields string) error {
		_, err := s.SaveCampaign(luckydraw.Draft{Campaign: id, Version: s.books(id).Version, Plan: s.Plan(fields)})
		return err
	}
	for change, awards := range map[string]string{
		"its code":              goods("hat", "Cap", three),
		"its code and its name": goods("hat", "Hat", three),
		"its code, to no limit": goods("hat", "cap ", `"weight": 2`),
		"a swap":                goods("hat", "Cap", three) + goods("cap", "Mug", three),
	} {
		err := save(withAwards(awards))
		require.ErrorContains(t, err, `2 went under the code "cap"`, change)
		fault := wire.FaultOf(err)
		assert.Equal(t, "awards.1.stock", fault.Field, change)
		assert.Equal(t, new(int64(1)), fault.Most, change)
	}

	require.NoError(t, save(""))
	assert.Equal(t, new(int64(2)), s.books(id).AwardStock[0].Total, "a draw with the old plan finds none left")
	require.ErrorContains(t, save(withAwards(goods("hat", "Cap", three))), "at most 1", "in two steps")
	require.NoError(t, save(withAwards(goods("hat", "Cap", `"weight": 1, "stock": 1`))))
	assert.Equal(t, []string{"hat", "none"}, []string{p.Draw(id).Code, p.Draw(id).Code})

	require.NoError(t, save(withAwards(goods("hat", "Cap", three))), "more under the same code is meant")
	assert.Equal(t, "hat", p.Draw(id).Code)
	s.RequireCleanAudit()
}

func TestPlanThatCannotWorkAsMeantIsWarnedOf(t *testing.T) {
	s := newScene(t)
	id := s.AddCampaign(withAwards(goods("cap", "Cap", `"weight": 1, "stock": 3`)))
	s.player().Draw(id)
	const sku, points = `"skus": [{"code": "one", "name": "One", "draws": 1, "price": 5}], `, `"rules": [{"on": "check_in", "points": 1}]`
	for fields, want := range map[string][]string{
		sku + `"freeDaily": 1`:            {"skus.0.price"},
		sku + points:                      {"skus.0.price"},
		sku + points + `, "freeDaily": 1`: nil,
		`"skus": [{"code": "one", "name": "One", "draws": 1}]`:         {"skus.0.price"},
		points + `, "freeDaily": 0`:                                    {"freeDaily"},
		`"tiers": [{"points": 5, "awards": ["coin"]}]`:                 {"tiers.0.points"},
		withAwards(goods("mug", "Mug", `"weight": 2, "stock": 3`)):     {"awards.1.stock"},
		withAwards(goods("cap", "New cap", `"weight": 2, "stock": 3`)): nil,
	} {
		warnings, err := s.Campaigns().Warnings(t.Context(), luckydraw.Draft{Campaign: id, Plan: s.Plan(fields)})
		require.NoError(t, err)
		var got []string
		for _, w := range warnings {
			got = append(got, w.Field)
		}
		assert.Equal(t, want, got, fields)
	}
}
