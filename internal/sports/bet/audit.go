package bet

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/sports/offer"
)

// As the core's, these restate the invariants in SQL of their own, subject codes included.
var auditRules = []audit.Rule{
	audit.Queries("bet_operation_has_entry", `
		SELECT CONCAT('operation ', o.bet_id, '.', o.number, ' moved ', o.wallet, ' but has an entry of ', COALESCE(l.amount, 'nothing'))
		FROM bet_operation o STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = o.bet_id LEFT JOIN wallet_log l FORCE INDEX (wallet_log_cause)
			ON l.subject_code = CASE o.kind WHEN 'reserve' THEN -501 WHEN 'release' THEN 501 WHEN 'settle' THEN 502 WHEN 'reverse' THEN -502 WHEN 'recover' THEN -503 END
			AND l.cause_id = o.bet_id AND l.cause_step = o.number AND l.uid = b.uid
		WHERE COALESCE(l.amount, 0) <> o.wallet`, `
		SELECT CONCAT('entry ', l.id, ' belongs to no operation of a bet')
		FROM wallet_log l FORCE INDEX (wallet_log_cause) LEFT JOIN bet_operation o FORCE INDEX (PRIMARY)
			ON o.bet_id = l.cause_id AND o.number = l.cause_step AND o.wallet = l.amount
		WHERE l.subject_code IN (-501, 501, 502, -502, -503) AND o.bet_id IS NULL`),

	// The last sum is the promise itself: what a player has had from a bet, or owes, or was let off, is what its result returns.
	audit.Queries("bet_matches_operations", `
		SELECT CONCAT('bet ', b.id, ' is ', b.placement, ', ', b.funds, ' and ', b.settlement, ', which its operations do not make it')
		FROM bet b, LATERAL (
			SELECT COUNT(*) AS operations, MAX(number) AS last, SUM(kind = 'reserve') AS reserves, SUM(kind = 'capture') AS captures,
				SUM(kind = 'reject') AS rejections, SUM(kind = 'release') AS releases, SUM(kind = 'settle') AS settlements, SUM(kind = 'reverse') AS reversals,
				SUM(debt) AS debt, -SUM(IF(kind IN ('write_off', 'reinstate'), debt, 0)) AS written_off, SUM(wallet) - SUM(IF(kind = 'collect', amount, 0)) AS received
			FROM bet_operation FORCE INDEX (PRIMARY) WHERE bet_id = b.id) o
		WHERE NOT (o.operations, o.last, o.reserves, o.captures, o.rejections, o.releases, o.settlements, o.reversals, o.debt, o.written_off,
				o.received - b.debt - b.written_off)
			<=> (b.version, b.version, 1, b.placement = 'accepted', b.placement = 'rejected', b.funds = 'released', b.settlements,
				b.settlements - (b.settlement = 'applied'), b.debt, b.written_off,
				IF(b.settlement = 'applied', b.returned, 0) - IF(b.funds = 'released', 0, b.stake))`, `
		SELECT CONCAT('operation ', o.bet_id, '.', o.number, ' does not reverse a settlement of its amount')
		FROM bet_operation o LEFT JOIN bet_operation s FORCE INDEX (PRIMARY)
			ON s.bet_id = o.bet_id AND s.number = o.reverses AND s.kind = 'settle' AND s.amount = o.amount
		WHERE o.kind = 'reverse' AND (s.bet_id IS NULL OR o.debt - o.wallet <> o.amount)`, `
		SELECT CONCAT('bet ', id, ' is ', placement, ' with its stake ', funds) FROM bet
		WHERE (placement, funds) NOT IN (('pending', 'reserved'), ('accepted', 'captured'), ('rejected', 'reserved'), ('rejected', 'released'))`),

	audit.Queries("seamless_round_has_its_calls", `
		SELECT CONCAT('bet ', b.id, ' is ', b.funds, ' and has had ', b.settlements, ' settlements, which its seamless wallet has not been told')
		FROM bet b LEFT JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = b.bet_call AND t.kind = 'bet' AND t.status = 'done' AND t.uid = b.uid AND t.amount = b.stake
			LEFT JOIN transfer e FORCE INDEX (transfer_one_of_a_kind)
				ON e.session_id = t.session_id AND e.kind IN ('win', 'refund') AND e.top_up = 0 AND e.forward = 0 AND e.round_id = t.round_id
		WHERE b.bet_call IS NOT NULL AND (t.id IS NULL OR NOT CONCAT(e.kind) <=> CASE WHEN b.funds = 'released' THEN 'refund' WHEN b.settlements > 0 THEN 'win' END)`, `
		SELECT CONCAT('transfer ', id, ' paid the stake of ', SUM(bets), ' bets')
		FROM (
			SELECT id, 0 AS bets FROM transfer WHERE kind = 'bet' AND status = 'done' AND restore_id IS NULL AND game_id = 'sports' AND game_id NOT IN (SELECT id FROM game)
			UNION ALL
			SELECT bet_call, 1 FROM bet WHERE bet_call IS NOT NULL) t
		GROUP BY id HAVING SUM(bets) <> 1`),

	{Name: "bet_follows_results", Check: followsResults},

	audit.Queries("bet_has_its_decision", `
		SELECT CONCAT('bet ', b.id, ' is ', b.placement, ', and neither its provider nor staff said so')
		FROM bet b LEFT JOIN bet_ticket t FORCE INDEX (PRIMARY) ON t.bet_id = b.id
		WHERE b.decider = 'provider' AND b.placement <> 'pending'
			AND NOT b.placement <=> CASE t.answer WHEN 'accepted' THEN 'accepted' WHEN 'rejected' THEN 'rejected' WHEN 'cancelled' THEN 'rejected' END
			AND (SELECT 1 FROM audit_log FORCE INDEX (audit_log_once) WHERE target = CONCAT('bet:', b.id) AND action = 'bet.resolved' LIMIT 1) IS NULL`),

	audit.Queries("debts_add_up", `
		SELECT CONCAT('player ', uid, ' owes ', SUM(held), ' but has bets with debts of ', SUM(due))
		FROM (
			SELECT uid, debt AS held, 0 AS due FROM wallet WHERE debt <> 0
			UNION ALL
			SELECT uid, 0, debt FROM bet WHERE debt <> 0) t
		GROUP BY uid HAVING SUM(held) <> SUM(due)`),

	// All of a bet's entries are in its player's wallet, by the first rule. So this is enough for its stake and its returns.
	audit.Queries("bet_stays_in_its_currency", `
		SELECT CONCAT('bet ', b.id, ' is a ', b.realm, ' one of merchant ', b.merchant_id, ' in ', b.currency,
			', and its player a ', p.realm, ' one of merchant ', p.merchant_id, ' in ', p.currency)
		FROM bet b STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = b.uid
		WHERE (b.merchant_id, b.currency, CONCAT(b.realm)) <> (p.merchant_id, p.currency, CONCAT(p.realm))`),

	audit.Queries("liability_matches_bets", `
		SELECT CONCAT('outcome ', outcome_id, ' has a liability of ', SUM(held), ' ', currency, IF(owner = 0, '', CONCAT(' at test merchant ', owner)),
			' but open bets that could win ', SUM(due))
		FROM (
			SELECT outcome_id, currency, owner, amount AS held, 0 AS due FROM bet_liability WHERE amount <> 0
			UNION ALL
			SELECT l.outcome_id, b.currency, IF(b.realm = 'test', b.merchant_id, 0), 0, SUM(b.possible_return - b.stake)
			FROM bet b STRAIGHT_JOIN bet_leg l FORCE INDEX (PRIMARY) ON l.bet_id = b.id
			WHERE b.placement <> 'rejected' AND b.settlement <> 'applied' GROUP BY 1, 2, 3) t
		GROUP BY outcome_id, currency, owner HAVING SUM(held) <> SUM(due)`),

	audit.Queries("statement_matches_bets", `
		SELECT CONCAT('the statement of merchant ', merchant_id, ' in ', currency, ' is off by ', SUM(amount), ' in ', field)
		FROM (
			SELECT merchant_id, currency, field, SUM(amount) AS amount FROM figure_day GROUP BY 1, 2, 3
			UNION ALL
			SELECT e.merchant, `+outbox.FigureCurrency+`, e.field, e.amount FROM`+outbox.FigureEvents+`
			UNION ALL SELECT merchant_id, currency, 'sportsStakes', -SUM(stake) FROM bet WHERE funds <> 'released' GROUP BY 1, 2
			UNION ALL SELECT merchant_id, currency, 'sportsSettledStakes', -SUM(stake) FROM bet WHERE settlement = 'applied' GROUP BY 1, 2
			UNION ALL SELECT merchant_id, currency, 'sportsOpenStakes', -SUM(stake) FROM bet WHERE funds <> 'released' AND settlement <> 'applied' GROUP BY 1, 2
			UNION ALL SELECT merchant_id, currency, 'sportsReturns', -SUM(returned) FROM bet WHERE settlement = 'applied' GROUP BY 1, 2
			UNION ALL SELECT merchant_id, currency, 'sportsDebts', -SUM(debt) FROM bet GROUP BY 1, 2
			UNION ALL SELECT merchant_id, currency, 'sportsDebtsWrittenOff', -SUM(written_off) FROM bet GROUP BY 1, 2
			UNION ALL
			SELECT b.merchant_id, b.currency, CASE o.kind WHEN 'reverse' THEN 'sportsDebtsRaised' WHEN 'recover' THEN 'sportsDebtsRecovered' ELSE 'sportsDebtsCollected' END,
				-SUM(ABS(o.debt))
			FROM bet_operation o STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = o.bet_id WHERE o.kind IN ('reverse', 'recover', 'collect') GROUP BY 1, 2, 3) t
		WHERE field LIKE 'sports%' GROUP BY merchant_id, currency, field HAVING SUM(amount) <> 0`),

	audit.Queries("feed_is_complete", `
		SELECT CONCAT('the feed of bets of merchant ', merchant_id, ' does not have each operation once')
		FROM (
			SELECT merchant_id, COUNT(*) AS items, SUM(CRC32(item_id)) AS checksum FROM feed WHERE topic = 'bets' GROUP BY 1
			UNION ALL
			SELECT e.merchant, 1, CRC32(e.id) FROM`+outbox.ItemEvents+`WHERE e.feed = 'bets'
			UNION ALL
			SELECT b.merchant_id, -COUNT(*), -SUM(CRC32(CONCAT(o.bet_id, '.', o.number)))
			FROM bet_operation o STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = o.bet_id GROUP BY 1) t
		GROUP BY merchant_id HAVING SUM(items) <> 0 OR SUM(checksum) <> 0`),
}

const (
	betsPerAuditRead = 500
	enoughViolations = 100
)

// followsResults judges every bet again. It passes over one whose market is still being settled.
func followsResults(ctx context.Context, books audit.Books) (details []string, _ error) {
	settling, err := db.All(ctx, books.Snapshot, db.Value[offer.MarketID], `SELECT market_id FROM sport_unsettled`)
	if err != nil {
		return nil, err
	}
	for after := ID(0); len(details) < enoughViolations; {
		which, err := db.All(ctx, books.Snapshot, db.Value[ID], `SELECT id FROM bet FORCE INDEX (PRIMARY) WHERE id > ? ORDER BY id LIMIT ?`, after, betsPerAuditRead)
		if err != nil || len(which) == 0 {
			return details, err
		}
		bets, err := readBets(ctx, books.Snapshot, which)
		if err != nil {
			return nil, err
		}
		claims, err := readClaims(ctx, books.Snapshot, bets)
		if err != nil {
			return nil, err
		}
		for _, b := range bets {
			priced := *b
			if priced.price(); priced.PossibleReturn != b.PossibleReturn {
				details = append(details, fmt.Sprintf("bet %d could return %d by its odds, not %d", b.ID, priced.PossibleReturn, b.PossibleReturn))
			}
			if j := b.judge(claims); j.moves(b) && !slices.ContainsFunc(b.legs, func(l leg) bool { return slices.Contains(settling, l.market) }) {
				details = append(details, fmt.Sprintf("bet %d stands as %q for %d, but its results make it %q for %d", b.ID, b.Result, b.Returned, j.result, j.returned))
			}
		}
		after = which[len(which)-1]
	}
	return details, nil
}
