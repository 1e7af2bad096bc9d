package bet

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

// Command is a request of staff that was carried out, with the message or the operation that it made.
type Command struct {
	Request int64           `json:"requestId"`
	Asked   auditlog.Author `json:"asked"`
	// Approved is empty if it needed no second person.
	Approved  auditlog.Author `json:"approved"`
	Message   offer.MessageID `json:"messageId,omitzero"`
	Operation int             `json:"operation,omitzero"`
}

// sameTransaction is more than can lie between two times of one transaction. It keeps the search for a request to a sliver of the index.
const sameTransaction = 15 * time.Second

// readCommands finds the request behind each of staff's results and operations. A signal that needed no approval has none.
func (d Dossier) readCommands(ctx context.Context, r db.Reader) (commands []Command, _ error) {
	var reads []db.Read
	find := func(made Command, at time.Time, condition string, args ...any) {
		reads = append(reads, db.NewRead(func(c *Command) []any {
			return []any{&c.Request, &c.Asked.By, &c.Asked.Reason, &c.Approved.By, &c.Approved.Reason}
		}, func(c *Command) error {
			// Two like operations of one moment get a request each.
			if !slices.ContainsFunc(commands, func(known Command) bool {
				return known.Request == c.Request || (known.Message == made.Message && known.Operation == made.Operation)
			}) {
				c.Message, c.Operation = made.Message, made.Operation
				commands = append(commands, *c)
			}
			return nil
		}, `SELECT id, asked_by, reason, decided_by, decision_reason FROM staff_request FORCE INDEX (staff_request_concerns)
			WHERE `+condition+` AND status = 'done' AND decided_at BETWEEN ? AND ? ORDER BY decided_at`,
			append(args, at.Add(-sameTransaction), at.Add(sameTransaction))...))
	}
	for _, m := range d.Messages {
		for _, s := range d.Sources {
			// A result is carried out only while its market has as many claims as its asker saw, so that number is its place among them.
			if seen := slices.IndexFunc(s.Claims, func(c offer.Claim) bool { return c.Message == m.ID }); seen >= 0 && m.Producer == uof.Staff {
				find(Command{Message: m.ID}, m.ReceivedAt, `merchant_id = 0 AND uid = 0 AND details->'$.marketId' = ? AND details->'$.seenClaims' = ?`, s.Market, seen)
			}
		}
	}
	for _, o := range d.Records {
		if kind := requestKinds[o.Kind]; kind != "" && o.Basis.By != "" {
			find(Command{Operation: o.Number}, o.At, `merchant_id = ? AND uid = ? AND kind = ? AND details->'$.betId' = ? AND asked_by = ? AND reason IN (?, ?)`,
				d.Merchant, d.Player, kind, d.ID, o.Basis.By, o.Basis.Reason, personal.Placeholder)
		}
	}
	if len(reads) == 0 {
		return nil, nil
	}
	if err := db.Together(ctx, r, reads...); err != nil {
		return nil, fmt.Errorf("read the requests behind bet %d: %w", d.ID, err)
	}
	return commands, nil
}

// requestKinds has the kind of request by which staff make an operation.
var requestKinds = map[Kind]string{Capture: resolutionKind, Reject: resolutionKind, Collect: clearingKind, WriteOff: clearingKind}
