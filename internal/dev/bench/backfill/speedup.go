package backfill

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
)

// roomyPool holds the indexes that take scattered inserts, up to several million rounds.
const roomyPool = 1 << 30

// speedUpMySQL runs fill with a large buffer pool and no redo log. It returns once
// the server is as it was, with the fill on disk, so that neither colours a measurement.
func speedUpMySQL(ctx context.Context, database *db.DB, fill func() error) error {
	usual, err := db.One(ctx, database, db.Value[int64], `SELECT @@innodb_buffer_pool_size`)
	if err != nil {
		return fmt.Errorf("read the size of the buffer pool: %w", err)
	}
	if err := configure(ctx, database, "DISABLE", max(usual, roomyPool)); err != nil {
		return err
	}
	return errors.Join(fill(), configure(ctx, database, "ENABLE", usual))
}

func configure(ctx context.Context, database *db.DB, redoLog string, poolBytes int64) error {
	// Enabling the redo log writes out every changed page first.
	_, err := database.ExecContext(ctx, `ALTER INSTANCE `+redoLog+` INNODB REDO_LOG; SET GLOBAL innodb_buffer_pool_size = ?`, poolBytes)
	for resized := false; err == nil && !resized; time.Sleep(100 * time.Millisecond) {
		// The size changes last, in the background.
		resized, err = db.One(ctx, database, db.Value[bool], `
			SELECT variable_value = '0' AND (
				SELECT SUM(pool_size) * @@innodb_page_size FROM information_schema.innodb_buffer_pool_stats) BETWEEN ? * 0.9 AND ? * 1.1
			FROM performance_schema.global_status WHERE variable_name = 'Innodb_buffer_pool_resize_status_code'`, poolBytes, poolBytes)
	}
	if err != nil {
		return fmt.Errorf("set MySQL's redo log and buffer pool: %w", err)
	}
	return nil
}
