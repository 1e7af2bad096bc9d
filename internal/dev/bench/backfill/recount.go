package backfill

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
)

// Recount makes the rollups and the feeds again, after rows were written past the outbox.
// It numbers the feeds afresh, so it is only for a throwaway database in which nobody is playing.
func Recount(ctx context.Context, database *db.DB) error {
	if _, err := database.ExecContext(ctx, recount); err != nil {
		return fmt.Errorf("count the reports again: %w", err)
	}
	return nil
}

const recount = `
	BEGIN;
	UPDATE turnstile SET name = name WHERE name = 'outbox';
	DELETE FROM outbox; DELETE FROM ledger_day; DELETE FROM transfer_day; DELETE FROM play_hour; DELETE FROM feed; DELETE FROM overnight;

	INSERT INTO ledger_day (merchant_id, currency, day, subject_code, amount)
		SELECT p.merchant_id, p.currency, DATE(l.created_at), l.subject_code, SUM(l.amount)
		FROM wallet_log l STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = l.uid GROUP BY 1, 2, 3, 4;
	DELETE FROM game_day; DELETE FROM jackpot_day;
	INSERT INTO game_day
		SELECT r.merchant_id, r.currency, DATE(l.created_at), r.game_id, l.subject_code, SUM(l.amount)
		FROM wallet_log l STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = l.subject_code AND s.cause = 'round'
			STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id GROUP BY 1, 2, 3, 4, 5;
	INSERT INTO jackpot_day
		SELECT merchant_id, currency, DATE(created_at), SUM(jackpot_contribution), SUM(jackpot_win), SUM(jackpot_reseed)
		FROM round WHERE merchant_id <> 0 GROUP BY 1, 2, 3;
	INSERT INTO transfer_day (merchant_id, currency, day, kind, transfers, amount)
		SELECT merchant_id, currency, DATE(finished_at), kind, COUNT(*), SUM(amount) FROM transfer WHERE status = 'done' GROUP BY 1, 2, 3, 4;
	INSERT INTO play_hour (game_id, hour, merchant_id, currency, math_id, table_id, rounds, bet, win, contribution, rebate, bet_squares, win_squares)
		SELECT game_id, DATE_FORMAT(created_at, '%Y-%m-%d %H:00:00'), merchant_id, currency, math_id, table_id, COUNT(*), SUM(bet),
			SUM(total_win - jackpot_win), SUM(jackpot_contribution), SUM(bet * rebate_rate), SUM(POW(bet, 2)), SUM(POW(total_win - jackpot_win, 2))
		FROM round GROUP BY 1, 2, 3, 4, 5, 6;

	INSERT INTO feed
		SELECT merchant_id, 'rounds', ROW_NUMBER() OVER (PARTITION BY merchant_id ORDER BY id), id FROM round WHERE status <> 'open';
	INSERT INTO feed
		SELECT merchant_id, 'transfers', ROW_NUMBER() OVER (PARTITION BY merchant_id ORDER BY finished_at), id FROM transfer WHERE next_try_at IS NULL;
	INSERT INTO overnight SELECT merchant_id, 'rounds', DATE(settled_at), id FROM round WHERE DATE(settled_at) > DATE(created_at);
	INSERT INTO overnight SELECT merchant_id, 'transfers', DATE(finished_at), id FROM transfer WHERE DATE(finished_at) > DATE(created_at);
	COMMIT`
