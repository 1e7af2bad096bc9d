package devstack

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// program is a server's binary and where it comes from: either a conda-forge
// package or a Go module.
type program struct {
	name    string // for people
	binary  string
	setting string // the variable that names a binary to use instead
	conda   string
	module  string
}

// docker-compose.yml pins the same versions.
var (
	mysqlProgram = program{
		name: "MySQL", binary: "mysqld", setting: "SLOTD_MYSQLD_BIN",
		conda: "mysql-server=8.4",
	}
	redisProgram = program{
		name: "Redis", binary: "redis-server", setting: "SLOTD_REDIS_BIN",
		conda: "redis-server=8.8",
	}
	temporalProgram = program{
		name: "Temporal", binary: "temporal", setting: "SLOTD_TEMPORAL_BIN",
		conda: "temporalio-cli=1.7",
	}
	centrifugoProgram = program{
		name: "Centrifugo", binary: "centrifugo", setting: "SLOTD_CENTRIFUGO_BIN",
		module: "github.com/centrifugal/centrifugo/v6@v6.9.1",
	}
)

// mysqlClientProgram comes with mysqldump and mysqlbinlog. Only tests use them.
var mysqlClientProgram = program{
	name: "MySQL's client", binary: "mysql", setting: "SLOTD_MYSQL_CLIENT_BIN",
	conda: "mysql-client=8.4",
}

// MySQLClientDir returns the folder that holds mysql, mysqldump and mysqlbinlog, installing them if need be.
func MySQLClientDir(ctx context.Context, progress io.Writer) (string, error) {
	binary, err := mysqlClientProgram.find(ctx, progress)
	return filepath.Dir(binary), err
}

// Install installs what the tests need and is missing, the tests' Prometheus too. Starting
// a server does so as well; this is for doing it before anything is timed.
func Install(ctx context.Context, progress io.Writer) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range []program{mysqlProgram, mysqlClientProgram, redisProgram, temporalProgram, centrifugoProgram, prometheusProgram} {
		group.Go(func() error {
			_, err := p.find(ctx, progress)
			return err
		})
	}
	return group.Wait()
}

// find returns the absolute path of the binary, installing it if need be.
func (p program) find(ctx context.Context, progress io.Writer) (string, error) {
	if named := os.Getenv(p.setting); named != "" {
		binary, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("use %s: %w", p.setting, err)
		}
		return filepath.Abs(binary)
	}
	dir, err := p.cacheEntry().get(ctx, progress)
	if err != nil {
		return "", fmt.Errorf("install %s: %w", p.binary, err)
	}
	return filepath.Join(dir, "bin", p.binary), nil
}

func (p program) cacheEntry() cacheEntry {
	if p.module != "" {
		_, version, _ := strings.Cut(p.module, "@v")
		return cacheEntry{
			name:   p.binary + "-" + version,
			lock:   p.binary,
			action: "Building " + p.name + ", which can take a few minutes",
			build:  p.goInstall,
		}
	}
	return cacheEntry{
		name:   strings.ReplaceAll(p.conda, "=", "-"),
		lock:   "conda", // its download cache is shared between environments
		action: "Installing " + p.name + " from conda-forge",
		build:  p.condaInstall,
	}
}

func (p program) condaInstall(ctx context.Context, dir string) error {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		manager, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		return runToEnd(ctx, Command{
			Name:    name,
			Path:    manager,
			Args:    []string{"create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge", p.conda},
			LogFile: dir + ".log",
		})
	}
	return fmt.Errorf("none of micromamba, mamba and conda is on PATH: install micromamba "+
		"(https://mamba.readthedocs.io), or set %s to a %s of your own", p.setting, p.binary)
}

func (p program) goInstall(ctx context.Context, dir string) error {
	goTool, err := exec.LookPath("go")
	if err != nil {
		return fmt.Errorf("go is not on PATH: install Go (https://go.dev/dl), or set %s to a %s of your own",
			p.setting, p.binary)
	}
	return runToEnd(ctx, Command{
		Name: "go install",
		Path: goTool,
		Args: []string{"install", p.module},
		// Flags and targets meant for the caller's own build must not shape this one.
		Env:     append(os.Environ(), "GOBIN="+filepath.Join(dir, "bin"), "GOFLAGS=", "GOOS=", "GOARCH="),
		Dir:     filepath.Dir(dir),
		LogFile: dir + ".log",
	})
}

func runToEnd(ctx context.Context, c Command) error {
	process, err := StartProcess(c)
	if err != nil {
		return err
	}
	return process.Wait(ctx)
}
