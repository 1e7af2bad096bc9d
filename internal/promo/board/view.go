package board

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// View is one generation of a day's boards.
type View struct {
	Date       string    `json:"date"`
	Currency   string    `json:"currency"`
	EndsAt     time.Time `json:"endsAt"`
	Generation int64     `json:"generation"`
	Frozen     bool      `json:"frozen"`
	// Rules is missing on a day that has no boards.
	Rules  *Rules  `json:"rules,omitzero"`
	Boards []Board `json:"boards"`
	Mine   *Mine   `json:"mine,omitzero"`
}

// Board is one of the four.
type Board struct {
	Kind Kind      `json:"board"`
	Top  []Place   `json:"top"`
	Mine *Standing `json:"mine,omitzero"`
}

// Place is one line of a board.
type Place struct {
	Place int `json:"place"`
	promo.Who
	Cost       int       `json:"cost"`
	FinishedAt time.Time `json:"finishedAt"`
	// Results has one, or on the overall board one for each tier.
	Results []Result `json:"results"`
}

// Result is a listed attempt.
type Result struct {
	ID    AttemptID `json:"attemptId"`
	Tier  Kind      `json:"tier"`
	Cost  int       `json:"cost"`
	Round ids.Round `json:"roundId"`
	// Replay says whether players can watch its winning round.
	Replay bool   `json:"replay"`
	Notes  []Note `json:"notes"`
}

// Query picks what to view. Without a date it is today, without a currency the merchant's first, and without a board all four.
type Query struct {
	Date     string `json:"date"`
	Currency string `json:"currency"`
	Board    *Kind  `json:"board"`
}

// View reads a day's boards from one snapshot, so that it never mixes two generations.
func (b *Boards) View(ctx context.Context, merchant ids.Merchant, q Query, viewer promo.Viewer) (v View, err error) {
	if q.Board != nil {
		if err := q.Board.Check(); err != nil {
			return v, err
		}
	}
	err = b.DB.Snapshot(ctx, func(r db.Reader) error {
		currency, err := promo.ChooseCurrency(ctx, r, merchant, q.Currency)
		if err != nil {
			return err
		}
		d, err := dayToView(ctx, r, merchant, currency, q.Date)
		if err == nil {
			v, err = d.view(ctx, r, viewer)
		}
		return err
	})
	if err != nil {
		return View{}, fmt.Errorf("read the boards: %w", err)
	}
	v.Boards = slices.DeleteFunc(v.Boards, func(b Board) bool { return q.Board != nil && b.Kind != *q.Board })
	return v, nil
}

// dayToView returns a blank day, whose id is zero, where nobody has made an attempt.
func dayToView(ctx context.Context, r db.Reader, merchant ids.Merchant, currency, date string) (*day, error) {
	now, err := db.Now(ctx, r)
	if err != nil {
		return nil, err
	}
	today := now.Truncate(oneDay)
	start := today
	if date != "" {
		if start, err = time.Parse(time.DateOnly, date); err != nil || start.Year() < 2000 || start.After(today) {
			return nil, refusal.Invalid.Errorf("date must be today's or an earlier one, such as %s, not %.32q", today.Format(time.DateOnly), date)
		}
	}
	if d, err := findDay(ctx, r, merchant, currency, start); err != nil || d != nil {
		return d, err
	}
	blank := &day{window: promo.Window{Feed: promo.Feed{Currency: currency}, From: start, To: start.Add(oneDay)}, now: now}
	if start.Equal(today) {
		rules, err := readRules(ctx, r, merchant, currency)
		if blank.dueAt = &blank.window.To; err != nil || rules == nil {
			return blank, err
		}
		blank.rules = *rules
	}
	return blank, nil
}

func (d *day) view(ctx context.Context, r db.Reader, viewer promo.Viewer) (View, error) {
	v := View{Date: d.date(), Currency: d.window.Currency, EndsAt: d.window.To, Generation: d.generation, Frozen: d.frozen()}
	if !d.rules.Enabled {
		return v, nil
	}
	v.Rules = &d.rules
	g, err := d.published(ctx, r)
	if err != nil {
		return v, err
	}
	results, who, err := d.details(ctx, r, g)
	if err != nil {
		return v, err
	}
	for _, kind := range kinds {
		board := Board{Kind: kind}
		for i, l := range g[kind] {
			name := who[l.player]
			if !name.Erased {
				name.Name = l.name // As it was published.
			}
			place := Place{Place: i + 1, Who: viewer.Sees(name), Cost: l.cost, FinishedAt: l.finishedAt}
			for _, id := range l.attempts {
				place.Results = append(place.Results, results[id])
			}
			board.Top = append(board.Top, place)
		}
		v.Boards = append(v.Boards, board)
	}
	if viewer.Player != 0 {
		err = d.addOwn(ctx, r, viewer.Player, &v)
	}
	return v, err
}

func (d *day) details(ctx context.Context, r db.Reader, g generation) (map[AttemptID]Result, map[ids.Player]promo.Who, error) {
	var listedIDs []AttemptID
	var players []ids.Player
	for _, board := range g {
		for _, l := range board {
			listedIDs, players = append(listedIDs, l.attempts...), append(players, l.player)
		}
	}
	if len(players) == 0 {
		return nil, nil, nil
	}
	list, args := db.List(listedIDs)
	attempts, err := readAttempts(ctx, r, `FORCE INDEX (PRIMARY) WHERE id IN `+list, args...)
	if err != nil {
		return nil, nil, err
	}
	notes, err := readNotes(ctx, r, listedIDs)
	if err != nil {
		return nil, nil, err
	}
	results := map[AttemptID]Result{}
	for _, a := range attempts {
		replay := d.now.Before(d.window.To.Add(ReplayFor)) && !withdrawReplay(notes[a.ID])
		results[a.ID] = Result{a.ID, a.Tier, a.Cost, *a.round, replay, notes[a.ID]}
	}
	who, err := promo.LookUp(ctx, r, players)
	return results, who, err
}

// Replayable returns the winning round of an attempt, and its player, if the viewer may watch it now.
func (b *Boards) Replayable(ctx context.Context, viewer catalog.Player, id AttemptID) (player ids.Player, round ids.Round, err error) {
	if viewer.Realm == catalog.Demo {
		return 0, 0, promo.ErrDemo
	}
	err = b.DB.Snapshot(ctx, func(r db.Reader) error {
		a, err := findAttempt(ctx, r, id)
		if err != nil {
			return err
		}
		d, err := readDay(ctx, r, a.day, "")
		if err != nil {
			return err
		}
		g, err := d.published(ctx, r)
		if err != nil {
			return err
		}
		results, _, err := d.details(ctx, r, g)
		switch result, isListed := results[id]; {
		case err != nil:
			return err
		case d.window.Merchant != viewer.Merchant || d.window.Currency != viewer.Currency || !isListed:
			return errNoResult
		case !result.Replay:
			return refusal.NotFound.Errorf("this replay has been withdrawn, or is over %d days old", ReplayFor/oneDay)
		}
		player, round = a.player, *a.round
		return nil
	})
	return player, round, err
}
