package catalog

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/ledger/jackpot"
)

// Traits is how a game plays on the tables in force. A figure is zero unless all of them state it.
type Traits struct {
	// Volatility is in hundredths of the bet, and HitRate in hundredths of a percent.
	Volatility Span `json:"volatility,omitzero"`
	HitRate    Span `json:"hitRate,omitzero"`
	// LargestWin is the most that the author's simulations saw, and WinCap the paytable's limit. Both are in hundredths of the bet.
	LargestWin int64    `json:"largestWin,omitzero"`
	WinCap     int64    `json:"winCap,omitzero"`
	Features   []string `json:"features"`
}

// Span is the least and the most that some tables state.
type Span struct {
	Lowest  int64 `json:"lowest"`
	Highest int64 `json:"highest"`
}

// tablesOf returns those that a mode draws from, or none for an unknown style.
func tablesOf(math *engine.Game, style string, mode Mode) (tables []*engine.Table) {
	tiers := []engine.Tier{engine.Mid}
	if mode == Water {
		tiers = []engine.Tier{engine.Low, engine.Mid, engine.High}
	}
	for _, tier := range tiers {
		if table, ok := math.TableFor(style, tier); ok {
			tables = append(tables, table)
		}
	}
	return tables
}

func spanOf(tables []*engine.Table, stated func(*engine.Table) (int64, bool)) (span Span) {
	for _, table := range tables {
		figure, ok := stated(table)
		if !ok {
			return Span{}
		}
		span = Span{min(figure, cmp.Or(span.Lowest, figure)), max(figure, span.Highest)}
	}
	return span
}

// Traits describes the game for a lobby.
func (s *Settings) Traits() Traits {
	tables, rules := tablesOf(s.Math, s.Style, s.Mode), s.Math.Rules()
	return Traits{
		Volatility: spanOf(tables, (*engine.Table).StatedVolatility), HitRate: spanOf(tables, (*engine.Table).StatedHitRate),
		LargestWin: spanOf(tables, (*engine.Table).StatedLargestWin).Highest, WinCap: rules.WinCap * 100 / rules.BetStep,
		Features: features(&rules, tables, s.BetModes()),
	}
}

// ListedName returns the name of a game that is listed. It answers from memory, as of SettingsLag ago at most, so anybody may ask.
func (c *Catalog) ListedName(ctx context.Context, game ids.Game) (string, error) {
	names, err := c.listedNames.get(ctx, struct{}{})
	if err != nil {
		return "", fmt.Errorf("list games: %w", err)
	}
	if names[game] == "" {
		return "", lookupError(ErrNotFound, "game %.32q", game)
	}
	return names[game], nil
}

func (c *Catalog) loadListedNames(ctx context.Context, _ struct{}) (map[ids.Game]string, error) {
	names := map[ids.Game]string{}
	return names, db.Each(ctx, c.db, gameFields, func(g *Game) error { names[g.ID] = g.Name; return nil }, selectGame+`WHERE listed`)
}

// Pools reads the jackpots that some settings name, as they are now.
func (c *Catalog) Pools(ctx context.Context, games []*Settings) (jackpot.Pools, error) {
	keys := make([]jackpot.Key, len(games))
	for i, s := range games {
		keys[i] = s.Pool
	}
	return jackpot.Read(ctx, c.db, keys)
}
