package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	maxCurrencies             = 200
	maxDecimals               = 8
	maxScale      money.Scale = 10_000_000 * money.Unscaled
)

// Currency is one in which players can have their money.
type Currency struct {
	Code     string      `json:"code"`
	Decimals int         `json:"decimals"`
	Scale    money.Scale `json:"scale"`
	// First marks the deployment's own, in which the settings that follow a Scale are given.
	First bool `json:"first"`
	// Guessed says that neither ISO 4217 nor staff have stated its decimals. Only the first currency can be so.
	Guessed bool `json:"decimalsGuessed"`
}

// CurrencyTerms is what staff say of a currency. A nil field is left as it is, or as ISO 4217 has it.
type CurrencyTerms struct {
	Decimals *int         `json:"decimals"`
	Scale    *money.Scale `json:"scale"`
}

var currencyCode = regexp.MustCompile(`^[A-Z0-9]{3,8}$`)

func checkCode(code string) error {
	if !currencyCode.MatchString(code) {
		return fmt.Errorf("the currency must be 3 to 8 capital letters or digits, not %.32q", code)
	}
	return nil
}

// SetFirstCurrency gives a new deployment its first currency, which can never change.
func (c *Catalog) SetFirstCurrency(ctx context.Context, code string) error {
	if err := checkCode(code); err != nil {
		return err
	}
	err := c.db.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		tx.Write(`INSERT INTO deployment (id, currency) VALUES (1, ?) ON DUPLICATE KEY UPDATE id = id`, code)
		tx.Write(`INSERT INTO currency (code, scale) SELECT d.currency, ? FROM deployment d ON DUPLICATE KEY UPDATE code = code`, money.Unscaled)
		return nil
	})
	if err != nil {
		return fmt.Errorf("store the currency: %w", err)
	}
	return nil
}

// FirstCurrency returns that currency's code.
func (c *Catalog) FirstCurrency(ctx context.Context) (string, error) { return firstCurrency(ctx, c.db) }

func firstCurrency(ctx context.Context, r db.Reader) (string, error) {
	code, err := db.One(ctx, r, db.Value[string], `SELECT currency FROM deployment`)
	if err != nil {
		return "", lookupError(err, "the currency, which `slotd migrate` stores,")
	}
	return code, nil
}

// Currency looks one up, as of SettingsLag ago at most.
func (c *Catalog) Currency(ctx context.Context, code string) (Currency, error) {
	return c.currencies.get(ctx, code)
}

// ReadCurrency is Catalog.Currency without the lag.
func ReadCurrency(ctx context.Context, r db.Reader, code string) (Currency, error) {
	found, err := currencies(ctx, r, `WHERE c.code = ?`, code)
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Currency{}, lookupError(err, "currency %.32q", code)
	}
	return found[0], nil
}

// Currencies returns them all, the first one first.
func (c *Catalog) Currencies(ctx context.Context) ([]Currency, error) {
	all, err := currencies(ctx, c.db, `ORDER BY c.code <> d.currency, c.code`)
	if err != nil {
		return nil, fmt.Errorf("list currencies: %w", err)
	}
	return all, nil
}

func currencies(ctx context.Context, r db.Reader, condition string, args ...any) (all []Currency, err error) {
	type row struct {
		Currency
		stated *int
	}
	err = db.Each(ctx, r, func(c *row) []any { return []any{&c.Code, &c.stated, &c.Scale, &c.First} }, func(c *row) error {
		_, isISO := money.ISODecimals(c.Code)
		c.Decimals, c.Guessed = *cmp.Or(c.stated, new(money.Decimals(c.Code))), c.stated == nil && !isISO
		all = append(all, c.Currency)
		return nil
	}, `SELECT c.code, c.decimals, c.scale, c.code = d.currency FROM deployment d STRAIGHT_JOIN currency c `+condition, args...)
	return all, err
}

// CurrencyTarget names a currency in the audit log.
func CurrencyTarget(code string) string { return auditlog.Target("currency", code) }

// AddCurrency makes a currency one that merchants can be given.
func (c *Catalog) AddCurrency(ctx context.Context, by auditlog.Author, code string, terms CurrencyTerms) error {
	added, err := newCurrency(code, terms)
	if err != nil {
		return refusal.Invalid.Wrap(err)
	}
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := lockGames(ctx, tx); err != nil {
			return err
		}
		switch count, err := db.One(ctx, tx, db.Value[int], `SELECT COUNT(*) FROM currency`); {
		case err != nil:
			return err
		case count >= maxCurrencies:
			return refusal.Conflict.Errorf("there can be at most %d currencies", maxCurrencies)
		}
		// ISO 4217's decimals are stored too, so that a later edition cannot move the point in old amounts.
		_, err := tx.Change(ctx, `INSERT INTO currency (code, decimals, scale) VALUES (?, ?, ?)`, code, added.Decimals, added.Scale)
		if db.IsDuplicate(err) {
			return refusal.Conflict.Wrap(wire.At("code", fmt.Errorf("the currency %s exists already", code)))
		}
		if err != nil {
			return err
		}
		return auditlog.Append(tx, by, auditlog.CurrencyAdded, CurrencyTarget(code), auditlog.Nothing, added)
	})
	if err != nil {
		return fmt.Errorf("add a currency: %w", err)
	}
	return nil
}

func newCurrency(code string, terms CurrencyTerms) (Currency, error) {
	decimals, isISO := money.ISODecimals(code)
	switch err := checkCode(code); {
	case err != nil:
		return Currency{}, wire.At("code", err)
	case terms.Scale == nil:
		return Currency{}, wire.At("scale", errors.New("a currency needs a scale"))
	case terms.Decimals == nil && !isISO:
		return Currency{}, wire.At("decimals", fmt.Errorf("ISO 4217 does not say how %s is divided, so its decimals must be stated", code))
	}
	return Currency{Code: code, Decimals: decimals, Guessed: !isISO}.edited(terms)
}

// EditCurrency changes a scale, for the settings that are read from now on. It can state decimals only once.
func (c *Catalog) EditCurrency(ctx context.Context, by auditlog.Author, code string, terms CurrencyTerms) error {
	err := c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := lockGames(ctx, tx); err != nil {
			return err
		}
		before, err := ReadCurrency(ctx, tx, code)
		if err != nil {
			return err
		}
		after, err := before.edited(terms)
		if err != nil {
			return refusal.Invalid.Wrap(err)
		}
		tx.Write(`UPDATE currency SET decimals = IFNULL(?, decimals), scale = ? WHERE code = ?`, terms.Decimals, after.Scale, code)
		return auditlog.Append(tx, by, auditlog.CurrencyEdited, CurrencyTarget(code), before, after)
	})
	if err != nil {
		return fmt.Errorf("edit a currency: %w", err)
	}
	return nil
}

func (c Currency) edited(terms CurrencyTerms) (Currency, error) {
	if stated := terms.Decimals; stated != nil {
		if !c.Guessed && *stated != c.Decimals {
			return c, wire.At("decimals", fmt.Errorf("%s has %d decimals, and that cannot change", c.Code, c.Decimals))
		}
		c.Decimals, c.Guessed = *stated, false
	}
	if c.Scale = *cmp.Or(terms.Scale, &c.Scale); c.First && c.Scale != money.Unscaled {
		return c, wire.At("scale", errors.New("the first currency is the measure of the others, so its scale cannot change"))
	}
	return c, cmp.Or(wire.CheckRange("decimals", c.Decimals, 0, maxDecimals), wire.CheckRange("scale", c.Scale, 1, maxScale))
}
