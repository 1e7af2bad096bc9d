package sandbox

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"
)

const maxConnections = 32

// The collation compares ids exactly. MySQL's default would make Alice and alice
// one player, and utf8mb4_bin would still ignore a trailing space.
const (
	createAccount = `CREATE TABLE IF NOT EXISTS account (
		player  VARCHAR(64) NOT NULL PRIMARY KEY,
		balance BIGINT      NOT NULL CHECK (balance BETWEEN 0 AND 9007199254740991)
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`

	// An account without a row here is in Config.Currency.
	createAccountCurrency = `CREATE TABLE IF NOT EXISTS account_currency (
		player   VARCHAR(64) NOT NULL PRIMARY KEY,
		currency VARCHAR(8)  NOT NULL
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`

	createTransfer = `CREATE TABLE IF NOT EXISTS transfer (
		id           BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
		req_id       VARCHAR(128) NOT NULL UNIQUE,
		request_hash BINARY(32)   NOT NULL,
		player       VARCHAR(64)  NOT NULL,
		action       ENUM('debit', 'credit')  NOT NULL,
		status       ENUM('done', 'rejected') NOT NULL,
		amount       BIGINT       NOT NULL CHECK (amount >= 0),
		reason       VARCHAR(64)  NOT NULL,
		created_at   DATETIME(6)  NOT NULL,
		KEY by_player (player, id)
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`

	// Apart, so that a database from before the seamless wallet gets it too.
	addRoundActions = `ALTER TABLE transfer MODIFY action ENUM('debit', 'credit', 'bet', 'win', 'rollback') NOT NULL`

	createBar = `CREATE TABLE IF NOT EXISTS bar (
		player VARCHAR(64) NOT NULL PRIMARY KEY,
		reason VARCHAR(64) NOT NULL
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`

	createGoods = `CREATE TABLE IF NOT EXISTS goods (
		req_id   VARCHAR(128) NOT NULL PRIMARY KEY,
		player   VARCHAR(64)  NOT NULL,
		code     VARCHAR(32)  NOT NULL,
		quantity BIGINT       NOT NULL
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`
)

func openDatabase(ctx context.Context, dsn string) (*sql.DB, error) {
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	config.Logger = &mysql.NopLogger{} // Every failure also comes back as an error.
	config.ParseTime, config.Loc = true, time.UTC
	config.InterpolateParams = true // one round trip for a statement, not three
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)

	for _, table := range []string{createAccount, createAccountCurrency, createTransfer, addRoundActions, createBar, createGoods} {
		if _, err := db.ExecContext(ctx, table); err != nil {
			return nil, errors.Join(fmt.Errorf("create tables: %w", err), db.Close())
		}
	}
	return db, nil
}

// inTx commits what work did, unless it fails.
func inTx[T any](ctx context.Context, db *sql.DB, work func(*sql.Tx) (T, error)) (T, error) {
	var none T
	// Whoever waited for a lock must then see what its last holder wrote.
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return none, fmt.Errorf("begin: %w", err)
	}
	defer tx.Rollback()

	result, err := work(tx)
	if err != nil {
		return none, err
	}
	if err := tx.Commit(); err != nil {
		return none, fmt.Errorf("commit: %w", err)
	}
	return result, nil
}

func isDuplicateKey(err error) bool {
	const duplicateEntry = 1062
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && failure.Number == duplicateEntry
}
