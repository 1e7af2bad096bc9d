// Package catalog knows who and what exists: currencies, merchants, players,
// games, their math and their settings.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/vault"
)

// SettingsLag is how long a change to a game or its settings takes to reach every server.
const SettingsLag = time.Second

// ErrNotFound is what the error of a failed look-up wraps.
var ErrNotFound = errors.New("not found")

// Catalog reads and changes the catalog.
type Catalog struct {
	// OnFreeze, if set, is called once a player has become frozen, or free.
	OnFreeze func(context.Context, ids.Player)

	db              *db.DB
	vault           vault.Vault
	settings        *cache[settingsKey, *Settings]
	currencies      *cache[string, Currency]
	merchantIDs     *cache[struct{}, []ids.Merchant]
	listedNames     *cache[struct{}, map[ids.Game]string]
	recentMerchants *cache[ids.Merchant, Merchant]
	math            sync.Map // *mathLoad by ids.Math. A version never changes.
}

// New returns the catalog in the given database. Only merchants and unrevealed seeds need the vault's keys.
func New(database *db.DB, keys ...string) *Catalog {
	c := &Catalog{db: database, vault: keys}
	c.settings = newCache(SettingsLag, c.loadSettings)
	c.currencies = newCache(SettingsLag, func(ctx context.Context, code string) (Currency, error) { return ReadCurrency(ctx, database, code) })
	c.merchantIDs = newCache(SettingsLag, func(ctx context.Context, _ struct{}) ([]ids.Merchant, error) {
		return db.All(ctx, database, db.Value[ids.Merchant], `SELECT id FROM merchant ORDER BY id`)
	})
	c.listedNames = newCache(SettingsLag, c.loadListedNames)
	c.recentMerchants = newCache(SettingsLag, c.Merchant)
	return c
}

// Vault returns the keys that seal what is secret in this database.
func (c *Catalog) Vault() vault.Vault { return c.vault }

// HasMerchant answers from memory, as of SettingsLag ago at most.
func (c *Catalog) HasMerchant(ctx context.Context, id ids.Merchant) (bool, error) {
	all, err := c.merchantIDs.get(ctx, struct{}{})
	if err != nil {
		return false, fmt.Errorf("list merchants: %w", err)
	}
	_, found := slices.BinarySearch(all, id)
	return found, nil
}

// lookupError names what could not be read, and turns a missing row into ErrNotFound.
func lookupError(err error, format string, args ...any) error {
	name := fmt.Sprintf(format, args...)
	if db.IsMissing(err) || errors.Is(err, ErrNotFound) {
		return refusal.NotFound.Errorf("%s was %w", name, ErrNotFound)
	}
	return fmt.Errorf("look up %s: %w", name, err)
}

// CheckExist refuses a merchant or a game that does not.
func CheckExist(ctx context.Context, r db.Reader, merchant ids.Merchant, games ...ids.Game) error {
	if _, err := db.One(ctx, r, db.Value[int64], `SELECT id FROM merchant WHERE id = ?`, merchant); err != nil {
		return lookupError(err, "merchant %d", merchant)
	}
	for _, game := range games {
		if _, err := db.One(ctx, r, db.Value[string], `SELECT id FROM game WHERE id = ?`, game); err != nil {
			return lookupError(err, "game %.64q", game)
		}
	}
	return nil
}
