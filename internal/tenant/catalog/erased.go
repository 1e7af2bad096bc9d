package catalog

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/personal"
)

// An erased player's row stays, with its freezes, under an alias. A keyed hash leads from their merchant_uid to that row.

// AliasPrefix begins the merchant_uid of every erased player. A merchant may use it too, so it proves nothing.
const AliasPrefix = "erased:"

// aliasLength has 50 bits of chance, and leaves room in a column of 64 for a UUID after it.
const aliasLength = len(AliasPrefix) + 10

// ErrErased refuses to give an erased player anything, or to store anything of theirs.
var ErrErased = refusal.Conflict.Errorf("the player has been erased")

// CheckNotErased returns ErrErased, or nil. The caller holds the player's wallet.
func CheckNotErased(ctx context.Context, tx *db.Tx, id ids.Player) error {
	erased, err := db.One(ctx, tx, db.Value[bool], `SELECT erased_at IS NOT NULL FROM player WHERE uid = ?`, id)
	if err != nil {
		return lookupError(err, "player %d", id)
	}
	if erased {
		return ErrErased
	}
	return nil
}

// LockPlayer locks a player's wallet, and then their own row, which keeps out what promotions give without that wallet.
func LockPlayer(ctx context.Context, tx *db.Tx, id ids.Player) (Player, error) {
	if _, err := ledger.LockAll(ctx, tx, []ids.Player{id}); err != nil {
		return Player{}, err
	}
	p, err := db.One(ctx, tx, playerFields, selectPlayer+`WHERE uid = ? AND realm <> 'demo' FOR UPDATE`, id)
	if err != nil {
		return p, lookupError(err, "player %d", id)
	}
	return p, nil
}

// EraseProfile gives a locked player an alias in place of all that their merchant has said of them, and ends their tokens.
func (c *Catalog) EraseProfile(ctx context.Context, tx *db.Tx, p Player) (Player, error) {
	key, err := c.makeNameKey(ctx, tx, p.Merchant)
	if err != nil {
		return p, err
	}
	tx.Insert(`erased_name (uid, merchant_id, hash)`, p.ID, p.Merchant, key.hash(p.MerchantUID))
	tx.Write(`
		UPDATE player SET merchant_uid = ?, nickname = '', avatar = '', lang = '', vip_level = 0, token_epoch = token_epoch + 1, erased_at = NOW(6)
		WHERE uid = ?`, (AliasPrefix + rand.Text())[:aliasLength], p.ID)
	return readPlayer(ctx, tx, p.ID)
}

// ForgetName deletes the hash of a locked player who has been erased and is not frozen.
func ForgetName(tx *db.Tx, id ids.Player) { tx.Write(`DELETE FROM erased_name WHERE uid = ?`, id) }

// Person returns a player as package personal knows them.
func (c *Catalog) Person(ctx context.Context, r db.Reader, p Player) (personal.Person, error) {
	person := personal.Person{Player: p.ID, Merchant: p.Merchant, Currency: p.Currency, IsName: func(name string) bool { return name == p.MerchantUID }}
	if p.ErasedAt == nil {
		return person, nil
	}
	person.Alias, person.ErasedAt = p.MerchantUID, *p.ErasedAt
	hash, err := db.One(ctx, r, db.Value[[]byte], `SELECT hash FROM erased_name WHERE uid = ?`, p.ID)
	if db.IsMissing(err) {
		return person, nil
	}
	if err != nil {
		return person, fmt.Errorf("read the hash of player %d: %w", p.ID, err)
	}
	key, err := c.nameKey(ctx, r, p.Merchant)
	person.IsName = func(name string) bool { return bytes.Equal(key.hash(name), hash) }
	return person, err
}

// erasedNamed returns the erased player who had a name last, or an error that db.IsMissing.
func (c *Catalog) erasedNamed(ctx context.Context, r db.Reader, merchant ids.Merchant, merchantUID string) (Player, error) {
	key, err := c.nameKey(ctx, r, merchant)
	if err != nil {
		return Player{}, err
	}
	id, err := db.One(ctx, r, db.Value[ids.Player],
		`SELECT uid FROM erased_name FORCE INDEX (erased_name_hash) WHERE merchant_id = ? AND hash = ? AND NOT reused`, merchant, key.hash(merchantUID))
	if err != nil {
		return Player{}, err
	}
	return readPlayer(ctx, r, id)
}

// addUnlessExcluded makes a player, unless the name is that of an erased one who is frozen. It then returns that one.
func (c *Catalog) addUnlessExcluded(ctx context.Context, tx *db.Tx, merchant ids.Merchant, merchantUID, currency string) (Player, error) {
	erased, err := c.erasedNamed(ctx, tx, merchant, merchantUID)
	if err == nil {
		// Under the lock, a freeze comes either before this, or after it and is refused.
		if erased, err = LockPlayer(ctx, tx, erased.ID); err != nil || erased.Freeze.Frozen() {
			return erased, err
		}
		tx.Write(`UPDATE erased_name SET reused = TRUE WHERE uid = ?`, erased.ID)
	} else if !db.IsMissing(err) {
		return Player{}, err
	}
	return addPlayer(ctx, tx, merchant, merchantUID, currency)
}

// checkRecognised refuses to freeze an erased player whom no launch would lead to, since that would keep nobody out.
func checkRecognised(ctx context.Context, tx *db.Tx, p Player) error {
	if p.ErasedAt == nil || p.Freeze.Frozen() {
		return nil
	}
	_, err := db.One(ctx, tx, db.Value[ids.Player], `SELECT uid FROM erased_name WHERE uid = ? AND NOT reused`, p.ID)
	if db.IsMissing(err) {
		return refusal.NotFound.Errorf("the player has been erased, and their merchant_uid is forgotten or is now a new player's; freeze that one")
	}
	return err
}

// PersonalData is what the catalog and the ledger have to say, beside EraseProfile.
var PersonalData = personal.Data{Blockers: []personal.Blocker{
	personal.BlockedBy("balance", "the wallet still has money", `SELECT 1 FROM wallet WHERE uid = {uid} AND balance > 0`),
	personal.BlockedBy("rebate", "a rebate is still to be sent", `SELECT 1 FROM wallet WHERE uid = {uid} AND rebate_owed >= 10000`),
	personal.BlockedBy("debt", "the player has a debt, which must be collected or written off", `SELECT 1 FROM wallet WHERE uid = {uid} AND debt > 0`),
	personal.BlockedBy("loss_limit", "today's losses count towards a daily limit, which would start afresh; wait until midnight UTC", `
		SELECT 1 FROM wallet w STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = {merchant}
			STRAIGHT_JOIN merchant_currency mc FORCE INDEX (PRIMARY) ON mc.merchant_id = m.id AND mc.currency = {currency}
		WHERE w.uid = {uid} AND w.day = CURDATE() AND w.play_net < w.midnight_net AND JSON_EXTRACT(`+MarketColumn+`, '$.dailyLossLimit') > 0`),
}}
