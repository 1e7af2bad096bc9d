package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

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
