package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// A fault is an edit to a sample file, and the error that it must bring.
type fault struct{ old, new, want string }

func (f fault) in(t *testing.T, text string) []byte {
	t.Helper()
	require.Contains(t, text, f.old)
	return []byte(strings.Replace(text, f.old, f.new, 1))
}

const sampleLines = `"lines": 2, "paylines": [[0, 0, 0], [1, 0, 1]]`

func TestFaultyPaytableNamesThePlaceAndTheCause(t *testing.T) {
	for name, f := range map[string]fault{
		"unknown key":          {`"betUnits"`, `"betunits"`, `:8:3: unknown key "betunits": the keys here are gameId, version`},
		"unknown inner key":    {`"maxSpins"`, `"max"`, `:11:91: feature.freeSpin: unknown key "max"`},
		"repeated key":         {`"cols": 3`, `"cols": 3, "rows": 2`, `:4:34: repeated key "rows"`},
		"missing key":          {`, "cols": 3`, ``, `:4:11: grid.cols: missing: want a whole number from 3 to 8`},
		"null":                 {`500000`, `null`, `:13:14: maxWinX: want a whole number from 1 to 1000000000, found null`},
		"null object":          {`{"rows": 2, "cols": 3}`, `null`, `grid: want an object, found null`},
		"number in quotes":     {`"version": 2`, `"version": "2"`, `version: want a whole number from 1 to 1000000000, found the string "2"`},
		"fraction":             {`[1, 2]`, `[1, 1.5]`, `cascade.multipliers[1]: want a whole number from 1 to 10000, found 1.5`},
		"huge number":          {`500000`, `1e999`, `found 1e999`},
		"number for a flag":    {`"enabled": true`, `"enabled": 1`, `cascade.enabled: want true or false, found 1`},
		"object for a list":    {`[1, 2]`, `{}`, `want a list of multipliers, found an object`},
		"game id":              {`"sample"`, `"a:b"`, `gameId: want 1 to 32 of a-z, 0-9 and _, found the string "a:b"`},
		"long game id":         {`sample`, strings.Repeat("a", 33), `gameId: want 1 to 32`},
		"too many rows":        {`"rows": 2`, `"rows": 9`, `grid.rows: want a whole number from 1 to 8, found 9`},
		"too few reels":        {`"cols": 3`, `"cols": 2`, `grid.cols: want a whole number from 3 to 8, found 2`},
		"too many symbols":     {`"x"`, strings.Repeat(`"x",`, 61), `symbols: want 1 to 64 symbols, found 65`},
		"repeated symbol":      {`"x"`, `"A"`, `symbols[4]: repeated symbol "A"`},
		"symbol name":          {`"x"`, `"<b>"`, `symbols[4]: want a name of 1 to 32`},
		"capital wild":         {`"wild"`, `"Wild"`, `"Wild" would be an ordinary symbol`},
		"unknown symbol pays":  {`"B": {`, `"C": {`, `:6:38: pays: unknown symbol "C"`},
		"scatter in pays":      {`"B": {`, `"scatter": {`, `scatters pay through scatterPays`},
		"gap in counts":        {`"2": 50`, `"1": 50`, `pays.A: no pay for a count of 2`},
		"counts stop short":    {`{"3": 200}`, `{"2": 200}`, `pays.B: no pay for a count of 3`},
		"no counts":            {`{"3": 200}`, `{}`, `pays.B: want at least one count`},
		"count past the reels": {`"3": 200`, `"3": 200, "4": 1`, `pays.B: want a count from 1 to 3, found the key "4"`},
		"count spelled oddly":  {`"3": 200`, `"03": 200`, `found the key "03"`},
		"zero pay":             {`"3": 200`, `"3": 0`, `pays.B.3: want a whole number from 1 to`},
		"too many scatters":    {`"3": 500`, `"7": 500`, `scatterPays: want a count from 1 to 6`},
		"no scatter symbol":    {`"scatter", `, ``, `scatterPays: needs a symbol named "scatter"`},
		"lines and ways":       {`"lines": 2`, `"ways": 8`, `ways: a game has either ways or lines`},
		"neither":              {sampleLines + ",", ``, `missing: want lines, paylines or ways`},
		"lines alone":          {sampleLines, `"lines": 20`, `lines: needs paylines`},
		"miscounted lines":     {`"lines": 2`, `"lines": 3`, `lines: says 3, but paylines lists 2`},
		"miscounted ways":      {sampleLines, `"ways": 9`, `ways: says 9, but 2 rows and 3 reels make 8 ways`},
		"too many lines":       {`[1, 0, 1]`, strings.Repeat(`[1, 0, 1],`, 256), `paylines: want 1 to 256 lines, found 257`},
		"short line":           {`[1, 0, 1]`, `[1, 0]`, `paylines[1]: want 3 rows (one for each reel), found 2`},
		"line off the screen":  {`[1, 0, 1]`, `[1, 2, 1]`, `paylines[1][1]: want a whole number from 0 to 1, found 2`},
		"no multipliers":       {`[1, 2]`, `[]`, `want 1 to 64 multipliers, found 0`},
		"refill":               {`"draw"`, `"drop"`, `cascade.refill: want "draw" or "strip", found the string "drop"`},
		"two kinds of award":   {`"spins": 10`, `"spins": 10, "awards": {"3": 5}`, `want either awards, or scatter and spins`},
		"no spins":             {`"spins": 10, `, ``, `feature.freeSpin.spins: missing`},
		"unknown trigger":      {`"symbol": "B"`, `"symbol": "C"`, `jackpot.trigger.symbol: unknown symbol "C"`},
		"long trigger":         {`"count": 3`, `"count": 4`, `jackpot.trigger.count: want a whole number from 1 to 3`},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := engine.Load(f.in(t, samplePaytable), []byte(sampleStrips))
			require.ErrorContains(t, err, f.want)
			assert.Regexp(t, `^paytable\.json:\d+:\d+: `, err.Error())
		})
	}
}

func TestFaultyStripsNameThePlaceAndTheCause(t *testing.T) {
	var manyTables strings.Builder
	for i := range 46 {
		fmt.Fprintf(&manyTables, `"s%d.mid": {},`, i)
	}
	for name, f := range map[string]fault{
		"another paytable":  {`"paytableVersion": 2`, `"paytableVersion": 1`, `:3:22: paytableVersion: these strips are for version 1, but paytable.json is version 2`},
		"unknown symbol":    {`"wild"`, `"wilt"`, `:8:35: tables["calm.mid"].reels[1][1]: unknown symbol "wilt"`},
		"number for symbol": {`"wild"`, `7`, `want a symbol's name in quotes, found 7`},
		"too few reels":     {`["B"], ["x"], ["B"]`, `["B"], ["x"]`, `tables["hot.mid"].reels: want 3 reels, found 2`},
		"too many reels":    {`["x", "x"]`, `["x"], ["x"]`, `cascadeReels: want 3 reels, found 4`},
		"no reels":          {`{"reels": [["B"], ["x"], ["B"]]}`, `{}`, `tables["hot.mid"].reels: missing`},
		"empty strip":       {`["B", "A"]`, `[]`, `freeReels[0]: want 1 to 1000 symbols, found 0`},
		"long strip":        {`"wild"`, strings.Repeat(`"x",`, 1000), `reels[1]: want 1 to 1000 symbols, found 1001`},
		"unknown key":       {`"freeReels"`, `"freereels"`, `unknown key "freereels"`},
		"unknown figure":    {`"hitRate"`, `"hits"`, `sim: unknown key "hits"`},
		"figure as percent": {`9803`, `98.03`, `sim.rtp: want a whole number`},
		"repeated table":    {`"calm.low"`, `"hot.mid"`, `:6:5: repeated key "hot.mid"`},
		"unknown tier":      {`"calm.low"`, `"calm.top"`, `want a key style.tier`},
		"style name":        {`"hot.mid"`, `"Hot.mid"`, `found "Hot.mid"`},
		"style without mid": {`"hot.mid"`, `"hot.high"`, `style "hot" needs a table "hot.mid"`},
		"too many tables":   {`"hot.mid"`, manyTables.String() + `"hot.mid"`, `tables: want 1 to 48 tables, found 49`},
		"no tables":         {sampleStrips, `{"version": 1, "paytableVersion": 2, "tables": {}}`, `want 1 to 48 tables, found 0`},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := engine.Load([]byte(samplePaytable), f.in(t, sampleStrips))
			require.ErrorContains(t, err, f.want)
			assert.Regexp(t, `^strips\.json:\d+:\d+: `, err.Error())
		})
	}
}

func TestWaysGameHasNoWildOnItsFirstReel(t *testing.T) {
	const rules, good, bad = `"ways": 1, "pays": {}`, "A | W | W", "A W | A | A"
	for place, s := range map[string]sketch{
		".reels[0][1]":        {rules: rules, reels: bad},
		".cascadeReels[0][1]": {rules: rules, reels: good, cascadeReels: bad},
		".freeReels[0][1]":    {rules: rules, reels: good, freeReels: bad},
	} {
		_, err := engine.Load(s.files())
		assert.ErrorContains(t, err, place+": a ways game can have no wild on its first reel")
	}

	_, err := engine.Load(sketch{rules: rules + `, "jackpot": {"contribution": 1, "trigger": {"symbol": "wild", "count": 3}}`, reels: good}.files())
	assert.ErrorContains(t, err, "nobody could win this jackpot")
}
