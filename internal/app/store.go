package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office/erasure"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/schema"
)

// Store is a database whose schema and currency this binary and its settings agree with.
type Store struct {
	DB      *db.DB
	Catalog *catalog.Catalog
	// Currency is the first.
	Currency string
}

func openDatabase(ctx context.Context, s Settings) (*db.DB, error) {
	if s.MySQLDSN == "" {
		return nil, errors.New("SLOTD_MYSQL_DSN is not set; a running demo's settings are in the file env in its folder")
	}
	options, err := s.mysqlOptions()
	if err != nil {
		return nil, err
	}
	options.Serving = s.serving
	database, err := db.OpenWith(ctx, s.MySQLDSN, options)
	if errors.Is(err, db.ErrBadDSN) {
		return nil, fmt.Errorf("SLOTD_MYSQL_DSN: %w", err)
	}
	return database, err
}

func openStore(ctx context.Context, s Settings) (Store, error) {
	database, err := openDatabase(ctx, s)
	if err != nil {
		return Store{}, err
	}
	opened, err := checkStore(ctx, database, s)
	if err != nil {
		return Store{}, errors.Join(err, database.Close())
	}
	return opened, nil
}

func checkStore(ctx context.Context, database *db.DB, s Settings) (st Store, err error) {
	if err := schema.Check(ctx, database.DB); err != nil {
		return st, err
	}
	if len(s.SecretsKeys) > 0 { // Most commands can do without.
		if err := s.checkSecretsKeys(); err != nil {
			return st, err
		}
	}
	st = Store{DB: database, Catalog: catalog.New(database, s.SecretsKeys...)}
	if st.Currency, err = st.Catalog.FirstCurrency(ctx); err != nil {
		return st, err
	}
	if s.Currency != "" && s.Currency != st.Currency {
		return st, fmt.Errorf("SLOTD_CURRENCY is %s, but this database's money is in %s", s.Currency, st.Currency)
	}
	return st, nil
}

// WithStore runs a command that needs the settings and the database.
func WithStore(ctx context.Context, do func(Settings, Store) error) error {
	s, err := ReadSettings()
	if err != nil {
		return err
	}
	st, err := openStore(ctx, s)
	if err != nil {
		return err
	}
	defer st.DB.Close()
	return do(s, st)
}

// Seeds returns the keeper of provably fair rounds' seeds.
func (s Store) Seeds() seeds.Seeds { return seeds.Seeds{DB: s.DB, Catalog: s.Catalog} }

// Eraser returns what erases players' personal data.
func (s Store) Eraser() erasure.Eraser {
	return erasure.New(s.DB, s.Catalog, all.New(all.Core{}).Joined)
}

// FindMerchant looks up what a person typed: a name or an id.
func (s Store) FindMerchant(ctx context.Context, nameOrID string) (catalog.Merchant, error) {
	named, nameErr := s.Catalog.MerchantNamed(ctx, nameOrID)
	id, isID := ids.Parse[ids.Merchant](nameOrID)
	if !isID || (nameErr != nil && !errors.Is(nameErr, catalog.ErrNotFound)) {
		return named, nameErr
	}
	numbered, err := s.Catalog.Merchant(ctx, id)
	switch {
	case nameErr != nil:
		return numbered, err
	case errors.Is(err, catalog.ErrNotFound):
		return named, nil
	case err == nil && numbered.ID != named.ID:
		return catalog.Merchant{}, fmt.Errorf("%s is the name of merchant %d and the id of %q: give one of those instead", nameOrID, named.ID, numbered.Name)
	}
	return numbered, err
}
