// Package auditlog records what people did by hand. A line is written in the
// transaction of its change, and never deleted. Only a Redaction changes one.
package auditlog

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

// Action is what was done.
type Action string

// The core's actions. A feature declares its own.
const (
	Resolved        Action = "transfer.resolved"
	Contradicted    Action = "transfer.contradicted"
	Held            Action = "transfers.held"
	Retried         Action = "transfer.retried"
	Released        Action = "transfers.released"
	Moved           Action = "transfer.moved"
	BookedElsewhere Action = "transfer.booked_at_earlier_address"
	DisputeSettled  Action = "transfer.dispute_settled"

	GameEdited      Action = "game.edited"
	GameStopped     Action = "game.stopped"
	GameResumed     Action = "game.resumed"
	MathChanged     Action = "game.math_changed"
	SettingsChanged Action = "game.settings_changed"

	CurrencyAdded  Action = "currency.added"
	CurrencyEdited Action = "currency.edited"

	MerchantAdded  Action = "merchant.added"
	MerchantEdited Action = "merchant.edited"
	CallsMoved     Action = "merchant.calls_moved"
	SecretsRotated Action = "merchant.secrets_rotated"

	FreezeChanged Action = "player.freeze_changed"
	Kicked        Action = "player.kicked"
	TokensRevoked Action = "player.tokens_revoked"
	Adjusted      Action = "player.adjusted"
	SeedRevealed  Action = "player.seed_revealed"
	Erased        Action = "player.erased"
	Redacted      Action = "player.redacted"

	SeedsRetired Action = "seeds.retired"

	RestoreBegun        Action = "restore.begun"
	BooksAdopted        Action = "merchant.books_adopted"
	ExclusionsConfirmed Action = "merchant.exclusions_confirmed"

	Asked       Action = "request.asked"
	Approved    Action = "request.approved"
	Rejected    Action = "request.rejected"
	Closed      Action = "request.closed"
	RepeatMeant Action = "request.repeat_meant"

	StaffAdded      Action = "staff.added"
	StaffEdited     Action = "staff.edited"
	PasswordChanged Action = "staff.password_changed"

	FactorEnrolled       Action = "staff.factor_enrolled"
	FactorRemoved        Action = "staff.factor_removed"
	FactorReset          Action = "staff.factor_reset"
	RecoveryCodeUsed     Action = "staff.recovery_code_used"
	RecoveryCodesRenewed Action = "staff.recovery_codes_renewed"
	StaffPolicyChanged   Action = "staff.policy_changed"
)

// Target names a thing in the log, as in "player:7". A transfer goes by its bare id.
func Target[ID ~int64 | ~string](kind string, id ID) string { return fmt.Sprint(kind, ":", id) }

// Nothing is the value before a thing was made, or after it was removed.
var Nothing *struct{}

// Author is who did something, and why. The back office and the merchants' routes
// fill in the name. On the command line and in a signal it is the sender's own word.
type Author struct {
	By     string `json:"by"`
	Reason string `json:"reason"`
	// Approved is never read from JSON, or a signal could claim it.
	Approved Approval `json:"-"`
}

// Approval is the second person who let a change be made, and the request that they approved. It is zero if none was needed.
type Approval struct {
	Approver string `json:"approvedBy,omitzero"`
	Request  int64  `json:"requestId,omitzero"`
}

// CommandLine is the Author of what a slotd command does without asking for a name.
func CommandLine(command string) Author {
	return Author{By: "command line", Reason: "slotd " + command}
}

// Check refuses an Author who leaves either question open.
func (a Author) Check() error {
	return refusal.Invalid.Wrap(cmp.Or(
		wire.CheckLength("by", strings.TrimSpace(a.By), 1, 64), wire.CheckLength("by", a.By, 1, 64),
		wire.CheckLength("reason", strings.TrimSpace(a.Reason), 1, 1000), wire.CheckLength("reason", a.Reason, 1, 1000),
	))
}

// Append queues a line with the values before and after.
func Append[Old, New any](tx *db.Tx, author Author, action Action, target string, before Old, after New) error {
	return appendLine(tx, author, action, target, before, after, false)
}

// AppendOnce is Append for an action that can happen to a target only once. MySQL refuses a second line.
func AppendOnce[Old, New any](tx *db.Tx, author Author, action Action, target string, before Old, after New) error {
	return appendLine(tx, author, action, target, before, after, true)
}

func appendLine[Old, New any](tx *db.Tx, author Author, action Action, target string, before Old, after New, once bool) error {
	oldValue, oldErr := json.Marshal(before)
	newValue, newErr := json.Marshal(after)
	if err := cmp.Or(author.Check(), oldErr, newErr); err != nil {
		return fmt.Errorf("log %s: %w", action, err)
	}
	tx.Write(`
		INSERT INTO audit_log (actor, approver, request_id, action, target, reason, old_value, new_value, once)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULLIF(?, FALSE))`,
		author.By, author.Approved.Approver, author.Approved.Request, action, target, author.Reason, string(oldValue), string(newValue), once)
	return nil
}

// Find returns the author of an action that happens to a target only once, if it has.
func Find(ctx context.Context, r db.Reader, action Action, target string) (author Author, found bool, err error) {
	author, err = db.One(ctx, r, func(a *Author) []any { return []any{&a.By, &a.Reason} },
		`SELECT actor, reason FROM audit_log FORCE INDEX (audit_log_once) WHERE target = ? AND action = ?`, target, action)
	if db.IsMissing(err) {
		return author, false, nil
	}
	if err != nil {
		return author, false, fmt.Errorf("read the audit log: %w", err)
	}
	return author, true, nil
}

// CountSince returns how often an action has happened to a target after the given time.
func CountSince(ctx context.Context, r db.Reader, action Action, target string, since time.Time) (int, error) {
	n, err := db.One(ctx, r, db.Value[int],
		`SELECT COUNT(*) FROM audit_log FORCE INDEX (audit_log_action) WHERE action = ? AND created_at > ? AND target = ?`, action, since, target)
	if err != nil {
		return 0, fmt.Errorf("count %s in the audit log: %w", action, err)
	}
	return n, nil
}

// Count returns how often an action has happened within the given time.
func Count(ctx context.Context, r db.Reader, action Action, within time.Duration) (int, error) {
	n, err := db.One(ctx, r, db.Value[int], `
		SELECT COUNT(*) FROM audit_log FORCE INDEX (audit_log_action)
		WHERE action = ? AND created_at > NOW(6) - INTERVAL ? MICROSECOND`, action, within.Microseconds())
	if err != nil {
		return 0, fmt.Errorf("count %s in the audit log: %w", action, err)
	}
	return n, nil
}
