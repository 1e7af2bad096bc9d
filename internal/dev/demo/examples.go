package demo

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

var byDemo = auditlog.CommandLine("demo")

// examples gives the demo's sandbox merchant one of each promotion.
type examples struct {
	*app.Platform
	merchant ids.Merchant
}

func newExamples(ctx context.Context, p *app.Platform) (examples, error) {
	sandbox, err := registerSandbox(ctx, p.Settings, p.Catalog, catalog.Live)
	if err != nil {
		return examples{}, err
	}
	if err := giveCurrencies(ctx, p.Catalog, sandbox); err != nil {
		return examples{}, err
	}
	e := examples{p, sandbox.ID}
	return e, e.offer(ctx)
}

func (e examples) offer(ctx context.Context) (err error) {
	for _, example := range e.Features.Joined.Examples {
		err = errors.Join(err, example(ctx, byDemo, e.merchant))
	}
	return err
}

func (e examples) keepRunning(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Second):
		}
		if err := e.offer(ctx); err != nil && ctx.Err() == nil {
			e.Log.Warn("examples not renewed", zap.Error(err))
		}
	}
}

// demoStaff are two, so that one can approve what the other asks for.
var demoStaff = []string{"admin", "checker"}

// addStaff makes the demo's admins if they are missing, and returns the password that they start with.
func (d *demo) addStaff(ctx context.Context, roster staff.Roster) (password string, err error) {
	password, err = keptSecret(filepath.Join(d.dir, "staff-password"), string(staff.NewPassword()))
	for _, name := range demoStaff {
		if err != nil {
			break
		}
		err = roster.Add(ctx, auditlog.CommandLine("demo"), name, staff.Admin, staff.Password(password))
		if refused, ok := errors.AsType[refusal.Error](err); ok && refused.Kind == refusal.Conflict {
			err = nil
		}
	}
	return password, err
}
