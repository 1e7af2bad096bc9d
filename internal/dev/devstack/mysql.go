package devstack

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// MySQL is a MySQL server with its durable defaults: the binary log is on and
// every commit is flushed.
type MySQL struct {
	server
	Addr string // host:port

	password string
	options  string
	progress io.Writer
}

// StartMySQL starts MySQL on the data in o.Dir, or on new data if there is none.
// Its password is new at every start.
func StartMySQL(ctx context.Context, o Options) (*MySQL, error) {
	m := &MySQL{password: rand.Text(), options: o.MySQLConfig, progress: o.Progress}
	err := m.start(ctx, o, recipe{
		program:    mysqlProgram,
		usualPorts: []int{3306},
		prepare:    m.configure,
		probe:      func(ctx context.Context) error { return m.exec(ctx, "DO 1") },
	})
	if err != nil {
		return nil, err
	}
	m.Addr = m.ports[0].addr()
	return m, nil
}

// CreateDatabase creates a database unless it exists, and returns a
// go-sql-driver DSN for it, without parameters.
func (m *MySQL) CreateDatabase(ctx context.Context, name string) (dsn string, err error) {
	quoted := "`" + strings.ReplaceAll(name, "`", "``") + "`"
	if err := m.exec(ctx, "CREATE DATABASE IF NOT EXISTS "+quoted); err != nil {
		return "", fmt.Errorf("create database %s: %w", name, err)
	}
	return m.DSN(name), nil
}

// DSN is root's, for a database that need not exist.
func (m *MySQL) DSN(database string) string { return m.config(database).FormatDSN() }

// StopFlushing spares each commit its wait for the disk, and each table a file of its own. It is for a server that no test kills.
func (m *MySQL) StopFlushing(ctx context.Context) error {
	return m.exec(ctx, "SET GLOBAL innodb_flush_log_at_trx_commit = 0, GLOBAL sync_binlog = 0, GLOBAL innodb_file_per_table = 0")
}

func (m *MySQL) configure(ctx context.Context) (args, env []string, err error) {
	data := filepath.Join(m.dir, "data")
	if !exists(data) {
		if err := copyMySQLTemplate(ctx, m.binary, data, m.progress); err != nil {
			return nil, nil, err
		}
	}
	// MySQL runs this file before it accepts a connection.
	initFile := filepath.Join(m.dir, "init.sql")
	setPassword := "SET sql_log_bin = 0;\nALTER USER root@localhost IDENTIFIED BY '" + m.password + "';\n"
	if err := os.WriteFile(initFile, []byte(setPassword), 0o600); err != nil {
		return nil, nil, fmt.Errorf("write the password: %w", err)
	}
	args = mysqldArgs(data)
	if m.options != "" {
		optionFile := filepath.Join(m.dir, "my.cnf")
		if err := os.WriteFile(optionFile, []byte(m.options), 0o600); err != nil {
			return nil, nil, fmt.Errorf("write the options: %w", err)
		}
		args[0] = "--defaults-file=" + optionFile // In place of --no-defaults.
	}
	return append(args,
		"--init-file="+initFile,
		"--bind-address="+loopback,
		"--port="+m.ports[0].String(),
		"--socket=", // none: its path could be only about 100 bytes long
		"--mysqlx=OFF",
		"--pid-file=mysqld.pid",
		"--secure-file-priv=NULL",
		"--max-connections=1000",
		// On few cores, a commit that writes and flushes its own log is quicker than one that wakes threads for it.
		"--innodb-log-writer-threads=OFF",
	), nil, nil
}

// mysqldArgs are the arguments for both initialising and serving.
func mysqldArgs(data string) []string {
	args := []string{
		"--no-defaults", // must come first
		"--datadir=" + data,
		"--tmpdir=" + filepath.Dir(data), // a starting server clears out its tmpdir
		"--character-set-server=utf8mb4",
		"--collation-server=utf8mb4_0900_ai_ci",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--user=root")
	}
	return args
}

func (m *MySQL) config(database string) *mysql.Config {
	c := mysql.NewConfig()
	c.User, c.Passwd = "root", m.password
	c.Net, c.Addr = "tcp", m.ports[0].addr()
	c.DBName = database
	return c
}

func (m *MySQL) exec(ctx context.Context, statement string) error {
	config := m.config("")
	config.Logger = &mysql.NopLogger{} // failures are expected while it starts
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return err
	}
	db := sql.OpenDB(connector)
	defer db.Close()
	_, err = db.ExecContext(ctx, statement)
	return err
}
