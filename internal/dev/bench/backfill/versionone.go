package backfill

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
)

const (
	// roundsInASession is how many each session of FillVersionOne has.
	roundsInASession = 20
	// versionOnePlayers take the sessions in turn, a batch at a time.
	versionOnePlayers = 1000
)

// FillVersionOne gives an empty database at migration 9 at least so many finished rounds, with all the rows that the first release kept for them.
// That release cannot be run to play a sample, so the rows are made up. Their sums agree, but their screens do not come from their seeds.
func FillVersionOne(ctx context.Context, dsn string, rounds int) error {
	database, err := openUnlogged(ctx, dsn)
	if err != nil {
		return err
	}
	defer database.Close()
	sessions := (rounds + roundsInASession - 1) / roundsInASession
	err = speedUpMySQL(ctx, database, func() error { return fillVersionOne(ctx, database, sessions) })
	if err != nil {
		return fmt.Errorf("fill a database of version 1: %w", err)
	}
	return nil
}

func fillVersionOne(ctx context.Context, database *db.DB, sessions int) error {
	if _, err := database.ExecContext(ctx, versionOneStart, versionOnePlayers-1, roundsInASession); err != nil {
		return err
	}
	for done := 0; done < sessions; done += versionOnePlayers {
		if _, err := database.ExecContext(ctx, versionOneBatch, done, min(versionOnePlayers, sessions-done)); err != nil {
			return err
		}
	}
	_, err := database.ExecContext(ctx, versionOneEnd)
	return err
}

// versionOneStart makes the players, and the rounds that every session plays: bets of 100, of which every fourth wins 380 and has a second step.
const versionOneStart = `
	CREATE TABLE fill_number (n INT PRIMARY KEY)
		WITH RECURSIVE c (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c WHERE n < ?) SELECT n FROM c;
	CREATE TABLE fill_round (PRIMARY KEY (k))
		SELECT n AS k, IF(n % 4 = 3, 380, 0) AS win, 10000 - 100 * (n + 1) + 380 * (n DIV 4) AS after_bet FROM fill_number WHERE n < ?;
	CREATE TABLE fill_session (id BIGINT PRIMARY KEY, uid BIGINT, at DATETIME(6));
	INSERT INTO deployment (id, currency) VALUES (1, 'USD');
	INSERT INTO merchant (id, name, wallet_url, secrets, market, rebate) VALUES (1, 'casino', 'http://127.0.0.1:0', '', '{}', '{}');
	INSERT INTO player (uid, merchant_id, merchant_uid) SELECT n + 1, 1, CONCAT('player-', n + 1) FROM fill_number;
	INSERT INTO wallet (uid) SELECT uid FROM player`

// versionOneBatch adds a session every 30 s. Its ids are worked out from the session's, and rise with time.
const versionOneBatch = `
	SET @done = ?, @rounds = (SELECT COUNT(*) FROM fill_round), @left = (SELECT 10000 + SUM(win - 100) FROM fill_round);
	TRUNCATE fill_session;
	INSERT INTO fill_session SELECT @done + n + 1, n + 1, TIMESTAMP '2025-01-01 00:00:00' + INTERVAL (@done + n) * 30 SECOND FROM fill_number WHERE n < ?;

	INSERT INTO session (id, uuid, uid, game_id, status, reason, client, connected_at, created_at, updated_at)
	SELECT id, ` + randomUUID + `, uid, 'fortune_ox', 'cashed_out', 'left', ` + randomUUID + `, at, at, at + INTERVAL 25 SECOND FROM fill_session;

	INSERT INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, amount, merchant_tx_id, attempts, tried_at, created_at, finished_at)
	SELECT ` + randomUUID + `, id, IF(n, 'cashout', 'deposit'), 'done', uid, 1, CONCAT('player-', uid), 'fortune_ox', 'USD', IF(n, @left, 10000), id * 2 + n, 1,
		at + INTERVAL n * 25 SECOND, at + INTERVAL n * 25 SECOND, at + INTERVAL n * 25 SECOND
	FROM fill_session JOIN fill_number ON n < 2;

	INSERT INTO round (id, uid, game_id, req_id, merchant_id, session_id, status, bet, total_win, paid_win, steps, revealed_step, math_id, table_id, seed,
		jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_owner, water_level, water_change, created_at, updated_at, settled_at)
	SELECT (id - 1) * @rounds + k + 1, uid, 'fortune_ox', ` + randomReqID + `, 1, id, 'settled', 100, win, win, 1 + (win > 0), win > 0, 1, 'calm.mid', RANDOM_BYTES(32),
		10000, 0, 0, 9700, 0, 0, 960000 - win * 10000, at + INTERVAL k SECOND, at + INTERVAL k SECOND, at + INTERVAL k SECOND
	FROM fill_session JOIN fill_round ORDER BY id, k;

	INSERT INTO round_step (round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win, paid_at, paid_by)
	SELECT (id - 1) * @rounds + k + 1, n, 1, 0, 0, '[["gold","Q","Q","A","J"],["K","J","A","ox","scatter"],["gold","A","A","J","A"]]',
		IF(win > 0 AND n = 0, '[{"symbol":"A","count":3,"cells":[[2,1],[1,2],[0,3]],"win":380}]', '[]'), 100, IF(n, 0, win), 0, at + INTERVAL k SECOND, 'ack'
	FROM fill_session JOIN fill_round JOIN fill_number ON n <= (win > 0) AND n < 2 ORDER BY id, k, n;

	INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at)
	SELECT uid, id, code, IF(k IS NULL, id, (id - 1) * @rounds + k + 1), 0, amount, balance, at + INTERVAL place DIV 2 SECOND
	FROM fill_session JOIN (
		SELECT -1 AS place, NULL AS k, 101 AS code, 10000 AS amount, 10000 AS balance
		UNION ALL SELECT 2 * k, k, -201, -100, after_bet FROM fill_round
		UNION ALL SELECT 2 * k + 1, k, 201, win, after_bet + win FROM fill_round WHERE win > 0
		UNION ALL SELECT 50, NULL, -101, -@left, 0) entries
	ORDER BY id, place`

const versionOneEnd = `
	DROP TABLE fill_number, fill_round, fill_session;
	INSERT INTO feed SELECT 1, 'rounds', id, id FROM round;
	INSERT INTO feed SELECT 1, 'transfers', ROW_NUMBER() OVER (ORDER BY finished_at), id FROM transfer;
	INSERT INTO ledger_day SELECT 1, DATE(created_at), subject_code, SUM(amount) FROM wallet_log GROUP BY 2, 3;
	INSERT INTO transfer_day SELECT 1, DATE(finished_at), kind, COUNT(*), SUM(amount) FROM transfer GROUP BY 2, 3;
	INSERT INTO play_hour
		SELECT 'fortune_ox', DATE_FORMAT(created_at, '%Y-%m-%d %H:00:00'), 1, 1, 'calm.mid', COUNT(*), SUM(bet), SUM(total_win),
			SUM(jackpot_contribution), 0, SUM(POW(bet, 2)), SUM(POW(total_win, 2))
		FROM round GROUP BY 2;
	INSERT INTO water_snapshot SELECT created_at, 0, game_id, 0 FROM session WHERE id % 2 = 1;
	UPDATE deployment SET next_round_id = (SELECT MAX(id) + 1 FROM round)`
