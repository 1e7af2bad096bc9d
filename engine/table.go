package engine

// Tier ranks a style's tables by their return to the player.
type Tier string

// The tiers. Every style has a Mid table.
const (
	Low  Tier = "low"
	Mid  Tier = "mid"
	High Tier = "high"
)

// Table is one set of a game's strips, and so one set of odds. It is immutable
// and safe for concurrent use.
type Table struct {
	id         string
	rules      *rules
	main, free reelSet
	statedRTP  int64
}

// A reelSet is what one kind of spin runs on, with every default resolved.
type reelSet struct {
	landing reels // gives the first screen
	refill  reels // fills the gaps of a cascade
}

// reels holds one strip for each column.
type reels [][]symbol

// ID returns the table's key in the strips file, such as "calm.mid".
func (t *Table) ID() string { return t.id }

// StatedRTP returns the table's sim.rtp, in 1/10000 of the bet, if it states
// one. It is the claim of the file's author, which nothing here verifies.
func (t *Table) StatedRTP() (int64, bool) { return t.statedRTP, t.statedRTP > 0 }

func (t *Table) reelSet(free bool) *reelSet {
	if free {
		return &t.free
	}
	return &t.main
}

func tableID(style string, tier Tier) string { return style + "." + string(tier) }
