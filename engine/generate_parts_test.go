package engine_test

import (
	"encoding/json"
	"maps"
	"slices"
)

// A maker puts random games together from all the parts of docs/games/mechanics.md.
// Its symbols are A, B and C, which pay, the filler x, the wilds wild and bolt,
// the scatters scatter and chest, the multiplier symbol orb and the cash symbol coin.
type maker struct {
	dice
	size
	paytableFile
	// richness is the percentage of the optional parts that a game gets.
	richness  int
	freeSpins bool
	// longForm has the symbol scatter in scatters, and not in scatterPays and awards.
	longForm bool
}

// A size bounds a maker's games.
type size struct {
	rows, cols, strip, spins int
	// tame games have no cap, and nothing large enough to reach the engine's own.
	tame bool
}

func pickOf[T any](m *maker, values ...T) T { return values[m.roll(len(values))] }

func (m *maker) from(least, most int) int { return least + m.roll(most-least+1) }
func (m *maker) half() bool               { return m.roll(2) == 0 }
func (m *maker) wants() bool              { return m.roll(100) < m.richness }
func (m *maker) has(name string) bool     { return slices.Contains(m.Symbols, name) }

// wantsMore gives a part two chances.
func (m *maker) wantsMore() bool {
	first := m.wants()
	return first || m.wants()
}

func shuffled[T any](m *maker, items []T) (mixed []T) {
	for _, item := range items {
		mixed = slices.Insert(mixed, m.roll(len(mixed)+1), item)
	}
	return mixed
}

// some returns one or two of the names.
func (m *maker) some(names ...string) []string {
	return shuffled(m, names)[:min(m.from(1, 2), len(names))]
}

// pay repeats a few values, so that readings tie.
func (m *maker) pay() int64 {
	if !m.tame && m.roll(100) == 0 {
		return 1e9
	}
	return pickOf[int64](m, 50, 100, 100, 200, 300, 30, 125, 7)
}

func (m *maker) factor() int64 {
	if !m.tame && m.roll(15) == 0 {
		return 10_000
	}
	return pickOf[int64](m, 2, 2, 3, 10)
}

func (m *maker) factorOrOne() int64 { return pickOf(m, 1, m.factor(), m.factor()) }

func (m *maker) weights(value func() int64) weights {
	w := weights{}
	for range m.from(1, 3) {
		w[value()] = m.from(1, 3)
	}
	return w
}

func (m *maker) byReel(one func() weights) (all byReel) {
	for range pickOf(m, 1, m.Grid.Cols) {
		all = append(all, one())
	}
	return all
}

func byCount[T any](m *maker, most int, value func() T) map[int]T {
	least := min(m.from(1, 3), most)
	return map[int]T{least: value(), m.from(least, most): value()}
}

func (m *maker) height(col int, bound func([]int64) int64) int {
	if m.Grid.Heights == nil {
		return m.Grid.Rows
	}
	return int(bound(slices.Collect(maps.Keys(m.Grid.Heights.on(col)))))
}

func (m *maker) cells() (cells int) {
	for col := range m.Grid.Cols {
		cells += m.height(col, slices.Max)
	}
	return cells
}

func (m *maker) cellsStay() bool {
	return !slices.ContainsFunc(m.Grid.Heights, func(w weights) bool { return len(w) > 1 })
}

func (m *maker) paytable() paytableFile {
	m.paytableFile, m.richness = paytableFile{GameID: "mixed", Version: 1}, pickOf(m, 10, 25, 40, 60)
	m.Grid.Rows, m.Grid.Cols = m.from(1, m.rows), m.from(3, m.cols)
	m.freeSpins, m.longForm = m.roll(3) > 0, m.wants()
	m.BetUnits = pickOf[int64](m, 0, 0, 4, 6)
	if !m.tame {
		m.MaxWinX = pickOf[int64](m, 0, 0, 0, 1000, 20_000)
	}
	m.Symbols = shuffled(m, slices.Concat([]string{"A", "B", "C", "x", "scatter"}, pickOf(m, nil, []string{"wild"}, []string{"wild"}, []string{"wild"}),
		where([]string{"bolt", "chest", "orb", "coin"}, func(string) bool { return m.wants() })))
	m.addEvaluator()
	m.spinRules = m.rules()
	if m.freeSpins {
		m.addFreeSpins()
	}
	if m.has("coin") && m.cellsStay() {
		m.Feature.HoldAndWin = holdAndWinFile{
			Symbol: "coin", Values: m.weights(m.pay), Count: m.from(1, 3), Respins: m.roll(3),
			Chance: pickOf(m, 1, 500, 3000, 10_000), FullScreen: pickOf(m, 0, m.pay()),
		}
	}
	if name := pickOf(m, m.Symbols...); m.wants() && (m.Paylines != nil || name != "wild" && name != "bolt") {
		m.Jackpot.Contribution, m.Jackpot.Trigger.Symbol, m.Jackpot.Trigger.Count = 100, name, m.from(1, 3)
	}
	return m.paytableFile
}

func (m *maker) addEvaluator() {
	kind := pickOf(m, "lines", "lines", "lines", "ways", "ways", "anywhere", "clusters")
	if kind != "clusters" && m.wants() && m.half() {
		m.Grid.Heights = m.byReel(func() weights { return m.weights(func() int64 { return int64(m.from(1, m.Grid.Rows)) }) })
	}
	switch kind {
	case "lines":
		for range pickOf(m, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 66) { // Lines are judged 64 at a time.
			var line []int
			for col := range m.Grid.Cols {
				line = append(line, m.roll(m.height(col, slices.Min)))
			}
			m.Paylines = append(m.Paylines, line)
		}
		m.Groups = map[string]groupFile{}
		for _, name := range where([]string{"bars", "fruit"}, func(string) bool { return m.wants() }) {
			m.Groups[name] = groupFile{Symbols: m.some("A", "B", "C", "x"), Anywhere: m.half()}
		}
	case "ways":
		m.Ways = 1
		for col := range m.Grid.Cols {
			m.Ways *= m.height(col, slices.Max)
		}
	default:
		m.Wins = kind
	}
}

func (m *maker) rules() (r spinRules) {
	r.Pays = m.pays()
	r.Wilds = map[string]wildFile{}
	for _, name := range where([]string{"wild", "bolt"}, m.has) {
		r.Wilds[name] = m.wild(name, r.Pays)
	}
	r.Scatters = map[string]scatterFile{}
	for _, name := range where([]string{"scatter", "chest", "bolt"}, m.has) {
		if name == "chest" || name == "scatter" && m.longForm || name == "bolt" && m.wants() {
			r.Scatters[name] = m.scatterTerms(name)
		}
	}
	if !m.longForm && m.wants() {
		r.ScatterPays = byCount(m, m.Grid.Cols, m.pay)
	}
	if m.Ways == 0 && len(r.Wilds) > 0 {
		r.WildMultipliers = pickOf(m, "", "product", "sum", "highest")
	}
	if m.Wins == "" && m.wants() {
		r.Direction = pickOf(m, "both", "any", "both", "any", "left")
	}
	if m.half() {
		r.Cascade = cascadeFile{
			Enabled: true, Multipliers: pickOf(m, nil, []int64{1, 2, 3, 5}, []int64{2, m.factor()}),
			Refill: pickOf(m, "", "strip"), Scatters: pickOf(m, "", "every"), Keep: m.freeSpins && m.wants(),
		}
	}
	m.addReelRules(&r)
	m.addMultipliers(&r)
	return r
}

func (m *maker) pays() map[string]map[int]int64 {
	pays := map[string]map[int]int64{}
	also := where([]string{"wild", "bolt", "chest"}, func(name string) bool { return m.has(name) && m.half() })
	for _, name := range slices.Concat([]string{"A", "B", "C"}, also, slices.Sorted(maps.Keys(m.Groups))) {
		switch {
		case m.Wins != "":
			least := m.from(2, 2+m.cells()/3)
			pays[name] = map[int]int64{least: m.pay(), m.from(least, m.cells()): m.pay()}
		case m.Groups[name].Anywhere:
			pays[name] = byCount(m, m.Grid.Cols, m.pay)
		default:
			pays[name] = map[int]int64{}
			for count := pickOf(m, 3, 3, 3, 3, 2, 2, 1); count <= m.Grid.Cols; count++ {
				pays[name][count] = m.pay()
			}
		}
	}
	return pays
}

func (m *maker) wild(name string, pays map[string]map[int]int64) (w wildFile) {
	if m.wants() {
		w.Except = m.some(where(slices.Sorted(maps.Keys(pays)), func(other string) bool { return other != name })...)
	}
	if m.wants() {
		w.Expands = pickOf(m, "reel", "reel", "row", "around")
		if m.Grid.Heights != nil {
			w.Expands = "reel"
		}
	}
	if m.wantsMore() {
		w.Multiplier = m.byReel(func() weights { return always(m.factorOrOne()) })
		if (w.Expands == "" || w.Expands == "reel") && m.half() {
			w.Multiplier = m.byReel(func() weights { return m.weights(m.factorOrOne) })
		}
	}
	w.Alone, w.Sticky = m.wants() && m.half(), m.freeSpins && m.wants() && m.cellsStay() && w.Expands != "around"
	return w
}

func (m *maker) spinCount() int64 { return int64(m.from(1, 3)) }

func (m *maker) scatterTerms(name string) scatterFile {
	s := scatterFile{Count: pickOf(m, "", "cells", "reels", "run")}
	if m.wants() {
		s.With = m.some(where([]string{"A", "x", "wild"}, m.has)...)
	}
	if m.wants() && name != "scatter" {
		s.Unless = "scatter"
	}
	if m.freeSpins && (name == "scatter" || m.half()) {
		s.Spins = byCount(m, m.Grid.Cols, func() weights { return m.weights(m.spinCount) })
	}
	if m.half() {
		s.Picks, s.Prizes.wheel = byCount(m, m.Grid.Cols, m.spinCount), m.weights(m.pay)
		s.Prizes.wheel[40] = 2
		if m.roll(3) > 0 {
			s.Prizes, s.Stops = prizesFile{boxes: []int64{m.pay(), m.pay(), m.pay(), m.pay()}[:m.from(3, 4)]}, m.roll(3)
		}
	}
	if m.half() || s.Picks == nil {
		s.Pays = byCount(m, m.Grid.Cols, m.pay)
	}
	if m.BetUnits > 0 {
		s.BetUnits = pickOf(m, 0, 2, m.BetUnits)
	}
	return s
}

func (m *maker) addReelRules(r *spinRules) {
	switch first := m.from(1, m.Grid.Cols-1); {
	case !m.wants():
	case m.Grid.Heights == nil && !r.Cascade.Enabled && m.roll(3) > 0:
		r.Large = largeFile{Reels: []int{first, first + 1, first + 2}[:m.from(2, min(3, m.Grid.Cols-first+1))], Rows: m.roll(m.Grid.Rows + 1)}
	case m.has("wild") && m.half():
		r.WildReels = []int{first + min(m.Ways+m.roll(2), 1)}
	}
}

func (m *maker) addMultipliers(r *spinRules) {
	if m.wants() {
		r.FullReels = fullReelsFile{Symbols: m.some("A", "B", "C"), Multipliers: byCount(m, m.Grid.Cols, m.factor)}
		if m.half() {
			r.FullReels.With = m.some(where([]string{"x", "wild", "bolt"}, m.has)...)
		}
	}
	if m.wants() {
		r.SpinMultiplier = m.weights(m.factorOrOne)
	}
	if m.has("orb") {
		r.MultiplierSymbol = multiplierSymbolFile{Symbol: "orb", Values: m.weights(m.factor), Applies: pickOf(m, "", "spin"), Draw: pickOf(m, "", "", "reel")}
		r.MultiplierSymbol.Keep = r.MultiplierSymbol.Applies == "spin" && m.freeSpins && m.half()
	}
	if keep := m.freeSpins && m.half(); (keep || r.Cascade.Enabled) && m.wants() && m.cellsStay() {
		r.MultiplierCells = multiplierCellsFile{Multipliers: []int64{m.factorOrOne(), m.factor(), m.factor()}[:m.from(2, 3)], Keep: keep}
	}
}

func (m *maker) addFreeSpins() {
	free := freeSpinFile{MaxSpins: m.from(1, m.spins), Retrigger: pickOf(m, nil, nil, new(false))}
	if !m.longForm {
		free.Awards = byCount(m, m.Grid.Cols, m.spinCount)
	}
	if m.wants() {
		free.Multiplier = m.weights(m.factorOrOne)
	}
	if m.wantsMore() {
		free.Rules = m.freeRules(free.Retrigger == nil && !m.longForm)
	}
	m.Feature.FreeSpin = free
	if m.Paylines != nil && !m.inFreeSpins().Cascade.Enabled && m.half() {
		chosen := chosenFile{Symbols: symbolWeights{}, LineWins: pickOf(m, nil, new(false))}
		for _, name := range m.some("A", "B", "C") {
			chosen.Symbols[name] = m.from(1, 3)
		}
		m.Feature.FreeSpin.Chosen = chosen
	}
}

// freeRules takes about half the keys of another set of rules.
func (m *maker) freeRules(withAwards bool) map[string]json.RawMessage {
	keys := fromJSON[map[string]json.RawMessage](mustJSON(m.rules()))
	if withAwards {
		keys["awards"] = mustJSON(byCount(m, m.Grid.Cols, m.spinCount))
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if m.half() {
			delete(keys, key)
		}
	}
	return keys
}

// reels has stacks of a symbol now and then, so that reels are filled.
func (m *maker) reels() (strips reels) {
	pool := slices.Concat(m.Symbols, []string{"A", "A", "B", "x"})
	for col := range m.Grid.Cols {
		var strip []string
		for want := m.from(1+m.strip/3, m.strip); len(strip) < want; {
			if name := pickOf(m, pool...); col > 0 || m.Ways == 0 || name != "wild" && name != "bolt" {
				strip = append(strip, slices.Repeat([]string{name}, min(pickOf(m, 1, 1, 1, 1, 2, 3), want-len(strip)))...)
			}
		}
		strips = append(strips, strip)
	}
	return strips
}

func (m *maker) table() (t tableFile) {
	t.Reels = m.reels()
	if m.half() {
		t.CascadeReels = m.reels()
	}
	if m.half() {
		t.FreeReels = m.reels()
	}
	return t
}

// game returns the two files. They may combine parts that cannot work together.
func (m *maker) game() (paytableFile, tableFile) {
	p := m.paytable()
	table := m.table()
	if !m.wants() {
		return p, table
	}
	mode, own := betModeFile{Cost: pickOf[int64](m, 125, 101, 8000)}, m.table()
	switch m.roll(4) {
	case 0:
		own.Reels, own.FreeReels = nil, m.reels()
	case 1:
		if m.freeSpins {
			mode.Buys = "freeSpin"
			copy(own.Reels, parseReels("S | S | S"))
		}
	case 2:
		if p.Feature.HoldAndWin.Count > 0 {
			mode.Buys = "holdAndWin"
			copy(own.Reels, parseReels("coin | coin | coin"))
		}
	}
	p.BetModes, table.Modes = map[string]betModeFile{"other": mode}, map[string]tableFile{"other": own}
	return p, table
}
