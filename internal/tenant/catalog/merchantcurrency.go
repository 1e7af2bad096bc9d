package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

// OtherCurrency is one of a merchant's beside its first. It has its own limits in place of the Market's, since a regulator's are not scaled.
type OtherCurrency struct {
	Code           string       `json:"code"`
	MaxBet         money.Amount `json:"maxBet"`
	DailyLossLimit money.Amount `json:"dailyLossLimit"`
}

// MarketColumn selects a Market as it applies in a currency, from merchant m and its merchant_currency mc.
const MarketColumn = `IF(mc.currency = m.currency, m.market, JSON_SET(m.market, '$.maxBet', mc.max_bet, '$.dailyLossLimit', mc.daily_loss_limit))`

// Currencies returns the codes of all of the merchant's, its first one first.
func (m Merchant) Currencies() []string {
	codes := []string{m.Currency}
	for _, other := range m.OtherCurrencies {
		codes = append(codes, other.Code)
	}
	return codes
}

// ChooseCurrency returns the merchant's currency that somebody has named, in either case, or its first for "".
func (m Merchant) ChooseCurrency(named string) (string, error) {
	code, all := cmp.Or(strings.ToUpper(named), m.Currency), m.Currencies()
	if !slices.Contains(all, code) {
		return "", refusal.Invalid.Wrap(wire.At("currency",
			fmt.Errorf(`currency must be "%s" or left out, not %.32q: there is play in no other currency`, strings.Join(all, `", "`), named)))
	}
	return code, nil
}

// MarketIn returns the Market as it applies in one of the merchant's currencies.
func (t Terms) MarketIn(currency string) Market {
	for _, other := range t.OtherCurrencies {
		if other.Code == currency {
			t.Market.MaxBet, t.Market.DailyLossLimit = other.MaxBet, other.DailyLossLimit
		}
	}
	return t.Market
}

// checkCurrencies refuses a currency in which players would escape a limit that the market sets.
func (t Terms) checkCurrencies() error {
	for i, other := range t.OtherCurrencies {
		field := fmt.Sprint("otherCurrencies.", i)
		limit := func(name, words string, own, first, most money.Amount) error {
			if first > 0 && own == 0 {
				return wire.At(field+"."+name, fmt.Errorf("the market profile has a %s, so %s needs one too", words, other.Code))
			}
			return wire.CheckRange(field+"."+name, own, 0, most)
		}
		if err := wire.At(field+".code", checkCode(other.Code)); err != nil {
			return err
		}
		if slices.ContainsFunc(t.OtherCurrencies[:i], func(earlier OtherCurrency) bool { return earlier.Code == other.Code }) {
			return wire.At(field+".code", fmt.Errorf("%s is listed twice", other.Code))
		}
		if err := cmp.Or(limit("maxBet", "largest bet", other.MaxBet, t.Market.MaxBet, money.Amount(engine.MaxBet)),
			limit("dailyLossLimit", "daily loss limit", other.DailyLossLimit, t.Market.DailyLossLimit, money.Max)); err != nil {
			return err
		}
	}
	return nil
}

// storeOtherCurrencies makes a merchant's other currencies the given ones.
func storeOtherCurrencies(ctx context.Context, tx *db.Tx, m Merchant, others []OtherCurrency) error {
	had := m.Currencies()
	for i, other := range others {
		field := fmt.Sprint("otherCurrencies.", i, ".code")
		if other.Code == m.Currency {
			return refusal.Invalid.Wrap(wire.At(field, fmt.Errorf("%s is the merchant's first currency", other.Code)))
		}
		if !slices.Contains(had, other.Code) {
			if err := giveCurrency(ctx, tx, m, other.Code, field); err != nil {
				return err
			}
		}
		tx.Write(`UPDATE merchant_currency SET max_bet = ?, daily_loss_limit = ? WHERE merchant_id = ? AND currency = ?`,
			other.MaxBet, other.DailyLossLimit, m.ID, other.Code)
	}
	for _, code := range had[1:] {
		if !slices.ContainsFunc(others, func(other OtherCurrency) bool { return other.Code == code }) {
			if err := takeCurrency(ctx, tx, m.ID, code); err != nil {
				return err
			}
		}
	}
	return nil
}

// giveCurrency also makes the jackpot pools that the merchant's players will feed. The field is where the code was given.
func giveCurrency(ctx context.Context, tx *db.Tx, m Merchant, code, field string) error {
	if err := lockGames(ctx, tx); err != nil {
		return err
	}
	currency, err := ReadCurrency(ctx, tx, code)
	if errors.Is(err, ErrNotFound) {
		return refusal.Invalid.Wrap(wire.At(field, fmt.Errorf("%.32q is not among the platform's currencies: add it there first", code)))
	}
	if err != nil {
		return err
	}
	tx.Write(`INSERT INTO merchant_currency (merchant_id, currency) VALUES (?, ?)`, m.ID, code)
	return openPoolsIn(ctx, tx, currency, m.Realm().PoolOwner(m.ID))
}

// takeCurrency deletes first, which waits for any launch that is giving the currency to a new player.
func takeCurrency(ctx context.Context, tx *db.Tx, merchant ids.Merchant, code string) error {
	tx.Write(`DELETE FROM merchant_currency WHERE merchant_id = ? AND currency = ?`, merchant, code)
	inUse, err := db.One(ctx, tx, db.Value[bool],
		`SELECT EXISTS(SELECT 1 FROM player WHERE merchant_id = ? AND currency = ? AND realm <> ?)`, merchant, code, Demo)
	if err == nil && inUse {
		return refusal.Conflict.Wrap(wire.At("otherCurrencies", fmt.Errorf("some players have their money in %s, so the merchant must keep it", code)))
	}
	return err
}
