package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const maxAnswerBytes = 1 << 20

// Client does on a sandbox merchant's site what a player would, for bots and tests.
type Client struct {
	URL string // such as http://127.0.0.1:8090
}

// Launch is what a player needs to connect to a game.
type Launch struct {
	GameURL string `json:"gameUrl"`
	Token   string `json:"token"`
	WSURL   string `json:"wsUrl"`
}

// TopUp adds play money and returns the new balance. An amount of 0 only creates the player.
func (c Client) TopUp(ctx context.Context, player string, amount int64) (balance int64, err error) {
	return c.TopUpIn(ctx, "", player, amount)
}

// TopUpIn is TopUp for a player whose money is in the given currency.
func (c Client) TopUpIn(ctx context.Context, currency, player string, amount int64) (balance int64, err error) {
	answer, err := post[topUpAnswer](ctx, c, "/api/topup", topUpRequest{Player: player, Amount: amount, Currency: currency})
	if err != nil {
		return 0, fmt.Errorf("top up %q: %w", player, err)
	}
	return answer.Balance, nil
}

// Bar has a seamless wallet reject the player's bets, for limit_reached or player_blocked. With "" it takes them again.
func (c Client) Bar(ctx context.Context, player, reason string) error {
	if _, err := post[bar](ctx, c, "/api/bar", bar{Player: player, Reason: reason}); err != nil {
		return fmt.Errorf("bar %q: %w", player, err)
	}
	return nil
}

// Account returns a player's balance and latest transfers.
func (c Client) Account(ctx context.Context, player string) (Account, error) {
	acct, err := call[Account](ctx, c, http.MethodGet, "/api/account?player="+url.QueryEscape(player), nil)
	if err != nil {
		return Account{}, fmt.Errorf("read the account of %q: %w", player, err)
	}
	return acct, nil
}

// Launch has the merchant ask the platform for a game. The error for a refusal
// quotes the platform's answer.
func (c Client) Launch(ctx context.Context, player, gameID string) (Launch, error) {
	launch, err := post[Launch](ctx, c, "/api/launch", playRequest{Player: player, GameID: gameID})
	if err != nil {
		return Launch{}, fmt.Errorf("launch %s for %q: %w", gameID, player, err)
	}
	return launch, nil
}

func post[Answer, Request any](ctx context.Context, c Client, path string, req Request) (answer Answer, err error) {
	body, err := json.Marshal(req)
	if err != nil {
		return answer, err
	}
	return call[Answer](ctx, c, http.MethodPost, path, body)
}

func call[Answer any](ctx context.Context, c Client, method, path string, body []byte) (answer Answer, err error) {
	req, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.URL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return answer, err
	}
	defer resp.Body.Close()

	text, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswerBytes))
	if err != nil {
		return answer, err
	}
	if resp.StatusCode != http.StatusOK {
		return answer, fmt.Errorf("%s: %s", resp.Status, bytes.TrimSpace(text))
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}
