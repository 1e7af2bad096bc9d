// Package fair is the scheme of provably fair rounds, and the check of their records.
// docs/games/provably-fair.md defines both, for those who would write their own verifier.
//
// The server commits to a seed and to the math before the player chooses a seed of their own.
// A round's key comes from both seeds and a counter, so neither side can choose an outcome.
// Once the server's seed is revealed, [Checker] draws each round again.
//
// Commitments and keys are stored, so their encoding must never change. The package does no I/O.
package fair

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slotd/slotd/engine"
)

// Version is that of the scheme, and of the format of its records.
const Version = 1

// MaxClientSeed is the most characters that a player's seed may have.
const MaxClientSeed = 64

// Hex is 32 bytes, which are written as 64 hexadecimal digits.
type Hex [32]byte

func (h Hex) String() string { return hex.EncodeToString(h[:]) }

// MarshalText writes the digits in lower case.
func (h Hex) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads the digits in either case.
func (h *Hex) UnmarshalText(text []byte) error {
	decoded, err := hex.AppendDecode(nil, text)
	if err != nil || len(decoded) != len(h) {
		return fmt.Errorf("want %d hexadecimal digits, found %.80q", 2*len(h), text)
	}
	*h = Hex(decoded)
	return nil
}

// Math names all that a round depends on besides its key, its bet and its bet mode.
type Math struct {
	// Paytable and Strips are the fingerprints of the game's two files.
	Paytable Hex `json:"paytable"`
	Strips   Hex `json:"strips"`
	// Table is such as "calm.mid". A round in a bet mode plays that mode's part of it.
	Table string `json:"table"`
}

// MathOf names one of a game's tables. It hashes both files.
func MathOf(game *engine.Game, table string) Math {
	paytable, strips := game.Fingerprints()
	return Math{paytable, strips, table}
}

// Commit returns the commitment to a server's seed and the math that it will be played on.
func Commit(serverSeed Hex, math Math) Hex {
	return sum(sha256.New(), []byte("slotd commitment 1"), serverSeed[:], math.Paytable[:], math.Strips[:], []byte(math.Table))
}

// Key returns the engine's seed for a round. The counter of a server seed's first round is 1.
func Key(serverSeed Hex, clientSeed string, counter int64) engine.Seed {
	mac := hmac.New(sha256.New, serverSeed[:])
	return engine.Seed(sum(mac, []byte("slotd round 1"), []byte(clientSeed), binary.BigEndian.AppendUint64(nil, uint64(counter))))
}

// sum puts its length before each field, so that no two lists of fields are the same bytes.
func sum(h hash.Hash, fields ...[]byte) Hex {
	text := make([]byte, 0, 256)
	for _, field := range fields {
		text = append(binary.BigEndian.AppendUint32(text, uint32(len(field))), field...)
	}
	h.Write(text)
	return Hex(h.Sum(nil))
}

// CheckClientSeed refuses a seed that a player could not read back and type again.
func CheckClientSeed(seed string) error {
	switch length := utf8.RuneCountInString(seed); {
	case length < 1 || length > MaxClientSeed:
		return fmt.Errorf("want 1 to %d characters, found %d", MaxClientSeed, length)
	case !utf8.ValidString(seed) || strings.ContainsFunc(seed, func(r rune) bool { return !unicode.IsPrint(r) }):
		return fmt.Errorf("%q has a character that cannot be printed", seed)
	case strings.TrimSpace(seed) != seed:
		return fmt.Errorf("%q begins or ends with a space", seed)
	}
	return nil
}
