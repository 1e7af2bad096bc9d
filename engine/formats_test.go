package engine_test

import "fmt"

// The two file formats as plain structs. The tests write games with them, and
// the naive evaluator plays straight from them.

type paytableFile struct {
	GameID  string `json:"gameId"`
	Version int    `json:"version"`
	Grid    struct {
		Rows int `json:"rows"`
		Cols int `json:"cols"`
	} `json:"grid"`
	Symbols     []string                 `json:"symbols"`
	Pays        map[string]map[int]int64 `json:"pays"`
	ScatterPays map[int]int64            `json:"scatterPays,omitempty"`
	BetUnits    int64                    `json:"betUnits,omitempty"`
	Paylines    [][]int                  `json:"paylines,omitempty"`
	Ways        int                      `json:"ways,omitempty"`
	Cascade     cascadeFile              `json:"cascade"`
	Feature     struct {
		FreeSpin freeSpinFile `json:"freeSpin,omitzero"`
	} `json:"feature"`
	Jackpot jackpotFile `json:"jackpot,omitzero"`
	MaxWinX int64       `json:"maxWinX,omitempty"`
}

type cascadeFile struct {
	Enabled     bool    `json:"enabled"`
	Multipliers []int64 `json:"multipliers,omitempty"`
	Refill      string  `json:"refill,omitempty"`
	Scatters    string  `json:"scatters,omitempty"`
}

type freeSpinFile struct {
	Scatter    int           `json:"scatter,omitempty"`
	Spins      int64         `json:"spins,omitempty"`
	Awards     map[int]int64 `json:"awards,omitempty"`
	Multiplier int64         `json:"multiplier,omitempty"`
	Retrigger  *bool         `json:"retrigger,omitempty"`
	MaxSpins   int           `json:"maxSpins,omitempty"`
}

type jackpotFile struct {
	Contribution int64 `json:"contribution"`
	Trigger      struct {
		Symbol string `json:"symbol"`
		Count  int    `json:"count"`
	} `json:"trigger"`
}

type tableFile struct {
	Reels        reels `json:"reels"`
	CascadeReels reels `json:"cascadeReels,omitempty"`
	FreeReels    reels `json:"freeReels,omitempty"`
}

// strips returns a strips file with this table as calm.mid.
func (t tableFile) strips() []byte {
	return fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": %s}}`, mustJSON(t))
}
