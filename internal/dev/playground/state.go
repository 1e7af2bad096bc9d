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
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	maxTransfers = 20
	maxRounds    = 5
)

// state is what the page polls: the switches, and the platform's view of one player.
type state struct {
	Health     health        `json:"health"`
	Provider   conduct       `json:"provider,omitzero"`
	WalletKind merchant.Kind `json:"walletKind"`
	// ProvablyFair is that of the merchant's market profile.
	ProvablyFair bool `json:"provablyFair"`
	// SessionKind is that of the player's open session, which a switch does not change.
	SessionKind   merchant.Kind `json:"sessionKind,omitzero"`
	WalletBalance money.Amount  `json:"walletBalance"`
	Transfers     []transfer    `json:"transfers"` // Newest first.
	// Rounds are apart from Transfers, which a minute of spins would otherwise swamp.
	Rounds []round `json:"rounds"`
}

// round is a seamless wallet's bet, and the win or rollback that ends it.
type round struct {
	Bet transfer  `json:"bet"`
	End *transfer `json:"end,omitzero"`
}

type transfer struct {
	ID        ids.Transfer           `json:"id"`
	Session   ids.Session            `json:"-"`
	Forward   int                    `json:"-"`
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

func (p *playground) readState(ctx context.Context, merchantUID string) (s state, err error) {
	s = state{Health: *p.wallet.health.Load(), Provider: p.conduct()}
	if s.WalletKind, err = db.One(ctx, p.DB, func(kind *merchant.Kind) []any { return []any{kind, &s.ProvablyFair} }, `
		SELECT wallet_kind, JSON_CONTAINS(market, '{"provablyFair": true}') FROM merchant WHERE id = ?`, p.Merchant); err != nil {
		return s, fmt.Errorf("read the merchant's terms: %w", err)
	}
	player, err := db.One(ctx, p.DB, func(uid *ids.Player) []any { return []any{uid, &s.WalletBalance, &s.SessionKind} }, `
		SELECT p.uid, w.balance, CASE s.seamless WHEN TRUE THEN ? WHEN FALSE THEN ? ELSE '' END
		FROM player p JOIN wallet w ON w.uid = p.uid LEFT JOIN session s ON s.open_uid = p.uid WHERE p.merchant_id = ? AND p.merchant_uid = ?`,
		merchant.SeamlessWallet, merchant.TransferWallet, p.Merchant, merchantUID)
	if db.IsMissing(err) {
		return s, nil // The platform hears of a player at their first launch.
	}
	if err != nil {
		return s, fmt.Errorf("read a player's wallet: %w", err)
	}
	// By way of the sessions, since only they are indexed by player.
	s.Transfers, err = p.listTransfers(ctx, `
		session s JOIN transfer t ON t.session_id = s.id AND t.kind IN (?, ?, ?)
		WHERE s.uid = ? ORDER BY s.id DESC, t.created_at DESC LIMIT ?`, cashier.Deposit, cashier.Cashout, cashier.Rebate, player, maxTransfers)
	if err == nil {
		s.Rounds, err = p.latestRounds(ctx, player)
	}
	if err != nil {
		return s, fmt.Errorf("list the transfers of player %d: %w", player, err)
	}
	return s, nil
}

// latestRounds puts those with an unfinished call first, so that further spins do not push a stuck one off the page.
func (p *playground) latestRounds(ctx context.Context, player ids.Player) (rounds []round, _ error) {
	calls, err := p.listTransfers(ctx, `(
			SELECT c.session_id, c.round_id, MAX(c.next_try_at IS NOT NULL) AS unfinished, MAX(c.created_at) AS latest
			FROM session s JOIN transfer c ON c.session_id = s.id AND c.round_id <> 0
			WHERE s.uid = ? GROUP BY c.session_id, c.round_id ORDER BY unfinished DESC, latest DESC LIMIT ?
		) r JOIN transfer t ON t.session_id = r.session_id AND t.round_id = r.round_id
		ORDER BY r.unfinished DESC, r.latest DESC, r.round_id, t.kind <> ?`, player, maxRounds, cashier.Bet)
	for _, call := range calls {
		if call.Kind == cashier.Bet {
			rounds = append(rounds, round{Bet: call})
		} else if len(rounds) > 0 {
			rounds[len(rounds)-1].End = &call
		}
	}
	return rounds, err
}

// listTransfers reads the rows that from calls t.
func (p *playground) listTransfers(ctx context.Context, from string, args ...any) ([]transfer, error) {
	transfers, err := db.All(ctx, p.DB, func(t *transfer) []any {
		return []any{&t.ID, &t.Session, &t.Forward, &t.Kind, &t.Status, &t.Amount, &t.Attempts, &t.LastError, &t.CreatedAt, &t.NextTryIn}
	}, `
		SELECT t.id, t.session_id, t.forward, t.kind, t.status, t.amount, t.attempts, t.last_error, t.created_at,
			GREATEST(TIMESTAMPDIFF(MICROSECOND, NOW(6), t.next_try_at) / 1e6, 0)
		FROM `+from, args...)
	for i, t := range transfers {
		transfers[i].Workflows = p.Workflows.of(t)
	}
	return transfers, err
}
