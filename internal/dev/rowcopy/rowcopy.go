// Package rowcopy keeps every row of a small database in memory, as a backup that needs no tools.
package rowcopy

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
)

// Copy is a database at one instant, but for its tables' counters and the pages' files.
type Copy []table

type table struct {
	name, columns string
	// binary has a 1 for each column of bytes, and a 0 for each other.
	binary string
	rows   [][]any
}

// Take makes one.
func Take(ctx context.Context, database *db.DB) (c Copy, err error) {
	err = database.Snapshot(ctx, func(r db.Reader) error {
		c, err = db.All(ctx, r, func(t *table) []any { return []any{&t.name, &t.columns, &t.binary} }, `
			SELECT table_name, GROUP_CONCAT(column_name ORDER BY ordinal_position), GROUP_CONCAT(data_type REGEXP 'binary|blob' ORDER BY ordinal_position SEPARATOR '')
			FROM information_schema.columns WHERE table_schema = DATABASE() AND generation_expression = '' AND table_name <> 'page_asset' GROUP BY 1`)
		for i := 0; i < len(c) && err == nil; i++ {
			c[i].rows, err = db.All(ctx, r, c[i].fields, `SELECT `+c[i].columns+` FROM `+c[i].name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("copy the database: %w", err)
	}
	return c, nil
}

func (t table) fields(row *[]any) (fields []any) {
	*row = make([]any, len(t.binary))
	for i := range *row {
		fields = append(fields, &(*row)[i])
	}
	return fields
}

// Put replaces the rows of a database that has the same tables.
func (c Copy) Put(ctx context.Context, database *db.DB) error {
	for _, t := range c {
		err := database.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
			tx.Write(`SET foreign_key_checks = 0; DELETE FROM ` + t.name)
			for _, row := range t.rows {
				for i, value := range row {
					if text, isBytes := value.([]byte); isBytes && t.binary[i] == '0' {
						row[i] = string(text)
					}
				}
				tx.Insert(t.name+` (`+t.columns+`)`, row...)
			}
			tx.Write(`SET foreign_key_checks = 1`)
			return nil
		})
		if err != nil {
			return fmt.Errorf("put back the rows of %s: %w", t.name, err)
		}
	}
	return nil
}
