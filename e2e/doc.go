// Package e2e tests the slotd binary as its users meet it: real processes on
// the real servers, with clients that come in through Centrifugo.
package e2e
