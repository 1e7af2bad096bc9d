package office

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Match is a player that a search found, and what it found them by.
type Match struct {
	// By is merchant_uid, uid, round, transfer, or newest for an empty search.
	By          string       `json:"by"`
	Player      ids.Player   `json:"uid"`
	Merchant    ids.Merchant `json:"merchantId"`
	MerchantUID string       `json:"merchantUid"`
	Nickname    string       `json:"nickname"`
	Currency    string       `json:"currency"`
	// Transfer is the whole id of the one that they were found by.
	Transfer ids.Transfer `json:"transferId,omitzero"`
}

// Search finds players by any exact id: a merchant's for them, ours, a round's or a transfer's.
// Of a transfer's, the start that pages show is enough. It finds no demo player.
func (o *Office) Search(ctx context.Context, text string) (matches []Match, err error) {
	by := func(name, from string, args ...any) db.Read {
		transfer := `''`
		if name == "transfer" {
			transfer = `t.id`
		}
		return db.NewRead(func(m *Match) []any {
			return []any{&m.Player, &m.Merchant, &m.MerchantUID, &m.Nickname, &m.Currency, &m.Transfer}
		},
			func(m *Match) error { m.By = name; matches = append(matches, *m); return nil },
			`SELECT p.uid, p.merchant_id, p.merchant_uid, p.nickname, p.currency, `+transfer+` FROM `+from, args...)
	}
	number, _ := ids.Parse[int64](text)
	reads := []db.Read{
		by("merchant_uid", `merchant m STRAIGHT_JOIN player p FORCE INDEX (player_at_merchant) ON p.merchant_id = m.id AND p.merchant_uid = ?
			WHERE p.realm <> 'demo'`, text),
		by("uid", `player p WHERE p.uid = ? AND p.realm <> 'demo'`, number),
		by("round", `round r JOIN player p USING (uid) WHERE r.id = ? AND p.realm <> 'demo'`, number),
	}
	if pattern, ok := ids.TransferPattern(text); ok {
		reads = append(reads, by("transfer", `transfer t FORCE INDEX (PRIMARY) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = t.uid
			WHERE t.id LIKE ? ORDER BY t.id LIMIT ?`, pattern, db.PageSize))
	}
	if text == "" {
		reads = []db.Read{by("newest", `player p FORCE INDEX (PRIMARY) WHERE p.realm <> 'demo' ORDER BY p.uid DESC LIMIT ?`, db.PageSize)}
	}
	if err := db.Together(ctx, o.DB, reads...); err != nil {
		return nil, fmt.Errorf("search for players: %w", err)
	}
	return matches, nil
}

// Account is where a player stands.
type Account struct {
	catalog.Player
	Balance    money.Amount `json:"balance"`
	RebateOwed money.Amount `json:"rebateOwed"`
	// WaitingPayments is what they are to get once their money is no longer in transit.
	WaitingPayments money.Amount `json:"waitingPayments"`
	Games           []GameTotals `json:"games"`
	// Requests wait, or were carried out in the last 24 hours. Disputes are open.
	Requests []Request         `json:"requests"`
	Disputes []cashier.Dispute `json:"disputes"`
}

// GameTotals is a player's finished rounds in a game.
type GameTotals struct {
	Game         ids.Game     `json:"gameId"`
	Rounds       int64        `json:"rounds"`
	Bets         money.Amount `json:"bets"`
	Wins         money.Amount `json:"wins"`
	LastPlayedAt *time.Time   `json:"lastPlayedAt"`
}

// Account looks a player up.
func (o *Office) Account(ctx context.Context, id ids.Player) (a Account, err error) {
	if a.Player, err = o.Catalog.Player(ctx, id); err != nil {
		return a, err
	}
	err = db.Together(ctx, o.DB,
		db.NewRead(func(*struct{}) []any { return []any{&a.Balance, &a.RebateOwed, &a.WaitingPayments} }, func(*struct{}) error { return nil }, `
			SELECT balance, rebate_owed DIV 10000,
				(SELECT COALESCE(SUM(amount), 0) FROM payment p FORCE INDEX (payment_waiting) WHERE p.paid_at IS NULL AND p.uid = w.uid)
			FROM wallet w WHERE uid = ?`, id),
		db.NewRead(func(g *GameTotals) []any { return []any{&g.Game, &g.Rounds, &g.Bets, &g.Wins, &g.LastPlayedAt} },
			func(g *GameTotals) error { a.Games = append(a.Games, *g); return nil },
			`SELECT game_id, spins, total_bet, total_win, last_played_at FROM player_game WHERE uid = ? ORDER BY game_id`, id))
	if err != nil {
		return a, fmt.Errorf("read the account of player %d: %w", id, err)
	}
	if a.Requests, err = recentRequests(ctx, o.DB, Concerns{Merchant: a.Merchant, Player: id}, ""); err != nil {
		return a, err
	}
	a.Disputes, err = o.Cashier.OpenDisputesOf(ctx, id)
	return a, err
}

// Session is one stay of a player's money.
type Session struct {
	ID     ids.Session           `json:"sessionId"`
	Game   ids.Game              `json:"gameId"`
	Status cashier.SessionStatus `json:"status"`
	Reason cashier.Reason        `json:"reason"`
	// Seamless says that it asked the merchant for each bet. Those calls are listed with their rounds, and not here.
	Seamless  bool              `json:"seamless,omitzero"`
	CreatedAt time.Time         `json:"createdAt"`
	UpdatedAt time.Time         `json:"updatedAt"`
	Transfers []SessionTransfer `json:"transfers"`
}

// SessionTransfer is a transfer in brief.
type SessionTransfer struct {
	ID     ids.Transfer           `json:"id"`
	Kind   cashier.Kind           `json:"kind"`
	Status cashier.TransferStatus `json:"status"`
	Amount money.Amount           `json:"amount"`
	TopUp  int                    `json:"topUp,omitzero"`
	// Disputed says that the merchant has contradicted it, and nobody has settled that.
	Disputed bool `json:"disputed,omitzero"`
}

// Sessions returns a page of a player's sessions.
func (o *Office) Sessions(ctx context.Context, id ids.Player, before int64) (db.Page[Session], error) {
	page, err := db.PageBefore(ctx, o.DB, before, func(s Session) int64 { return int64(s.ID) },
		func(s *Session) []any {
			return []any{&s.ID, &s.Game, &s.Status, &s.Reason, &s.Seamless, &s.CreatedAt, &s.UpdatedAt, db.JSON(&s.Transfers)}
		}, `
		SELECT s.id, s.game_id, s.status, s.reason, s.seamless, s.created_at, s.updated_at, (
			SELECT JSON_ARRAYAGG(JSON_OBJECT('id', t.id, 'kind', t.kind, 'topUp', t.top_up, 'status', t.status, 'amount', t.amount, 'disputed', d.transfer_id IS NOT NULL))
			FROM transfer t FORCE INDEX (transfer_one_of_a_kind) LEFT JOIN dispute d FORCE INDEX (PRIMARY) ON d.transfer_id = t.id AND d.settled_at IS NULL
			WHERE t.session_id = s.id AND t.kind IN ('deposit', 'cashout', 'rebate'))
		FROM session s FORCE INDEX (session_player) WHERE s.uid = ? AND s.id < ? ORDER BY s.id DESC LIMIT ?`, id)
	if err != nil {
		return page, fmt.Errorf("list the sessions of player %d: %w", id, err)
	}
	return page, nil
}
