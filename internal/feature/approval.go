package feature

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// AboveAnyLimit is the gain of a change that always needs a second person.
const AboveAnyLimit = money.Max + 1

// Approval is a kind of request that staff can make.
type Approval struct {
	// Kind is stored with each request, so it never changes.
	Kind string
	// New returns a pointer to an empty Change, into which a stored one is decoded.
	New func() Change
}

// Change is the details of such a request. They are stored as JSON.
type Change interface {
	// About returns its Approval's kind, and the merchant whom it concerns.
	About() (kind string, merchant ids.Merchant)
	// Validate refuses a change that cannot be made. It returns the most that one player could get from it
	// in a day. Above the approval limit it needs a second person, since it could be cut to fit an accomplice.
	Validate(ctx context.Context, tx *db.Tx) (mostForOne Gains, err error)
	// Execute makes the change, in the transaction that marks its request done.
	Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error
	// Obsolete says why a change that waits should never be made, or returns "".
	Obsolete(ctx context.Context, r db.Reader, w Waiting) (why string, err error)
}

// PlayerChange is a Change that concerns one player, whom its approver is then shown.
type PlayerChange interface {
	Player() ids.Player
}

// Waiting is what a Change may know of the request that waits with it.
type Waiting struct {
	// Since is when it was asked for.
	Now, Since time.Time
	// Superseded reports whether the audit log has an action on a target that approving the request would undo unseen.
	Superseded func(action auditlog.Action, target string) (bool, error)
}
