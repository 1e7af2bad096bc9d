package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
)

// Files is one version of a game's math, as its author saved it.
type Files struct {
	Paytable, Strips []byte
}

// slowFiles is the size from which math takes long to load: the largest files take a core for a second.
const slowFiles = 1 << 20

// ErrLoading says that large math is being loaded, and will be there shortly.
var ErrLoading = errors.New("the game's math is being loaded")

type noWaitKey struct{}

// WithoutWaiting has look-ups fail with ErrLoading rather than wait for large math, for a caller whom others wait for.
func WithoutWaiting(ctx context.Context) context.Context {
	return context.WithValue(ctx, noWaitKey{}, true)
}

// A mathLoad is shared by all who want its version, and then kept.
type mathLoad struct {
	slow bool
	done chan struct{}
	math *engine.Game
	err  error
}

func (l *mathLoad) tooSlowFor(ctx context.Context) bool {
	return l.slow && ctx.Value(noWaitKey{}) != nil
}

func (l *mathLoad) wait(ctx context.Context) (*engine.Game, error) {
	if l.tooSlowFor(ctx) {
		select {
		case <-l.done:
		default:
			return nil, ErrLoading
		}
	}
	<-l.done
	return l.math, l.err
}

// Math returns a stored version of a game's math.
func (c *Catalog) Math(ctx context.Context, id ids.Math) (*engine.Game, error) {
	return c.mathFrom(ctx, c.db, id)
}

// mathFrom reads through a connection that the caller holds, since waiting for a second could wait for ever.
func (c *Catalog) mathFrom(ctx context.Context, r db.Reader, id ids.Math) (*engine.Game, error) {
	kept, _ := c.math.Load(id)
	if begun, ok := kept.(*mathLoad); ok {
		return begun.wait(ctx)
	}
	files, err := db.One(ctx, r, func(f *Files) []any { return []any{&f.Paytable, &f.Strips} },
		`SELECT paytable, strips FROM math_version WHERE id = ?`, id)
	if err != nil {
		return nil, lookupError(err, "math version %d", id)
	}
	load := &mathLoad{slow: len(files.Paytable)+len(files.Strips) > slowFiles, done: make(chan struct{})}
	kept, _ = c.math.LoadOrStore(id, load)
	if begun, ok := kept.(*mathLoad); ok && begun != load {
		return begun.wait(ctx)
	}
	go func() {
		defer close(load.done)
		if load.math, load.err = engine.Load(files.Paytable, files.Strips); load.err != nil {
			load.err = fmt.Errorf("load math version %d: %w", id, load.err)
			c.math.Delete(id)
		}
	}()
	if load.tooSlowFor(ctx) {
		return nil, ErrLoading
	}
	return load.wait(ctx)
}

// findMath returns the id of a version, or 0 if it is new. A version
// number keeps its meaning for ever, so other content under a used one is refused.
func findMath(ctx context.Context, tx *db.Tx, math *engine.Game) (ids.Math, error) {
	type row struct {
		id                       ids.Math
		paytable, strips         int
		paytableHash, stripsHash []byte
	}
	stored, err := db.All(ctx, tx,
		func(v *row) []any { return []any{&v.id, &v.paytable, &v.strips, &v.paytableHash, &v.stripsHash} },
		`SELECT id, paytable_version, strips_version, paytable_hash, strips_hash FROM math_version WHERE game_id = ?`, math.ID())
	if err != nil {
		return 0, fmt.Errorf("read its math versions: %w", err)
	}
	paytableHash, stripsHash := math.Fingerprints()
	var known ids.Math
	for _, v := range stored {
		switch {
		case v.paytable == math.PaytableVersion() && !bytes.Equal(v.paytableHash, paytableHash[:]):
			return 0, refusal.Conflict.Errorf("paytable.json: version %d is stored with other content; give this file a new version", v.paytable)
		case v.strips == math.StripsVersion() && !bytes.Equal(v.stripsHash, stripsHash[:]):
			return 0, refusal.Conflict.Errorf("strips.json: version %d is stored with other content; give this file a new version", v.strips)
		case v.strips == math.StripsVersion():
			known = v.id
		}
	}
	return known, nil
}

func storeMath(ctx context.Context, tx *db.Tx, math *engine.Game, files Files) (ids.Math, error) {
	paytableHash, stripsHash := math.Fingerprints()
	id, err := tx.InsertForID(ctx, `
		INSERT INTO math_version (game_id, paytable_version, strips_version, paytable, strips, paytable_hash, strips_hash)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		math.ID(), math.PaytableVersion(), math.StripsVersion(), files.Paytable, files.Strips, paytableHash[:], stripsHash[:])
	if err != nil {
		return 0, fmt.Errorf("store its math: %w", err)
	}
	return ids.Math(id), nil
}
