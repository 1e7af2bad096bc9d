package wire_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/wire"
)

type message struct {
	ID    wire.ID `json:"id"`
	Name  string  `json:"name"`
	Inner struct {
		N int64 `json:"n"`
	} `json:"inner"`
}

func TestDecodeNamesTheFaultAndQuotesNoValue(t *testing.T) {
	for text, want := range map[string]string{
		``:                                      "malformed JSON",
		`{"name": "secret"`:                     "malformed JSON",
		`{"name": "secret"} {}`:                 "malformed JSON",
		`{"name": "secret", "name": "b"}`:       "duplicate",
		"{\"name\": \"secret\xff\"}":            "invalid UTF-8",
		`{"id": "secret\ud800"}`:                "malformed JSON",
		`["secret"]`:                            "the JSON value must be an object",
		`{"name": 1}`:                           "name must be text",
		`{"inner": "secret"}`:                   "inner must be an object",
		`{"inner": {"n": "secret"}}`:            "inner.n must be an integer",
		`{"inner": {"n": 1.5}}`:                 "inner.n must be an integer",
		`{"inner": {"n": 1e2}}`:                 "inner.n must be an integer",
		`{"inner": {"n": 9223372036854775808}}`: "inner.n must be an integer within range",
		`{"id": 1.0}`:                           "id must be text or an integer",
		`{"id": 1E3}`:                           "id must be text or an integer",
		`{"id": true}`:                          "id must be text",
		`{"id": ["secret"]}`:                    "id must be text",
	} {
		_, err := wire.Decode[message]([]byte(text))
		if assert.ErrorContains(t, err, want, text) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func TestIDIsExactTextOrAnIntegersDigits(t *testing.T) {
	for text, want := range map[string]wire.ID{
		`{"id": " 007 "}`:                      " 007 ",
		`{"id": "\ud83c\udfb0"}`:               "🎰",
		`{"id": 42 }`:                          "42",
		`{"id": 123456789012345678901234567}`:  "123456789012345678901234567",
		`{"id": null}`:                         "",
		`{"ID": "another case", "more": [{}]}`: "",
	} {
		got, err := wire.Decode[message]([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, got.ID)
	}
}

func TestBodyMayReachItsLimitButNotPassIt(t *testing.T) {
	body, err := wire.ReadBody(strings.NewReader("1234"), 4)
	require.NoError(t, err)
	assert.Equal(t, "1234", string(body))
	_, err = wire.ReadBody(strings.NewReader("12345"), 4)
	assert.ErrorIs(t, err, wire.ErrTooLarge)
	assert.ErrorContains(t, err, "4 bytes")
}

func TestLengthsCountCharacters(t *testing.T) {
	assert.NoError(t, wire.CheckLength("name", "🎰🎰", 1, 2))
	assert.EqualError(t, wire.CheckLength("name", "abc", 1, 2), "name must have 1 to 2 characters, not 3")
	assert.Error(t, wire.CheckLength("name", "", 1, 2))
	assert.Equal(t, "🎰\uFFFD", wire.Clip("🎰\xffabc", 2))
	assert.Equal(t, "a", wire.Clip("a", 2))
}
