package sandbox

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/http"
	"time"
)

// freeRoundsLast is how long a player has for the free rounds that we give.
const freeRoundsLast = 7 * 24 * time.Hour

func (m *Merchant) serveGames(w http.ResponseWriter, r *http.Request) error {
	return m.forward(w, r, "games", map[string]string{"action": "games", "currency": r.URL.Query().Get("currency")})
}

// serveAnnounceTopUp has an open game fetch what the player has just been given.
func (m *Merchant) serveAnnounceTopUp(w http.ResponseWriter, r *http.Request) error {
	req, err := readJSON[topUpRequest](r)
	if err != nil {
		return err
	}
	return m.forward(w, r, "top_up", map[string]string{"action": "top_up", "merchant_uid": req.Player})
}

type freeRoundsRequest struct {
	Player string `json:"player"`
	GameID string `json:"gameId"`
	Rounds int    `json:"rounds"`
	Bet    int64  `json:"bet"`
}

// grantRequest is the body of the platform's /grant_free_rounds.
type grantRequest struct {
	Action   string    `json:"action"`
	Key      string    `json:"grantKey"`
	Player   string    `json:"merchant_uid"`
	Currency string    `json:"currency"`
	Games    []string  `json:"gameIds"`
	Rounds   int       `json:"rounds"`
	Bet      int64     `json:"bet"`
	EndsAt   time.Time `json:"endsAt"`
}

// serveFreeRounds makes a new grant each time. A real site would store its key first, so that it could ask again under it.
func (m *Merchant) serveFreeRounds(w http.ResponseWriter, r *http.Request) error {
	req, err := readJSON[freeRoundsRequest](r)
	if err != nil {
		return err
	}
	currency, err := m.readCurrency(r.Context(), req.Player)
	if err != nil {
		return err
	}
	return m.forward(w, r, "grant_free_rounds", grantRequest{
		Action: "grant_free_rounds", Key: rand.Text(), Player: req.Player, Currency: currency,
		Games: []string{req.GameID}, Rounds: req.Rounds, Bet: req.Bet, EndsAt: time.Now().Add(freeRoundsLast),
	})
}

func (m *Merchant) readCurrency(ctx context.Context, player string) (string, error) {
	return inTx(ctx, m.db, func(tx *sql.Tx) (string, error) { return m.currencyOf(ctx, tx, player) })
}
