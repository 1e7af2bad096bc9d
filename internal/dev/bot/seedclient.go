package bot

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/slots/seeds"
)

const routeTimeout = 20 * time.Second

// StatusError is an answer from the lobby with another status than 200.
type StatusError struct {
	Status int
	Body   string
}

func (e StatusError) Error() string { return fmt.Sprintf("status %d: %s", e.Status, e.Body) }

// SeedClient calls the routes of provably fair play, as one player in one game.
type SeedClient struct {
	URL   string // The lobby's.
	Token string
}

// SeedClientOf returns the client of a launched game, whose lobby serves its page.
func SeedClientOf(launch sandbox.Launch) SeedClient {
	lobby, _, _ := strings.Cut(launch.GameURL, "/play/")
	return SeedClient{lobby, launch.Token}
}

// Show returns the player's seeds.
func (c SeedClient) Show(ctx context.Context) (seeds.State, error) {
	return readAnswer[seeds.State](c.call(ctx, "/seeds", nil))
}

// Choose pairs a client seed with the next seed, which has the given commitment.
func (c SeedClient) Choose(ctx context.Context, commitment fair.Hex, clientSeed string) (seeds.State, error) {
	return readAnswer[seeds.State](c.call(ctx, "/seeds", map[string]string{"commitment": commitment.String(), "clientSeed": clientSeed}))
}

// Proof is all that it takes to check a seed's rounds.
type Proof struct {
	Paytable, Strips []byte
	Records          []fair.Record
}

// Prove reveals a seed, unless it is already, and fetches its math and all of its records.
func (c SeedClient) Prove(ctx context.Context, commitment fair.Hex) (p Proof, _ error) {
	seed, err := readAnswer[seeds.Seed](c.call(ctx, "/reveal_seed", map[string]string{"commitment": commitment.String()}))
	if err != nil {
		return Proof{}, err
	}
	if p.Paytable, err = c.call(ctx, "/math/"+seed.Paytable.String(), nil); err != nil {
		return Proof{}, err
	}
	if p.Strips, err = c.call(ctx, "/math/"+seed.Strips.String(), nil); err != nil {
		return Proof{}, err
	}
	for from := int64(1); ; {
		record, err := readAnswer[fair.Record](c.call(ctx, fmt.Sprint("/seed_record?commitment=", commitment, "&from=", from), nil))
		if err != nil {
			return Proof{}, err
		}
		p.Records, from = append(p.Records, record), from+int64(len(record.Rounds))
		if len(record.Rounds) == 0 || from > seed.Rounds {
			return p, nil
		}
	}
}

// Check is what "slotd verify --whole" does.
func (p Proof) Check(notes fair.Notes) (fair.Report, error) {
	game, err := engine.Load(p.Paytable, p.Strips)
	if err != nil {
		return fair.Report{}, fmt.Errorf("load the published math: %w", err)
	}
	notes.Whole = true
	checker := fair.NewChecker(game, notes)
	for _, record := range p.Records {
		if err := checker.Add(record); err != nil {
			return fair.Report{}, err
		}
	}
	return checker.Report(), nil
}

// call is a POST if there are fields.
func (c SeedClient) call(ctx context.Context, path string, fields map[string]string) (answer []byte, err error) {
	method, body := http.MethodGet, []byte(nil)
	if fields != nil {
		method = http.MethodPost
		if body, err = json.Marshal(fields); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := (&http.Client{Timeout: routeTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if answer, err = io.ReadAll(response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = StatusError{response.StatusCode, string(bytes.TrimSpace(answer))}
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return answer, nil
}

func readAnswer[T any](answer []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}
