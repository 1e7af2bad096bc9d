package db

import (
	"context"
	"database/sql"
	"fmt"
)

// Snapshot runs read on one consistent view of the database, which locks nothing.
func (d *DB) Snapshot(ctx context.Context, read func(Reader) error) error {
	snapshot, err := d.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return fmt.Errorf("take a snapshot: %w", err)
	}
	defer func() { _ = snapshot.Rollback() }()
	return read(snapshot)
}
