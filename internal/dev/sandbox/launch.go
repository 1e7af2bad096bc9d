package sandbox

import (
	"crypto/rand"
	"net/http"
)

// playRequest is a player pressing "play" on our own site.
type playRequest struct {
	Player     string `json:"player"`
	GameID     string `json:"gameId"`
	Nickname   string `json:"nickname,omitempty"`
	Lang       string `json:"lang,omitempty"`
	ReturnURL  string `json:"return_url,omitempty"`
	CashierURL string `json:"cashier_url,omitempty"`
}

// launchRequest is the body of the platform's /launch.
type launchRequest struct {
	Action     string `json:"action"`
	ReqID      string `json:"req_id"`
	Player     string `json:"merchant_uid"`
	Currency   string `json:"currency"`
	GameID     string `json:"gameId"`
	Nickname   string `json:"nickname,omitempty"`
	Lang       string `json:"lang,omitempty"`
	ReturnURL  string `json:"return_url,omitempty"`
	CashierURL string `json:"cashier_url,omitempty"`
}

// serveLaunch passes on the platform's answer as it is. A real site would take
// the player from its login, and send them to the gameUrl.
func (m *Merchant) serveLaunch(w http.ResponseWriter, r *http.Request) error {
	play, err := readJSON[playRequest](r)
	if err != nil {
		return err
	}
	currency, err := m.readCurrency(r.Context(), play.Player)
	if err != nil {
		return err
	}
	return m.forward(w, r, "launch", launchRequest{
		Action: "launch", ReqID: rand.Text(), Player: play.Player, Currency: currency,
		GameID: play.GameID, Nickname: play.Nickname, Lang: play.Lang, ReturnURL: play.ReturnURL, CashierURL: play.CashierURL,
	})
}
