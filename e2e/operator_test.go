package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"

	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// stuck is a transfer that its merchant has not answered, and its TransferRetry.
type stuck struct {
	workflow
	player   *player
	transfer string
}

// awaitStuck waits for a transfer's first failure, and makes it weeks old, so that only a signal tries it soon.
func (p *player) awaitStuck(kind string) stuck {
	p.t.Helper()
	ofKind := func(column string) string { return p.column("transfer", "IF(kind = '"+kind+"', "+column+", NULL)") }
	eventually(p.t, "an attempt has failed", func() bool { return ofKind("last_error") != "" })
	s := stuck{workflow{p.casino, "transfer-" + ofKind("id")}, p, ofKind("id")}
	wallet := p.holdWallet()
	p.exec(`UPDATE transfer SET created_at = created_at - INTERVAL 3 WEEK, attempts = 6000 WHERE id = ?`, s.transfer)
	wallet.release()
	eventually(p.t, "it waits its longest", func() bool { return s.is(`next_try_at > NOW() + INTERVAL 4 MINUTE`) })
	s.awaitMemo("Attempts", "600")
	return s
}

func (s stuck) is(condition string) bool {
	return testbed.Get[bool](s.t, s.world.DB, `SELECT (`+condition+`) IS TRUE FROM transfer WHERE id = ?`, s.transfer)
}

func (s stuck) auditLog() string {
	return testbed.Get[string](s.t, s.world.DB,
		`SELECT COALESCE(GROUP_CONCAT(action, ' by ', actor, ': ', reason ORDER BY id SEPARATOR '; '), '') FROM audit_log WHERE target = ?`, s.transfer)
}

func (c *casino) stuckCashout(fault cluster.Fault) stuck {
	p := c.player("ann", 1250)
	d := p.join("fortune_ox")
	c.SetFault(fault)
	d.Close()
	return p.awaitStuck("cashout")
}

func (c *casino) stuckDeposit(fault cluster.Fault) stuck {
	p := c.player("ann", 1250)
	c.SetFault(fault)
	token := p.token("fortune_ox")
	eventually(c.t, "the debit is sent", func() bool {
		_, err := c.dial(token)
		// A stalled machine can make Centrifugo answer first, with a temporary error of its own.
		require.True(c.t, err != nil && !bot.Final(err), "%v", err)
		return len(p.actions()) > 0
	})
	return p.awaitStuck("deposit")
}

func TestOperatorFindsAStuckTransferReadsItAndRetriesIt(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.RejectCredits)

	query := fmt.Sprintf(`ExecutionStatus = "Running" AND SlotdMerchant = %d AND SlotdPlayer = "ann" AND `+
		`SlotdDirection = "out" AND SlotdState = "rejected" AND SlotdAmount > 1000`, c.ID)
	eventually(t, "it is listed", func() bool {
		list, err := c.world.temporal(t, "workflow", "list", "--query", query)
		return err == nil && strings.Contains(list, s.id)
	})
	s.awaitMemo("Owed", fmt.Sprintf(`1250 minor units of USD to player \"ann\" of merchant %d`, c.ID))
	s.awaitMemo("LastError", "rejected: account under review")
	s.awaitMemo("NextTry", "Z")
	details, err := c.world.temporal(t, "workflow", "metadata", "--workflow-id", s.id)
	require.NoError(t, err)
	assert.Contains(t, details, "Last error: rejected: account under review")

	// A workflow that is lost comes back long before its transfer is due.
	_, err = c.world.temporal(t, "workflow", "terminate", "--workflow-id", s.id)
	require.NoError(t, err)
	eventually(t, "it runs again", func() bool { return s.describe().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING })

	c.SetFault(nil)
	s.signal("retry")
	s.player.awaitCashedOut(1250)
	c.world.awaitWorkflowEnd(t, s.id)
	s.awaitMemo("Owed", "Nothing")
	keepHistory(t, s.workflow, "retry_signalled")
}

func TestReconnectWakesAStuckTransferAndMakesNoOther(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.Down)
	token, before := s.player.token("fortune_ox"), len(s.player.actions())
	for range 300 {
		_, err := c.dial(token)
		require.ErrorIs(t, err, protocol.ErrRetry)
	}
	eventually(t, "it is tried again", func() bool { return len(s.player.actions()) > before })
	assert.Equal(t, "cashout deposit", s.player.column("transfer", "kind"))
	assertOneID(t, c.Calls("ann")[1:])

	c.SetFault(nil)
	assert.EqualValues(t, 1250, c.enter(token).recover().Balance)
	assert.Equal(t, "101:1250 -101:-1250 101:1250", s.player.entries())
}

func TestManyReconnectsMakeOneDeposit(t *testing.T) {
	c := newCasino(t)
	s := c.stuckDeposit(cluster.Say("{}"))
	token := s.player.token("fortune_ox")
	inParallel(300, 30, func(int) {
		_, err := c.dial(token)
		assert.Error(t, err)
	})
	assert.Equal(t, "deposit", s.player.column("transfer", "kind"))
	assertOneID(t, c.Calls("ann"))

	c.SetFault(nil)
	assert.EqualValues(t, 1250, c.enter(token).recover().Balance)
}

func TestResolveBooksACreditOnceAndSaysWhyItRefuses(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.Say("<html>"))
	const who = `"by":"olga","reason":"their support confirmed it"`

	s.signal("resolve")
	s.awaitMemo("LastResolve", "refused: the signal needs JSON")
	for _, bad := range []struct{ input, cause string }{
		{`"done"`, "must be an object"},
		{`{"outcome":"done","amount":1250}`, "by must have"},
		{`{` + who + `,"outcome":"done","sum":1250}`, `no field \"sum\"`},
		{`{` + who + `,"outcome":"done","amount":1249}`, "must be the 1250 that is owed"},
		{`{` + who + `,"outcome":"rejected"}`, "resolves only as done"},
	} {
		s.signal("resolve", bad.input)
		s.awaitMemo("LastResolve", bad.cause)
	}
	assert.Empty(t, s.auditLog())
	assert.Equal(t, "cashing_out", s.player.sessions())

	// The second signal is waiting when the first is booked.
	wallet := s.player.holdWallet()
	s.signal("resolve", `{`+who+`,"outcome":"done","amount":1250,"merchant_tx_id":"tx-77"}`)
	s.signal("resolve", `{"by":"pat","reason":"me too","outcome":"done","amount":1250}`)
	wallet.release()
	c.world.awaitWorkflowEnd(t, s.id)
	s.awaitMemo("LastResolve", "refused: the transfer is already done, as olga resolved it")
	s.player.awaitCashedOut(1250)
	assert.True(t, s.is(`merchant_tx_id = 'tx-77'`))
	keepHistory(t, s.workflow, "retry_resolved")

	_, err := c.world.temporal(t, "workflow", "signal", "--workflow-id", s.id, "--name", "resolve", "--input", `{}`)
	require.ErrorContains(t, err, "already completed")

	c.SetFault(nil)
	c.exec(`UPDATE transfer SET confirm_at = NOW() WHERE id = ? AND confirm_at IS NOT NULL`, s.transfer)
	eventually(t, "the merchant confirms it", func() bool { return s.is(`confirm_at IS NULL`) })
	assert.Equal(t, "transfer.resolved by olga: their support confirmed it", s.auditLog())
}

func TestResolveUpdateAnswersAndItsValidatorLeavesNoTrace(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.Say("<html>"))
	update := func(input ...string) (string, error) {
		return c.world.temporal(t, append([]string{"workflow", "update", "execute", "--workflow-id", s.id, "--name", "resolve"}, input...)...)
	}
	const who = `"by":"olga","reason":"their support confirmed it"`
	_, err := update()
	require.ErrorContains(t, err, "needs JSON")
	_, err = update("--input", `{`+who+`,"outcome":"done","amount":1249}`)
	require.ErrorContains(t, err, "must be the 1250 that is owed")
	history, _ := s.history()
	assert.NotContains(t, history, "UPDATE_ACCEPTED")

	answer, err := update("--input", `{`+who+`,"outcome":"done","amount":1250}`)
	require.NoError(t, err)
	assert.Contains(t, answer, "resolved as done by olga")
	c.world.awaitWorkflowEnd(t, s.id)
	s.player.awaitCashedOut(1250)
	assert.Equal(t, "transfer.resolved by olga: their support confirmed it", s.auditLog())
	keepHistory(t, s.workflow, "retry_updated")
}

func TestCallUnderWayShowsBesideTheLastFailure(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.RejectCredits)
	c.SetFault(cluster.Hang)
	defer c.SetFault(nil)
	eventually(t, "the call shows", func() bool {
		s.signal("retry")
		pending, _ := c.world.temporal(t, "workflow", "describe", "--workflow-id", s.id)
		details, _ := c.world.temporal(t, "workflow", "metadata", "--workflow-id", s.id)
		return strings.Contains(pending, "Pending Activities: 1") && strings.Contains(details, "under way since") && !strings.Contains(details, "Last error: none")
	})
}

func TestResolvedDepositThatTheMerchantContradictsIsLoggedAndCounted(t *testing.T) {
	c := newCasino(t)
	s := c.stuckDeposit(cluster.Say("{}"))
	s.signal("resolve", `{"by":"olga","reason":"a typo","outcome":"done","amount":125}`)
	s.awaitMemo("LastResolve", "resolved as done by olga")
	c.SetFault(nil)
	s.player.awaitCashedOut(125)

	c.exec(`UPDATE transfer SET confirm_at = NOW() WHERE id = ? AND confirm_at IS NOT NULL`, s.transfer)
	eventually(t, "the merchant is asked", func() bool { return s.is(`confirm_at IS NULL`) })
	assert.Contains(t, s.auditLog(), "transfer.contradicted by merchant")
	assert.Contains(t, s.auditLog(), "we hold it done with amount 125, and the merchant says done with amount 1250")
	for _, gauge := range []string{"contradicted", "disputed"} {
		assert.Regexp(t, `\nslotd_transfers_`+gauge+` [1-9]`, c.world.metrics(t))
	}
	assert.Contains(t, sharedOperator(t, staff.Viewer).Get("/transfers/"+s.transfer).Body, `"ourAmount":125,"theirStatus":"done","theirAmount":1250`)
	assert.Equal(t, "101:125 -101:-125", s.player.entries(), "a contradiction moves no money")
}

func TestDepositResolvedAsRejectedFreesThePlayer(t *testing.T) {
	c := newCasino(t)
	s := c.stuckDeposit(cluster.Down)
	s.signal("resolve", `{"by":"olga","reason":"they have blocked this id","outcome":"rejected"}`)
	s.player.awaitCashedOut(1250)

	c.SetFault(nil)
	assert.EqualValues(t, 1250, s.player.join("fortune_ox").recover().Balance)
	assert.Equal(t, "failed credited", s.player.sessions())
}

func TestHistoryStaysBoundedHoweverLongATransferIsStuck(t *testing.T) {
	c := newCasino(t)
	s := c.stuckCashout(cluster.Down)
	first := s.describe()
	for now := first; now.Execution.RunId == first.Execution.RunId; now = s.describe() {
		require.Less(t, now.HistoryLength, int64(300))
		require.NoError(t, c.world.sdk.SignalWorkflow(t.Context(), s.id, "", "retry", object{"any input": "is ignored"}))
		// A run does not end while an operator's signal waits, so each one gets its attempt first.
		eventually(t, "it is tried", func() bool { return memo(s.describe(), "Attempts") != memo(now, "Attempts") })
	}
	assert.Less(t, s.describe().HistoryLength, int64(100))
	s.awaitMemo("Owed", "1250 minor units")
	keepHistory(t, s.workflow, "retry_continued", "--run-id", first.Execution.RunId)

	c.SetFault(nil)
	s.signal("retry")
	s.player.awaitCashedOut(1250)
}

func TestRestoredDatabaseIsHeldAndNeverPaysASessionTwice(t *testing.T) {
	w := newWorld(t, cluster.Options{})
	c := w.casino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Blank))
	d := c.enter(token)
	d.finish(d.spin("a", 100).Step)
	d.Close()
	p.awaitCashedOut(900)
	paid := c.Calls("ann")[1]

	// Back to just after the deposit.
	require.NoError(t, w.Nodes[0].Stop())
	c.exec(`DELETE FROM transfer WHERE kind = 'cashout'; DELETE FROM wallet_log WHERE subject_code <> 101; UPDATE wallet SET balance = 1000, play_net = 0;
		DELETE FROM round; DELETE FROM round_step; DELETE FROM player_game; UPDATE session SET status = 'credited', reason = ''`)
	require.NoError(t, backfill.Recount(t.Context(), w.DB))
	out, err := w.Run(t.Context(), "transfers", "hold", "--by", "olga", "--reason", "restored last night's backup")
	require.NoError(t, err)
	assert.Equal(t, "Transfers are now held.\n", string(out))
	require.NoError(t, w.Nodes[0].Start(t.Context()))

	_, err = c.dial(token)
	require.ErrorIs(t, err, protocol.ErrRetry, "nobody plays with a balance that may have been paid out")
	s := stuck{workflow{c, "transfer-" + string(paid.ReqID)}, p, string(paid.ReqID)}
	s.awaitMemo("NextTry", "an operator is holding all transfers")
	s.signal("retry")
	s.signal("resolve")
	s.awaitMemo("LastResolve", "refused")
	assert.Equal(t, []merchant.Action{merchant.Debit, merchant.Credit}, p.actions())

	_, err = w.Run(t.Context(), "transfers", "release", "--by", "olga", "--reason", "reconciled")
	require.NoError(t, err)
	s.signal("retry")
	s.awaitMemo("LastError", "amount 900 is not the 1000 that we sent; then credit: HTTP status 409")
	assert.EqualValues(t, 900, p.merchantBalance())
	assert.Equal(t, 2, testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM audit_log WHERE actor = 'olga'`))
}

func temporalWebUIListsAStuckTransferAndShowsItInWords(t *testing.T) {
	c := shared.casino(t)
	s := c.stuckCashout(cluster.RejectCredits)
	b := &tab{t: t, ctx: browser(t)} // Not newTab: this page's console is not ours to answer for.
	b.resize(desktop)
	workflows := c.world.Temporal.UIURL + "/namespaces/default/workflows"

	b.open(workflows+"?query="+url.PathEscape(fmt.Sprintf(`SlotdMerchant=%d AND ExecutionStatus="Running"`, c.ID))).awaitText("table", s.id)
	b.open(fmt.Sprintf("%s/%s/%s/memo", workflows, s.id, s.describe().Execution.RunId))
	for _, words := range []string{"1250 minor units of USD", "rejected: account under review", "Attempts", "NextTry"} {
		b.awaitText("main", words)
	}
	b.saveScreenshot("temporal-memo")
}
