// Package personal is how a package says what it holds of a player's personal data, and what keeps that from being erased.
// Package erasure goes through all of it.
//
// Its SQL names its arguments in braces: {uid}, {merchant}, {currency}, {alias}, {erasedAt} and {placeholder}.
package personal

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

const (
	// Placeholder stands where somebody's words were.
	Placeholder = "[erased]"
	// Batch is how many rows one transaction takes, unless each stands for many.
	Batch = 200
)

// Person is the player in question.
type Person struct {
	Player   ids.Player
	Merchant ids.Merchant
	Currency string
	// Alias has taken the place of their merchant_uid since ErasedAt. A Blocker is asked before there is one.
	Alias    string
	ErasedAt time.Time
	// IsName reports whether a merchant_uid is, or was, theirs.
	IsName func(merchantUID string) bool
}

// Data is all that one package has to say.
type Data struct {
	// Blockers are asked in order, so work that moves from one to another must move down the list.
	Blockers []Blocker
	// Parts are erased at once.
	Parts []Part
	// AppendOnly parts are where a running slotd may not write. They wait for "slotd redact".
	AppendOnly []Part
}

// Obstacle is a reason why a player cannot be erased yet.
type Obstacle struct {
	// Cause is for programs, and never changes.
	Cause   string `json:"cause"`
	Message string `json:"message"`
}

// Blocker looks for an Obstacle of one cause.
type Blocker struct {
	Cause string
	// Find returns the obstacle's message, or "" if nothing is in the way.
	Find func(context.Context, db.Reader, Person) (message string, _ error)
}

// BlockedBy makes a Blocker of a query that selects a row if it holds.
func BlockedBy(cause, message, query string) Blocker {
	return Blocker{cause, func(ctx context.Context, r db.Reader, p Person) (string, error) {
		bound, args := p.Bind(query+` LIMIT 1`, 0, nil)
		if found, err := db.All(ctx, r, db.Value[int], bound, args...); err != nil || len(found) == 0 {
			return "", err
		}
		return message, nil
	}}
}

// BlockedByEach makes a Blocker whose message ends with what a search names. It is for things that the player's page does not show.
func BlockedByEach(cause, message string, search func(context.Context, db.Reader, Person) ([]string, error)) Blocker {
	return Blocker{cause, func(ctx context.Context, r db.Reader, p Person) (string, error) {
		names, err := search(ctx, r, p)
		if err != nil || len(names) == 0 {
			return "", err
		}
		return message + ": " + strings.Join(names, ", "), nil
	}}
}

// Part is some of the data.
type Part struct {
	// Name is stored while the part is under way.
	Name string
	// Erase takes one batch, under the player's wallet lock. It begins after 0, and is safe to repeat.
	Erase func(ctx context.Context, tx *db.Tx, p Person, after int64) (next int64, more bool, err error)
}

// Rows makes a Part of a query that selects keys above {after} in order, and statements that erase the rows of those {keys}.
func Rows(name string, batch int, query string, statements ...string) Part {
	return Each(name, batch, query, func(_ context.Context, tx *db.Tx, p Person, keys []int64) error {
		for _, statement := range statements {
			bound, args := p.Bind(statement, 0, keys)
			tx.Write(bound, args...)
		}
		return nil
	})
}

// Each is Rows for what takes more than SQL.
func Each(name string, batch int, query string, erase func(context.Context, *db.Tx, Person, []int64) error) Part {
	return Part{name, func(ctx context.Context, tx *db.Tx, p Person, after int64) (int64, bool, error) {
		bound, args := p.Bind(query+` LIMIT ?`, after, nil)
		keys, err := db.All(ctx, tx, db.Value[int64], bound, append(args, batch)...)
		if err != nil || len(keys) == 0 {
			return after, false, err
		}
		return keys[len(keys)-1], len(keys) == batch, erase(ctx, tx, p, keys)
	}}
}

var argument = regexp.MustCompile(`\{(uid|merchant|currency|alias|erasedAt|placeholder|after|keys)\}`)

// Bind turns the names in some SQL into its arguments.
func (p Person) Bind(sql string, after int64, keys []int64) (bound string, args []any) {
	values := map[string]any{
		"{uid}": p.Player, "{merchant}": p.Merchant, "{currency}": p.Currency, "{alias}": p.Alias, "{erasedAt}": p.ErasedAt,
		"{placeholder}": Placeholder, "{after}": after,
	}
	bound = argument.ReplaceAllStringFunc(sql, func(name string) string {
		if name == "{keys}" {
			list, each := db.List(keys)
			args = append(args, each...)
			return list
		}
		args = append(args, values[name])
		return "?"
	})
	return bound, args
}
