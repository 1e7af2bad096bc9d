package offline

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/slotd/slotd/engine"
)

var phaseNames = map[engine.Phase]string{
	engine.MainSpin: "main spin", engine.MainCascade: "cascade", engine.FreeSpin: "spin", engine.FreeCascade: "cascade",
	engine.MainMultiplied: "multiplier symbols", engine.FreeMultiplied: "multiplier symbols",
	engine.Expansion: "expansion", engine.Bonus: "bonus", engine.Respin: "respin",
}

// Text is the round for a person.
func (r *Round) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Game      %s, paytable %d, strips %d, table %s\n", r.Game, r.PaytableVersion, r.StripsVersion, r.Math.Table)
	fmt.Fprintf(&text, "Paytable  %s\nStrips    %s\nSeed      %s\nBet       %d", r.Math.Paytable, r.Math.Strips, r.Seed, r.Bet)
	if r.BaseBet != r.Bet {
		fmt.Fprintf(&text, ", at a base bet of %d", r.BaseBet)
	}
	text.WriteString("\nAmounts are in minor units. Stops count from 0, and so does a cell's (row,reel).\n")

	var total int64
	spins, awarded, jackpot := 0, 0, ""
	for i := range r.Steps {
		step := &r.Steps[i]
		fmt.Fprintf(&text, "\nStep %d: %s", i, step.title(awarded))
		if step.Stops != nil {
			text.WriteString(", stops " + list(step.Stops, ",", func(stop int) string { return fmt.Sprint(stop) }))
			if spins++; spins <= len(r.ChosenStops) {
				text.WriteString(" (chosen)")
			}
		}
		text.WriteString("\n")
		writeGrid(&text, step.Grid)
		writeExtras(&text, &step.Extras)
		for _, win := range step.Wins {
			fmt.Fprintf(&text, "  %s\n", describeWin(win))
		}
		if step.FreeTotal > awarded {
			fmt.Fprintf(&text, "  Free spins won: %d\n", step.FreeTotal-awarded)
		}
		if step.Jackpot {
			jackpot = ", and the jackpot"
			text.WriteString("  The jackpot is won\n")
		}
		total, awarded = total+step.Win, step.FreeTotal
		fmt.Fprintf(&text, "  Multiplier %d, win %d", step.Multiplier/100, step.Win)
		if step.Capped {
			text.WriteString(" (cut by the round's cap)")
		}
		fmt.Fprintf(&text, ", total %d\n", total)
	}
	fmt.Fprintf(&text, "\nTotal win %d%s\n", r.Win, jackpot)
	return text.String()
}

func (s *Step) title(awarded int) string {
	if s.FreeNo == 0 {
		return phaseNames[s.Phase]
	}
	title := fmt.Sprintf("free spin %d of %d", s.FreeNo, awarded)
	if s.Phase != engine.FreeSpin {
		title += ", " + phaseNames[s.Phase]
	}
	return title
}

// writeGrid leaves an empty cell blank, since any mark could be a symbol's name.
func writeGrid(text *strings.Builder, grid [][]string) {
	width := 1
	for _, row := range grid {
		for _, name := range row {
			width = max(width, utf8.RuneCountInString(name))
		}
	}
	for _, row := range grid {
		fmt.Fprintf(text, "  | %s |\n", list(row, " | ", func(name string) string { return fmt.Sprintf("%-*s", width, name) }))
	}
}

func describeWin(win engine.Win) string {
	text := fmt.Sprintf("%d of %s", win.Count, win.Symbol)
	if win.Kind != "" {
		text += fmt.Sprintf(" (%s)", win.Kind)
	}
	if len(win.Cells) > 0 {
		text += " on " + cells(win.Cells)
	}
	text += fmt.Sprintf(" pays %d", win.Win)
	if win.Multiplier > 0 {
		text += fmt.Sprintf(", with its own multiplier of %d", win.Multiplier)
	}
	return text
}

func writeExtras(text *strings.Builder, e *engine.Extras) {
	for _, extra := range []struct{ name, value string }{
		{"Covered", list(e.Covers, "; ", func(c engine.Cover) string { return c.Symbol + " over " + cells(c.Cells) })},
		{"Held", cells(e.Held)},
		{"Multipliers", marks(e.Multipliers)},
		{"Cash", marks(e.Cash)},
		{"Multiplier cells", marks(e.Spots)},
		{"Chosen symbol", e.Chosen},
		{"Respins left", unlessZero(e.Respins)},
		{"Collected", unlessZero(e.Collected)},
		{"Rung", unlessZero(e.Rung)},
	} {
		if extra.value != "" {
			fmt.Fprintf(text, "  %s: %s\n", extra.name, extra.value)
		}
	}
}

func unlessZero[T int | int64](n T) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

func cell(c engine.Cell) string { return fmt.Sprintf("(%d,%d)", c[0], c[1]) }

func cells(all []engine.Cell) string { return list(all, " ", cell) }

func marks(all []engine.Mark) string {
	return list(all, ", ", func(m engine.Mark) string { return fmt.Sprintf("%d on %s", m.Value, cell(m.Cell)) })
}

func list[T any](items []T, between string, describe func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return strings.Join(texts, between)
}
