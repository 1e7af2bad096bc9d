// Package ids gives each kind of identifier its own type, so that one cannot
// be passed for another.
package ids

import "strconv"

type (
	// Merchant is a casino site that holds its players' money.
	Merchant int64
	// Player is our own number for a merchant's player: the uid.
	Player int64
	// Game is a game's code name, such as "fortune_ox".
	Game string
	// Math is one immutable version of a game's paytable and strips.
	Math int64
	// Session is one stay of a player's money in their wallet.
	Session int64
	// Transfer is one movement of money to or from a merchant, who knows it as req_id.
	Transfer string
	// Round is one bet with everything that was drawn for it.
	Round int64
	// FreeGrant is some free rounds that one player was given.
	FreeGrant int64
	// Restore is one recovery of the database that lost commits.
	Restore int64
	// Client is Centrifugo's name for one connection.
	Client string
)

// String returns the uid as Centrifugo and tokens carry it.
func (p Player) String() string { return strconv.FormatInt(int64(p), 10) }

// Parse reads a numeric id from its decimal digits.
func Parse[T ~int64](digits string) (id T, ok bool) {
	n, err := strconv.ParseUint(digits, 10, 63)
	if err != nil || n == 0 {
		return 0, false
	}
	return T(n), true
}
