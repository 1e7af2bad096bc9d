package promo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/promo"
)

func TestMaskShowsAtMostTwoVisibleCharacters(t *testing.T) {
	for nickname, want := range map[string]string{
		"": "***", "A": "***", "Al": "A***", "Anna": "A***", "Annabel": "A***l", "王小明": "王***",
		"<b>bold</b>": "<***>", "\u202eevil one\u0301\n": "e***e", " \t\u200b": "***",
	} {
		assert.Equal(t, want, promo.Mask(nickname), "%q", nickname)
	}
}
