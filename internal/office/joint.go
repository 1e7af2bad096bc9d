package office

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// AskJointly is Ask for a change that is the same whoever asks for it: asking for what a colleague has asked for
// approves it, if approves says that they mean to.
//
// The requests about one subject are numbered in their keys, so those who ask at the same moment meet in one.
func (o *Office) AskJointly(ctx context.Context, by auditlog.Author, subject string, change feature.Change, approves func(request int64) bool) (Request, error) {
	waiting, err := o.WaitingJointly(ctx, subject)
	if err == nil && waiting != nil {
		err = o.closeIfObsolete(ctx, waiting.ID)
	}
	if err != nil {
		return Request{}, err
	}
	dropped, err := db.One(ctx, o.DB, db.Value[int],
		`SELECT COUNT(*) FROM staff_request FORCE INDEX (staff_request_once) WHERE request_key LIKE ? AND status IN (?, ?)`, jointKey(subject, "%"), Rejected, Closed)
	if err != nil {
		return Request{}, fmt.Errorf("count the requests about %s: %w", subject, err)
	}
	r, err := o.Ask(ctx, by, jointKey(subject, fmt.Sprint(dropped+1)), change)
	if err != nil || r.Status != Waiting || r.Asked.By == by.By || !approves(r.ID) {
		return r, err
	}
	return o.Approve(ctx, by, r.ID)
}

// WaitingJointly returns the request of AskJointly about a subject that waits, or nil.
func (o *Office) WaitingJointly(ctx context.Context, subject string) (*Request, error) {
	found, err := db.All(ctx, o.DB, requestFields, selectRequests("staff_request_once")+`WHERE r.request_key LIKE ? AND r.status = ?`, jointKey(subject, "%"), Waiting)
	if err != nil {
		return nil, fmt.Errorf("read the requests about %s: %w", subject, err)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return &found[0], nil
}

func jointKey(subject, number string) string { return "joint:" + subject + ":" + number }
