package stripgen

import (
	"fmt"
	"math"
	"strings"

	"github.com/slotd/slotd/engine/sim"
)

// stripsFile lays the file out by hand, a reel to a line, so that people can
// read it and compare versions. No name in it needs escaping.
func (t *Targets) stripsFile(tables []trial) []byte {
	var entries []string
	for _, table := range tables {
		var reels []string
		for _, strip := range table.reels {
			var cells []string
			for _, sym := range strip {
				cells = append(cells, `"`+t.rules.Symbols[sym]+`"`)
			}
			reels = append(reels, "        ["+strings.Join(cells, ", ")+"]")
		}
		entries = append(entries, fmt.Sprintf("    %q: {\n      \"reels\": [\n%s\n      ],\n      \"sim\": %s\n    }",
			table.run.Table, strings.Join(reels, ",\n"), simEntry(table.run)))
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"paytableVersion\": %d,\n  \"tables\": {\n%s\n  }\n}\n",
		t.version, t.paytable.PaytableVersion(), strings.Join(entries, ",\n"))
}

func simEntry(run sim.Result) string {
	entry := fmt.Sprintf(`{"spins": %d`, run.Rounds)
	add := func(key string, value float64) {
		if value > 0 && !math.IsInf(value, 0) {
			entry += fmt.Sprintf(`, %q: %.0f`, key, min(100*value, 1<<53-1))
		}
	}
	add("rtp", run.RTP)
	add("hitRate", run.HitRate)
	add("cascadeRate", run.CascadeRate)
	add("avgCascade", run.MeanStreak)
	add("freeRate", run.FreeRate)
	add("bigWinPer", 100/run.BigWinRate)
	add("maxWinX", run.LargestWin)
	add("volatility", run.Volatility)
	return entry + "}"
}
