package admin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// maxUploadBytes holds two of the largest files in base64.
const maxUploadBytes = 3 * engine.MaxFileBytes

// uploadTime lets the largest files through at about a megabit a second.
const uploadTime = 5 * time.Minute

// withUploadTime lifts the listener's limits, for a caller who has been authorised.
func withUploadTime(serve handler) handler {
	return func(ctx context.Context, c call) error {
		connection, until := http.NewResponseController(c.Writer), time.Now().Add(uploadTime)
		// Only a writer that has no deadlines refuses.
		_, _ = connection.SetReadDeadline(until), connection.SetWriteDeadline(until.Add(time.Minute))
		err := serve(ctx, c)
		if slow, _ := errors.AsType[api.Error](err); slow.Status == http.StatusRequestTimeout {
			slow.Message = fmt.Sprint("the files arrived too slowly: the limit is ", uploadTime)
			return slow
		}
		return err
	}
}

// uploadRequest has the files in base64, so that they arrive byte for byte, whatever their encoding.
type uploadRequest struct {
	withKey
	Paytable []byte `json:"paytable"`
	Strips   []byte `json:"strips"`
}

func (a *Admin) upload(ctx context.Context, c call, r uploadRequest) (office.Request, error) {
	return a.Office.Upload(ctx, c.author(r.withReason), r.Key, catalog.Files{Paytable: r.Paytable, Strips: r.Strips})
}

func (a *Admin) requests(ctx context.Context, c call) (page office.Requests, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Office.Requests(ctx, c.Query("status") == string(office.Waiting), start)
}

func (a *Admin) request(ctx context.Context, c call) (office.Request, error) {
	return a.Office.Request(ctx, id[int64](c))
}

// parSheet is made from uploaded files, so it gets an origin of its own and no script.
func (a *Admin) parSheet(ctx context.Context, c call) error {
	report, err := a.Office.ParSheet(ctx, id[int64](c))
	if err != nil {
		return err
	}
	c.Header("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	c.Header("Cache-Control", "no-store")
	c.Data(http.StatusOK, "text/html; charset=utf-8", report)
	return nil
}

type approval struct {
	withReason
	office.Choices
}

func (a *Admin) approve(ctx context.Context, c call, r approval) (office.Request, error) {
	request, err := a.request(ctx, c)
	if err == nil && request.Kind == office.KindMath {
		err = c.needs(staff.Admin)
	}
	if err != nil {
		return request, err
	}
	request, err = a.Office.ApproveAs(ctx, c.author(r.withReason), request.ID, r.Choices)
	if request.Kind == office.KindMath {
		_, err = onceInForce(err)
	}
	return request, err
}

func (a *Admin) reject(ctx context.Context, c call, r withReason) (office.Request, error) {
	return a.Office.Reject(ctx, c.author(r), id[int64](c))
}
