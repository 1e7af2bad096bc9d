package provider

import "time"

// Faults are the ways in which the provider misbehaves. They combine, and the zero value is a sound provider.
type Faults struct {
	// Delay passes before a call is booked, even if its caller gives up. So a long one lets a cancel overtake its ticket.
	Delay time.Duration
	// Silent sends no feed, and neither books nor answers a call. The matches go on meanwhile.
	Silent bool
	// LoseReplies books a new ticket and then hangs up. Asked again, it answers.
	LoseReplies bool
	// Undecided answers pending to a ticket that it has not yet decided.
	Undecided bool
	// RefuseCancels lets an accepted ticket stand.
	RefuseCancels bool
	// Lie spoils the answers to both calls. The books stay true.
	Lie Lie
	// WrongResults gives each match that ends a wrong winner, and confirms it. A quarter of a match later, it is rolled back and corrected.
	WrongResults bool
	// RepeatMessages follows each feed message with an earlier one, unchanged.
	RepeatMessages bool
}

// Lie is an answer that must not be believed.
type Lie string

// The lies.
const (
	HTML          Lie = "html"
	WrongStake    Lie = "wrong_stake"
	WrongTicketID Lie = "wrong_ticket_id"
)

// Faults returns those that are on.
func (p *Provider) Faults() Faults {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.faults
}

// SetFaults replaces them all.
func (p *Provider) SetFaults(f Faults) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = f
}
