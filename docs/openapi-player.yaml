openapi: 3.1.0
info:
  title: slotd player API
  version: "1"
  license: {name: MIT, identifier: MIT}
  description: |
    What the game page and the sports page ask over HTTP. A slot game itself goes over a WebSocket: see player-protocol.md.
    The pages' TypeScript types are generated from this file, and the tests hold the handlers to it.

    A schema whose name ends in Fields is a part of others, which add to it and then allow nothing more.
servers:
  - url: "{publicUrl}"
    variables:
      publicUrl: {default: "http://127.0.0.1:8080", description: The operator's SLOTD_PUBLIC_URL.}
security: [{launchToken: []}]

x-shorthands:
  - &text {type: string}
  - &flag {type: boolean}
  - &integer {type: integer, format: int64}
  - &id {type: integer, format: int64, minimum: 1}
  - &count {type: integer, format: int64, minimum: 0}
  - &amount {type: integer, format: int64, minimum: 0, description: In minor units.}
  - &signedAmount {type: integer, format: int64, description: In minor units. It can be negative.}
  - &rate {type: integer, minimum: 0, description: "In hundredths of a percent: 9750 is 97.5%."}
  - &multiple {type: integer, minimum: 0, description: "In hundredths: 250 is 2.5 times."}
  - &odds {type: integer, format: int64, minimum: 0, description: "Decimal odds times 10,000: 19000 is 1.90."}
  - &time {type: string, format: date-time}
  - &date {type: string, format: date}
  - &before {name: before, in: query, schema: *id, description: The `next` of the page before.}
  - &lang {name: lang, in: query, schema: *text, description: "The language of names: en, which is the default, or zh."}
  - &hex {type: string, pattern: "^[0-9a-fA-F]{64}$"}
  - &client {name: client, in: query, schema: *text, description: "Centrifugo's id of the connection that has the session. With it, an expired token will do."}
  - &error {description: A refusal or a failure., content: {application/json: {schema: {$ref: "#/components/schemas/ErrorBody"}}}}

paths:
  /demo:
    post:
      summary: Start a demo, for play money
      security: [{demoToken: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, properties: {lang: {type: string, maxLength: 35}}}}}
      responses:
        "200": {description: The new demo., content: {application/json: {schema: {$ref: "#/components/schemas/DemoStart"}}}}
        default: *error
  /rules:
    get:
      summary: Get all that the page needs before it connects, even with an expired or revoked token
      responses:
        "200": {description: The game and its limits., content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}}
        default: *error
  /history:
    get:
      summary: List the player's rounds, newest first
      parameters: [*before]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/RoundPage"}}}}
        default: *error
  /statement:
    get:
      summary: List the changes to the player's balance, newest first
      parameters: [*before]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/EntryPage"}}}}
        default: *error
  /replay:
    get:
      summary: Get the steps that the player has seen of one of their rounds
      parameters: [{name: roundId, in: query, required: true, schema: *id}]
      responses:
        "200": {description: The round., content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        default: *error
  /leave:
    post:
      summary: Send the balance back now, even with an expired or revoked token
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [client], properties: {client: {type: string, description: "Centrifugo's id of the connection that the player leaves."}}}
      responses:
        "200": {description: Whether it did., content: {application/json: {schema: {$ref: "#/components/schemas/Departure"}}}}
        default: *error
  /fetch_top_up:
    post:
      summary: Bring in what the player has deposited at the merchant. It needs a launch with a cashier_url, and takes an expired token.
      description: In a seamless session it moves nothing. It asks the merchant for the balance, and is a 503 if that gives no clear answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [client], properties: {client: {type: string, description: "Centrifugo's id of the connection that has the session."}}}
      responses:
        "200": {description: What came of it within 3 s., content: {application/json: {schema: {$ref: "#/components/schemas/TopUp"}}}}
        default: *error
  /shared_replay:
    get:
      summary: Get the round of a replay link
      security: [{replayToken: []}]
      responses:
        "200": {description: The round., content: {application/json: {schema: {$ref: "#/components/schemas/SharedReplay"}}}}
        default: *error

  /seeds:
    get:
      summary: Get the player's seeds in this game, for provably fair rounds
      parameters: [*client]
      responses:
        "200": {description: The seeds., content: {application/json: {schema: {$ref: "#/components/schemas/Seeds"}}}}
        default: *error
    post:
      summary: Pair a client seed with the next seed, which makes that the active one and reveals the last
      description: It is a 409 if the commitment is not the next seed's, or a round of the active seed is open. Sending the same again changes nothing.
      parameters: [*client]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [commitment, clientSeed], properties: {commitment: *hex, clientSeed: {type: string, minLength: 1, maxLength: 64}}}
      responses:
        "200": {description: The seeds as they now are., content: {application/json: {schema: {$ref: "#/components/schemas/Seeds"}}}}
        default: *error
  /reveal_seed:
    post:
      summary: End an active seed, in any game, without choosing another
      description: It is a 409 while a round of that seed is open.
      parameters: [*client]
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [commitment], properties: {commitment: *hex}}}}}
      responses:
        "200": {description: "The seed, also if it was revealed already.", content: {application/json: {schema: {$ref: "#/components/schemas/Seed"}}}}
        default: *error
  /seed_record:
    get:
      summary: Get what a verifier checks, by a round or by a seed's commitment
      parameters:
        - *client
        - {name: roundId, in: query, schema: *id, description: "Without from, the record has this round alone."}
        - {name: commitment, in: query, schema: *hex}
        - {name: from, in: query, schema: *id, description: "The first counter of up to 500 rounds. Ask on until you have as many as the seed has."}
      responses:
        "200": {description: It has no rounds until the seed is revealed., content: {application/json: {schema: {$ref: "#/components/schemas/SeedRecord"}}}}
        default: *error
  /math/{fingerprint}:
    get:
      summary: Get a paytable.json or a strips.json that some seed is committed to
      security: []
      parameters: [{name: fingerprint, in: path, required: true, schema: *hex}]
      responses:
        "200": {description: "The file, whose SHA-256 is the fingerprint.", content: {application/json: {schema: {type: object}}}}
        default: *error

  /tournaments:
    get:
      summary: List the merchant's tournaments in the player's currency, with their place in each
      responses:
        "200": {description: Empty for a frozen player., content: {application/json: {schema: {$ref: "#/components/schemas/TournamentList"}}}}
        default: *error
  /boards:
    get:
      summary: Get a day's boards, with the player's attempts
      parameters:
        - {name: date, in: query, schema: *date, description: In UTC. The default is today.}
        - {name: board, in: query, schema: {$ref: "#/components/schemas/BoardKind"}, description: The default is all four.}
      responses:
        "200": {description: A frozen player gets a day without boards., content: {application/json: {schema: {$ref: "#/components/schemas/BoardDay"}}}}
        default: *error
  /board_attempt:
    post:
      summary: Start an attempt at a tier of today's boards
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/AttemptRequest"}}}}
      responses:
        "200": {description: The attempt., content: {application/json: {schema: {$ref: "#/components/schemas/Attempt"}}}}
        default: *error
  /board_replay:
    get:
      summary: Get the winning round of a result that is on a board
      parameters: [{name: attemptId, in: query, required: true, schema: *id}]
      responses:
        "200": {description: The round., content: {application/json: {schema: {$ref: "#/components/schemas/SharedReplay"}}}}
        default: *error

  /campaigns:
    get:
      summary: List the merchant's lucky draws in the player's currency, with their wheel and account in each
      responses:
        "200": {description: Empty for a frozen player., content: {application/json: {schema: {$ref: "#/components/schemas/CampaignList"}}}}
        default: *error
  /check_in:
    post:
      summary: Check in to a lucky draw, which counts once a day
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CheckInRequest"}}}}
      responses:
        "200": {description: What it earned., content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}}
        default: *error
  /buy:
    post:
      summary: Buy a pack of draws with points, once for each reqId
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BuyRequest"}}}}
      responses:
        "200": {description: What it cost and gave., content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}}
        default: *error
  /draw:
    post:
      summary: Take a draw, once for each reqId
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/DrawRequest"}}}}
      responses:
        "200": {description: What it gave., content: {application/json: {schema: {$ref: "#/components/schemas/Award"}}}}
        default: *error

  /prizes:
    get:
      summary: List up to 20 paid prizes that the player has not been shown, newest first
      responses:
        "200": {description: Empty for a frozen player., content: {application/json: {schema: {$ref: "#/components/schemas/PrizeList"}}}}
        default: *error
  /prizes_seen:
    post:
      summary: Record that the player has been shown some prizes, so that no device lists them again
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PrizesSeenRequest"}}}}
      responses:
        "200": {description: Also for ids that are not listed., content: {application/json: {schema: {type: object, additionalProperties: false}}}}
        default: *error

  /sports/rules:
    get:
      summary: Get all that the sports page needs before it connects, even with an expired or revoked token
      responses:
        "200": {description: The book's limits., content: {application/json: {schema: {$ref: "#/components/schemas/SportsRules"}}}}
        default: *error
  /sports/events:
    get:
      summary: List up to 200 events, the live ones and then the next to start, each with its main market
      parameters: [*lang]
      responses:
        "200": {description: "Empty for a frozen player, or while the merchant has no book.", content: {application/json: {schema: {$ref: "#/components/schemas/SportEventList"}}}}
        default: *error
  /sports/event:
    get:
      summary: Get an event with all of its markets
      parameters: [{name: id, in: query, required: true, schema: *id}, *lang]
      responses:
        "200": {description: The event. One that has ended has no markets., content: {application/json: {schema: {$ref: "#/components/schemas/SportEvent"}}}}
        default: *error
  /sports/prices:
    get:
      summary: Get the odds of the outcomes on a slip
      parameters: [{name: outcomes, in: query, required: true, schema: *text, description: "1 to 20 ids, with commas between."}, *lang]
      responses:
        "200": {description: "Those that exist. Empty for a frozen player, or while the merchant has no book.", content: {application/json: {schema: {$ref: "#/components/schemas/PriceList"}}}}
        default: *error
  /sports/account:
    get:
      summary: Get the player's available, reserved and staked money, and any debt
      description: In a seamless session it asks the merchant for what is available, and is a 503 if that gives no clear answer.
      responses:
        "200": {description: All as of one moment., content: {application/json: {schema: {$ref: "#/components/schemas/SportsAccount"}}}}
        default: *error
  /sports/bets:
    get:
      summary: List the player's bets, newest first
      parameters:
        - *before
        - *lang
        - {name: open, in: query, schema: *flag, description: Leaves out those that are settled or released.}
        - {name: reqId, in: query, schema: *text, description: "Picks the bet that a slip made, if it made one."}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/BetPage"}}}}
        default: *error
    post:
      summary: Place a bet, once for each reqId
      parameters: [*lang]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Slip"}}}}
      responses:
        "200": {description: "The bet as it now stands, or why there is none.", content: {application/json: {schema: {$ref: "#/components/schemas/SlipAnswer"}}}}
        default: *error

components:
  securitySchemes:
    launchToken: {type: http, scheme: bearer, description: The token from the merchant's /launch.}
    demoToken: {type: http, scheme: bearer, description: "The token in a demo link, or that of an earlier demo until it expires."}
    replayToken: {type: http, scheme: bearer, description: The token in a replay link.}

  schemas:
    ErrorBody:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error:
          type: object
          additionalProperties: false
          required: [code, message, retryable]
          properties:
            code:
              type: string
              enum: [bad_request, denied, unauthorized, forbidden, not_found, too_slow, conflict, closed, too_large, unknown_board, busy, internal, unavailable]
              description: |
                400 bad_request, 401 denied (a token) or unauthorized (a log-in), 403 forbidden, 404 not_found, 408 too_slow,
                409 conflict or closed, 413 too_large, 422 unknown_board, 429 busy, 500 internal, 503 unavailable.
            message: {type: string, description: For people. It may change.}
            retryable: *flag

    # The game

    Rules:
      allOf: [{$ref: "#/components/schemas/GameMath"}]
      unevaluatedProperties: false
      required: [name, currency, decimals, betLevels, jackpotSeed, rtp, roundTimeoutSeconds, market, wsUrl, nickname, lang]
      properties:
        name: *text
        currency: *text
        decimals: &decimals {type: integer, minimum: 0, maximum: 8, description: How many digits of an amount come after the point.}
        betLevels: {type: array, items: *amount}
        betModes: {type: array, items: {$ref: "#/components/schemas/BetMode"}, description: Those that the player's market allows.}
        jackpotSeed: *amount
        fullBet: {type: integer, minimum: 1, description: "The least bet that wins the whole jackpot, in this currency. The paytable's is in the platform's first."}
        rtp:
          type: object
          additionalProperties: false
          required: [mode]
          properties: {mode: {$ref: "#/components/schemas/RtpMode"}, target: *rate, lowest: *rate, highest: *rate}
        roundTimeoutSeconds: {type: number}
        market: {$ref: "#/components/schemas/Market"}
        demo: {type: boolean, description: Every amount is play money. Left out otherwise.}
        rebateRate: *rate
        wsUrl: *text
        returnUrl: *text
        cashierUrl: *text
        nickname: {type: string, description: Empty if the token has expired or was revoked.}
        lang: *text
        debt: {$ref: "#/components/schemas/Debt"}
        openRounds: {type: array, items: {$ref: "#/components/schemas/OpenRound"}}
    BetMode:
      description: Another price for a round, which is the base bet times cost / 100. One that buys no feature is an ante.
      type: object
      additionalProperties: false
      required: [name, cost, betLevels]
      properties:
        name: *text
        cost: *multiple
        buys: {$ref: "#/components/schemas/Feature"}
        betLevels: {type: array, items: *amount, description: The base bets at which it may be played.}
        lowest: *rate
        highest: *rate
    OpenRound:
      description: A round that waits for the player in another game.
      type: object
      additionalProperties: false
      required: [roundId, gameId, name]
      properties: {roundId: *id, gameId: *text, name: {type: string, description: The game's.}}
    DemoStart:
      description: Its token opens only /rules, /history, /statement, /replay, /leave and the WebSocket.
      type: object
      additionalProperties: false
      required: [gameUrl, token, wsUrl, expiresAt, orientation, currency, mode]
      properties: {gameUrl: *text, token: *text, wsUrl: *text, expiresAt: *time, orientation: *text, currency: *text, mode: {type: string, const: demo}}
    Departure:
      type: object
      additionalProperties: false
      required: [left]
      properties:
        left: {type: boolean, description: "False if that connection has no session: another has taken it over, or the money is already back."}
    TopUp:
      type: object
      additionalProperties: false
      required: [status, amount]
      properties:
        status: {type: string, enum: [pending, done, failed], description: "A pending one goes on by itself. One that is done may have brought 0."}
        amount: *amount
        balance: {type: integer, format: int64, minimum: 0,
          description: "Only in a seamless session, where amount is 0: what the merchant holds. Do not show it, since a command's reply may be newer."}
    RtpMode: {type: string, enum: [water, fixed]}
    MarketFields:
      type: object
      properties: {fixedRtp: *flag, provablyFair: *flag, minSpinMs: *count, maxBet: *amount, noAutoplay: *flag, noTurbo: *flag, noFeatureBuy: *flag, noAnte: *flag,
        dailyLossLimit: *amount, sessionClock: *flag, netPosition: *flag, realityCheckMinutes: *count, breakMinutes: *count}
    Market:
      description: What the merchant's regulator asks of play. A zero sets no rule, but a breakMinutes of zero means 30.
      allOf: [{$ref: "#/components/schemas/MarketFields"}]
      unevaluatedProperties: false
      required: [fixedRtp, provablyFair, minSpinMs, maxBet, noAutoplay, noTurbo, noFeatureBuy, noAnte, dailyLossLimit, sessionClock, netPosition, realityCheckMinutes, breakMinutes]
    GameMath:
      description: The half of a game's math that players see. It is a part of Rules and of each replay.
      type: object
      required: [paytable, paylines, scatterReels]
      properties:
        paytable: {$ref: "#/components/schemas/Paytable"}
        paylines: &paylines {type: array, items: {type: array, items: *count}}
        scatterReels:
          description: The reels, from 0, on which every table can land a scatter, in a paid spin and in a free one.
          type: object
          additionalProperties: false
          required: [main, free]
          properties: {main: {type: array, items: *count}, free: {type: array, items: *count}}
    Paytable:
      description: The game's paytable.json, which games.md and mechanics.md explain.
      allOf: [{$ref: "#/components/schemas/SpinRuleFields"}]
      unevaluatedProperties: false
      required: [gameId, version, grid, symbols, pays]
      properties:
        gameId: *text
        version: *id
        grid:
          type: object
          additionalProperties: false
          required: [rows, cols]
          properties: {rows: *count, cols: *count, heights: {$ref: "#/components/schemas/WeightsByReel"}}
        symbols: &symbols {type: array, items: *text}
        pays: {$ref: "#/components/schemas/Pays"}
        betUnits: *count
        lines: *count
        paylines: *paylines
        ways: *count
        wins: {type: string, enum: [anywhere, clusters]}
        groups:
          type: object
          additionalProperties: {type: object, additionalProperties: false, required: [symbols], properties: {symbols: *symbols, anywhere: *flag}}
        feature:
          type: object
          additionalProperties: false
          properties: {freeSpin: {$ref: "#/components/schemas/FreeSpinRule"}, holdAndWin: {$ref: "#/components/schemas/HoldAndWinRule"}}
        jackpot:
          type: object
          additionalProperties: false
          required: [contribution, trigger]
          properties:
            contribution: *rate
            fullBet: *amount
            trigger: {type: object, additionalProperties: false, required: [symbol, count], properties: {symbol: *text, count: *count}}
        maxWinX: *count
        betModes:
          description: All that the game has. Those that a player may use are in Rules.
          type: object
          additionalProperties:
            {type: object, additionalProperties: false, required: [cost], properties: {cost: *multiple, buys: {$ref: "#/components/schemas/Feature"}}}
    SpinRuleFields:
      description: The keys of a paytable that free spins can replace.
      type: object
      properties:
        pays: {$ref: "#/components/schemas/Pays"}
        scatterPays: {$ref: "#/components/schemas/ByCount"}
        scatters: {type: object, additionalProperties: {$ref: "#/components/schemas/ScatterRule"}}
        wilds: {type: object, additionalProperties: {$ref: "#/components/schemas/WildRule"}}
        wildMultipliers: {type: string, enum: [product, sum, highest]}
        direction: {type: string, enum: [left, both, any]}
        cascade:
          type: object
          additionalProperties: false
          required: [enabled]
          properties:
            enabled: *flag
            multipliers: &counts {type: array, items: *count}
            refill: {type: string, enum: [draw, strip]}
            scatters: {type: string, enum: [first, every]}
            keep: *flag
        wildReels: *counts
        large: {type: object, additionalProperties: false, required: [reels], properties: {reels: *counts, rows: *count}}
        fullReels:
          type: object
          additionalProperties: false
          required: [symbols, multipliers]
          properties: {symbols: *symbols, with: *symbols, multipliers: {$ref: "#/components/schemas/ByCount"}}
        spinMultiplier: {$ref: "#/components/schemas/Weights"}
        multiplierSymbol:
          type: object
          additionalProperties: false
          required: [symbol, values]
          properties:
            symbol: *text
            values: {$ref: "#/components/schemas/Weights"}
            applies: {type: string, enum: [screen, spin]}
            keep: *flag
            draw: {type: string, enum: [cell, reel]}
        multiplierCells: {type: object, additionalProperties: false, required: [multipliers], properties: {multipliers: *counts, keep: *flag}}
    WildRule:
      type: object
      additionalProperties: false
      properties:
        except: *symbols
        alone: *flag
        multiplier: {$ref: "#/components/schemas/WeightsByReel"}
        expands: {type: string, enum: [reel, row, around]}
        sticky: *flag
    ScatterRule:
      type: object
      additionalProperties: false
      properties:
        with: *symbols
        count: {type: string, enum: [cells, reels, run]}
        unless: *text
        pays: {$ref: "#/components/schemas/ByCount"}
        spins: {type: object, additionalProperties: {$ref: "#/components/schemas/Weights"}}
        picks: {$ref: "#/components/schemas/ByCount"}
        prizes: {oneOf: [*counts, {$ref: "#/components/schemas/Weights"}]}
        stops: *count
        betUnits: *count
    FreeSpinRule:
      type: object
      additionalProperties: false
      properties:
        scatter: *count
        spins: *count
        awards: {$ref: "#/components/schemas/ByCount"}
        multiplier: {$ref: "#/components/schemas/Weights"}
        retrigger: *flag
        maxSpins: *count
        rules:
          allOf: [{$ref: "#/components/schemas/SpinRuleFields"}]
          unevaluatedProperties: false
          properties: {awards: {$ref: "#/components/schemas/ByCount"}}
        chosen:
          type: object
          additionalProperties: false
          required: [symbols]
          properties: {symbols: {oneOf: [*symbols, {type: object, additionalProperties: *count}]}, lineWins: *flag}
    HoldAndWinRule:
      type: object
      additionalProperties: false
      required: [symbol, count, values, chance]
      properties: {symbol: *text, count: *count, values: {$ref: "#/components/schemas/Weights"}, respins: *count, chance: *rate, fullScreen: *multiple}
    Feature: {type: string, enum: [freeSpin, holdAndWin]}
    Pays: {type: object, additionalProperties: {$ref: "#/components/schemas/ByCount"}, description: By symbol or group.}
    ByCount:
      description: Maps a count, as text, to a pay in hundredths of the bet, or to a number of spins, of picks or of times.
      type: object
      additionalProperties: *count
    Weights:
      description: A number, or a draw that maps each value, as text, to its weight.
      oneOf: [*count, {type: object, additionalProperties: *count}]
    WeightsByReel:
      description: The same weights for every reel, or a list with those of each.
      oneOf: [{$ref: "#/components/schemas/Weights"}, {type: array, items: {$ref: "#/components/schemas/Weights"}}]

    # Rounds and the statement

    RoundStatus: {type: string, enum: [open, settled, timed_out]}
    RoundFields:
      type: object
      required: [roundId, gameId, at, status, bet, cost, win]
      properties:
        roundId: *id
        gameId: *text
        at: *time
        status: {$ref: "#/components/schemas/RoundStatus"}
        bet: *amount
        cost: *amount
        win: *amount
        mode: &mode {type: string, description: "Only in a bet mode, whose name it is. The bet is then the mode's price."}
        baseBet: &baseBet {type: integer, format: int64, minimum: 1, description: Only in a bet mode. Prizes and the win cap go by it.}
        grantId: &grantId {type: integer, minimum: 1, description: "Only in a free round, whose cost is 0."}
        counter: &counter {type: integer, minimum: 1, description: Only in a provably fair round. It is the round's number among those of its seed.}
        seamless: {type: boolean, description: "A seamless wallet paid for it, so its replay has 0 for every balance."}
    RoundSummary:
      allOf: [{$ref: "#/components/schemas/RoundFields"}]
      unevaluatedProperties: false
      properties: {gameName: {type: string, description: Only on the player's own route.}}
    RoundPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/RoundSummary"}}, next: *id}
    Entry:
      type: object
      additionalProperties: false
      required: [at, subject, amount, balanceAfter]
      properties: {at: *time, subject: *text, amount: *signedAmount, balanceAfter: *amount, roundId: *id,
        seamless: {type: boolean, description: "The money was with the merchant, so balanceAfter is not the player's balance."},
        promotion: {$ref: "#/components/schemas/Occasion"}}
    EntryPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Entry"}}, next: *id}
    ReplayFields:
      allOf: [{$ref: "#/components/schemas/RoundFields"}, {$ref: "#/components/schemas/GameMath"}]
      required: [steps]
      properties: {steps: {type: array, items: {$ref: "#/components/schemas/Step"}}}
    Replay: {allOf: [{$ref: "#/components/schemas/ReplayFields"}], unevaluatedProperties: false}
    SharedReplay:
      description: A replay for somebody else's eyes. Its steps have a balance of 0 and an empty reqId.
      allOf: [{$ref: "#/components/schemas/ReplayFields"}]
      unevaluatedProperties: false
      required: [name, currency, decimals, lang]
      properties: {name: *text, currency: *text, decimals: *decimals, lang: *text}
    Step:
      description: One screen of a round, as the WebSocket sends it too.
      type: object
      additionalProperties: false
      required: [roundId, reqId, bet, step, phase, freeNo, freeTotal, grid, wins, multiplier, stepWin, jackpotWin, hasNext, balance]
      properties:
        roundId: *id
        reqId: *text
        bet: *amount
        mode: *mode
        baseBet: *baseBet
        grantId: *grantId
        counter: *counter
        step: *count
        phase:
          type: integer
          enum: [1, 2, 3, 4, 5, 6, 7, 8, 9]
          description: |
            1 the main spin, 2 its cascade, 3 a free spin, 4 its cascade, 5 multiplier symbols multiply the main spin, 6 a free spin,
            7 the chosen symbol expands, 8 a bonus, 9 a respin.
        freeNo: *count
        freeTotal: *count
        grid: {$ref: "#/components/schemas/Grid"}
        wins: {type: array, items: {$ref: "#/components/schemas/Win"}}
        extras: {$ref: "#/components/schemas/Extras"}
        multiplier: *multiple
        stepWin: *amount
        jackpotWin: *amount
        capped: {type: boolean, description: The round's largest win cut stepWin below what the wins add up to.}
        hasNext: *flag
        balance: *amount
        final: {type: boolean, description: "It has ended its round, and takes no ack."}
        winOnItsWay: {type: boolean, description: "Only with final. The round's win goes to a seamless wallet, which has not yet confirmed it."}
    Grid: {type: array, items: {type: array, items: *text}, description: "Symbols by row, then column. A cell without one is empty text."}
    Win:
      type: object
      additionalProperties: false
      required: [symbol, count, cells, win]
      properties:
        kind: {type: string, enum: [scatter, expansion, multiplier, prize, cash, fullScreen], description: "None for a line, way, count or cluster, or for the symbol scatter."}
        symbol: *text
        count: *count
        cells: &cells {type: array, items: {$ref: "#/components/schemas/Cell"}}
        multiplier: {type: integer, minimum: 2, description: A plain factor that win already includes.}
        win: *amount
    Extras:
      description: What the grid cannot tell; see mechanics.md.
      type: object
      additionalProperties: false
      properties:
        covers: {type: array, items: {type: object, additionalProperties: false, required: [symbol, cells], properties: {symbol: *text, cells: *cells}}}
        held: *cells
        multipliers: &cellValues {type: array, items: {$ref: "#/components/schemas/CellValue"}}
        cash: *cellValues
        spots: *cellValues
        chosen: *text
        respins: *count
        collected: *count
        rung: *count
    CellValue: {type: object, additionalProperties: false, required: [cell, value], properties: {cell: {$ref: "#/components/schemas/Cell"}, value: *count}}
    Cell: {type: array, prefixItems: [*count, *count], minItems: 2, maxItems: 2, description: "Row, then column, both from 0."}

    # Provably fair rounds, which games/provably-fair.md explains

    SeedFields:
      type: object
      required: [commitment, paytable, strips, table, rounds]
      properties:
        commitment: *hex
        paytable: &fingerprint {type: string, pattern: "^[0-9a-f]{64}$", description: "The file's fingerprint, under which /math has it."}
        strips: *fingerprint
        table: *text
        clientSeed: {type: string, description: Once the player has chosen it.}
        serverSeed: {type: string, pattern: "^[0-9a-f]{64}$", description: Once it is revealed.}
        rounds: {type: integer, minimum: 0, description: How many it has drawn.}
    Seed:
      allOf: [{$ref: "#/components/schemas/SeedFields"}]
      unevaluatedProperties: false
      properties:
        spent: {type: boolean, description: "It is active, and draws no more rounds: it has 10,000, the game's math or table has changed, or it was retired."}
        chosenAt: *time
    Seeds:
      type: object
      additionalProperties: false
      required: [provablyFair, past]
      properties:
        provablyFair: {type: boolean, description: "Whether the game's rounds are, now. If so, there is a next."}
        active: {$ref: "#/components/schemas/Seed"}
        next: {$ref: "#/components/schemas/Seed"}
        past: {type: array, items: {$ref: "#/components/schemas/Seed"}, description: "The latest 20 that are revealed, newest first."}
    SeedRecord:
      type: object
      additionalProperties: false
      required: [format, gameId, currency, decimals, seed, rounds]
      properties:
        format: {type: integer, const: 1}
        gameId: *text
        currency: *text
        decimals: *decimals
        seed: {allOf: [{$ref: "#/components/schemas/SeedFields"}], unevaluatedProperties: false}
        rounds: {type: array, items: {$ref: "#/components/schemas/RecordRound"}}
    RecordRound:
      type: object
      additionalProperties: false
      required: [counter, roundId, bet, table, key, win, steps]
      properties:
        counter: *id
        roundId: *id
        bet: *amount
        mode: *mode
        free: {type: boolean, description: "It was a free round, which cannot win the jackpot."}
        table: *text
        key: *hex
        win: {type: integer, format: int64, minimum: 0, description: "What was paid, the jackpot apart."}
        steps: {type: array, items: {$ref: "#/components/schemas/RecordStep"}}
    RecordStep:
      type: object
      additionalProperties: false
      required: [phase, freeNo, freeTotal, grid, wins, multiplier, win, jackpotWin]
      properties:
        phase: *id
        freeNo: *count
        freeTotal: *count
        grid: {$ref: "#/components/schemas/Grid"}
        wins: {type: array, items: {$ref: "#/components/schemas/Win"}}
        extras: {$ref: "#/components/schemas/Extras"}
        multiplier: *multiple
        win: *amount
        jackpotWin: *amount

    # Tournaments

    ListedPlayerFields:
      type: object
      required: [name]
      properties:
        name: {type: string, description: "A masked nickname, which is still a player's own text."}
        you: *flag
    Scoring: {type: string, enum: [best_multiple, sum_of_multiples, events]}
    TournamentStatus: {type: string, enum: [scheduled, running, closing, settled, cancelled]}
    Band:
      description: Some places in a row, each of which wins the amount.
      type: object
      additionalProperties: false
      required: [places, amount]
      properties: {places: *count, amount: *amount}
    TournamentPlanFields:
      type: object
      required: [merchantId, name, endsAt, scoring, prizes]
      properties:
        currency: {type: string, description: That of its players and its amounts. The default is the merchant's first.}
        merchantId: *id
        name: *text
        startsAt: *time
        endsAt: *time
        scoring: {$ref: "#/components/schemas/Scoring"}
        prizes: {type: array, items: {$ref: "#/components/schemas/Band"}}
        games: {type: array, items: *text}
        leastBet: *amount
        graceSeconds: *count
        rounds: *count
        eventKind: *text
    TournamentFields:
      allOf: [{$ref: "#/components/schemas/TournamentPlanFields"}]
      required: [tournamentId, currency, startsAt, status, entrants]
      properties: {currency: *text, tournamentId: *id, status: {$ref: "#/components/schemas/TournamentStatus"}, entrants: *count}
    RankingFields:
      type: object
      required: [place, score, prize]
      properties:
        place: {type: integer, minimum: 0, description: "Zero for a player without a score, or whose place is not known just now."}
        score: {type: integer, format: int64, minimum: 0, description: "A multiple in hundredths, or a count of events."}
        prize: *amount
        paid: *flag
    Tournament:
      allOf: [{$ref: "#/components/schemas/TournamentFields"}]
      unevaluatedProperties: false
      required: [top, mine]
      properties:
        gameNames: {type: array, items: *text, description: In the order of `games`.}
        top:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ListedPlayerFields"}, {$ref: "#/components/schemas/RankingFields"}]
            unevaluatedProperties: false
        mine:
          allOf: [{$ref: "#/components/schemas/RankingFields"}]
          unevaluatedProperties: false
          required: [counted]
          properties: {counted: *count}
    TournamentList:
      type: object
      additionalProperties: false
      required: [tournaments]
      properties: {tournaments: {type: array, items: {$ref: "#/components/schemas/Tournament"}}}

    # Daily boards. A cost is a number of rounds, the winning one included.

    Tier: {type: string, enum: [easy, medium, expert]}
    BoardKind: {type: string, enum: [easy, medium, expert, overall]}
    TierGoal: {type: object, additionalProperties: false, required: [multiple, reward], properties: {multiple: *multiple, reward: *amount}}
    BoardRulesFields:
      type: object
      required: [enabled, gameId, leastBet, easy, medium, expert]
      properties:
        enabled: *flag
        gameId: *text
        leastBet: *amount
        easy: {$ref: "#/components/schemas/TierGoal"}
        medium: {$ref: "#/components/schemas/TierGoal"}
        expert: {$ref: "#/components/schemas/TierGoal"}
    BoardRules: {allOf: [{$ref: "#/components/schemas/BoardRulesFields"}], unevaluatedProperties: false}
    AttemptRequest:
      type: object
      required: [board, number]
      properties:
        board: {$ref: "#/components/schemas/Tier"}
        number: {type: integer, minimum: 1, maximum: 3, description: "Which of the tier's attempts it is, so asking twice starts one."}
    Attempt:
      type: object
      additionalProperties: false
      required: [attemptId, tier, number, status, cost]
      properties:
        attemptId: *id
        tier: {$ref: "#/components/schemas/Tier"}
        number: *count
        status: {type: string, enum: [running, ended, verifying, verified, rejected, withdrawn]}
        cost: *count
    BoardResult:
      type: object
      additionalProperties: false
      required: [attemptId, tier, cost, roundId, replay, notes]
      properties:
        attemptId: *id
        tier: {$ref: "#/components/schemas/Tier"}
        cost: *count
        roundId: *id
        replay: {type: boolean, description: Players can watch it.}
        notes:
          type: array
          items: {type: object, additionalProperties: false, required: [text, withdrawsReplay], properties: {text: *text, withdrawsReplay: *flag}}
    BoardPlaceFields:
      description: It has one result, or on the overall board one for each tier.
      type: object
      required: [place, cost, finishedAt, results]
      properties: {place: *id, cost: *count, finishedAt: *time, results: {type: array, items: {$ref: "#/components/schemas/BoardResult"}}}
    BoardPlace:
      allOf: [{$ref: "#/components/schemas/ListedPlayerFields"}, {$ref: "#/components/schemas/BoardPlaceFields"}]
      unevaluatedProperties: false
    Standing:
      type: object
      additionalProperties: false
      required: [state, verifying]
      properties: {state: {type: string, enum: [none, incomplete, ranked]}, verifying: *flag, place: *id, cost: *count, gain: *integer,
        placeBefore: *id, gapToTenth: *count, unlocked: *flag, attemptsLeft: *count, rewarded: *flag}
    Board:
      type: object
      additionalProperties: false
      required: [board, top, mine]
      properties:
        board: {$ref: "#/components/schemas/BoardKind"}
        top: {type: array, items: {$ref: "#/components/schemas/BoardPlace"}}
        mine: {$ref: "#/components/schemas/Standing"}
    BoardDayFields:
      type: object
      required: [date, currency, endsAt, generation, frozen]
      properties: {date: *date, currency: *text, endsAt: *time, generation: *count, frozen: *flag, rules: {$ref: "#/components/schemas/BoardRules"}}
    BoardDay:
      description: One generation of a day's boards. A day that has none has neither `rules` nor `mine`.
      allOf: [{$ref: "#/components/schemas/BoardDayFields"}]
      unevaluatedProperties: false
      required: [boards]
      properties:
        gameName: {type: string, description: Of the game in `rules`.}
        boards: {type: array, items: {$ref: "#/components/schemas/Board"}}
        mine:
          type: object
          additionalProperties: false
          required: [completed, attempts]
          properties: {completed: *count, attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}}

    # The lucky draw. Names are an operator's own text.

    AwardKind: {type: string, enum: [money, points, draws, goods, nothing, free_rounds]}
    AwardStatus: {type: string, enum: [pending, delayed, delivered]}
    AwardLabel:
      description: What an award is. It is a part of each schema that names one.
      type: object
      required: [code, name, kind, amount]
      properties:
        code: *text
        name: *text
        kind: {$ref: "#/components/schemas/AwardKind"}
        amount: {type: integer, format: int64, minimum: 0, description: "Minor units, points, draws, free rounds, or a quantity of goods."}
        upTo: {type: integer, format: int64, minimum: 0, description: Makes points a range.}
        freeRounds:
          description: Only with the kind free_rounds. The days count from the delivery.
          type: object
          additionalProperties: false
          required: [gameId, bet, days]
          properties: {gameId: *text, bet: *amount, days: *count}
    AwardFields:
      allOf: [{$ref: "#/components/schemas/AwardLabel"}]
      required: [awardId, status, at]
      properties: {awardId: *id, status: {$ref: "#/components/schemas/AwardStatus"}, at: *time, gameName: {type: string, description: Where free rounds are played.}}
    Award: {allOf: [{$ref: "#/components/schemas/AwardFields"}], unevaluatedProperties: false}
    Slice:
      allOf: [{$ref: "#/components/schemas/AwardLabel"}]
      unevaluatedProperties: false
      required: [weight]
      properties:
        weight: {type: integer, format: int64, minimum: 0, description: "Over the sum of all, the exact chance that the next draw gives it."}
        lock:
          type: object
          additionalProperties: false
          required: [check, atLeast, have]
          properties: {check: {type: string, enum: [draws_today, draws_total]}, atLeast: *count, have: *count}
        soldOut: *flag
    EarningRule:
      type: object
      unevaluatedProperties: false
      properties: {points: *count, sku: *text}
      oneOf:
        - {type: object, required: ["on"], properties: {"on": {const: check_in}}}
        - {type: object, required: ["on", per], properties: {"on": {const: turnover}, per: *amount}}
        - {type: object, required: ["on", kind], properties: {"on": {const: event}, kind: *text}}
    Quota: {type: object, additionalProperties: false, required: [daily], properties: {daily: *count, monthly: *count, total: *count}}
    Pack:
      type: object
      additionalProperties: false
      required: [code, name, draws]
      properties:
        code: *text
        name: *text
        draws: *count
        price: {type: integer, format: int64, minimum: 1, description: "In points. Without one, only a rule grants it."}
        soldOut: *flag
        noRoom: {type: boolean, description: The player's total quota could not use it up.}
        unusable: {type: boolean, description: "The quotas would not let the player take its draws before the end, so /buy refuses it."}
    DrawAccount:
      type: object
      additionalProperties: false
      required: [points, lifetimePoints, turnover, checkedIn, draws, freeDraws, drawsLeft]
      properties:
        points: *count
        lifetimePoints: *count
        turnover: *amount
        checkedIn: *flag
        draws: *count
        freeDraws: *count
        drawsLeft: {type: integer, minimum: 0, description: How many of the earned and the free can be taken now.}
        quotaReached: {type: string, enum: [daily, monthly, total]}
    CampaignFields:
      type: object
      required: [campaignId, merchantId, currency, name, status, startsAt, endsAt]
      properties: {campaignId: *id, merchantId: *id, currency: *text, name: *text,
        status: {type: string, enum: [scheduled, open, paused, ended]}, startsAt: *time, endsAt: *time}
    Campaign:
      allOf: [{$ref: "#/components/schemas/CampaignFields"}]
      unevaluatedProperties: false
      required: [rules, quota, freeDaily, skus, wheel, account, awards]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/EarningRule"}}
        quota: {$ref: "#/components/schemas/Quota"}
        freeDaily: *count
        skus: {type: array, items: {$ref: "#/components/schemas/Pack"}}
        wheel: {type: array, items: {$ref: "#/components/schemas/Slice"}}
        nextTier: {type: integer, format: int64, minimum: 1, description: The lifetime points at which the player's wheel changes next.}
        account: {$ref: "#/components/schemas/DrawAccount"}
        awards: {type: array, items: {$ref: "#/components/schemas/Award"}, description: The latest first.}
    CampaignList:
      type: object
      additionalProperties: false
      required: [campaigns]
      properties: {campaigns: {type: array, items: {$ref: "#/components/schemas/Campaign"}}}
    # Unlike the back office, these routes ignore a field that they do not know.
    CheckInRequest: {type: object, required: [campaignId], properties: {campaignId: *id}}
    BuyRequest: {type: object, required: [campaignId, reqId, sku], properties: {campaignId: *id, reqId: *text, sku: *text}}
    DrawRequest: {type: object, required: [campaignId, reqId], properties: {campaignId: *id, reqId: *text}}
    Receipt:
      description: How a check-in or a purchase changed the account.
      type: object
      additionalProperties: false
      required: [repeat, points, draws]
      properties: {repeat: *flag, points: *integer, draws: *count}

    # Prizes

    Occasion:
      description: What a prize was won in. A tournament has `name` and `place`, a daily board `tier` and `date`, and a lucky draw `name` and `award`.
      type: object
      additionalProperties: false
      properties: {name: *text, place: *id, award: *text, tier: {$ref: "#/components/schemas/Tier"}, date: *date}
    PaidPrize:
      description: Its subject is as in the statement.
      type: object
      additionalProperties: false
      required: [prizeId, at, subject, amount, promotion]
      properties: {prizeId: *id, at: *time, subject: *text, amount: *amount, promotion: {$ref: "#/components/schemas/Occasion"}}
    PrizeList:
      type: object
      additionalProperties: false
      required: [prizes]
      properties: {prizes: {type: array, items: {$ref: "#/components/schemas/PaidPrize"}}}
    PrizesSeenRequest: {type: object, required: [prizeIds], properties: {prizeIds: {type: array, minItems: 1, maxItems: 20, items: *id}}}

    # Sports. Names are the feed's text, or staff's.

    DebtPolicy: {type: string, enum: [review, recover], description: "A debt waits for staff, or is taken from later returns and deposits."}
    Debt:
      description: What corrected bets could not take back from the balance. It is left out when there is none.
      type: object
      additionalProperties: false
      required: [amount, policy]
      properties: {amount: *amount, policy: {$ref: "#/components/schemas/DebtPolicy"}}
    SportsRules:
      type: object
      additionalProperties: false
      required: [rulesVersion, maxLegs, maxStake, maxReturn, quickStakes, liveDelaySeconds, debtPolicy, market, currency, decimals, wsUrl, nickname, lang]
      properties:
        rulesVersion: *id
        maxLegs: *id
        maxStake: *amount
        maxReturn: *amount
        quickStakes: {type: array, items: *amount, description: "Round sums in the player's currency, for buttons."}
        liveDelaySeconds: {type: integer, minimum: 0, description: How long a live bet waits. It is 0 where a provider decides.}
        debtPolicy: {$ref: "#/components/schemas/DebtPolicy"}
        market: {$ref: "#/components/schemas/Market"}
        currency: *text
        decimals: *decimals
        wsUrl: *text
        returnUrl: *text
        cashierUrl: *text
        nickname: {type: string, description: Empty if the token has expired or was revoked.}
        lang: *text
        debt: {$ref: "#/components/schemas/Debt"}
        openRounds: {type: array, items: {$ref: "#/components/schemas/OpenRound"}}
    SportEvent:
      type: object
      additionalProperties: false
      required: [eventId, name, sport, tournament, startsAt, phase, score, clock, markets]
      properties:
        eventId: *id
        name: *text
        sport: *text
        tournament: *text
        startsAt: {type: [string, "null"], format: date-time}
        phase: {type: string, enum: [upcoming, live, ended]}
        score: {type: string, description: "Such as 2:1, or empty."}
        clock: {type: string, description: "Such as 75:02, or empty."}
        markets: {type: array, items: {$ref: "#/components/schemas/SportMarket"}}
    SportMarket:
      type: object
      additionalProperties: false
      required: [marketId, name, outcomes]
      properties: {marketId: *id, name: *text, outcomes: {type: array, items: {$ref: "#/components/schemas/SportOutcome"}}}
    SportOutcome:
      description: While it is not open, it has the last odds that it had.
      type: object
      additionalProperties: false
      required: [outcomeId, name, odds, open]
      properties: {outcomeId: *id, name: *text, odds: *odds, open: *flag}
    SportEventList:
      type: object
      additionalProperties: false
      required: [events]
      properties: {events: {type: array, items: {$ref: "#/components/schemas/SportEvent"}}}
    SelectionNames:
      type: object
      additionalProperties: false
      required: [event, market, outcome]
      properties: {event: *text, market: *text, outcome: *text}
    Price:
      type: object
      additionalProperties: false
      required: [outcomeId, eventId, names, odds, open, live]
      properties: {outcomeId: *id, eventId: *id, names: {$ref: "#/components/schemas/SelectionNames"}, odds: *odds, open: *flag, live: *flag}
    PriceList:
      type: object
      additionalProperties: false
      required: [prices]
      properties: {prices: {type: array, items: {$ref: "#/components/schemas/Price"}}}
    SportsAccount:
      type: object
      additionalProperties: false
      required: [available, reserved, atStake, openBets, frozen]
      properties:
        available: *amount
        reserved: {type: integer, format: int64, minimum: 0, description: The stakes of bets that wait for a decision or a release.}
        atStake: {type: integer, format: int64, minimum: 0, description: The stakes of accepted bets that are not settled.}
        openBets: *count
        debt: {$ref: "#/components/schemas/Debt"}
        session:
          description: The player's spell of play, while they are in the book.
          type: object
          additionalProperties: false
          required: [seconds, net]
          properties: {seconds: *count, net: *signedAmount}
        frozen: *flag
        seamless: {type: boolean, description: "The session is a seamless one, so available is what the merchant has just said."}
    OddsChange: {type: string, enum: [none, higher, any], description: What the player accepts of odds that differ from the slip's.}
    SlipLeg: {type: object, required: [outcomeId, odds], properties: {outcomeId: *id, odds: *odds}}
    Slip:
      type: object
      required: [reqId, stake, legs, oddsChange, client]
      properties:
        reqId: {type: string, minLength: 1, maxLength: 64}
        stake: {type: integer, format: int64, minimum: 1, description: In minor units.}
        legs: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/components/schemas/SlipLeg"}, description: Each at the odds that the player saw.}
        oddsChange: {$ref: "#/components/schemas/OddsChange"}
        client: {type: string, description: Centrifugo's id of the player's present connection.}
        realityChecked: {type: boolean, description: "The player has just seen a reality check, and chosen to go on."}
    BetReason:
      description: Why a slip was refused, or a pending bet rejected. The last three only reject.
      type: string
      enum: [not_connected, unavailable, frozen, closed, odds_changed, same_event, insufficient_balance, stake_too_high, loss_limit,
        liability_limit, reality_check, merchant_limit, blocked, wallet_unavailable, by_provider, timed_out, by_staff]
    SlipRefusal:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {$ref: "#/components/schemas/BetReason"}
        legs: {type: array, items: {$ref: "#/components/schemas/SlipLeg"}, description: "Those at fault, each with its odds as they now are."}
        maxStake: {type: integer, format: int64, minimum: 0, description: The most that a limit allowed.}
    SlipAnswer:
      description: It has one of the two.
      type: object
      additionalProperties: false
      minProperties: 1
      maxProperties: 1
      properties: {bet: {$ref: "#/components/schemas/Bet"}, refusal: {$ref: "#/components/schemas/SlipRefusal"}}
    BetResult: {type: string, enum: [won, lost, void, partial], description: "A partial one has a half win, a half loss or a dead heat."}
    Bet:
      type: object
      additionalProperties: false
      required: [betId, reqId, placedAt, stake, currency, possibleReturn, maxReturn, oddsChange, rulesVersion, placement, funds, settlement,
        version, returned, debt, legs, operations]
      properties:
        betId: *id
        reqId: *text
        placedAt: *time
        stake: *amount
        currency: *text
        possibleReturn: *amount
        maxReturn: *amount
        oddsChange: {$ref: "#/components/schemas/OddsChange"}
        rulesVersion: *id
        placement: {type: string, enum: [pending, accepted, rejected]}
        funds: {type: string, enum: [reserved, captured, released]}
        settlement: {type: string, enum: [awaiting, ready, applied, correction_pending]}
        version: {type: integer, minimum: 1, description: The number of its last operation.}
        rejectedFor: {$ref: "#/components/schemas/BetReason"}
        result: {$ref: "#/components/schemas/BetResult"}
        returned: {type: integer, format: int64, minimum: 0, description: "The return of the settlement that is applied, or that waits to be paid."}
        debt: {type: integer, format: int64, minimum: 0, description: "What corrections could not take back, and is still owed."}
        legs: {type: array, items: {$ref: "#/components/schemas/BetLeg"}}
        operations: {type: array, items: {$ref: "#/components/schemas/BetOperation"}, description: The oldest first.}
    BetLeg:
      description: Its standing and result are its market's, which the bet may be a moment behind.
      type: object
      additionalProperties: false
      required: [outcomeId, eventId, names, askedOdds, odds, standing]
      properties:
        outcomeId: *id
        eventId: *id
        names: {$ref: "#/components/schemas/SelectionNames"}
        askedOdds: *odds
        odds: *odds
        standing: {type: string, enum: [undecided, unconfirmed, disputed, decided, refunded], description: Only the last two pay.}
        result: {$ref: "#/components/schemas/LegResult"}
    LegResult:
      type: object
      additionalProperties: false
      required: [won, void, deadHeat]
      properties:
        won: *flag
        void: {type: string, description: "The share of the stake that is given back, as a decimal from 0 to 1."}
        deadHeat: {type: string, description: "The share of a win that is paid, likewise."}
    BetOperation:
      description: One step in a bet's life. `wallet` and `debt` are the changes that it made in the balance and in the debt.
      type: object
      additionalProperties: false
      required: [number, kind, at, amount, wallet, debt]
      properties:
        number: *id
        kind: {type: string, enum: [reserve, capture, reject, release, settle, reverse, recover, collect, write_off, reinstate]}
        at: *time
        amount: *amount
        wallet: *signedAmount
        debt: *signedAmount
        result: {$ref: "#/components/schemas/BetResult"}
        reverses: {type: integer, minimum: 1, description: The number of the settlement that it takes back.}
    BetPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Bet"}}, next: *id}
