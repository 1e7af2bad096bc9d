package rig

import (
	"net/http"
	"sync/atomic"

	"github.com/slotd/slotd/internal/merchant"
)

// Honest is no fault at all.
func Honest(c Call) { c.Answer(c.Apply()) }

// LoseReply applies a call, and then says nothing until the platform times out.
func LoseReply(c Call) {
	c.Apply()
	<-c.GivenUp
}

// Down answers with status 500, and applies nothing.
func Down(c Call) { c.WriteHeader(http.StatusInternalServerError) }

// Once has f handle the next call with the given action, and no other.
func Once(action merchant.Action, f Fault) Fault {
	var spent atomic.Bool
	return func(c Call) {
		if c.Action == action && !spent.Swap(true) {
			f(c)
		} else {
			Honest(c)
		}
	}
}
