package e2e

import (
	"bytes"
	"crypto/rand"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// backupFolder is where the commands of backup.md run.
type backupFolder struct {
	t         *testing.T
	page      manualPage
	dir, path string
}

func TestBackupByTheManualRecoversToTheLastCommitAndToATime(t *testing.T) {
	t.Parallel()
	tools, err := devstack.MySQLClientDir(t.Context(), os.Stderr)
	require.NoError(t, err)
	f := backupFolder{t, readManual(t, "backup.md"), t.TempDir(), strings.Join([]string{tools, filepath.Dir(binary), os.Getenv("PATH")}, ":")}
	server := f.startServer()
	w := worldOn(t, server, punterSettings())
	password := rand.Text()
	server.exec(t, strings.ReplaceAll(f.page["Prepare"][1], "BACKUP_PASSWORD", password))
	f.writeLogin("backup.cnf", server, "slotd_backup", password)
	archiver := f.start("Archive the binary log")
	bots := startPunters(t, w)

	backup := f.takeFullBackup(func() {
		bots.awaitRounds(2)
		_, err := w.DB.ExecContext(t.Context(), `SET SESSION lock_wait_timeout = 1; ALTER TABLE wallet ADD COLUMN early INT`)
		require.ErrorIs(t, err, &mysql.MySQLError{Number: 1205}, "the schema is locked")
	})

	// The archive outlasts a break, and gets several files, and an upgrade's statements.
	archiver.Kill()
	server.exec(t, `FLUSH BINARY LOGS`)
	testbed.Exec(t, w.DB, `SET SESSION lock_wait_timeout = DEFAULT; ALTER TABLE round ADD COLUMN later INT, ALGORITHM = INSTANT; GRANT SELECT ON round TO slotd_serve`)
	f.start("Archive the binary log")
	bots.awaitRounds(2)
	seenBefore := bots.screens()
	until := testbed.Get[string](t, w.DB, `SELECT CAST(NOW() + INTERVAL 1 SECOND AS CHAR)`)
	eventually(t, "a round is later than that", func() bool {
		return testbed.Get[bool](t, w.DB, `SELECT COUNT(*) > 0 FROM round WHERE created_at >= ?`, until)
	})
	bots.leaveWithExactBalances()
	require.NoError(t, w.Nodes[0].Stop())
	server.exec(t, `FLUSH BINARY LOGS; CREATE USER stranger; FLUSH BINARY LOGS; ALTER USER slotd_backup PASSWORD EXPIRE NEVER`)
	f.awaitArchived(server)

	assert.Equal(t, tableChecksums(t, w.DB), tableChecksums(t, f.recover(backup, "")), "recovered to the last commit")

	earlier := f.recover(backup, until)
	assert.Subset(t, storedScreens(t, earlier), seenBefore)
	assert.Zero(t, testbed.Get[int](t, earlier, `SELECT COUNT(*) FROM round WHERE created_at >= ?`, until))

	// The last file but one has only the stranger's account, so nothing but its GTID can show that it is gone.
	archive, err := filepath.Glob(filepath.Join(f.dir, "binlog", "*"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(archive[len(archive)-2]))
	_, variables := f.load(backup)
	assert.ErrorContains(t, f.start("Replay the binary log", variables).Wait(t.Context()), "A file of the binary log is missing")
}

func (f backupFolder) startServer() ownMySQL {
	server := startOwnMySQL(f.t, f.page["Prepare"][0])
	require.NoError(f.t, server.StopFlushing(f.t.Context()))
	return server
}

func (f backupFolder) writeLogin(file string, server ownMySQL, user, password string) {
	text := strings.NewReplacer("db1.internal", "127.0.0.1", "3306", server.port(), "slotd_backup", user, "BACKUP_PASSWORD", password).Replace(f.page["Prepare"][2])
	require.NoError(f.t, os.WriteFile(filepath.Join(f.dir, file), []byte(text), 0o600))
}

// start runs the commands under a heading, with the given variables.
func (f backupFolder) start(heading string, variables ...map[string]string) *devstack.Process {
	f.t.Helper()
	bash, err := exec.LookPath("bash")
	require.NoError(f.t, err)
	require.Len(f.t, f.page[heading], 1, heading)
	process, err := devstack.StartProcess(devstack.Command{
		Name: heading, Path: bash, Args: []string{"-c", f.page[heading][0]}, Dir: f.dir, LogFile: filepath.Join(f.t.TempDir(), "out"),
		// Far from UTC, so that a command that goes by the local time shows.
		Env: cluster.Environment(append(variables, map[string]string{"PATH": f.path, "HOME": f.dir, "TZ": "FAR-9"})...),
	})
	require.NoError(f.t, err)
	f.t.Cleanup(process.Kill)
	return process
}

// takeFullBackup holds the backup in its middle for meanwhile, by putting a pipe where it writes.
func (f backupFolder) takeFullBackup(meanwhile func()) (file string) {
	t, partial := f.t, filepath.Join(f.dir, "full.partial")
	require.NoError(t, syscall.Mkfifo(partial, 0o600))
	dump := f.start("Take a full backup")
	pipe, err := os.Open(partial)
	require.NoError(t, err)
	defer pipe.Close()
	var content bytes.Buffer
	_, err = io.CopyN(&content, pipe, 1)
	require.NoError(t, err)
	meanwhile()
	_, err = io.Copy(&content, pipe)
	require.NoError(t, err)
	require.NoError(t, dump.Wait(t.Context()))

	files, err := filepath.Glob(filepath.Join(f.dir, "full-*.sql.gz"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.NoError(t, os.Remove(files[0]))
	require.NoError(t, os.WriteFile(files[0], content.Bytes(), 0o600))
	return files[0]
}

func (f backupFolder) awaitArchived(server ownMySQL) {
	eventually(f.t, "the archive has the last commit", func() bool {
		var (
			file, ignored string
			size          int64
		)
		require.NoError(f.t, server.root.QueryRowContext(f.t.Context(), `SHOW BINARY LOG STATUS`).Scan(&file, &size, &ignored, &ignored, &ignored))
		copied, err := os.Stat(filepath.Join(f.dir, "binlog", file))
		return err == nil && copied.Size() == size
	})
}

// load gives a new server the full backup and the accounts, and returns the variables of the commands that follow.
func (f backupFolder) load(backup string) (ownMySQL, map[string]string) {
	t, server := f.t, f.startServer()
	root, err := mysql.ParseDSN(server.DSN(""))
	require.NoError(t, err)
	f.writeLogin("new.cnf", server, root.User, root.Passwd)
	variables := map[string]string{"BACKUP": backup, "NEW_SERVER": server.Addr, "MIGRATE_PASSWORD": rand.Text(), "SERVE_PASSWORD": rand.Text()}
	require.NoError(t, f.start("Load the full backup", variables).Wait(t.Context()))
	accounts, _, _, err := runbookAccounts()
	require.NoError(t, err)
	server.exec(t, strings.NewReplacer("MIGRATE_PASSWORD", variables["MIGRATE_PASSWORD"], "SERVE_PASSWORD", variables["SERVE_PASSWORD"]).Replace(accounts))
	return server, variables
}

// recover ends with the page's audit.
func (f backupFolder) recover(backup, until string) *db.DB {
	t := f.t
	server, variables := f.load(backup)
	variables["UNTIL"] = until
	require.NoError(t, f.start("Replay the binary log", variables).Wait(t.Context()))
	audit := f.start("Grant and audit", variables)
	require.NoError(t, audit.Wait(t.Context()))
	require.Contains(t, audit.LogTail(), "\n0 violations")
	return openUntilKilled(t, server.DSN("slotd"))
}

func tableChecksums(t *testing.T, database *db.DB) map[string]int64 {
	t.Helper()
	sums := map[string]int64{}
	for _, table := range testbed.Column[string](t, database, `SHOW TABLES`) {
		var sum int64
		require.NoError(t, database.QueryRowContext(t.Context(), "CHECKSUM TABLE `"+table+"`").Scan(new(string), &sum))
		sums[table] = sum
	}
	return sums
}
