// Package assetstore keeps the pages' assets in MySQL, so that each process can serve those of another release.
//
// During an upgrade a load balancer may take a page from a new process and its script from an old one, or the other way round.
// Only the account that migrates can write here, so a running slotd cannot plant a script.
package assetstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"golang.org/x/time/rate"

	"github.com/slotd/slotd/internal/base/db"
)

// lookUpsPerSecond keeps a flood of made-up names from reaching MySQL. It is more than all the assets of a release.
const lookUpsPerSecond = 200

var errBusy = errors.New("too many assets are being looked for")

// Save stores the assets of a release with the given schema, and deletes those of releases that can no longer run.
func Save(ctx context.Context, database *db.DB, assets fs.FS, schema int64) error {
	names, err := fs.Glob(assets, "*")
	if err != nil {
		return fmt.Errorf("list the pages' assets: %w", err)
	}
	stored, err := db.All(ctx, database, db.Value[string], `SELECT name FROM page_asset WHERE schema_version = ?`, schema)
	if err != nil {
		return fmt.Errorf("list the stored assets: %w", err)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(stored, name) })
	if len(names) == 0 {
		return nil // So an account that may not write here can still migrate a database that is up to date.
	}
	// One at a time, since on a busy server all of them can take longer than a transaction may.
	for _, name := range names {
		if err := saveOne(ctx, database, assets, name, schema); err != nil {
			return fmt.Errorf("store the asset %s: %w", name, err)
		}
	}
	if _, err := database.ExecContext(ctx, `DELETE FROM page_asset WHERE schema_version < (SELECT MAX(oldest_binary) FROM schema_support)`); err != nil {
		return fmt.Errorf("delete the assets of old releases: %w", err)
	}
	return nil
}

func saveOne(ctx context.Context, database *db.DB, assets fs.FS, name string, schema int64) error {
	content, err := fs.ReadFile(assets, name)
	if err != nil {
		return err
	}
	_, err = database.ExecContext(ctx, `
		INSERT INTO page_asset (name, content, schema_version) VALUES (?, COMPRESS(?), ?) AS new
		ON DUPLICATE KEY UPDATE schema_version = new.schema_version`, name, content, schema)
	return err
}

// Finder reads stored assets, each only once.
type Finder struct {
	db      *db.DB
	lookUps *rate.Limiter
	found   sync.Map // By name. Its size is bounded by what releases have stored.
}

// NewFinder reads nothing yet.
func NewFinder(database *db.DB) *Finder {
	return &Finder{db: database, lookUps: rate.NewLimiter(lookUpsPerSecond, lookUpsPerSecond)}
}

// Find returns an asset's content, or fs.ErrNotExist.
func (f *Finder) Find(ctx context.Context, name string) ([]byte, error) {
	kept, _ := f.found.Load(name)
	if content, ok := kept.([]byte); ok {
		return content, nil
	}
	if !fs.ValidPath(name) { // MySQL would fail on a name that is not UTF-8.
		return nil, fs.ErrNotExist
	}
	if !f.lookUps.Allow() {
		return nil, errBusy
	}
	content, err := db.One(ctx, f.db, db.Value[[]byte], `SELECT UNCOMPRESS(content) FROM page_asset WHERE name = ?`, name)
	if db.IsMissing(err) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, fmt.Errorf("read an asset: %w", err)
	}
	f.found.Store(name, content)
	return content, nil
}
