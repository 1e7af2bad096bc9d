package engine_test

import (
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/engine"
)

func inUTF16(order binary.AppendByteOrder, mark string) func(string) string {
	return func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(mark + text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

func withSortedKeys(text string) string {
	var top map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &top); err != nil {
		panic(err)
	}
	return string(mustJSON(top))
}

func TestFilesAreTheSameGameHoweverTheyWereSaved(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	for name, save := range map[string]func(string) string{
		"line comments":           replace("\n", ` // 倍数 ×100, "a quote ]`+"\n"),
		"block comments":          replace(":", "/* a, \n // b */:"),
		"a comment in GBK":        replace("\n", " // \xb1\xb6\xca\xfd\n"),
		"a comment at the end":    func(s string) string { return s + "// end" },
		"trailing commas":         replace("]", ",]", "}", ", // last\n}"),
		"CRLF":                    replace("\n", " // note\r\n"),
		"CR":                      replace("\n", " // note\r"),
		"tabs":                    replace(" ", "\t"),
		"escapes":                 replace(`"A"`, `"\u0041"`),
		"whole numbers as floats": replace(": 2,", ": 2.0,", "500000", "5e5"),
		"another key order":       withSortedKeys,
		"a byte-order mark":       func(s string) string { return "\uFEFF" + s },
		"UTF-16LE":                inUTF16(binary.LittleEndian, "\uFEFF"),
		"UTF-16BE":                inUTF16(binary.BigEndian, "\uFEFF"),
		"padded to the limit":     func(s string) string { return s + strings.Repeat(" ", engine.MaxFileBytes-len(s)) },
	} {
		t.Run(name, func(t *testing.T) {
			game, err := engine.Load([]byte(save(samplePaytable)), []byte(save(sampleStrips)))
			require.NoError(t, err)
			assert.Equal(t, loadSample(t), game)
		})
	}
}

func TestUnreadableTextNamesThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{" // nothing\n", "paytable.json:1:1: the file is empty"},
		{strings.Repeat(" ", engine.MaxFileBytes+1), "paytable.json: the file is larger than the limit of 15728640 bytes"},
		{inUTF16(binary.LittleEndian, "")("{}"), "without a byte-order mark would: save it as UTF-8"},
		{"{\n\"a\": [1", "paytable.json:2:8: the file ends before its last bracket is closed"},
		{"{} {}", "paytable.json:1:4: unexpected text after the end"},
		{"[]", "paytable.json:1:1: want an object, found a list"},
		{"{\r\n\"a\": 1\r\n\"b\": 2}", `paytable.json:3:1: invalid character '"' after object value`},
		{"/* 倍数\n倍数 */ {a: 1}", "paytable.json:2:8: invalid character 'a'"},
		{"{} /* open", "paytable.json:1:4: unexpected text"},
		{"{,}", "paytable.json:1:2: invalid character ','"},
		{`{"a": [1,,]}`, "paytable.json:1:10: invalid character ','"},
		{`{"a": 1, "\u0061": 2}`, `paytable.json:1:10: repeated key "a"`},
		{`{"a\"//,]": 1}`, `paytable.json:1:2: unknown key "a\"//,]"`},
		{strings.Repeat("[", 100), "nested deeper than 16 levels"},
	} {
		_, err := engine.Load([]byte(c.text), []byte(sampleStrips))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestDamagedFilesAreRefusedWithAPlaceOrStillPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := newDice(seed(rapid.Uint64().Draw(t, "damage")))
		for range 10 {
			files := [2]string{samplePaytable, sampleStrips}
			text := &files[dice.roll(2)]
			patches := []string{"", "0", "9", "-1", "null", "[]", "{}", `"`, ",", "/*", "//", `\`, "\xff"}
			from := dice.roll(len(*text))
			*text = (*text)[:from] + patches[dice.roll(len(patches))] + (*text)[min(from+dice.roll(4), len(*text)):]

			game, err := engine.Load([]byte(files[0]), []byte(files[1]))
			if err != nil {
				require.Regexp(t, `^(paytable|strips)\.json:\d+:\d+: \S`, err.Error())
				continue
			}
			require.NotEmpty(t, game.Tables()[0].Draw(seed(0), game.BetStep()).Steps)
		}
	})
}
