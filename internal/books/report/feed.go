package report

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// MaxFeedItems is the most that one read of a feed returns.
const MaxFeedItems = 500

// Feed is the items that follow a cursor.
type Feed[T any] struct {
	Items []T `json:"items"`
	// Cursor is the position of the last of them, or with none the cursor that was given.
	Cursor int64 `json:"cursor"`
	More   bool  `json:"more"`
}

// Round is a finished round, as its merchant sees it.
type Round struct {
	ID          ids.Round    `json:"roundId"`
	MerchantUID string       `json:"merchant_uid"`
	Game        ids.Game     `json:"gameId"`
	Session     ids.Session  `json:"sessionId"`
	Status      play.Status  `json:"status"`
	Bet         money.Amount `json:"bet"`
	Win         money.Amount `json:"win"` // The jackpot included.
	JackpotWin  money.Amount `json:"jackpotWin"`
	Currency    string       `json:"currency"`
	RebateRate  money.Rate   `json:"rebateRate"`
	StartedAt   time.Time    `json:"startedAt"`
	SettledAt   time.Time    `json:"settledAt"`
	// Cost is what the player was charged. A free round has its grant, with the key if that is the merchant's.
	Cost     money.Amount  `json:"cost"`
	Grant    ids.FreeGrant `json:"grantId,omitzero"`
	GrantKey string        `json:"grantKey,omitzero"`
	protocol.BetMode
	// BetCall is the call by which a seamless wallet paid for it.
	BetCall ids.Transfer `json:"bet_req_id,omitzero"`
}

// Rounds reads a merchant's feed of finished rounds.
func (r Reports) Rounds(ctx context.Context, merchant ids.Merchant, cursor int64, limit int) (Feed[Round], error) {
	return ReadFeed(ctx, r.DB, merchant, outbox.Rounds, cursor, limit, func(r *Round) []any {
		return []any{
			&r.ID, &r.MerchantUID, &r.Game, &r.Session, &r.Status, &r.Bet, &r.Win, &r.JackpotWin, &r.Currency, &r.RebateRate, &r.StartedAt, &r.SettledAt,
			&r.Cost, &r.Grant, &r.GrantKey, &r.BetCall, &r.Mode, &r.BaseBet,
		}
	}, `
		SELECT r.id, p.merchant_uid, r.game_id, r.session_id, r.status, r.bet, r.paid_win, r.jackpot_win, r.currency, r.rebate_rate,
			r.created_at, r.settled_at, `+play.CostColumn+`, IFNULL(g.id, 0), `+freeround.KeyColumn+`, IFNULL(r.bet_call, ''), `+play.ModeColumns+`
		FROM feed f STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = CAST(f.item_id AS SIGNED)
			STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = r.uid LEFT JOIN free_grant g FORCE INDEX (PRIMARY) ON g.id = r.grant_id`)
}

// Transfer is a transfer as its merchant sees it.
type Transfer struct {
	ID          ids.Transfer           `json:"req_id"`
	MerchantUID string                 `json:"merchant_uid"`
	Game        ids.Game               `json:"gameId"`
	Session     ids.Session            `json:"sessionId"`
	Kind        cashier.Kind           `json:"kind"`
	TopUp       int                    `json:"topUp,omitzero"`
	Round       ids.Round              `json:"roundId,omitzero"`
	Bet         ids.Transfer           `json:"bet_req_id,omitzero"`
	Status      cashier.TransferStatus `json:"status"`
	Amount      money.Amount           `json:"amount"`
	Currency    string                 `json:"currency"`
	TxID        string                 `json:"merchant_tx_id"`
	Attempts    int                    `json:"attempts"`
	LastError   string                 `json:"lastError"`
	CreatedAt   time.Time              `json:"createdAt"`
	FinishedAt  *time.Time             `json:"finishedAt"`
	// Restore is set if the transfer was lost, and adopted from the merchant's books. Its game, session and round are then not the original ones.
	Restore ids.Restore `json:"restoreId,omitzero"`
}

const selectTransfer = `
	SELECT t.id, t.merchant_uid, t.game_id, t.session_id, t.kind, t.top_up, t.round_id, t.bet_id, t.status, t.amount, t.currency, t.merchant_tx_id,
		t.attempts, t.last_error, t.created_at, t.finished_at, IFNULL(t.restore_id, 0) `

func transferFields(t *Transfer) []any {
	return []any{
		&t.ID, &t.MerchantUID, &t.Game, &t.Session, &t.Kind, &t.TopUp, &t.Round, &t.Bet, &t.Status, &t.Amount, &t.Currency, &t.TxID,
		&t.Attempts, &t.LastError, &t.CreatedAt, &t.FinishedAt, &t.Restore,
	}
}

// Transfers reads a merchant's feed of finished transfers.
func (r Reports) Transfers(ctx context.Context, merchant ids.Merchant, cursor int64, limit int) (Feed[Transfer], error) {
	return ReadFeed(ctx, r.DB, merchant, outbox.Transfers, cursor, limit, transferFields,
		selectTransfer+`FROM feed f STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = f.item_id`)
}

// Transfer looks up one of a merchant's transfers, finished or not. Another merchant's is not found.
func (r Reports) Transfer(ctx context.Context, merchant ids.Merchant, id ids.Transfer) (Transfer, error) {
	t, err := db.One(ctx, r.DB, transferFields, selectTransfer+`FROM transfer t WHERE id = ? AND merchant_id = ?`, id, merchant)
	if db.IsMissing(err) {
		return t, refusal.NotFound.Errorf("you have no such transfer")
	}
	if err != nil {
		return t, fmt.Errorf("read transfer %s: %w", id, err)
	}
	return t, nil
}

// ReadFeed reads any feed. The query selects an item for each row of "feed f", and has no WHERE.
func ReadFeed[T any](ctx context.Context, r db.Reader, merchant ids.Merchant, topic outbox.Topic, cursor int64, limit int, fields db.Fields[T], query string) (f Feed[T], err error) {
	if err := wire.CheckRange("limit", limit, 1, MaxFeedItems); err != nil {
		return f, refusal.Invalid.Wrap(err)
	}
	// The cursor's own item, a page, and one more. A restore leaves a gap among them.
	positions, err := db.All(ctx, r, db.Value[int64],
		`SELECT position FROM feed WHERE merchant_id = ? AND topic = ? AND position >= ? ORDER BY position LIMIT ?`, merchant, topic, cursor, limit+2)
	if err != nil {
		return f, fmt.Errorf("find the end of a page: %w", err)
	}
	if cursor == 0 {
		positions = append([]int64{0}, positions...)
	}
	if len(positions) == 0 || positions[0] != cursor {
		return f, refuseCursor(ctx, r, merchant, topic, cursor)
	}
	last := min(limit, len(positions)-1)
	f.Cursor, f.More = positions[last], last < len(positions)-1
	f.Items, err = db.All(ctx, r, fields, query+` WHERE f.merchant_id = ? AND f.topic = ? AND f.position > ? AND f.position <= ? ORDER BY f.position`,
		merchant, topic, cursor, f.Cursor)
	if err != nil {
		return f, fmt.Errorf("read the feed of %s: %w", topic, err)
	}
	return f, nil
}

// LostCursor is the error for a cursor whose item a restore has lost.
type LostCursor struct {
	// ResumeAt is the last position before it that the backup had.
	ResumeAt int64
}

func (e LostCursor) Error() string {
	return fmt.Sprintf("slotd was restored from a backup, which lacks the last items that you have read: go on from cursor %d, and skip the ids that you have", e.ResumeAt)
}

// refuseCursor explains one that is no position. Waiting at it could pass over items.
func refuseCursor(ctx context.Context, r db.Reader, merchant ids.Merchant, topic outbox.Topic, cursor int64) error {
	upTo := cursor - 1
	if cursor < 0 {
		upTo = math.MaxInt64
	}
	last, floor, err := lastPosition(ctx, r, merchant, topic, upTo)
	if err != nil {
		return fmt.Errorf("find the end of a feed: %w", err)
	}
	if cursor > 0 && cursor <= floor {
		return LostCursor{last}
	}
	return refusal.Invalid.Wrap(wire.CheckRange("cursor", cursor, 0, last))
}

// lastPosition returns a feed's last up to the given one, and the floor above which restores have put all new ones.
func lastPosition(ctx context.Context, r db.Reader, merchant ids.Merchant, topic outbox.Topic, upTo int64) (last, floor int64, err error) {
	last, err = db.One(ctx, r, func(last *int64) []any { return []any{last, &floor} }, `
		SELECT (SELECT IFNULL(MAX(position), 0) FROM feed WHERE merchant_id = ? AND topic = ? AND position <= ?), (SELECT IFNULL(MAX(feed_floor), 0) FROM restore)`,
		merchant, topic, upTo)
	return last, floor, err
}
