package sim

import (
	"fmt"

	"github.com/slotd/slotd/engine"
)

// noticeable is the share of its free spins that a table may lose to a limit which its author never set.
const noticeable = 0.0001

// Warnings returns [engine.Game.Warnings], with the slips that take counting to see.
func Warnings(game *engine.Game) []engine.Warning {
	warnings, rules := game.Warnings(), game.Rules()
	if !rules.FreeSpins.Enabled || rules.FreeSpins.MaxSpinsStated {
		return warnings
	}
	for _, table := range game.AllTables() {
		main, free := firstScreens(table, &rules)
		limited, all := meanFreeSpins(main.awards, free.awards, rules.FreeSpins.MaxSpins), meanFreeSpins(main.awards, free.awards, engine.MaxSteps-1)
		if all-limited > noticeable*all {
			warnings = append(warnings, engine.Warning{Place: table.Place(), Message: fmt.Sprintf(
				"the paytable leaves out maxSpins, and the default of %d takes away %.2g%% of the free spins, which lowers the RTP: state the limit that you mean",
				rules.FreeSpins.MaxSpins, percent(all-limited, all))})
		}
	}
	return warnings
}
