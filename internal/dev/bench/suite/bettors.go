package suite

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/bench/histogram"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
)

const (
	stake   money.Amount = 20
	theOdds odds.Odds    = 19_000
	// A few bettors keep a steady 80 bets a second on another match.
	fewBettors, betPace = 16, 200 * time.Millisecond
)

// bettor is a player who is connected to the book.
type bettor struct {
	*bot.Conn
	url, token string
}

type bettors []bettor

func (t *trial) joinBook(ctx context.Context) (all bettors, _ error) {
	for _, name := range bench.NewNames(fewBettors) {
		if _, err := t.merchant.TopUp(ctx, name, 1_000_000_000); err != nil {
			return all, err
		}
		launch, err := t.merchant.Launch(ctx, name, string(bet.Game))
		if err != nil {
			return all, err
		}
		conn, err := bot.Join(ctx, t.cluster.Centrifugo.WSURL, launch.Token, 30)
		if err != nil {
			return all, err
		}
		all = append(all, bettor{conn, "http://" + t.slotd.Address("public") + "/sports/bets", launch.Token})
	}
	return all, nil
}

func (all bettors) leave() {
	for _, b := range all {
		b.Close()
	}
}

var betClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: fewBettors}}

func (b bettor) bet(ctx context.Context, outcome offer.OutcomeID) (bet.ID, error) {
	slip, err := json.Marshal(bet.Slip{ReqID: rand.Text(), Stake: stake, Legs: []bet.SlipLeg{{Outcome: outcome, Odds: theOdds}}, OddsChange: bet.NoChange, Client: b.Client})
	if err != nil {
		return 0, err
	}
	body, err := post(ctx, b.url, http.Header{"Authorization": {"Bearer " + b.token}}, slip)
	if err != nil {
		return 0, err
	}
	var answer bet.Answer
	if json.Unmarshal(body, &answer) != nil || answer.Bet == nil {
		return 0, fmt.Errorf("a bet was answered with %s", body)
	}
	return answer.Bet.ID, nil
}

func post(ctx context.Context, url string, header http.Header, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := betClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %d %s", url, response.StatusCode, answer)
	}
	return answer, err
}

// betDuring has the bettors bet on an outcome while work runs. Each bet is timed from when it was due, so a slow one hides no others.
func (all bettors) betDuring(ctx context.Context, outcome offer.OutcomeID, work func() error) (histogram.Summary, error) {
	var took histogram.Histogram
	var betting errgroup.Group
	ended, began := make(chan struct{}), time.Now()
	for i, b := range all {
		betting.Go(func() error {
			for due := began.Add(betPace * time.Duration(i) / fewBettors); ; due = due.Add(betPace) {
				select {
				case <-ended:
					return nil
				case <-time.After(time.Until(due)):
				}
				if _, err := b.bet(ctx, outcome); err != nil {
					return err
				}
				took.Record(time.Since(due))
			}
		})
	}
	betting.Go(func() error { defer close(ended); return work() })
	err := betting.Wait()
	return took.Summary(), err
}
