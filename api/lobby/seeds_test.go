package lobby_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

// fairCasino has one player, who is in a provably fair game.
type fairCasino struct {
	casino
	player *fixture.Player
	token  string
}

func newFairCasino(t *testing.T) fairCasino {
	c := fairCasino{casino: casino{Platform: apitest.Serve(t), t: t}}
	f := fixture.New(t, c.DB)
	f.BeProvablyFair()
	var err error
	c.Merchant, err = c.Catalog.Merchant(t.Context(), f.Merchant)
	require.NoError(t, err)
	c.player = f.Admit(f.Game(testbed.Saga), 10_000)
	c.token = c.tokenIssued(time.Now())
	return c
}

func (c fairCasino) tokenIssued(at time.Time) string {
	p := c.player.Stored()
	issued, _, err := token.Issuer{Secret: c.Settings.TokenSecret, Lifetime: time.Hour}.Issue(
		token.Claims{Player: p.ID, Merchant: p.Merchant, MerchantUID: p.MerchantUID, Game: c.player.Game, Epoch: p.TokenEpoch}, at)
	require.NoError(c.t, err)
	return issued
}

func (c fairCasino) get(path string) apitest.Reply { return c.asPlayer(c.token, "GET", path, "") }

func (c fairCasino) choose(commitment fmt.Stringer, clientSeed string) apitest.Reply {
	return c.asPlayer(c.token, "POST", "/seeds", apitest.JSON(c.t, object{"commitment": commitment.String(), "clientSeed": clientSeed}))
}

func (c casino) roundRecord(fields object) apitest.Reply {
	body := apitest.JSON(c.t, object{"action": "round_record"}, fields)
	return apitest.SendAction(c.t, c.PublicURL, "round_record", c.signWith(c.RequestSecret, time.Now(), body), body)
}

func TestPlayerGetsARoundsRecordAndItsMathOnceItsSeedIsRevealed(t *testing.T) {
	c := newFairCasino(t)
	next := apitest.BodyAs[seeds.State](c.get("/seeds")).Next
	c.choose(next.Commitment, " padded").Refused(http.StatusBadRequest, "clientSeed")
	c.choose(fair.Hex{1}, "mine").Refused(http.StatusConflict, "not the commitment of your next seed")
	c.choose(time.Second, "mine").Refused(http.StatusBadRequest, "commitment: want 64 hexadecimal digits")
	c.choose(next.Commitment, `<mine> "'`).OK()
	c.player.Commitment = next.Commitment
	c.player.Finish(c.player.Spin(100))
	open := c.player.Spin(100)
	ofRound, reveal := fmt.Sprint("/seed_record?roundId=", open.Round), fmt.Sprintf(`{"commitment": "%s"}`, next.Commitment)

	assert.Empty(t, apitest.BodyAs[fair.Record](c.get(ofRound)).Rounds)
	c.asPlayer(c.token, "POST", "/reveal_seed", reveal).Refused(http.StatusConflict, "is open")
	c.player.Finish(open)
	assert.NotNil(t, apitest.BodyAs[seeds.Seed](c.asPlayer(c.token, "POST", "/reveal_seed", reveal)).ServerSeed)
	one := apitest.BodyAs[fair.Record](c.get(ofRound))
	require.Len(t, one.Rounds, 1)
	assert.EqualValues(t, 2, one.Rounds[0].Counter)
	whole := apitest.BodyAs[fair.Record](c.get(fmt.Sprint("/seed_record?commitment=", next.Commitment)))
	assert.Equal(t, one.Rounds, whole.Rounds[1:])
	assert.Equal(t, whole, apitest.BodyAs[fair.Record](c.get(ofRound+"&from=1")))
	assert.Contains(t, c.get("/history").OK(), `"counter":2`)
	c.get("/seed_record").Refused(http.StatusBadRequest, "either roundId or commitment")
	c.get(ofRound+"&from=0").Refused(http.StatusBadRequest, "from must be")

	for _, fingerprint := range []fair.Hex{next.Paytable, next.Strips} {
		file := apitest.Send(t, "GET", fmt.Sprint(c.PublicURL, "/math/", fingerprint), nil, "").OK()
		assert.EqualValues(t, fingerprint, sha256.Sum256([]byte(file)))
	}

	stranger := newFairCasino(t)
	stranger.get(ofRound).Refused(http.StatusNotFound, "no such round")
	stranger.get(fmt.Sprint("/seed_record?commitment=", next.Commitment)).Refused(http.StatusNotFound, "no such seed")
	stranger.roundRecord(object{"roundId": open.Round}).Refused(http.StatusNotFound, "no such round")
}

func TestMathIsSecretUntilASeedIsCommittedToIt(t *testing.T) {
	c := newCasino(t)
	paytable := testbed.Get[string](t, c.DB, `SELECT HEX(paytable_hash) FROM math_version WHERE game_id = ?`, c.game)
	assert.False(t, apitest.BodyAs[seeds.State](c.asPlayer(c.tokenWith(""), "GET", "/seeds", "")).On)
	apitest.Send(t, "GET", c.PublicURL+"/math/"+paytable, nil, "").Refused(http.StatusNotFound, "no published file")
	apitest.Send(t, "GET", c.PublicURL+"/math/"+strings.Repeat("z", 64), nil, "").Refused(http.StatusBadRequest, "hexadecimal")
}

func TestExpiredTokenReachesSeedsOnlyFromTheConnectionThatPlays(t *testing.T) {
	c := newFairCasino(t)
	c.token = c.tokenIssued(time.Now().Add(-2 * time.Hour))
	playing := "/seeds?client=" + string(c.player.Client)
	c.get("/seeds").Refused(http.StatusUnauthorized, "expired")
	c.get("/seeds?client=another").Refused(http.StatusUnauthorized, "expired")
	c.get(playing).OK()
	require.NoError(t, c.Catalog.RevokeTokens(t.Context(), testbed.Author, c.player.ID))
	c.get(playing).Refused(http.StatusUnauthorized, "revoked")
}

func TestMerchantGetsTheRecordOfAPlayerWhoIsExcluded(t *testing.T) {
	c := newFairCasino(t)
	c.player.ChooseSeed("mine")
	round := c.player.Finish(c.player.Spin(100)).Round
	_, err := c.Catalog.ChangeFreeze(t.Context(), testbed.Author, c.player.ID, func(f *catalog.Freeze) { f.ByMerchant = true })
	require.NoError(t, err)
	assert.Nil(t, apitest.BodyAs[fair.Record](c.roundRecord(object{"roundId": round})).Seed.ServerSeed)
	for range 2 {
		assert.Len(t, apitest.BodyAs[fair.Record](c.roundRecord(object{"roundId": round, "reveal": true, "reason": "ticket 7"})).Rounds, 1)
	}
	assert.Equal(t, []string{"ticket 7"}, testbed.Column[string](t, c.DB,
		`SELECT reason FROM audit_log WHERE action = 'player.seed_revealed' AND target = CONCAT('player:', ?)`, c.player.ID))
	c.get(fmt.Sprint("/seed_record?roundId=", round)).OK()
}
