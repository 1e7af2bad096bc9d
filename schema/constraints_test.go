package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestMySQLItselfRefusesWhatWouldLoseMoney(t *testing.T) {
	t.Parallel()
	const (
		entry    = `INSERT INTO wallet_log (uid, session_id, created_at, subject_code, cause_id, cause_step, amount, balance_after) VALUES (1, 1, NOW(), `
		session  = `INSERT INTO session (uuid, uid, game_id, created_at, updated_at, status) VALUES (UUID(), 1, 'g', NOW(), NOW(), `
		transfer = `INSERT INTO transfer (id, session_id, uid, merchant_id, merchant_uid, game_id, currency, created_at, kind, status, amount, next_try_at)
			VALUES (UUID(), 1, 1, 1, 'a', 'g', 'USD', NOW(), `
		round = `INSERT INTO round (uid, game_id, merchant_id, currency, session_id, status, bet, total_win, steps, math_id, table_id, seed,
				jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at, id, req_id)
			VALUES (1, 'g', 1, 'USD', 1, 'open', 10, 50, 2, 1, 't', '', 0, 0, 0, 9700, 0, NOW(), NOW(), `
	)
	database := testbed.DB(t) // Its own, so that the first ids are 1.
	testbed.NewPlayer(t, database)
	for _, allowed := range []string{
		session + `'credited')`, session + `'cashed_out')`, session + `'cashed_out')`, session + `'failed')`,
		entry + `201, 7, 0, 5, 5)`, entry + `201, 7, 1, 5, 10)`, entry + `202, 7, 1, 5, 15)`,
		transfer + `'deposit', 'done', 0, NULL)`, transfer + `'win', 'done', 0, NULL)`,
		round + `1, 'r')`, round + `2, 'R')`, round + `3, 'r ')`, `INSERT INTO open_round VALUES (1, 'g', 1)`,
	} {
		testbed.Exec(t, database, allowed)
	}

	for statement, constraint := range map[string]string{
		entry + `201, 7, 0, 6, 21)`:                                 "wallet_log_cause",
		entry + `201, 8, 0, -5, 10)`:                                "wallet_log_sign",
		entry + `-201, 8, 0, 5, 20)`:                                "wallet_log_sign",
		entry + `201, 8, 0, 0, 15)`:                                 "wallet_log_sign",
		entry + `-201, 8, 0, -16, -1)`:                              "wallet_log_balance",
		entry + `999, 8, 0, 5, 20)`:                                 "wallet_log_subject",
		`UPDATE wallet SET balance = -1`:                            "wallet_balance",
		`UPDATE wallet SET balance = 1 << 53`:                       "wallet_balance",
		session + `'pending')`:                                      "session_one_open",
		session + `'credited')`:                                     "session_one_open",
		session + `'cashing_out')`:                                  "session_one_open",
		transfer + `'deposit', 'new', 0, NOW())`:                    "transfer_one_of_a_kind",
		transfer + `'cashout', 'new', 0, NOW())`:                    "transfer_amount",
		transfer + `'cashout', 'failed', 5, NULL)`:                  "transfer_owed_never_fails",
		transfer + `'cashout', 'rejected', 5, NULL)`:                "transfer_unfinished_is_due",
		transfer + `'win', 'failed', 5, NULL)`:                      "transfer_owed_never_fails",
		transfer + `'win', 'rolled_back', 5, NULL)`:                 "transfer_owed_never_fails",
		transfer + `'win', 'new', 5, NOW())`:                        "transfer_one_of_a_kind",
		round + `4, 'r')`:                                           "round_request",
		`UPDATE round SET paid_win = 51`:                            "round_amounts",
		`UPDATE round SET revealed_step = 2`:                        "round_revealed",
		`UPDATE round SET status = 'settled'`:                       "round_closed_is_paid",
		`INSERT INTO open_round VALUES (1, 'g', 2)`:                 "open_round.PRIMARY",
		`INSERT INTO jackpot_pool VALUES ('g', 0, -1, 0, 'USD', 0)`: "jackpot_pool_amount",
		`INSERT INTO deployment (id, currency) VALUES (2, 'EUR')`:   "deployment_is_single",
	} {
		_, err := database.ExecContext(t.Context(), statement)
		assert.ErrorContains(t, err, constraint, statement)
	}
}
