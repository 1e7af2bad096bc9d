package money_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
)

func TestScaleIsStatedInMajorUnits(t *testing.T) {
	for _, c := range []struct {
		firstDecimals, decimals int
		playsAs                 string
		scale                   money.Scale
	}{
		{2, 0, "150", 1_500_000},
		{2, 3, "0.3", 3_000_000},
		{2, 6, "1", 10_000_000_000},
		{2, 2, "0.00006", 60},
		{8, 0, "10000000", 100_000},
	} {
		ratio := money.Ratio{FirstDecimals: c.firstDecimals, Decimals: c.decimals}
		scale, err := ratio.Parse(c.playsAs, 1e13)
		require.NoError(t, err)
		assert.Equal(t, c.scale, scale)
		assert.Equal(t, c.playsAs, ratio.Text(scale))
	}
	for playsAs, want := range map[string]string{
		"1,5": "must be a number", "-1": "must be a number", "1e3": "must be a number", "": "must be a number",
		"0": "from 0.0001 to 1000", "1000.0001": "from 0.0001 to 1000", "1.00005": "steps of 0.0001",
	} {
		_, err := money.Ratio{FirstDecimals: 2}.Parse(playsAs, 10*money.Unscaled)
		assert.ErrorContains(t, err, want, playsAs)
	}
}
