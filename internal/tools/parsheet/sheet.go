// Package parsheet makes a game's PAR sheet: the account of its rules, odds and
// return that a test lab asks for. [Study] gathers the figures from package sim,
// and a [Sheet] gives them as HTML, as text or as JSON.
//
// A sheet depends on its files and options alone. It holds no clock, path or
// worker count, so a committed report can be made again and compared byte for byte.
package parsheet

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/engine/stripgen"
)

// Files are the contents of a game's files, as saved.
type Files struct {
	Paytable, Strips []byte
	// Targets is optional, and only hashed.
	Targets []byte
}

// Sheet is what [Study] found. Returns and rates are in percent, and wins in bets.
type Sheet struct {
	Game            string `json:"gameId"`
	PaytableVersion int    `json:"paytableVersion"`
	StripsVersion   int    `json:"stripsVersion"`
	// EngineVersion is [engine.Version].
	EngineVersion int     `json:"engineVersion"`
	Inputs        []Input `json:"inputs"`
	// Confidence is the level of every interval.
	Confidence sim.Confidence `json:"confidence"`

	Warnings []Warning `json:"warnings"`
	Checks   []Check   `json:"checks,omitempty"`
	// Tables are in order of style, and then from low to high. Those of each bet mode follow, in the same order.
	Tables []Table           `json:"tables,omitempty"`
	Water  []sim.WaterResult `json:"water,omitempty"`

	rules engine.Rules
	has   traits
}

// Input identifies one of the [Files], in hexadecimal.
type Input struct {
	File string `json:"file"`
	// SHA256 is that of the file's bytes, and Fingerprint that of its canonical JSON. Targets have no fingerprint.
	SHA256      string `json:"sha256"`
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Check is a target beside its result.
type Check = stripgen.Check

// Table has the figures of one table. A part that was not asked for, or that the game lacks, is nil.
type Table struct {
	ID string `json:"table"`
	// Mode is set for a bet mode's table. In all of its figures, a bet is what a round costs.
	Mode *Mode `json:"mode,omitzero"`
	// StatedRTP is the claim in the strips file, or 0.
	StatedRTP float64 `json:"statedRtp,omitzero"`

	MonteCarlo *sim.Result      `json:"monteCarlo,omitzero"`
	Exact      *sim.ExactResult `json:"exact,omitzero"`
	// NotExact says why Exact is missing although it was asked for.
	NotExact string              `json:"notExact,omitempty"`
	Bankroll *sim.BankrollResult `json:"bankroll,omitzero"`
	Jackpot  *Jackpot            `json:"jackpot,omitzero"`

	// Profile, Prizes and FreePrizes are there if the table was played, or its exact RTP was asked for.
	Profile *sim.Profile `json:"profile,omitzero"`
	// Prizes and FreePrizes are the first screens with their hits per cycle, and with the prizes that had to be enumerated.
	Prizes     *sim.Odds `json:"prizes,omitzero"`
	FreePrizes *sim.Odds `json:"freePrizes,omitzero"`

	// FirstScreen has only what has a closed form.
	FirstScreen sim.Odds `json:"firstScreen"`
	// FreeFirstScreen is there when free spins land on other reels, or have other rules.
	FreeFirstScreen *sim.Odds `json:"freeFirstScreen,omitzero"`

	table *engine.Table
	// counter is kept from the exact RTP to the profile, which share an enumeration.
	counter *sim.Counter
	// endless is whether NotExact is a cascade that never ends, which random rounds can miss.
	endless bool
}

// Mode is a bet mode.
type Mode struct {
	Name string `json:"name"`
	// Cost is in base bets.
	Cost float64        `json:"cost"`
	Buys engine.Feature `json:"buys,omitempty"`
}

func newSheet(game *engine.Game, files Files) *Sheet {
	s := &Sheet{
		Game: game.ID(), PaytableVersion: game.PaytableVersion(), StripsVersion: game.StripsVersion(),
		EngineVersion: engine.Version, Inputs: inputsOf(game, files), rules: game.Rules(),
	}
	s.has = s.findTraits()
	return s
}

func inputsOf(game *engine.Game, files Files) []Input {
	paytable, strips := game.Fingerprints()
	inputs := []Input{
		{"paytable.json", hash(files.Paytable), hex.EncodeToString(paytable[:])},
		{"strips.json", hash(files.Strips), hex.EncodeToString(strips[:])},
	}
	if len(files.Targets) > 0 {
		inputs = append(inputs, Input{File: "targets.json", SHA256: hash(files.Targets)})
	}
	return inputs
}

func modeName(t *Table) string { return t.table.Mode().Name }

func hash(file []byte) string {
	sum := sha256.Sum256(file)
	return hex.EncodeToString(sum[:])
}
