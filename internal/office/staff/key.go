package staff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"regexp"

	"github.com/pquerna/otp/totp"

	"github.com/slotd/slotd/internal/base/db"
)

const qrPixels = 400

// keyPattern is 160 bits in base32.
var keyPattern = regexp.MustCompile(`^[A-Z2-7]{32}$`)

// Key is the secret that a member's authenticator app makes its codes from.
type Key string

// String keeps it out of logs and errors.
func (Key) String() string { return "[secret]" }

// NewKey is a random Key, in each form that an app takes.
type NewKey struct {
	Key Key `json:"key"`
	// URL starts with otpauth://, and QR is a PNG of it.
	URL string `json:"url"`
	QR  []byte `json:"qr"`
}

// MakeKey stores nothing: the key comes back with Enrol, so two tabs cannot spoil each other's.
// An app lists it under the site and the name.
func MakeKey(site, name string) (NewKey, error) {
	key, err := totp.Generate(totp.GenerateOpts{Issuer: site, AccountName: name, Period: stepSeconds})
	if err != nil {
		return NewKey{}, fmt.Errorf("make a key: %w", err)
	}
	var qr bytes.Buffer
	picture, err := key.Image(qrPixels, qrPixels)
	if err == nil {
		err = png.Encode(&qr, picture)
	}
	if err != nil {
		return NewKey{}, fmt.Errorf("draw a key: %w", err)
	}
	return NewKey{Key(key.Secret()), key.URL(), qr.Bytes()}, nil
}

func (r Roster) storeKey(tx *db.Tx, name string, key Key) error {
	sealed, err := r.Vault.Seal(target(name), []byte(key))
	if err != nil {
		return fmt.Errorf("seal the second factor of %s: %w", name, err)
	}
	tx.Write(`UPDATE staff SET factor_key = ? WHERE name = ?`, sealed, name)
	return nil
}

func (r Roster) openKey(ctx context.Context, tx *db.Tx, name string) (Key, error) {
	sealed, err := db.One(ctx, tx, db.Value[[]byte], `SELECT factor_key FROM staff WHERE name = ?`, name)
	if err != nil {
		return "", err
	}
	key, err := r.Vault.Open(target(name), sealed)
	if err != nil {
		return "", fmt.Errorf("open the second factor of %s: %w", name, err)
	}
	return Key(key), nil
}

// Reseal encrypts every second factor under the Vault's first key, and returns how many it did.
// One that no key opens is an error, and does not stop the others.
func (r Roster) Reseal(ctx context.Context) (count int, failures error) {
	names, err := db.All(ctx, r.DB, db.Value[string], `SELECT name FROM staff WHERE factor_key IS NOT NULL`)
	if err != nil {
		return 0, fmt.Errorf("list the second factors: %w", err)
	}
	for _, name := range names {
		failures = errors.Join(failures, r.withMember(ctx, name, func(ctx context.Context, tx *db.Tx, m Member) error {
			if !m.HasFactor { // It went since the list was read.
				return nil
			}
			key, err := r.openKey(ctx, tx, name)
			if err != nil {
				return err
			}
			tx.AfterCommit(func() { count++ })
			return r.storeKey(tx, name, key)
		}))
	}
	return count, failures
}
