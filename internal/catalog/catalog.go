// Package catalog knows who and what exists: merchants, players, games, their
// math and their settings.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
)

// SettingsLag is how long a change to a game or its settings takes to reach every server.
const SettingsLag = time.Second

// ErrNotFound is what the error of a failed look-up wraps.
var ErrNotFound = errors.New("not found")

// Catalog reads and changes the catalog.
type Catalog struct {
	db       *db.DB
	settings *cache[settingsKey, *Settings]
	math     *cache[ids.Math, *engine.Game]
}

// New returns the catalog in the given database.
func New(database *db.DB) *Catalog {
	c := &Catalog{db: database}
	c.settings = newCache(SettingsLag, c.loadSettings)
	c.math = newCache(forever, c.loadMath)
	return c
}

// lookupError names what could not be read, and turns a missing row into ErrNotFound.
func lookupError(err error, format string, args ...any) error {
	if db.IsMissing(err) {
		err = ErrNotFound
	}
	return fmt.Errorf("look up %s: %w", fmt.Sprintf(format, args...), err)
}

var currencyCode = regexp.MustCompile(`^[A-Z0-9]{3,8}$`)

// SetCurrency gives a new deployment its one currency, which can never change.
func (c *Catalog) SetCurrency(ctx context.Context, currency string) error {
	if !currencyCode.MatchString(currency) {
		return fmt.Errorf("the currency must be 3 to 8 capital letters or digits, not %q", currency)
	}
	_, err := c.db.ExecContext(ctx, `INSERT INTO deployment (id, currency) VALUES (1, ?) ON DUPLICATE KEY UPDATE id = id`, currency)
	if err != nil {
		return fmt.Errorf("store the currency: %w", err)
	}
	return nil
}

// Currency returns the deployment's currency.
func (c *Catalog) Currency(ctx context.Context) (string, error) {
	currency, err := db.One(ctx, c.db, db.Value[string], `SELECT currency FROM deployment`)
	if err != nil {
		return "", lookupError(err, "the currency, which `slotd migrate` stores")
	}
	return currency, nil
}
