package e2e

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// dump takes a real one, and returns a function that stops slotd and loads it.
func (w *world) dump(t *testing.T) (crash func()) {
	tools, err := devstack.MySQLClientDir(t.Context(), os.Stderr)
	require.NoError(t, err)
	root, err := mysql.ParseDSN(w.MySQL.DSN(""))
	require.NoError(t, err)
	run := func(tool string, in []byte, flags ...string) []byte {
		host, port, _ := strings.Cut(root.Addr, ":")
		command := exec.CommandContext(t.Context(), filepath.Join(tools, tool), append(flags, "-h", host, "-P", port, "-u", root.User, w.Database)...)
		command.Env, command.Stdin, command.Stderr = []string{"MYSQL_PWD=" + root.Passwd}, bytes.NewReader(in), os.Stderr
		out, err := command.Output()
		require.NoError(t, err)
		return out
	}
	backup := run("mysqldump", nil, "--no-defaults", "--single-transaction", "--hex-blob", "--set-gtid-purged=OFF")
	return func() {
		require.NoError(t, w.Nodes[0].Kill())
		run("mysql", backup, "--no-defaults")
	}
}

// restoreDesk runs the commands of restore.md for one merchant.
type restoreDesk struct {
	*casino
	page      manualPage
	variables map[string]string
}

// desk saves the merchant's copies of the feeds, as they are before the crash.
func (c *casino) desk() restoreDesk {
	eventually(c.t, "the feeds have caught up", func() bool { return testbed.Get[int](c.t, c.world.DB, `SELECT COUNT(*) FROM outbox`) == 0 })
	dir := c.t.TempDir()
	d := restoreDesk{c, readManual(c.t, "restore.md"), map[string]string{
		"PATH": filepath.Dir(binary), "OPERATOR": "olga", "REASON": "the disk failed",
		"MERCHANT": c.Name, "EXPORT": filepath.Join(dir, "export.csv"), "FEEDS": filepath.Join(dir, "feeds.json"),
	}}
	var feeds string
	for _, action := range []string{"round_feed", "transfer_feed", "bet_feed"} {
		feeds += c.merchantAPI(action, nil).OK()
	}
	require.NoError(c.t, os.WriteFile(d.variables["FEEDS"], []byte(feeds), 0o600))
	return d
}

// try runs a block of commands under a heading, with a new export.
func (d restoreDesk) try(heading string, block int, settings ...map[string]string) (string, error) {
	export, err := d.world.Export(d.t.Context(), d.Merchant)
	require.NoError(d.t, err)
	require.NoError(d.t, os.WriteFile(d.variables["EXPORT"], []byte(export), 0o600))
	command := exec.CommandContext(d.t.Context(), "bash", "-ec", d.page[heading][block])
	command.Env = cluster.Environment(append([]map[string]string{d.world.Settings, d.variables}, settings...)...)
	out, err := command.CombinedOutput()
	return string(out), err
}

func (d restoreDesk) run(heading string, block int, settings ...map[string]string) string {
	d.t.Helper()
	out, err := d.try(heading, block, settings...)
	require.NoError(d.t, err, out)
	return out
}

// asMigrator gives that account a new password, since the cluster does not keep its first.
func (d restoreDesk) asMigrator() map[string]string {
	account, password := d.world.Database+"_migrate", rand.Text()
	d.exec(`ALTER USER ` + account + ` IDENTIFIED BY '` + password + `'`)
	_, server, _ := strings.Cut(d.world.Settings["SLOTD_MYSQL_DSN"], "@")
	return map[string]string{"SLOTD_MYSQL_DSN": account + ":" + password + "@" + server}
}

// requireEqualBooks waits until all money is home, and holds the merchant's books against our transfers and its statement.
func (d restoreDesk) requireEqualBooks() {
	d.t.Helper()
	eventually(d.t, "all money is home", func() bool {
		return testbed.Get[bool](d.t, d.world.DB, `
			SELECT NOT EXISTS(SELECT 1 FROM player p WHERE merchant_id = ? AND (uid IN (SELECT open_uid FROM session)
				OR uid IN (SELECT uid FROM transfer WHERE next_try_at IS NOT NULL) OR uid IN (SELECT uid FROM payment WHERE paid_at IS NULL)
				OR uid IN (SELECT uid FROM bet WHERE is_open))) AND NOT EXISTS(SELECT 1 FROM outbox)`, d.ID)
	})
	d.run("4. Confirm", 1)
	totals := apitest.BodyAs[report.Statement](d.merchantStatement()).Totals
	for action, ours := range map[string]money.Amount{
		"debit": totals.Booked.Deposits.Amount, "credit": totals.Booked.Cashouts.Amount, "bet": totals.Booked.Bets.Amount, "win": totals.Booked.Wins.Amount,
	} {
		assert.Equal(d.t, testbed.Get[money.Amount](d.t, d.world.DB,
			`SELECT IFNULL(SUM(amount), 0) FROM `+d.Name+`.transfer WHERE status = 'done' AND action = ?`, action), ours, action)
	}
	assert.Zero(d.t, totals.Closing)
}

func TestRestoreByTheManualLeavesEachMerchantsStatementEqualToItsBooks(t *testing.T) {
	w := newWorld(t, cluster.Options{NodeBinary: raceBinary})
	c, s := w.casino(t), w.casino(t)
	s.setWalletKind(merchant.SeamlessWallet)
	saga, blank, match := c.game(testbed.Saga), c.game(testbed.Blank), c.openMatch()
	s.merchantAPI("sports_terms", object{"enabled": true}).OK()

	winner, loser, stayer, excluded := c.player("winner", 1000), c.player("loser", 100), c.player("stayer", 1000), c.player("excluded", 1000)
	oldToken := excluded.token(saga)
	winning, losing, staying := winner.join(saga), loser.join(blank), stayer.join(saga)
	openRound := winning.spin("a", 100).Step
	punter, seamlessPunter := c.player("punter", 1000).joinBook(), s.player("punter", 1000).joinBook()
	punter.bet("a", 100, match.on(testbed.Home))
	seamlessPunter.betUntilClear(100, match.on(testbed.Home))
	regular := s.player("regular", 1000)
	playing := regular.join(saga)
	seamlessRound := playing.spinUntilClear("a", 100).Step
	crash := w.dump(t)

	// The lost time.
	winning.finish(openRound)
	winning.finish(winning.spin("b", 100).Step)
	winning.Close()
	losing.finish(losing.spin("a", 100).Step)
	losing.Close()
	staying.finish(staying.spin("a", 100).Step)
	result := match.Result(testbed.Home)
	c.feed(result)
	punter.awaitOperations("reserve:100 capture:100 settle:300")
	punter.conn.Close()
	playing.finish(seamlessRound)
	playing.finish(playing.spinUntilClear("b", 100).Step)
	playing.spinUntilClear("c", 20)
	winner.awaitCashedOut(3000)
	loser.awaitCashedOut(0)
	punter.awaitCashedOut(1200)
	eventually(t, "the seamless bet is paid", func() bool { return seamlessPunter.merchantBalance() == 1200 })
	c.player("loser", 500).join(blank)
	newcomer := c.player("newcomer", 700)
	newcomer.join(saga)
	for _, p := range []*player{excluded, newcomer} {
		p.merchantAction("freeze").OK()
	}
	desks := []restoreDesk{c.desk(), s.desk()}
	lastCursor := apitest.BodyAs[report.Feed[report.Transfer]](c.merchantAPI("transfer_feed", nil)).Cursor
	lastSession := testbed.Get[int64](t, w.DB, `SELECT MAX(id) FROM session`)
	lastPlayer, lastRound := newcomer.uid(), testbed.Get[int64](t, w.DB, `SELECT MAX(id) FROM round`)
	refused, err := desks[0].try("1. Begin", 0)
	require.Error(t, err)
	assert.Contains(t, refused, "slotd is running")

	crash()
	assert.Contains(t, desks[0].run("1. Begin", 0, desks[0].asMigrator()), "The audit found 0 violations")
	require.NoError(t, w.Nodes[0].Start(t.Context()))
	c.feed(result)
	assert.Contains(t, desks[0].run("1. Begin", 1), "Its money is held")
	winner.launchWith(saga, nil).Refused(http.StatusServiceUnavailable, "needs your export")
	newcomer.merchantAction("freeze").Refused(http.StatusServiceUnavailable, "needs your export")
	_, err = c.dial(oldToken)
	assert.Contains(t, closeOf(t, err).Reason, "revoked")
	lost := c.merchantAPI("transfer_feed", object{"cursor": lastCursor})
	lost.Refused(http.StatusConflict, "restored from a backup")
	assert.Contains(t, lost.Body, `"resumeAt":`)
	office := apitest.NewStaff(t, w.DB, "http://"+w.Nodes[0].Address("admin"), staff.Viewer)
	assert.Contains(t, office.Get("/merchants").OK(), `"restoreAwaits":"books"`)

	released, err := w.Run(t.Context(), "transfers", "release", "--by", "olga", "--reason", "impatience")
	require.NoError(t, err)
	assert.Contains(t, string(released), "A restore has a hold of its own")

	plan := desks[0].run("2. Plan", 0)
	for _, class := range []restore.Class{restore.Ended, restore.AlreadyPaid, restore.StillOpen, restore.Stranded, restore.VoidPlay} {
		assert.Contains(t, plan, "\n"+string(class)+" (")
	}
	assert.Contains(t, desks[0].run("3. Apply", 0), "Its players stay out")
	desks[0].requireEqualBooks()
	assert.EqualValues(t, 2980, regular.merchantBalance(), "the other merchant is still held")

	out, err := w.Run(t.Context(), "restore", "status", "--json")
	require.NoError(t, err)
	var status restore.Status
	require.NoError(t, json.Unmarshal(out, &status))
	excluded.launchWith(saga, nil).Refused(http.StatusServiceUnavailable, "/confirm_exclusions")
	for _, p := range []*player{excluded, newcomer} {
		p.merchantAction("freeze").OK()
	}
	c.merchantAPI("confirm_exclusions", object{"restoreId": status.ID}).OK()
	excluded.launchWith(saga, nil).Refused(http.StatusForbidden, "frozen")
	desks[1].run("3. Apply", 0)
	desks[1].run("4. Confirm", 0)
	desks[1].requireEqualBooks()
	assert.Contains(t, desks[0].run("1. Begin", 1), "It is over")
	for p, balance := range map[*player]money.Amount{
		winner: 3000, loser: 500, stayer: 1000, excluded: 1000, newcomer: 700, punter.player: 1200, seamlessPunter.player: 1200, regular: 3000,
	} {
		assert.Equal(t, balance, p.merchantBalance(), p.name)
	}

	// Play goes on, under new ids, and the feeds with it.
	again := winner.join(saga)
	step := again.spin("c", 100).Step
	again.finish(step)
	again.Close()
	winner.awaitCashedOut(4000)
	assert.Greater(t, int64(step.Round), lastRound)
	assert.Greater(t, newcomer.uid(), lastPlayer)
	assert.Zero(t, testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM session WHERE created_at > (SELECT began_at FROM restore) AND id <= ?`, lastSession))
	desks[0].requireEqualBooks()
	c.merchantAPI("transfer_feed", object{"cursor": lastCursor}).Refused(http.StatusConflict, "restored from a backup")
	awaitFeed[report.Transfer](c, "transfer_feed", testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM transfer WHERE merchant_id = ?`, c.ID))
	awaitFeed[bet.FeedItem](c, "bet_feed", 3)
	from, to := daysAround()
	assert.Contains(t, c.merchantAPI("revenue", object{"from": from, "to": to}).OK(), `"product":"lost_play"`)
	assert.Contains(t, office.Get(newcomer.adminPath("/sessions")).OK(), `"reason":"adopted"`)
	assert.Contains(t, office.Get(winner.adminPath("/statement")).OK(), "correction_in")
	assert.Contains(t, office.Get(fmt.Sprintf("/merchants/%d/statement?from=%s&to=%s", c.ID, from, to)).OK(), `"lostPlay":`)
}

func TestRestoreThatIsCutShortAtAnyCommitIsFinishedByRunningItAgain(t *testing.T) {
	w := newWorld(t, cluster.Options{TapSQL: true})
	c := w.casino(t)
	saga := c.game(testbed.Saga)
	winner, newcomer := c.player("winner", 1000), c.player("newcomer", 700)
	winning := winner.join(saga)
	step := winning.spin("a", 100).Step
	crash := w.dump(t)
	winning.finish(step)
	winning.Close()
	winner.awaitCashedOut(2000)
	newcomer.join(saga)
	d := c.desk()
	crash()

	// Each run has one commit more than the last before it loses its connection, just before the next or just after it.
	cutShort := func(run func() (string, error)) (runs int) {
		for {
			var commits atomic.Int64
			w.Tap.SetFault(func(string) *cluster.CommitOutcome {
				if commits.Add(1) <= int64(runs/2) {
					return nil
				}
				return &cluster.CommitOutcome{Deliver: runs%2 == 1}
			})
			out, err := run()
			if w.Tap.SetFault(nil); err == nil {
				return runs
			}
			require.Contains(t, out, "the outcome is unknown")
			runs++
		}
	}
	assert.GreaterOrEqual(t, cutShort(func() (string, error) { return d.try("1. Begin", 0, d.asMigrator()) }), 4)
	assert.GreaterOrEqual(t, cutShort(func() (string, error) { return d.try("3. Apply", 0) }), 2)
	require.NoError(t, w.Nodes[0].Start(t.Context()))
	d.requireEqualBooks()
	assert.Equal(t, []money.Amount{2000, 700}, []money.Amount{winner.merchantBalance(), newcomer.merchantBalance()})
}
