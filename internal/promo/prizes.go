package promo

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const (
	// MaxUnseen is how many prizes a player is told of at once.
	MaxUnseen = 20
	// pushesPerTurn takes the winners of the largest tournament in two turns.
	pushesPerTurn = 250
)

// CodePrizePush is the code of a PrizePush.
const CodePrizePush protocol.Code = -1108

// PrizePush says that a prize of the player's has been paid.
type PrizePush struct{}

// Code implements protocol.Payload.
func (PrizePush) Code() protocol.Code { return CodePrizePush }

// Type implements protocol.FeaturePush.
func (PrizePush) Type() string { return "prize" }

// Occasion is what a prize was won in.
type Occasion struct {
	// Name is a tournament's or a campaign's.
	Name string `json:"name,omitzero"`
	// Place is in a tournament, and Award is the name of what a draw gave.
	Place int    `json:"place,omitzero"`
	Award string `json:"award,omitzero"`
	// Tier and Date are a daily board's.
	Tier string `json:"tier,omitzero"`
	Date string `json:"date,omitzero"`
}

// OccasionReader returns the occasions of one promotion's payments, by their keys.
type OccasionReader func(ctx context.Context, r db.Reader, keys []string) (map[string]Occasion, error)

// Prizes tells winners what they were paid, and for what. The money never waits for that.
type Prizes struct {
	DB       *db.DB
	Notifier Notifier
	// Readers has one for the subject of each promotion.
	Readers map[ledger.Subject]OccasionReader
}

// PaymentID is a row of payment, and the cause of its ledger entry.
type PaymentID int64

// Prize is a payment from a promotion.
type Prize struct {
	ID       PaymentID    `json:"prizeId"`
	At       time.Time    `json:"at"`
	Subject  string       `json:"subject"`
	Amount   money.Amount `json:"amount"`
	Occasion Occasion     `json:"promotion"`

	key  string
	code ledger.Subject
}

const selectPrize = `SELECT p.id, p.paid_at, s.name, p.amount, p.payment_key, p.subject_code FROM `

const joinSubject = ` STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = p.subject_code `

// TellWinner has a player told of a payment once it is paid, now or on their return.
func TellWinner(tx *db.Tx, player ids.Player, paymentKey string) {
	tx.Upsert(`prize_notice (uid, payment_key)`, `uid = prize_notice.uid`, player, paymentKey)
}

// Unseen returns some of the paid prizes that a player has not been shown, newest first.
func (ps Prizes) Unseen(ctx context.Context, player ids.Player) ([]Prize, error) {
	return ps.read(ctx, `prize_notice n FORCE INDEX (PRIMARY) STRAIGHT_JOIN payment p FORCE INDEX (payment_once) USING (payment_key)`+joinSubject+`
		WHERE n.uid = ? AND p.paid_at IS NOT NULL ORDER BY p.id DESC LIMIT ?`, player, MaxUnseen)
}

// MarkSeen records that a player has been shown some prizes. It passes over any that is not theirs, or not paid.
func (ps Prizes) MarkSeen(ctx context.Context, player ids.Player, prizes []PaymentID) error {
	if len(prizes) == 0 || len(prizes) > MaxUnseen {
		return refusal.Invalid.Errorf("prizeIds must have 1 to %d ids, not %d", MaxUnseen, len(prizes))
	}
	found, err := ps.paid(ctx, player, prizes)
	if err != nil || len(found) == 0 {
		return err
	}
	return ps.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		for _, p := range found {
			tx.Write(`DELETE FROM prize_notice WHERE uid = ? AND payment_key = ?`, player, p.key)
		}
		return nil
	})
}

// Occasions returns what some of a player's payments were won in. It leaves out those that are no prizes.
func (ps Prizes) Occasions(ctx context.Context, player ids.Player, payments []PaymentID) (map[PaymentID]Occasion, error) {
	found, err := ps.paid(ctx, player, payments)
	occasions := map[PaymentID]Occasion{}
	for _, p := range found {
		occasions[p.ID] = p.Occasion
	}
	return occasions, err
}

// paid is in key order, so that two devices which mark the same prizes cannot deadlock.
func (ps Prizes) paid(ctx context.Context, player ids.Player, payments []PaymentID) ([]Prize, error) {
	if len(payments) == 0 {
		return nil, nil
	}
	list, args := db.List(payments)
	return ps.read(ctx, `payment p FORCE INDEX (PRIMARY)`+joinSubject+`
		WHERE p.id IN `+list+` AND p.uid = ? AND p.paid_at IS NOT NULL ORDER BY p.payment_key`, append(args, player)...)
}

func (ps Prizes) read(ctx context.Context, from string, args ...any) ([]Prize, error) {
	prizes, err := db.All(ctx, ps.DB, func(p *Prize) []any { return []any{&p.ID, &p.At, &p.Subject, &p.Amount, &p.key, &p.code} }, selectPrize+from, args...)
	if err != nil {
		return nil, fmt.Errorf("read prizes: %w", err)
	}
	prizes = slices.DeleteFunc(prizes, func(p Prize) bool { return ps.Readers[p.code] == nil })
	keys, occasions := map[ledger.Subject][]string{}, map[string]Occasion{}
	for _, p := range prizes {
		keys[p.code] = append(keys[p.code], p.key)
	}
	for subject, own := range keys {
		found, err := ps.Readers[subject](ctx, ps.DB, own)
		if err != nil {
			return nil, fmt.Errorf("read what prizes were won in: %w", err)
		}
		maps.Copy(occasions, found)
	}
	for i, p := range prizes {
		prizes[i].Occasion = occasions[p.key]
	}
	return prizes, nil
}

// PushPaid tells the winners who are in a game that their prizes have been paid, whoever paid them.
func (ps Prizes) PushPaid(ctx context.Context) error {
	type notice struct {
		player ids.Player
		key    string
	}
	paid, err := db.All(ctx, ps.DB, func(n *notice) []any { return []any{&n.player, &n.key} }, `
		SELECT n.uid, n.payment_key FROM prize_notice n FORCE INDEX (prize_notice_pushed) STRAIGHT_JOIN payment p FORCE INDEX (payment_once) USING (payment_key)
		WHERE n.pushed = FALSE AND p.paid_at IS NOT NULL ORDER BY n.uid, n.payment_key LIMIT ?`, pushesPerTurn)
	if err != nil {
		return fmt.Errorf("find newly paid prizes: %w", err)
	}
	news := map[ids.Player]protocol.Payload{}
	for _, n := range paid {
		news[n.player] = PrizePush{}
	}
	if len(news) == 0 || !ps.Notifier.NotifyEach(ctx, news) {
		return nil
	}
	return ps.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		for _, n := range paid {
			tx.Write(`UPDATE prize_notice SET pushed = TRUE WHERE uid = ? AND payment_key = ?`, n.player, n.key)
		}
		return nil
	})
}

// ReadOccasions runs an OccasionReader's query, whose first column is the payment's key and whose end takes a list of values.
func ReadOccasions(ctx context.Context, r db.Reader, fields db.Fields[Occasion], query string, values []string) (map[string]Occasion, error) {
	var key string
	occasions := map[string]Occasion{}
	list, args := db.List(values)
	err := db.Each(ctx, r, func(o *Occasion) []any { return append([]any{&key}, fields(o)...) },
		func(o *Occasion) error { occasions[key] = *o; return nil }, query+list, args...)
	return occasions, err
}
