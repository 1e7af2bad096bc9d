package schema

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	// readOnly tables are written by `slotd migrate` alone.
	readOnly = []string{"goose_db_version", "page_asset", "schema_support", "subject"}
	// appendOnly tables cannot be read FOR UPDATE either, which needs the right to update or delete.
	appendOnly = []string{"audit_log", "correction", "dropped_steps", "fair_round", "feed", "invoice", "invoice_correction", "math_version", "restore", "wallet_log"}
)

// Grant gives a MySQL account, NAME or NAME@HOST, what slotd needs on each table once it is migrated.
// It goes table by table, because MySQL cannot take a right on a database back from one of its tables.
// On a later release's schema it grants nothing and returns ErrAhead, since it cannot tell which new tables are append-only.
func Grant(ctx context.Context, db *sql.DB, account string, alsoAppendOnly ...string) error {
	name, host := account, "%"
	if at := strings.LastIndex(account, "@"); at >= 0 {
		name, host = account[:at], account[at+1:]
	}
	if name == "" || host == "" || strings.ContainsAny(account, "'\"`") {
		return errors.New("the account must look like NAME or NAME@HOST, without quotes")
	}
	tables, err := listTables(ctx, db)
	if err != nil {
		return fmt.Errorf("list the tables: %w", err)
	}
	// After the listing, so that it holds no table of a migration that has begun meanwhile.
	if err := CheckNotAhead(ctx, db); err != nil {
		return err
	}
	for _, table := range tables {
		if _, err := db.ExecContext(ctx, fmt.Sprintf("GRANT %s ON `%s` TO `%s`@`%s`", rightsOn(table, alsoAppendOnly), table, name, host)); err != nil {
			return fmt.Errorf("grant rights on %s to %s@%s, which must exist, from an account with GRANT OPTION: %w", table, name, host, err)
		}
	}
	return nil
}

func rightsOn(table string, alsoAppendOnly []string) string {
	switch {
	case slices.Contains(readOnly, table):
		return "SELECT"
	case slices.Contains(appendOnly, table), slices.Contains(alsoAppendOnly, table):
		return "SELECT, INSERT"
	}
	return "SELECT, INSERT, UPDATE, DELETE"
}

func listTables(ctx context.Context, db *sql.DB) (tables []string, err error) {
	rows, err := db.QueryContext(ctx, `SHOW TABLES`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var table string
		if err := rows.Scan(&table); err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, rows.Err()
}
