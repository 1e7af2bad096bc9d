package office

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Ask asks for a change to a feature, such as a new tournament.
func (o *Office) Ask(ctx context.Context, by auditlog.Author, key string, change feature.Change) (Request, error) {
	kind, _ := change.About()
	return o.submit(ctx, by, key, Kind(kind), featureOrder{change})
}

// AskSignalled is Ask for an operator's signal. It returns the signal's note, unless the change has been made.
func (o *Office) AskSignalled(ctx context.Context, by auditlog.Author, key string, change feature.Change) (note string, _ error) {
	r, err := o.Ask(ctx, by, key, change)
	if err != nil || r.Status == Done {
		return "", err
	}
	return r.signalNote(), nil
}

// featureOrder is a feature's change as an order. Its JSON is that of the change.
type featureOrder struct{ change feature.Change }

func (f featureOrder) MarshalJSON() ([]byte, error) { return json.Marshal(f.change) }

func (f featureOrder) concerns(context.Context, db.Reader) (ids.Merchant, ids.Player, error) {
	_, merchant := f.change.About()
	if change, ok := f.change.(feature.PlayerChange); ok {
		return merchant, change.Player(), nil
	}
	return merchant, 0, nil
}

func (f featureOrder) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	mostForOne, err := f.change.Validate(ctx, tx)
	if err != nil {
		return false, err
	}
	return mostForOne.Above(ctx, tx, o.ApprovalLimit)
}

func (f featureOrder) execute(ctx context.Context, _ *Office, tx *db.Tx, r Request) error {
	return f.change.Execute(ctx, tx, r.Asked)
}

func (f featureOrder) obsolete(ctx context.Context, _ *Office, from db.Reader, r Request, now time.Time) (string, error) {
	return f.change.Obsolete(ctx, from, feature.Waiting{Now: now, Since: r.At, Superseded: func(action auditlog.Action, target string) (bool, error) {
		return r.superseded(ctx, from, action, target)
	}})
}
