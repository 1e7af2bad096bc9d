package luckydraw_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

// The scene starts at noon on 30 January.
func TestOnlyDrawsThatCanBeTakenBeforeTheEndAreSold(t *testing.T) {
	s := newScene(t)
	for name, c := range map[string]struct {
		terms       string
		lasts       time.Duration
		taken, sold int
	}{
		"the last day":                    {`"freeDaily": 0, "quota": {"daily": 3}`, time.Hour, 0, 3},
		"it ends at midnight":             {`"freeDaily": 0, "quota": {"daily": 3}`, 12 * time.Hour, 0, 3},
		"a little of tomorrow":            {`"freeDaily": 0, "quota": {"daily": 3}`, 13 * time.Hour, 0, 6},
		"free draws go first":             {`"freeDaily": 2, "quota": {"daily": 3}`, 13 * time.Hour, 1, 2},
		"the last day's quota is spent":   {`"freeDaily": 3, "quota": {"daily": 3}`, time.Hour, 3, 0},
		"free draws fill every day":       {`"freeDaily": 3, "quota": {"daily": 3}`, 1000 * time.Hour, 0, 0},
		"the month's quota":               {`"freeDaily": 0, "quota": {"daily": 3, "monthly": 4}`, 35 * time.Hour, 0, 4},
		"a new month":                     {`"freeDaily": 0, "quota": {"daily": 3, "monthly": 4}`, 37 * time.Hour, 0, 7},
		"free draws spend the total, too": {`"freeDaily": 1, "quota": {"daily": 3, "total": 7}`, 1000 * time.Hour, 0, 4},
	} {
		id, p := s.AddCampaign(fmt.Sprintf(`%s, "endsAt": %q, "rules": [{"on": "check_in", "points": 100}],
			"skus": [{"code": "one", "name": "One", "draws": 1, "price": 1}]`, c.terms, s.now.Add(c.lasts).Format(time.RFC3339))), s.player()
		_, err := s.Campaigns().CheckIn(t.Context(), id, p.Record())
		require.NoError(t, err)
		for range c.taken {
			p.Draw(id)
		}
		for i := range c.sold {
			assert.False(t, s.seenBy(p).Packs[0].Unusable, name)
			_, err := s.Campaigns().Buy(t.Context(), id, p.Record(), fmt.Sprint(i), "one")
			require.NoError(t, err, name)
		}
		_, err = s.Campaigns().Buy(t.Context(), id, p.Record(), "one too many", "one")
		assert.ErrorContains(t, err, "before the campaign ends", name)
		v := s.seenBy(p)
		assert.True(t, v.Packs[0].Unusable, name)
		assert.EqualValues(t, 100-c.sold, v.Account.Points, name)
		require.NoError(t, s.Campaigns().SetStatus(t.Context(), testbed.Author, id, luckydraw.Ended))
	}
}
