package odds_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/odds"
)

const noCap money.Amount = 1<<53 - 1

func TestASingleReturnsWhatItsResultSays(t *testing.T) {
	for want, result := range map[money.Amount]odds.Result{
		1900: odds.Win,
		1450: {Won: true, Void: "0.5", DeadHeat: odds.All},
		1000: odds.Refund,
		500:  {Void: "0.5", DeadHeat: odds.All},
		950:  {Won: true, Void: odds.None, DeadHeat: "0.5"},
		975:  {Won: true, Void: "0.5", DeadHeat: "0.5"},
		0:    odds.Loss,
	} {
		require.Equal(t, want, odds.Return(1000, noCap, odds.Leg{Odds: 19000, Result: result}))
	}
}

func TestAnAccumulatorIsRoundedDownOnce(t *testing.T) {
	legs := slices.Repeat([]odds.Leg{{Odds: 15000, Result: odds.Win}}, 20)
	// 1.5^20 is 3,325.2567…, and to round each leg would leave a stake of 1 at 1.
	require.EqualValues(t, 3325, odds.Return(1, noCap, legs...))
	require.EqualValues(t, 3_325_256, odds.Return(1000, noCap, legs...))
	legs[7].Result = odds.Refund
	require.EqualValues(t, 2_216_837, odds.Return(1000, noCap, legs...))
	legs[19].Result = odds.Loss
	require.Zero(t, odds.Return(1000, noCap, legs...))
}

func TestAReturnStopsAtTheCap(t *testing.T) {
	leg := odds.Leg{Odds: 19000, Result: odds.Win}
	require.EqualValues(t, 1899, odds.Return(1000, 1899, leg))
	require.EqualValues(t, 1900, odds.Return(1000, 1901, leg))
	require.Equal(t, noCap, odds.Return(noCap, noCap, slices.Repeat([]odds.Leg{{Odds: odds.Max, Result: odds.Win}}, 20)...))
}

func TestOddsAreReadExactly(t *testing.T) {
	for text, want := range map[string]odds.Odds{
		"1.90": 19000, "2": 20000, "1.15": 11500, "1.00019": 10001, "1.5E2": 1_500_000, "010": 100_000, "100000": odds.Max,
	} {
		got, err := odds.Parse(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "1,9", "-2", "3/2", "NaN", "0x10", "1e99", "100000.0001"} {
		_, err := odds.Parse(text)
		require.Error(t, err, text)
	}
}

func TestEqualSharesAreEqualText(t *testing.T) {
	for text, want := range map[string]odds.Share{"0.0": odds.None, "1.000": odds.All, ".50": "0.5", "5e-1": "0.5", "0.3333333333": "0.3333333333"} {
		got, err := odds.ParseShare(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	_, err := odds.ParseShare("1.01")
	require.Error(t, err)
}

func TestPlainChangesNoReturn(t *testing.T) {
	shares := []odds.Share{odds.None, "0.5", odds.All}
	byReturn := map[money.Amount]odds.Result{}
	for _, won := range []bool{false, true} {
		for _, void := range shares {
			for _, deadHeat := range shares {
				r := odds.Result{Won: won, Void: void, DeadHeat: deadHeat}
				paid := odds.Return(1000, noCap, odds.Leg{Odds: 19000, Result: r})
				require.Equal(t, paid, odds.Return(1000, noCap, odds.Leg{Odds: 19000, Result: r.Plain()}))
				if other, ok := byReturn[paid]; ok {
					require.Equal(t, other, r.Plain())
				}
				byReturn[paid] = r.Plain()
			}
		}
	}
}
