package admin

import (
	"context"
	"net/url"

	"github.com/slotd/slotd/internal/office/staff"
)

func (a *Admin) factorRoutes() []Route {
	return []Route{
		{get, "/factor/new_key", staff.Viewer, noBody(a.newKey)},
		{post, "/factor", staff.Viewer, withBody(a.enrol)},
		{post, "/factor/recovery_codes", staff.Viewer, withBody(a.renewRecoveryCodes)},
		{post, "/factor/remove", staff.Viewer, withBody(a.removeFactor)},
		{post, "/staff/:name/reset_factor", staff.Admin, withBody(a.resetFactor)},
		{get, "/staff_policy", staff.Admin, noBody(a.staffPolicy)},
		{patch, "/staff_policy", staff.Admin, withBody(a.editStaffPolicy)},
	}
}

// factorState is what a member is told of their own second factor.
type factorState struct {
	Enrolled      bool `json:"enrolled"`
	Required      bool `json:"required"`
	MustEnrol     bool `json:"mustEnrol"`
	RecoveryCodes int  `json:"recoveryCodes"`
}

func factorOf(l staff.Login) factorState {
	return factorState{l.HasFactor, l.NeedsFactor(), l.MustEnrol(), l.RecoveryCodes}
}

// newKey names the host, so that an app which has the keys of two deployments tells them apart.
func (a *Admin) newKey(_ context.Context, c call) (staff.NewKey, error) {
	site, err := url.Parse(a.URL)
	if err != nil {
		return staff.NewKey{}, err
	}
	return staff.MakeKey("slotd "+site.Hostname(), c.member.Name)
}

type enrolRequest struct {
	proofRequest
	Key       staff.Key  `json:"key"`
	FirstCode staff.Code `json:"firstCode"`
}

// recoveryCodes is the only time that they are shown.
type recoveryCodes struct {
	Codes []staff.Code `json:"recoveryCodes"`
}

func (a *Admin) enrol(ctx context.Context, c call, r enrolRequest) (recoveryCodes, error) {
	codes, err := a.Roster.Enrol(ctx, c.member, c.proof(r.proofRequest), r.Key, r.FirstCode)
	return recoveryCodes{codes}, err
}

func (a *Admin) renewRecoveryCodes(ctx context.Context, c call, r proofRequest) (recoveryCodes, error) {
	codes, err := a.Roster.RenewRecoveryCodes(ctx, c.member, c.proof(r))
	return recoveryCodes{codes}, err
}

func (a *Admin) removeFactor(ctx context.Context, c call, r proofRequest) (done, error) {
	return done{}, a.Roster.RemoveFactor(ctx, c.member, c.proof(r))
}

func (a *Admin) resetFactor(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Roster.ResetFactor(ctx, c.author(r), c.Param("name"))
}

func (a *Admin) staffPolicy(ctx context.Context, _ call) (staff.Policy, error) {
	return a.Roster.Policy(ctx)
}

func (a *Admin) editStaffPolicy(ctx context.Context, c call, e edit) (staff.Policy, error) {
	return a.Roster.EditPolicy(ctx, c.member, e.Reason, apply[staff.Policy](e))
}
