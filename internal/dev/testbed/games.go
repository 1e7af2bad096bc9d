package testbed

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

//go:embed games
var games embed.FS

// Template is a game on tiny strips. Its paytable.json says how its rounds go.
type Template string

// The templates.
const (
	Blank  Template = "blank"  // One losing step.
	Saga   Template = "saga"   // Cascades and free spins.
	Lucky  Template = "lucky"  // The jackpot, every time.
	Sprawl Template = "sprawl" // An 8×8 ways game.
	Braid  Template = "braid"  // Two symbols win by ways, every time.
	Dice   Template = "dice"   // Wins 0, 2, 5 or 10 times the bet.
	Miser  Template = "miser"  // Feeds a jackpot that never falls.
	Shop   Template = "shop"   // An ante, and hold and win to buy.
)

// Stating returns files in which each table states an RTP, in the order of the file.
func Stating(files catalog.Files, rtps ...money.Rate) catalog.Files {
	parts := bytes.Split(files.Strips, []byte(`{"reels"`))
	files.Strips = slices.Clone(parts[0])
	for i, part := range parts[1:] {
		files.Strips = fmt.Appendf(files.Strips, `{"sim": {"rtp": %d, "volatility": 100}, "reels"%s`, rtps[i], part)
	}
	return files
}

// Files returns the template's math under the given game id.
func (g Template) Files(t testing.TB, id ids.Game) catalog.Files {
	t.Helper()
	paytable, err := games.ReadFile("games/" + string(g) + "/paytable.json")
	require.NoError(t, err)
	strips, err := games.ReadFile("games/" + string(g) + "/strips.json")
	require.NoError(t, err)
	return catalog.Files{Paytable: bytes.Replace(paytable, []byte(`"`+g+`"`), []byte(`"`+id+`"`), 1), Strips: strips}
}
