package luckydraw_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
)

func TestAliasTableGivesEachWeightItsExactShare(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		weights, want := make([]int64, 1+dice.IntN(24)), []int64(nil)
		for i := range weights {
			weights[i] = 1 + dice.Int64N([]int64{1, 3, 1000, 1_000_000_000}[dice.IntN(4)])
			want = append(want, weights[i]*int64(len(weights)))
		}
		require.Equal(t, want, luckydraw.AliasAreas(weights), "%v", weights)
	}
}

// chiSquareLimit is the statistic that chance passes once in 1,000, by degrees of freedom.
var chiSquareLimit = []float64{0, 10.83, 13.82, 16.27}

func requireFit[K comparable](t *testing.T, weights map[K]int, seen map[K]int) {
	t.Helper()
	draws, total, statistic := 0, 0, 0.0
	for outcome, n := range seen {
		require.Contains(t, weights, outcome)
		draws += n
	}
	for _, weight := range weights {
		total += weight
	}
	for outcome, weight := range weights {
		expected := float64(draws) * float64(weight) / float64(total)
		statistic += (float64(seen[outcome]) - expected) * (float64(seen[outcome]) - expected) / expected
	}
	require.LessOrEqual(t, statistic, chiSquareLimit[len(weights)-1], "%v", seen)
}

func TestEachTierHasItsOdds(t *testing.T) {
	plan := newScene(t).Plan(ladder)
	for i, c := range []struct {
		player, soldOut string
		points, today   int64
		want            map[string]int
	}{
		{points: 99, today: 2, want: map[string]int{"points": 600, "coin": 300, "purse": 93, "car": 7}},
		{points: 100, today: 2, want: map[string]int{"coin": 300, "purse": 93, "car": 7}},
		{points: 180, today: 2, want: map[string]int{"purse": 93, "car": 7}},
		{points: 0, today: 1, soldOut: "car", want: map[string]int{"points": 607, "coin": 393}},
		{player: "vip", points: 180, want: map[string]int{"car": 1}},
		{player: "vip", soldOut: "car", want: map[string]int{"points": 1}},
		{player: "cheat", points: 180, want: map[string]int{"none": 1}},
		{player: "both", want: map[string]int{"none": 1}},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			spin, dice := luckydraw.Spinner(plan, c.player, c.points, c.today, c.soldOut), rand.New(rand.NewChaCha8([32]byte{byte(i)}))
			codes, points := map[string]int{}, map[int64]int{}
			for range 50_000 {
				code, amount := spin(dice)
				if codes[code]++; code == "points" {
					points[amount]++
				}
			}
			requireFit(t, c.want, codes)
			if len(points) > 0 {
				requireFit(t, map[int64]int{1: 1, 2: 1, 3: 1, 4: 1}, points)
			}
		})
	}
}

func TestPlayerIsShownTheirRealOddsAndLocks(t *testing.T) {
	s := newScene(t)
	p, vip, cheat := s.player(), s.player(), s.player()
	plan := s.Plan(ladder)
	plan.Whitelist.Players, plan.Blacklist.Players = []string{vip.Record().MerchantUID}, []string{cheat.Record().MerchantUID}
	id, err := s.SaveCampaign(luckydraw.Draft{Plan: plan})
	require.NoError(t, err)

	assert.Equal(t, map[string]int64{"points": 600, "coin": 393, "purse": 0, "car": 7}, s.odds(p))
	assert.Equal(t, &luckydraw.Lock{Check: luckydraw.DrawsToday, AtLeast: 2}, s.seenBy(p).Wheel[2].Lock)
	assert.Equal(t, map[string]int64{"none": 1}, s.odds(cheat))
	assert.Equal(t, luckydraw.Delivered, cheat.Draw(id).Status)
	assert.Equal(t, "car", vip.Draw(id).Code)
	assert.Equal(t, "points", vip.Draw(id).Code)
	assert.True(t, s.seenBy(p).Wheel[3].SoldOut)

	for range 2 {
		assert.NotEqual(t, "purse", p.Draw(id).Code)
	}
	assert.Equal(t, map[string]int64{"points": 607, "coin": 300, "purse": 93, "car": 0}, s.odds(p))
	assert.InDelta(t, 1000+2*3.93, s.books(id).ExpectedCost, 1e-9)
	assert.EqualValues(t, 5, s.books(id).Draws)
	assert.Equal(t, 1000+testbed.Get[int](t, s.DB, `SELECT 10 * COUNT(*) FROM draw_award WHERE uid = ? AND code = 'coin'`, p.ID), int(s.books(id).Cost))

	s.pass(24 * time.Hour)
	assert.Zero(t, s.odds(p)["purse"], "today's draws start again")
	p.Draw(id)
	assert.EqualValues(t, 93, s.odds(p)["purse"], "three in total")

	for n := range 2 {
		assert.EqualValues(t, 100, s.seenBy(p).NextTier)
		_, err := s.Campaigns().Report(t.Context(), id, p.Record(), fmt.Sprint(n), "deposit")
		require.NoError(t, err)
	}
	assert.Equal(t, map[string]int64{"points": 7, "coin": 300, "purse": 93, "car": 0}, s.odds(p))
	assert.EqualValues(t, 180, s.seenBy(p).NextTier)
}
