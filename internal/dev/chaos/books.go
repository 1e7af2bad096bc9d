package chaos

import (
	"cmp"
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// books is what the platform and the merchant have stored about one player.
type books struct {
	rounds          []round
	steps           []step
	entries         []entry
	ours, theirs    []movement
	merchantBalance money.Amount
	deposited       money.Amount // At the merchant, during the run.
	topUps          int
	dropped         int                // The rounds whose steps were drawn again.
	heard           []merchant.Request // Every call that came to the merchant.
	rolledBack      []string           // The ids of the bets that slotd holds to be so.
}

type round struct {
	id       ids.Round
	reqID    string
	game     ids.Game
	bet      money.Amount
	mode     string
	seamless bool // Its session is.
}

type step struct {
	stepKey
	grid, wins, extras string
	win, jackpotWin    money.Amount
	paidBy             string
}

type entry struct {
	subject ledger.Subject
	stepKey
	amount, balanceAfter money.Amount
}

// movement is a transfer that one side holds to be done.
type movement struct {
	id, action string
	amount     money.Amount
}

func movementFields(m *movement) []any { return []any{&m.id, &m.action, &m.amount} }

func (r *run) readBooks(ctx context.Context, versions *catalog.Catalog, p *player) (b books, err error) {
	uid := p.uid
	var errs [10]error
	b.rounds, errs[0] = db.All(ctx, r.DB, func(r *round) []any { return []any{&r.id, &r.reqID, &r.game, &r.bet, &r.mode, &r.seamless} },
		`SELECT r.id, req_id, r.game_id, bet, IFNULL(bet_mode, ''), s.seamless FROM round r JOIN session s ON s.id = r.session_id WHERE r.uid = ?`, uid)
	b.steps, errs[1] = db.All(ctx, r.DB, func(s *step) []any {
		return []any{&s.round, &s.step, &s.grid, &s.wins, &s.extras, &s.win, &s.jackpotWin, &s.paidBy}
	},
		`SELECT round_id, step, grid, wins, IFNULL(extras, ''), win, s.jackpot_win, COALESCE(paid_by, '')
		FROM round r JOIN round_step s ON s.round_id = r.id WHERE uid = ?`, uid)
	b.entries, errs[2] = db.All(ctx, r.DB, func(e *entry) []any { return []any{&e.subject, &e.round, &e.step, &e.amount, &e.balanceAfter} },
		`SELECT subject_code, cause_id, cause_step, amount, balance_after FROM wallet_log WHERE uid = ? ORDER BY id`, uid)
	b.ours, errs[3] = db.All(ctx, r.DB, movementFields, `SELECT id, kind, amount FROM transfer WHERE uid = ? AND status = 'done'`, uid)
	for i, m := range b.ours {
		b.ours[i].action = string(cashier.Kind(m.action).Action())
	}
	b.theirs, errs[4] = db.All(ctx, r.DB, movementFields,
		`SELECT req_id, action, amount FROM `+p.merchant.Name+`.transfer WHERE player = ? AND status = 'done'`, p.name)
	b.merchantBalance, errs[5] = db.One(ctx, r.DB, db.Value[money.Amount],
		`SELECT balance FROM `+p.merchant.Name+`.account WHERE player = ?`, p.name)
	b.deposited, errs[6] = db.One(ctx, r.DB, db.Value[money.Amount],
		`SELECT IFNULL(SUM(amount), 0) FROM `+p.merchant.Name+`.deposit WHERE player = ?`, p.name)
	b.topUps, errs[7] = db.One(ctx, r.DB, db.Value[int], `SELECT COUNT(*) FROM transfer WHERE uid = ? AND top_up > 0 AND amount > 0`, uid)
	b.rolledBack, errs[8] = db.All(ctx, r.DB, db.Value[string], `SELECT id FROM transfer WHERE uid = ? AND status = 'rolled_back'`, uid)
	errs[9] = b.addDroppedSteps(ctx, r.DB, versions)
	b.heard = p.merchant.Calls(p.name)
	return b, cmp.Or(errs[:]...)
}

// addDroppedSteps draws those of the rounds that had none stored.
func (b *books) addDroppedSteps(ctx context.Context, from db.Reader, versions *catalog.Catalog) error {
	stored := map[ids.Round]bool{}
	for _, s := range b.steps {
		stored[s.round] = true
	}
	var without []ids.Round
	for _, r := range b.rounds {
		if !stored[r.id] {
			without = append(without, r.id)
		}
	}
	dropped, err := play.ReadDropped(ctx, from, versions, without...)
	for _, round := range dropped {
		steps, err := round.Steps()
		if err != nil {
			return err
		}
		for s := range steps {
			paidBy := "timeout"
			if s.Index < round.Acked {
				paidBy = "ack"
			}
			b.steps = append(b.steps, step{stepKey{s.Round, s.Index}, s.Grid, s.Wins, s.Extras, s.Win, s.JackpotWin, paidBy})
		}
	}
	b.dropped = len(dropped)
	return err
}
