// Package erasure erases a player's personal data, and leaves their money's record under an alias.
//
// It is safe because one transaction, under the player's wallet lock, finds that nothing is owed or unfinished and takes
// their name away, after which no token or launch leads to them. The copies of their data can be too many
// for one transaction, so the same one stores a row by which a loop goes through them.
package erasure

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/personal"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// callTime is how long a call works on the copies itself, before it leaves them to the loop.
const callTime = 2 * time.Second

// Eraser erases players.
type Eraser struct {
	db      *db.DB
	catalog *catalog.Catalog
	data    personal.Data
}

// New returns an Eraser of the core's data and the features'.
func New(database *db.DB, players *catalog.Catalog, features feature.Feature) Eraser {
	e := Eraser{db: database, catalog: players}
	core := []personal.Data{office.PersonalData, freeround.PersonalData, seeds.PersonalData, play.PersonalData, cashier.PersonalData, catalog.PersonalData}
	// The features first, since what they owe becomes a payment of the core.
	for _, d := range slices.Concat(features.PersonalData, core) {
		e.data.Blockers = append(e.data.Blockers, d.Blockers...)
		e.data.Parts = append(e.data.Parts, d.Parts...)
		e.data.AppendOnly = append(e.data.AppendOnly, d.AppendOnly...)
	}
	return e
}

// Stage is how far an erasure has come.
type Stage string

// The stages, in order.
const (
	Erasing  Stage = "erasing"  // The profile is gone, and the copies are going.
	Erased   Stage = "erased"   // All is gone that a running slotd may change.
	Redacted Stage = "redacted" // So is what the append-only tables had.
)

// Erasure is that of one player.
type Erasure struct {
	// Alias stands wherever their merchant_uid did.
	Alias    string    `json:"alias"`
	ErasedAt time.Time `json:"erasedAt"`
	Stage    Stage     `json:"stage"`
	// Frozen says that their merchant_uid is still kept out.
	Frozen bool `json:"frozen"`
}

// Standing is a player's erasure, or else all that is in its way.
type Standing struct {
	Erasure   *Erasure            `json:"erasure,omitzero"`
	Obstacles []personal.Obstacle `json:"obstacles"`
}

// Look returns how a player stands. It changes nothing.
func (e Eraser) Look(ctx context.Context, id ids.Player) (s Standing, err error) {
	p, err := e.catalog.Player(ctx, id)
	if err != nil {
		return s, err
	}
	if p.ErasedAt == nil {
		s.Obstacles, err = e.obstacles(ctx, e.db, p)
		return s, err
	}
	at, err := readProgress(ctx, e.db, id)
	s.Erasure = &Erasure{Alias: p.MerchantUID, ErasedAt: *p.ErasedAt, Stage: at.stage, Frozen: p.Freeze.Frozen()}
	return s, err
}

func (e Eraser) obstacles(ctx context.Context, r db.Reader, p catalog.Player) (found []personal.Obstacle, _ error) {
	person, err := e.catalog.Person(ctx, r, p)
	if err != nil {
		return nil, err
	}
	for _, b := range e.data.Blockers {
		if message, err := b.Find(ctx, r, person); err != nil {
			return nil, fmt.Errorf("look for the obstacle %s: %w", b.Cause, err)
		} else if message != "" {
			found = append(found, personal.Obstacle{Cause: b.Cause, Message: message})
		}
	}
	return found, nil
}

// Erase erases a player, or is refused with every obstacle. For one who has been erased it returns how far that has come.
func (e Eraser) Erase(ctx context.Context, by auditlog.Author, id ids.Player) (Erasure, error) {
	if err := by.Check(); err != nil {
		return Erasure{}, err
	}
	err := e.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return e.begin(ctx, tx, by, id) })
	if err == nil {
		err = e.work(ctx, id, Erasing, time.Now().Add(callTime))
	}
	if err != nil {
		return Erasure{}, fmt.Errorf("erase player %d: %w", id, err)
	}
	s, err := e.Look(ctx, id)
	if err != nil {
		return Erasure{}, err
	}
	return *s.Erasure, nil
}

func (e Eraser) begin(ctx context.Context, tx *db.Tx, by auditlog.Author, id ids.Player) error {
	p, err := catalog.LockPlayer(ctx, tx, id)
	if err != nil || p.ErasedAt != nil {
		return err
	}
	obstacles, err := e.obstacles(ctx, tx, p)
	if err != nil {
		return err
	}
	if len(obstacles) > 0 {
		return refuse(obstacles)
	}
	if err := demoplay.EndVisits(ctx, tx, p); err != nil {
		return err
	}
	if p, err = e.catalog.EraseProfile(ctx, tx, p); err != nil {
		return err
	}
	tx.Insert(`erasure (uid, stage)`, id, Erasing)
	return auditlog.AppendOnce(tx, by, auditlog.Erased, catalog.PlayerTarget(id), auditlog.Nothing, logged{p.MerchantUID, p.Freeze})
}

type logged struct {
	Alias  string         `json:"alias"`
	Freeze catalog.Freeze `json:"freeze"`
}

func refuse(obstacles []personal.Obstacle) error {
	each := make([]string, len(obstacles))
	for i, o := range obstacles {
		each[i] = fmt.Sprintf("%s (%s)", o.Cause, o.Message)
	}
	return refusal.Conflict.Errorf("the player cannot be erased yet: %s", strings.Join(each, ", "))
}
