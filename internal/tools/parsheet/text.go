package parsheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Text returns the figures for a terminal, with each style's tables side by
// side. The warnings come last, where they stay on the screen.
func (s *Sheet) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: paytable %d, strips %d, engine %d\n", s.Game, s.PaytableVersion, s.StripsVersion, s.EngineVersion)
	for _, tables := range runsOf(s.Tables, func(t *Table) string { return styleOf(t.ID) + " " + modeName(t) }) {
		if slices.ContainsFunc(tables, func(t Table) bool { return t.MonteCarlo != nil || t.Exact != nil }) {
			s.fullMatrix(tables).writeText(&b)
			newMatrix(tables, tableID, s.spreadTopic(), s.largestTopic(), capTopic()).writeText(&b)
			newMatrix(tables, tableID, s.prizeTopics(tables)...).writeText(&b)
		}
	}
	for _, runs := range s.waterByStyle() {
		waterMatrix(runs).writeText(&b)
	}
	paragraph(&b, s.notes())
	var checks, warnings []string
	for _, c := range s.Checks {
		checks = append(checks, fmt.Sprintf("%-6s  %s: %s is %s; the target is %s", verdict(c), c.Table, c.Name, c.Got, c.Want))
	}
	paragraph(&b, checks)
	for _, w := range s.Warnings {
		heading := "Warning:"
		if w.Grave() {
			heading = "!!! WARNING:"
		}
		warnings = append(warnings, fmt.Sprintf("%s %s: %s", heading, w.Table, w.Message))
	}
	paragraph(&b, warnings)
	return b.String()
}

func verdict(c Check) string {
	if c.Met {
		return "met"
	}
	return "MISSED"
}

func (s *Sheet) fullMatrix(tables []Table) matrix {
	return newMatrix(tables, tableID,
		s.returnTopic(), s.exactTopic(),
		exactSplit("Exact RTP by part", s.parts()), exactSplit("Exact RTP by symbol", s.symbols()),
		measuredSplit("RTP by part", s.parts()), measuredSplit("RTP by symbol", s.symbols()),
		s.winsTopic(), s.featuresTopic(), s.streaksTopic(tables), bandsTopic(tables), s.jackpotTopic(), s.bankrollTopic())
}

// notes qualify the figures. Tables mostly share them, so each is given once.
func (s *Sheet) notes() (notes []string) {
	for _, tables := range runsOf(s.Tables, func(t *Table) string { return t.NotExact }) {
		if why := tables[0].NotExact; why != "" {
			notes = append(notes, "There is no exact RTP for "+idsOf(tables)+": "+why+".")
		}
	}
	remarks := map[string][]Table{}
	for _, t := range s.Tables {
		for _, remark := range slices.Concat(s.profileNotes(&t), s.cycleNotes(&t)) {
			remarks[remark] = append(remarks[remark], t)
		}
	}
	for remark, tables := range remarks {
		notes = append(notes, when(len(tables) < len(s.Tables), idsOf(tables)+": ")+remark)
	}
	for _, t := range s.Tables {
		if t.Mode != nil && (t.MonteCarlo != nil || t.Exact != nil) {
			notes = append(notes, modeNote(&t))
		}
		if t.Exact != nil {
			notes = append(notes, "The exact RTP"+when(t.Mode != nil, " in the mode "+modeName(&t))+" leaves out "+s.leftOut(&t)+", which can only lower it.")
		}
		if j := t.Jackpot; j != nil && (t.MonteCarlo != nil || t.Exact != nil) {
			notes = append(notes, j.terms())
			if j.Uncounted != "" {
				notes = append(notes, t.ID+" has no exact jackpot odds: "+j.Uncounted+".")
			}
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func idsOf(tables []Table) string {
	var ids []string
	for _, t := range tables {
		ids = append(ids, t.ID)
	}
	return listed(ids)
}

func (j *Jackpot) terms() string {
	return fmt.Sprintf("Seed money is no part of the RTP. The house adds %s minor units after each jackpot, shown as a share of bets of %s.", whole(int64(j.Seed)), whole(int64(j.Bet)))
}

func paragraph(b *strings.Builder, lines []string) {
	if len(lines) > 0 {
		b.WriteString("\n" + strings.Join(lines, "\n") + "\n")
	}
}

func (m matrix) writeText(b *strings.Builder) {
	lines := []row{{Cells: m.Columns}}
	for _, g := range m.Groups {
		lines = append(lines, row{Label: g.Title})
		for _, r := range g.Rows {
			lines = append(lines, row{"  " + r.Label, r.Cells})
		}
	}
	var labelWidth, cellWidth int
	for _, line := range lines {
		labelWidth = max(labelWidth, utf8.RuneCountInString(line.Label))
		for _, cell := range line.Cells {
			cellWidth = max(cellWidth, utf8.RuneCountInString(cell))
		}
	}
	b.WriteString("\n")
	for _, line := range lines {
		text := fmt.Sprintf("%-*s", labelWidth, line.Label)
		for _, cell := range line.Cells {
			text += fmt.Sprintf("   %*s", cellWidth, cell)
		}
		b.WriteString(strings.TrimRight(text, " ") + "\n")
	}
}
