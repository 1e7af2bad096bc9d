package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	maxNameLength   = 64
	maxTokenSeconds = 30 * 24 * 60 * 60
)

// Merchant is a casino site. Its JSON has no secret.
type Merchant struct {
	ID   ids.Merchant `json:"id"`
	Name string       `json:"name"`
	// Currency is its first: that of a player whose launch names none, and of the amounts in its Market.
	Currency string `json:"currency"`
	// Test keeps its play apart from everybody else's, and off invoices.
	Test bool `json:"test"`
	Terms
	// OverlapUntil is when the last of its earlier secrets ends, if one is still valid.
	OverlapUntil *time.Time `json:"overlapUntil"`
	// RestoreAwaits is empty unless a restore keeps its players out.
	RestoreAwaits Awaited `json:"restoreAwaits,omitzero"`

	RequestSecret merchant.Secret `json:"-"` // Signs their calls to us.
	Wallet        merchant.Wallet `json:"-"`
	// Pairs is all that are valid. It is exported so that fmt hides them: it calls no method of an unexported field.
	Pairs []SecretPair `json:"-"`
}

// Awaited is what a restore still needs of a merchant.
type Awaited string

// A restore needs these two, in this order.
const (
	Books      Awaited = "books" // Until they are adopted, its wallet is not called and nothing is paid to its players.
	Exclusions Awaited = "exclusions"
)

// Realm returns that of its players, demo ones apart.
func (m Merchant) Realm() Realm {
	if m.Test {
		return Test
	}
	return Live
}

// Terms is what staff set for a merchant.
type Terms struct {
	// A merchant that is not enabled launches nobody, but is still paid what it is owed.
	Enabled   bool   `json:"enabled"`
	WalletURL string `json:"walletUrl"`
	// WalletKind is that of new sessions. An open one, and an open round, keep theirs.
	WalletKind merchant.Kind `json:"walletKind"`
	// TokenSeconds is how long a game URL lasts. 0 leaves that to the deployment.
	TokenSeconds int `json:"tokenSeconds"`
	// ReturnURL serves the launches that name none.
	ReturnURL string `json:"returnUrl"`
	Market    Market `json:"market"`
	Rebate    Rebate `json:"rebate"`

	// CashierURL is where players deposit, for the launches that name no place. With one, a page can ask for top-ups.
	CashierURL string `json:"cashierUrl"`
	// AppSchemes are what its links may start with, beside http and https.
	AppSchemes []string `json:"appSchemes"`

	OtherCurrencies []OtherCurrency `json:"otherCurrencies"`
}

func (t Terms) check() error {
	return cmp.Or(
		wire.CheckRange("tokenSeconds", t.TokenSeconds, 0, maxTokenSeconds), t.checkLinks(), wire.At("walletKind", t.WalletKind.Check()),
		t.Market.check(), t.Rebate.check(), t.checkCurrencies())
}

// Edited returns the terms as a change would leave them, or refuses it.
func (t Terms) Edited(change func(*Terms) error) (Terms, error) {
	t.Rebate.Levels, t.OtherCurrencies = slices.Clone(t.Rebate.Levels), slices.Clone(t.OtherCurrencies)
	t.AppSchemes = slices.Clone(t.AppSchemes)
	if err := change(&t); err != nil {
		return t, refusal.Invalid.Wrap(err)
	}
	return t, refusal.Invalid.Wrap(t.check())
}

// MerchantTarget names a merchant in the audit log.
func MerchantTarget(id ids.Merchant) string { return auditlog.Target("merchant", id) }

// NewMerchant is what a merchant starts with. Only its wallet can change later.
type NewMerchant struct {
	Name      string `json:"name"`
	WalletURL string `json:"walletUrl"`
	// WalletKind is the transfer wallet if empty.
	WalletKind merchant.Kind `json:"walletKind"`
	// Currency is its first, and the deployment's if empty.
	Currency string `json:"currency"`
	Test     bool   `json:"test"`
}

// AddMerchant registers a merchant with two new secrets. The caller has checked the URL.
func (c *Catalog) AddMerchant(ctx context.Context, by auditlog.Author, m NewMerchant) (added Merchant, err error) {
	name := m.Name
	if err := cmp.Or(wire.CheckLength("the merchant's name", strings.TrimSpace(name), 1, maxNameLength),
		wire.CheckLength("the merchant's name", name, 1, maxNameLength)); err != nil {
		return added, refusal.Invalid.Wrap(wire.At("name", err))
	}
	kind := cmp.Or(m.WalletKind, merchant.TransferWallet)
	if err := kind.Check(); err != nil {
		return added, refusal.Invalid.Wrap(wire.At("walletKind", err))
	}
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		first, err := firstCurrency(ctx, tx)
		if err != nil {
			return err
		}
		currency := cmp.Or(m.Currency, first)
		if err := checkCode(currency); err != nil {
			return refusal.Invalid.Wrap(wire.At("currency", err))
		}
		id, err := tx.InsertForID(ctx, `INSERT INTO merchant (name, wallet_url, wallet_kind, currency, test, secrets, market, rebate) VALUES (?, ?, ?, ?, ?, '', '{}', ?)`,
			name, m.WalletURL, kind, currency, m.Test, db.JSON(&Rebate{Cap: defaultRebateCap}))
		if db.IsDuplicate(err) {
			return refusal.Conflict.Wrap(wire.At("name", fmt.Errorf("a merchant named %q exists already", name)))
		}
		if err != nil {
			return err
		}
		if added, err = c.storeSecrets(ctx, tx, ids.Merchant(id), []SecretPair{newSecretPair()}); err != nil {
			return err
		}
		if err := giveCurrency(ctx, tx, added, currency, "currency"); err != nil {
			return err
		}
		return auditlog.Append(tx, by, auditlog.MerchantAdded, MerchantTarget(added.ID), auditlog.Nothing, added)
	})
	if err != nil {
		return Merchant{}, fmt.Errorf("add a merchant: %w", err)
	}
	return added, nil
}

// EditMerchant changes a merchant's terms. It is for change to check a new wallet URL.
func (c *Catalog) EditMerchant(ctx context.Context, by auditlog.Author, id ids.Merchant, change func(*Terms) error) error {
	err := c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		// Read only after the lock, since a statement that waited for it would have the currencies from before.
		tx.Write(`UPDATE merchant SET id = id WHERE id = ?`, id)
		before, err := c.merchant(ctx, tx, `WHERE id = ?`, id)
		if err != nil {
			return err
		}
		t, err := before.Edited(change)
		if err != nil {
			return err
		}
		if err := storeOtherCurrencies(ctx, tx, before, t.OtherCurrencies); err != nil {
			return err
		}
		tx.Write(`UPDATE merchant SET enabled = ?, wallet_url = ?, token_seconds = ?, return_url = ?, market = ?, rebate = ? WHERE id = ?`,
			t.Enabled, t.WalletURL, t.TokenSeconds, t.ReturnURL, db.JSON(&t.Market), db.JSON(&t.Rebate), id)
		tx.Write(`UPDATE merchant SET cashier_url = ?, app_schemes = ?, wallet_kind = ? WHERE id = ?`, t.CashierURL, db.JSON(&t.AppSchemes), t.WalletKind, id)
		return auditlog.Append(tx, by, auditlog.MerchantEdited, MerchantTarget(id), before.Terms, t)
	})
	if err != nil {
		return fmt.Errorf("edit merchant %d: %w", id, err)
	}
	return nil
}

// Merchant looks a merchant up by id.
func (c *Catalog) Merchant(ctx context.Context, id ids.Merchant) (Merchant, error) {
	return c.merchant(ctx, c.db, `WHERE id = ?`, id)
}

// RecentWallet returns a merchant's wallet as of SettingsLag ago at most, for calls that are too many to read it each time.
func (c *Catalog) RecentWallet(ctx context.Context, id ids.Merchant) (merchant.Wallet, error) {
	owner, err := c.recentMerchants.get(ctx, id)
	return owner.Wallet, err
}

// MerchantNamed looks a merchant up by name.
func (c *Catalog) MerchantNamed(ctx context.Context, name string) (Merchant, error) {
	return c.merchant(ctx, c.db, `WHERE name = ?`, name)
}

// Merchants returns every merchant, enabled or not.
func (c *Catalog) Merchants(ctx context.Context) ([]Merchant, error) {
	all, err := c.merchants(ctx, c.db, `ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("list merchants: %w", err)
	}
	return all, nil
}

func (c *Catalog) merchant(ctx context.Context, r db.Reader, condition string, key any) (Merchant, error) {
	found, err := c.merchants(ctx, r, condition, key)
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Merchant{}, lookupError(err, "merchant %v", key)
	}
	return found[0], nil
}

func (c *Catalog) merchants(ctx context.Context, r db.Reader, condition string, args ...any) (all []Merchant, err error) {
	type row struct {
		Merchant
		sealed []byte
		now    time.Time
	}
	err = db.Each(ctx, r,
		func(m *row) []any {
			return []any{
				&m.ID, &m.Name, &m.Currency, &m.Test, &m.Enabled, &m.WalletURL, &m.WalletKind, &m.TokenSeconds, &m.ReturnURL, &m.CashierURL, db.JSON(&m.AppSchemes),
				db.JSON(&m.Market), db.JSON(&m.Rebate), &m.RestoreAwaits, &m.sealed, &m.now, db.JSON(&m.OtherCurrencies),
			}
		},
		func(m *row) error {
			err := c.unseal(&m.Merchant, m.sealed, m.now)
			slices.SortFunc(m.OtherCurrencies, func(a, b OtherCurrency) int { return cmp.Compare(a.Code, b.Code) })
			all = append(all, m.Merchant)
			return err
		}, `
		SELECT id, name, currency, test, enabled, wallet_url, wallet_kind, token_seconds, return_url, cashier_url, app_schemes, market, rebate, restore_awaits, secrets, NOW(6), (
			SELECT IFNULL(JSON_ARRAYAGG(JSON_OBJECT('code', mc.currency, 'maxBet', mc.max_bet, 'dailyLossLimit', mc.daily_loss_limit)), '[]')
			FROM merchant_currency mc WHERE mc.merchant_id = merchant.id AND mc.currency <> merchant.currency)
		FROM merchant `+condition, args...)
	return all, err
}
