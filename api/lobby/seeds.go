package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/web"
)

// mathLookupsPerSecond is how often MySQL is asked for published math that is not in memory yet.
const mathLookupsPerSecond = 50

// mountSeeds adds the routes of provably fair play. A frozen player keeps them, since checking is no play.
func (l *Lobby) mountSeeds(public gin.IRoutes) {
	public.GET("/seeds", forPlayer(l, l.showSeeds))
	public.POST("/seeds", withBody(l, l.chooseSeed))
	public.POST("/reveal_seed", withBody(l, l.revealSeed))
	public.GET("/seed_record", forPlayer(l, l.playerRecord))
	merchantAPI(l, public, "round_record", l.merchantRecord)
	public.GET("/math/:fingerprint", l.publishedMath(throttle.New[struct{}](mathLookupsPerSecond)))
	public.GET("/verify", gin.WrapF(l.Site.Page(web.Verify, "connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'")))
}

// checkSeedAccess takes an expired token from the connection that is playing, which outlasts its token and cannot spin without seeds.
func (l *Lobby) checkSeedAccess(ctx context.Context, call playerCall) error {
	if client := call.query.Get("client"); errors.Is(call.ended, token.ErrExpired) && client != "" && len(client) <= maxClientLength {
		if playing, err := l.Cashier.IsPlaying(ctx, call.Player, ids.Client(client)); err != nil || playing {
			return err
		}
	}
	if call.ended != nil {
		return badToken(call.ended)
	}
	return nil
}

func (l *Lobby) showSeeds(ctx context.Context, call playerCall) (seeds.State, error) {
	if err := l.checkSeedAccess(ctx, call); err != nil {
		return seeds.State{}, err
	}
	return l.Seeds.Show(ctx, call.player, call.Game)
}

type seedRequest struct {
	Commitment string `json:"commitment"`
	ClientSeed string `json:"clientSeed"`
}

func parseHex(field, digits string) (h fair.Hex, _ error) {
	if err := h.UnmarshalText([]byte(digits)); err != nil {
		return h, api.BadRequest(fmt.Errorf("%s: %w", field, err))
	}
	return h, nil
}

func (l *Lobby) chooseSeed(ctx context.Context, call playerCall, r seedRequest) (seeds.State, error) {
	commitment, err := parseHex("commitment", r.Commitment)
	if err := cmp.Or(l.checkSeedAccess(ctx, call), err); err != nil {
		return seeds.State{}, err
	}
	return l.Seeds.Choose(ctx, call.player, call.Game, commitment, r.ClientSeed)
}

func (l *Lobby) revealSeed(ctx context.Context, call playerCall, r seedRequest) (*seeds.Seed, error) {
	commitment, err := parseHex("commitment", r.Commitment)
	if err := cmp.Or(l.checkSeedAccess(ctx, call), err); err != nil {
		return nil, err
	}
	return l.Seeds.Reveal(ctx, call.Player, commitment, nil)
}

func (l *Lobby) playerRecord(ctx context.Context, call playerCall) (*fair.Record, error) {
	if err := l.checkSeedAccess(ctx, call); err != nil {
		return nil, err
	}
	from, fromErr := queryID[int64](call, "from")
	round, roundErr := queryID[ids.Round](call, "roundId")
	if err := cmp.Or(fromErr, roundErr); err != nil {
		return nil, err
	}
	if (round != 0) == call.query.Has("commitment") {
		return nil, api.BadRequest(errors.New("give either roundId or commitment"))
	}
	if round != 0 {
		seed, counter, err := l.History.SeedOf(ctx, call.Player, round)
		if err != nil {
			return nil, err
		}
		return l.record(ctx, call.player, seed, counter, from)
	}
	commitment, err := parseHex("commitment", call.query.Get("commitment"))
	if err != nil {
		return nil, err
	}
	seed, err := seeds.Find(ctx, l.Seeds.DB, call.Player, commitment)
	if err != nil {
		return nil, err
	}
	return l.record(ctx, call.player, seed, 0, max(from, 1))
}

type recordRequest struct {
	Round  ids.Round `json:"roundId"`
	From   int64     `json:"from"`
	Reveal bool      `json:"reveal"`
	Reason string    `json:"reason"`
}

// merchantRecord is for a player who can no longer launch a game, and asks the merchant instead.
func (l *Lobby) merchantRecord(ctx context.Context, caller catalog.Merchant, r recordRequest) (*fair.Record, error) {
	if r.From < 0 {
		return nil, refusal.Invalid.Errorf("from must be a positive integer, or left out")
	}
	claims, _, err := l.roundOf(ctx, caller, r.Round)
	if err != nil {
		return nil, err
	}
	player, err := l.Catalog.Player(ctx, claims.Player)
	if err != nil {
		return nil, err
	}
	if player.ErasedAt != nil {
		return nil, refusal.NotFound.Errorf("the player of round %d has been erased with their client seeds, so it has no record", r.Round)
	}
	seed, counter, err := l.History.SeedOf(ctx, player.ID, r.Round)
	if by := byMerchant(caller, r.Reason); err == nil && r.Reveal {
		if err = by.Check(); err == nil {
			seed, err = l.Seeds.Reveal(ctx, player.ID, seed.Commitment, &by)
		}
	}
	if err != nil {
		return nil, err
	}
	return l.record(ctx, player, seed, counter, r.From)
}

// record has the one round with the counter or, if from is set, as many as fit from there on.
func (l *Lobby) record(ctx context.Context, player catalog.Player, seed *seeds.Seed, counter, from int64) (*fair.Record, error) {
	in, err := l.units(ctx, player.Currency)
	if err != nil {
		return nil, err
	}
	most := history.RoundsPerRecord
	if from == 0 {
		from, most = counter, 1
	}
	record := &fair.Record{Format: fair.Version, Game: string(seed.Game), Currency: in.Currency, Decimals: in.Decimals, Seed: seed.Seed}
	record.Rounds, err = l.History.FairRounds(ctx, seed, from, most)
	return record, err
}

// publishedMath needs no token, and any site's verifier may read it. A file's address is its hash, so it can be kept for good.
func (l *Lobby) publishedMath(limit *throttle.Throttle[struct{}]) gin.HandlerFunc {
	var files sync.Map // By fingerprint. Its size is bounded by that of the stored math.
	read := func(c *gin.Context) ([]byte, error) {
		fingerprint, err := parseHex("fingerprint", c.Param("fingerprint"))
		if err != nil {
			return nil, err
		}
		kept, _ := files.Load(fingerprint)
		if file, ok := kept.([]byte); ok {
			return file, nil
		}
		if !limit.Allow(struct{}{}, time.Now()) {
			return nil, errBusy
		}
		file, err := l.Seeds.Published(c.Request.Context(), fingerprint)
		if err == nil {
			files.Store(fingerprint, file)
		}
		return file, err
	}
	return func(c *gin.Context) {
		c.Header("Access-Control-Allow-Origin", "*")
		file, err := read(c)
		if err != nil {
			api.FailWith(c, l.Log, err)
			return
		}
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
		c.Data(http.StatusOK, "application/json", file)
	}
}
