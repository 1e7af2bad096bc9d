package walletcheck_test

import (
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const secondPlayer = "bob"

func (m *mock) account(r merchant.Request) *money.Amount {
	if r.MerchantUID == secondPlayer {
		return &m.secondBalance
	}
	return &m.balance
}

func (m *mock) isBlocked(r merchant.Request) bool { return m.blocked && r.MerchantUID == secondPlayer }

func rejection(r merchant.Request, reason string) answer {
	return answer{"req_id": r.ReqID, "status": "rejected", "reason": reason, "body": fmt.Sprint(r)}
}

func (m *mock) seamless(route merchant.Action, r merchant.Request) (int, answer) {
	switch {
	case route == merchant.Balance && m.isBlocked(r):
		return http.StatusOK, rejection(r, "player_blocked")
	case route == merchant.Balance && m.has("caches the balance"):
		return http.StatusOK, answer{"req_id": r.ReqID, "status": "done", "currency": "USD", "balance": funds}
	case route == merchant.Balance:
		return http.StatusOK, answer{"req_id": r.ReqID, "status": "done", "currency": "USD", "balance": *m.account(r)}
	case route == merchant.Bet && r.Amount > *m.account(r) && m.has("answers 402 when short"),
		route == merchant.Bet && m.isBlocked(r) && m.has("answers 403 when blocked"):
		return http.StatusPaymentRequired, nil
	}
	before := *m.account(r)
	a := maps.Clone(m.inRound(route, r))
	switch {
	case m.has("answers with the balance before"):
		a["balance"] = before
	case m.has("gives no balance for a " + string(route)):
		delete(a, "balance")
	case a["balance"] == nil || !m.has("repeats the stored balance"):
		a["balance"] = *m.account(r)
	}
	return http.StatusOK, a
}

func (m *mock) inRound(route merchant.Action, r merchant.Request) answer {
	id, name := string(r.ReqID), string(route)
	if known, repeat := m.booked[id]; repeat {
		switch same := known["body"] == fmt.Sprint(r); {
		case known["status"] != "done":
		case same && m.has("rejects a repeated "+name):
			return rejection(r, "limit_reached")
		case same && m.has("applies a repeated "+name), !same && m.has("applies a changed "+name):
			*m.account(r) += m.effect(route, r)
		}
		return known
	}
	m.race(route)
	if known := m.booked[id]; known["status"] == "rejected" && !m.has("races a bet with its rollback") {
		return known
	}
	if reason := m.refusal(route, r); reason != "" {
		if route == merchant.Bet && !m.has("forgets a rejected bet") {
			m.booked[id] = rejection(r, reason)
		}
		return rejection(r, reason)
	}
	change, amount := m.effect(route, r), r.Amount
	if route == merchant.Rollback && change == 0 && m.has("answers with what it gave back") {
		amount = 0
	}
	if _, known := m.booked[string(r.Bet)]; route == merchant.Rollback && !known && !m.has("forgets an early rollback") {
		m.booked[string(r.Bet)] = answer{"req_id": r.Bet, "status": "rejected", "reason": "player_blocked"}
	}
	if route == merchant.Rollback && change > 0 && m.has("deletes a bet to roll it back") {
		delete(m.booked, string(r.Bet))
	}
	read := *m.account(r)
	*m.account(r) += change
	m.ended[string(r.Bet)]++
	m.booked[id] = answer{
		"req_id": r.ReqID, "status": "done", "amount": amount, "currency": "USD", "balance": *m.account(r), "body": fmt.Sprint(r), "action": route,
	}
	if route == merchant.Win && m.has("overwrites the balance") {
		*m.account(r) = read
		m.pause(time.Millisecond)
		*m.account(r) = read + change
	}
	return m.booked[id]
}

// race lets other calls in between looking for a req_id and booking it.
func (m *mock) race(route merchant.Action) {
	switch both := m.has("races a bet with its rollback"); {
	case both && route == merchant.Rollback:
		m.pause(time.Millisecond)
	case both && route == merchant.Bet, m.has("races on " + string(route)):
		m.pause(2 * time.Millisecond)
	}
}

func (m *mock) refusal(route merchant.Action, r merchant.Request) string {
	name, bet := string(route), m.booked[string(r.Bet)]
	switch {
	case m.has("rejects every " + name), r.Amount == 0 && m.has("rejects a "+name+" of 0"):
		return "limit_reached"
	case m.isBlocked(r) && (m.has("rejects a blocked player's "+name) || route == merchant.Bet && !m.has("takes a blocked player's bet")):
		return "player_blocked"
	case route == merchant.Bet && r.Amount > *m.account(r) && m.has("has a reason of its own"):
		return "NOT_ENOUGH_MONEY"
	case route == merchant.Bet && r.Amount > *m.account(r) && !m.has("overdraws"):
		return "insufficient_funds"
	case route == merchant.Win && bet["status"] != "done", route == merchant.Rollback && bet == nil && m.has("rejects an early rollback"):
		return "no_such_bet"
	}
	return ""
}

// effect returns what a call adds to the balance.
func (m *mock) effect(route merchant.Action, r merchant.Request) money.Amount {
	name, bet := string(route), m.booked[string(r.Bet)]
	switch {
	case m.has("drops a " + name), m.isBlocked(r) && m.has("drops a blocked player's "+name):
		return 0
	case route == merchant.Bet:
		return -r.Amount
	case route == merchant.Win && m.has("wins a hundredfold"):
		return 100 * r.Amount
	case route == merchant.Win && m.has("adds the jackpot"):
		return r.Amount + r.Jackpot
	case route == merchant.Win, bet["status"] == "done",
		bet == nil && m.has("pays an early rollback"), bet != nil && m.has("pays back a rejected bet"):
		return r.Amount
	}
	return 0
}

// openRounds counts the bets that were taken, and that no win or rollback has ended.
func (m *mock) openRounds() (n int) {
	for id, a := range m.booked {
		if a["action"] == merchant.Bet && m.ended[id] == 0 {
			n++
		}
	}
	return n
}
