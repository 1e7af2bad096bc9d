package audit_test

// corruption is damage to named rows, and a part of the report that only the intended query of a rule can give.
type corruption struct{ damage, detail string }

// corruptions has those of each rule of the money, for the rows that keepBooks names.
var corruptions = map[string][]corruption{
	"balance_is_sum_of_entries": {
		{`UPDATE wallet SET balance = balance + 1 WHERE uid = @playing`, "has 2001 but entries that sum to 2000"},
		{`UPDATE wallet SET balance = 5 WHERE uid = @pending`, "has 5 but entries that sum to 0"},
		{`UPDATE wallet SET demo = TRUE WHERE uid = @playing`, "not what its last entry left"},
		{`UPDATE wallet SET play_net = 0 WHERE uid = @playing`, "a net win of 0 but bets and wins that sum to 1000"},
		{`UPDATE wallet_log SET session_id = (SELECT id FROM session WHERE uid = @gone) WHERE uid = @playing`, "not in a session of its player"},
	},
	"demo_money_stays_apart": {
		{`UPDATE wallet SET demo = TRUE WHERE uid = @playing`, "is a live one, and their wallet is not"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @playing`, "nothing will remove"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @playing`, "has an entry in the real ledger"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @pending`, "has a session"},
		{`UPDATE player SET realm = 'demo' WHERE uid = @owed`, "has a payment"},
		{`UPDATE round SET merchant_id = 0 WHERE id = @settled`, "or earned a rebate"},
		{`INSERT INTO demo_log SELECT * FROM wallet_log WHERE uid = @gone`, "belongs to no demo"},
	},
	"balance_after_follows": {
		{`UPDATE wallet_log SET balance_after = 901 WHERE subject_code = -201 AND cause_id = @settled`, "ends at 901, not 900"},
		{`UPDATE wallet_log SET balance_after = balance_after + 1 WHERE uid = @playing`, "ends at 1001, not 1000"},
	},
	"no_negative_balance": {
		{`UPDATE wallet SET balance = -1 WHERE uid = @gone`, "has -1"},
		{`UPDATE wallet_log SET balance_after = -1 WHERE uid = @gone`, "ends at -1"},
	},
	"round_has_one_bet": {
		{`DELETE FROM wallet_log WHERE subject_code = -201 AND cause_id = @open`, "bet 20 but has an entry of nothing"},
		{`UPDATE wallet_log SET amount = -19 WHERE subject_code = -201 AND cause_id = @open`, "bet 20 but has an entry of -19"},
		{`UPDATE wallet_log SET uid = @gone WHERE subject_code = -201 AND cause_id = @open`, "bet 20 but has an entry of nothing"},
		{`DELETE FROM round WHERE id = @settled`, "the bet of no round"},
		{again + `-201, cause_id, 1, amount, 0, NOW() FROM wallet_log WHERE subject_code = -201`, "the bet of no round"},
	},
	"paid_win_has_one_entry": {
		{`DELETE FROM wallet_log WHERE subject_code = 201 AND cause_id = @settled AND cause_step = 1`, "paid 600 and a jackpot of 0 but has entries of 0 and 0"},
		{`UPDATE wallet_log SET amount = 7 WHERE subject_code = 202`, "has entries of 200 and 7"},
		{again + `201, cause_id, 1, 120, 0, NOW() FROM wallet_log WHERE subject_code = 201 AND cause_id = @open`, "the win of no paid step"},
		{`UPDATE wallet_log SET uid = @playing WHERE subject_code = 202`, "the win of no paid step"},
	},
	"round_matches_steps": {
		{`UPDATE round SET total_win = total_win + 1 WHERE id = @open`, "differ from its steps"},
		{`UPDATE round SET paid_win = 0 WHERE id = @open`, "differ from its steps"},
		{`UPDATE round SET revealed_step = 2 WHERE id = @open`, "differ from its steps"},
		{`UPDATE round SET jackpot_win = 1 WHERE id = @hit`, "differ from its steps"},
		{`DELETE FROM round_step WHERE round_id = @open AND step = 6`, "differ from its steps"},
		{`DELETE FROM round_step WHERE round_id = @open`, "differ from its steps"},
		{`DELETE FROM open_round`, "cannot be found by its player"},
		{`INSERT INTO open_round SELECT uid, game_id, id FROM round WHERE id = @hit`, "not their open round"},
	},
	"transfer_matches_entry": {
		{`UPDATE transfer SET amount = 999 WHERE uid = @playing`, "of 999 is done but has an entry of 1000"},
		{`UPDATE transfer SET amount = 701 WHERE uid = @owed AND kind = 'cashout'`, "of 701 is rejected but has an entry of -700"},
		{`UPDATE transfer SET status = 'failed' WHERE uid = @playing`, "is failed but has an entry of 1000"},
		{`DELETE FROM wallet_log WHERE subject_code = -101`, "has an entry of nothing"},
		{`DELETE FROM transfer WHERE uid = @playing`, "belongs to no transfer"},
		{`UPDATE transfer SET merchant_uid = 'another' WHERE uid = @playing`, "names another account"},
		{`DELETE FROM transfer WHERE uid = @owed AND kind = 'cashout'`, "belongs to no transfer"},
	},
	"top_up_holds_its_session": {
		{`UPDATE transfer SET top_up = 1 WHERE uid = @playing`, "is done, which does not fit its session"},
		{`UPDATE transfer SET top_up = 1 WHERE uid = @pending`, "is new, which does not fit its session"},
		{`UPDATE session SET topping_up = TRUE WHERE uid = @playing`, "lacks its top-up"},
		{`UPDATE payment SET subject_code = 102 WHERE uid = @broke`, "is the money of no top-up"},
	},
	"sent_call_has_address": {
		{`UPDATE transfer SET wallet_url = '' WHERE uid = @owed`, "is rejected and does not say where it was sent"},
		{`UPDATE transfer SET moved_by = (SELECT MIN(id) FROM staff_request) WHERE uid = @owed`, "moved to an address that no two people agreed on"},
		{`UPDATE draw_award SET moved_by = 0`, "moved to an address that no two people agreed on"},
	},
	"contradiction_is_disputed": {
		{`INSERT INTO audit_log (actor, action, target, reason, old_value, new_value)
			SELECT 'merchant 1', 'transfer.contradicted', id, '', '{}', '{}' FROM transfer WHERE uid = @playing`, "has no dispute"},
		{`INSERT INTO dispute SELECT id, 'done', 1, NOW(), NOW(), 'ann', 'quietly' FROM transfer WHERE uid = @playing`, "does not say by whom"},
	},
	"rebate_adds_up": {
		{`UPDATE wallet SET rebate_owed = 0 WHERE uid = @gone`, "earned a rebate of 25000 ten-thousandths, but is owed 0 and was sent 20000"},
		{`UPDATE transfer SET amount = 3 WHERE uid = @gone AND kind = 'rebate'`, "is owed 5000 and was sent 30000"},
		{`UPDATE round SET rebate_rate = 0 WHERE id = @open`, "earned a rebate of 12500 "},
	},
	"payment_matches_entry": {
		{`DELETE FROM wallet_log WHERE subject_code = 301`, "of 50 is paid but has an entry of nothing"},
		{`UPDATE payment SET paid_at = NULL`, "of 50 waits but has an entry of 50"},
		{`UPDATE payment SET amount = 51`, "of 51 is paid but has an entry of 50"},
		{`DELETE FROM payment WHERE uid = @broke`, "belongs to no payment"},
	},
	"adjustment_was_asked_for": {
		{`UPDATE staff_request SET status = 'waiting'`, "answers no request that is done"},
		{`UPDATE payment SET amount = 51 WHERE uid = @owed`, "of 51 answers no request"},
		{`DELETE FROM payment WHERE uid = @owed`, "is done but has no payment"},
	},
	"statement_matches_ledger": {
		{`UPDATE ledger_day SET amount = amount + 1 WHERE subject_code = 201`, "off by 1 under subject 201"},
		{`UPDATE ledger_day SET day = '2001-01-01' WHERE subject_code = 202`, "for 2001-01-01 is off"},
		{`UPDATE ledger_day SET currency = 'EUR' WHERE subject_code = 202`, "in EUR for"},
		{`DELETE FROM outbox WHERE topic = 'entries'`, "off by -50 under subject 301"},
	},
	"statement_matches_transfers": {
		{`UPDATE transfer_day SET amount = amount + 1 WHERE kind = 'rebate'`, "off by 1 in transfers of kind rebate"},
		{`DELETE FROM outbox WHERE topic = 'transfers'`, "off by -700 in transfers of kind deposit"},
	},
	"play_totals_match_rounds": {
		{`UPDATE play_hour SET rounds = rounds + 1`, "differ from its rounds"},
		{`UPDATE play_hour SET win = 0`, "differ from its rounds"},
		{`UPDATE play_hour SET contribution = 0`, "differ from its rounds"},
		{`UPDATE play_hour SET rebate = 0`, "differ from its rounds"},
	},
	"feed_is_complete": {
		{`UPDATE feed SET item_id = @open WHERE topic = 'rounds' AND position = 1`, "the feed of rounds"},
		{`DELETE FROM outbox WHERE topic = 'transfers'`, "the feed of transfers"},
		{`UPDATE feed SET item_id = '1.1' WHERE topic = 'bets' AND position = 2`, "the feed of bets"},
		{`UPDATE feed SET position = 99 WHERE topic = 'rounds' AND position = 1`, "has a gap"},
	},
	"water_change_follows": {
		{`UPDATE round SET water_change = 1 WHERE id = @settled`, "moved the water level"},
		{`UPDATE round SET water_owner = 0 WHERE id = @settled`, "moved the water level"},
	},
	"money_has_open_session": {
		{`UPDATE session SET status = 'cashed_out' WHERE uid = @playing`, "has 2000 and no session"},
		{`UPDATE wallet SET balance = 5 WHERE uid = @pending`, "has 5 and no session"},
		{`UPDATE wallet SET balance = 5 WHERE uid = @owed`, "has 5 and no session"},
	},
	"session_matches_transfers": {
		{`UPDATE session SET status = 'pending' WHERE uid = @playing`, "is pending with its deposit done"},
		{`DELETE FROM transfer WHERE uid = @pending`, "is pending with its deposit absent"},
		{`UPDATE session SET status = 'failed' WHERE uid = @playing`, "is failed with its deposit done"},
		{`UPDATE session SET status = 'failed' WHERE uid = @pending`, "is failed with its deposit new"},
		{`UPDATE session SET status = 'credited' WHERE uid = @pending`, "is credited with its deposit new"},
		{`UPDATE session SET status = 'credited' WHERE uid = @owed`, "is credited with its deposit done and its cash-out rejected"},
		{`UPDATE session SET status = 'cashing_out' WHERE uid = @gone`, "is cashing_out with its deposit done and its cash-out done"},
		{`UPDATE session SET status = 'cashed_out' WHERE uid = @owed`, "is cashed_out with its deposit done and its cash-out rejected"},
	},
	"jackpot_adds_up": {
		{`UPDATE jackpot_pool SET amount = amount + 1 WHERE shard = 3`, "holds 1000025001 ten-thousandths, not 1000025000"},
		{`UPDATE round SET jackpot_reseed = 0 WHERE id = @hit`, "not 800025000"},
		{`DELETE FROM jackpot_pool`, "holds 0"},
		{`UPDATE round SET currency = 'EUR' WHERE id = @hit`, "in EUR holds 0"},
		{`UPDATE merchant SET test = TRUE`, "of test merchant"},
	},
	"money_stays_in_its_currency": {
		{`UPDATE round SET currency = 'EUR' WHERE id = @settled`, "is in EUR at merchant"},
		{`UPDATE transfer SET currency = 'EUR' WHERE uid = @gone`, "is in EUR, and its player in USD"},
		{`DELETE FROM merchant_currency`, "in USD, which their merchant lacks"},
	},
	"money_stays_in_its_realm": {
		{`UPDATE player SET realm = 'test' WHERE uid = @gone`, "is a test one, and their merchant is not"},
		{`UPDATE merchant SET test = TRUE`, "is a live one, and their merchant is not"},
		{`UPDATE merchant SET test = TRUE; UPDATE round SET water_owner = 0 WHERE id = @settled`, "moved the water level of 0"},
		{`UPDATE round SET water_owner = merchant_id + 1 WHERE id = @settled`, "moved the water level of"},
	},
	"player_totals_match_rounds": {
		{`UPDATE player_game SET spins = 2 WHERE uid = @playing`, "differ"},
		{`UPDATE player_game SET total_bet = 0 WHERE uid = @playing`, "differ"},
		{`UPDATE player_game SET total_win = 0 WHERE uid = @playing`, "differ"},
		{`DELETE FROM player_game WHERE uid = @gone`, "differ"},
		{`UPDATE player_game SET spins = 1 WHERE uid = @owed`, "but no finished round"},
	},
	"round_draws_the_same": {
		{`UPDATE round_step SET grid = '[]' WHERE round_id = @open AND step = 5`, "another step 5"},
		{`UPDATE round_step SET win = win + 1 WHERE round_id = @hit`, "another step 0"},
		{`UPDATE round_step SET jackpot_win = 1 WHERE round_id = @open AND step = 2`, "another step 2"},
		{`UPDATE round SET seed = REPEAT('x', 32) WHERE id = @chance`, "its seed draws another"},
		{`DELETE FROM round_step WHERE round_id = @open AND step = 6`, "another number of steps"},
		{`UPDATE round SET jackpot_contribution = 0 WHERE id = @hit`, "contribution is not the paytable's"},
		{`UPDATE round SET table_id = 'hot.mid' WHERE id = @hit`, `no table "hot.mid"`},
		{`UPDATE round SET bet = 1000000001 WHERE id = @hit`, "above the limit"},
		{`UPDATE round SET math_id = 0 WHERE id = @hit`, "math version is gone"},
	},
}

// again begins the copy of an entry; its subject, cause, step, amount, balance and time follow.
const again = `
	INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at)
	SELECT uid, session_id, `
