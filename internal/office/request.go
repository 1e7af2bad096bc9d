package office

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/auditlog"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/refusal"
)

// Kind says what a Request asks for.
type Kind string

// The kinds of request.
const (
	KindAdjustment Kind = "adjustment"
	KindResolution Kind = "resolution"
	KindMath       Kind = "math"
	KindTournament Kind = "tournament"
	KindBoards     Kind = "boards"
	KindCampaign   Kind = "campaign"
)

// Status is where a Request stands.
type Status string

// The statuses of a request.
const (
	Waiting  Status = "waiting" // For a second person.
	Done     Status = "done"
	Rejected Status = "rejected"
)

// Request is a change that may need a second person.
type Request struct {
	ID   int64  `json:"id"`
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	// Details is an Adjustment, a Resolution, a NewMath, or the plan of a promotion.
	Details jsontext.Value  `json:"details"`
	Status  Status          `json:"status"`
	At      time.Time       `json:"at"`
	Asked   auditlog.Author `json:"asked"`
	// Decided is empty unless somebody approved or rejected it.
	Decided auditlog.Author `json:"decided"`
	// Findings is what the server made of new math, once it has studied it.
	Findings *Findings `json:"findings,omitzero"`
}

// An order is the details of a Request.
type order interface {
	// vet refuses an order that cannot be carried out, and reports whether it needs a second person.
	vet(ctx context.Context, o *Office, tx *db.Tx, r Request) (needsSecond bool, err error)
	carryOut(ctx context.Context, o *Office, tx *db.Tx, r Request) error
}

func (r Request) order() (order, error) {
	details := map[Kind]order{
		KindAdjustment: &Adjustment{}, KindResolution: &Resolution{}, KindMath: &NewMath{},
		KindTournament: &newTournament{}, KindBoards: &boardSetup{}, KindCampaign: &campaignDraft{},
	}[r.Kind]
	if err := json.Unmarshal(r.Details, details); err != nil {
		return nil, fmt.Errorf("read the details of request %d: %w", r.ID, err)
	}
	return details, nil
}

func (r Request) target() string { return auditlog.Target("request", r.ID) }

const selectRequest = `
	SELECT r.id, r.request_key, r.kind, r.details, r.status, r.created_at, r.asked_by, r.reason, r.decided_by, r.decision_reason, u.findings
	FROM staff_request r LEFT JOIN math_upload u ON u.request_id = r.id `

func requestFields(r *Request) []any {
	return []any{
		&r.ID, &r.Key, &r.Kind, db.JSON(&r.Details), &r.Status, &r.At,
		&r.Asked.By, &r.Asked.Reason, &r.Decided.By, &r.Decided.Reason, db.JSON(&r.Findings),
	}
}

// Request looks a request up.
func (o *Office) Request(ctx context.Context, id int64) (Request, error) {
	return findRequest(ctx, o.DB, `WHERE r.id = ?`, id)
}

func findRequest[Key int64 | string](ctx context.Context, from db.Reader, condition string, key Key) (Request, error) {
	r, err := db.One(ctx, from, requestFields, selectRequest+condition, key)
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
	where := `WHERE `
	if onlyWaiting {
		where += `r.status = 'waiting' AND `
	}
	page, err := db.PageBefore(ctx, o.DB, before, func(r Request) int64 { return r.ID }, requestFields,
		selectRequest+where+`r.id < ? ORDER BY r.id DESC LIMIT ?`)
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
