package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Bets is what a merchant's players can bet, by which to warn of a setting that leaves them nothing.
type Bets struct {
	Market Market
	games  map[ids.Game]gameBets
}

type gameBets struct {
	id     ids.Game
	name   string
	listed bool
	levels []money.Amount // As chosen, lowest first.
}

// Bets reads them as they are now.
func (c *Catalog) Bets(ctx context.Context, m Merchant) (Bets, error) {
	b := Bets{m.Market, map[ids.Game]gameBets{}}
	// The merchant's own settings come after the defaults, and replace them.
	err := db.Each(ctx, c.db, func(g *gameBets) []any { return []any{&g.id, &g.name, &g.listed, db.JSON(&g.levels)} },
		func(g *gameBets) error { b.games[g.id] = *g; return nil }, `
		SELECT g.id, g.name, g.listed, c.bet_levels FROM game g STRAIGHT_JOIN game_config c ON c.game_id = g.id
		WHERE c.merchant_id IN (0, ?) ORDER BY c.merchant_id`, m.ID)
	if err != nil {
		return b, fmt.Errorf("read the bet levels of merchant %d: %w", m.ID, err)
	}
	return b, nil
}

// In returns the bets as they would be in another market.
func (b Bets) In(m Market) Bets { return Bets{m, b.games} }

// WithLevels returns the bets as they would be if a game had other levels.
func (b Bets) WithLevels(game ids.Game, levels []money.Amount) Bets {
	b.games = maps.Clone(b.games)
	g := b.games[game]
	g.levels = sortedBets(levels)
	b.games[game] = g
	return b
}

// Largest returns the largest bet that can be placed in any of the games, or 0.
// A bet above the daily loss limit needs a win first, so it does not count.
func (b Bets) Largest(games ...ids.Game) (largest money.Amount) {
	for _, id := range games {
		g := b.games[id]
		for _, bet := range b.Market.restrict(Config{BetLevels: g.levels}).BetLevels {
			if g.listed && (b.Market.DailyLossLimit == 0 || bet <= b.Market.DailyLossLimit) {
				largest = max(largest, bet)
			}
		}
	}
	return largest
}

// WarnOfLeastBet warns of the games in which a promotion's least bet cannot be placed. The field is where the games are chosen.
func (b Bets) WarnOfLeastBet(least money.Amount, field string, games ...ids.Game) (warnings []wire.Fault) {
	var shut, low []string
	reach := money.Max
	for _, id := range games {
		switch g, known := b.games[id]; {
		case !known: // That is refused.
		case b.Largest(id) == 0:
			shut = append(shut, g.name)
		case b.Largest(id) < least:
			low, reach = append(low, g.name), min(reach, b.Largest(id))
		}
	}
	if len(shut) > 0 {
		warnings = append(warnings, wire.Fault{Field: field, Problem: "this merchant's players cannot bet in " + ListNames(shut)})
	}
	if len(low) > 0 {
		warnings = append(warnings, wire.Fault{
			Field: "leastBet", Most: new(int64(reach)),
			Problem: "nobody can place so large a bet in " + ListNames(low) + ", so no round there would count",
		})
	}
	return warnings
}

// WarnOfMarket warns of the games in which another market's limits would leave no bet.
func (b Bets) WarnOfMarket(m Market) (warnings []wire.Fault) {
	warn := func(field string, limit, was money.Amount) {
		var shut []string
		var needed money.Amount
		var anyLeft bool
		for _, g := range b.games {
			if g.listed && g.levels[0] > limit {
				shut, needed = append(shut, g.name), max(needed, g.levels[0])
			} else if g.listed {
				anyLeft = true
			}
		}
		if limit == 0 || limit == was || len(shut) == 0 {
			return
		}
		problem := "it is below the smallest bet of every game, so nobody could play"
		if anyLeft {
			problem = "it is below the smallest bet of " + ListNames(shut) + ", which nobody could then play"
		}
		warnings = append(warnings, wire.Fault{Field: field, Problem: problem, Least: new(int64(needed))})
	}
	warn("market.maxBet", m.MaxBet, b.Market.MaxBet)
	warn("market.dailyLossLimit", m.DailyLossLimit, b.Market.DailyLossLimit)
	return warnings
}

// ListNames lists the first few names, and counts the rest.
func ListNames(names []string) string {
	const few = 3
	names = slices.Sorted(slices.Values(names))
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}
