package catalog

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/wire"
)

const maxNameLength = 64

// Merchant is a casino site. A disabled one launches nobody, but is still paid what it is owed.
type Merchant struct {
	ID            ids.Merchant
	Name          string
	Enabled       bool
	RequestSecret merchant.Secret // Signs their calls to us.
	Wallet        merchant.Wallet
}

const selectMerchant = `SELECT id, name, enabled, request_secret, wallet_url, wallet_secret FROM merchant `

func merchantFields(m *Merchant) []any {
	return []any{&m.ID, &m.Name, &m.Enabled, &m.RequestSecret, &m.Wallet.URL, &m.Wallet.Secret}
}

// AddMerchant registers a merchant with two new secrets. The caller has checked the URL.
func (c *Catalog) AddMerchant(ctx context.Context, name, walletURL string) (Merchant, error) {
	if err := wire.CheckLength("the merchant's name", name, 1, maxNameLength); err != nil {
		return Merchant{}, err
	}
	_, err := c.db.ExecContext(ctx, `INSERT INTO merchant (name, wallet_url, request_secret, wallet_secret) VALUES (?, ?, ?, ?)`,
		name, walletURL, merchant.NewSecret(), merchant.NewSecret())
	if db.IsDuplicate(err) {
		return Merchant{}, fmt.Errorf("a merchant named %q exists already", name)
	}
	if err != nil {
		return Merchant{}, fmt.Errorf("add merchant %q: %w", name, err)
	}
	return c.MerchantNamed(ctx, name)
}

// MoveWallet changes where a merchant's wallet is. The caller has checked the URL.
func (c *Catalog) MoveWallet(ctx context.Context, id ids.Merchant, walletURL string) error {
	if _, err := c.db.ExecContext(ctx, `UPDATE merchant SET wallet_url = ? WHERE id = ?`, walletURL, id); err != nil {
		return fmt.Errorf("move the wallet of merchant %d: %w", id, err)
	}
	return nil
}

// Merchant looks a merchant up by id.
func (c *Catalog) Merchant(ctx context.Context, id ids.Merchant) (Merchant, error) {
	m, err := db.One(ctx, c.db, merchantFields, selectMerchant+`WHERE id = ?`, id)
	if err != nil {
		return m, lookupError(err, "merchant %d", id)
	}
	return m, nil
}

// MerchantNamed looks a merchant up by name.
func (c *Catalog) MerchantNamed(ctx context.Context, name string) (Merchant, error) {
	m, err := db.One(ctx, c.db, merchantFields, selectMerchant+`WHERE name = ?`, name)
	if err != nil {
		return m, lookupError(err, "merchant %q", name)
	}
	return m, nil
}

// MerchantIDs returns every merchant, enabled or not.
func (c *Catalog) MerchantIDs(ctx context.Context) ([]ids.Merchant, error) {
	merchants, err := db.All(ctx, c.db, db.Value[ids.Merchant], `SELECT id FROM merchant ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("list merchants: %w", err)
	}
	return merchants, nil
}
