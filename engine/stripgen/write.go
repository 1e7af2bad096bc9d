package stripgen

import (
	"fmt"
	"math"
	"strings"

	"github.com/slotd/slotd/engine"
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
			table.run.Table, strings.Join(reels, ",\n"), simEntry(table.run, t.statedRTP(table))))
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"paytableVersion\": %d,\n  \"tables\": {\n%s\n  }\n}\n",
		t.version, t.paytable.PaytableVersion(), strings.Join(entries, ",\n"))
}

// statedRTP is the exact RTP where a closed form gives it and the cap played no part, and otherwise the estimate.
func (t *Targets) statedRTP(of trial) float64 {
	table, err := t.paytable.NewTable(of.run.Table, engine.Strips{Reels: of.reels})
	if err != nil || t.rules.Cascade.Enabled || of.run.Capped > 0 {
		return of.run.RTP
	}
	base, free := sim.WithoutCascades(table)
	return base + free + of.run.Split.Jackpot
}

func simEntry(run sim.Result, rtp float64) string {
	entry := fmt.Sprintf(`{"spins": %d`, run.Rounds)
	add := func(key string, value float64) {
		if value > 0 && !math.IsInf(value, 0) {
			entry += fmt.Sprintf(`, %q: %.0f`, key, min(100*value, 1<<53-1))
		}
	}
	add("rtp", rtp)
	add("hitRate", run.HitRate)
	add("cascadeRate", run.CascadeRate)
	add("avgCascade", run.MeanStreak)
	add("freeRate", run.FreeRate)
	add("bigWinPer", 100/run.BigWinRate)
	add("maxWinX", run.LargestWin)
	add("volatility", run.Volatility)
	return entry + "}"
}
