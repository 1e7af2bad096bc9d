package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/assetstore"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	shipped "github.com/slotd/slotd/math"
	"github.com/slotd/slotd/schema"
	"github.com/slotd/slotd/web"
)

const defaultCurrency = "USD"

// Grant gives a MySQL account the rights that slotd needs.
func Grant(ctx context.Context, s Settings, account string, progress io.Writer) error {
	database, err := openDatabase(ctx, s)
	if err != nil {
		return err
	}
	defer func() { _ = database.Close() }()
	err = schema.Grant(ctx, database.DB, account, all.New(all.Core{}).Joined.AppendOnly...)
	if errors.Is(err, schema.ErrAhead) {
		fmt.Fprintf(progress, "Nothing was granted to %s: %v.\n", account, err)
		return nil
	} else if err != nil {
		return fmt.Errorf("--grant-to: %w", err)
	}
	fmt.Fprintf(progress, "%s has its rights on every table.\n", account)
	return nil
}

// Migrate applies the schema, stores the pages' assets, and loads the shipped games that are missing.
// After a later release it does none of that and succeeds, since it may be what an older process runs at each start.
func Migrate(ctx context.Context, s Settings, progress io.Writer) error {
	database, err := openDatabase(ctx, s)
	if err != nil {
		return err
	}
	defer func() { _ = database.Close() }()
	err = schema.MigrateWith(ctx, database.DB, schema.Options{Waiting: func(migration string, pause time.Duration) {
		fmt.Fprintf(progress, "%s needs a table that is in use, as by an audit or a backup. Trying again in %s.\n", migration, pause)
	}})
	if err != nil {
		return err
	}
	if err := schema.CheckNotAhead(ctx, database.DB); errors.Is(err, schema.ErrAhead) {
		fmt.Fprintf(progress, "Nothing was changed: %v. This binary can run on it.\n", err)
		return nil
	} else if err != nil {
		return err
	}
	if err := catalog.New(database).SetFirstCurrency(ctx, cmp.Or(s.Currency, defaultCurrency)); err != nil {
		return err
	}
	st, err := checkStore(ctx, database, s)
	if err != nil {
		return err
	}
	if err := assetstore.Save(ctx, database, web.Embedded().AssetFiles(), schema.Version()); err != nil {
		return err
	}
	return loadShippedGames(ctx, st.Catalog, progress)
}

// loadShippedGames never touches a game that is there: changing live math is an operator's decision.
func loadShippedGames(ctx context.Context, games *catalog.Catalog, progress io.Writer) error {
	present, err := games.GameIDs(ctx)
	if err != nil {
		return err
	}
	versions, err := shipped.Shipped()
	if err != nil {
		return err
	}
	for _, newest := range slices.Backward(versions) {
		if slices.Contains(present, ids.Game(newest.GameID)) {
			continue
		}
		added, err := games.AddGame(ctx, auditlog.CommandLine("migrate"), catalog.Files{Paytable: newest.Paytable, Strips: newest.Strips}, catalog.GameOptions{})
		if err != nil {
			return err
		}
		present = append(present, added.ID)
		fmt.Fprintf(progress, "Loaded the game %s.\n", added.ID)
	}
	return nil
}
