package provider

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-sql-driver/mysql"
)

const (
	matchKind  = "match"
	ticketKind = "ticket"

	storeTimeout = 2 * time.Second

	createTable = `CREATE TABLE IF NOT EXISTS provider_record (
		kind  VARCHAR(16) NOT NULL,
		id    VARCHAR(64) NOT NULL,
		value BLOB        NOT NULL,
		PRIMARY KEY (kind, id)
	) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin`
)

// store has a copy of what must outlive the process, and is read only at the start. With no database it keeps nothing.
type store struct{ db *sql.DB }

func openStore(ctx context.Context, dsn string) (store, error) {
	if dsn == "" {
		return store{}, nil
	}
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return store{}, err
	}
	config.Logger = &mysql.NopLogger{} // Every failure also comes back as an error.
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return store{}, err
	}
	db := sql.OpenDB(connector)
	if _, err := db.ExecContext(ctx, createTable); err != nil {
		return store{}, errors.Join(err, db.Close())
	}
	return store{db}, nil
}

func (s store) close() error {
	if s.db == nil {
		return nil
	}
	return s.db.Close()
}

// exec outlasts its caller, since a write that is cut short may or may not have happened.
func (s store) exec(ctx context.Context, query string, args ...any) error {
	if s.db == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	_, err := s.db.ExecContext(ctx, query, args...)
	return err
}

func save[T any](ctx context.Context, s store, kind, id string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.exec(ctx, `REPLACE INTO provider_record (kind, id, value) VALUES (?, ?, ?)`, kind, id, text)
}

func (s store) remove(ctx context.Context, kind, id string) error {
	return s.exec(ctx, `DELETE FROM provider_record WHERE kind = ? AND id = ?`, kind, id)
}

func load[T any](ctx context.Context, s store, kind string, take func(T)) error {
	if s.db == nil {
		return nil
	}
	rows, err := s.db.QueryContext(ctx, `SELECT value FROM provider_record WHERE kind = ? ORDER BY id`, kind)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var text []byte
		var value T
		if err := rows.Scan(&text); err != nil {
			return err
		}
		if err := json.Unmarshal(text, &value); err != nil {
			return err
		}
		take(value)
	}
	return rows.Err()
}
