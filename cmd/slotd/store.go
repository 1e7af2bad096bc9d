package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/schema"
)

// store is a database whose schema and currency this binary and its settings agree with.
type store struct {
	db       *db.DB
	catalog  *catalog.Catalog
	currency string
}

func openDatabase(ctx context.Context, s settings) (*db.DB, error) {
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

func openStore(ctx context.Context, s settings) (store, error) {
	database, err := openDatabase(ctx, s)
	if err != nil {
		return store{}, err
	}
	opened, err := checkStore(ctx, database, s)
	if err != nil {
		return store{}, errors.Join(err, database.Close())
	}
	return opened, nil
}

func checkStore(ctx context.Context, database *db.DB, s settings) (st store, err error) {
	if err := schema.Check(ctx, database.DB); err != nil {
		return st, err
	}
	if len(s.SecretsKeys) > 0 { // Most commands can do without.
		if err := s.checkSecretsKeys(); err != nil {
			return st, err
		}
	}
	st = store{db: database, catalog: catalog.New(database, s.SecretsKeys...)}
	if st.currency, err = st.catalog.Currency(ctx); err != nil {
		return st, err
	}
	if s.Currency != "" && s.Currency != st.currency {
		return st, fmt.Errorf("SLOTD_CURRENCY is %s, but this database's money is in %s", s.Currency, st.currency)
	}
	return st, nil
}

func (s store) close() { _ = s.db.Close() }

// withStore runs a command that needs the settings and the database.
func withStore(ctx context.Context, do func(settings, store) error) error {
	s, err := readSettings()
	if err != nil {
		return err
	}
	st, err := openStore(ctx, s)
	if err != nil {
		return err
	}
	defer st.close()
	return do(s, st)
}
