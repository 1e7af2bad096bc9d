package chaos

import (
	"bytes"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/dev/bot"
)

// The rules that a bot holds its seeds to.
const (
	seedVerifies     = "seed_verifies"
	seenIsRecorded   = "seen_round_is_in_its_record"
	noRoundIsHidden  = "seed_has_no_hidden_round"
	seedStaysInRound = "seed_is_secret_in_its_round"
)

type seedComparison struct {
	playerLog
	findings
	checked map[string]int
}

// compareSeeds returns each way in which the proofs of a bot's seeds differ from its log. It adds what it has compared to checked.
func compareSeeds(d playerLog, proofs map[fair.Hex]bot.Proof, checked map[string]int) []audit.Violation {
	c := &seedComparison{playerLog: d, checked: checked}
	for _, round := range d.revealedEarly {
		c.violate(seedStaysInRound, "changed its seed while round %d was open", round)
	}
	seen := c.stepsBySeed()
	for _, keeper := range d.seeds {
		for _, notes := range keeper.Chosen {
			proof := proofs[notes.Commitment]
			c.verify(notes, proof, seen[notes.Commitment])
			rounds := map[int64]fair.Round{}
			for _, record := range proof.Records {
				for _, r := range record.Rounds {
					rounds[r.Counter] = r
				}
			}
			c.compareSteps(seen[notes.Commitment], rounds)
			c.countRounds(notes.Commitment, rounds)
		}
	}
	checked["seedsChanged"] += d.seedsChanged
	checked["seedChangesRefused"] += d.changesRefused
	return c.violations
}

// stepsBySeed sorts what the bot saw by the commitment that it had sent.
func (c *seedComparison) stepsBySeed() map[fair.Hex][]bot.Step {
	seen := map[fair.Hex][]bot.Step{}
	for _, step := range c.steps {
		switch s := c.spins[step.ReqID]; {
		case s == nil: // The comparison with the books reports that.
		case s.commitment != fair.Hex{} && step.Counter == 0:
			c.violate(seenIsRecorded, "saw round %d without a counter, and its spin had a commitment", step.Round)
		case s.commitment != fair.Hex{}:
			seen[s.commitment] = append(seen[s.commitment], step)
		case step.Counter != 0 || c.alwaysFair:
			c.violate(seenIsRecorded, "was given round %d, with the counter %d, for a spin that named no seed", step.Round, step.Counter)
		}
	}
	return seen
}

func (c *seedComparison) verify(notes fair.Notes, proof bot.Proof, seen []bot.Step) {
	for _, step := range seen {
		notes.Rounds = max(notes.Rounds, step.Counter)
	}
	report, err := proof.Check(notes)
	if err != nil {
		c.violate(seedVerifies, "could not check the seed %s: %v", notes.Commitment, err)
		return
	}
	for _, fault := range report.Faults {
		c.violate(seedVerifies, "found of the seed %s that %s", notes.Commitment, fault.Message)
	}
	if len(report.Faults) == 0 {
		c.checked["seedsVerified"]++
		c.checked["fairRounds"] += int(report.Checked)
	}
}

// compareSteps is what the verifier cannot do: it shows that the record is of the rounds that were played.
func (c *seedComparison) compareSteps(seen []bot.Step, rounds map[int64]fair.Round) {
	for _, step := range seen {
		s, r := c.spins[step.ReqID], rounds[step.Counter]
		switch {
		case r.ID != int64(step.Round):
			c.violate(seenIsRecorded, "saw the counter %d in round %d, and the record has it in round %d", step.Counter, step.Round, r.ID)
		case r.Bet != int64(s.bet) || r.Mode != s.mode || r.Free != (s.grant != 0):
			c.violate(seenIsRecorded, "asked for another bet in round %d than the record has", step.Round)
		case step.Step >= len(r.Steps) || !bytes.Equal(r.Steps[step.Step].Grid, step.Grid):
			c.violate(seenIsRecorded, "saw a screen at step %d of round %d that the record does not have", step.Step, step.Round)
		}
	}
}

// countRounds holds a seed's rounds against the spins that named it, of which only an unanswered one may have gone either way.
func (c *seedComparison) countRounds(commitment fair.Hex, rounds map[int64]fair.Round) {
	spins := map[knowledge]int{}
	for _, s := range c.spins {
		if s.commitment == commitment {
			spins[s.knowledge]++
		}
	}
	if len(rounds) < spins[done] || len(rounds) > spins[done]+spins[unknown] {
		c.violate(noRoundIsHidden, "had %d spins accepted and %d unanswered under the seed %s, which drew %d rounds", spins[done], spins[unknown], commitment, len(rounds))
	}
	for _, r := range rounds {
		if r.Free {
			c.checked["fairFreeRounds"]++
		}
		if r.Mode != "" {
			c.checked["fairRoundsInMode"]++
		}
	}
}
