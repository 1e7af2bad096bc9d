package provider

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	placeAction  = "ticket"
	cancelAction = "cancel"

	maxBodyBytes     = 64 << 10
	maxTicketIDBytes = 64
	// silence is longer than slotd waits.
	silence = 4 * time.Second
)

type answer struct {
	ID        string `json:"ticket_id"`
	Status    Status `json:"status"`
	Stake     int64  `json:"stake"`
	Currency  string `json:"currency"`
	Reference string `json:"provider_ticket_id"`
	Reason    string `json:"reason,omitzero"`
}

func (p *Provider) serve(action string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		bet, ok := p.readBet(w, r, action)
		if !ok {
			return
		}
		faults := p.Faults()
		if faults.Silent {
			sleep(r.Context(), silence)
			panic(http.ErrAbortHandler) // This is how a handler drops its connection.
		}
		time.Sleep(faults.Delay)
		t, isNew, err := p.book(r.Context(), action, bet)
		switch {
		case errors.Is(err, errChanged):
			http.Error(w, err.Error(), http.StatusConflict)
		case err != nil:
			p.config.Log.ErrorContext(r.Context(), "ticket not booked", "error", err)
			http.Error(w, "something failed; try again", http.StatusInternalServerError)
		case faults.LoseReplies && isNew && action == placeAction:
			panic(http.ErrAbortHandler)
		default:
			writeAnswer(w, t, faults.Lie)
		}
	}
}

// readBet refuses with an HTTP error, and never with a rejection, which slotd would take as the last word on the ticket.
func (p *Provider) readBet(w http.ResponseWriter, r *http.Request, action string) (Bet, bool) {
	var call struct {
		Action string `json:"action"`
		Bet
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	switch {
	case err != nil:
		http.Error(w, "read the body: "+err.Error(), http.StatusBadRequest)
	case p.verifier.Verify(body, r.Header) != nil:
		http.Error(w, "the signature is missing, wrong or stale", http.StatusUnauthorized)
	case json.Unmarshal(body, &call) != nil || call.ID == "" || len(call.ID) > maxTicketIDBytes || call.Stake <= 0 || len(call.Legs) == 0:
		http.Error(w, "the body must be a ticket, with a ticket_id, a stake and legs", http.StatusBadRequest)
	case call.Action != action:
		// The path is not signed, so this is a call that somebody has replayed.
		http.Error(w, "action must be "+action, http.StatusBadRequest)
	default:
		return call.Bet, true
	}
	return Bet{}, false
}

func writeAnswer(w http.ResponseWriter, t Ticket, lie Lie) {
	a := answer{ID: t.ID, Status: t.Status, Stake: t.Stake, Currency: t.Currency, Reference: t.Reference, Reason: t.Reason}
	switch lie {
	case HTML:
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<html><body><h1>Down for maintenance</h1></body></html>")
		return
	case WrongStake:
		a.Stake++
	case WrongTicketID:
		a.ID += "-other"
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.MarshalWrite(w, a) // It fails only if the caller has gone.
}
