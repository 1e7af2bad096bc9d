package stripgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
)

// stripsFile lays the file out by hand, a reel to a line, so that people can
// read it and compare versions. No name in it needs escaping.
func (t *Targets) stripsFile(styles [][]family) []byte {
	var tables []string
	for _, families := range styles {
		for _, tier := range engine.Tiers() {
			table, ok := families[0].tiers[tier]
			if !ok {
				continue
			}
			members := t.members(table)
			var modes []string
			for _, f := range families[1:] {
				modes = append(modes, block(f.style.mode.Name, "{}", t.members(f.tiers[tier])))
			}
			if modes != nil {
				members = append(members, block("modes", "{}", modes))
			}
			tables = append(tables, block(table.run.Table, "{}", members))
		}
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"paytableVersion\": %d,\n%s\n}\n", t.version, t.paytable.PaytableVersion(), indent(block("tables", "{}", tables)))
}

func (t *Targets) members(table trial) (members []string) {
	for set := range slices.Chunk(table.reels, t.rules.Cols) {
		var reels []string
		for _, strip := range set {
			var cells []string
			for _, sym := range strip {
				cells = append(cells, `"`+t.rules.Symbols[sym]+`"`)
			}
			reels = append(reels, "["+strings.Join(cells, ", ")+"]")
		}
		members = append(members, block(setKeys[len(members)], "[]", reels))
	}
	return append(members, `"sim": `+table.run.Stated(table.figures[rtp]))
}

// setKeys names the reels of each frame.
var setKeys = []string{"reels", "freeReels"}

func block(key, brackets string, items []string) string {
	return fmt.Sprintf("%q: %c\n%s\n%c", key, brackets[0], indent(strings.Join(items, ",\n")), brackets[1])
}

func indent(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }
