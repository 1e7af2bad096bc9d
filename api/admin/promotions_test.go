package admin_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestAPromotionIsWarnedOfAndStoredInItsOwnCurrency(t *testing.T) {
	s := newShop(t)
	s.GiveCurrencies("JPY") // Its bets are 200 and 1,000.
	inYen := func(body object) object { body["currency"] = "jpy"; return body }

	assert.EqualValues(t, 500, *s.fault(s.boss.Post("/tournaments"+stop, s.tournament(object{"leastBet": 1000})), "warned").Most)
	assert.EqualValues(t, 1000, *s.fault(s.boss.Post("/tournaments"+stop, inYen(s.tournament(object{"leastBet": 1001}))), "warned").Most)
	assert.Contains(t, s.boss.Post("/tournaments"+stop, inYen(s.tournament(object{"leastBet": 1000}))).OK(), `"currency":"JPY"`)
	assert.Contains(t, s.boss.Post("/tournaments", s.tournament(nil)).OK(), `"currency":"USD"`)
	assert.Equal(t, "currency", s.fault(s.boss.Post("/tournaments", s.tournament(object{"currency": "EUR"})), "bad_request").Field)

	s.fault(s.boss.Post(s.path+"/boards"+stop, s.boards(1000)), "warned")
	s.boss.Post(s.path+"/boards"+stop, inYen(s.boards(1000))).OK()
	assert.Contains(t, s.boss.Get(s.path+"/boards?currency=JPY").OK(), `"nextRules"`)
	assert.NotContains(t, s.boss.Get(s.path+"/boards").OK(), `"nextRules"`)
	s.boss.Get(s.path+"/boards?currency=EUR").Refused(http.StatusBadRequest, `not "EUR"`)

	campaign := func(fields object) object {
		fields["key"], fields["merchantId"], fields["plan"] = testbed.Name(), s.Merchant, s.Plan(`"name": "Wheel"`)
		return fields
	}
	s.boss.Post("/campaigns", inYen(campaign(object{}))).OK()
	id := testbed.Get[int](t, s.DB, `SELECT id FROM campaign WHERE merchant_id = ? AND currency = 'JPY'`, s.Merchant)
	assert.Contains(t, s.boss.Post("/campaigns", campaign(object{"campaignId": id, "version": 1})).OK(), `"currency":"JPY"`)
}
