// Package vault encrypts what MySQL must keep and a reader of MySQL must not learn.
package vault

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"golang.org/x/crypto/chacha20poly1305"
)

// The errors of a Vault.
var (
	ErrNoKey    = errors.New("SLOTD_SECRETS_KEY is not set")
	ErrWrongKey = errors.New("SLOTD_SECRETS_KEY is not the key that sealed it")
)

// Vault is some random keys. The first seals, and any of them opens, which lets a key be replaced.
type Vault []string

// Seal encrypts a secret. Only the same label opens it, so one row's secret is of no use in another.
func (v Vault) Seal(label string, secret []byte) ([]byte, error) {
	if len(v) == 0 {
		return nil, ErrNoKey
	}
	aead, err := newCipher(v[0])
	if err != nil {
		return nil, err
	}
	nonce := make([]byte, chacha20poly1305.NonceSizeX)
	rand.Read(nonce)
	return aead.Seal(nonce, nonce, secret, []byte(label)), nil
}

// Open undoes Seal.
func (v Vault) Open(label string, sealed []byte) ([]byte, error) {
	if len(v) == 0 {
		return nil, ErrNoKey
	}
	const n = chacha20poly1305.NonceSizeX
	if len(sealed) < n {
		return nil, errors.New("it is too short to have been sealed")
	}
	for _, key := range v {
		aead, err := newCipher(key)
		if err != nil {
			return nil, err
		}
		if secret, err := aead.Open(nil, sealed[:n], sealed[n:], []byte(label)); err == nil {
			return secret, nil
		}
	}
	return nil, ErrWrongKey
}

func newCipher(key string) (cipher.AEAD, error) {
	derived, err := hkdf.Key(sha256.New, []byte(key), nil, "slotd vault 1", chacha20poly1305.KeySize)
	if err != nil {
		return nil, err
	}
	return chacha20poly1305.NewX(derived)
}
