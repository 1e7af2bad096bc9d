package engine

// Tier ranks a style's tables by their return to the player.
type Tier string

// The tiers. Every style has a Mid table.
const (
	Low  Tier = "low"
	Mid  Tier = "mid"
	High Tier = "high"
)

// Tiers returns the tiers, lowest first.
func Tiers() [3]Tier { return [3]Tier{Low, Mid, High} }

// TierAt is the water-level controller. The level is what a target RTP should
// have paid less what was paid, so players who are owed more than the
// threshold get the high table.
func TierAt[Level ~int64 | ~float64](level, threshold Level) Tier {
	switch {
	case level > threshold:
		return High
	case level < -threshold:
		return Low
	}
	return Mid
}
