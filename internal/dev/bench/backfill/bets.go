package backfill

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/bet"
)

// betsPerCopy bounds a transaction, and the outbox's rows.
const betsPerCopy = 1000

// CopyBet has so many new players each deposit the stake of an open single, bet it the same way, and leave.
// The outbox hears of it all as it would have. Nothing else may add players, sessions or bets meanwhile.
func CopyBet(ctx context.Context, database *db.DB, model bet.ID, copies int) error {
	for ; copies > 0; copies -= betsPerCopy {
		if _, err := database.ExecContext(ctx, copyBet, model, min(copies, betsPerCopy)); err != nil {
			return fmt.Errorf("copy bet %d: %w", model, err)
		}
	}
	return nil
}

const copyBet = `
	SET @model = ?, @copies = ?, @first = GREATEST((SELECT MAX(uid) FROM player), (SELECT MAX(id) FROM session), (SELECT MAX(id) FROM bet));
	CREATE TEMPORARY TABLE copy
		WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < @copies)
		SELECT @first + n AS id, CAST(UUID() AS CHAR(36)) COLLATE utf8mb4_0900_bin AS name, merchant_id, stake, currency, NOW(6) AS at
		FROM count JOIN bet ON bet.id = @model;
	BEGIN;

	INSERT INTO player (uid, merchant_id, merchant_uid, currency) SELECT id, merchant_id, name, currency FROM copy;
	INSERT INTO wallet (uid, play_net) SELECT id, -stake FROM copy;
	INSERT INTO session (id, uuid, uid, game_id, status, reason, created_at, updated_at) SELECT id, name, id, 'sports', 'cashed_out', 'left', at, at FROM copy;
	INSERT INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, amount, created_at, finished_at)
		SELECT name, id, 'deposit', 'done', id, merchant_id, name, 'sports', currency, stake, at, at FROM copy;
	INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at) SELECT id, id, 101, id, 0, stake, stake, at FROM copy;
	INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at) SELECT id, id, -501, id, 1, -stake, 0, at FROM copy;

	INSERT INTO bet (id, ticket_id, uid, merchant_id, req_id, request_hash, stake, currency, odds_change, rules_version, max_return, possible_return,
			decider, placement, funds, version, placed_at)
		SELECT c.id, c.name, c.id, b.merchant_id, req_id, request_hash, b.stake, b.currency, odds_change, rules_version, max_return, possible_return,
			decider, placement, funds, version, at
		FROM copy c JOIN bet b ON b.id = @model;
	INSERT INTO bet_leg (bet_id, leg, uid, market_id, outcome_id, asked_odds, odds, message_id, selection)
		SELECT id, leg, id, market_id, outcome_id, asked_odds, odds, message_id, selection FROM copy JOIN bet_leg ON bet_id = @model;
	INSERT INTO bet_operation (bet_id, number, kind, amount, wallet, debt, result, reverses, basis, created_at)
		SELECT id, number, kind, amount, wallet, debt, result, reverses, basis, at FROM copy JOIN bet_operation ON bet_id = @model;
	UPDATE bet_liability l JOIN bet_leg USING (outcome_id) JOIN bet b ON b.id = bet_id SET l.amount = l.amount + @copies * (possible_return - stake) WHERE b.id = @model;

	INSERT INTO outbox (topic, events) SELECT 'transfers', JSON_ARRAYAGG(name) FROM copy;
	INSERT INTO outbox (topic, events)
		SELECT 'entries', JSON_ARRAYAGG(JSON_OBJECT('uid', id, 'day', CONCAT(DATE(at)), 'subject', code, 'cause', id, 'amount', SIGN(code) * stake))
		FROM copy JOIN subject ON code IN (101, -501);
	INSERT INTO outbox (topic, events)
		SELECT 'items', JSON_ARRAYAGG(JSON_OBJECT('merchant', merchant_id, 'feed', 'bets', 'id', CONCAT(id, '.', number))) FROM copy JOIN bet_operation ON bet_id = @model;
	INSERT INTO outbox (topic, events)
		SELECT 'figures', JSON_ARRAYAGG(JSON_OBJECT('merchant', merchant_id, 'day', CONCAT(CURDATE()), 'field', field, 'amount', @copies * stake))
		FROM bet, (SELECT 'sportsStakes' AS field UNION SELECT 'sportsOpenStakes') fields WHERE id = @model;
	COMMIT;
	DROP TEMPORARY TABLE copy`
