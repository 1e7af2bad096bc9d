package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func rulesExplainTheMechanicsAndOnlyTheModesOnOffer(t *testing.T) {
	const sheet = `[data-screen="rules"]`
	m := marketVisit(browser(t), t, `{}`)
	rulesOf := func(game ids.Game, lang, button string) string {
		b := m.play(game, `,"lang":"`+lang+`"`)
		assert.Equal(t, string(game), evaluate[string](b, `document.documentElement.dataset.theme`))
		b.click(button)
		b.await(sheet + " .pays")
		for _, s := range []screen{desktop, small} {
			b.resize(s)
			assert.True(t, evaluate[bool](b, `[...document.querySelectorAll(".dialog-body, .pays li")].every(e => e.scrollWidth <= e.clientWidth)`), s.name)
			b.photograph(s.name + "-rules-" + string(game) + "-" + lang)
		}
		return strings.Join(b.texts(sheet), "")
	}

	bakery := rulesOf("moon_bakery", "en", "Rules")
	assert.Regexp(t, `Pays anywhere.*Multiplier.*added to a total.*Buy free spinsA round costs \d+ times your bet.*return from.*Largest win`, bakery)
	assert.NotRegexp(t, `(?i)wild|jackpot`, bakery)
	assert.NotEmpty(t, m.tab.texts(sheet+` p img[alt="Honey"]`), "a sentence pictures its symbol")

	express := rulesOf("amber_express", "zh", "规则")
	assert.Regexp(t, `覆盖所在的整轴.*锁定重转.*加注每局价格.*奖池`, express)
	assert.NotContains(t, express, "免费旋转")

	m.exec(`UPDATE merchant SET market = '{"noFeatureBuy":true}' WHERE id = ?`, m.ID)
	pass := m.token("moon_bakery")
	eventually(t, "the lobby has the new profile", func() bool {
		return read[struct {
			Market catalog.Market `json:"market"`
		}](m.casino, pass, "/rules").Market.NoFeatureBuy
	})
	bakery = rulesOf("moon_bakery", "en", "Rules")
	assert.Contains(t, bakery, "Features cannot be bought.")
	assert.NotContains(t, bakery, "Buy free spins")
}
