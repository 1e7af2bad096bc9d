package chaos

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// seedStory is a bot that saw two rounds of a seed, had a spin refused, and never heard of the third round.
type seedStory struct {
	playerLog
	proof bot.Proof
	notes *fair.Notes
}

func toJSON[T any](t *testing.T, value T) jsontext.Value {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return text
}

func newSeedStory(t *testing.T) *seedStory {
	paytable, err := stormFiles.ReadFile("game/paytable.json")
	require.NoError(t, err)
	strips, err := stormFiles.ReadFile("game/strips.json")
	require.NoError(t, err)
	game, err := engine.Load(paytable, strips)
	require.NoError(t, err)
	table, _ := game.Table("calm.mid")

	seed := fair.Seed{Math: fair.MathOf(game, table.ID()), ClientSeed: "mine", ServerSeed: &fair.Hex{1}, Rounds: 3}
	seed.Commitment = fair.Commit(*seed.ServerSeed, seed.Math)
	keeper := &bot.SeedKeeper{Commitment: seed.Commitment, Chosen: []fair.Notes{{Commitment: seed.Commitment, ClientSeed: "mine"}}}
	s := &seedStory{newPlayerLog(), bot.Proof{Paytable: paytable, Strips: strips, Records: []fair.Record{{Seed: seed}}}, &keeper.Chosen[0]}
	s.seeds["storm"] = keeper
	for counter := int64(1); counter <= seed.Rounds; counter++ {
		key := fair.Key(*seed.ServerSeed, seed.ClientSeed, counter)
		r := fair.Round{Counter: counter, ID: 10 + counter, Bet: 100, Table: table.ID(), Key: fair.Hex(key)}
		for drawn := range table.Steps(key, r.Bet) {
			step := fair.Step{
				Phase: drawn.Phase, FreeNo: drawn.FreeNo, FreeTotal: drawn.FreeTotal, Grid: toJSON(t, drawn.Grid), Wins: toJSON(t, drawn.Wins),
				Multiplier: drawn.Multiplier, Win: drawn.Win,
			}
			if drawn.Jackpot {
				step.JackpotWin = 1
			}
			r.Steps, r.Win = append(r.Steps, step), r.Win+drawn.Win
		}
		s.record().Rounds = append(s.record().Rounds, r)
		if sent := s.newSpin("storm", 100); counter < seed.Rounds {
			s.spun(sent, bot.Reply{Step: bot.Step{Round: ids.Round(r.ID), ReqID: sent.reqID, Grid: r.Steps[0].Grid, Counter: counter}}, nil)
		} else {
			s.spun(sent, bot.Reply{}, errors.New("timeout"))
		}
	}
	s.spun(s.newSpin("storm", 100), bot.Reply{Reason: protocol.ReasonRoundOpen}, nil)
	return s
}

func (s *seedStory) record() *fair.Record { return &s.proof.Records[0] }

func (s *seedStory) compare() (rules []string, checked map[string]int) {
	checked = map[string]int{}
	return rulesOf(compareSeeds(s.playerLog, map[fair.Hex]bot.Proof{s.notes.Commitment: s.proof}, checked)), checked
}

func TestSeedCheckerPassesATrueRecordAndCatchesEachLie(t *testing.T) {
	rules, checked := newSeedStory(t).compare()
	assert.Empty(t, rules)
	assert.Equal(t, "1 3", fmt.Sprint(checked["seedsVerified"], checked["fairRounds"]))

	withoutSeed := func(s *seedStory, counter int64) {
		s.spun(s.newSpin("other", 100), bot.Reply{Step: bot.Step{Round: 20, ReqID: "spin-4", Counter: counter}}, nil)
	}
	for name, c := range map[string]struct {
		lie  func(*seedStory)
		rule string
	}{
		"another client seed is used":       {func(s *seedStory) { s.notes.ClientSeed = "other" }, seedVerifies},
		"another server seed is revealed":   {func(s *seedStory) { s.record().Seed.ServerSeed = &fair.Hex{2} }, seedVerifies},
		"the seed stays secret":             {func(s *seedStory) { s.record().Seed.ServerSeed = nil }, seedVerifies},
		"the last round is left out":        {func(s *seedStory) { s.record().Rounds = s.record().Rounds[:2] }, seedVerifies},
		"a counter is skipped":              {func(s *seedStory) { s.record().Rounds = slices.Delete(s.record().Rounds, 1, 2) }, seedVerifies},
		"a higher counter was shown":        {func(s *seedStory) { s.steps[1].Counter = 4 }, seedVerifies},
		"another round has the counter":     {func(s *seedStory) { s.record().Rounds[0].ID++ }, seenIsRecorded},
		"a counter was shown twice":         {func(s *seedStory) { s.steps[1].Counter = 1 }, seenIsRecorded},
		"another screen was shown":          {func(s *seedStory) { s.steps[0].Grid = []byte(`[9]`) }, seenIsRecorded},
		"another bet is recorded":           {func(s *seedStory) { s.spins["spin-0"].bet = 200 }, seenIsRecorded},
		"a round has no counter":            {func(s *seedStory) { s.steps[0].Counter = 0 }, seenIsRecorded},
		"a counter comes without a seed":    {func(s *seedStory) { withoutSeed(s, 1) }, seenIsRecorded},
		"a spin without a seed is played":   {func(s *seedStory) { s.alwaysFair = true; withoutSeed(s, 0) }, seenIsRecorded},
		"a refused spin took a counter":     {func(s *seedStory) { s.spins["spin-2"].knowledge = refused }, noRoundIsHidden},
		"an accepted spin took no counter":  {func(s *seedStory) { s.spins["spin-2"].knowledge, s.spins["spin-3"].knowledge = done, done }, noRoundIsHidden},
		"a seed is revealed during a round": {func(s *seedStory) { s.revealedEarly = []ids.Round{11} }, seedStaysInRound},
	} {
		s := newSeedStory(t)
		c.lie(s)
		rules, _ := s.compare()
		assert.Contains(t, rules, c.rule, name)
	}
}
