package protocol_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestHelloMayNameItsPress(t *testing.T) {
	for data, want := range map[string]protocol.Press{
		`{"token":"t","more":1}`:                       {},
		`{"token":"t","pressId":"p","auto":true}`:      {ID: "p", Auto: true},
		`{"token":"t","pressId":"p","pressAgeMs":250}`: {ID: "p", AgeMs: 250},
	} {
		hello, err := protocol.ParseHello([]byte(data))
		require.NoError(t, err, data)
		assert.Equal(t, protocol.Hello{Token: "t", Press: want}, hello)
	}
}

func TestBadHelloIsToldItsFault(t *testing.T) {
	for data, want := range map[string]string{
		`{"pressId":"p"}`:               "connect data has no token",
		`{"token":"t",`:                 "malformed connect data",
		`{"auto":"yes","token":"t"}`:    "auto must be true or false",
		`{"token":"t","pressId":7}`:     "pressId must be text",
		`{"token":"t","auto":true}`:     "auto and pressAgeMs need a pressId",
		`{"token":"t","pressAgeMs":1}`:  "auto and pressAgeMs need a pressId",
		`{"token":"t","pressAgeMs":-1}`: "pressAgeMs must not be negative",

		`{"token":"t","pressId":"p","pressAgeMs":0.5}`:              "pressAgeMs must be an integer within range",
		`{"token":"t","pressId":"` + strings.Repeat("p", 65) + `"}`: "pressId must have 0 to 64 characters, not 65",
	} {
		_, err := protocol.ParseHello([]byte(data))
		assert.EqualError(t, err, want, data)
	}
}
