package playground

import (
	"context"
	"fmt"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const maxTransfers = 20

// state is what the page polls: the switches, and the platform's view of one player.
type state struct {
	Health        health       `json:"health"`
	Provider      conduct      `json:"provider,omitzero"`
	WalletBalance money.Amount `json:"walletBalance"`
	Transfers     []transfer   `json:"transfers"` // Newest first.
}

type transfer struct {
	ID        ids.Transfer           `json:"id"`
	Session   ids.Session            `json:"-"`
	Kind      cashier.Kind           `json:"kind"`
	Status    cashier.TransferStatus `json:"status"`
	Amount    money.Amount           `json:"amount"`
	Attempts  int                    `json:"attempts"`
	LastError string                 `json:"lastError"`
	CreatedAt time.Time              `json:"createdAt"`
	// NextTryIn is a span, since the browser's clock is not MySQL's. It is nil once the transfer is finished.
	NextTryIn *float64   `json:"nextTryInSeconds"`
	Workflows []workflow `json:"workflows"`
}

func (p *playground) serveState(w http.ResponseWriter, r *http.Request) {
	player := r.URL.Query().Get("player")
	if player == "" || !utf8.ValidString(player) {
		refuse(w, http.StatusBadRequest, "bad_request", "player must be a player's name")
		return
	}
	s, err := p.readState(r.Context(), player)
	if err != nil {
		p.fail(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, s)
}

func (p *playground) readState(ctx context.Context, merchantUID string) (state, error) {
	s := state{Health: *p.wallet.health.Load(), Provider: p.conduct()}
	player, err := db.One(ctx, p.DB, func(uid *ids.Player) []any { return []any{uid, &s.WalletBalance} }, `
		SELECT uid, balance FROM player JOIN wallet USING (uid) WHERE merchant_id = ? AND merchant_uid = ?`,
		p.Merchant, merchantUID)
	if db.IsMissing(err) {
		return s, nil // The platform hears of a player at their first launch.
	}
	if err != nil {
		return s, fmt.Errorf("read a player's wallet: %w", err)
	}
	s.Transfers, err = p.latestTransfers(ctx, player)
	return s, err
}

func (p *playground) latestTransfers(ctx context.Context, player ids.Player) ([]transfer, error) {
	// By way of the sessions, since only they are indexed by player.
	transfers, err := db.All(ctx, p.DB, func(t *transfer) []any {
		return []any{&t.ID, &t.Session, &t.Kind, &t.Status, &t.Amount, &t.Attempts, &t.LastError, &t.CreatedAt, &t.NextTryIn}
	}, `
		SELECT t.id, t.session_id, t.kind, t.status, t.amount, t.attempts, t.last_error, t.created_at,
			GREATEST(TIMESTAMPDIFF(MICROSECOND, NOW(6), t.next_try_at) / 1e6, 0)
		FROM session s JOIN transfer t ON t.session_id = s.id
		WHERE s.uid = ? ORDER BY s.id DESC, t.created_at DESC LIMIT ?`, player, maxTransfers)
	if err != nil {
		return nil, fmt.Errorf("list the transfers of player %d: %w", player, err)
	}
	for i, t := range transfers {
		transfers[i].Workflows = p.Workflows.of(t)
	}
	return transfers, nil
}
