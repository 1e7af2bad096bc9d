package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// A launch that the platform is too busy for is sent again.
const (
	launchTries = 5
	busyPause   = time.Second
)

// playRequest is a player pressing "play" on our own site.
type playRequest struct {
	Player    string `json:"player"`
	GameID    string `json:"gameId"`
	Nickname  string `json:"nickname,omitempty"`
	Lang      string `json:"lang,omitempty"`
	ReturnURL string `json:"return_url,omitempty"`
}

// launchRequest is the body of the platform's /launch.
type launchRequest struct {
	Action    string `json:"action"`
	ReqID     string `json:"req_id"`
	Player    string `json:"merchant_uid"`
	Currency  string `json:"currency"`
	GameID    string `json:"gameId"`
	Nickname  string `json:"nickname,omitempty"`
	Lang      string `json:"lang,omitempty"`
	ReturnURL string `json:"return_url,omitempty"`
}

// serveLaunch passes on the platform's answer as it is. A real site would take
// the player from its login, and send them to the gameUrl.
func (m *Merchant) serveLaunch(w http.ResponseWriter, r *http.Request) error {
	play, err := readJSON[playRequest](r)
	if err != nil {
		return err
	}
	status, answer, err := m.launch(r.Context(), play)
	for try := 1; status == http.StatusTooManyRequests && try < launchTries; try++ {
		time.Sleep(busyPause)
		status, answer, err = m.launch(r.Context(), play)
	}
	if err != nil {
		return err
	}

	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(answer) // fails only if the caller has gone
	return nil
}

func (m *Merchant) launch(ctx context.Context, play playRequest) (status int, answer []byte, err error) {
	req, err := m.signedLaunch(ctx, play)
	if err != nil {
		return 0, nil, fmt.Errorf("prepare a launch: %w", err)
	}
	resp, err := m.platform.Do(req)
	if err != nil {
		return 0, nil, platformUnreachable(err)
	}
	defer resp.Body.Close()
	if answer, err = io.ReadAll(io.LimitReader(resp.Body, maxBodyBytes)); err != nil {
		return 0, nil, platformUnreachable(err)
	}
	return resp.StatusCode, answer, nil
}

func (m *Merchant) signedLaunch(ctx context.Context, play playRequest) (*http.Request, error) {
	currency, err := inTx(ctx, m.db, func(tx *sql.Tx) (string, error) { return m.currencyOf(ctx, tx, play.Player) })
	if err != nil {
		return nil, err
	}
	id, now := rand.Text(), time.Now()
	body, err := json.Marshal(launchRequest{
		Action: "launch", ReqID: id, Currency: currency,
		Player: play.Player, GameID: play.GameID, Nickname: play.Nickname, Lang: play.Lang, ReturnURL: play.ReturnURL,
	})
	if err != nil {
		return nil, err
	}
	signature, err := m.signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}

	url := strings.TrimSuffix(m.config.PlatformURL, "/") + "/launch"
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Merchant-Id", m.config.MerchantID)
	req.Header.Set(webhooks.HeaderWebhookID, id)
	req.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return req, nil
}

func platformUnreachable(cause error) error {
	return &refusal{http.StatusBadGateway, "platform_unreachable", cause.Error()}
}
