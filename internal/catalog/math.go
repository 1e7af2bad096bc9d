package catalog

import (
	"bytes"
	"context"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/refusal"
)

// Files is one version of a game's math, as its author saved it.
type Files struct {
	Paytable, Strips []byte
}

// Math returns a stored version of a game's math.
func (c *Catalog) Math(ctx context.Context, id ids.Math) (*engine.Game, error) {
	return c.mathFrom(ctx, c.db, id)
}

// mathFrom reads through a connection that the caller holds, since waiting for a second could wait for ever.
func (c *Catalog) mathFrom(ctx context.Context, r db.Reader, id ids.Math) (*engine.Game, error) {
	kept, _ := c.math.Load(id)
	if math, ok := kept.(*engine.Game); ok {
		return math, nil
	}
	files, err := db.One(ctx, r, func(f *Files) []any { return []any{&f.Paytable, &f.Strips} },
		`SELECT paytable, strips FROM math_version WHERE id = ?`, id)
	if err != nil {
		return nil, lookupError(err, "math version %d", id)
	}
	math, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return nil, fmt.Errorf("load math version %d: %w", id, err)
	}
	c.math.Store(id, math)
	return math, nil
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
