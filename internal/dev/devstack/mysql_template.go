package devstack

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// copyMySQLTemplate fills data from a cached, freshly initialised data folder,
// which is several times faster than initialising one.
func copyMySQLTemplate(ctx context.Context, mysqld, data string, progress io.Writer) error {
	template, err := mysqlTemplate(ctx, mysqld, progress)
	if err != nil {
		return fmt.Errorf("initialise data: %w", err)
	}
	// Renamed into place, so that an interrupted copy is never taken for data.
	partial := data + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return fmt.Errorf("remove an interrupted copy: %w", err)
	}
	if err := os.CopyFS(partial, os.DirFS(template)); err != nil {
		return fmt.Errorf("copy initial data: %w", err)
	}
	return os.Rename(partial, data)
}

func mysqlTemplate(ctx context.Context, mysqld string, progress io.Writer) (string, error) {
	// Each build gets its own template, since MySQL refuses data from a newer one.
	version, err := exec.CommandContext(ctx, mysqld, "--no-defaults", "--version").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("run %s: %w\n%s", mysqld, errors.Join(err, ctx.Err()), version)
	}
	dir, err := cacheEntry{
		name:   fmt.Sprintf("mysql-template-%.6x", sha256.Sum256(version)),
		lock:   "mysql-template",
		action: "Initialising MySQL",
		build:  func(ctx context.Context, dir string) error { return initialiseMySQL(ctx, mysqld, dir) },
	}.get(ctx, progress)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "data"), nil
}

func initialiseMySQL(ctx context.Context, mysqld, dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	data := filepath.Join(dir, "data")
	err := runToEnd(ctx, Command{
		Name:    "mysqld",
		Path:    mysqld,
		Args:    append(mysqldArgs(data), "--initialize-insecure"),
		Env:     systemEnv(),
		LogFile: dir + ".log",
	})
	if err != nil {
		return err
	}
	// It holds the server's UUID, which every copy must choose for itself.
	return os.Remove(filepath.Join(data, "auto.cnf"))
}
