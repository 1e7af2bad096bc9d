package e2e

import (
	"crypto/rand"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// officeWorld runs only a back office, for a test that changes how everyone logs in.
func officeWorld(t *testing.T) *world {
	return ownWorld(t, cluster.Options{Host: shared.Stack, Nodes: [][]string{{"admin"}}})
}

func (w *world) adminURL() string { return "http://" + w.Nodes[0].Address("admin") }

// restartOffice keeps its address, and tells it that address. Settings are pairs of a name and a value.
func (w *world) restartOffice(t *testing.T, settings ...string) {
	w.Settings["SLOTD_ADMIN_ADDR"], w.Settings["SLOTD_ADMIN_URL"] = w.Nodes[0].Address("admin"), w.adminURL()
	for i := 0; i < len(settings); i += 2 {
		w.Settings[settings[i]] = settings[i+1]
	}
	require.NoError(t, w.Nodes[0].Stop())
	require.NoError(t, w.Nodes[0].Start(t.Context()))
}

func TestSecondFactorSurvivesANewSecretsKeyAndTheLastAdminGetsBackIn(t *testing.T) {
	t.Parallel()
	w := officeWorld(t)
	boss := apitest.NewStaff(t, w.DB, w.adminURL(), staff.Admin)
	f := boss.Enrol()
	boss.Patch("/staff_policy", object{"factorRequired": true}).OK()

	const setting = "SLOTD_SECRETS_KEY"
	newKey := rand.Text() + rand.Text()
	w.Settings[setting] = newKey + "," + w.Settings[setting]
	out, err := w.Run(t.Context(), "merchant", "reseal")
	require.NoError(t, err)
	assert.Contains(t, string(out), "Second factors sealed under the first key: 1.")
	idp := apitest.NewIdentityProvider(t)
	w.restartOffice(t, append(idp.Settings(), setting, newKey)...)
	assert.Contains(t, boss.Get("/login").OK(), `"singleSignOn":true`)
	boss.TryCode(f.NextCode(t)).OK()
	boss.TrySignOn(idp, object{"sub": "ann", "groups": "finance", "amr": []string{"mfa"}}).OK()

	out, err = w.Run(t.Context(), "staff", "reset", "--name", boss.Name, "--json")
	require.NoError(t, err)
	boss.Password = accountIn(t, out).Password
	boss.TryLogIn().Refused(http.StatusUnauthorized, "needs a code")
	_, err = w.Run(t.Context(), "staff", "reset-factor", "--name", "nobody")
	assert.ErrorContains(t, err, "has no account")
	_, err = w.Run(t.Context(), "staff", "reset-factor", "--name", boss.Name)
	require.NoError(t, err)

	boss = boss.LoggedIn()
	boss.Get("/staff").Refused(http.StatusForbidden, "set it up first")
	boss.Enrol()
	reset := boss.LogOf("staff:" + boss.Name)[1]
	assert.Equal(t, "command line: staff.factor_reset", reset.By+": "+string(reset.Action))
}

func (c *casino) factorOf(name string) func() string {
	return c.stateOf(`SELECT COALESCE(MAX(HEX(code_hash)), '') FROM staff_recovery_code WHERE name = ?`, name)
}

func enrolChange(c *casino, k *operator) adminChange {
	*k = newOperator(c.t, k.role())
	_, body := k.Enrolment()
	return adminChange{
		path: "/factor", fields: body, ownAccount: true, state: c.factorOf(k.Name),
		action: auditlog.FactorEnrolled, before: `"hasFactor":false`, after: `"hasFactor":true`,
	}
}

func ownFactorChange(path string, action auditlog.Action, after string) func(*casino, *operator) adminChange {
	return func(c *casino, k *operator) adminChange {
		*k = newOperator(c.t, k.role())
		return adminChange{
			path: path, fields: object{"password": k.Password, "code": k.Enrol().NextCode(c.t)}, ownAccount: true,
			state: c.factorOf(k.Name), action: action, after: after,
		}
	}
}

func factorResetChange(c *casino, _ *operator) adminChange {
	member := newOperator(c.t, staff.Viewer)
	member.Enrol()
	return adminChange{
		path: "/staff/" + member.Name + "/reset_factor", state: c.factorOf(member.Name),
		action: auditlog.FactorReset, before: `"hasFactor":true`, after: `"hasFactor":false`,
	}
}

func policyChange(c *casino, k *operator) adminChange {
	w := officeWorld(c.t)
	k.Staff = apitest.NewStaff(c.t, w.DB, w.adminURL(), k.role())
	k.Enrol()
	return adminChange{
		path: "/staff_policy", fields: object{"set": object{"factorRequired": true}}, world: w,
		state:  func() string { return testbed.Get[string](c.t, w.DB, `SELECT factor_required FROM staff_policy`) },
		action: auditlog.StaffPolicyChanged, before: `"factorRequired":false`, after: `"factorRequired":true`,
	}
}
