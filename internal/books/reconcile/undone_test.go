package reconcile_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestRolledBackBetMayBeListedOrNotButNeverAlone(t *testing.T) {
	w := newWorld(t)
	w.SetWalletKind(merchant.SeamlessWallet)
	p := w.Admit(w.Game(testbed.Saga), 1000)
	p.Finish(p.Spin(100))
	p.AwaitTransfers("bet done 100", "win done 1100")
	w.Wallet.Fail(merchant.Bet, fixture.LoseReply)
	fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 20})
	p.AttemptAll()
	id := testbed.Column[string](t, w.DB, `SELECT id FROM transfer WHERE uid = ? ORDER BY created_at`, p.ID)
	const at = "2026-03-04 12:00:00"
	testbed.Exec(t, w.DB, `UPDATE transfer SET created_at = ?, finished_at = ?, merchant_uid = 'ann' WHERE uid = ?`, at, at, p.ID)
	row := func(i int, action string, amount int, status string) string {
		return fmt.Sprintf("%s,%s,,%d,USD,ann,%s,%s\n", id[i], action, amount, status, at)
	}
	bet, charged := row(0, "bet", 100, "done"), row(2, "bet", 20, "done")
	round := bet + row(1, "win", 1100, "done")
	for rows, want := range map[string][]string{
		round: nil,
		round + charged + row(3, "rollback", 20, "done"):                    nil,
		round + row(2, "bet", 20, "cancelled"):                              nil,
		round + row(2, "bet", 0, "rejected") + row(3, "refund", 20, "done"): nil,
		round + row(3, "rollback", 0, "done"):                               nil,

		bet:             {id[1]},
		round + charged: {id[3]},
		round + charged + row(3, "rollback", 0, "done"):  {id[3]},
		round + charged + row(3, "rollback", 19, "done"): {id[3]},
		bet + row(1, "bet", 1100, "done"):                {id[1]},
	} {
		result := w.mustCompare(header+rows, "UTC", "2026-03-04", "2026-03-04")
		assert.Equal(t, want, append(idsOf(result.Missing), idsOf(result.Different)...), rows)
		assert.Equal(t, len(want), result.Discrepancies(), result.Text())
	}
}
