package play

import (
	"iter"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// Steps yields the steps of a seed's round as they are stored, without the jackpot's amount.
//
// Their JSON is written by hand, since a large round has a million wins, and must be stored within
// one transaction's time. No symbol's name needs escaping.
func Steps(id ids.Round, table *engine.Table, seed engine.Seed, bet money.Amount) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		index, text := 0, make([]byte, 0, 512)
		for s := range table.Steps(seed, int64(bet)) {
			step := Step{Round: id, Index: index, Phase: s.Phase, FreeNo: s.FreeNo, FreeTotal: s.FreeTotal, Multiplier: s.Multiplier, Win: money.Amount(s.Win)}
			text = appendList(text[:0], s.Grid, appendRow)
			step.Grid = string(text)
			text = appendList(text[:0], s.Wins, appendWin)
			step.Wins = string(text)
			if !s.Extras.IsZero() {
				step.Extras = encodeExtras(s.Extras)
			}
			if index++; !yield(step) {
				return
			}
		}
	}
}

// encodeExtras need not be by hand, since a screen's cells bound their size.
func encodeExtras(extras engine.Extras) string {
	text, err := json.Marshal(extras)
	if err != nil {
		panic(err) // They are only numbers and symbols' names.
	}
	return string(text)
}

func appendList[T any](text []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	text = append(text, '[')
	for i, item := range items {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendItem(text, item)
	}
	return append(text, ']')
}

func appendRow(text []byte, names []string) []byte { return appendList(text, names, appendName) }

func appendName(text []byte, name string) []byte {
	return append(append(append(text, '"'), name...), '"')
}

func appendWin(text []byte, w engine.Win) []byte {
	text = appendName(append(text, `{"symbol":`...), w.Symbol)
	text = strconv.AppendInt(append(text, `,"count":`...), int64(w.Count), 10)
	text = appendList(append(text, `,"cells":`...), w.Cells, appendCell)
	text = strconv.AppendInt(append(text, `,"win":`...), w.Win, 10)
	if w.Kind != "" {
		text = appendName(append(text, `,"kind":`...), string(w.Kind))
	}
	if w.Multiplier != 0 {
		text = strconv.AppendInt(append(text, `,"multiplier":`...), w.Multiplier, 10)
	}
	return append(text, '}')
}

func appendCell(text []byte, c engine.Cell) []byte {
	const digits = "01234567" // A screen is at most 8×8.
	return append(text, '[', digits[c[0]], ',', digits[c[1]], ']')
}
