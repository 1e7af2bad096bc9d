package stripsfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Set is the key of a set of reels in a table.
type Set string

// The sets.
const (
	MainReels    Set = "reels"
	FreeReels    Set = "freeReels"
	CascadeReels Set = "cascadeReels"
)

// Sets returns them all.
func Sets() []Set { return []Set{MainReels, FreeReels, CascadeReels} }

// Place is one set of reels of a table, whose id may be a bet mode's.
type Place struct {
	Table string
	Set   Set
}

func (p Place) String() string { return p.Table + "." + string(p.Set) }

var tableID = regexp.MustCompile(`^[a-z0-9_]{1,16}\.(low|mid|high)(\.[a-z0-9_]{1,10})?$`)

// ParsePlace reads a set's key, which may follow a bet mode, a table or both: freeReels, buy.reels, hot.mid.buy.reels.
// It is in the given table unless it names another.
func ParsePlace(name, table string) (Place, error) {
	parts := strings.Split(name, ".")
	owner, set := parts[:len(parts)-1], Set(parts[len(parts)-1])
	if len(owner) < 2 {
		owner = append([]string{table}, owner...)
	}
	place := Place{strings.Join(owner, "."), set}
	switch {
	case !slices.Contains(Sets(), set):
		return place, fmt.Errorf("%q is no set of reels: want reels, freeReels or cascadeReels, or for a bet mode the likes of buy.reels", name)
	case !tableID.MatchString(place.Table):
		return place, fmt.Errorf("%q is no table: want a style and a tier of low, mid or high, such as calm.mid, or with a bet mode calm.mid.buy", place.Table)
	}
	return place, nil
}
