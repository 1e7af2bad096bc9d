package catalog

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const (
	maxOverlap     = 7 * 24 * time.Hour
	maxSecretPairs = 4
)

// SecretPair is a merchant's secret for each direction. A merchant's list of them starts with the newest.
type SecretPair struct {
	Request merchant.Secret `json:"request"`
	Wallet  merchant.Secret `json:"wallet"`
	Until   *time.Time      `json:"until"` // Nil for the newest.
}

func newSecretPair() SecretPair {
	return SecretPair{Request: merchant.NewSecret(), Wallet: merchant.NewSecret()}
}

// RequestSecrets returns all that the merchant may sign with now.
func (m Merchant) RequestSecrets() (all merchant.Secrets) {
	for _, pair := range m.Pairs {
		all = append(all, pair.Request)
	}
	return all
}

// unseal fills in the secrets that are valid at the given time.
func (c *Catalog) unseal(m *Merchant, sealed []byte, now time.Time) error {
	plain, err := c.vault.Open(MerchantTarget(m.ID), sealed)
	if err != nil {
		return fmt.Errorf("open the secrets of merchant %d: %w", m.ID, err)
	}
	if json.Unmarshal(plain, &m.Pairs) != nil || len(m.Pairs) == 0 { // The error could quote one.
		return fmt.Errorf("the secrets of merchant %d are malformed", m.ID)
	}
	m.Pairs = slices.DeleteFunc(m.Pairs, func(p SecretPair) bool { return p.Until != nil && !p.Until.After(now) })
	m.RequestSecret, m.Wallet = m.Pairs[0].Request, merchant.Wallet{URL: m.WalletURL, Secret: m.Pairs[0].Wallet}
	for _, pair := range m.Pairs[1:] {
		m.Wallet.Retiring = append(m.Wallet.Retiring, pair.Wallet)
	}
	if len(m.Pairs) > 1 {
		m.OverlapUntil = m.Pairs[1].Until
	}
	return nil
}

// storeSecrets returns the merchant as it then stands.
func (c *Catalog) storeSecrets(ctx context.Context, tx *db.Tx, id ids.Merchant, pairs []SecretPair) (Merchant, error) {
	plain, err := json.Marshal(pairs)
	if err != nil {
		return Merchant{}, err
	}
	sealed, err := c.vault.Seal(MerchantTarget(id), plain)
	if err != nil {
		return Merchant{}, err
	}
	tx.Write(`UPDATE merchant SET secrets = ? WHERE id = ?`, sealed, id)
	return c.merchant(ctx, tx, `WHERE id = ?`, id)
}

// RotateSecrets gives a merchant two new secrets. Every earlier one stays valid for the overlap at most,
// so rotating again, after a reply was lost, does not cut off the secrets that the merchant still uses.
func (c *Catalog) RotateSecrets(ctx context.Context, by auditlog.Author, id ids.Merchant, overlap time.Duration) (after Merchant, err error) {
	if overlap < 0 || overlap > maxOverlap {
		return after, refusal.Invalid.Wrap(wire.Fault{Field: "overlapHours", Least: new(int64(0)), Most: new(int64(maxOverlap.Hours()))}.
			Errorf("the overlap must be 0 to %.0f hours", maxOverlap.Hours()))
	}
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		before, err := c.merchant(ctx, tx, `WHERE id = ? FOR UPDATE`, id)
		if err != nil {
			return err
		}
		now, err := db.One(ctx, tx, db.Value[time.Time], `SELECT NOW(6)`)
		if err != nil {
			return err
		}
		pairs := []SecretPair{newSecretPair()}
		if overlap > 0 {
			pairs = append(pairs, retire(before.Pairs, now.Add(overlap))...)
		}
		if len(pairs) > maxSecretPairs {
			return refusal.Conflict.Errorf("%d pairs of secrets are valid already; wait for one to end, or rotate with no overlap", maxSecretPairs)
		}
		if after, err = c.storeSecrets(ctx, tx, id, pairs); err != nil {
			return err
		}
		return auditlog.Append(tx, by, auditlog.SecretsRotated, MerchantTarget(id), before, after)
	})
	if err != nil {
		return Merchant{}, fmt.Errorf("rotate the secrets of merchant %d: %w", id, err)
	}
	return after, nil
}

func retire(pairs []SecretPair, end time.Time) (retiring []SecretPair) {
	for _, pair := range pairs {
		if pair.Until == nil || pair.Until.After(end) {
			pair.Until = &end
		}
		retiring = append(retiring, pair)
	}
	return retiring
}

// Reseal encrypts every merchant's secrets, and its key for erased names, under the first key, after which no other is needed.
func (c *Catalog) Reseal(ctx context.Context) (count int, err error) {
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		all, err := c.merchants(ctx, tx, `ORDER BY id FOR UPDATE`)
		for i := 0; err == nil && i < len(all); i++ {
			_, err = c.storeSecrets(ctx, tx, all[i].ID, all[i].Pairs)
		}
		if count = len(all); err != nil {
			return err
		}
		return c.resealNameKeys(ctx, tx)
	})
	if err != nil {
		return 0, fmt.Errorf("seal the merchants' secrets again: %w", err)
	}
	return count, nil
}
