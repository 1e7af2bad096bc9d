package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
)

const maxCurrencyChars = 8

type topUpRequest struct {
	Player string `json:"player"`
	Amount int64  `json:"amount"`
	// Currency is for ever that of a player's first top-up.
	Currency string `json:"currency,omitempty"`
}

type topUpAnswer struct {
	Player  string `json:"player"`
	Balance int64  `json:"balance"`
}

func (m *Merchant) serveTopUp(w http.ResponseWriter, r *http.Request) error {
	req, err := readJSON[topUpRequest](r)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkID("player", req.Player, maxPlayerChars), checkAmount(req.Amount), checkID("currency", cmp.Or(req.Currency, m.config.Currency), maxCurrencyChars)); err != nil {
		return err
	}
	balance, err := m.topUp(r.Context(), req.Player, req.Currency, req.Amount)
	if err != nil {
		return fmt.Errorf("top up %q: %w", req.Player, err)
	}
	writeJSON(w, http.StatusOK, topUpAnswer{Player: req.Player, Balance: balance})
	return nil
}

func (m *Merchant) serveAccount(w http.ResponseWriter, r *http.Request) error {
	player := r.URL.Query().Get("player")
	if err := checkID("player", player, maxPlayerChars); err != nil {
		return err
	}
	acct, err := m.readAccount(r.Context(), player)
	if err != nil {
		return fmt.Errorf("read the account of %q: %w", player, err)
	}
	writeJSON(w, http.StatusOK, acct)
	return nil
}

// bar is a request to have a player's bets rejected, or with no reason taken again.
type bar struct {
	Player string `json:"player"`
	Reason string `json:"reason"`
}

func (m *Merchant) serveBar(w http.ResponseWriter, r *http.Request) error {
	req, err := readJSON[bar](r)
	if err == nil {
		err = checkID("player", req.Player, maxPlayerChars)
	}
	if err != nil {
		return err
	}
	if req.Reason != "" && req.Reason != limitReached && req.Reason != playerBlocked {
		return badRequest("reason must be " + limitReached + ", " + playerBlocked + " or empty")
	}
	if _, err := m.db.ExecContext(r.Context(), `REPLACE INTO bar (player, reason) VALUES (?, ?)`, req.Player, req.Reason); err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, req)
	return nil
}
