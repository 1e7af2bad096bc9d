package staff

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Policy is what admins ask of every account.
type Policy struct {
	FactorRequired bool `json:"factorRequired"`
}

func (p Policy) requiresFactor(m Member) bool { return p.FactorRequired || m.FactorRequired }

const selectPolicy = `SELECT factor_required FROM staff_policy `

func policyFields(p *Policy) []any { return []any{&p.FactorRequired} }

// Policy returns the one in force.
func (r Roster) Policy(ctx context.Context) (Policy, error) {
	p, err := db.One(ctx, r.DB, policyFields, selectPolicy)
	if err != nil {
		return p, fmt.Errorf("read the staff's policy: %w", err)
	}
	return p, nil
}

// EditPolicy changes it. An admin can require only what their own log-in has, so that one admin can still get in.
func (r Roster) EditPolicy(ctx context.Context, admin Login, reason string, change func(*Policy) error) (after Policy, err error) {
	err = r.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		before, err := db.One(ctx, tx, policyFields, selectPolicy+`FOR UPDATE`)
		if err != nil {
			return err
		}
		after = before
		if err := change(&after); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		switch {
		case after.FactorRequired && !admin.secondFactor && admin.SingleSignOn:
			return refusal.Conflict.Errorf("the provider did not say that you used a second factor, so this would lock you out")
		case after.FactorRequired && !admin.secondFactor:
			return refusal.Conflict.Errorf("set up your own second factor first")
		}
		tx.Write(`UPDATE staff_policy SET factor_required = ?`, after.FactorRequired)
		return auditlog.Append(tx, auditlog.Author{By: admin.Name, Reason: reason}, auditlog.StaffPolicyChanged, "deployment", before, after)
	})
	if err != nil {
		return after, fmt.Errorf("change the staff's policy: %w", err)
	}
	return after, nil
}
