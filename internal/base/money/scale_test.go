package money_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/money"
)

func TestScaledSettingNeverVanishesOrOverflows(t *testing.T) {
	for _, test := range []struct {
		scale         money.Scale
		setting, want money.Amount
	}{
		{money.Unscaled, money.Max, money.Max},
		{1_500_000, 21, 32},
		{1_400_000, 21, 29},
		{1, 1, 1},
		{1, 0, 0},
		{2_000_000, money.Max, money.Max},
		{10_000_000_000_000, money.Max, money.Max},
	} {
		assert.Equal(t, test.want, test.scale.Of(test.setting), "%+v", test)
	}
}
