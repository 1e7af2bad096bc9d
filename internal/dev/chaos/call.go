package chaos

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/cluster"
)

const callTimeout = 20 * time.Second

// errRefused is a clear no: nothing was done, and asking again would not help.
var errRefused = errors.New("refused")

type statusError int

func (s statusError) Error() string { return fmt.Sprint("status ", int(s)) }

// statusOf returns the HTTP status of a call that failed with one, or 0.
func statusOf(err error) int {
	status, _ := errors.AsType[statusError](err)
	return int(status)
}

func send(client *http.Client, request *http.Request) ([]byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	switch {
	case err == nil && response.StatusCode == http.StatusConflict:
		err = fmt.Errorf("%s: %w: %s", request.URL.Path, errRefused, reply)
	case err == nil && response.StatusCode != http.StatusOK:
		err = fmt.Errorf("%s: %w: %s", request.URL.Path, statusError(response.StatusCode), reply)
	}
	return reply, err
}

func receive[T any](request *http.Request) (reply T, err error) {
	answer, err := send(&http.Client{Timeout: callTimeout}, request)
	if err == nil {
		err = json.Unmarshal(answer, &reply)
	}
	return reply, err
}

// ask makes a merchant's signed call.
func ask[T any](ctx context.Context, r *run, m *cluster.Merchant, action string, fields ...string) (reply T, err error) {
	body := "{" + strings.Join(append(fields, fmt.Sprintf(`"action": %q`, action)), ", ") + "}"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL+"/"+action, strings.NewReader(body))
	if err != nil {
		return reply, err
	}
	request.Header.Set("X-Merchant-Id", fmt.Sprint(m.ID))
	if err := m.RequestSecret.Sign(request.Header, []byte(body), time.Now()); err != nil {
		return reply, err
	}
	return receive[T](request)
}

// asPlayer calls one of a player's routes: with a POST, if there is a body.
func asPlayer[T any](ctx context.Context, r *run, bot *player, path, body string) (reply T, err error) {
	return asPlayerOf[T](ctx, r, bot, games[0], path, body)
}

// asPlayerOf is asPlayer with the token of a given game.
func asPlayerOf[T any](ctx context.Context, r *run, bot *player, game ids.Game, path, body string) (reply T, err error) {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL+path, strings.NewReader(body))
	if err != nil {
		return reply, err
	}
	request.Header.Set("Authorization", "Bearer "+bot.launches[game].Token)
	return receive[T](request)
}

// retry repeats a call until it has been answered so many times, or is refused. It reports whether it was carried out.
func (r *run) retry(ctx context.Context, answers int, call func() error) (done bool) {
	for giveUp := time.Now().Add(r.SettleWithin); answers > 0; {
		switch err := call(); {
		case err == nil:
			done, answers = true, answers-1
		case errors.Is(err, errRefused) && !done:
			return false
		case errors.Is(err, errRefused) || time.Now().After(giveUp) || !sleep(ctx, 300*time.Millisecond):
			r.violate(playerIsServed, "a call was never answered, or refused when repeated: %v", err)
			return done
		}
	}
	return done
}
