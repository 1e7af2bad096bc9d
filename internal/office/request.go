package office

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Kind says what a Request asks for.
type Kind string

// The core's kinds of request. Each feature.Approval adds one.
const (
	KindAdjustment Kind = "adjustment"
	KindResolution Kind = "resolution"
	KindMath       Kind = "math"
	KindMove       Kind = "move"
)

// Status is where a Request stands.
type Status string

// The statuses of a request.
const (
	Waiting  Status = "waiting" // For a second person.
	Done     Status = "done"
	Rejected Status = "rejected"
	Closed   Status = "closed" // By slotd, since it had become obsolete.
)

// Request is a change that may need a second person.
type Request struct {
	ID   int64  `json:"id"`
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	// Details is an Adjustment, a Resolution, a Move, a NewMath, or a feature.Change.
	Details jsontext.Value  `json:"details"`
	Status  Status          `json:"status"`
	At      time.Time       `json:"at"`
	Asked   auditlog.Author `json:"asked"`
	// Decided is empty unless somebody approved or rejected it. One that is closed has only the reason.
	Decided auditlog.Author `json:"decided"`
	// Findings is what the server made of new math, once it has studied it.
	Findings *Findings `json:"findings,omitzero"`

	Concerns Concerns `json:"concerns"`
	// Others concern the same, and wait or were carried out in the last 24 hours. A list leaves them out.
	Others []Request `json:"others,omitzero"`
	// Warnings are only in the reply to whoever asks.
	Warnings []wire.Fault `json:"warnings,omitempty"`
}

// An order is the details of a Request.
type order interface {
	concerns(ctx context.Context, r db.Reader) (ids.Merchant, ids.Player, error)
	// validate refuses an order that cannot be carried out, and reports whether it needs a second person.
	validate(ctx context.Context, o *Office, tx *db.Tx, r Request) (needsSecond bool, err error)
	execute(ctx context.Context, o *Office, tx *db.Tx, r Request) error
	// obsolete says why an order that waits should never be carried out, or returns "".
	obsolete(ctx context.Context, o *Office, from db.Reader, r Request, now time.Time) (string, error)
}

func (o *Office) orderOf(r Request) (details order, err error) {
	details = map[Kind]order{KindAdjustment: &Adjustment{}, KindResolution: &Resolution{}, KindMove: &Move{}, KindMath: &NewMath{}, KindFreeRounds: &FreeRounds{}}[r.Kind]
	if details != nil {
		err = json.Unmarshal(r.Details, details)
	} else if i := slices.IndexFunc(o.Features.Approvals, func(a feature.Approval) bool { return Kind(a.Kind) == r.Kind }); i >= 0 {
		change := o.Features.Approvals[i].New()
		details, err = featureOrder{change}, json.Unmarshal(r.Details, change)
	} else {
		err = fmt.Errorf("no feature has requests of kind %q", r.Kind)
	}
	if err != nil {
		return nil, fmt.Errorf("read the details of request %d: %w", r.ID, err)
	}
	return details, nil
}

func (r Request) target() string { return auditlog.Target("request", r.ID) }

const requestColumns = `
	SELECT r.id, r.request_key, r.kind, r.details, r.status, r.created_at, r.asked_by, r.reason, r.decided_by, r.decision_reason, u.findings,
		r.merchant_id, COALESCE(m.name, ''), r.uid, COALESCE(p.merchant_uid, ''), COALESCE(p.nickname, ''), (p.frozen OR p.staff_frozen) IS TRUE,
		` + requestCurrency + `
	FROM staff_request r FORCE INDEX (%s) LEFT JOIN math_upload u ON u.request_id = r.id ` + joinConcerned

// selectRequests begins a query that goes by an index of staff_request.
func selectRequests(index string) string { return fmt.Sprintf(requestColumns, index) }

func requestFields(r *Request) []any {
	return []any{
		&r.ID, &r.Key, &r.Kind, db.JSON(&r.Details), &r.Status, &r.At,
		&r.Asked.By, &r.Asked.Reason, &r.Decided.By, &r.Decided.Reason, db.JSON(&r.Findings),
		&r.Concerns.Merchant, &r.Concerns.MerchantName, &r.Concerns.Player, &r.Concerns.MerchantUID, &r.Concerns.Nickname, &r.Concerns.Frozen,
		&r.Concerns.Currency,
	}
}

// Request looks a request up, with the others that concern the same.
func (o *Office) Request(ctx context.Context, id int64) (Request, error) {
	r, err := findRequest(ctx, o.DB, "PRIMARY", `r.id = ?`, id)
	if err != nil {
		return r, err
	}
	return o.withOthers(ctx, r)
}

// lockRequest locks only the request's own row: the player's comes after their wallet's.
func lockRequest(ctx context.Context, tx *db.Tx, id int64) (Request, error) {
	return findRequest(ctx, tx, "PRIMARY", `r.id = ? FOR UPDATE OF r, u`, id)
}

func findRequest[Key int64 | string](ctx context.Context, from db.Reader, index, condition string, key Key) (Request, error) {
	r, err := db.One(ctx, from, requestFields, selectRequests(index)+`WHERE `+condition, key)
	if db.IsMissing(err) {
		return r, refusal.NotFound.Errorf("request %v was not found", key)
	}
	if err != nil {
		return r, fmt.Errorf("read request %v: %w", key, err)
	}
	return r, nil
}

// Requests is a page of requests.
type Requests = db.Page[Request]

// Requests returns a page of those that wait for a second person, or else of all.
func (o *Office) Requests(ctx context.Context, onlyWaiting bool, before int64) (Requests, error) {
	query := selectRequests("PRIMARY") + `WHERE `
	if onlyWaiting {
		query = selectRequests("staff_request_status") + `WHERE r.status = 'waiting' AND `
	}
	page, err := db.PageBefore(ctx, o.DB, before, func(r Request) int64 { return r.ID }, requestFields,
		query+`r.id < ? ORDER BY r.id DESC LIMIT ?`)
	if err != nil {
		return page, fmt.Errorf("list requests: %w", err)
	}
	return page, nil
}

// CountWaiting returns how many requests wait for a second person.
func (o *Office) CountWaiting(ctx context.Context) (int, error) {
	n, err := db.One(ctx, o.DB, db.Value[int], `SELECT COUNT(*) FROM staff_request FORCE INDEX (staff_request_status) WHERE status = ?`, Waiting)
	if err != nil {
		return 0, fmt.Errorf("count waiting requests: %w", err)
	}
	return n, nil
}
