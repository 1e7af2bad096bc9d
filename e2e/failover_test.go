package e2e

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// replication runs the statements of failover.md.
type replication struct {
	t        *testing.T
	page     manualPage
	password string
}

func TestPromotionByTheManualLosesNoCommitAndNeedsNoRestartOfSlotd(t *testing.T) {
	t.Parallel()
	r := replication{t, readManual(t, "failover.md"), rand.Text()}
	primary, deaf, slow := r.start(1), r.start(2), r.start(3)
	primary.exec(t, r.fill(r.page["The replicas' account"][0], primary))
	r.follow(deaf, primary)
	r.follow(slow, primary)
	r.open(primary, slow)
	settings := punterSettings()
	settings["SLOTD_MYSQL_FAILOVER_ADDRS"] = deaf.Addr + "," + slow.Addr
	w := worldOn(t, primary, settings)
	bots := startPunters(t, w)

	// No replica answers until slotd has hung up on a commit. Nobody hears of what waits, and it is stored late.
	deaf.exec(t, `STOP REPLICA IO_THREAD`)
	slow.exec(t, `STOP REPLICA IO_THREAD`)
	r.awaitWaitingCommit(primary, int(db.TxTimeout.Seconds())+1)
	r.requireNobodyKnowsMoreThan(bots, deaf, slow)
	slow.exec(t, `START REPLICA IO_THREAD`)
	bots.awaitRounds(2)

	// One replica still receives nothing, and now the other applies nothing. The primary dies with commits that neither has.
	slow.exec(t, `STOP REPLICA SQL_THREAD`)
	bots.awaitRounds(3)
	slow.exec(t, `STOP REPLICA IO_THREAD`)
	r.awaitWaitingCommit(primary, 1)
	primary.Kill()
	for _, replica := range []ownMySQL{deaf, slow} {
		require.NotSubset(t, storedScreens(t, r.read(replica)), bots.screens(), "promoting it as it is must lose commits")
	}

	chosen, other := r.promote(deaf, slow)
	require.Equal(t, slow.Addr, chosen.Addr)
	w.DB = openUntilKilled(t, chosen.DSN("slotd"))
	bots.awaitRounds(3)

	// The old primary returns where slotd looks for it, with those commits.
	require.NoError(t, primary.Restart(t.Context()))
	require.False(t, testbed.Get[bool](t, primary.root, `SELECT GTID_SUBSET(@@global.gtid_executed, ?)`, r.executed(chosen)))
	r.rebuild(primary, chosen)
	other.exec(t, `STOP REPLICA IO_THREAD`) // So play goes on only if the rebuilt one acknowledges.
	bots.awaitRounds(3)

	bots.leaveWithExactBalances()
	testbed.Exec(t, primary.root, `DO WAIT_FOR_EXECUTED_GTID_SET(?, 60)`, r.executed(chosen))
	assert.ElementsMatch(t, bots.screens(), storedScreens(t, r.read(primary)))
	assert.Equal(t, "0", testbed.Get[string](t, chosen.root,
		`SELECT variable_value FROM performance_schema.global_status WHERE variable_name = 'Rpl_semi_sync_source_no_tx'`), "commits that went unacknowledged")
}

func (r replication) start(id int) ownMySQL {
	return startOwnMySQL(r.t, strings.Replace(r.page["Every server's options"][0], "server_id = 1", fmt.Sprint("server_id = ", id), 1))
}

func (r replication) fill(statements string, primary ownMySQL) string {
	return strings.NewReplacer("PRIMARY_HOST", "127.0.0.1", "3306", primary.port(), "REPLICA_PASSWORD", r.password).Replace(statements)
}

func (r replication) follow(replica, primary ownMySQL) {
	replica.exec(r.t, r.fill(r.page["Follow the primary"][0], primary))
}

func (r replication) executed(server ownMySQL) string {
	return testbed.Get[string](r.t, server.root, r.page["Open the primary"][0])
}

func (r replication) open(primary, replica ownMySQL) {
	replica.exec(r.t, strings.ReplaceAll(r.page["Open the primary"][1], "PRIMARY_SET", r.executed(primary)))
	primary.exec(r.t, r.page["Open the primary"][2])
}

func (r replication) received(replica ownMySQL) string {
	stop, read, _ := strings.Cut(r.page["Promote a replica"][0], ";")
	replica.exec(r.t, stop)
	return testbed.Get[string](r.t, replica.root, read)
}

func (r replication) promote(chosen, other ownMySQL) (newPrimary, replica ownMySQL) {
	steps := r.page["Promote a replica"]
	sets := map[string]string{chosen.Addr: r.received(chosen), other.Addr: r.received(other)}
	fill := func(statements string) string {
		return strings.NewReplacer("CHOSEN_SET", sets[chosen.Addr], "OTHER_SET", sets[other.Addr]).Replace(statements)
	}
	if !testbed.Get[bool](r.t, chosen.root, fill(steps[1])) {
		chosen, other = other, chosen
	}
	require.True(r.t, testbed.Get[bool](r.t, chosen.root, fill(steps[1])))
	chosen.exec(r.t, fill(steps[2]))
	r.follow(other, chosen)
	r.open(chosen, other)
	return chosen, other
}

func (r replication) rebuild(server, primary ownMySQL) {
	const noSupervisor = 3707
	_, err := server.root.ExecContext(r.t.Context(), r.fill(r.page["Rebuild a server"][0], primary))
	require.ErrorIs(r.t, err, &mysql.MySQLError{Number: noSupervisor})
	require.NoError(r.t, server.Restart(r.t.Context()))
	r.follow(server, primary)
}

// read opens slotd's database on a server that is read-only.
func (r replication) read(server ownMySQL) *db.DB {
	pool, err := sql.Open("mysql", server.DSN("slotd"))
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = pool.Close() })
	return &db.DB{DB: pool}
}

func (r replication) awaitWaitingCommit(primary ownMySQL, seconds int) {
	eventually(r.t, "a commit waits for a replica", func() bool {
		return testbed.Get[bool](r.t, primary.root,
			`SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE state LIKE 'Waiting for semi-sync ACK%' AND time >= ?`, seconds)
	})
}

// requireNobodyKnowsMoreThan checks that the replicas have each screen that a bot has seen, and each transfer that a merchant has.
func (r replication) requireNobodyKnowsMoreThan(bots *punters, replicas ...ownMySQL) {
	var screens []punterScreen
	var transfers []string
	for _, replica := range replicas {
		testbed.Exec(r.t, replica.root, `DO WAIT_FOR_EXECUTED_GTID_SET(?, 60)`, r.received(replica))
		database := r.read(replica)
		screens = append(screens, storedScreens(r.t, database)...)
		transfers = append(transfers, testbed.Column[string](r.t, database, `SELECT id FROM transfer`)...)
	}
	require.Subset(r.t, screens, bots.screens())
	for _, p := range bots.all {
		for _, call := range p.Calls(p.name) {
			if call.Action != merchant.Balance {
				require.Contains(r.t, transfers, string(call.ReqID), call.Action)
			}
		}
	}
}
