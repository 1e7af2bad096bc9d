package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
)

var accountsSection = regexp.MustCompile("(?s)\n## MySQL accounts\n.*?```sql\n(.*?)```.*?```sh\nslotd (.*?)\n```(.*?)\n## ")

// runbookAccounts returns the runbook's statements, its command, and the text after those.
func runbookAccounts() (statements, command, rest string, err error) {
	runbook, err := os.ReadFile("../docs/operate/runbook.md")
	parts := accountsSection.FindStringSubmatch(string(runbook))
	if parts == nil {
		return "", "", "", errors.Join(errors.New("the runbook does not say how to make MySQL's accounts"), err)
	}
	return parts[1], parts[2], parts[3], nil
}

// underGrants has a cluster follow the runbook after its own preparation, unless that has chosen an account.
func underGrants(prepare func(*cluster.Cluster) error) func(*cluster.Cluster) error {
	return func(r *cluster.Cluster) error {
		if prepare != nil {
			if err := prepare(r); err != nil {
				return err
			}
		}
		login, server, _ := strings.Cut(r.Settings["SLOTD_MYSQL_DSN"], "@")
		if !strings.HasPrefix(login, "root:") {
			return nil
		}
		statements, command, _, err := runbookAccounts()
		if err != nil {
			return err
		}
		// The accounts are named after the database, since several clusters share a server.
		migrating, serving := rand.Text(), rand.Text()
		fill := strings.NewReplacer("MIGRATE_PASSWORD", migrating, "SERVE_PASSWORD", serving, "slotd", r.Database).Replace
		if _, err := r.DB.ExecContext(context.Background(), fill(statements)); err != nil {
			return fmt.Errorf("make the runbook's accounts: %w", err)
		}
		r.Settings["SLOTD_MYSQL_DSN"] = r.Database + "_migrate:" + migrating + "@" + server
		_, err = r.Run(context.Background(), strings.Fields(fill(command))...)
		r.Settings["SLOTD_MYSQL_DSN"] = r.Database + "_serve:" + serving + "@" + server
		return err
	}
}

func TestServingAccountHasTheRunbooksRightsAndCannotRewriteHistory(t *testing.T) {
	t.Parallel()
	_, _, text, err := runbookAccounts()
	require.NoError(t, err)
	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| (.*) \\| (`SELECT.*) \\|$").FindAllStringSubmatch(text, -1) {
		for table := range strings.SplitSeq(strings.ReplaceAll(row[1], "`", ""), ", ") {
			documented[table] = row[2]
		}
	}
	require.Subset(t, documented, map[string]string{"wallet_log": "`SELECT`, `INSERT`", "audit_log": "`SELECT`, `INSERT`"})

	serving := testbed.Open(t, shared.Settings["SLOTD_MYSQL_DSN"])
	for _, table := range testbed.Column[string](t, shared.DB, `SHOW TABLES`) {
		rights, listed := documented[table]
		if !listed {
			rights = documented["All others"]
		}
		column := testbed.Get[string](t, shared.DB,
			`SELECT column_name FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = ? AND ordinal_position = 1`, table)
		for right, statement := range map[string]string{
			"SELECT": "SELECT 1 FROM %[1]s WHERE FALSE AND %[2]s",
			"INSERT": "INSERT IGNORE INTO %[1]s (%[2]s) SELECT %[2]s FROM %[1]s WHERE FALSE",
			"UPDATE": "UPDATE %[1]s SET %[2]s = %[2]s WHERE FALSE",
			"DELETE": "DELETE FROM %[1]s WHERE FALSE AND %[2]s",
			"ALTER":  "ALTER TABLE %[1]s RENAME COLUMN %[2]s TO %[2]s",
		} {
			_, err := serving.ExecContext(t.Context(), fmt.Sprintf(statement, "`"+table+"`", "`"+column+"`"))
			if strings.Contains(rights, right) {
				assert.NoError(t, err, "%s on %s", right, table)
			} else {
				const denied = 1142
				assert.ErrorIs(t, err, &mysql.MySQLError{Number: denied}, "%s on %s", right, table)
			}
		}
	}
}

func TestGrantingToABadAccountNamesTheCause(t *testing.T) {
	t.Parallel()
	for account, cause := range map[string]string{
		"'ann'@'%'": "must look like NAME or NAME@HOST",
		"nobody":    "nobody@%, which must exist, from an account with GRANT OPTION",
	} {
		_, err := shared.Run(t.Context(), "migrate", "--grant-to", account)
		assert.ErrorContains(t, err, cause)
	}
}
