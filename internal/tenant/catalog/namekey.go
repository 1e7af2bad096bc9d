package catalog

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// nameKey hashes the names of a merchant's erased players. Names are easy to guess, so a reader of MySQL must not have it.
type nameKey []byte

func (k nameKey) hash(merchantUID string) []byte {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(merchantUID))
	return mac.Sum(nil)
}

func nameKeyLabel(merchant ids.Merchant) string { return fmt.Sprint("names:", merchant) }

// nameKey returns an error that db.IsMissing until the merchant's first erasure.
func (c *Catalog) nameKey(ctx context.Context, r db.Reader, merchant ids.Merchant) (nameKey, error) {
	key, err := db.One(ctx, r, db.Value[[]byte], `SELECT sealed FROM name_key WHERE merchant_id = ?`, merchant)
	if err == nil {
		key, err = c.vault.Open(nameKeyLabel(merchant), key)
	}
	if err != nil {
		return nil, fmt.Errorf("open the key for the erased names of merchant %d: %w", merchant, err)
	}
	return key, nil
}

func (c *Catalog) makeNameKey(ctx context.Context, tx *db.Tx, merchant ids.Merchant) (nameKey, error) {
	if key, err := c.nameKey(ctx, tx, merchant); !db.IsMissing(err) {
		return key, err
	}
	key := make([]byte, sha256.Size)
	rand.Read(key)
	sealed, err := c.vault.Seal(nameKeyLabel(merchant), key)
	if err != nil {
		return nil, err
	}
	// Another erasure may be making it right now.
	tx.Upsert(`name_key (merchant_id, sealed)`, `sealed = name_key.sealed`, merchant, sealed)
	return c.nameKey(ctx, tx, merchant)
}

func (c *Catalog) resealNameKeys(ctx context.Context, tx *db.Tx) error {
	merchants, err := db.All(ctx, tx, db.Value[ids.Merchant], `SELECT merchant_id FROM name_key`)
	for _, merchant := range merchants {
		key, err := c.nameKey(ctx, tx, merchant)
		if err != nil {
			return err
		}
		sealed, err := c.vault.Seal(nameKeyLabel(merchant), key)
		if err != nil {
			return err
		}
		tx.Write(`UPDATE name_key SET sealed = ? WHERE merchant_id = ?`, sealed, merchant)
	}
	return err
}
