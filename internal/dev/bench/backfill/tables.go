package backfill

import (
	"context"
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
)

// table says which columns differ in a copy. Times are shifted, and the rest stay as they are.
type table struct {
	name    string
	changes map[string]string
}

const (
	randomWord = `LOWER(CONV(HEX(RANDOM_BYTES(4)), 16, 36))`
	// randomReqID has the game page's form.
	randomReqID = `CONCAT_WS('-', ` + randomWord + `, ` + randomWord + `, ` + randomWord + `, ` + randomWord + `)`
	randomUUID  = `BIN_TO_UUID(RANDOM_BYTES(16))`
)

var tables = []table{
	{"session", map[string]string{"id": "id + @session", "uuid": randomUUID}},
	{"transfer", map[string]string{"id": randomUUID, "session_id": "session_id + @session"}},
	{"round", map[string]string{"id": "id + @round", "session_id": "session_id + @session", "req_id": randomReqID}},
	{"round_step", map[string]string{"round_id": "round_id + @round"}},
	{"wallet_log", map[string]string{
		"id": "id + @entry", "session_id": "session_id + @session",
		"cause_id": "cause_id + IF(ABS(subject_code) = 101, @session, @round)", // Deposits and cash-outs name their session.
	}},
}

// addTotals counts one more copy wherever rounds are summed. The house pays for a copied jackpot, which the pool may not cover.
const addTotals = `
	UPDATE deployment SET next_round_id = next_round_id + ?;

	UPDATE player_game p JOIN sample.player_game s USING (uid, game_id)
	SET p.sessions = p.sessions + s.sessions, p.spins = p.spins + s.spins,
		p.total_bet = p.total_bet + s.total_bet, p.total_win = p.total_win + s.total_win;

	UPDATE wallet w JOIN sample.wallet s USING (uid) SET w.play_net = w.play_net + s.play_net;

	UPDATE jackpot_pool p JOIN (
		SELECT game_id, SUM(jackpot_contribution) AS paid_in, SUM(jackpot_win - jackpot_reseed) AS paid_out
		FROM sample.round GROUP BY game_id) s USING (game_id)
	SET p.amount = p.amount + s.paid_in, p.first_seed = p.first_seed + s.paid_out
	WHERE p.shard = 0`

// sample saves the table's rows, and returns the statement that adds a copy of them.
// It asks MySQL for the columns, so that a new one needs no change here.
func (t table) sample(ctx context.Context, database *db.DB) (insert string, err error) {
	type column struct{ name, kind string }
	columns, err := db.All(ctx, database, func(c *column) []any { return []any{&c.name, &c.kind} }, `
		SELECT column_name, data_type FROM information_schema.columns
		WHERE table_schema = DATABASE() AND table_name = ? AND generation_expression = '' ORDER BY ordinal_position`, t.name)
	if err != nil {
		return "", err
	}
	var names, values []string
	for _, c := range columns {
		name := "`" + c.name + "`"
		value := name
		if change, ok := t.changes[c.name]; ok {
			value = change
		} else if c.kind == "datetime" {
			value += " + INTERVAL @minutes MINUTE"
		}
		names, values = append(names, name), append(values, value)
	}
	list := strings.Join(names, ", ")
	_, err = database.ExecContext(ctx, fmt.Sprintf(`CREATE TABLE sample.%[1]s AS SELECT %[2]s FROM %[1]s FORCE INDEX (PRIMARY)`, t.name, list))
	return fmt.Sprintf(`INSERT INTO %[1]s (%[2]s) SELECT %[3]s FROM sample.%[1]s`, t.name, list, strings.Join(values, ", ")), err
}
