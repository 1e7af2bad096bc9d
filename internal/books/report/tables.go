package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

const (
	// bandSigmas is wide because every table is watched all the time: at 95%, one of them would always be out.
	bandSigmas = 4
	// fewestRounds is how many equal bets it takes before a mean of slot wins is near enough to normal.
	fewestRounds = 10_000
	// statedSlack, in points, allows for the stated RTP having been measured too.
	statedSlack = 0.1
	// DriftWindow is the play that the drift alert looks at.
	DriftWindow = 7 * day
)

// Return is what some play paid back, in percent of its bets. A jackpot counts as it is paid in.
type Return struct {
	Rounds int64        `json:"rounds"`
	Bets   money.Amount `json:"bets"`
	RTP    float64      `json:"rtp"`
	Rebate float64      `json:"rebate"`
	Total  float64      `json:"total"`
}

// Table is the Return of one table, beside its own.
type Table struct {
	ID            string `json:"table"`
	StripsVersion int    `json:"stripsVersion"`
	Return
	// Share is its part of the rounds, in percent.
	Share float64 `json:"share"`
	// Stated is the RTP in its strips file, or 0.
	Stated float64 `json:"stated"`
	// Band is how many points chance alone may put between RTP and Stated.
	Band    float64 `json:"band"`
	Verdict Verdict `json:"verdict"`
}

// Verdict is how a Table stands against its band.
type Verdict string

// The verdicts.
const (
	InBand   Verdict = "in_band"
	Drifted  Verdict = "drifted"
	TooFew   Verdict = "too_few"
	Unstated Verdict = "unstated"
)

// Play is how a game has paid.
type Play struct {
	Return
	Tables []Table `json:"tables"`
}

// GameCurrency is a game in one currency. No figure sums two of them.
type GameCurrency struct {
	Game     ids.Game `json:"gameId"`
	Currency string   `json:"currency"`
}

// Compare orders them by game, and then by currency.
func (v GameCurrency) Compare(other GameCurrency) int {
	return cmp.Or(cmp.Compare(v.Game, other.Game), cmp.Compare(v.Currency, other.Currency))
}

// onlyLive is a condition on play_hour.
const onlyLive = `AND merchant_id NOT IN (SELECT id FROM merchant WHERE test)`

// sums is some rows of play_hour. Money is in minor units, as floats: these are statistics, not books.
type sums struct {
	GameCurrency
	math  ids.Math
	table string

	rounds                    int64
	bets                      money.Amount
	win, contribution, rebate float64
	betSquares, winSquares    float64
}

func (s sums) asReturn() Return {
	r := Return{Rounds: s.rounds, Bets: s.bets}
	if s.bets > 0 {
		r.RTP, r.Rebate = 100*(s.win+s.contribution)/float64(s.bets), 100*s.rebate/float64(s.bets)
	}
	r.Total = r.RTP + r.Rebate
	return r
}

// Play returns how a game has paid in the present hour and those before it that the period
// covers: for one merchant, or with 0 for the live ones who share its defaults.
func (r Reports) Play(ctx context.Context, at GameCurrency, merchant ids.Merchant, period time.Duration) (Play, error) {
	condition, args := `AND merchant_id = ?`, []any{merchant}
	if merchant == 0 {
		condition, args = onlyLive+` AND merchant_id NOT IN (SELECT merchant_id FROM game_config WHERE game_id = ?)`, []any{at.Game}
	}
	byGame, err := r.readSums(ctx, []ids.Game{at.Game}, period, condition, args...)
	if err != nil {
		return Play{}, err
	}
	return r.sumUp(ctx, byGame[at])
}

// Drift returns every table that has had live play within the DriftWindow.
func (r Reports) Drift(ctx context.Context) (map[GameCurrency][]Table, error) {
	games, err := r.Catalog.GameIDs(ctx)
	if err != nil || len(games) == 0 {
		return nil, err
	}
	byGame, err := r.readSums(ctx, games, DriftWindow, onlyLive)
	if err != nil {
		return nil, err
	}
	tables := map[GameCurrency][]Table{}
	for at, all := range byGame {
		play, err := r.sumUp(ctx, all)
		if err != nil {
			return nil, err
		}
		tables[at] = play.Tables
	}
	return tables, nil
}

// readSums returns the tables of each game and currency, the newest math first, and then by style, by bet mode and from low to high.
func (r Reports) readSums(ctx context.Context, games []ids.Game, period time.Duration, condition string, args ...any) (map[GameCurrency][]sums, error) {
	byGame := map[GameCurrency][]sums{}
	list, listArgs := db.List(games)
	err := db.Each(ctx, r.DB,
		func(s *sums) []any {
			return []any{&s.Game, &s.Currency, &s.math, &s.table, &s.rounds, &s.bets, &s.win, &s.contribution, &s.rebate, &s.betSquares, &s.winSquares}
		},
		func(s *sums) error { byGame[s.GameCurrency] = append(byGame[s.GameCurrency], *s); return nil }, `
		SELECT game_id, currency, math_id, table_id, SUM(rounds), SUM(bet), SUM(win), SUM(contribution) / 1e4, SUM(rebate) / 1e4,
			SUM(bet_squares), SUM(win_squares)
		FROM play_hour FORCE INDEX (PRIMARY) WHERE game_id IN `+list+` AND hour > NOW() - INTERVAL ? SECOND `+condition+`
		GROUP BY game_id, currency, math_id, table_id
		ORDER BY math_id DESC, SUBSTRING_INDEX(table_id, '.', 1), SUBSTRING(table_id, LENGTH(SUBSTRING_INDEX(table_id, '.', 2)) + 1),
			FIELD(SUBSTRING_INDEX(SUBSTRING_INDEX(table_id, '.', 2), '.', -1), 'low', 'mid', 'high')`,
		append(append(listArgs, int64((period+time.Hour).Seconds())), args...)...)
	if err != nil {
		return nil, fmt.Errorf("sum the hours of play: %w", err)
	}
	return byGame, nil
}

func (r Reports) sumUp(ctx context.Context, all []sums) (p Play, err error) {
	var whole sums
	for _, s := range all {
		whole.rounds, whole.bets = whole.rounds+s.rounds, whole.bets+s.bets
		whole.win, whole.contribution, whole.rebate = whole.win+s.win, whole.contribution+s.contribution, whole.rebate+s.rebate
	}
	p.Return = whole.asReturn()
	for _, s := range all {
		version, err := r.Catalog.Math(ctx, s.math)
		if err != nil {
			return p, err
		}
		table := s.judge(version)
		table.Share = 100 * float64(s.rounds) / float64(whole.rounds)
		p.Tables = append(p.Tables, table)
	}
	return p, nil
}

func (s sums) judge(version *engine.Game) Table {
	t := Table{ID: s.table, StripsVersion: version.StripsVersion(), Return: s.asReturn()}
	bets := float64(s.bets)
	mean := s.win / bets
	// The table's own volatility comes first: a sample that lacks the rare wins has too narrow a band.
	volatility := math.Sqrt(max(0, s.winSquares/s.betSquares-mean*mean))
	if table, ok := version.Table(s.table); ok {
		stated, _ := table.StatedRTP()
		t.Stated = float64(stated) / 100
		if stated, ok := table.StatedVolatility(); ok {
			volatility = float64(stated) / 100
		}
	}
	// A few large bets among many small ones count as few rounds.
	equalBets := bets * bets / s.betSquares
	t.Band = statedSlack + 100*bandSigmas*volatility/math.Sqrt(equalBets)
	switch {
	case t.Stated == 0:
		t.Verdict = Unstated
	case math.Round(equalBets) < fewestRounds:
		t.Verdict = TooFew
	case math.Abs(t.RTP-t.Stated) > t.Band:
		t.Verdict = Drifted
	default:
		t.Verdict = InBand
	}
	return t
}
