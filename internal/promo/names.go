package promo

import (
	"context"
	"fmt"
	"slices"
	"unicode"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Mask hides all of a nickname but its first character, and the last of one that has five or more.
// It passes over whatever is invisible, or could change how the text around it is laid out.
func Mask(nickname string) string {
	shown := slices.DeleteFunc([]rune(nickname), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) })
	switch n := len(shown); {
	case n < 2:
		return "***"
	case n < 5:
		return string(shown[0]) + "***"
	default:
		return string(shown[0]) + "***" + string(shown[n-1])
	}
}

// Who is somebody on a list.
type Who struct {
	Name string `json:"name"` // Masked.
	You  bool   `json:"you,omitzero"`
	// Only staff and the merchant see these.
	Player      ids.Player `json:"uid,omitzero"`
	MerchantUID string     `json:"merchant_uid,omitzero"`
	// Erased says that a name which was published for them must not be shown.
	Erased bool `json:"-"`
}

// Viewer is who looks at a list. The zero Viewer is all of a merchant's players at once.
type Viewer struct {
	Player     ids.Player
	Privileged bool // Staff, or the merchant.
}

// Sees returns what the viewer may know of somebody.
func (v Viewer) Sees(w Who) Who {
	if v.Privileged {
		return w
	}
	return Who{Name: w.Name, You: w.Player == v.Player}
}

// LookUp returns all that is known of some players.
func LookUp(ctx context.Context, r db.Reader, players []ids.Player) (map[ids.Player]Who, error) {
	known := map[ids.Player]Who{}
	for page := range slices.Chunk(players, 500) {
		list, args := db.List(page)
		err := db.Each(ctx, r, func(w *Who) []any { return []any{&w.Player, &w.MerchantUID, &w.Name, &w.Erased} },
			func(w *Who) error { w.Name = Mask(w.Name); known[w.Player] = *w; return nil },
			`SELECT uid, merchant_uid, nickname, erased_at IS NOT NULL FROM player FORCE INDEX (PRIMARY) WHERE uid IN `+list, args...)
		if err != nil {
			return nil, fmt.Errorf("look up players: %w", err)
		}
	}
	return known, nil
}
