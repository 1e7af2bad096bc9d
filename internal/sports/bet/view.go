package bet

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// View is a bet as its player sees it.
type View struct {
	Summary
	Legs       []LegView   `json:"legs"`
	Operations []Operation `json:"operations"`
}

// LegView is one of its legs, with the names that it had when it was placed.
type LegView struct {
	Outcome   offer.OutcomeID `json:"outcomeId"`
	Event     offer.EventID   `json:"eventId"`
	Names     offer.Names     `json:"names"`
	AskedOdds odds.Odds       `json:"askedOdds"`
	Odds      odds.Odds       `json:"odds"`
	// Standing and Result are how its market stands now, which the bet may be a moment behind.
	Standing offer.Standing `json:"standing"`
	Result   *odds.Result   `json:"result,omitzero"`
}

// story is all that is stored of some bets, as of one moment.
type story struct {
	bets    []*bet
	claims  offer.ByMarket
	records map[ID][]Record
}

func readStory(ctx context.Context, r db.Reader, which []ID) (s story, err error) {
	if s.bets, err = readBets(ctx, r, which); err != nil {
		return s, err
	}
	if s.claims, err = readClaims(ctx, r, s.bets); err != nil {
		return s, err
	}
	s.records, err = readRecords(ctx, r, which)
	return s, err
}

func (s story) view(b *bet, lang string) View {
	v := View{Summary: b.Summary}
	for i, r := range b.judge(s.claims).rulings {
		l := b.legs[i]
		v.Legs = append(v.Legs, LegView{l.outcome, l.Event, l.NamesIn(lang), l.asked, l.odds, r.Standing, r.Result})
	}
	// Those that came after the bet was read would not match its state.
	for _, r := range s.records[b.ID][:b.Version] {
		v.Operations = append(v.Operations, r.Operation)
	}
	return v
}

// views returns bets, newest first.
func (bs *Bets) views(ctx context.Context, which []ID, lang string) (views []View, _ error) {
	s, err := readStory(ctx, bs.DB, which)
	if err != nil {
		return nil, err
	}
	for _, b := range slices.Backward(s.bets) {
		views = append(views, s.view(b, lang))
	}
	return views, nil
}

// page reads a column outside the index, for the reason that feature.Workflow.OtherColumn gives.
func (bs *Bets) page(ctx context.Context, before int64, where string, args ...any) (db.Page[ID], error) {
	page, err := db.PageBefore(ctx, bs.DB, before, func(id ID) int64 { return int64(id) }, func(id *ID) []any { return []any{id, new(int)} },
		`SELECT id, version FROM bet FORCE INDEX `+where+` id < ? ORDER BY id DESC LIMIT ?`, args...)
	if err != nil {
		return page, fmt.Errorf("list bets: %w", err)
	}
	return page, nil
}

// Filter picks some of a player's bets. The zero one picks all.
type Filter struct {
	// Open leaves out those that are settled or released.
	Open bool
	// ReqID picks the one that a slip made, if it made one.
	ReqID string
}

// OfPlayer returns a page of a player's bets.
func (bs *Bets) OfPlayer(ctx context.Context, player ids.Player, f Filter, before int64, lang string) (views db.Page[View], _ error) {
	where, args := `(bet_player) WHERE uid = ? AND`, []any{player}
	if f.ReqID != "" {
		where, args = `(bet_request) WHERE uid = ? AND req_id = ? AND`, append(args, f.ReqID)
	} else if f.Open {
		where = `(bet_player_open) WHERE uid = ? AND is_open = TRUE AND`
	}
	page, err := bs.page(ctx, before, where, args...)
	if err != nil {
		return views, err
	}
	views.Next = page.Next
	views.Items, err = bs.views(ctx, page.Items, lang)
	return views, err
}

// Debt is what a player owes, and what becomes of it.
type Debt struct {
	Amount money.Amount `json:"amount"`
	Policy DebtPolicy   `json:"policy"`
}

// DebtOf returns a player's, or nil if they have none.
func (bs *Bets) DebtOf(ctx context.Context, player catalog.Player) (*Debt, error) {
	amount, err := db.One(ctx, bs.DB, db.Value[money.Amount], `SELECT debt FROM wallet WHERE uid = ?`, player.ID)
	if err != nil || amount == 0 {
		return nil, err
	}
	terms, err := bs.Terms(ctx, player.Merchant)
	return &Debt{amount, terms.DebtPolicy}, err
}

// Account is a player's money, as their page shows it.
type Account struct {
	// Available is the balance here. Reserved is the stakes of bets that wait for a decision or a release, and AtStake those of accepted bets that are not settled.
	Available money.Amount `json:"available"`
	Reserved  money.Amount `json:"reserved"`
	AtStake   money.Amount `json:"atStake"`
	OpenBets  int          `json:"openBets"`
	Debt      *Debt        `json:"debt,omitzero"`
	// Session is their spell of play, while they are in the book.
	Session *protocol.Session `json:"session,omitzero"`
	Frozen  bool              `json:"frozen"`
}

// Account returns a player's, as of one moment.
func (bs *Bets) Account(ctx context.Context, player ids.Player) (a Account, _ error) {
	err := bs.DB.Snapshot(ctx, func(r db.Reader) error {
		p, err := readBettor(ctx, r, player)
		if err != nil {
			return err
		}
		var debt, playNet money.Amount
		var now time.Time
		a, err = db.One(ctx, r, func(a *Account) []any {
			return []any{&a.Available, &debt, &playNet, &now, &a.Reserved, &a.AtStake, &a.OpenBets}
		}, `
			SELECT w.balance, w.debt, w.play_net, NOW(6),
				COALESCE(SUM(IF(b.funds = 'reserved', b.stake, 0)), 0), COALESCE(SUM(IF(b.funds = 'captured', b.stake, 0)), 0), COUNT(b.id)
			FROM wallet w FORCE INDEX (PRIMARY) LEFT JOIN bet b FORCE INDEX (bet_player_open) ON b.uid = w.uid AND b.is_open = TRUE
			WHERE w.uid = ? GROUP BY w.uid`, player)
		if a.Frozen = p.frozen; debt > 0 {
			a.Debt = &Debt{debt, p.DebtPolicy}
		}
		if p.began != nil {
			a.Session = &protocol.Session{Seconds: int64(max(0, now.Sub(*p.began)).Seconds()), Net: playNet - p.openingNet}
		}
		return err
	})
	if err != nil {
		return a, fmt.Errorf("read the account of player %d: %w", player, err)
	}
	return a, nil
}

// Rules are the limits that a player meets.
type Rules struct {
	Version   int          `json:"rulesVersion"`
	MaxLegs   int          `json:"maxLegs"`
	MaxStake  money.Amount `json:"maxStake"`
	MaxReturn money.Amount `json:"maxReturn"`
	// LiveDelaySeconds is 0 where a provider decides.
	LiveDelaySeconds int            `json:"liveDelaySeconds"`
	DebtPolicy       DebtPolicy     `json:"debtPolicy"`
	Market           catalog.Market `json:"market"`
}

// Rules returns a player's.
func (bs *Bets) Rules(ctx context.Context, player ids.Player) (Rules, error) {
	p, err := readBettor(ctx, bs.DB, player)
	if err != nil {
		return Rules{}, err
	}
	s, err := offer.ReadSettings(ctx, bs.DB)
	if p.Acceptance == Provider {
		s.LiveDelaySeconds = 0
	}
	return Rules{rulesVersion, MaxLegs, p.largestStake(s.MaxReturn), s.MaxReturn, s.LiveDelaySeconds, p.DebtPolicy, p.market}, err
}

// CodePush is the code of a Push.
const CodePush protocol.Code = -1107

// Push tells a player who is in the book that these bets have changed, and perhaps their balance.
type Push struct {
	Bets []ID `json:"betIds"`
}

// Code implements protocol.Payload.
func (Push) Code() protocol.Code { return CodePush }

// Type implements protocol.FeaturePush.
func (Push) Type() string { return "bets" }

// notify only logs a failure, since the page also reads its bets again by itself. A bet's own placing is answered over HTTP.
func (bs *Bets) notify(w *batch, changed []*bet) {
	news := map[string]protocol.Payload{}
	for _, b := range changed {
		if _, existed := w.before[b.ID]; existed && w.where.In(b.player, Game) {
			channel := protocol.UserChannel(Game, b.player)
			push, _ := news[channel].(Push)
			news[channel] = Push{append(push.Bets, b.ID)}
		}
	}
	if len(news) == 0 {
		return
	}
	w.tx.AfterCommit(func() {
		go func() {
			if err := bs.Hub.PublishEach(context.Background(), news); err != nil {
				bs.Log.Warn("news of bets not pushed", zap.Error(err))
			}
		}()
	})
}
