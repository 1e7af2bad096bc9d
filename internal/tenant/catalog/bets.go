package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Bets is what a merchant's players can bet in one currency, by which to warn of a setting that leaves them nothing.
type Bets struct {
	Market   Market
	Currency Currency
	games    map[ids.Game]gameBets
}

type gameBets struct {
	Game
	math   *engine.Game
	chosen Config
	levels []money.Amount // In the currency, lowest first.
}

// Bets reads them as they are now, in one of the merchant's currencies.
func (c *Catalog) Bets(ctx context.Context, m Merchant, currency string) (b Bets, err error) {
	b = Bets{Market: m.MarketIn(currency), games: map[ids.Game]gameBets{}}
	if b.Currency, err = ReadCurrency(ctx, c.db, currency); err != nil {
		return b, err
	}
	// The merchant's own settings come after the defaults, and replace them.
	all, err := db.All(ctx, c.db, func(g *gameBets) []any {
		return []any{&g.ID, &g.Name, &g.Listed, &g.MathID, db.JSON(&g.chosen.BetLevels), db.JSON(&g.chosen.CurrencyLevels)}
	}, `
		SELECT g.id, g.name, g.Listed, g.math_id, c.bet_levels, IFNULL(c.currency_levels, 'null')
		FROM game g STRAIGHT_JOIN game_config c ON c.game_id = g.id WHERE c.merchant_id IN (0, ?) ORDER BY c.merchant_id`, m.ID)
	if err != nil {
		return b, fmt.Errorf("read the bet levels of merchant %d: %w", m.ID, err)
	}
	for _, g := range all {
		if g.math, err = c.Math(ctx, g.MathID); err != nil {
			return b, err
		}
		g.levels = g.chosen.in(b.Currency, g.math).BetLevels
		b.games[g.ID] = g
	}
	return b, nil
}

// In returns the bets as they would be in another market.
func (b Bets) In(m Market) Bets { return Bets{m, b.Currency, b.games} }

// WithLevels returns the bets as they would be if a game had the levels that a change sets.
func (b Bets) WithLevels(game ids.Game, set Config) Bets {
	g, known := b.games[game]
	if !known {
		return b
	}
	if len(set.BetLevels) > 0 {
		g.chosen.BetLevels = sortedBets(set.BetLevels)
	}
	if own, isSet := set.CurrencyLevels[b.Currency.Code]; isSet {
		g.chosen.CurrencyLevels = map[string][]money.Amount{b.Currency.Code: sortedBets(own)}
	}
	g.levels = g.chosen.in(b.Currency, g.math).BetLevels
	b.games = maps.Clone(b.games)
	b.games[game] = g
	return b
}

// Levels returns the bets that the market allows in a game, and whether there is such a game in the list.
func (b Bets) Levels(game ids.Game) (levels []money.Amount, listed bool) {
	g := b.games[game]
	return b.Market.restrict(Config{BetLevels: g.levels}).BetLevels, g.Listed
}

// GameLevels is a game with its Levels.
type GameLevels struct {
	ID     ids.Game       `json:"gameId"`
	Name   string         `json:"name"`
	Levels []money.Amount `json:"betLevels"`
}

// Listed returns the games in which there is a bet to place, in the order of their ids.
func (b Bets) Listed() (games []GameLevels) {
	for _, id := range slices.Sorted(maps.Keys(b.games)) {
		if levels, listed := b.Levels(id); listed && len(levels) > 0 {
			games = append(games, GameLevels{id, b.games[id].Name, levels})
		}
	}
	return games
}

// Largest returns the largest bet that can be placed in any of the games, a bet mode's price included, or 0.
// A bet above the daily loss limit needs a win first, so it does not count.
func (b Bets) Largest(games ...ids.Game) (largest money.Amount) {
	for _, id := range games {
		g := b.games[id]
		if !g.Listed {
			continue
		}
		bets, _ := b.Levels(id)
		for _, mode := range g.math.BetModes() {
			bets = append(bets, b.Market.pricesIn(mode, g.levels)...)
		}
		for _, bet := range bets {
			if b.Market.DailyLossLimit == 0 || bet <= b.Market.DailyLossLimit {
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
			shut = append(shut, g.Name)
		case b.Largest(id) < least:
			low, reach = append(low, g.Name), min(reach, b.Largest(id))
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
			if g.Listed && len(g.levels) > 0 && g.levels[0] > limit {
				shut, needed = append(shut, g.Name), max(needed, g.levels[0])
			} else if g.Listed {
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
