package fair

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const (
	// MaxRounds is the most rounds that one server seed draws, so that a browser can check them all.
	MaxRounds = 10_000
	// MaxRecordBytes is the size limit of one record's file.
	MaxRecordBytes = 256 << 20
)

// Record is what the server says of a seed, with some of its rounds.
type Record struct {
	Format int    `json:"format"`
	Game   string `json:"gameId"`
	// Amounts are in minor units of the Currency, of which 10^Decimals make one.
	Currency string `json:"currency"`
	Decimals int    `json:"decimals"`
	Seed     Seed   `json:"seed"`
	// Rounds have consecutive counters. There are none until the seed is revealed.
	Rounds []Round `json:"rounds"`
}

// Seed is a server's seed, as far as it is known yet.
type Seed struct {
	Commitment Hex `json:"commitment"`
	Math
	ClientSeed string `json:"clientSeed,omitzero"` // Empty until the player has chosen it.
	ServerSeed *Hex   `json:"serverSeed,omitzero"` // Nil until it is revealed.
	// Rounds is how many it has drawn, and so the counter of the latest.
	Rounds int64 `json:"rounds"`
}

// Round is a round as it was shown and paid.
type Round struct {
	Counter int64 `json:"counter"`
	ID      int64 `json:"roundId"`
	// Bet is the full price in a bet Mode.
	Bet  int64  `json:"bet"`
	Mode string `json:"mode,omitzero"`
	// Free says that the round was a gift, which cannot win the jackpot.
	Free  bool   `json:"free,omitzero"`
	Table string `json:"table"`
	Key   Hex    `json:"key"`
	// Win is all that was paid, the jackpot apart.
	Win   int64  `json:"win"`
	Steps []Step `json:"steps"`
}

// Step is an [engine.Step], with its screen in the JSON that the player received.
type Step struct {
	Phase      engine.Phase   `json:"phase"`
	FreeNo     int            `json:"freeNo"`
	FreeTotal  int            `json:"freeTotal"`
	Grid       jsontext.Value `json:"grid"`
	Wins       jsontext.Value `json:"wins"`
	Extras     jsontext.Value `json:"extras,omitzero"`
	Multiplier int64          `json:"multiplier"`
	Win        int64          `json:"win"`
	JackpotWin int64          `json:"jackpotWin"`
}

// ReadRecord reads a record's file.
func ReadRecord(data []byte) (r Record, _ error) {
	text, err := jsonfile.Text(data, MaxRecordBytes)
	if err != nil {
		return r, err
	}
	switch err := json.Unmarshal(text, &r); {
	case r.Format > Version:
		return r, fmt.Errorf("the record has format %d, and this verifier knows only %d", r.Format, Version)
	case err != nil:
		return r, fmt.Errorf("this is no record of a seed: %w", err)
	case r.Format != Version:
		return r, errors.New(`this is no record of a seed: it lacks "format"`)
	}
	return r, nil
}
