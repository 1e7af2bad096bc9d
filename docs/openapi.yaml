openapi: 3.1.0
info:
  title: slotd merchant API
  version: "1"
  license: {name: MIT, identifier: MIT}
  description: |
    The routes that a merchant calls, and under `webhooks` those that it serves.
    integrate/merchant-integration.md is the guide.

    Every call is a POST of JSON, signed per Standard Webhooks. The path is not signed, so each body names its route in `action`.
    A body is at most 16 KiB of UTF-8, with no repeated key. slotd ignores fields that it does not know, and so must you.
servers:
  - url: "{publicUrl}"
    variables:
      publicUrl: {default: "http://127.0.0.1:8080", description: The operator's SLOTD_PUBLIC_URL.}
security:
  - {merchantId: [], webhookId: [], webhookTimestamp: [], webhookSignature: []}
tags:
  - {name: Games, description: What there is to play.}
  - {name: Players, description: Stopping a player.}
  - {name: Records, description: What has happened.}
  - {name: Free rounds, description: Rounds that cost a player nothing.}
  - {name: Promotions, description: "Tournaments, daily boards and the lucky draw."}
  - {name: Sports, description: Fixed-odds bets.}
  - {name: Your wallet, description: "Calls to you. slotd waits 3 s, follows no redirect and reads up to 16 KiB."}
  - {name: Your seamless wallet, description: "Calls to you in place of /debit, if you keep the balance during play. integrate/seamless.md is the guide."}

paths:
  /launch:
    post:
      operationId: launch
      tags: [Games]
      summary: Get a game URL for a player
      description: |
        Moves no money and may be repeated. Each call gives a new token; older ones work until they expire or are revoked.
        A profile field that is given replaces the stored one.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, gameId]
              properties:
                action: {type: string, const: launch}
                req_id: {$ref: "#/components/schemas/YourID", description: "Your id for this launch. A debit carries it as launch_req_id."}
                merchant_uid: {$ref: "#/components/schemas/YourID", description: Required unless the launch is for a demo.}
                gameId: {$ref: "#/components/schemas/GameID"}
                nickname: {type: [string, "null"], maxLength: 64}
                avatar: {type: [string, "null"], maxLength: 512}
                lang: {type: [string, "null"], maxLength: 35, examples: [en, zh-CN]}
                vip_level: {type: [integer, "null"], minimum: 0, maximum: 1000000, description: Chooses the rebate rate.}
                return_url: {$ref: "#/components/schemas/Link", description: Where the page sends a player who leaves.}
                cashier_url: {$ref: "#/components/schemas/Link", description: "Where the player deposits. With one the page offers that, and asks for top-ups."}
                mode:
                  type: [string, "null"]
                  examples: [real, demo]
                  description: With demo, the launch starts a demo for play money. merchant-api.md lists the other spellings.
                currency: {type: [string, "null"], examples: [USD], description: "One of those that /games names, in either case. A player's first launch fixes theirs, by default your first."}
      responses:
        "200":
          description: Where to send the player.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Launch"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/UnknownGame"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/OtherCurrency"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /games:
    post:
      operationId: listGames
      tags: [Games]
      summary: List the games that you can launch
      description: |
        Bet levels and RTP are those in force for your players, within your market profile.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: games}
                currency: {$ref: "#/components/schemas/AskedCurrency"}
      responses:
        "200":
          description: The games, by id.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Games"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /freeze:
    post:
      operationId: freeze
      tags: [Players]
      summary: Stop a player
      description: |
        From the reply on, the player starts no round, and can neither be launched nor connect.
        They may finish an open round, and their money stays until they leave or are kicked.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: freeze}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: How the player now stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Freeze"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /unfreeze:
    post:
      operationId: unfreeze
      tags: [Players]
      summary: Lift your freeze
      description: |
        A freeze by the operator's staff stays, and `frozen` is then still true.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: unfreeze}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: How the player now stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Freeze"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /top_up:
    post:
      operationId: topUp
      tags: [Players]
      summary: Bring a player's new deposit into the game that they have open
      description: |
        slotd sends your wallet a further debit, after this call began. Call it once the deposit is committed. It may be repeated.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: top_up}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
      responses:
        "200":
          description: Whether a debit follows.
          content:
            application/json:
              schema:
                type: object
                required: [started]
                properties:
                  started: {type: boolean, description: False if the player has no game open. Their next connect then takes the money.}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "403": {$ref: "#/components/responses/Denied"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /kick:
    post:
      operationId: kick
      tags: [Players]
      summary: End a player's session and send their money back
      description: |
        The credit follows the reply. An open round stays open, and tokens stay valid.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: kick}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: Whether there was a session to end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Kick"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /revoke:
    post:
      operationId: revoke
      tags: [Players]
      summary: End every token that a player has been given
      description: |
        Later launches work. It closes no connection, and ends no replay link.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: revoke}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: The tokens are revoked.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Nothing"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /confirm_exclusions:
    post:
      operationId: confirmExclusions
      tags: [Players]
      summary: Let your players back in after a restore
      description: |
        Call it once you have repeated every freeze since the backup. Until then a launch is a 503, whose message gives the restoreId.
        It is a 409 until the operator has applied your export of transfers, and for any restore but the latest.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, restoreId]
              properties:
                action: {type: string, const: confirm_exclusions}
                restoreId: {type: integer, minimum: 1}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: Your players are let in.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Nothing"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /erase:
    post:
      operationId: erase
      tags: [Players]
      summary: Erase a player's personal data
      description: |
        It cannot be undone. Their rounds, bets and transfers stay, under an alias, and a freeze stays in force. It may be repeated for 30 days.
        The audit log keeps the reason, so it must not name the player.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: erase}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: The player has been erased, now or earlier.
          content:
            application/json:
              schema:
                type: object
                required: [alias, erasedAt, stage, frozen]
                properties:
                  alias: {type: string, description: What the feeds and every other record have in place of their merchant_uid.}
                  erasedAt: {type: string, format: date-time}
                  stage:
                    type: string
                    enum: [erasing, erased, redacted]
                    description: While it is `erasing`, a long history is still being gone through. It is `redacted` once the operator has cleared the audit log too.
                  frozen: {type: boolean, description: Whether a launch of their merchant_uid is still refused.}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409":
          description: Something is owed or unfinished. The message names every cause.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error: {properties: {code: {const: conflict}, retryable: {const: false}}}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /transfer:
    post:
      operationId: getTransfer
      tags: [Records]
      summary: Look up a transfer
      description: |
        Finds it whether or not it has finished.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id]
              properties:
                action: {type: string, const: transfer}
                req_id: {type: string, minLength: 1, maxLength: 64, description: The req_id of our call to your wallet.}
      responses:
        "200":
          description: The transfer as it stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Transfer"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /replay_link:
    post:
      operationId: getReplayLink
      tags: [Records]
      summary: Get a link that shows a round
      description: |
        Whoever has the link can watch the steps that the player has seen, for 24 hours. It shows no balance and cannot play.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, roundId]
              properties:
                action: {type: string, const: replay_link}
                roundId: {$ref: "#/components/schemas/ID"}
      responses:
        "200":
          description: The link.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReplayLink"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /round_record:
    post:
      operationId: getRoundRecord
      tags: [Records]
      summary: Get what a verifier checks of a provably fair round
      description: |
        It is for a player who cannot fetch it themselves, such as one who has excluded themselves. games/provably-fair.md has the format.
        The record has no rounds until its seed is revealed.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, roundId]
              properties:
                action: {type: string, const: round_record}
                roundId: {$ref: "#/components/schemas/ID"}
                from: {type: integer, minimum: 0, description: "Gives up to 500 rounds of that round's seed, from this counter on, in place of the one round."}
                reveal: {type: boolean, description: "Reveals the seed, if it is still active. The player's next spin then takes a new one."}
                reason: {type: string, maxLength: 1000, description: Why it is revealed. It goes to the audit log.}
      responses:
        "200":
          description: The record, whose schema is SeedRecord in openapi-player.yaml.
          content:
            application/json:
              schema:
                type: object
                required: [format, gameId, currency, decimals, seed, rounds]
                properties:
                  format: {type: integer}
                  gameId: {type: string}
                  currency: {type: string}
                  decimals: {type: integer}
                  seed:
                    type: object
                    required: [commitment, paytable, strips, table, clientSeed, rounds]
                    properties: {commitment: {type: string}, paytable: {type: string}, strips: {type: string}, table: {type: string},
                      clientSeed: {type: string}, serverSeed: {type: string, description: Once it is revealed.}, rounds: {type: integer}}
                  rounds: {type: array, description: Pass them on as they are.}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /statement:
    post:
      operationId: getStatement
      tags: [Records]
      summary: Get the books of up to 93 UTC days
      description: |
        Days that have not begun are left out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, from]
              properties:
                action: {type: string, const: statement}
                currency: {$ref: "#/components/schemas/AskedCurrency"}
                from: {type: string, format: date, description: In 2000 or later.}
                to: {type: string, format: date, description: Included. The default is from.}
      responses:
        "200":
          description: The statement.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Statement"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /revenue:
    post:
      operationId: getRevenue
      tags: [Records]
      summary: Get the bets less the wins of up to 93 UTC days, by currency and game
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, from]
              properties:
                action: {type: string, const: revenue}
                from: {type: string, format: date, description: In 2000 or later.}
                to: {type: string, format: date, description: Included. The default is from.}
      responses:
        "200":
          description: The revenue.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Revenue"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /invoices:
    post:
      operationId: listInvoices
      tags: [Records]
      summary: List your invoices, newest first
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: invoices}
      responses:
        "200":
          description: Those of the months that have been closed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invoices"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /invoice:
    post:
      operationId: getInvoice
      tags: [Records]
      summary: Get the invoice of a month that has been closed
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, month]
              properties:
                action: {type: string, const: invoice}
                month: {$ref: "#/components/schemas/Month"}
      responses:
        "200":
          description: The invoice. It never changes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Invoice"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /round_feed:
    post:
      operationId: readRoundFeed
      tags: [Records]
      summary: Read the finished rounds that follow a cursor
      description: |
        No round is skipped, however late it commits. A cursor past the end is refused with 400.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: round_feed}
                cursor: {$ref: "#/components/schemas/Cursor"}
                limit: {$ref: "#/components/schemas/Limit"}
      responses:
        "200":
          description: The next rounds.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoundFeed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/CursorLost"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /transfer_feed:
    post:
      operationId: readTransferFeed
      tags: [Records]
      summary: Read the finished transfers that follow a cursor
      description: |
        Has those that are `done` or `failed`. A cursor past the end is refused with 400.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: transfer_feed}
                cursor: {$ref: "#/components/schemas/Cursor"}
                limit: {$ref: "#/components/schemas/Limit"}
      responses:
        "200":
          description: The next transfers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TransferFeed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/CursorLost"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /bet_feed:
    post:
      operationId: readBetFeed
      tags: [Sports]
      summary: Read the operations on your players' bets that follow a cursor
      description: |
        Each bet's operations come in their order, and none is ever changed: a correction is a further operation.
        A cursor past the end is refused with 400.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: bet_feed}
                cursor: {$ref: "#/components/schemas/Cursor"}
                limit: {$ref: "#/components/schemas/Limit"}
      responses:
        "200":
          description: The next operations.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BetFeed"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/CursorLost"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /sports_terms:
    post:
      operationId: setSportsTerms
      tags: [Sports]
      summary: Turn the book on or off, or choose what becomes of debts
      description: |
        A field that is left out stays as it is, so a call with neither only reads. Bets that are placed settle whether or not the book is on.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: sports_terms}
                enabled: {type: [boolean, "null"]}
                debtPolicy: {type: [string, "null"], enum: [review, recover, null]}
                reason: {$ref: "#/components/schemas/Reason"}
      responses:
        "200":
          description: The terms as they now stand.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SportsTerms"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /grant_free_rounds:
    post:
      operationId: grantFreeRounds
      tags: [Free rounds]
      summary: Give a player free rounds
      description: |
        A grantKey grants once. A repeat returns that grant as it now stands. A player who has not been launched yet is made.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, grantKey, merchant_uid, gameIds, rounds, bet, endsAt]
              properties:
                action: {type: string, const: grant_free_rounds}
                grantKey: {$ref: "#/components/schemas/YourID"}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                currency: {$ref: "#/components/schemas/Currency", description: "That of the bet. It is needed for a new player if you have several."}
                gameIds: {type: array, minItems: 1, maxItems: 20, uniqueItems: true, items: {$ref: "#/components/schemas/GameID"}}
                rounds: {type: integer, minimum: 1, maximum: 1000}
                bet: {$ref: "#/components/schemas/Amount", description: "A bet level of each of the games."}
                startsAt: {$ref: "#/components/schemas/Time", description: "Without it they start at once."}
                endsAt: {$ref: "#/components/schemas/Time", description: "Within 366 days."}
      responses:
        "200":
          description: The grant.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FreeRoundGrant"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "403": {$ref: "#/components/responses/Frozen"}
        "409": {$ref: "#/components/responses/GrantConflict"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /cancel_free_rounds:
    post:
      operationId: cancelFreeRounds
      tags: [Free rounds]
      summary: Take back the rounds that have not started
      description: |
        Name the grant by grantKey or by grantId. An open round is still paid. If no round is left, nothing changes.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: cancel_free_rounds}
                grantKey: {$ref: "#/components/schemas/YourID"}
                grantId: {$ref: "#/components/schemas/ID"}
                reason: {type: string, maxLength: 1000, description: For the audit log.}
      responses:
        "200":
          description: The grant as it now stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FreeRoundGrant"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /free_round_grant:
    post:
      operationId: readFreeRoundGrant
      tags: [Free rounds]
      summary: Read one grant
      description: |
        Name it by grantKey or by grantId.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: free_round_grant}
                grantKey: {$ref: "#/components/schemas/YourID"}
                grantId: {$ref: "#/components/schemas/ID"}
      responses:
        "200":
          description: The grant.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FreeRoundGrant"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /free_round_grants:
    post:
      operationId: listFreeRoundGrants
      tags: [Free rounds]
      summary: List a player's grants
      description: |
        Those of staff and the lucky draw are among them.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, merchant_uid]
              properties:
                action: {type: string, const: free_round_grants}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                before: {$ref: "#/components/schemas/ID", description: "The next of the page before."}
      responses:
        "200":
          description: Up to 50, newest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FreeRoundGrants"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /tournaments:
    post:
      operationId: listTournaments
      tags: [Promotions]
      summary: List your tournaments, each with its top 10
      description: |
        Those that are unfinished, and in each currency the last three that finished within a day.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: tournaments}
      responses:
        "200":
          description: The tournaments, newest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tournaments"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /tournament:
    post:
      operationId: getTournament
      tags: [Promotions]
      summary: Get a tournament with every place that has a prize
      description: |
        Finds it however old it is.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, tournamentId]
              properties:
                action: {type: string, const: tournament}
                tournamentId: {$ref: "#/components/schemas/ID"}
      responses:
        "200":
          description: The tournament as it stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tournament"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /tournament_event:
    post:
      operationId: reportTournamentEvent
      tags: [Promotions]
      summary: Count an event in a tournament
      description: |
        An eventId counts once in its tournament. A repeat is answered even after the close.
        A player of another currency than the tournament is a conflict.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, tournamentId, eventId, merchant_uid, kind]
              properties:
                action: {type: string, const: tournament_event}
                tournamentId: {$ref: "#/components/schemas/ID"}
                eventId: {$ref: "#/components/schemas/YourID"}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                kind: {type: string, minLength: 1, maxLength: 64}
      responses:
        "200":
          description: It has been counted, now or before, unless the answer says `frozen`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Counted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /boards:
    post:
      operationId: getBoards
      tags: [Promotions]
      summary: Get one generation of a day's boards
      description: |
        Without `board` it returns all four.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: boards}
                currency: {$ref: "#/components/schemas/Currency", description: Each of your currencies has its own boards. The default is your first.}
                date: {type: string, format: date, description: The default is today.}
                board: {$ref: "#/components/schemas/BoardName"}
      responses:
        "200":
          description: The boards.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Boards"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/UnknownBoard"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /campaigns:
    post:
      operationId: listCampaigns
      tags: [Promotions]
      summary: List your lucky-draw campaigns
      description: |
        Those that have not ended, or did so within a day.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action: {type: string, const: campaigns}
      responses:
        "200":
          description: The campaigns, newest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Campaigns"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /campaign_event:
    post:
      operationId: reportCampaignEvent
      tags: [Promotions]
      summary: Grant what an event earns in a campaign
      description: |
        An eventId grants once in its campaign. A repeat is answered even after the end.
        A player of another currency than the campaign is a conflict.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, campaignId, eventId, merchant_uid, kind]
              properties:
                action: {type: string, const: campaign_event}
                campaignId: {$ref: "#/components/schemas/ID"}
                eventId: {$ref: "#/components/schemas/YourID"}
                merchant_uid: {$ref: "#/components/schemas/YourID"}
                kind: {type: string, minLength: 1, maxLength: 64}
      responses:
        "200":
          description: What it granted, now or before.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Granted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/BadSignature"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

webhooks:
  debit:
    post:
      operationId: debit
      tags: [Your wallet]
      summary: Take a player's balance
      description: |
        Sent to `{wallet_url}/debit`. Return the amount taken: you may give less than the balance, and 0 is a success.
        Apply each `req_id` once and repeat its answer. A rejected debit must stay rejected.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, launch_req_id]
              properties:
                action: {type: string, const: debit}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                launch_req_id: {$ref: "#/components/schemas/LaunchReqID"}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Done"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/Unknown"}

  credit:
    post:
      operationId: credit
      tags: [Your wallet]
      summary: Pay a player
      description: |
        Sent to `{wallet_url}/credit`. It can come with no debit before it. Apply each `req_id` once and repeat its answer.
        A rejected credit is still owed, so it is sent again and may succeed later.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, amount, kind]
              properties:
                action: {type: string, const: credit}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                amount: {$ref: "#/components/schemas/Amount", minimum: 1}
                kind: {type: string, enum: [cashout, rebate], description: A rebate has a req_id of its own.}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Done"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/Unknown"}

  query:
    post:
      operationId: query
      tags: [Your wallet]
      summary: Say what became of a call
      description: |
        Sent to `{wallet_url}/query` when the outcome of a debit or a credit is unknown, and after an operator has resolved
        one of those, a win or a rollback by hand. It moves no money.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid]
              properties:
                action: {type: string, const: query}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Done"
                  - $ref: "#/components/schemas/Rejected"
                  - $ref: "#/components/schemas/NotSeen"
        default: {$ref: "#/components/responses/Unknown"}

  award:
    post:
      operationId: award
      tags: [Your wallet]
      summary: Deliver goods that a player has won
      description: |
        Sent to `{wallet_url}/award`, and only if a campaign of yours has goods. Deliver each `req_id` once and repeat its answer.
        It is sent again until you answer `done`, also after a rejection. There is no query for it.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, campaignId, code, name, quantity]
              properties:
                action: {type: string, const: award}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                campaignId: {$ref: "#/components/schemas/ID"}
                code: {type: string, description: "The award's, in its campaign."}
                name: {type: string}
                quantity: {type: integer, minimum: 1}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Delivered"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/Unknown"}

  balance:
    post:
      operationId: balance
      tags: [Your seamless wallet]
      summary: Give a player's balance
      description: |
        Sent to `{wallet_url}/balance` when the page connects or recovers, and after a deposit. Store nothing.
        A rejection, for any reason, keeps the player out.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, launch_req_id]
              properties:
                action: {type: string, const: balance}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                launch_req_id: {$ref: "#/components/schemas/LaunchReqID"}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/BalanceGiven"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/UnknownInRound"}

  bet:
    post:
      operationId: bet
      tags: [Your seamless wallet]
      summary: Take a bet
      description: |
        Sent to `{wallet_url}/bet` before a round is drawn. Apply each `req_id` once. A rejected bet must stay rejected,
        and one whose rollback came first must be rejected.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, launch_req_id, roundId, amount]
              properties:
                action: {type: string, const: bet}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                launch_req_id: {$ref: "#/components/schemas/LaunchReqID"}
                roundId: {$ref: "#/components/schemas/ID", description: "Shared by a bet and the win or rollback that ends it."}
                amount: {$ref: "#/components/schemas/Amount", description: "0 in a free round."}
                grantId: {$ref: "#/components/schemas/ID", description: "Only in a free round."}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/DoneWithBalance"
                  - $ref: "#/components/schemas/BetRejected"
        default: {$ref: "#/components/responses/UnknownInRound"}

  win:
    post:
      operationId: win
      tags: [Your seamless wallet]
      summary: Pay a round
      description: |
        Sent to `{wallet_url}/win` once when a round ends. Apply each `req_id` once.
        It is owed whatever has become of the player, and is sent until you answer `done`.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, launch_req_id, roundId, bet_req_id, amount]
              properties:
                action: {type: string, const: win}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                launch_req_id: {$ref: "#/components/schemas/LaunchReqID"}
                roundId: {$ref: "#/components/schemas/ID", description: "Shared by a bet and the win or rollback that ends it."}
                bet_req_id: {$ref: "#/components/schemas/TransferID", description: "The req_id of the round's bet."}
                amount: {$ref: "#/components/schemas/Amount", description: "The round's whole win, which can be 0."}
                jackpotWin: {$ref: "#/components/schemas/Amount", description: "The part of amount that is a jackpot, if any is."}
                grantId: {$ref: "#/components/schemas/ID", description: "Only in a free round."}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/DoneWithBalance"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/UnknownInRound"}

  rollback:
    post:
      operationId: rollback
      tags: [Your seamless wallet]
      summary: Undo a bet
      description: |
        Sent to `{wallet_url}/rollback` for a bet that bought nothing, until you answer `done`. Give back only what that bet took.
        If you do not have the bet, move nothing, answer `done`, and reject the bet should it come later.
      security:
        - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, req_id, merchant_uid, gameId, currency, launch_req_id, roundId, bet_req_id, amount]
              properties:
                action: {type: string, const: rollback}
                req_id: {$ref: "#/components/schemas/TransferID"}
                merchant_uid: {$ref: "#/components/schemas/PlayerID"}
                gameId: {$ref: "#/components/schemas/GameID"}
                currency: {$ref: "#/components/schemas/Currency"}
                launch_req_id: {$ref: "#/components/schemas/LaunchReqID"}
                roundId: {$ref: "#/components/schemas/ID", description: "Shared by a bet and the win or rollback that ends it."}
                bet_req_id: {$ref: "#/components/schemas/TransferID", description: "The req_id of the round's bet."}
                amount: {$ref: "#/components/schemas/Amount", description: "The bet's. Repeat it in your answer even if you give nothing back."}
                grantId: {$ref: "#/components/schemas/ID", description: "Only in a free round."}
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/DoneWithBalance"
                  - $ref: "#/components/schemas/Rejected"
        default: {$ref: "#/components/responses/UnknownInRound"}

components:
  securitySchemes:
    merchantId: {type: apiKey, in: header, name: X-Merchant-Id, description: Your id.}
    webhookId: {type: apiKey, in: header, name: webhook-id, description: Any text that is new for each call.}
    webhookTimestamp: {type: apiKey, in: header, name: webhook-timestamp, description: "Unix seconds, within 5 minutes of the receiver's clock."}
    webhookSignature:
      type: apiKey
      in: header
      name: webhook-signature
      description: |
        `v1,` and the base64 HMAC-SHA256 of `{id}.{timestamp}.{body}`. The key is the secret without `whsec_`, base64-decoded:
        your request secret for calls to slotd, and your wallet secret for calls to you.
        During a rotation there are several, separated by spaces, and one match is enough.

  responses:
    BadRequest:
      description: Malformed JSON, another route's action, or the field that the message names.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: bad_request}, retryable: {const: false}}}
    BadSignature:
      description: An unknown merchant id, or a missing, wrong or stale signature.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: bad_signature}, retryable: {const: false}}}
    Denied:
      description: The player is frozen, the merchant disabled, or the game delisted or without a bet level in your market.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: denied}, retryable: {const: false}}}
    OtherCurrency:
      description: The player has another currency, which cannot change.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: other_currency}, retryable: {const: false}}}
    CursorLost:
      description: A restore has lost the item at this cursor. Go on from resumeAt, and skip the ids that you have.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {required: [resumeAt], properties: {code: {const: cursor_lost}, retryable: {const: false}}}
    UnknownGame:
      description: There is no such game.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: unknown_game}, retryable: {const: false}}}
    NotFound:
      description: You have no such player, transfer, round, grant, tournament or campaign. Another merchant's gets the same answer.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: not_found}, retryable: {const: false}}}
    Conflict:
      description: With `conflict`, the eventId was used with other content, the stay has had all its top-ups, or the restore is not ready to be confirmed. With `closed`, it takes no events now.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {enum: [conflict, closed]}, retryable: {const: false}}}
    Frozen:
      description: The player is frozen.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: forbidden}, retryable: {const: false}}}
    GrantConflict:
      description: The grantKey was used with other content, the player has another currency, or they have 20 grants that are scheduled or active.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: conflict}, retryable: {const: false}}}
    UnknownBoard:
      description: There is no such board.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: unknown_board}, retryable: {const: false}}}
    TooSlow:
      description: The request took over 10 s to arrive. Nothing was done.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: too_slow}, retryable: {const: true}}}
    TooLarge:
      description: The body is over 16 KiB.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: too_large}, retryable: {const: false}}}
    Busy:
      description: Over 200 launches a second to one server, unless the operator has set another limit, or over 50 other calls. Nothing was done.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: busy}, retryable: {const: true}}}
    Internal:
      description: A fault in slotd. The call may have taken effect, and is safe to repeat.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: internal}, retryable: {const: true}}}
    Unavailable:
      description: A server that slotd needs did not answer. The call may have taken effect, and is safe to repeat.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              error: {properties: {code: {const: unavailable}, retryable: {const: true}}}
    Unknown:
      description: |
        Any other answer, or none, leaves the outcome unknown. So does another `req_id` or currency, or a credit's amount
        that differs from ours. slotd then queries, and sends the same request again, until it knows.
    UnknownInRound:
      description: |
        Any other answer, or none, leaves the outcome unknown. So does another `req_id`, currency or amount, or another reason for a bet.
        slotd then asks for a balance again, sends a bet at most once more and then rolls it back, and sends a win or a rollback until it is done.

  schemas:
    Amount: {type: integer, format: int64, minimum: 0, maximum: 9007199254740991, description: In minor units.}
    Sum: {type: integer, format: int64, minimum: 0, description: In minor units.}
    SignedSum: {type: integer, format: int64, description: In minor units. It can be negative.}
    Count: {type: integer, format: int64, minimum: 0}
    Rate: {type: integer, minimum: 0, description: "In hundredths of a percent: 9750 is 97.5%."}
    Time: {type: string, format: date-time}
    Currency: {type: string, pattern: "^[A-Z0-9]{3,8}$", examples: [USD]}
    AskedCurrency: {type: [string, "null"], examples: [USD], description: "One of yours, in either case. The default is your first."}
    Decimals: {type: integer, minimum: 0, maximum: 8, description: "How many digits of an amount come after the point: 2 for USD, 0 for JPY."}
    ID: {type: integer, format: int64, minimum: 1}
    GameID: {type: string, minLength: 1, maxLength: 32, examples: [fortune_ox]}
    TransferID: {type: string, format: uuid}
    LaunchReqID: {type: string, minLength: 1, maxLength: 64, description: The req_id of the launch whose token the player used.}
    Balance: {type: integer, format: int64, maximum: 9007199254740991, description: "The player's as it is now, in minor units. One below zero is shown as zero."}
    PlayerID: {type: string, minLength: 1, maxLength: 64, description: "Your id for the player, always as text."}
    YourID: {type: [string, integer], minLength: 1, maxLength: 64, description: "Exact text, in which case and spaces count. An integer means its digits."}
    Reason: {type: [string, "null"], maxLength: 1000, description: For the operator's audit log.}
    Orientation: {type: string, enum: [portrait, landscape, any]}
    Cursor: {type: integer, format: int64, minimum: 0, default: 0, description: "A position in one of your feeds. 0 is before the first item."}
    Limit: {type: integer, minimum: 1, maximum: 500, default: 500}
    BoardName: {type: string, enum: [easy, medium, expert, overall]}
    Nothing: {type: object}

    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message, retryable]
          properties:
            code: {type: string}
            message: {type: string, description: For people. It may change.}
            retryable: {type: boolean}
            resumeAt: {type: integer, minimum: 0, description: "Only with cursor_lost: the cursor from which to go on."}

    Launch:
      type: object
      required: [gameUrl, token, wsUrl, expiresAt, orientation, currency]
      properties:
        gameUrl: {type: string, format: uri}
        token: {type: string, description: "The one in gameUrl, for a client of your own. Its holder can play with the player's money."}
        wsUrl: {type: string, format: uri}
        expiresAt: {$ref: "#/components/schemas/Time"}
        orientation: {$ref: "#/components/schemas/Orientation"}
        currency: {$ref: "#/components/schemas/Currency"}
        mode: {type: string, const: demo, description: Left out for real money.}

    Games:
      type: object
      required: [currency, decimals, currencies, games]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        decimals: {$ref: "#/components/schemas/Decimals"}
        currencies: {type: array, items: {$ref: "#/components/schemas/Currency"}, description: "All of yours, your first one first."}
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        products:
          type: array
          description: What you can launch besides the games. It is there once you have turned the book on.
          items:
            type: object
            required: [gameId, name]
            properties:
              gameId: {$ref: "#/components/schemas/GameID"}
              name: {type: string}

    Game:
      type: object
      required: [gameId, name, orientation, betLevels, rtp, maintenance, features, thumbnails, demoUrl]
      properties:
        gameId: {$ref: "#/components/schemas/GameID"}
        name: {type: string}
        orientation: {$ref: "#/components/schemas/Orientation"}
        betLevels: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Amount"}}
        betModes: {type: array, minItems: 1, items: {$ref: "#/components/schemas/BetMode"}, description: Those that your market profile allows.}
        rtp: {$ref: "#/components/schemas/RTP"}
        maintenance: {type: boolean, description: "The game launches, but refuses spins."}
        volatility: {$ref: "#/components/schemas/Span", description: "The standard deviation of a round's win, in hundredths of the bet."}
        hitRate: {$ref: "#/components/schemas/Span", description: "The share of rounds whose first screen wins, in hundredths of a percent."}
        largestWin: {type: integer, minimum: 1, description: "The largest round that the author's simulations saw, in hundredths of the bet."}
        winCap: {type: integer, minimum: 1, description: "The win at which a round ends, in hundredths of the bet."}
        features:
          type: array
          items:
            type: string
            examples: [lines, ways, pays_anywhere, clusters, varying_reels, wild, expanding_wilds, sticky_wilds, scatter_pays, cascades,
              free_spins, bonus, hold_and_win, multipliers, jackpot, feature_buy, ante]
        jackpot:
          type: object
          required: [amount]
          properties:
            amount: {$ref: "#/components/schemas/Amount", description: What your players' pool holds now.}
            fullBet: {$ref: "#/components/schemas/Amount", description: The least bet that wins all of it.}
        thumbnails:
          type: object
          required: [square, wide]
          properties:
            square: {type: string, format: uri, description: "An SVG of 600 by 600."}
            wide: {type: string, format: uri, description: "An SVG of 960 by 540."}
        demoUrl: {type: string, format: uri, description: Starts a demo for whoever opens it. It does not expire.}

    BetMode:
      type: object
      description: Another price for a round. One that buys no feature is an ante.
      required: [name, cost, betLevels]
      properties:
        name: {type: string}
        cost: {type: integer, minimum: 101, description: "Its price, in hundredths of the base bet."}
        buys: {type: string, examples: [freeSpin, holdAndWin]}
        betLevels: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Amount"}, description: The base bets at which it may be played.}
        lowest: {$ref: "#/components/schemas/Rate", description: "The least RTP of its tables in use, as a share of its price, if all of them state one."}
        highest: {$ref: "#/components/schemas/Rate", description: "Likewise, the most."}

    Span:
      type: object
      description: Over the tables in use. It is left out unless all of them state the figure.
      required: [lowest, highest]
      properties:
        lowest: {type: integer, minimum: 1}
        highest: {type: integer, minimum: 1}

    RTP:
      type: object
      required: [mode]
      properties:
        mode: {type: string, enum: [water, fixed], description: Water mode moves between tables to meet a target. Fixed mode uses one.}
        target: {$ref: "#/components/schemas/Rate", description: "In water mode only."}
        lowest: {$ref: "#/components/schemas/Rate", description: "Of the tables in use, if all of them state their RTP."}
        highest: {$ref: "#/components/schemas/Rate", description: "Likewise."}

    Freeze:
      type: object
      required: [frozen, byMerchant, byStaff]
      properties:
        frozen: {type: boolean, description: By either.}
        byMerchant: {type: boolean}
        byStaff: {type: boolean}

    Kick:
      type: object
      required: [kicked]
      properties:
        kicked: {type: boolean, description: "False if the player had no session, or it was already cashing out."}

    ReplayLink:
      type: object
      required: [replayUrl, expiresAt]
      properties:
        replayUrl: {type: string, format: uri}
        expiresAt: {$ref: "#/components/schemas/Time"}

    Link:
      description: A web address, or a link with a scheme that the operator has allowed for your app. The default is the one set for your account.
      type: [string, "null"]
      maxLength: 512
      pattern: "^$|^[A-Za-z][A-Za-z0-9+.-]+:"
      not: {type: string, pattern: "^(about|blob|data|file|ftp|intent|javascript|vbscript):"}

    Transfer:
      type: object
      required: [req_id, merchant_uid, gameId, sessionId, kind, status, amount, currency, merchant_tx_id, attempts, lastError, createdAt, finishedAt]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        gameId: {$ref: "#/components/schemas/GameID"}
        sessionId: {$ref: "#/components/schemas/ID"}
        kind:
          type: string
          enum: [deposit, cashout, rebate, bet, win, rollback, refund]
          description: |
            A deposit is a debit of your wallet, and a cashout or a rebate a credit. The others are a seamless wallet's.
            A refund is the `/rollback` of a sports bet that was rejected after you had taken its stake.
        roundId: {$ref: "#/components/schemas/ID", description: "Only on a bet, a win, a rollback or a refund. The round feed has it only if a slot round was drawn."}
        bet_req_id: {$ref: "#/components/schemas/TransferID", description: "Only on a win, a rollback or a refund: the bet that it ends."}
        restoreId: {type: integer, description: "Only on a transfer that a restore lost, and adopted from your books. Its gameId, sessionId and roundId are then not the original ones."}
        topUp: {type: integer, minimum: 1, description: "Only on a deposit that is a top-up: which of its session's it is."}
        status:
          type: string
          enum: [new, sent, rejected, done, failed, rolled_back]
          description: |
            `new` has not been sent, `sent` has no known outcome, and `rejected` is a credit, win or rollback that you refused and is still owed.
            The rest are final. `failed` is a deposit or a bet that moved no money, and `rolled_back` a bet that a rollback undoes.
        amount: {$ref: "#/components/schemas/Amount", description: "0 for a deposit until it is done."}
        currency: {$ref: "#/components/schemas/Currency"}
        merchant_tx_id: {type: string, maxLength: 255, description: Empty unless you gave one.}
        attempts: {$ref: "#/components/schemas/Count"}
        lastError: {type: string, maxLength: 255}
        createdAt: {$ref: "#/components/schemas/Time"}
        finishedAt: {type: [string, "null"], format: date-time}

    Round:
      type: object
      required: [roundId, merchant_uid, gameId, sessionId, status, bet, cost, win, jackpotWin, currency, rebateRate, startedAt, settledAt]
      properties:
        roundId: {$ref: "#/components/schemas/ID", description: "Unique, but not in order of time."}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        gameId: {$ref: "#/components/schemas/GameID"}
        sessionId: {$ref: "#/components/schemas/ID"}
        status: {type: string, enum: [settled, timed_out], description: A round that timed out was paid in its player's absence.}
        bet: {$ref: "#/components/schemas/Amount"}
        cost: {$ref: "#/components/schemas/Amount", description: "What the player was charged: the bet, or 0 in a free round."}
        mode: {type: string, description: "Only in a bet mode, whose name it is. The bet is then the mode's full price."}
        baseBet: {$ref: "#/components/schemas/Amount", description: "Only in a bet mode: the bet level that its prizes went by."}
        grantId: {$ref: "#/components/schemas/ID", description: "Only in a free round."}
        grantKey: {type: string, description: Only in a free round that you granted.}
        bet_req_id: {$ref: "#/components/schemas/TransferID", description: "Only if a seamless wallet paid for it: that call."}
        win: {$ref: "#/components/schemas/Amount", description: "Includes jackpotWin."}
        jackpotWin: {$ref: "#/components/schemas/Amount"}
        currency: {$ref: "#/components/schemas/Currency"}
        rebateRate: {$ref: "#/components/schemas/Rate"}
        startedAt: {$ref: "#/components/schemas/Time"}
        settledAt: {$ref: "#/components/schemas/Time"}

    RoundFeed:
      type: object
      required: [items, cursor, more]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Round"}}
        cursor: {$ref: "#/components/schemas/Cursor", description: "Send it with the next call."}
        more: {type: boolean, description: More items are waiting now.}

    TransferFeed:
      type: object
      required: [items, cursor, more]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Transfer"}}
        cursor: {$ref: "#/components/schemas/Cursor", description: "Send it with the next call."}
        more: {type: boolean, description: More items are waiting now.}

    SportsTerms:
      type: object
      required: [enabled, acceptance, debtPolicy]
      properties:
        enabled: {type: boolean}
        acceptance: {type: string, enum: [local, provider], description: Who decides your players' bets. The operator sets it.}
        debtPolicy: {type: string, enum: [review, recover], description: "With recover, a debt is taken from later returns and deposits."}

    BetFeed:
      type: object
      required: [items, cursor, more]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/BetOperation"}}
        cursor: {$ref: "#/components/schemas/Cursor", description: "Send it with the next call."}
        more: {type: boolean, description: More items are waiting now.}

    BetOperation:
      type: object
      required: [operationId, betId, merchant_uid, number, kind, at, amount, wallet, debt, stake, currency]
      properties:
        operationId: {type: string, examples: ["71.3"]}
        betId: {$ref: "#/components/schemas/ID"}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        number: {type: integer, minimum: 1, description: Its place among its bet's operations.}
        kind: {type: string, enum: [reserve, capture, reject, release, settle, reverse, recover, collect, write_off, reinstate]}
        at: {$ref: "#/components/schemas/Time"}
        amount: {$ref: "#/components/schemas/Amount"}
        wallet: {$ref: "#/components/schemas/SignedSum", description: "The change in the player's balance at slotd."}
        debt: {$ref: "#/components/schemas/SignedSum", description: "The change in what the player owes."}
        result: {type: string, enum: [won, lost, void, partial], description: "Of a settlement, or of the one that is reversed."}
        reverses: {type: integer, minimum: 1, description: The number of the settlement that a reversal takes back. In a `write_off` it is that of a `reinstate`.}
        stake: {$ref: "#/components/schemas/Amount"}
        currency: {$ref: "#/components/schemas/Currency"}
        rejectedFor:
          type: string
          enum: [by_provider, timed_out, by_staff, closed, odds_changed, liability_limit, frozen, unavailable]
          description: With a rejection.
        bet_req_id: {$ref: "#/components/schemas/TransferID", description: "Only if a seamless wallet paid the stake: that call."}
        terms: {$ref: "#/components/schemas/BetTerms", description: "With a capture, which makes them final."}

    BetTerms:
      type: object
      required: [possibleReturn, rulesVersion, legs]
      properties:
        possibleReturn: {$ref: "#/components/schemas/Amount"}
        rulesVersion: {type: integer, minimum: 1}
        legs:
          type: array
          minItems: 1
          maxItems: 20
          items:
            type: object
            required: [names, feed, odds]
            properties:
              names:
                type: object
                required: [event, market, outcome]
                properties: {event: {type: string}, market: {type: string}, outcome: {type: string}}
              feed:
                type: object
                description: Its ids in the odds feed.
                required: [event, market, specifiers, outcome]
                properties: {event: {type: string}, market: {type: integer}, specifiers: {type: string}, outcome: {type: string}}
              odds: {type: integer, format: int64, description: "Decimal odds times 10,000."}

    Statement:
      type: object
      required: [merchantId, merchant, currency, decimals, days]
      properties:
        merchantId: {$ref: "#/components/schemas/ID"}
        merchant: {type: string, description: Your name.}
        currency: {$ref: "#/components/schemas/Currency"}
        decimals: {$ref: "#/components/schemas/Decimals"}
        otherCurrencies: {type: array, items: {$ref: "#/components/schemas/Currency"}, description: Each has a statement of its own.}
        days: {type: array, maxItems: 93, items: {$ref: "#/components/schemas/Day"}}
        totals: {$ref: "#/components/schemas/Day", description: "Those days as one, under the date of the last. It is left out if there are none."}

    Revenue:
      type: object
      required: [merchantId, merchant, from, to, final, currencies]
      properties:
        merchantId: {$ref: "#/components/schemas/ID"}
        merchant: {type: string}
        from: {type: string, format: date}
        to: {type: string, format: date}
        final: {type: boolean, description: "The last day is over, and all of it has been counted."}
        currencies: {type: array, items: {$ref: "#/components/schemas/CurrencyRevenue"}}

    CurrencyRevenue:
      type: object
      required: [currency, decimals, bets, wins, revenue, jackpotWins, freeRoundWins, games]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        decimals: {$ref: "#/components/schemas/Decimals"}
        bets: {$ref: "#/components/schemas/SignedSum"}
        wins: {$ref: "#/components/schemas/SignedSum", description: "Those paid, as in the statement."}
        revenue: {$ref: "#/components/schemas/SignedSum", description: "bets - wins."}
        jackpotWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}
        freeRoundWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}
        games: {type: array, items: {$ref: "#/components/schemas/GameRevenue"}}

    GameRevenue:
      type: object
      required: [product, gameId, bets, wins, revenue, jackpotWins, freeRoundWins]
      properties:
        product: {type: string, enum: [slots, sports, lost_play], description: "lost_play is the net result of play that a restore lost, in whatever game."}
        gameId: {$ref: "#/components/schemas/GameID"}
        bets: {$ref: "#/components/schemas/SignedSum"}
        wins: {$ref: "#/components/schemas/SignedSum", description: "Those paid, as in the statement."}
        revenue: {$ref: "#/components/schemas/SignedSum", description: "bets - wins."}
        jackpotWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}
        freeRoundWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}

    Month: {type: string, pattern: '^2\d{3}-(0[1-9]|1[0-2])$', description: "A UTC month, such as 2026-01."}

    Invoices:
      type: object
      required: [invoices]
      properties:
        invoices: {type: array, items: {$ref: "#/components/schemas/InvoiceSummary"}}

    InvoiceSummary:
      type: object
      required: [number, merchantId, month, closedAt, sections]
      properties:
        number: {type: string}
        merchantId: {$ref: "#/components/schemas/ID"}
        month: {$ref: "#/components/schemas/Month"}
        closedAt: {$ref: "#/components/schemas/Time"}
        sections:
          type: array
          items:
            type: object
            required: [currency, decimals, due]
            properties:
              currency: {$ref: "#/components/schemas/Currency"}
              decimals: {$ref: "#/components/schemas/Decimals"}
              due: {$ref: "#/components/schemas/SignedSum"}

    Invoice:
      type: object
      description: operate/invoices.md explains each line.
      required: [number, merchantId, merchant, month, terms, sections, digest, closedAt]
      properties:
        number: {type: string}
        merchantId: {$ref: "#/components/schemas/ID"}
        merchant: {type: string, description: Your name when it was closed.}
        month: {$ref: "#/components/schemas/Month"}
        terms:
          type: object
          required: [revenueShare, bearers, freeRoundsCap]
          properties:
            revenueShare: {type: integer, minimum: 0, maximum: 10000, description: "The house's part, in hundredths of a percent."}
            bearers:
              type: object
              required: [prizes, gifts, rebates, freeRounds]
              properties:
                prizes: &bearer {type: string, enum: [merchant, house, shared]}
                gifts: *bearer
                rebates: *bearer
                freeRounds: *bearer
            freeRoundsCap: {type: integer, minimum: 0, maximum: 10000, description: "The most free rounds that the house bears or shares, in hundredths of a percent of revenue + freeRoundWins."}
        sections: {type: array, items: {$ref: "#/components/schemas/InvoiceSection"}, description: One for each currency.}
        digest: {type: string, description: It differs between invoices that say different things.}
        closedAt: {$ref: "#/components/schemas/Time"}

    InvoiceSection:
      type: object
      required: [currency, decimals, bets, wins, revenue, jackpotWins, freeRoundWins, games, jackpotContributions, debtsCollected, costs,
        corrections, lossBroughtForward, freeRoundsOverCap, sharedCosts, houseCosts, netRevenue, lossCarriedForward, share, due]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        decimals: {$ref: "#/components/schemas/Decimals"}
        bets: {$ref: "#/components/schemas/SignedSum"}
        wins: {$ref: "#/components/schemas/SignedSum", description: "Those paid, as in the statement."}
        revenue: {$ref: "#/components/schemas/SignedSum", description: "bets - wins."}
        jackpotWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}
        freeRoundWins: {$ref: "#/components/schemas/Sum", description: "A part of wins."}
        games: {type: array, items: {$ref: "#/components/schemas/GameRevenue"}}
        jackpotContributions: {$ref: "#/components/schemas/Sum", description: "A fraction of a unit waits for the month that makes it whole."}
        debtsCollected: {$ref: "#/components/schemas/Sum", description: "The statement's sportsDebtsCollected."}
        costs:
          type: object
          required: [prizes, gifts, rebates, freeRounds]
          properties:
            prizes: {$ref: "#/components/schemas/Sum"}
            gifts: {$ref: "#/components/schemas/SignedSum", description: "The statement's adjustments."}
            rebates: {$ref: "#/components/schemas/Sum", description: "Those booked."}
            freeRounds: {$ref: "#/components/schemas/Sum", description: "What they won."}
        corrections:
          type: array
          items:
            type: object
            required: [corrects, currency, amount, note]
            properties:
              corrects: {$ref: "#/components/schemas/Month"}
              currency: {$ref: "#/components/schemas/Currency"}
              amount: {$ref: "#/components/schemas/SignedSum"}
              note: {type: string}
        lossBroughtForward: {$ref: "#/components/schemas/Sum"}
        freeRoundsOverCap: {$ref: "#/components/schemas/Sum", description: "The part of costs.freeRounds above the cap. You bear it, so it is in neither of the next two."}
        sharedCosts: {$ref: "#/components/schemas/SignedSum", description: "The costs whose bearer is shared."}
        houseCosts: {$ref: "#/components/schemas/SignedSum", description: "Those whose bearer is house."}
        netRevenue: {$ref: "#/components/schemas/SignedSum", description: "revenue + jackpotWins - jackpotContributions + freeRoundWins + debtsCollected - sharedCosts - lossBroughtForward."}
        lossCarriedForward: {$ref: "#/components/schemas/Sum", description: "What a negative netRevenue leaves to the next month."}
        share: {$ref: "#/components/schemas/Sum", description: "The revenueShare of a positive netRevenue, rounded down."}
        due: {$ref: "#/components/schemas/SignedSum", description: "share + jackpotContributions - jackpotWins - houseCosts + corrections. You owe it, or if it is negative you are owed it."}

    Day:
      type: object
      description: opening + in - out - bets + wins + prizes + adjustments = closing.
      required: [date, final, opening, in, out, bets, wins, prizes, adjustments, closing, tournamentPrizes, boardRewards, drawAwards,
        jackpotContributions, jackpotWins, booked, inFlight, openRounds, freeRounds, sportsStakes, sportsSettledStakes, sportsOpenStakes, sportsReturns,
        sportsDebtsRaised, sportsDebtsRecovered, sportsDebtsCollected, sportsDebtsWrittenOff, sportsDebts]
      properties:
        date: {type: string, format: date}
        final: {type: boolean, description: "The day is over, and all of it has been counted."}
        opening: {$ref: "#/components/schemas/Sum", description: "What your players' wallets at slotd held as the day began."}
        in: {$ref: "#/components/schemas/Sum", description: "Deposits, and the bets that a seamless wallet paid."}
        out: {$ref: "#/components/schemas/Sum", description: "Cash-outs, and the wins and refunds of a seamless wallet, counted as they leave the wallets."}
        bets: {$ref: "#/components/schemas/SignedSum", description: "Includes sportsStakes."}
        wins:
          $ref: "#/components/schemas/SignedSum"
          description: Those paid, jackpots and freeRounds.wins included. It also includes sportsReturns + sportsDebtsRaised - sportsDebtsRecovered.
        prizes: {$ref: "#/components/schemas/Sum", description: "The sum of tournamentPrizes, boardRewards and drawAwards."}
        adjustments: {type: integer, format: int64, description: The staff's gifts and corrections. It can be negative.}
        closing: {$ref: "#/components/schemas/Sum"}
        tournamentPrizes: {$ref: "#/components/schemas/Sum"}
        boardRewards: {$ref: "#/components/schemas/Sum"}
        drawAwards: {$ref: "#/components/schemas/Sum"}
        sportsStakes: {$ref: "#/components/schemas/SignedSum", description: "Stakes that left wallets, less those released after a rejection."}
        sportsSettledStakes: {$ref: "#/components/schemas/SignedSum", description: "The stakes of bets that were settled, less those whose settlement was reversed."}
        sportsOpenStakes: {$ref: "#/components/schemas/Sum", description: "The stakes of bets that were neither settled nor released at the day's end."}
        sportsReturns: {$ref: "#/components/schemas/SignedSum", description: "What settlements paid, refunds included, less the whole of what was reversed."}
        sportsDebtsRaised: {$ref: "#/components/schemas/Sum", description: "The part of reversals that wallets could not pay."}
        sportsDebtsRecovered: {$ref: "#/components/schemas/Sum", description: "Debts that were taken from wallets."}
        sportsDebtsCollected: {$ref: "#/components/schemas/Sum", description: "Debts that staff recorded as collected by you."}
        sportsDebtsWrittenOff: {$ref: "#/components/schemas/SignedSum", description: "Debts that were written off, less those owed again since their bet paid again."}
        sportsDebts: {$ref: "#/components/schemas/Sum", description: "What your players owed at the day's end."}
        lostPlay: {$ref: "#/components/schemas/SignedSum", description: "Only after a restore: what players won, or lost, in the play that it lost. Its parts are in bets and wins."}
        jackpotContributions: {$ref: "#/components/schemas/Sum", description: "The part of bets that fed jackpots, rounded down."}
        jackpotWins: {$ref: "#/components/schemas/Sum"}
        booked: {$ref: "#/components/schemas/Transfers", description: "Those that finished as done on this day."}
        inFlight: {$ref: "#/components/schemas/Transfers", description: "Those unfinished at its end. A deposit has no amount yet."}
        freeRounds:
          type: object
          required: [count, bets, wins]
          properties:
            count: {$ref: "#/components/schemas/Count", description: "Those that finished on this day."}
            bets: {$ref: "#/components/schemas/Sum", description: "Their bets. Nobody paid them, so they are no part of the day's."}
            wins: {$ref: "#/components/schemas/Sum", description: "What free rounds paid on this day."}
        openRounds:
          type: object
          description: Those open at its end.
          required: [count, bets]
          properties:
            count: {$ref: "#/components/schemas/Count"}
            bets: {$ref: "#/components/schemas/Sum"}
            winsToSend: {$ref: "#/components/schemas/Sum", description: "What those of a seamless wallet had won so far. It is in out, and you get it as each ends. Left out if 0."}

    Transfers:
      type: object
      description: Bets, wins, rollbacks and refunds are a seamless wallet's. Each is left out if there are none.
      required: [deposits, cashouts, rebates]
      properties:
        deposits: {$ref: "#/components/schemas/Total"}
        cashouts: {$ref: "#/components/schemas/Total"}
        rebates: {$ref: "#/components/schemas/Total"}
        bets: {$ref: "#/components/schemas/Total", description: "One that was rolled back is never booked."}
        wins: {$ref: "#/components/schemas/Total"}
        rollbacks: {$ref: "#/components/schemas/Total", description: "They undo bets that are not booked, so add them to no sum."}
        refunds: {$ref: "#/components/schemas/Total", description: "They undo sports bets that are."}

    Total:
      type: object
      required: [count, amount]
      properties:
        count: {$ref: "#/components/schemas/Count"}
        amount: {$ref: "#/components/schemas/Sum"}

    FreeRoundGrant:
      type: object
      required: [grantId, source, merchant_uid, currency, gameIds, rounds, bet, startsAt, endsAt, createdAt, status, played, left, win, openRounds]
      properties:
        grantId: {$ref: "#/components/schemas/ID"}
        source: {type: string, enum: [merchant, staff, lucky_draw]}
        grantKey: {type: string, description: Only in a grant of yours.}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        currency: {$ref: "#/components/schemas/Currency"}
        gameIds: {type: array, items: {$ref: "#/components/schemas/GameID"}}
        rounds: {$ref: "#/components/schemas/Count"}
        bet: {$ref: "#/components/schemas/Amount"}
        startsAt: {$ref: "#/components/schemas/Time"}
        endsAt: {$ref: "#/components/schemas/Time"}
        createdAt: {$ref: "#/components/schemas/Time"}
        cancelledAt: {$ref: "#/components/schemas/Time"}
        status: {type: string, enum: [scheduled, active, completed, cancelled, expired]}
        played: {$ref: "#/components/schemas/Count", description: "The rounds that have started."}
        left: {$ref: "#/components/schemas/Count", description: "Those that still can."}
        win: {$ref: "#/components/schemas/Amount", description: "What they have paid so far."}
        openRounds: {$ref: "#/components/schemas/Count", description: "While any is open, win can still grow."}

    FreeRoundGrants:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FreeRoundGrant"}}
        next: {$ref: "#/components/schemas/ID", description: "Absent on the last page."}

    Tournaments:
      type: object
      required: [tournaments]
      properties:
        tournaments: {type: array, items: {$ref: "#/components/schemas/Tournament"}}

    Tournament:
      type: object
      required: [tournamentId, merchantId, currency, name, startsAt, endsAt, scoring, prizes, status, entrants, top]
      properties:
        currency: {$ref: "#/components/schemas/Currency", description: That of its players and its amounts.}
        tournamentId: {$ref: "#/components/schemas/ID"}
        merchantId: {$ref: "#/components/schemas/ID"}
        name: {type: string}
        startsAt: {$ref: "#/components/schemas/Time"}
        endsAt: {$ref: "#/components/schemas/Time"}
        scoring: {type: string, enum: [best_multiple, sum_of_multiples, events]}
        prizes: {type: array, items: {$ref: "#/components/schemas/Band"}}
        games: {type: array, items: {$ref: "#/components/schemas/GameID"}}
        leastBet: {$ref: "#/components/schemas/Amount"}
        graceSeconds: {$ref: "#/components/schemas/Count", description: "How long a round that is open at the close has to finish."}
        rounds: {$ref: "#/components/schemas/Count", description: "How many of a player's first rounds a sum counts."}
        eventKind: {type: string}
        status: {type: string, enum: [scheduled, running, closing, settled, cancelled]}
        entrants: {$ref: "#/components/schemas/Count", description: "The players with a score."}
        top: {type: array, items: {$ref: "#/components/schemas/Rank"}}

    Band:
      type: object
      required: [places, amount]
      properties:
        places: {$ref: "#/components/schemas/Count", description: "How many places in a row each win the amount."}
        amount: {$ref: "#/components/schemas/Amount"}

    Rank:
      type: object
      required: [place, name, uid, merchant_uid, score, prize]
      properties:
        place: {$ref: "#/components/schemas/ID"}
        name: {type: string, description: "The nickname, masked as players see it."}
        uid: {$ref: "#/components/schemas/ID"}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        score: {$ref: "#/components/schemas/Count", description: "In hundredths of a multiple, or a number of events."}
        prize: {$ref: "#/components/schemas/Amount"}
        paid: {type: boolean, description: The prize has reached their wallet here.}

    Counted:
      type: object
      required: [repeat, score]
      properties:
        repeat: {type: boolean}
        score: {$ref: "#/components/schemas/Count", description: "The player's, now."}
        frozen: {type: boolean, const: true, description: "Present only if the player is frozen, and the event counted for nothing. Do not send it again."}

    Boards:
      type: object
      required: [date, currency, endsAt, generation, frozen, boards]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        date: {type: string, format: date}
        endsAt: {$ref: "#/components/schemas/Time"}
        generation: {$ref: "#/components/schemas/Count"}
        frozen: {type: boolean}
        rules: {$ref: "#/components/schemas/BoardRules", description: "Missing on a day without boards."}
        boards: {type: array, items: {$ref: "#/components/schemas/Board"}}

    BoardRules:
      type: object
      required: [enabled, gameId, leastBet, easy, medium, expert]
      properties:
        enabled: {type: boolean}
        gameId: {$ref: "#/components/schemas/GameID"}
        leastBet: {$ref: "#/components/schemas/Amount"}
        easy: {$ref: "#/components/schemas/Tier"}
        medium: {$ref: "#/components/schemas/Tier"}
        expert: {$ref: "#/components/schemas/Tier"}

    Tier:
      type: object
      required: [multiple, reward]
      properties:
        multiple: {$ref: "#/components/schemas/Count", description: "In hundredths."}
        reward: {$ref: "#/components/schemas/Amount"}

    Board:
      type: object
      required: [board, top]
      properties:
        board: {$ref: "#/components/schemas/BoardName"}
        top: {type: array, items: {$ref: "#/components/schemas/BoardPlace"}}

    BoardPlace:
      type: object
      required: [place, name, uid, merchant_uid, cost, finishedAt, results]
      properties:
        place: {$ref: "#/components/schemas/ID"}
        name: {type: string, description: "The nickname, masked as players see it."}
        uid: {$ref: "#/components/schemas/ID"}
        merchant_uid: {$ref: "#/components/schemas/PlayerID"}
        cost: {$ref: "#/components/schemas/Count", description: "In rounds."}
        finishedAt: {$ref: "#/components/schemas/Time"}
        results: {type: array, items: {$ref: "#/components/schemas/BoardResult"}}

    BoardResult:
      type: object
      required: [attemptId, tier, cost, roundId, replay, notes]
      properties:
        attemptId: {$ref: "#/components/schemas/ID"}
        tier: {$ref: "#/components/schemas/BoardName"}
        cost: {$ref: "#/components/schemas/Count"}
        roundId: {$ref: "#/components/schemas/ID", description: "The winning round."}
        replay: {type: boolean, description: Players can watch it.}
        notes: {type: array, items: {$ref: "#/components/schemas/Note"}}

    Note:
      type: object
      required: [text, withdrawsReplay]
      properties:
        text: {type: string}
        withdrawsReplay: {type: boolean}

    Campaigns:
      type: object
      required: [campaigns]
      properties:
        campaigns: {type: array, items: {$ref: "#/components/schemas/Campaign"}}

    Campaign:
      type: object
      required: [campaignId, merchantId, currency, name, status, startsAt, endsAt, rules]
      properties:
        currency: {$ref: "#/components/schemas/Currency", description: That of its players and its amounts.}
        campaignId: {$ref: "#/components/schemas/ID"}
        merchantId: {$ref: "#/components/schemas/ID"}
        name: {type: string}
        status: {type: string, enum: [scheduled, open, paused, ended]}
        startsAt: {$ref: "#/components/schemas/Time"}
        endsAt: {$ref: "#/components/schemas/Time"}
        rules: {type: array, items: {$ref: "#/components/schemas/EarningRule"}}

    EarningRule:
      type: object
      required: ["on"]
      properties:
        "on": {type: string, enum: [check_in, turnover, event]}
        kind: {type: string, description: Of the event.}
        per: {$ref: "#/components/schemas/Amount", description: "The turnover that earns it once."}
        points: {$ref: "#/components/schemas/Count"}
        sku: {type: string}

    Granted:
      type: object
      required: [repeat, points, draws]
      properties:
        repeat: {type: boolean}
        points: {$ref: "#/components/schemas/Count"}
        draws: {$ref: "#/components/schemas/Count"}
        frozen: {type: boolean, const: true, description: "Present only if the player is frozen, and the event counted for nothing. Do not send it again."}

    Delivered:
      type: object
      required: [req_id, status]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        status: {type: string, const: done}

    Done:
      type: object
      required: [req_id, status, amount, currency]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        status: {type: string, const: done}
        amount: {$ref: "#/components/schemas/Amount"}
        currency: {$ref: "#/components/schemas/Currency"}
        merchant_tx_id: {type: [string, integer], description: slotd keeps the first 255 characters.}
        balance: {$ref: "#/components/schemas/Balance", description: "A seamless wallet may give it here too."}

    Rejected:
      type: object
      required: [req_id, status]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        status: {type: string, const: rejected}
        reason: {type: [string, integer], description: slotd keeps the first 255 characters.}
        balance: {$ref: "#/components/schemas/Balance", description: "A seamless wallet may give it."}

    BalanceGiven:
      type: object
      required: [req_id, status, currency, balance]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        status: {type: string, const: done}
        currency: {$ref: "#/components/schemas/Currency"}
        balance: {$ref: "#/components/schemas/Balance"}
        amount: {$ref: "#/components/schemas/Amount", description: Not needed.}

    DoneWithBalance:
      $ref: "#/components/schemas/Done"
      required: [balance]

    BetRejected:
      $ref: "#/components/schemas/Rejected"
      required: [reason]
      properties:
        reason: {type: string, enum: [insufficient_funds, limit_reached, player_blocked]}

    NotSeen:
      type: object
      required: [req_id, status]
      properties:
        req_id: {$ref: "#/components/schemas/TransferID"}
        status: {type: string, const: not_found}
