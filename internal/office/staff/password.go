package staff

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
)

const (
	minPasswordLength = 12
	maxPasswordLength = 200

	hashFormat = "$argon2id$v=19$m=%d,t=%d,p=1$%s"
	// OWASP's least costs for Argon2id. A stored hash names its own, so these can rise.
	hashKiB, hashPasses = 19 << 10, 2
	hashBytes           = 32
)

// hashing bounds the memory and the cores that log-ins can take from play.
var hashing = make(chan struct{}, 2)

// Password is a member's secret.
type Password string

// NewPassword returns a random one.
func NewPassword() Password { return Password(strings.ToLower(rand.Text())) }

// String keeps it out of logs and errors.
func (Password) String() string { return "[secret]" }

func (p Password) hash(ctx context.Context) (string, error) {
	if err := wire.At("new", wire.CheckLength("a password", p, minPasswordLength, maxPasswordLength)); err != nil {
		return "", refusal.Invalid.Wrap(err)
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	return p.derive(ctx, salt, hashKiB, hashPasses)
}

func (p Password) derive(ctx context.Context, salt []byte, kiB, passes uint32) (string, error) {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	key, encode := argon2.IDKey([]byte(p), salt, passes, kiB, 1, hashBytes), base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, kiB, passes, encode(salt)+"$"+encode(key)), nil
}

// matches takes as long without a stored hash as with one, so that the time does not tell who has an account.
func (p Password) matches(ctx context.Context, stored string) (bool, error) {
	kiB, passes, rest := uint32(hashKiB), uint32(hashPasses), ""
	if stored != "" {
		if _, err := fmt.Sscanf(stored, hashFormat, &kiB, &passes, &rest); err != nil || passes == 0 {
			return false, errors.New("the stored password hash is malformed")
		}
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encodedSalt) // A damaged one matches nothing.
	derived, err := p.derive(ctx, salt, kiB, passes)
	return err == nil && subtle.ConstantTimeCompare([]byte(derived), []byte(stored)) == 1, err
}
