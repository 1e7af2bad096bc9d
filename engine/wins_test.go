package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
)

func TestScreenShowsTheStripDownwardFromItsStopAndWraps(t *testing.T) {
	s := sketch{rows: 3, rules: `"ways": 27, "pays": {}`, reels: "A B x y | A B x y | A B"}
	round := s.draw(t, 100, at(s.reels, 0, 3, 1))
	assert.Equal(t, engine.Round{Steps: []engine.Step{{
		Phase:      engine.MainSpin,
		Grid:       [][]string{{"A", "y", "B"}, {"B", "A", "A"}, {"x", "B", "B"}},
		Wins:       []engine.Win{},
		Multiplier: 100,
	}}}, round)
}

func TestLinePaysItsBestReadingOnceFromTheLeft(t *testing.T) {
	const rules = `"paylines": [[0, 0, 0, 0, 0]], "pays": {
		"wild": {"2": 20, "3": 300, "4": 400, "5": 5000},
		"A": {"3": 100, "4": 300, "5": 900},
		"B": {"2": 5, "3": 10, "4": 15, "5": 25}}`
	for name, c := range map[string]struct{ line, want string }{
		"a plain run":                      {"A | A | A | x | A", "A×3=100"},
		"only its longest count":           {"A | A | A | A | A", "A×5=900"},
		"too short":                        {"A | A | x | A | A", ""},
		"not from the first reel":          {"x | A | A | A | A", ""},
		"wilds stand in":                   {"W | A | W | A | B", "A×4=300"},
		"wilds beat a poorer symbol":       {"W | W | W | B | B", "wild×3=300"},
		"a richer symbol beats wilds":      {"W | W | W | A | A", "A×5=900"},
		"wilds win a tie":                  {"W | W | W | A | x", "wild×3=300"},
		"all wilds":                        {"W | W | W | W | W", "wild×5=5000"},
		"only the first other symbol":      {"W | B | A | A | A", "B×2=5"},
		"wilds before a scatter pay alone": {"W | W | S | S | S", "wild×2=20"},
		"a scatter breaks a run":           {"A | A | S | A | A", ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, summary(sketch{rules: rules, reels: c.line}.draw(t, 100).Steps[0]))
		})
	}
}

func TestLinesWinSeparatelyAndNameTheirCells(t *testing.T) {
	step := sketch{
		rows:  2,
		rules: `"paylines": [[1, 0, 1, 0], [0, 0, 0, 0], [1, 1, 1, 1]], "pays": {"A": {"3": 100, "4": 200}, "B": {"3": 30, "4": 60}}`,
		reels: "B A | W x | B A | B x",
	}.draw(t, 100).Steps[0]
	assert.JSONEq(t, `[
		{"symbol": "A", "count": 3, "cells": [[1, 0], [0, 1], [1, 2]], "win": 100},
		{"symbol": "B", "count": 4, "cells": [[0, 0], [0, 1], [0, 2], [0, 3]], "win": 60}]`, string(mustJSON(step.Wins)))
	assert.EqualValues(t, 160, step.Win)
}

func TestWaysPayEachSymbolsLongestRunTimesItsMatches(t *testing.T) {
	const rules = `"ways": 16, "pays": {"A": {"3": 100, "4": 500}, "B": {"3": 10, "4": 50}}`
	for name, c := range map[string]struct{ screen, want string }{
		"one way":                  {"A x | y A | A z | x y", "A×3=100"},
		"matches multiply":         {"A A | A A | A z | x y", "A×3=400"},
		"only the longest run":     {"A A | A A | A z | x A", "A×4=2000"},
		"wilds count as matches":   {"A x | A W | W W | y z", "A×3=400"},
		"wilds serve every symbol": {"B A | W x | A B | B y", "B×4=50 A×3=100"},
		"a gap ends the run":       {"A x | A y | z z | A A", ""},
		"not from the first reel":  {"x y | W A | A A | A A", ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, summary(sketch{rows: 2, rules: rules, reels: c.screen}.draw(t, 100).Steps[0]))
		})
	}
}

func TestScattersPayAnywhereAtTheHighestCountReached(t *testing.T) {
	const rules = `"paylines": [[0, 0, 0]], "pays": {}, "scatterPays": {"2": 100, "4": 700}`
	for name, c := range map[string]struct{ screen, want string }{
		"off the line":        {"x y | x S | x S", "scatter×2=100"},
		"on one reel":         {"x y | x y | S S", "scatter×2=100"},
		"between two counts":  {"x S | x S | x S", "scatter×3=100"},
		"above the top count": {"S S | S S | x S", "scatter×5=700"},
		"no wild stands in":   {"S W | W W | W W", ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, summary(sketch{rows: 2, rules: rules, reels: c.screen}.draw(t, 100).Steps[0]))
		})
	}
}

func TestBetUnitsDivideLinePaysButNotScatterPays(t *testing.T) {
	step := sketch{
		rules: `"paylines": [[0, 0, 0, 0]], "betUnits": 20, "pays": {"A": {"3": 500, "4": 900}}, "scatterPays": {"1": 500}`,
		reels: "A | A | A | S",
	}.draw(t, 40).Steps[0]
	assert.Equal(t, "A×3=10 scatter×1=200", summary(step))
}
