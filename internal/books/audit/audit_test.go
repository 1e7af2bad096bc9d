package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// addGameOfChance adds a game in which, unlike in the templates, the seed matters: it has 8^8 screens.
func addGameOfChance(t *testing.T, f *fixture.Fixture) ids.Game {
	reels := strings.Repeat(`["A", "B", "B", "B", "B", "B", "B", "B"],`, 8)
	added, err := f.Catalog.AddGame(t.Context(), testbed.Author, catalog.Files{
		Paytable: []byte(`{"gameId": "chance", "version": 1, "grid": {"rows": 8, "cols": 8}, "symbols": ["A", "B"],
			"pays": {"A": {"8": 100}}, "lines": 1, "paylines": [[0, 0, 0, 0, 0, 0, 0, 0]]}`),
		Strips: []byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [` + reels + `]}}}`),
	}, catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)
	return added.ID
}

// keepBooks has the real code leave every state of a session, a transfer and a
// round. It returns SQL that gives names to some of their ids.
func keepBooks(t *testing.T, f *fixture.Fixture) (names string) {
	saga, lucky := f.Game(testbed.Saga), f.Game(testbed.Lucky)

	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 125}} })

	playing := f.Admit(saga, 1000)
	settled := playing.Finish(playing.Spin(100))
	open := playing.Next(playing.Spin(20))

	gone := f.Admit(lucky, 1000)
	hit := gone.Finish(gone.Spin(200))
	gone.CashOut()

	late := f.Admit(saga, 100)
	neglected := late.AgePastTimeout(late.Spin(100).Round)
	late.CashOut()
	paying, err := f.Dealer.SettleRound(t.Context(), neglected)
	require.NoError(t, err)
	require.NotNil(t, paying)

	chance := f.Admit(addGameOfChance(t, f), 100).Spin(100)

	f.Follow() // What comes next stays in the outbox.

	broke := f.Launch(saga, 0)
	require.Equal(t, cashier.NoBalance, broke.Connect())
	pending := f.Launch(saga, 500)
	pending.Arrive()
	owed := f.Admit(saga, 700)
	f.Wallet.Fail(merchant.Credit, fixture.Reject)
	f.Attempt(*f.Drain(owed.Close()))
	for key, player := range map[string]ids.Player{"paid": broke.ID, "waits": owed.ID} {
		_, err := f.Office().Adjust(t.Context(), testbed.Author, key, office.Adjustment{Player: player, Subject: "gift", Amount: 50})
		require.NoError(t, err)
	}
	f.Wallet.Fail(merchant.Debit, fixture.Reject)
	require.Equal(t, cashier.Denied, f.Launch(saga, 500).Connect())

	return fmt.Sprintf(`SET @playing = %d, @gone = %d, @broke = %d, @pending = %d, @owed = %d, @settled = %d, @open = %d, @hit = %d, @chance = %d;`,
		playing.ID, gone.ID, broke.ID, pending.ID, owed.ID, settled.Round, open.Round, hit.Round, chance.Round)
}

// backUp copies every table, and returns a function that gives the SQL to put back those that a statement names.
func backUp(t *testing.T, database *db.DB) (undo func(damage string) string) {
	restore := map[string]string{}
	for _, table := range testbed.Column[string](t, database, `SHOW TABLES`) {
		columns := testbed.Get[string](t, database, `
			SELECT GROUP_CONCAT(column_name) FROM information_schema.columns
			WHERE table_schema = DATABASE() AND table_name = ? AND generation_expression = ''`, table)
		testbed.Exec(t, database, fmt.Sprintf(`CREATE TABLE copy_of_%[1]s SELECT %[2]s FROM %[1]s`, table, columns))
		restore[table] = fmt.Sprintf(`DELETE FROM %[1]s; INSERT INTO %[1]s (%[2]s) SELECT %[2]s FROM copy_of_%[1]s;`, table, columns)
	}
	return func(damage string) (statements string) {
		for word := range strings.FieldsSeq(damage) {
			statements += restore[word]
		}
		return `SET foreign_key_checks = 0; BEGIN;` + statements + `COMMIT; SET foreign_key_checks = 1`
	}
}

func run(t *testing.T, database *db.DB) audit.Report {
	t.Helper()
	report, err := all.Audit(t.Context(), database, func(string) {})
	require.NoError(t, err)
	return report
}

func TestEveryRuleCatchesItsCorruption(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	f := fixture.New(t, testbed.Open(t, dsn))
	names := holdCompetitions(t, dsn)
	holdLuckyDraw(t, dsn)
	names += holdBets(t, dsn)
	closeMonths(t, f)
	names += keepBooks(t, f)
	clean := run(t, f.DB)
	require.Empty(t, clean.Violations)
	assert.Subset(t, clean.Checked, map[string]int64{"wallet": 12, "session": 14, "transfer": 16, "payment": 14, "round": 11})

	clean.Rules = slices.DeleteFunc(clean.Rules, func(rule string) bool {
		return corruptions[rule] == nil && promotionCorruptions[rule] == nil && (freeRoundCorruptions[rule] != nil || seamlessCorruptions[rule] != nil || fairCorruptions[rule] != nil || restoreCorruptions[rule] != nil)
	})

	undo := backUp(t, f.DB)
	testbed.Exec(t, f.DB, `ALTER TABLE wallet DROP CHECK wallet_balance; ALTER TABLE wallet_log DROP CHECK wallet_log_balance;
		ALTER TABLE campaign_stock DROP CHECK campaign_stock_is_never_oversold; ALTER TABLE bet DROP CHECK bet_states`)
	require.Len(t, clean.Rules, len(corruptions)+len(promotionCorruptions)+len(sportsCorruptions)+len(invoiceCorruptions))
	for _, rule := range clean.Rules {
		t.Run(rule, func(t *testing.T) {
			cases := slices.Concat(corruptions[rule], promotionCorruptions[rule], sportsCorruptions[rule], invoiceCorruptions[rule])
			require.NotEmpty(t, cases, "no corruption tests this rule")
			for _, c := range cases {
				testbed.Exec(t, f.DB, names+c.damage)
				found, err := audit.CheckRule(t.Context(), f.DB, all.New(all.Core{}).Joined.AuditRules, rule)
				testbed.Exec(t, f.DB, undo(c.damage))
				require.NoError(t, err)
				assert.Contains(t, strings.Join(found, "\n"), c.detail, c.damage)
			}
		})
	}
	f.RequireCleanAudit()
}

func TestBalancesAreFollowedAlikeInAnyNumberOfPasses(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Blank)
	players := []*fixture.Player{f.Admit(game, 1000), f.Admit(game, 2000), f.Admit(game, 3000)}
	var want []string
	for i, p := range players {
		p.Finish(p.Spin(100))
		testbed.Exec(t, f.DB, `UPDATE wallet_log SET balance_after = 1 WHERE uid = ? AND amount < 0`, p.ID)
		entry := testbed.Get[int](t, f.DB, `SELECT MAX(id) FROM wallet_log`)
		want = append(want, fmt.Sprintf("entry %d of player %d ends at 1, not %d", entry, p.ID, 1000*i+900))
	}
	for passes := 1; passes <= 4; passes++ {
		found, err := audit.FollowBalancesIn(t.Context(), f.DB, passes)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, found, passes)
	}
}

func TestAuditIsCleanWhilePlayGoesOn(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 10 {
			report, err := all.Audit(t.Context(), f.DB, func(string) {})
			assert.NoError(t, err)
			assert.Empty(t, report.Violations)
		}
	}()
	for {
		p.Finish(p.Spin(100))
		p.CashOut()
		p.Connect()
		select {
		case <-done:
			return
		default:
		}
	}
}

func TestAuditReadsOneSnapshotAndLocksNothing(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	report, err := all.Audit(t.Context(), f.DB, func(string) {
		p.Finish(p.Spin(100))
		testbed.Exec(t, f.DB, `UPDATE wallet SET balance = balance + 1`)
	})
	require.NoError(t, err)
	assert.Empty(t, report.Violations)
	assert.NotEmpty(t, run(t, f.DB).Violations, "the next audit sees the damage")
}

func TestRedrawReachesEveryPageAndReportsAtMostAHundred(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Blank), 1000)
	p.Finish(p.Spin(100))
	// The first round is doubled until there are 1,024, none of them paid for.
	for n := 1; n < 1024; n *= 2 {
		testbed.Exec(t, f.DB, `
			CREATE TEMPORARY TABLE r SELECT * FROM round; UPDATE r SET id = id + ?, req_id = id; INSERT INTO round SELECT * FROM r;
			CREATE TEMPORARY TABLE s SELECT * FROM round_step; UPDATE s SET round_id = round_id + ?; INSERT INTO round_step SELECT * FROM s;
			DROP TEMPORARY TABLE r, s`, n, n)
	}
	testbed.Exec(t, f.DB, `UPDATE round_step SET grid = '[]' WHERE round_id IN (1000, 1001, 1024)`)

	found := map[string]int{}
	for _, v := range run(t, f.DB).Violations {
		found[v.Rule]++
	}
	assert.Equal(t, 3, found["round_draws_the_same"])
	assert.Equal(t, 100, found["round_has_one_bet"])

	// Long rounds end a page early.
	testbed.Exec(t, f.DB, `UPDATE round SET steps = 1000 WHERE id > 990`)
	redrawn := slices.DeleteFunc(run(t, f.DB).Violations, func(v audit.Violation) bool { return v.Rule != "round_draws_the_same" })
	assert.Len(t, redrawn, 3)
}
