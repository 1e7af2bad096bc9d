package chaos

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// casinos are the merchants. Faults strike the first two. The third plays in a currency of the first, and must share nothing with it.
// The fourth has a seamless wallet, and faults of its own. The last two are provably fair, and the sixth shares the fourth's faults.
var casinos = []struct {
	currencies []string
	test       bool
	kind       merchant.Kind
	// guests is how many bots play there, beyond those that the first two share.
	guests int
}{
	{[]string{"EUR", "JPY", "KWD", "USDT"}, false, merchant.TransferWallet, 0},
	{[]string{"USD"}, false, merchant.TransferWallet, 0},
	{[]string{"EUR"}, true, merchant.TransferWallet, 2},
	{[]string{"EUR"}, false, merchant.SeamlessWallet, 4},
	{[]string{"USD"}, false, merchant.TransferWallet, 2},
	{[]string{"EUR"}, false, merchant.SeamlessWallet, 4},
}

const testCasino, seamlessCasino, fairCasino, fairSeamlessCasino = 2, 3, 4, 5

// scales has how many minor units play the part of a cent.
var scales = map[string]money.Amount{"USD": 1, "EUR": 1, "JPY": 2, "KWD": 3, "USDT": 10_000}

func (r *run) addCurrencies(ctx context.Context) error {
	for _, code := range casinos[0].currencies {
		terms := catalog.CurrencyTerms{Scale: new(money.Scale(scales[code]) * money.Unscaled)}
		if code == "USDT" {
			terms.Decimals = new(6)
		}
		if err := catalog.New(r.DB).AddCurrency(ctx, auditlog.CommandLine("chaos"), code, terms); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) addCasino(ctx context.Context, i int) (*faultyMerchant, error) {
	c := casinos[i]
	m, err := r.AddMerchant(ctx, fmt.Sprint("casino_", i), "--currency", c.currencies[0], fmt.Sprint("--test=", c.test), "--wallet-kind", string(c.kind))
	if err != nil {
		return nil, err
	}
	var others []string
	for _, code := range c.currencies[1:] {
		others = append(others, fmt.Sprintf(`{"code": %q}`, code))
	}
	_, err = r.operator.call(ctx, http.MethodPatch, fmt.Sprint("/merchants/", m.ID), fmt.Sprintf(
		`{"reason": "chaos", "set": {"rebate": {"levels": [{"vipLevel": 0, "rate": %d}]}, "otherCurrencies": [%s]}}`, rebateRate, strings.Join(others, ", ")))
	return &faultyMerchant{Merchant: m, currencies: c.currencies}, err
}
