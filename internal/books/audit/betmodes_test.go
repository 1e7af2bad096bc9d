package audit_test

import (
	"testing"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestRedrawCatchesEachCorruptionOfAModeOrOfExtras(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.StatedShop(), 10_000)
	p.Finish(p.Spin(100))
	p.Finish(p.SpinIn("ante", 125))
	p.Finish(p.SpinIn("buy", 800))
	f.Follow()
	const otherMode = "its bet mode or its base bet"
	catchEach(t, f, map[string][]corruption{"round_draws_the_same": {
		{`UPDATE round_step SET extras = REPLACE(extras, '300', '301') WHERE step = 1`, "another step 1"},
		{`UPDATE round_step SET extras = NULL`, "another step 0"},
		{`UPDATE round_step SET extras = '{"respins":3}' WHERE extras IS NULL`, "another step 0"},
		{`UPDATE round_step SET wins = REPLACE(wins, 'fullScreen', 'prize')`, "another step 1"},
		{`UPDATE round SET bet_mode = NULL WHERE bet_mode = 'buy'`, otherMode},
		{`UPDATE round SET bet_mode = 'ante' WHERE bet_mode = 'buy'`, otherMode},
		{`UPDATE round SET bet_mode = 'ante', base_bet = 80 WHERE bet_mode IS NULL`, otherMode},
		{`UPDATE round SET base_bet = 800 WHERE bet_mode = 'buy'`, otherMode},
		{`UPDATE round SET table_id = 'calm.mid' WHERE bet_mode = 'buy'`, otherMode},
		{`UPDATE round SET table_id = 'calm.mid', bet_mode = NULL, base_bet = NULL WHERE bet_mode = 'buy'`, "another number of steps"},
		{`UPDATE round SET bet = 100 WHERE bet_mode = 'buy'`, "multiples of 32"},
	}})
}
