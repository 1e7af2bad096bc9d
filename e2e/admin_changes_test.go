package e2e

import (
	"fmt"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// adminChange is a call that is ready to succeed.
type adminChange struct {
	path   string
	fields object
	// state reads what the call changes.
	state func() string
	// The audit log's line has this action, and these in its two values.
	action        auditlog.Action
	before, after string
	// ownAccount marks the calls that take no reason.
	ownAccount bool
	// world is set by a change that would disturb the shared one.
	world *world
}

// adminChanges has every route that is not a GET. A function may give the operator another log-in.
var adminChanges = map[string]func(*casino, *operator) adminChange{
	"POST /logout":                                    logOutChange,
	"POST /password":                                  passwordChange,
	"PATCH /games/:game":                              listingChange,
	"POST /games/:game/stop":                          stopChange("/stop", auditlog.GameStopped, true),
	"POST /games/:game/resume":                        stopChange("/resume", auditlog.GameResumed, false),
	"PATCH /games/:game/settings/:merchant":           settingsChange,
	"POST /games/:game/settings/:merchant/reset":      defaultsChange,
	"POST /math":                                      uploadChange,
	"POST /requests/:id/approve":                      decisionChange("/approve", auditlog.Approved, office.Done),
	"POST /requests/:id/reject":                       decisionChange("/reject", auditlog.Rejected, office.Rejected),
	"POST /players/:id/freeze":                        freezeChange("/freeze", true),
	"POST /players/:id/unfreeze":                      freezeChange("/unfreeze", false),
	"POST /players/:id/kick":                          kickChange,
	"POST /players/:id/erase":                         erasureChange,
	"POST /players/:id/adjustments":                   giftChange,
	"POST /transfers/:id/retry":                       retryChange,
	"POST /transfers/:id/resolve":                     resolveChange,
	"POST /transfers/:id/settle_dispute":              settlementChange,
	"POST /merchants/:id/move_calls":                  moveChange,
	"POST /currencies":                                newCurrencyChange,
	"PATCH /currencies/:code":                         scaleChange,
	"POST /merchants":                                 newMerchantChange,
	"PATCH /merchants/:id":                            termsChange,
	"POST /merchants/:id/rotate":                      rotationChange,
	"POST /merchants/:id/billing":                     billingTermsChange,
	"POST /merchants/:id/billing/:month/withdraw":     termsWithdrawalChange,
	"POST /merchants/:id/invoices/:month/close":       closingChange,
	"POST /merchants/:id/invoices/:month/corrections": correctionChange,
	"POST /tournaments":                               newTournamentChange,
	"POST /tournaments/:id/settle":                    endingChange("/settle", tournament.ActionSettleAsked, "closing"),
	"POST /tournaments/:id/cancel":                    endingChange("/cancel", tournament.ActionCancelled, "cancelled"),
	"POST /merchants/:id/boards":                      boardRulesChange,
	"POST /attempts/:id/withdraw":                     withdrawalChange,
	"POST /attempts/:id/annotate":                     noteChange,
	"POST /campaigns":                                 newCampaignChange,
	"POST /campaigns/:id/status":                      pauseChange,
	"POST /awards/:id/retry":                          awardChange("/retry", luckydraw.ActionRetried, luckydraw.Delayed),
	"POST /awards/:id/resolve":                        awardChange("/resolve", luckydraw.ActionResolved, luckydraw.Delivered),
	"PATCH /sports":                                   bookChange,
	"PATCH /merchants/:id/sports":                     sportsTermsChange,
	"POST /events":                                    newEventChange,
	"POST /events/:id/start":                          startChange,
	"POST /events/:id/markets":                        newMarketChange,
	"POST /markets/:id/trade":                         holdChange,
	"POST /markets/:id/limit":                         limitChange,
	"POST /markets/:id/result":                        cancelChange,
	"POST /bets/:id/retry":                            betRetryChange,
	"POST /bets/:id/resolve":                          betDecisionChange,
	"POST /bets/:id/debt":                             debtChange,
	"POST /staff":                                     newMemberChange,
	"PATCH /staff/:name":                              accessChange,
	"POST /staff/:name/reset":                         resetChange,
	"POST /staff/:name/reset_factor":                  factorResetChange,
	"PATCH /staff_policy":                             policyChange,
	"POST /factor":                                    enrolChange,
	"POST /factor/recovery_codes":                     ownFactorChange("/factor/recovery_codes", auditlog.RecoveryCodesRenewed, `"recoveryCodes":10`),
	"POST /factor/remove":                             ownFactorChange("/factor/remove", auditlog.FactorRemoved, `"hasFactor":false`),
	"POST /players/:id/free_rounds":                   freeRoundsChange,
	"POST /free_rounds/:id/cancel":                    cancelFreeRoundsChange,
}

func (c *casino) stateOf(query string, args ...any) func() string {
	return func() string { return testbed.Get[string](c.t, c.world.DB, query, args...) }
}

func (k operator) role() staff.Role { return apitest.BodyAs[staff.Member](k.Get("/me")).Role }

func logOutChange(_ *casino, k *operator) adminChange {
	k.Staff = k.LoggedIn()
	return adminChange{path: "/logout", ownAccount: true, state: func() string { return k.Get("/me").Body }}
}

func passwordChange(c *casino, k *operator) adminChange {
	*k = newOperator(c.t, k.role())
	return adminChange{
		path: "/password", fields: object{"old": k.Password, "new": uniqueName("password")}, ownAccount: true,
		state:  c.stateOf(`SELECT password_hash FROM staff WHERE name = ?`, k.Name),
		action: auditlog.PasswordChanged, before: k.Name, after: k.Name,
	}
}

func listingChange(c *casino, _ *operator) adminChange {
	game := c.game(testbed.Blank)
	return adminChange{
		path: "/games/" + string(game), fields: object{"set": object{"listed": false}},
		state:  c.stateOf(`SELECT listed FROM game WHERE id = ?`, game),
		action: auditlog.GameEdited, before: `"listed":true`, after: `"listed":false`,
	}
}

func stopChange(verb string, action auditlog.Action, stopped bool) func(*casino, *operator) adminChange {
	return func(c *casino, _ *operator) adminChange {
		game := c.game(testbed.Blank)
		c.exec(`UPDATE game SET stopped = ? WHERE id = ?`, !stopped, game)
		return adminChange{
			path: "/games/" + string(game) + verb, state: c.stateOf(`SELECT stopped FROM game WHERE id = ?`, game),
			action: action, before: fmt.Sprint(`"stopped":`, !stopped), after: fmt.Sprint(`"stopped":`, stopped),
		}
	}
}

func ownSettings(c *casino) (path string, state func() string) {
	game := c.game(testbed.Blank)
	return fmt.Sprintf("/games/%s/settings/%d", game, c.ID), c.stateOf(`SELECT GROUP_CONCAT(target_rtp) FROM game_config WHERE game_id = ?`, game)
}

func settingsChange(c *casino, _ *operator) adminChange {
	path, state := ownSettings(c)
	return adminChange{
		path: path, fields: object{"set": object{"target": 9650}}, state: state,
		action: auditlog.SettingsChanged, before: `"target":9700`, after: `"target":9650`,
	}
}

func defaultsChange(c *casino, k *operator) adminChange {
	path, state := ownSettings(c)
	k.Patch(path, object{"target": 9650}).OK()
	return adminChange{path: path + "/reset", state: state, action: auditlog.SettingsChanged, before: `"target":9650`, after: `"target":9700`}
}

func uploadChange(c *casino, _ *operator) adminChange {
	game := uniqueName("upload")
	fields := mathUpload(c.t, ids.Game(game))
	return adminChange{
		path: "/math", fields: fields, state: c.stateOf(`SELECT COUNT(*) FROM staff_request WHERE request_key = ?`, fields["key"]),
		action: auditlog.Asked, before: "null", after: game,
	}
}

func giftOf(amount int) object {
	return object{"key": uniqueName("key"), "subject": "gift", "amount": amount}
}

// aboveApprovalLimit is more than one person may move.
const aboveApprovalLimit = 100_001

func decisionChange(verb string, action auditlog.Action, outcome office.Status) func(*casino, *operator) adminChange {
	return func(c *casino, k *operator) adminChange {
		asker := sharedOperator(c.t, map[staff.Role]staff.Role{staff.Operator: staff.Admin, staff.Admin: staff.Operator}[k.role()])
		request := apitest.BodyAs[office.Request](asker.Post(c.launched(uniqueName("ann")).adminPath("/adjustments"), giftOf(aboveApprovalLimit)))
		return adminChange{
			path: requestPath(request, verb), state: c.stateOf(`SELECT status FROM staff_request WHERE id = ?`, request.ID),
			action: action, before: `"status":"waiting"`, after: fmt.Sprintf(`"status":%q`, outcome),
		}
	}
}

func freezeChange(verb string, frozen bool) func(*casino, *operator) adminChange {
	return func(c *casino, _ *operator) adminChange {
		p := c.launched(uniqueName("ann"))
		c.exec(`UPDATE player SET staff_frozen = ? WHERE uid = ?`, !frozen, p.uid())
		return adminChange{
			path: p.adminPath(verb), state: c.stateOf(`SELECT staff_frozen FROM player WHERE uid = ?`, p.uid()),
			action: auditlog.FreezeChanged, before: fmt.Sprint(`"byStaff":`, !frozen), after: fmt.Sprint(`"byStaff":`, frozen),
		}
	}
}

func kickChange(c *casino, _ *operator) adminChange {
	p := c.player(uniqueName("ann"), 1000)
	p.join("fortune_ox")
	return adminChange{path: p.adminPath("/kick"), state: p.sessions, action: auditlog.Kicked, before: `"credited"`, after: `"cashing_out"`}
}

func giftChange(c *casino, _ *operator) adminChange {
	p := c.launched(uniqueName("ann"))
	return adminChange{
		path: p.adminPath("/adjustments"), fields: giftOf(250), state: p.entries,
		action: auditlog.Adjusted, before: `"balance":0`, after: `"balance":250`,
	}
}

// unconfirmedCashout is one that the merchant has booked and would now confirm, but that is not due for minutes.
func (c *casino) unconfirmedCashout() stuck {
	p := c.player("ann", 1250)
	p.join("fortune_ox")
	c.SetFault(cluster.Say("{}"))
	p.merchantAction("kick").OK()
	s := p.awaitStuck("cashout")
	c.SetFault(nil)
	return s
}

func retryChange(c *casino, _ *operator) adminChange {
	s := c.world.casino(c.t).unconfirmedCashout()
	return adminChange{path: "/transfers/" + s.transfer + "/retry", state: s.player.sessions, action: auditlog.Retried, before: s.transfer, after: s.transfer}
}

func resolveChange(c *casino, _ *operator) adminChange {
	s := c.world.casino(c.t).unconfirmedCashout()
	return adminChange{
		path: "/transfers/" + s.transfer + "/resolve", fields: object{"key": uniqueName("key"), "outcome": "done", "amount": 1250},
		state: s.player.sessions, action: auditlog.Resolved, before: `"status":"sent"`, after: `"status":"done"`,
	}
}

// disputedCashout is one that was resolved as done, and that the merchant has never booked.
func (c *casino) disputedCashout() stuck {
	p := c.player("ann", 1250)
	p.join("fortune_ox")
	c.SetFault(cluster.Down)
	p.merchantAction("kick").OK()
	s := p.awaitStuck("cashout")
	sharedOperator(c.t, staff.Operator).Post("/transfers/"+s.transfer+"/resolve", object{"key": uniqueName("key"), "outcome": "done", "amount": 1250}).OK()
	c.SetFault(nil)
	c.exec(`UPDATE transfer SET confirm_at = NOW() WHERE id = ?`, s.transfer)
	eventually(c.t, "the merchant is asked", func() bool { return s.is(`confirm_at IS NULL`) })
	return s
}

func settlementChange(c *casino, _ *operator) adminChange {
	s := c.world.casino(c.t).disputedCashout()
	return adminChange{
		path: "/transfers/" + s.transfer + "/settle_dispute", state: c.stateOf(`SELECT settled_by FROM dispute WHERE transfer_id = ?`, s.transfer),
		action: auditlog.DisputeSettled, before: `"theirStatus":"not_found"`, after: `"settled":{`,
	}
}

// shutURL is a path at which the merchant has no wallet.
func (c *casino) shutURL() string { return c.URL + "/shut" }

// cashoutAtAShutAddress is one that was sent there, by a merchant whose wallet URL has since been put right.
func (c *casino) cashoutAtAShutAddress() stuck {
	p := c.player("ann", 1250)
	p.join("fortune_ox")
	c.editTerms(object{"walletUrl": c.shutURL()})
	p.merchantAction("kick").OK()
	s := p.awaitStuck("cashout")
	c.editTerms(object{"walletUrl": c.URL + "/wallet"})
	return s
}

func (c *casino) latestRequest() int64 {
	return testbed.Get[int64](c.t, c.world.DB, `SELECT COALESCE(MAX(id), 0) FROM staff_request WHERE merchant_id = ?`, c.ID)
}

func moveChange(c *casino, _ *operator) adminChange {
	c = c.world.casino(c.t)
	c.cashoutAtAShutAddress()
	return adminChange{
		path: fmt.Sprintf("/merchants/%d/move_calls", c.ID), fields: object{"key": uniqueName("key"), "from": c.shutURL(), "to": c.URL + "/wallet"},
		state: func() string { return fmt.Sprint(c.latestRequest()) }, action: auditlog.Asked, before: "null", after: `"kind":"move"`,
	}
}

func newCurrencyChange(c *casino, _ *operator) adminChange {
	return adminChange{
		path: "/currencies", fields: object{"code": "NOK", "playsAs": "10"},
		state:  c.stateOf(`SELECT COUNT(*) FROM currency WHERE code = 'NOK'`),
		action: auditlog.CurrencyAdded, before: "null", after: `"code":"NOK"`,
	}
}

func scaleChange(c *casino, k *operator) adminChange {
	k.Post("/currencies", object{"code": "DKK", "playsAs": "10"}).OK()
	return adminChange{
		path: "/currencies/DKK", fields: object{"set": object{"playsAs": "5"}},
		state:  c.stateOf(`SELECT scale FROM currency WHERE code = 'DKK'`),
		action: auditlog.CurrencyEdited, before: `"scale":10000000`, after: `"scale":5000000`,
	}
}

func newMerchantChange(c *casino, _ *operator) adminChange {
	name := uniqueName("casino")
	return adminChange{
		path: "/merchants", fields: object{"name": name, "walletUrl": c.URL + "/wallet"},
		state:  c.stateOf(`SELECT COUNT(*) FROM merchant WHERE name = ?`, name),
		action: auditlog.MerchantAdded, before: "null", after: name,
	}
}

func termsChange(c *casino, k *operator) adminChange {
	id := k.addMerchant(c).ID
	return adminChange{
		path: fmt.Sprint("/merchants/", id), fields: object{"set": object{"enabled": false}},
		state:  c.stateOf(`SELECT enabled FROM merchant WHERE id = ?`, id),
		action: auditlog.MerchantEdited, before: `"enabled":true`, after: `"enabled":false`,
	}
}

func rotationChange(c *casino, k *operator) adminChange {
	id := k.addMerchant(c).ID
	return adminChange{
		path: fmt.Sprintf("/merchants/%d/rotate", id), fields: object{"overlapHours": 1},
		state:  c.stateOf(`SELECT HEX(secrets) FROM merchant WHERE id = ?`, id),
		action: auditlog.SecretsRotated, before: `"overlapUntil":null`, after: `"overlapUntil":"2`,
	}
}

func newMemberChange(c *casino, _ *operator) adminChange {
	name := uniqueName("member")
	return adminChange{
		path: "/staff", fields: object{"name": name, "role": "operator"}, state: c.stateOf(`SELECT COUNT(*) FROM staff WHERE name = ?`, name),
		action: auditlog.StaffAdded, before: "null", after: `"role":"operator"`,
	}
}

func accessChange(c *casino, _ *operator) adminChange {
	name := newOperator(c.t, staff.Viewer).Name
	return adminChange{
		path: "/staff/" + name, fields: object{"set": object{"role": "operator"}}, state: c.stateOf(`SELECT role FROM staff WHERE name = ?`, name),
		action: auditlog.StaffEdited, before: `"role":"viewer"`, after: `"role":"operator"`,
	}
}

func resetChange(c *casino, _ *operator) adminChange {
	name := newOperator(c.t, staff.Viewer).Name
	return adminChange{
		path: "/staff/" + name + "/reset", state: c.stateOf(`SELECT password_hash FROM staff WHERE name = ?`, name),
		action: auditlog.PasswordChanged, before: name, after: name,
	}
}
