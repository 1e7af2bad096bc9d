package office

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Concerns is whom a request is about: a player, else a merchant, and for math neither.
type Concerns struct {
	Merchant     ids.Merchant `json:"merchantId,omitzero"`
	MerchantName string       `json:"merchantName,omitzero"`
	Player       ids.Player   `json:"uid,omitzero"`
	MerchantUID  string       `json:"merchantUid,omitzero"`
	Nickname     string       `json:"nickname,omitzero"`
	Frozen       bool         `json:"frozen,omitzero"`
	// Currency is that of the request's amounts.
	Currency string `json:"currency,omitzero"`
}

const (
	joinConcerned = `LEFT JOIN merchant m ON m.id = r.merchant_id LEFT JOIN player p FORCE INDEX (PRIMARY) ON p.uid = r.uid `
	// requestCurrency is the player's, or else the one that the details name, or else the merchant's first.
	requestCurrency = `COALESCE(p.currency, NULLIF(r.details->>'$.currency' COLLATE utf8mb4_0900_bin, ''), m.currency, '')`
)

// recentRequests returns the newest requests about somebody that wait, or were carried out in the last 24 hours.
func recentRequests(ctx context.Context, from db.Reader, about Concerns, condition string, args ...any) ([]Request, error) {
	found, err := db.All(ctx, from, requestFields, selectRequests("staff_request_concerns")+`
		WHERE r.merchant_id = ? AND r.uid = ? AND (r.decided_at IS NULL OR r.decided_at > NOW(6) - INTERVAL 1 DAY)
			AND r.status IN ('waiting', 'done') `+condition+`
		ORDER BY r.status, r.id DESC LIMIT ?`, append(append([]any{about.Merchant, about.Player}, args...), db.PageSize)...)
	if err != nil {
		return nil, fmt.Errorf("read recent requests: %w", err)
	}
	return found, nil
}

// sameSubject is the condition that narrows requests which concern no merchant to the game, or the event, of this one.
func (r Request) sameSubject() (condition string, args []any) {
	if r.Concerns.Merchant != 0 {
		return "", nil
	}
	return `AND JSON_EXTRACT(r.details, '$.gameId', '$.eventId') = JSON_EXTRACT(?, '$.gameId', '$.eventId')`, []any{string(r.Details)}
}

func (o *Office) withOthers(ctx context.Context, r Request) (_ Request, err error) {
	same, args := r.sameSubject()
	r.Others, err = recentRequests(ctx, o.DB, r.Concerns, same+` AND r.id <> ?`, append(args, r.ID)...)
	if err != nil || r.Kind != KindMove {
		return r, err
	}
	// These concern players, but decide what may be moved.
	resolutions, err := db.All(ctx, o.DB, requestFields, selectRequests("staff_request_status")+
		`WHERE r.status = ? AND r.kind = ? AND r.merchant_id = ? ORDER BY r.id LIMIT ?`, Waiting, KindResolution, r.Concerns.Merchant, db.PageSize)
	r.Others = append(resolutions, r.Others...)
	return r, err
}

// WaitingResolutions returns the requests to resolve a transfer that wait for a second person.
func (o *Office) WaitingResolutions(ctx context.Context) (map[ids.Transfer][]Request, error) {
	return waitingResolutions(ctx, o.DB)
}

func waitingResolutions(ctx context.Context, from db.Reader) (map[ids.Transfer][]Request, error) {
	byTransfer := map[ids.Transfer][]Request{}
	err := db.Each(ctx, from, requestFields, func(r *Request) error {
		var resolution Resolution
		err := json.Unmarshal(r.Details, &resolution)
		byTransfer[resolution.Transfer] = append(byTransfer[resolution.Transfer], *r)
		return err
	}, selectRequests("staff_request_status")+`WHERE r.status = ? AND r.kind = ? ORDER BY r.id`, Waiting, KindResolution)
	if err != nil {
		return nil, fmt.Errorf("read waiting resolutions: %w", err)
	}
	return byTransfer, nil
}

func (a *Adjustment) concerns(ctx context.Context, r db.Reader) (ids.Merchant, ids.Player, error) {
	merchant, err := db.One(ctx, r, db.Value[ids.Merchant], `SELECT merchant_id FROM player WHERE uid = ? AND realm <> 'demo'`, a.Player)
	if db.IsMissing(err) {
		err = refusal.NotFound.Errorf("player %d was %w", a.Player, catalog.ErrNotFound)
	}
	return merchant, a.Player, err
}

func (r *Resolution) concerns(ctx context.Context, from db.Reader) (ids.Merchant, ids.Player, error) {
	t, err := cashier.LookUpTransfer(ctx, from, r.Transfer)
	return t.Merchant, t.Player, err
}

func (m *Move) concerns(context.Context, db.Reader) (ids.Merchant, ids.Player, error) {
	return m.Merchant, 0, nil
}

func (*NewMath) concerns(context.Context, db.Reader) (ids.Merchant, ids.Player, error) {
	return 0, 0, nil
}
