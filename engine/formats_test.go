package engine_test

import (
	"encoding/json"
	"fmt"
)

// The two file formats as plain structs. The tests write games with them, and
// the naive evaluator plays straight from them.

type paytableFile struct {
	GameID  string `json:"gameId"`
	Version int    `json:"version"`
	Grid    struct {
		Rows    int    `json:"rows"`
		Cols    int    `json:"cols"`
		Heights byReel `json:"heights,omitzero"`
	} `json:"grid"`
	Symbols  []string             `json:"symbols"`
	Groups   map[string]groupFile `json:"groups,omitempty"`
	BetUnits int64                `json:"betUnits,omitempty"`
	Paylines [][]int              `json:"paylines,omitempty"`
	Ways     int                  `json:"ways,omitempty"`
	Wins     string               `json:"wins,omitempty"`
	spinRules
	Feature struct {
		FreeSpin   freeSpinFile   `json:"freeSpin,omitzero"`
		HoldAndWin holdAndWinFile `json:"holdAndWin,omitzero"`
	} `json:"feature"`
	Jackpot  jackpotFile            `json:"jackpot,omitzero"`
	MaxWinX  int64                  `json:"maxWinX,omitempty"`
	BetModes map[string]betModeFile `json:"betModes,omitempty"`
}

// spinRules is the keys that free spins can replace.
type spinRules struct {
	Pays             map[string]map[int]int64 `json:"pays"`
	ScatterPays      map[int]int64            `json:"scatterPays,omitempty"`
	Scatters         map[string]scatterFile   `json:"scatters,omitempty"`
	Wilds            map[string]wildFile      `json:"wilds,omitempty"`
	WildMultipliers  string                   `json:"wildMultipliers,omitempty"`
	Direction        string                   `json:"direction,omitempty"`
	Cascade          cascadeFile              `json:"cascade"`
	WildReels        []int                    `json:"wildReels,omitempty"`
	Large            largeFile                `json:"large,omitzero"`
	FullReels        fullReelsFile            `json:"fullReels,omitzero"`
	SpinMultiplier   weights                  `json:"spinMultiplier,omitzero"`
	MultiplierSymbol multiplierSymbolFile     `json:"multiplierSymbol,omitzero"`
	MultiplierCells  multiplierCellsFile      `json:"multiplierCells,omitzero"`
}

// inFreeSpins returns the paytable as free spins have it.
func (p paytableFile) inFreeSpins() paytableFile {
	keys := fromJSON[map[string]json.RawMessage](mustJSON(p.spinRules))
	for key, value := range p.Feature.FreeSpin.Rules {
		if key == "awards" {
			p.Feature.FreeSpin.Awards = fromJSON[map[int]int64](value)
		} else {
			keys[key] = value
		}
	}
	p.spinRules = fromJSON[spinRules](mustJSON(keys))
	return p
}

type groupFile struct {
	Symbols  []string `json:"symbols"`
	Anywhere bool     `json:"anywhere,omitempty"`
}

type wildFile struct {
	Except     []string `json:"except,omitempty"`
	Alone      bool     `json:"alone,omitempty"`
	Multiplier byReel   `json:"multiplier,omitzero"`
	Expands    string   `json:"expands,omitempty"`
	Sticky     bool     `json:"sticky,omitempty"`
}

type scatterFile struct {
	With     []string        `json:"with,omitempty"`
	Count    string          `json:"count,omitempty"`
	Unless   string          `json:"unless,omitempty"`
	Pays     map[int]int64   `json:"pays,omitempty"`
	Spins    map[int]weights `json:"spins,omitempty"`
	Picks    map[int]int64   `json:"picks,omitempty"`
	Prizes   prizesFile      `json:"prizes,omitzero"`
	Stops    int             `json:"stops,omitempty"`
	BetUnits int64           `json:"betUnits,omitempty"`
}

type largeFile struct {
	Reels []int `json:"reels"`
	Rows  int   `json:"rows,omitempty"`
}

type fullReelsFile struct {
	Symbols     []string      `json:"symbols"`
	With        []string      `json:"with,omitempty"`
	Multipliers map[int]int64 `json:"multipliers"`
}

type multiplierSymbolFile struct {
	Symbol  string  `json:"symbol"`
	Values  weights `json:"values"`
	Applies string  `json:"applies,omitempty"`
	Keep    bool    `json:"keep,omitempty"`
	Draw    string  `json:"draw,omitempty"`
}

type multiplierCellsFile struct {
	Multipliers []int64 `json:"multipliers"`
	Keep        bool    `json:"keep,omitempty"`
}

type cascadeFile struct {
	Enabled     bool    `json:"enabled"`
	Multipliers []int64 `json:"multipliers,omitempty"`
	Refill      string  `json:"refill,omitempty"`
	Scatters    string  `json:"scatters,omitempty"`
	Keep        bool    `json:"keep,omitempty"`
}

type freeSpinFile struct {
	Scatter    int                        `json:"scatter,omitempty"`
	Spins      int64                      `json:"spins,omitempty"`
	Awards     map[int]int64              `json:"awards,omitempty"`
	Multiplier weights                    `json:"multiplier,omitzero"`
	Retrigger  *bool                      `json:"retrigger,omitempty"`
	MaxSpins   int                        `json:"maxSpins,omitempty"`
	Rules      map[string]json.RawMessage `json:"rules,omitempty"`
	Chosen     chosenFile                 `json:"chosen,omitzero"`
}

type chosenFile struct {
	Symbols  symbolWeights `json:"symbols"`
	LineWins *bool         `json:"lineWins,omitempty"`
}

type holdAndWinFile struct {
	Symbol     string  `json:"symbol"`
	Values     weights `json:"values"`
	Count      int     `json:"count"`
	Respins    int     `json:"respins,omitempty"`
	Chance     int     `json:"chance"`
	FullScreen int64   `json:"fullScreen,omitempty"`
}

type jackpotFile struct {
	Contribution int64 `json:"contribution"`
	Trigger      struct {
		Symbol string `json:"symbol"`
		Count  int    `json:"count"`
	} `json:"trigger"`
}

type betModeFile struct {
	Cost int64  `json:"cost"`
	Buys string `json:"buys,omitempty"`
}

type tableFile struct {
	Reels        reels                `json:"reels,omitempty"`
	CascadeReels reels                `json:"cascadeReels,omitempty"`
	FreeReels    reels                `json:"freeReels,omitempty"`
	Modes        map[string]tableFile `json:"modes,omitempty"`
}

// strips returns a strips file with this table as calm.mid.
func (t tableFile) strips() []byte {
	return fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": %s}}`, mustJSON(t))
}

// The values below can each be written in two ways.

// weights has the weight of each value. A plain number is one value of weight 1.
type weights map[int64]int

// always returns weights of one value, or none for 0.
func always(value int64) weights {
	if value == 0 {
		return nil
	}
	return weights{value: 1}
}

func (w weights) MarshalJSON() ([]byte, error) {
	for value, weight := range w {
		if len(w) == 1 && weight == 1 {
			return json.Marshal(value)
		}
	}
	return json.Marshal(map[int64]int(w))
}

func (w *weights) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, (*map[int64]int)(w))
	}
	*w = always(fromJSON[int64](data))
	return nil
}

// byReel has weights for each reel, or one entry for them all.
type byReel []weights

func (b byReel) on(col int) weights {
	if b == nil {
		return nil
	}
	return b[col%len(b)]
}

func (b byReel) MarshalJSON() ([]byte, error) {
	if len(b) == 1 {
		return json.Marshal(b[0])
	}
	return json.Marshal([]weights(b))
}

func (b *byReel) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]weights)(b))
	}
	*b = byReel{fromJSON[weights](data)}
	return nil
}

type prizesFile struct {
	boxes []int64
	wheel weights
}

func (p prizesFile) MarshalJSON() ([]byte, error) {
	if p.boxes != nil {
		return json.Marshal(p.boxes)
	}
	return json.Marshal(p.wheel)
}

func (p *prizesFile) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &p.boxes)
	}
	return json.Unmarshal(data, &p.wheel)
}

// symbolWeights may be written as a list, in which each has a weight of 1.
type symbolWeights map[string]int

func (s *symbolWeights) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, (*map[string]int)(s))
	}
	*s = symbolWeights{}
	for _, name := range fromJSON[[]string](data) {
		(*s)[name] = 1
	}
	return nil
}
