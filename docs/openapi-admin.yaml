openapi: 3.1.0
info:
  title: slotd back office API
  version: "1"
  license: {name: MIT, identifier: MIT}
  description: |
    What the back office's pages call, and a script can too. back-office.md is the guide.
    The pages' TypeScript types are generated from this file, and the tests hold the handlers to it.

    `x-role` is the least role that may call a route: viewer, then operator, then admin.
    A field that a route does not know is refused. A change gives a `reason`, for the audit log.
    One with a `key` happens once however often it is sent, and answers with a request that may wait for a second person.
    A PATCH names in `set` only the fields that change.

    A schema whose name ends in Fields is a part of others, which add to it and then allow nothing more.
    What players see too is described in openapi-player.yaml.
servers:
  - url: "{adminUrl}/api"
    variables:
      adminUrl: {default: "http://127.0.0.1:8082", description: The operator's SLOTD_ADMIN_URL.}
security: [{login: []}]

x-shorthands:
  - &text {type: string}
  - &flag {type: boolean}
  - &integer {type: integer, format: int64}
  - &number {type: number}
  - &id {type: integer, format: int64, minimum: 1}
  - &count {type: integer, format: int64, minimum: 0}
  - &amount {type: integer, format: int64, minimum: 0, description: In minor units.}
  - &signedAmount {type: integer, format: int64, description: In minor units. It can be negative.}
  - &rate {type: integer, minimum: 0, description: "In hundredths of a percent: 9750 is 97.5%."}
  - &odds {type: integer, format: int64, minimum: 0, description: "Decimal odds times 10,000: 19000 is 1.90."}
  - &share {type: string, description: "A decimal from 0 to 1, such as 0.5."}
  - &percent {type: number, description: In percent.}
  - &time {type: string, format: date-time}
  - &timeOrNull {type: [string, "null"], format: date-time}
  - &date {type: string, format: date}
  - &uuid {type: string, format: uuid}
  - &reason {type: string, pattern: '\S', description: For the audit log.}
  - &code {type: string, description: "Six digits from the authenticator app, or a recovery code."}
  - &key {type: string, minLength: 1, maxLength: 64, description: New for each change that is meant.}

  - &pathId {name: id, in: path, required: true, schema: *id}
  - &pathTransfer {name: id, in: path, required: true, schema: *uuid}
  - &pathGame {name: game, in: path, required: true, schema: *text}
  - &pathMerchant {name: merchant, in: path, required: true, schema: *count, description: "0 is the game's defaults, and all who share them."}
  - &pathName {name: name, in: path, required: true, schema: *text}
  - &month {type: string, pattern: '^2\d{3}-(0[1-9]|1[0-2])$', description: "A UTC month, such as 2026-01."}
  - &pathMonth {name: month, in: path, required: true, schema: *month}
  - &before {name: before, in: query, schema: *id, description: The `next` of the page before.}
  - &from {name: from, in: query, required: true, schema: *date}
  - &to {name: to, in: query, required: true, schema: *date}

  - &reasonOnly {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ReasonBody"}}}}
  - &error {description: A refusal or a failure., content: {application/json: {schema: {$ref: "#/components/schemas/ErrorBody"}}}}
  - &done
    "200": {description: Done., content: {application/json: {schema: {type: object, additionalProperties: false}}}}
    default: *error
  - &stopAtWarnings
    name: warnings
    in: query
    schema: {type: string, enum: [stop]}
    description: With `stop`, a change that has warnings is not made. It is refused as `warned`, with the warnings as its `faults`.
  - &warnings {description: "What is allowed, but cannot work as it seems to be meant.", type: array, items: {$ref: "#/components/schemas/Fault"}}
  - &warned
    "200": {description: Done., content: {application/json: {schema: {type: object, additionalProperties: false, properties: {warnings: *warnings}}}}}
    default: *error
  - &staffRequest
    "200": {description: The request as it stands., content: {application/json: {schema: {$ref: "#/components/schemas/StaffRequest"}}}}
    default: *error

paths:
  /login:
    get:
      summary: Get the ways of logging in
      security: []
      responses:
        "200": {description: Which are on., content: {application/json: {schema: {$ref: "#/components/schemas/WaysIn"}}}}
        default: *error
    post:
      summary: Log in, which sets the cookie
      description: The right password without a `code` that the account needs gets a 401 whose `faults` name that field.
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/LoginBody"}}}}
      responses:
        "200": {description: Who is logged in., content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: *error
  /login/sso/begin:
    post:
      summary: Begin a single sign-on, which sets a cookie that ties it to this browser
      security: []
      responses:
        "200": {description: Where to send the browser., content: {application/json: {schema: {$ref: "#/components/schemas/ProviderPage"}}}}
        default: *error
  /login/sso/finish:
    post:
      summary: Finish a single sign-on with what the provider sent back, which sets the cookie
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CallbackBody"}}}}
      responses:
        "200": {description: Who is logged in., content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: *error
  /me:
    get:
      summary: Get who is logged in
      x-role: viewer
      responses:
        "200": {description: Who is logged in., content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: *error
  /logout:
    post: {summary: End this log-in, x-role: viewer, responses: *done}
  /password:
    post:
      summary: Change one's own password, which ends all of one's log-ins
      x-role: viewer
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PasswordBody"}}}}
      responses: *done
  /factor/new_key:
    get:
      summary: Get a random key for an authenticator app, which is not stored
      x-role: viewer
      responses:
        "200": {description: Another each time., content: {application/json: {schema: {$ref: "#/components/schemas/NewKey"}}}}
        default: *error
  /factor:
    post:
      summary: Set up or replace one's own second factor, which ends one's other log-ins
      x-role: viewer
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/EnrolBody"}}}}
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/RecoveryCodes"}}}}
        default: *error
  /factor/recovery_codes:
    post:
      summary: Replace one's own recovery codes
      x-role: viewer
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ProofBody"}}}}
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/RecoveryCodes"}}}}
        default: *error
  /factor/remove:
    post:
      summary: Remove one's own second factor, which ends one's other log-ins
      x-role: viewer
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ProofBody"}}}}
      responses: *done
  /version:
    get:
      summary: Get which slotd answers
      x-role: viewer
      responses:
        "200": {description: What `slotd version --json` prints., content: {application/json: {schema: {$ref: "#/components/schemas/Version"}}}}
        default: *error
  /overview:
    get:
      summary: Get what needs attention
      x-role: viewer
      responses:
        "200": {description: Counts and short lists., content: {application/json: {schema: {$ref: "#/components/schemas/Overview"}}}}
        default: *error
  /log:
    get:
      summary: List the audit log, newest first
      x-role: viewer
      parameters:
        - *before
        - {name: target, in: query, schema: *text, description: "Such as merchant:7, or a transfer's id, or 8 or more characters of its start."}
        - {name: by, in: query, schema: *text, description: Who did it or approved it.}
        - {name: action, in: query, schema: *text, description: Such as game.stopped.}
        - {name: from, in: query, schema: {anyOf: [*date, {const: ""}]}, description: "The first day, in UTC."}
        - {name: to, in: query, schema: {anyOf: [*date, {const: ""}]}, description: "The last day, in UTC."}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/LogPage"}}}}
        default: *error
  /log/choices:
    get:
      summary: List the people and the actions that the audit log has
      x-role: viewer
      responses:
        "200": {description: "Up to 1,000 of each.", content: {application/json: {schema: {$ref: "#/components/schemas/LogChoices"}}}}
        default: *error

  /games:
    get:
      summary: List the games
      x-role: viewer
      responses:
        "200": {description: All of them., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Game"}}}}}
        default: *error
  /games/{game}:
    parameters: [*pathGame]
    patch:
      summary: Change how a game is listed
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/GameEdit"}}}}
      responses: *done
  /games/{game}/stop:
    parameters: [*pathGame]
    post: {summary: "Put a game in maintenance for every merchant, whatever their settings", x-role: operator, requestBody: *reasonOnly, responses: *done}
  /games/{game}/resume:
    parameters: [*pathGame]
    post: {summary: "End a game's stop, so that each merchant's own settings decide again", x-role: operator, requestBody: *reasonOnly, responses: *done}
  /games/{game}/settings/{merchant}:
    parameters: [*pathGame, *pathMerchant]
    get:
      summary: Get a game's settings for a merchant
      x-role: viewer
      parameters: [&currency {name: currency, in: query, schema: *text, description: "One of the merchant's. The default is its first."}]
      responses:
        "200": {description: The settings., content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
        default: *error
    patch:
      summary: Change a game's settings for a merchant
      x-role: operator
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ConfigEdit"}}}}
      responses: *warned
  /games/{game}/settings/{merchant}/reset:
    parameters: [*pathGame, *pathMerchant]
    post: {summary: Put a merchant back on a game's defaults, x-role: operator, requestBody: *reasonOnly, responses: *done}
  /games/{game}/play/{merchant}:
    parameters: [*pathGame, *pathMerchant]
    get:
      summary: Get a game's measured return and its water level
      x-role: viewer
      parameters: [{name: hours, in: query, schema: {type: integer, minimum: 1, maximum: 2160, default: 24}}, *currency]
      responses:
        "200": {description: What was measured., content: {application/json: {schema: {$ref: "#/components/schemas/Play"}}}}
        default: *error
  /math:
    post:
      summary: Upload a game's math, which is simulated and then needs an admin's approval
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MathBody"}}}}
      responses: *staffRequest

  /requests:
    get:
      summary: List the staff's requests, newest first
      x-role: viewer
      parameters: [*before, {name: status, in: query, schema: *text, description: "With `waiting`, only those that wait."}]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/RequestPage"}}}}
        default: *error
  /requests/{id}:
    parameters: [*pathId]
    get: {summary: Get a request, x-role: viewer, responses: *staffRequest}
  /requests/{id}/report:
    parameters: [*pathId]
    get:
      summary: Get the PAR sheet of uploaded math
      x-role: viewer
      responses: {"200": {description: A page., content: {text/html: {schema: *text}}}, default: *error}
  /requests/{id}/approve:
    parameters: [*pathId]
    post:
      summary: Approve somebody else's request and carry it out; math takes an admin
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ApprovalBody"}}}}
      responses: *staffRequest
  /requests/{id}/reject:
    parameters: [*pathId]
    post: {summary: Reject a request, x-role: operator, requestBody: *reasonOnly, responses: *staffRequest}

  /players:
    get:
      summary: Find players by either id, a round or a transfer, or list the newest
      x-role: viewer
      parameters: [{name: q, in: query, schema: *text, description: "A whole id. Of a transfer's, 8 or more characters of its start are enough."}]
      responses:
        "200": {description: The matches., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Match"}}}}}
        default: *error
  /players/{id}:
    parameters: [*pathId]
    get:
      summary: Get a player
      x-role: viewer
      responses:
        "200": {description: The player., content: {application/json: {schema: {$ref: "#/components/schemas/Account"}}}}
        default: *error
  /players/{id}/sessions:
    parameters: [*pathId, *before]
    get:
      summary: List a player's sessions, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/SessionPage"}}}}
        default: *error
  /players/{id}/statement:
    parameters: [*pathId, *before]
    get:
      summary: List the changes to a player's balance, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "openapi-player.yaml#/components/schemas/EntryPage"}}}}
        default: *error
  /players/{id}/rounds:
    parameters: [*pathId, *before]
    get:
      summary: List a player's rounds, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "openapi-player.yaml#/components/schemas/RoundPage"}}}}
        default: *error
  /players/{id}/draws:
    parameters: [*pathId, *before]
    get:
      summary: List the changes to a player's points and draws, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/DrawEntryPage"}}}}
        default: *error
  /players/{id}/free_rounds:
    parameters: [*pathId]
    get:
      summary: List a player's grants of free rounds, newest first
      x-role: viewer
      parameters: [*before]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/FreeGrantPage"}}}}
        default: *error
    post:
      summary: Give a player free rounds
      description: They need a second person if their bets, with those that staff gave the player in the last day, add up to more than the approval limit.
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/FreeRoundsBody"}}}}
      responses: *staffRequest
  /players/{id}/bet_levels:
    parameters: [*pathId]
    get:
      summary: List the games that a player can play, with the bets that their currency and market allow
      x-role: viewer
      responses:
        "200": {description: The games., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/GameLevels"}}}}}
        default: *error
  /free_rounds/{id}/cancel:
    parameters: [*pathId]
    post:
      summary: Take back the rounds of a grant that have not started
      x-role: operator
      requestBody: *reasonOnly
      responses:
        "200": {description: The grant., content: {application/json: {schema: {$ref: "#/components/schemas/FreeGrant"}}}}
        default: *error
  /players/{id}/freeze:
    parameters: [*pathId]
    post:
      summary: Freeze a player
      x-role: operator
      requestBody: *reasonOnly
      responses:
        "200": {description: Who has frozen them now., content: {application/json: {schema: {$ref: "#/components/schemas/Freeze"}}}}
        default: *error
  /players/{id}/unfreeze:
    parameters: [*pathId]
    post:
      summary: Lift the staff's freeze, but not the merchant's
      x-role: operator
      requestBody: *reasonOnly
      responses:
        "200": {description: Who has frozen them now., content: {application/json: {schema: {$ref: "#/components/schemas/Freeze"}}}}
        default: *error
  /players/{id}/kick:
    parameters: [*pathId]
    post:
      summary: End a player's session and cash them out
      x-role: operator
      requestBody: *reasonOnly
      responses:
        "200": {description: Whether they had one., content: {application/json: {schema: {$ref: "#/components/schemas/KickResult"}}}}
        default: *error
  /players/{id}/adjustments:
    parameters: [*pathId]
    post:
      summary: Give a player money, or correct their balance
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/AdjustmentBody"}}}}
      responses: *staffRequest
  /players/{id}/erasure:
    parameters: [*pathId]
    get:
      summary: Say how far a player's erasure has come, or what is in its way
      x-role: viewer
      responses:
        "200": {description: How they stand., content: {application/json: {schema: {$ref: "#/components/schemas/ErasureStanding"}}}}
        default: *error
  /players/{id}/erase:
    parameters: [*pathId]
    post:
      summary: Erase a player's personal data
      description: It cannot be undone, and may be repeated. While there is an obstacle it is a 409.
      x-role: admin
      requestBody: *reasonOnly
      responses:
        "200": {description: The erasure., content: {application/json: {schema: {$ref: "#/components/schemas/Erasure"}}}}
        default: *error
  /rounds/{id}:
    parameters: [*pathId]
    get:
      summary: Get a round with all of its steps
      x-role: viewer
      responses:
        "200": {description: The round., content: {application/json: {schema: {$ref: "#/components/schemas/Round"}}}}
        default: *error

  /transfers:
    get:
      summary: List the stuck transfers
      x-role: viewer
      responses:
        "200": {description: The transfers., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Transfer"}}}}}
        default: *error
  /transfers/{id}:
    parameters: [*pathTransfer]
    get:
      summary: Get a transfer
      x-role: viewer
      responses:
        "200": {description: The transfer., content: {application/json: {schema: {$ref: "#/components/schemas/Transfer"}}}}
        default: *error
  /transfers/{id}/retry:
    parameters: [*pathTransfer]
    post: {summary: "Try a transfer again now, or roll a bet back", x-role: operator, requestBody: *reasonOnly, responses: *done}
  /transfers/{id}/resolve:
    parameters: [*pathTransfer]
    post:
      summary: Book by hand the outcome that the merchant has confirmed
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ResolutionBody"}}}}
      responses: *staffRequest
  /transfers/{id}/settle_dispute:
    parameters: [*pathTransfer]
    post: {summary: Record that a dispute is settled, x-role: operator, requestBody: *reasonOnly, responses: *done}

  /currencies:
    get:
      summary: List the currencies, the platform's first one first
      x-role: viewer
      responses:
        "200": {description: All of them., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Currency"}}}}}
        default: *error
    post:
      summary: Add a currency that merchants can be given
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CurrencyBody"}}}}
      responses: *done
  /currencies/{code}:
    parameters: [&pathCode {name: code, in: path, required: true, schema: *text}]
    patch:
      summary: Change a currency's scale, or state decimals that were guessed
      x-role: admin
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CurrencyEdit"}}}}
      responses: *warned
  /currencies/{code}/preview:
    parameters: [*pathCode]
    get:
      summary: Get what follows from a currency's scale, whether or not either is stored
      x-role: viewer
      parameters:
        - {name: playsAs, in: query, schema: *text, description: As in CurrencyFields. A stored currency has its own by default.}
        - {name: decimals, in: query, schema: {type: string, pattern: "^[0-8]?$"}, description: As in CurrencyFields.}
      responses:
        "200": {description: The currency and the listed games' defaults., content: {application/json: {schema: {$ref: "#/components/schemas/CurrencyPreview"}}}}
        default: *error

  /merchants:
    get:
      summary: List the merchants
      x-role: viewer
      responses:
        "200": {description: All of them., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Merchant"}}}}}
        default: *error
    post:
      summary: Add a merchant
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MerchantBody"}}}}
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/Secrets"}}}}
        default: *error
  /merchants/{id}:
    parameters: [*pathId]
    patch:
      summary: Change a merchant's terms
      x-role: admin
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MerchantEdit"}}}}
      responses: *warned
  /merchants/{id}/rotate:
    parameters: [*pathId]
    post:
      summary: Give a merchant new secrets
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RotationBody"}}}}
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/Secrets"}}}}
        default: *error
  /merchants/{id}/move_calls:
    parameters: [*pathId]
    post:
      summary: Move unfinished calls from an earlier wallet URL to the present one
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MoveBody"}}}}
      responses: *staffRequest
  /merchants/{id}/statement:
    parameters: [*pathId, *from, *to, *currency]
    get:
      summary: Get a merchant's daily statement
      x-role: viewer
      responses:
        "200": {description: The days., content: {application/json: {schema: {$ref: "#/components/schemas/MerchantStatement"}}}}
        default: *error
  /merchants/{id}/statement.csv:
    parameters: [*pathId, *from, *to, *currency]
    get:
      summary: Download that statement, to pass on to the merchant
      x-role: viewer
      parameters: [{name: for, in: query, schema: *text, description: "With `staff`, it has the unpaid wins of open rounds too."}]
      responses: {"200": {description: A file., content: {text/csv: {schema: *text}}}, default: *error}

  /activity:
    get:
      summary: Get the live players who are online, and the last 8 days' bets and wins, by currency
      x-role: viewer
      responses:
        "200": {description: The first currency and those with any., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Activity"}}}}}
        default: *error
  /settlements/{month}:
    parameters: [*pathMonth]
    get:
      summary: Get a month's invoices, and how its jackpots are settled between merchants
      x-role: viewer
      responses:
        "200": {description: The month., content: {application/json: {schema: {$ref: "#/components/schemas/MonthSettlement"}}}}
        default: *error
  /merchants/{id}/revenue:
    parameters: [*pathId, *from, *to]
    get:
      summary: Get a merchant's bets less wins, by currency and game
      x-role: viewer
      responses:
        "200": {description: Up to 93 days., content: {application/json: {schema: {$ref: "#/components/schemas/Revenue"}}}}
        default: *error
  /merchants/{id}/billing:
    parameters: [*pathId]
    get:
      summary: Get a merchant's billing terms and invoices
      x-role: viewer
      responses:
        "200": {description: Each list has the newest first., content: {application/json: {schema: {$ref: "#/components/schemas/Billing"}}}}
        default: *error
    post:
      summary: Set a merchant's billing terms from a month on
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BillingTermsBody"}}}}
      responses: *done
  /merchants/{id}/billing/{month}/withdraw:
    parameters: [*pathId, *pathMonth]
    post:
      summary: Withdraw the terms that begin with a month
      x-role: admin
      requestBody: *reasonOnly
      responses: *done
  /merchants/{id}/invoices/{month}:
    parameters: [*pathId, *pathMonth]
    get:
      summary: Get a month's invoice, or its preview
      x-role: viewer
      responses:
        "200": {description: A preview has no closedAt., content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
        default: *error
  /merchants/{id}/invoices/{month}/csv:
    parameters: [*pathId, *pathMonth]
    get:
      summary: Download that
      x-role: viewer
      responses: {"200": {description: A file., content: {text/csv: {schema: *text}}}, default: *error}
  /merchants/{id}/invoices/{month}/close:
    parameters: [*pathId, *pathMonth]
    post:
      summary: Close a month, which makes its invoice
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CloseMonthBody"}}}}
      responses:
        "200": {description: The invoice. A repeat gets the same one., content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
        default: *error
  /merchants/{id}/invoices/{month}/corrections:
    parameters: [*pathId, *pathMonth]
    post:
      summary: Put a closed invoice right, by a line on the next
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/InvoiceCorrectionBody"}}}}
      responses:
        "200": {description: The month whose invoice carries it., content: {application/json: {schema: {type: object, additionalProperties: false, required: [month], properties: {month: *month}}}}}
        default: *error

  /tournaments:
    get:
      summary: List the tournaments, newest first
      x-role: viewer
      parameters: [*before]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/TournamentPage"}}}}
        default: *error
    post:
      summary: Create a tournament
      x-role: operator
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TournamentBody"}}}}
      responses: *staffRequest
  /tournaments/{id}:
    parameters: [*pathId]
    get:
      summary: Get a tournament and its ranking
      x-role: viewer
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Standings"}}}}
        default: *error
  /tournaments/{id}/settle:
    parameters: [*pathId]
    post:
      summary: Close a tournament now and pay its prizes
      description: With a first prize above the approval limit this makes a request, or approves the one that a colleague has made.
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SettleBody"}}}}
      responses:
        "200": {description: "It has closed, unless the request waits.", content: {application/json: {schema: {$ref: "#/components/schemas/SettleResult"}}}}
        default: *error
  /tournaments/{id}/cancel:
    parameters: [*pathId]
    post: {summary: Cancel a tournament, x-role: operator, requestBody: *reasonOnly, responses: *done}

  /merchants/{id}/boards:
    parameters: [*pathId]
    get:
      summary: Get a merchant's boards of one day
      x-role: viewer
      parameters:
        - {name: date, in: query, schema: {anyOf: [*date, {const: ""}]}, description: In UTC. The default is today.}
        - {name: currency, in: query, schema: *text, description: The default is the merchant's first.}
      responses:
        "200": {description: The day., content: {application/json: {schema: {$ref: "#/components/schemas/BoardDay"}}}}
        default: *error
    post:
      summary: Set the rules of a merchant's boards
      x-role: operator
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BoardRulesBody"}}}}
      responses: *staffRequest
  /attempts/{id}/withdraw:
    parameters: [*pathId]
    post: {summary: Take a result off the boards, x-role: operator, requestBody: *reasonOnly, responses: *done}
  /attempts/{id}/annotate:
    parameters: [*pathId]
    post:
      summary: Add a note that players see to a result
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NoteBody"}}}}
      responses: *done

  /campaigns:
    get:
      summary: List the lucky draws, newest first
      x-role: viewer
      parameters: [*before]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/CampaignPage"}}}}
        default: *error
    post:
      summary: Create a lucky draw, or replace the plan of one
      x-role: operator
      parameters: [*stopAtWarnings]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CampaignBody"}}}}
      responses: *staffRequest
  /campaigns/{id}:
    parameters: [*pathId]
    get:
      summary: Get a lucky draw with its plan, cost and stock
      x-role: viewer
      responses:
        "200": {description: The campaign., content: {application/json: {schema: {$ref: "#/components/schemas/CampaignReport"}}}}
        default: *error
  /campaigns/{id}/status:
    parameters: [*pathId]
    post:
      summary: Pause, resume or end a lucky draw
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/CampaignStatusBody"}}}}
      responses: *done
  /campaigns/{id}/awards:
    parameters: [*pathId, *before]
    get:
      summary: List what a lucky draw has given, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/DeliveryPage"}}}}
        default: *error
  /awards:
    get:
      summary: List the awards whose delivery is stuck
      x-role: viewer
      responses:
        "200": {description: The awards., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Delivery"}}}}}
        default: *error
  /awards/{id}/retry:
    parameters: [*pathId]
    post: {summary: Try to deliver an award again now, x-role: operator, requestBody: *reasonOnly, responses: *done}
  /awards/{id}/resolve:
    parameters: [*pathId]
    post: {summary: Record that goods were delivered, x-role: operator, requestBody: *reasonOnly, responses: *done}

  /sports:
    get:
      summary: Get how the book of fixed-odds bets stands
      x-role: viewer
      responses:
        "200": {description: The book., content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}}
        default: *error
    patch:
      summary: Change the book's settings
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BookEdit"}}}}
      responses: *done
  /merchants/{id}/sports:
    parameters: [*pathId]
    get:
      summary: Get a merchant's terms for sports
      x-role: viewer
      responses:
        "200": {description: The terms., content: {application/json: {schema: {$ref: "#/components/schemas/SportsTerms"}}}}
        default: *error
    patch:
      summary: Change a merchant's terms for sports
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SportsTermsEdit"}}}}
      responses:
        "200": {description: The terms as they now are., content: {application/json: {schema: {$ref: "#/components/schemas/SportsTerms"}}}}
        default: *error
  /players/{id}/sports:
    parameters: [*pathId]
    get:
      summary: Get what a player has in open bets, and what they owe
      x-role: viewer
      responses:
        "200": {description: The sums., content: {application/json: {schema: {$ref: "#/components/schemas/SportsAccount"}}}}
        default: *error
  /events:
    get:
      summary: List the events, the last to be heard of first
      x-role: viewer
      parameters:
        - *before
        - {name: shown, in: query, schema: *text, description: "With `true`, only those that players see."}
        - {name: feedId, in: query, schema: *text, description: Only the one with this id in the feed.}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}}
        default: *error
    post:
      summary: Add an event by hand
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/EventBody"}}}}
      responses:
        "200": {description: The event., content: {application/json: {schema: {$ref: "#/components/schemas/AddedEvent"}}}}
        default: *error
  /events/{id}:
    parameters: [*pathId]
    get:
      summary: Get an event with its markets, liabilities and results
      x-role: viewer
      responses:
        "200": {description: The event., content: {application/json: {schema: {$ref: "#/components/schemas/EventBook"}}}}
        default: *error
  /events/{id}/start:
    parameters: [*pathId]
    post:
      summary: Move the start of an event that staff added
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/StartBody"}}}}
      responses: *done
  /events/{id}/markets:
    parameters: [*pathId]
    post:
      summary: Open a market by hand
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MarketBody"}}}}
      responses: *done
  /events/{id}/messages:
    parameters: [*pathId, *before]
    get:
      summary: List an event's messages, newest first
      x-role: viewer
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/FeedMessagePage"}}}}
        default: *error
  /messages/{id}:
    parameters: [*pathId]
    get:
      summary: Download a message as it came
      x-role: viewer
      responses: {"200": {description: "The feed's XML, or for staff's own a JSON object.", content: {text/plain: {schema: *text}}}, default: *error}
  /markets/{id}/stakes:
    parameters: [*pathId]
    get:
      summary: Add up the bets on each outcome of a market, settled ones too
      x-role: viewer
      responses:
        "200": {description: The outcomes that have bets., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/OutcomeStakes"}}}}}
        default: *error
  /markets/{id}/trade:
    parameters: [*pathId]
    post:
      summary: Hold, free or price a market
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TradeBody"}}}}
      responses: *done
  /markets/{id}/limit:
    parameters: [*pathId]
    post:
      summary: Set a market's liability limit
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/LimitBody"}}}}
      responses: *done
  /markets/{id}/result:
    parameters: [*pathId]
    post:
      summary: Result or cancel a market, or roll either back
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/VerdictBody"}}}}
      responses: *staffRequest

  /bets:
    get:
      summary: List the bets, newest first
      x-role: viewer
      description: Only the first filter that is given counts.
      parameters:
        - *before
        - {name: betId, in: query, schema: *id}
        - {name: ticketId, in: query, schema: *text}
        - {name: uid, in: query, schema: *id}
        - {name: debt, in: query, schema: *text, description: "With `true`, only those that have a debt."}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/ListedBetPage"}}}}
        default: *error
  /late_bets:
    get:
      summary: List the pending bets that should have been decided, oldest first
      x-role: viewer
      responses:
        "200": {description: Up to 500., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/PendingBet"}}}}}
        default: *error
  /bets/{id}:
    parameters: [*pathId]
    get:
      summary: Get a bet with its ticket, messages and operations
      x-role: viewer
      responses:
        "200": {description: The bet., content: {application/json: {schema: {$ref: "#/components/schemas/BetDossier"}}}}
        default: *error
  /bets/{id}/retry:
    parameters: [*pathId]
    post: {summary: Try for a pending bet's decision now, x-role: operator, requestBody: *reasonOnly, responses: *done}
  /bets/{id}/resolve:
    parameters: [*pathId]
    post:
      summary: Book by hand the decision that the provider has confirmed
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BetDecisionBody"}}}}
      responses: *staffRequest
  /bets/{id}/debt:
    parameters: [*pathId]
    post:
      summary: Record that some of a bet's debt was collected, or write it off
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/DebtBody"}}}}
      responses: *staffRequest

  /staff:
    get:
      summary: List the staff
      x-role: admin
      responses:
        "200": {description: All of them., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Member"}}}}}
        default: *error
    post:
      summary: Add a member of staff
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MemberBody"}}}}
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/NewPassword"}}}}
        default: *error
  /staff/{name}:
    parameters: [*pathName]
    patch:
      summary: Change a member's role, require a second factor of them, or disable them
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MemberEdit"}}}}
      responses:
        "200": {description: The member., content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}}
        default: *error
  /staff_policy:
    get:
      summary: Get what is asked of every account
      x-role: admin
      responses:
        "200": {description: The policy., content: {application/json: {schema: {$ref: "#/components/schemas/StaffPolicy"}}}}
        default: *error
    patch:
      summary: Require a second factor of everyone, or stop
      x-role: admin
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/StaffPolicyEdit"}}}}
      responses:
        "200": {description: The policy., content: {application/json: {schema: {$ref: "#/components/schemas/StaffPolicy"}}}}
        default: *error
  /staff/{name}/reset_factor:
    parameters: [*pathName]
    post: {summary: Take away somebody else's second factor, x-role: admin, requestBody: *reasonOnly, responses: *done}
  /staff/{name}/reset:
    parameters: [*pathName]
    post:
      summary: Give somebody else a new password
      x-role: admin
      requestBody: *reasonOnly
      responses:
        "200": {description: Shown only this once., content: {application/json: {schema: {$ref: "#/components/schemas/NewPassword"}}}}
        default: *error

components:
  securitySchemes:
    login:
      type: apiKey
      in: cookie
      name: slotd_staff
      description: From /login. Anything but a GET must also send that answer's `csrf` in the header X-CSRF-Token.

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
              enum: [bad_request, denied, unauthorized, forbidden, not_found, too_slow, conflict, closed, warned, too_large, unknown_board, busy, internal, unavailable]
              description: As in openapi-player.yaml, and 409 warned.
            message: {type: string, description: For people. It may change.}
            retryable: *flag
            faults: {description: "The fields that it is about, if it is about any.", type: array, items: {$ref: "#/components/schemas/Fault"}}
    Fault:
      description: What is wrong with one field, in parts that a form can put into its own words and units.
      type: object
      additionalProperties: false
      required: [field]
      properties:
        field: {type: string, description: "Its path in the body, or in its `set` or `plan`, such as awards.2.weight."}
        problem: {type: string, description: A clause for people. It is left out if the bounds say all.}
        least: {type: integer, format: int64, description: "The least value that would do, in the field's unit."}
        most: {type: integer, format: int64, description: The greatest.}
    ReasonBody: {type: object, additionalProperties: false, required: [reason], properties: {reason: *reason}}
    KeyedFields: {type: object, required: [reason, key], properties: {reason: *reason, key: *key}}

    # Staff and the log

    Role: {type: string, enum: [viewer, operator, admin]}
    Me:
      type: object
      additionalProperties: false
      description: "`currency`, `decimals` and `approvalLimit` are those of the platform's first currency, which is also the first of `currencies`."
      required: [name, role, csrf, currency, decimals, approvalLimit, currencies, singleSignOn, factor]
      properties: {name: *text, role: {$ref: "#/components/schemas/Role"}, csrf: *text, currency: *text, decimals: *count, approvalLimit: *amount,
        currencies: {type: array, items: {$ref: "#/components/schemas/Currency"}}, singleSignOn: *flag, factor: {$ref: "#/components/schemas/FactorState"}}
    FactorState:
      type: object
      additionalProperties: false
      description: "While `mustEnrol` is true, every route but /me, /logout, /factor/new_key and /factor answers 403. `recoveryCodes` is how many are left."
      required: [enrolled, required, mustEnrol, recoveryCodes]
      properties: {enrolled: *flag, required: *flag, mustEnrol: *flag, recoveryCodes: *count}
    WaysIn: {type: object, additionalProperties: false, required: [password, singleSignOn], properties: {password: *flag, singleSignOn: *flag}}
    ProviderPage: {type: object, additionalProperties: false, required: [url], properties: {url: *text}}
    CallbackBody: {type: object, additionalProperties: false, required: [state], properties: {state: *text, code: *text, error: *text}}
    NewKey:
      type: object
      additionalProperties: false
      description: "`key` is in base32, for TOTP with SHA-1, six digits and steps of 30 s. `url` starts with otpauth://, and `qr` is a PNG of it in base64."
      required: [key, url, qr]
      properties: {key: *text, url: *text, qr: *text}
    EnrolBody:
      type: object
      additionalProperties: false
      description: "`firstCode` comes from the new key. `code` comes from the second factor that it replaces, if there is one."
      required: [password, key, firstCode]
      properties: {password: *text, code: *code, key: *text, firstCode: *text}
    ProofBody: {type: object, additionalProperties: false, required: [password, code], properties: {password: *text, code: *code}}
    RecoveryCodes: {type: object, additionalProperties: false, required: [recoveryCodes], properties: {recoveryCodes: {type: array, items: *text}}}
    StaffPolicy: {type: object, additionalProperties: false, required: [factorRequired], properties: {factorRequired: *flag}}
    StaffPolicyEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {type: object, additionalProperties: false, properties: {factorRequired: *flag}}}
    Version:
      type: object
      additionalProperties: false
      description: "`dirty` says that the binary was built with changes beyond its commit. `schema` is the number of its newest migration."
      required: [release, commit, dirty, go, schema, formats]
      properties: {release: *text, commit: *text, dirty: *flag, go: *text, schema: *id,
        formats: {type: object, additionalProperties: false, required: [game, provablyFair], properties: {game: *id, provablyFair: *id}}}
    Currency:
      type: object
      additionalProperties: false
      description: "`scale` is how many of its minor units play the part of a million of the first currency's. It sizes settings, and converts no money."
      required: [code, decimals, decimalsGuessed, scale, playsAs, first, approvalLimit]
      properties: {code: *text, decimals: *count, decimalsGuessed: *flag, scale: *id, playsAs: *text, first: *flag, approvalLimit: *amount}
    CurrencyFields:
      type: object
      properties:
        playsAs: {type: string, description: "The scale: the major units that one of the first currency's plays as, such as 150 for yen beside dollars, or 0.25."}
        decimals: {type: integer, minimum: 0, maximum: 8, description: Needed only if ISO 4217 lacks the code. Once stated they cannot change.}
    CurrencyBody:
      allOf: [{$ref: "#/components/schemas/CurrencyFields"}]
      unevaluatedProperties: false
      required: [reason, code, playsAs]
      properties: {reason: *reason, code: {type: string, pattern: "^[A-Z0-9]{3,8}$"}}
    CurrencyEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {$ref: "#/components/schemas/CurrencyFields", unevaluatedProperties: false}}
    CurrencyPreview:
      type: object
      additionalProperties: false
      required: [currency, games]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        games:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [gameId, name, betLevels, ownLevels]
            properties: {gameId: *text, name: *text, betLevels: {type: array, items: *amount}, jackpotSeed: *amount,
              ownLevels: {type: boolean, description: "Operators have set them for this currency, so they follow no scale."}}
    Member:
      type: object
      additionalProperties: false
      description: "`factorRequired` is the account's own setting, beside that of /staff_policy."
      required: [name, role, enabled, factorRequired, hasFactor, singleSignOn]
      properties: {name: *text, role: {$ref: "#/components/schemas/Role"}, enabled: *flag, factorRequired: *flag, hasFactor: *flag, singleSignOn: *flag}
    NewPassword: {type: object, additionalProperties: false, required: [name, password], properties: {name: *text, password: *text}}
    LoginBody: {type: object, additionalProperties: false, required: [name, password], properties: {name: *text, password: *text, code: *code}}
    PasswordBody: {type: object, additionalProperties: false, required: [old, new], properties: {old: *text, new: *text}}
    MemberBody:
      type: object
      additionalProperties: false
      required: [reason, name, role]
      properties: {reason: *reason, name: *text, role: {$ref: "#/components/schemas/Role"}}
    MemberEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties:
        reason: *reason
        set: {type: object, additionalProperties: false, properties: {role: {$ref: "#/components/schemas/Role"}, enabled: *flag, factorRequired: *flag}}
    Author: {type: object, additionalProperties: false, required: [by, reason], properties: {by: *text, reason: *text}}
    LogLine:
      type: object
      additionalProperties: false
      required: [id, at, by, reason, action, target, before, after]
      properties: {id: *id, at: *time, by: *text, reason: *text, action: *text, target: *text, before: {description: Any JSON.}, after: {description: Any JSON.},
        approvedBy: {type: string, description: "The second person, if it took one."}, requestId: *id,
        currency: {type: string, description: "That of the target, if it has one. A value that names its own currency goes by that."}}
    LogChoices:
      type: object
      additionalProperties: false
      required: [people, actions]
      properties: {people: {type: array, items: *text}, actions: {type: array, items: *text}}
    LogPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/LogLine"}}, next: *id}
    Overview:
      type: object
      additionalProperties: false
      required: [backlogs, held, contradictions, openDisputes, longestMissingSeconds, stuckTransfers, stuckAwards, waitingRequests,
        reportsBehindSeconds, drifted, disputes, earlierAddresses, lateBets, betDebts, producersDown, disputedMarkets]
      properties:
        backlogs: {type: array, items: {$ref: "#/components/schemas/Backlog"}}
        held: {type: boolean, description: "No transfer is being sent, as after a restore."}
        contradictions: *count
        openDisputes: *count
        longestMissingSeconds: *number
        stuckTransfers: *count
        stuckAwards: *count
        lateBets: *count
        betDebts: *count
        producersDown: *count
        disputedMarkets: *count
        waitingRequests: *count
        reportsBehindSeconds: *number
        drifted:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/TablePlayFields"}]
            unevaluatedProperties: false
            required: [gameId, currency]
            properties: {gameId: *text, currency: *text}
        disputes: {type: array, items: {$ref: "#/components/schemas/Dispute"}}
        earlierAddresses: {type: array, items: {$ref: "#/components/schemas/EarlierAddress"}}

    # Games

    ListingFields:
      type: object
      properties: {name: *text, orientation: {type: string, enum: [portrait, landscape, any]}, listed: *flag, jackpotSeed: *amount}
    Game:
      allOf: [{$ref: "#/components/schemas/ListingFields"}]
      unevaluatedProperties: false
      required: [gameId, name, orientation, listed, jackpotSeed, mathId, paytableVersion, stripsVersion, defaults, ownSettings, stopped, merchants]
      properties:
        gameId: *text
        mathId: *id
        paytableVersion: *id
        stripsVersion: *id
        defaults: {$ref: "#/components/schemas/Config"}
        ownSettings: {type: array, items: *id, description: The merchants who do not share the defaults.}
        stopped: {type: boolean, description: It is in maintenance for every merchant.}
        merchants:
          description: Whether each merchant's players can start a round, or the first reason why not.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [merchantId, state]
            properties: {merchantId: *id, state: {type: string, enum: [delisted, stopped, maintenance, no_bet_level, disabled, open]}}
    GameEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {$ref: "#/components/schemas/ListingFields", unevaluatedProperties: false}}
    ConfigFields:
      type: object
      properties: {betLevels: {type: array, items: *amount}, style: *text, mode: {$ref: "openapi-player.yaml#/components/schemas/RtpMode"},
        target: *rate, thresholdBets: *count, referenceBet: *amount, maintenance: *flag,
        currencyLevels: {type: object, additionalProperties: {type: array, items: *amount}, description: "By currency, the levels that replace the scaled ones. An empty list removes them."}}
    Config:
      allOf: [{$ref: "#/components/schemas/ConfigFields"}]
      unevaluatedProperties: false
      required: [betLevels, style, mode, target, thresholdBets, referenceBet, maintenance]
    ConfigEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {$ref: "#/components/schemas/ConfigFields", unevaluatedProperties: false}}
    Style:
      description: The RTPs that its tables state, if they do. `fixed` is that of the table that fixed mode uses.
      type: object
      additionalProperties: false
      required: [name]
      properties: {name: *text, lowest: *rate, highest: *rate, fixed: *rate}
    GameBetMode:
      description: A bet mode, with the base bets that the market leaves it, which may be none. `game` is what its rounds pay back in the long run.
      type: object
      additionalProperties: false
      required: [name, cost, betLevels]
      properties: {name: *text, cost: *count, buys: {$ref: "openapi-player.yaml#/components/schemas/Feature"}, betLevels: {type: array, items: *amount},
        lowest: *rate, highest: *rate, game: *rate}
    Settings:
      description: "`chosen` is what operators set, and `inForce` is that within the bounds of the merchant's market, and in maintenance while the game is stopped."
      type: object
      additionalProperties: false
      required: [chosen, inForce, market, currency, levels, shared, styles, betStep, rebate, returns]
      properties:
        chosen: {$ref: "#/components/schemas/Config"}
        inForce: {$ref: "#/components/schemas/Config"}
        market: {$ref: "openapi-player.yaml#/components/schemas/Market"}
        currency: {type: string, description: "That of `inForce`, `market` and `levels`. `chosen` is in the platform's first."}
        levels: {type: array, items: *amount, description: The bet levels before the market hides any.}
        shared: {type: boolean, description: These are the game's defaults.}
        styles: {type: array, items: {$ref: "#/components/schemas/Style"}}
        betStep: *amount
        betModes: {type: array, items: {$ref: "#/components/schemas/GameBetMode"}}
        rebate: {$ref: "#/components/schemas/Rebate"}
        returns:
          description: What players get back in all, from each VIP level up.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [vipLevel, game, rebate, total]
            properties: {vipLevel: *count, game: *rate, rebate: *rate, total: *rate}
    ReturnFields:
      type: object
      required: [rounds, bets, rtp, rebate, total]
      properties: {rounds: *count, bets: *amount, rtp: *percent, rebate: *percent, total: *percent}
    TablePlayFields:
      allOf: [{$ref: "#/components/schemas/ReturnFields"}]
      required: [table, stripsVersion, share, stated, band, verdict]
      properties: {table: *text, stripsVersion: *id, share: *percent, stated: *percent, band: *percent,
        verdict: {type: string, enum: [in_band, drifted, too_few, unstated]}}
    TablePlay: {allOf: [{$ref: "#/components/schemas/TablePlayFields"}], unevaluatedProperties: false}
    WaterPoint: {type: object, additionalProperties: false, required: [at, level], properties: {at: *time, level: *signedAmount}}
    Play:
      allOf: [{$ref: "#/components/schemas/ReturnFields"}]
      unevaluatedProperties: false
      required: [tables, water, threshold]
      properties:
        tables: {type: array, items: {$ref: "#/components/schemas/TablePlay"}}
        water: {type: array, items: {$ref: "#/components/schemas/WaterPoint"}}
        threshold: *amount
    MathBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [paytable, strips]
      properties: {paytable: &file {type: string, contentEncoding: base64}, strips: *file}

    # Requests, which may need a second person

    StaffRequest:
      type: object
      unevaluatedProperties: false
      required: [id, key, status, at, asked, decided, concerns]
      properties:
        id: *id
        key: *text
        status: {type: string, enum: [waiting, done, rejected, closed]}
        at: *time
        asked: {$ref: "#/components/schemas/Author"}
        decided: {$ref: "#/components/schemas/Author"}
        findings: {$ref: "#/components/schemas/Findings"}
        warnings: *warnings
        concerns:
          type: object
          additionalProperties: false
          properties: {merchantId: *id, merchantName: *text, uid: *id, merchantUid: *text, nickname: *text, frozen: *flag,
            currency: {type: string, description: That of the request's amounts.}}
        others:
          description: They concern the same, and wait or were carried out in the last 24 hours.
          type: array
          items: {$ref: "#/components/schemas/StaffRequest"}
      oneOf:
        - {type: object, required: [kind, details], properties: {kind: {const: math}, details: {$ref: "#/components/schemas/NewMath"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: adjustment}, details: {$ref: "#/components/schemas/Adjustment"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: resolution}, details: {$ref: "#/components/schemas/Resolution"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: free_rounds}, details: {$ref: "#/components/schemas/FreeRoundsDetails"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: move}, details: {$ref: "#/components/schemas/Move"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: tournament}, details: {$ref: "#/components/schemas/TournamentPlan"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: early_end}, details: {$ref: "#/components/schemas/EarlyEnd"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: boards}, details: {$ref: "#/components/schemas/BoardSetup"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: campaign}, details: {$ref: "#/components/schemas/Draft"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: market_result}, details: {$ref: "#/components/schemas/MarketResult"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: bet_decision}, details: {$ref: "#/components/schemas/BetDecision"}}}
        - {type: object, required: [kind, details], properties: {kind: {const: debt}, details: {$ref: "#/components/schemas/DebtClearing"}}}
    RequestPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/StaffRequest"}}, next: *id}
    ApprovalBody:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: *reason
        repeat: {type: boolean, description: A second payment of the same amount to one player is meant.}
        delisted: {type: boolean, description: A new game stays delisted. Otherwise approving its math lists it for every merchant.}
    NewMath:
      type: object
      additionalProperties: false
      required: [gameId, paytableVersion, stripsVersion, paytableSha256, stripsSha256]
      properties: {gameId: *text, paytableVersion: *id, stripsVersion: *id, paytableSha256: *text, stripsSha256: *text}
    Findings:
      description: What the simulation of uploaded math found. Wins are in bets.
      type: object
      additionalProperties: false
      required: [faults, warnings, tables]
      properties:
        faults: {type: array, items: *text}
        warnings: {type: array, items: *text}
        tables:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [table, stated, rounds, rtp, margin, hitRate, volatility, largestWin]
            properties: {table: *text, stated: *percent, exact: *percent, rounds: *count, rtp: *percent, margin: *percent,
              hitRate: *percent, volatility: *number, largestWin: *number}
    Adjustment:
      type: object
      additionalProperties: false
      required: [uid, subject, amount]
      properties: {uid: *id, subject: &subject {type: string, enum: [gift, compensation, adjustment]}, amount: *signedAmount}
    AdjustmentBody:
      description: Only the subject `adjustment` may have a negative amount.
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [subject, amount]
      properties: {subject: *subject, amount: *signedAmount}
    Resolution:
      type: object
      additionalProperties: false
      required: [transferId, outcome, amount, merchant_tx_id]
      properties:
        transferId: *uuid
        outcome: &outcome {type: string, enum: [done, rejected]}
        amount: &booked {type: [integer, "null"], format: int64, minimum: 0, description: In minor units. A rejected deposit has none.}
        merchant_tx_id: *text
        signalled: {type: boolean, description: "It came as a signal in Temporal, where nothing checks the sender's name."}
    ResolutionBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [outcome]
      properties: {outcome: *outcome, amount: *booked, merchant_tx_id: {type: [string, integer]}}
    Move:
      type: object
      additionalProperties: false
      required: [merchantId, from, to]
      properties: {merchantId: *id, from: *text, to: *text}
    MoveBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [from, to]
      properties: {from: *text, to: *text}

    # Players

    PlayerFields:
      type: object
      required: [uid, merchantId, merchantUid, nickname]
      properties: {uid: *id, merchantId: *id, merchantUid: *text, nickname: *text}
    Match:
      allOf: [{$ref: "#/components/schemas/PlayerFields"}]
      unevaluatedProperties: false
      required: [by, currency]
      properties: {by: {type: string, enum: [merchant_uid, uid, round, transfer, newest]}, transferId: *uuid, currency: *text}
    Freeze: {type: object, additionalProperties: false, required: [byMerchant, byStaff], properties: {byMerchant: *flag, byStaff: *flag}}
    KickResult: {type: object, additionalProperties: false, required: [kicked], properties: {kicked: *flag}}
    Erasure:
      type: object
      additionalProperties: false
      required: [alias, erasedAt, stage, frozen]
      properties:
        alias: *text
        erasedAt: *time
        stage: {type: string, enum: [erasing, erased, redacted], description: It is redacted once `slotd redact` has run.}
        frozen: *flag
    ErasureStanding:
      type: object
      additionalProperties: false
      required: [obstacles]
      properties:
        erasure: {$ref: "#/components/schemas/Erasure"}
        obstacles:
          type: array
          items: {type: object, additionalProperties: false, required: [cause, message], properties: {cause: *text, message: *text}}
    Account:
      allOf: [{$ref: "#/components/schemas/PlayerFields"}]
      unevaluatedProperties: false
      required: [currency, realm, freeze, lang, vipLevel, balance, rebateOwed, waitingPayments, games, requests, disputes]
      properties:
        currency: *text
        realm: {type: string, enum: [live, test, demo]}
        freeze: {$ref: "#/components/schemas/Freeze"}
        lang: *text
        vipLevel: *count
        erasedAt: {type: string, format: date-time, description: Set once they have been erased. merchantUid is then an alias.}
        balance: *amount
        rebateOwed: *amount
        waitingPayments: *amount
        games:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [gameId, rounds, bets, wins, lastPlayedAt]
            properties: {gameId: *text, rounds: *count, bets: *amount, wins: *amount, lastPlayedAt: *timeOrNull}
        requests: {type: array, items: {$ref: "#/components/schemas/StaffRequest"}}
        disputes: {type: array, items: {$ref: "#/components/schemas/Dispute"}}
    Session:
      type: object
      additionalProperties: false
      required: [sessionId, gameId, status, reason, createdAt, updatedAt, transfers]
      properties:
        sessionId: *id
        gameId: *text
        status: {type: string, enum: [pending, credited, cashing_out, cashed_out, failed]}
        reason: {type: string, enum: ["", left, kicked, payment, payout, no_balance, rejected, abandoned, restore, adopted], description: Why it ended.}
        seamless: {type: boolean, description: "It asked the merchant for each bet. Those calls are listed with their rounds, and not here."}
        createdAt: *time
        updatedAt: *time
        transfers:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/TransferFields"}]
            unevaluatedProperties: false
            required: [id]
            properties: {id: *uuid, disputed: *flag}
    SessionPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Session"}}, next: *id}
    Round:
      type: object
      additionalProperties: false
      required: [roundId, uid, merchantId, sessionId, gameId, currency, reqId, status, startedAt, settledAt, bet, cost, totalWin, paidWin, revealedStep,
        stripsVersion, table, seed, target, rebateRate, waterLevel, steps, difference, replayUrl, expiresAt]
      properties:
        roundId: *id
        uid: *id
        merchantId: *id
        sessionId: *id
        gameId: *text
        currency: *text
        reqId: *text
        status: {$ref: "openapi-player.yaml#/components/schemas/RoundStatus"}
        startedAt: *time
        settledAt: *timeOrNull
        bet: *amount
        cost: *amount
        mode: {type: string, description: "Only in a bet mode, whose name it is. The bet is then the mode's price."}
        baseBet: *amount
        grantId: *id
        totalWin: *amount
        paidWin: *amount
        revealedStep: *count
        stripsVersion: *id
        table: *text
        seed: *text
        target: *rate
        rebateRate: *rate
        waterLevel: {type: [integer, "null"], format: int64}
        steps: {type: array, items: {$ref: "openapi-player.yaml#/components/schemas/Step"}}
        calls: {type: array, items: {$ref: "#/components/schemas/Transfer"}, description: "Its bet and its win, if a seamless wallet paid for it."}
        difference: {type: string, description: How the round differs when drawn again from its seed. Empty if it does not.}
        replayUrl: *text
        expiresAt: *time

    GameLevels:
      type: object
      additionalProperties: false
      required: [gameId, name, betLevels]
      properties: {gameId: *text, name: *text, betLevels: {type: array, items: *amount}}
    FreeGrant:
      type: object
      additionalProperties: false
      required: [grantId, source, merchant_uid, currency, gameIds, rounds, bet, startsAt, endsAt, createdAt, status, played, left, win, openRounds]
      properties:
        grantId: *id
        source: {type: string, enum: [merchant, staff, lucky_draw]}
        grantKey: *text
        merchant_uid: *text
        currency: *text
        gameIds: {type: array, items: *text}
        rounds: *count
        bet: *amount
        startsAt: *time
        endsAt: *time
        createdAt: *time
        cancelledAt: *time
        status: {type: string, enum: [scheduled, active, completed, cancelled, expired]}
        played: *count
        left: *count
        win: *amount
        openRounds: *count
    FreeGrantPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/FreeGrant"}}, next: *id}
    FreeRoundsBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [gameIds, rounds, bet, days]
      properties: {gameIds: {type: array, items: *text}, rounds: *count, bet: *amount, days: *count}
    FreeRoundsDetails:
      type: object
      additionalProperties: false
      required: [uid, currency, gameIds, rounds, bet, days]
      properties: {uid: *id, currency: *text, gameIds: {type: array, items: *text}, rounds: *count, bet: *amount, days: *count}

    # Transfers

    TransferKind:
      description: |
        The last four are a seamless wallet's. A bet that is not refused is ended by one of the other three.
        A rollback undoes a bet that bought nothing, and a refund the stake of a sports bet that was rejected.
      type: string
      enum: [deposit, cashout, rebate, bet, win, rollback, refund]
    WalletKind: {type: string, enum: [transfer, seamless], description: "That of new sessions. Open sessions, rounds and sports bets keep theirs."}
    TransferFields:
      type: object
      required: [kind, status, amount]
      properties: {kind: {$ref: "#/components/schemas/TransferKind"}, status: {type: string, enum: [new, sent, rejected, done, failed, rolled_back]}, amount: *amount,
        topUp: {type: integer, description: "Only on a deposit that is a top-up: which of its session's it is."}}
    Transfer:
      allOf: [{$ref: "#/components/schemas/TransferFields"}]
      unevaluatedProperties: false
      required: [id, sessionId, uid, merchantId, merchantUid, gameId, currency, attempts, createdAt]
      properties:
        id: *uuid
        sessionId: *id
        uid: *id
        merchantId: *id
        merchantUid: *text
        gameId: *text
        currency: *text
        launchReqId: *text
        forward: {type: integer, description: "Only on a cash-out that a seamless session sent while it was open: which of those it is."}
        roundId: {type: integer, format: int64, description: "Shared by a bet and the call that ends it. It is a slot round's only if that bet is done, and is not for sports."}
        betTransferId: {type: string, description: "The bet that a win, a rollback or a refund ends."}
        grantId: *id
        jackpotWin: {type: integer, format: int64, minimum: 0, description: The part of a win that is a jackpot.}
        calls: {type: array, items: {$ref: "#/components/schemas/Transfer"}, description: "Those that have its roundId, itself too, the bet first. A list leaves them out."}
        merchantTxId: *text
        attempts: *count
        lastError: *text
        createdAt: *time
        triedAt: *time
        nextTryAt: *time
        parked: *flag
        sentTo: {type: string, description: "The wallet URL that it was sent to, and stays with."}
        workflowUrl: *text
        requests: {type: array, items: {$ref: "#/components/schemas/StaffRequest"}, description: "They ask to resolve it, and wait for a second person."}
        dispute: {$ref: "#/components/schemas/Dispute"}
    Backlog:
      allOf: [{$ref: "#/components/schemas/TransferFields"}]
      unevaluatedProperties: false
      required: [merchantId, currency, count, oldestSeconds]
      properties: {merchantId: *id, currency: *text, count: *count, oldestSeconds: *number}
    Dispute:
      description: The merchant's word on a transfer contradicts what slotd has booked.
      type: object
      additionalProperties: false
      required: [transferId, kind, uid, merchantId, merchantUid, currency, at, ourStatus, ourAmount, theirStatus, theirAmount]
      properties:
        transferId: *uuid
        kind: {$ref: "#/components/schemas/TransferKind"}
        uid: *id
        merchantId: *id
        merchantUid: *text
        currency: *text
        at: *time
        ourStatus: {type: string, enum: [done, failed]}
        ourAmount: *amount
        theirStatus: {type: string, enum: [done, rejected, not_found]}
        theirAmount: *amount
        settled: {$ref: "#/components/schemas/Author"}
        settledAt: *time
    EarlierAddress:
      description: |
        A wallet URL that its merchant no longer has, and the calls that still wait for it.
        `owed` is what the transfers come to by currency, and `amount` that in the merchant's first.
        `unconfirmed` counts transfers that were resolved by hand, and are still to be checked with that address.
      type: object
      additionalProperties: false
      required: [merchantId, walletUrl, transfers, owed, amount, goods, unconfirmed]
      properties: {merchantId: *id, walletUrl: *text, transfers: *count, amount: *amount, goods: *count, unconfirmed: *count,
        owed: {type: object, additionalProperties: *amount}}

    # Merchants

    RebateFields:
      type: object
      properties:
        levels:
          type: array
          items: {type: object, additionalProperties: false, required: [vipLevel, rate], properties: {vipLevel: *count, rate: *rate}}
        cap: *rate
    Rebate:
      allOf: [{$ref: "#/components/schemas/RebateFields"}]
      unevaluatedProperties: false
      required: [levels, cap]
    Merchant:
      type: object
      additionalProperties: false
      required: [id, name, currency, test, enabled, walletUrl, walletKind, tokenSeconds, returnUrl, cashierUrl, appSchemes, market, rebate, otherCurrencies, overlapUntil,
        breaker, backlog, earlierAddresses]
      properties:
        id: *id
        name: *text
        enabled: *flag
        walletUrl: *text
        walletKind: {$ref: "#/components/schemas/WalletKind"}
        restoreAwaits: {type: string, enum: [books, exclusions], description: Only while a restore keeps its players out.}
        tokenSeconds: *count
        returnUrl: *text
        cashierUrl: *text
        appSchemes: {type: array, items: *text}
        market: {$ref: "openapi-player.yaml#/components/schemas/Market"}
        rebate: {$ref: "#/components/schemas/Rebate"}
        currency: *text
        test: *flag
        otherCurrencies: {type: array, items: {$ref: "#/components/schemas/OtherCurrency"}}
        overlapUntil: *timeOrNull
        breaker: {type: string, enum: [closed, half_open, probing, open]}
        backlog: {type: array, items: {$ref: "#/components/schemas/Backlog"}}
        earlierAddresses: {type: array, items: {$ref: "#/components/schemas/EarlierAddress"}}
    OtherCurrency:
      description: One of a merchant's currencies beside its first, with the limits that replace the market profile's. 0 is no limit.
      type: object
      additionalProperties: false
      required: [code]
      properties: {code: *text, maxBet: *amount, dailyLossLimit: *amount}
    MerchantBody:
      type: object
      additionalProperties: false
      required: [reason, name, walletUrl]
      properties: {reason: *reason, name: *text, walletUrl: *text, walletKind: {$ref: "#/components/schemas/WalletKind"}, currency: *text, test: *flag}
    MerchantEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties:
        reason: *reason
        set:
          type: object
          additionalProperties: false
          properties:
            enabled: *flag
            walletUrl: *text
            walletKind: {$ref: "#/components/schemas/WalletKind"}
            tokenSeconds: *count
            returnUrl: *text
            cashierUrl: *text
            appSchemes: {type: array, items: *text}
            market: {$ref: "openapi-player.yaml#/components/schemas/MarketFields", unevaluatedProperties: false}
            rebate: {$ref: "#/components/schemas/RebateFields", unevaluatedProperties: false}
            otherCurrencies: {type: array, items: {$ref: "#/components/schemas/OtherCurrency"}}
    RotationBody:
      description: The old secrets go on working for overlapHours.
      type: object
      additionalProperties: false
      required: [reason, overlapHours]
      properties: {reason: *reason, overlapHours: *count}
    Secrets:
      type: object
      additionalProperties: false
      required: [id, requestSecret, walletSecret, overlapUntil]
      properties: {id: *id, requestSecret: *text, walletSecret: *text, overlapUntil: *timeOrNull}
    MerchantStatement:
      type: object
      additionalProperties: false
      required: [merchantId, merchant, currency, decimals, days]
      properties: {merchantId: *id, merchant: *text, currency: *text, decimals: *count, otherCurrencies: {type: array, items: *text},
        days: {type: array, items: {$ref: "#/components/schemas/Day"}}, totals: {$ref: "#/components/schemas/Day"}}
    Day:
      description: The merchant's Day in openapi.yaml, which explains it, with the unpaid wins of open rounds.
      type: object
      additionalProperties: false
      required: [date, final, opening, in, out, bets, wins, prizes, adjustments, closing, tournamentPrizes, boardRewards, drawAwards,
        jackpotContributions, jackpotWins, booked, inFlight, openRounds, freeRounds, sportsStakes, sportsSettledStakes, sportsOpenStakes, sportsReturns,
        sportsDebtsRaised, sportsDebtsRecovered, sportsDebtsCollected, sportsDebtsWrittenOff, sportsDebts]
      properties:
        date: *date
        final: *flag
        opening: *amount
        in: *amount
        out: *amount
        bets: *signedAmount
        wins: *signedAmount
        prizes: *amount
        adjustments: *signedAmount
        closing: *amount
        tournamentPrizes: *amount
        boardRewards: *amount
        drawAwards: *amount
        sportsStakes: *signedAmount
        sportsSettledStakes: *signedAmount
        sportsOpenStakes: *amount
        sportsReturns: *signedAmount
        sportsDebtsRaised: *amount
        sportsDebtsRecovered: *amount
        sportsDebtsCollected: *amount
        sportsDebtsWrittenOff: *signedAmount
        sportsDebts: *amount
        lostPlay: *signedAmount
        jackpotContributions: *amount
        jackpotWins: *amount
        booked: {$ref: "#/components/schemas/TransferTotals"}
        inFlight: {$ref: "#/components/schemas/TransferTotals"}
        freeRounds: {type: object, additionalProperties: false, required: [count, bets, wins], properties: {count: *count, bets: *amount, wins: *amount}}
        openRounds: {type: object, additionalProperties: false, required: [count, bets], properties: {count: *count, bets: *amount,
          winsToSend: *amount, unpaidWins: *amount}}
    TakingsFields:
      description: openapi.yaml explains these, and the fields of revenue and invoices.
      type: object
      required: [bets, wins, revenue, jackpotWins, freeRoundWins]
      properties: {bets: *signedAmount, wins: *signedAmount, revenue: *signedAmount, jackpotWins: *amount, freeRoundWins: *amount}
    DayTakings:
      allOf: [{$ref: "#/components/schemas/TakingsFields"}]
      unevaluatedProperties: false
      required: [date]
      properties: {date: *date}
    Activity:
      type: object
      additionalProperties: false
      required: [currency, decimals, online, days]
      properties: {currency: *text, decimals: *count, online: *count, days: {type: array, items: {$ref: "#/components/schemas/DayTakings"}}}
    GameRevenue:
      allOf: [{$ref: "#/components/schemas/TakingsFields"}]
      unevaluatedProperties: false
      required: [product, gameId]
      properties: {product: {type: string, enum: [slots, sports, lost_play]}, gameId: *text}
    CurrencyRevenue:
      allOf: [{$ref: "#/components/schemas/TakingsFields"}]
      unevaluatedProperties: false
      required: [currency, decimals, games]
      properties: {currency: *text, decimals: *count, games: {type: array, items: {$ref: "#/components/schemas/GameRevenue"}}}
    Revenue:
      type: object
      additionalProperties: false
      required: [merchantId, merchant, from, to, final, currencies]
      properties:
        merchantId: *id
        merchant: *text
        from: *date
        to: *date
        final: *flag
        currencies: {type: array, items: {$ref: "#/components/schemas/CurrencyRevenue"}}
    Bearer: {type: string, enum: [merchant, house, shared]}
    Bearers:
      type: object
      additionalProperties: false
      required: [prizes, gifts, rebates, freeRounds]
      properties:
        prizes: {$ref: "#/components/schemas/Bearer"}
        gifts: {$ref: "#/components/schemas/Bearer"}
        rebates: {$ref: "#/components/schemas/Bearer"}
        freeRounds: {$ref: "#/components/schemas/Bearer"}
    BillingTermsFields:
      type: object
      required: [revenueShare, bearers, freeRoundsCap]
      properties: {revenueShare: *rate, bearers: {$ref: "#/components/schemas/Bearers"}, freeRoundsCap: *rate}
    BillingTerms:
      allOf: [{$ref: "#/components/schemas/BillingTermsFields"}]
      unevaluatedProperties: false
    DatedBillingTerms:
      allOf: [{$ref: "#/components/schemas/BillingTermsFields"}]
      unevaluatedProperties: false
      required: [from]
      properties: {from: *month}
    BillingTermsBody:
      allOf: [{$ref: "#/components/schemas/BillingTermsFields"}]
      unevaluatedProperties: false
      required: [reason, from]
      properties: {reason: *reason, from: *month}
    Billing:
      type: object
      additionalProperties: false
      required: [terms, invoices, open, changeable, thisMonth]
      properties:
        terms: {type: array, items: {$ref: "#/components/schemas/DatedBillingTerms"}}
        invoices: {type: array, items: {$ref: "#/components/schemas/InvoiceSummary"}}
        open: {type: array, items: *month, description: "Those with terms that have begun, and have no invoice."}
        changeable: {type: array, items: *month, description: Those from which terms can be set or withdrawn.}
        thisMonth: *month
    InvoiceDue:
      type: object
      additionalProperties: false
      required: [currency, decimals, due]
      properties: {currency: *text, decimals: *count, due: *signedAmount}
    InvoiceSummary:
      type: object
      additionalProperties: false
      required: [number, merchantId, month, closedAt, sections]
      properties: {number: *text, merchantId: *id, month: *month, closedAt: *time, sections: {type: array, items: {$ref: "#/components/schemas/InvoiceDue"}}}
    Invoice:
      type: object
      additionalProperties: false
      required: [number, merchantId, merchant, month, terms, sections, digest]
      properties:
        number: *text
        merchantId: *id
        merchant: *text
        month: *month
        terms: {$ref: "#/components/schemas/BillingTerms"}
        sections: {type: array, items: {$ref: "#/components/schemas/InvoiceSection"}}
        digest: *text
        closedAt: *time
        obstacle: {type: string, description: Why a preview cannot be closed now.}
    InvoiceCosts:
      type: object
      additionalProperties: false
      required: [prizes, gifts, rebates, freeRounds]
      properties: {prizes: *signedAmount, gifts: *signedAmount, rebates: *signedAmount, freeRounds: *signedAmount}
    InvoiceCorrection:
      type: object
      additionalProperties: false
      required: [corrects, currency, amount, note]
      properties: {corrects: *month, currency: *text, amount: *signedAmount, note: *text}
    InvoiceSection:
      allOf: [{$ref: "#/components/schemas/TakingsFields"}]
      unevaluatedProperties: false
      required: [currency, decimals, games, jackpotContributions, debtsCollected, costs, corrections, lossBroughtForward, freeRoundsOverCap, sharedCosts, houseCosts, netRevenue, lossCarriedForward, share, due]
      properties:
        currency: *text
        decimals: *count
        games: {type: array, items: {$ref: "#/components/schemas/GameRevenue"}}
        jackpotContributions: *amount
        debtsCollected: *amount
        costs: {$ref: "#/components/schemas/InvoiceCosts"}
        corrections: {type: array, items: {$ref: "#/components/schemas/InvoiceCorrection"}}
        lossBroughtForward: *amount
        freeRoundsOverCap: *amount
        sharedCosts: *signedAmount
        houseCosts: *signedAmount
        netRevenue: *signedAmount
        lossCarriedForward: *amount
        share: *amount
        due: *signedAmount
    CloseMonthBody:
      type: object
      additionalProperties: false
      required: [reason]
      properties: {reason: *reason, digest: {type: string, description: "That of a preview. If the invoice would differ, the answer is 409."}}
    InvoiceCorrectionBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [currency, amount, note]
      properties: {currency: *text, amount: *signedAmount, note: {type: string, minLength: 1, maxLength: 200}}
    MonthSettlement:
      type: object
      additionalProperties: false
      required: [month, final, invoices, open, jackpots]
      properties:
        month: *month
        final: *flag
        invoices: {type: array, items: {$ref: "#/components/schemas/InvoiceSummary"}}
        open: {type: array, items: *id, description: The merchants with terms and no invoice yet.}
        jackpots: {type: array, items: {$ref: "#/components/schemas/JackpotSettlement"}}
    JackpotShare:
      type: object
      additionalProperties: false
      required: [merchantId, contributions, wins]
      properties: {merchantId: *id, contributions: *amount, wins: *amount}
    JackpotSettlement:
      description: The pools grew by growth and fractions. growth = contributions - wins + seedMoney - unpaid.
      type: object
      additionalProperties: false
      required: [currency, decimals, merchants, contributions, wins, seedMoney, unpaid, growth, fractions]
      properties:
        currency: *text
        decimals: *count
        merchants: {type: array, items: {$ref: "#/components/schemas/JackpotShare"}}
        contributions: *amount
        wins: *amount
        seedMoney: *amount
        unpaid: *signedAmount
        growth: *signedAmount
        fractions: {type: integer, format: int64, description: "In 1/10000 of a minor unit."}
    TransferTotals:
      description: The last four are a seamless wallet's, and are left out at zero.
      type: object
      additionalProperties: false
      required: [deposits, cashouts, rebates]
      properties:
        deposits: &total {type: object, additionalProperties: false, required: [count, amount], properties: {count: *count, amount: *amount}}
        cashouts: *total
        rebates: *total
        bets: *total
        wins: *total
        rollbacks: *total
        refunds: *total

    # Tournaments and daily boards

    EntrantFields:
      description: Somebody on a list. Other players see only the name, which is masked.
      type: object
      required: [name, uid, merchant_uid]
      properties: {name: *text, uid: *id, merchant_uid: *text}
    TournamentPlan:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/TournamentPlanFields"}]
      unevaluatedProperties: false
      required: [currency]
      properties: {currency: *text}
    TournamentBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}, {$ref: "openapi-player.yaml#/components/schemas/TournamentPlanFields"}]
      unevaluatedProperties: false
    Tournament: {allOf: [{$ref: "openapi-player.yaml#/components/schemas/TournamentFields"}], unevaluatedProperties: false}
    TournamentPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Tournament"}}, next: *id}
    Standings:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/TournamentFields"}]
      unevaluatedProperties: false
      required: [top]
      properties:
        top:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/EntrantFields"}, {$ref: "openapi-player.yaml#/components/schemas/RankingFields"}]
            unevaluatedProperties: false
        workflowUrl: *text
        earlyEnd: {$ref: "#/components/schemas/StaffRequest", description: The request to settle it now that waits for a second person.}
    EarlyEnd:
      type: object
      additionalProperties: false
      required: [tournamentId, merchantId, currency, name, firstPrize]
      properties: {tournamentId: *id, merchantId: *id, currency: *text, name: *text, firstPrize: *amount}
    SettleBody:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: *reason
        mayWait: {type: boolean, description: "A request that waits is answered with 200. Without this it is made too, but the answer is 409."}
        approves: {type: integer, format: int64, description: "With mayWait: the colleague's request that this approves. Any other goes on waiting."}
    SettleResult: {type: object, additionalProperties: false, properties: {request: {$ref: "#/components/schemas/StaffRequest"}}}
    BoardSetup:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/BoardRulesFields"}]
      unevaluatedProperties: false
      required: [merchantId, currency]
      properties: {merchantId: *id, currency: *text}
    BoardRulesBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}, {$ref: "openapi-player.yaml#/components/schemas/BoardRulesFields"}]
      unevaluatedProperties: false
      properties: {currency: {type: string, description: "The default is the merchant's first."}}
    Board:
      type: object
      additionalProperties: false
      required: [board, top]
      properties:
        board: {$ref: "openapi-player.yaml#/components/schemas/BoardKind"}
        top:
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/EntrantFields"}, {$ref: "openapi-player.yaml#/components/schemas/BoardPlaceFields"}]
            unevaluatedProperties: false
    BoardDay:
      description: A day without boards has no `rules`. `nextRules`, if any were ever set, are those of days on which nobody has made an attempt yet.
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/BoardDayFields"}]
      unevaluatedProperties: false
      required: [boards]
      properties:
        boards: {type: array, items: {$ref: "#/components/schemas/Board"}}
        nextRules: {$ref: "openapi-player.yaml#/components/schemas/BoardRules"}
    NoteBody:
      type: object
      additionalProperties: false
      required: [reason, text]
      properties: {reason: *reason, text: *text, withdrawsReplay: *flag}

    # The lucky draw, whose plan lucky-draw.md explains. A missing stock is no limit.

    Sku:
      type: object
      additionalProperties: false
      required: [code, name, draws]
      properties: {code: *text, name: *text, draws: *count, price: *count, stock: *count}
    EarningRule:
      type: object
      additionalProperties: false
      required: ["on"]
      properties: {"on": {type: string, enum: [check_in, turnover, event]}, kind: *text, per: *amount, points: *count, sku: *text}
    PlayerList: {type: object, additionalProperties: false, properties: {players: {type: array, items: *text}, award: *text}}
    PointsTier:
      type: object
      additionalProperties: false
      required: [points, awards]
      properties: {points: *count, awards: {type: array, items: *text}}
    Prize:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/AwardLabel"}]
      unevaluatedProperties: false
      required: [weight]
      properties: {weight: *count, stock: *count, cost: *amount, tree: *text}
    TreeNode:
      type: object
      additionalProperties: false
      required: [id]
      properties: {id: *text, check: {type: string, enum: [draws_today, draws_total, in_stock]}, atLeast: *count, "yes": *text, "no": *text, give: *text}
    Tree:
      type: object
      additionalProperties: false
      required: [name, nodes]
      properties: {name: *text, nodes: {type: array, items: {$ref: "#/components/schemas/TreeNode"}}}
    CampaignPlanFields:
      type: object
      required: [name, endsAt, quota, awards, fallback]
      properties:
        name: *text
        startsAt: *time
        endsAt: *time
        quota: {$ref: "openapi-player.yaml#/components/schemas/Quota"}
        freeDaily: *count
        skus: {type: array, items: {$ref: "#/components/schemas/Sku"}}
        rules: {type: array, items: {$ref: "#/components/schemas/EarningRule"}}
        blacklist: {$ref: "#/components/schemas/PlayerList"}
        whitelist: {$ref: "#/components/schemas/PlayerList"}
        tiers: {type: array, items: {$ref: "#/components/schemas/PointsTier"}}
        awards: {type: array, items: {$ref: "#/components/schemas/Prize"}}
        trees: {type: array, items: {$ref: "#/components/schemas/Tree"}}
        fallback: *text
    CampaignPlan:
      allOf: [{$ref: "#/components/schemas/CampaignPlanFields"}]
      unevaluatedProperties: false
      required: [freeDaily, skus, rules, tiers, trees]
    Draft:
      description: A plan for a new campaign, or for one that is at the given version.
      type: object
      additionalProperties: false
      required: [merchantId, currency, plan]
      properties: {merchantId: *id, currency: *text, campaignId: *id, version: *count, plan: {$ref: "#/components/schemas/CampaignPlan"}}
    CampaignBody:
      description: A Draft, whose plan may leave out what is empty. Without a currency a new one has the merchant's first. It can never change.
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [merchantId, plan]
      properties: {merchantId: *id, currency: *text, campaignId: *count, version: *count,
        plan: {$ref: "#/components/schemas/CampaignPlanFields", unevaluatedProperties: false}}
    CampaignStatusBody:
      type: object
      additionalProperties: false
      required: [reason, status]
      properties: {reason: *reason, status: {type: string, enum: [open, paused, ended]}}
    Campaign:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/CampaignFields"}]
      unevaluatedProperties: false
      required: [rules]
      properties: {rules: {type: array, items: {$ref: "#/components/schemas/EarningRule"}}}
    CampaignPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Campaign"}}, next: *id}
    Stock:
      type: object
      additionalProperties: false
      required: [code, used, cost]
      properties: {code: *text, total: *count, used: *count, cost: *amount}
    CampaignReport:
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/CampaignFields"}]
      unevaluatedProperties: false
      required: [rules, version, plan, draws, expectedCost, cost, awardStock, skuStock]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/EarningRule"}}
        version: *id
        plan: {$ref: "#/components/schemas/CampaignPlan"}
        draws: *count
        expectedCost: {type: number, description: "What the draws so far would cost on average, in minor units."}
        cost: *amount
        awardStock: {type: array, items: {$ref: "#/components/schemas/Stock"}}
        skuStock: {type: array, items: {$ref: "#/components/schemas/Stock"}}
    Delivery:
      description: An award, and how far it has come. Only /awards gives a workflowUrl.
      allOf: [{$ref: "openapi-player.yaml#/components/schemas/AwardFields"}]
      unevaluatedProperties: false
      required: [reqId, campaignId, merchantId, currency, uid, merchant_uid, wheel, picked, attempts, lastError]
      properties: {reqId: *text, campaignId: *id, merchantId: *id, currency: *text, uid: *id, merchant_uid: *text, wheel: *text, picked: *text,
        attempts: *count, lastError: *text, nextTryAt: *time, sentTo: *text, workflowUrl: *text}
    DeliveryPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Delivery"}}, next: *id}
    DrawEntry:
      type: object
      additionalProperties: false
      required: [id, campaignId, at, cause, detail, points, draws]
      properties: {id: *id, campaignId: *id, at: *time, cause: {type: string, enum: [check_in, turnover, event, purchase, draw, award]},
        detail: *text, points: *integer, draws: *integer, sku: *text, units: *integer}
    DrawEntryPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/DrawEntry"}}, next: *id}

    # The book of fixed-odds bets, whose rules sports.md explains

    BookSettingsFields:
      type: object
      properties: {liabilityLimit: *amount, maxReturn: *amount, liveDelaySeconds: *count, ticketDeadlineSeconds: *count, payLiveResults: *flag}
    BookSettings:
      allOf: [{$ref: "#/components/schemas/BookSettingsFields"}]
      unevaluatedProperties: false
      required: [liabilityLimit, maxReturn, liveDelaySeconds, ticketDeadlineSeconds, payLiveResults]
    BookEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {$ref: "#/components/schemas/BookSettingsFields", unevaluatedProperties: false}}
    Book:
      type: object
      additionalProperties: false
      required: [settings, hasProvider, producers, disputes, liabilities]
      properties:
        settings: {$ref: "#/components/schemas/BookSettings"}
        hasProvider: {type: boolean, description: Tickets have somewhere to go.}
        producers: {type: array, items: {$ref: "#/components/schemas/Producer"}}
        disputes: {type: array, items: {$ref: "#/components/schemas/DisputedMarket"}, description: The oldest 100.}
        liabilities: {type: array, items: {$ref: "#/components/schemas/Liability"}, description: The largest 50.}
    Producer:
      description: One source within the feed. Its markets take no bets unless it is up.
      type: object
      additionalProperties: false
      required: [producer, state, aliveAt, marketsWait]
      properties:
        producer: &producer {type: integer, description: "The feed's number for it. It is -1 for staff, and 0 in a message that names none."}
        state: {type: string, enum: [new, up, silent, recovering]}
        aliveAt: *time
        marketsWait: {type: boolean, description: "It is not up, and players are shown a market that it priced."}
    DisputedMarket:
      type: object
      additionalProperties: false
      required: [eventId, event, marketId, market]
      properties: {eventId: *id, event: *text, marketId: *id, market: *text}
    SelectionNames:
      type: object
      additionalProperties: false
      required: [event, market, outcome]
      properties: {event: *text, market: *text, outcome: *text}
    Liability:
      description: What the open bets on an outcome could win, beyond their stakes.
      type: object
      additionalProperties: false
      required: [outcomeId, eventId, marketId, names, currency, amount, limit]
      properties: {outcomeId: *id, eventId: *id, marketId: *id, names: {$ref: "#/components/schemas/SelectionNames"}, currency: *text, amount: *amount, limit: *amount}
    SportsTermsFields:
      type: object
      properties:
        enabled: *flag
        acceptance: &decider {type: string, enum: [local, provider]}
        debtPolicy: &debtPolicy {type: string, enum: [review, recover]}
    SportsTerms:
      allOf: [{$ref: "#/components/schemas/SportsTermsFields"}]
      unevaluatedProperties: false
      required: [enabled, acceptance, debtPolicy]
    SportsTermsEdit:
      type: object
      additionalProperties: false
      required: [reason, set]
      properties: {reason: *reason, set: {$ref: "#/components/schemas/SportsTermsFields", unevaluatedProperties: false}}
    SportsAccount:
      description: "`reserved` is the stakes of bets that wait for a decision or a release, and `atStake` those of accepted bets that are not settled."
      type: object
      additionalProperties: false
      required: [currency, openBets, reserved, atStake]
      properties:
        currency: *text
        openBets: *count
        reserved: *amount
        atStake: *amount
        debt: {type: object, additionalProperties: false, required: [amount, policy], properties: {amount: *amount, policy: *debtPolicy}}

    # Events, markets and their results

    EventFields:
      type: object
      required: [eventId, name, sport, tournament, startsAt, phase, score, clock, feedId, shown, byHand]
      properties: {eventId: *id, name: *text, sport: *text, tournament: *text, startsAt: *timeOrNull,
        phase: {type: string, enum: [upcoming, live, ended]}, score: *text, clock: *text, feedId: *text, shown: *flag, byHand: *flag}
    EventSummary: {allOf: [{$ref: "#/components/schemas/EventFields"}], unevaluatedProperties: false}
    EventPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/EventSummary"}}, next: *id}
    EventBook:
      allOf: [{$ref: "#/components/schemas/EventFields"}]
      unevaluatedProperties: false
      required: [markets, messages, settling, requests]
      properties:
        markets: {type: array, items: {$ref: "#/components/schemas/MarketBook"}}
        messages: {type: array, items: {$ref: "#/components/schemas/FeedMessage"}, description: Those that its markets' claims name.}
        settling: {type: boolean, description: Some of its bets have not been held against the latest results yet.}
        workflowUrl: *text
        requests: &waiting {type: array, items: {$ref: "#/components/schemas/StaffRequest"}, description: Those about it that wait for a second person.}
    MarketBook:
      type: object
      additionalProperties: false
      required: [marketId, name, type, specifiers, producer, closure, held, disputed, limit, ownLimit, outcomes, claims]
      properties:
        marketId: *id
        name: *text
        type: *integer
        specifiers: *text
        producer: *producer
        closure:
          description: Why it takes no bets. Empty if it does.
          type: string
          enum: ["", inactive, suspended, handed_over, settled, cancelled, held, feed_down, event_ended, event_started, unnamed]
        held: *flag
        disputed: *flag
        limit: *amount
        ownLimit: {type: boolean, description: The limit is not the book's.}
        outcomes: {type: array, items: {$ref: "#/components/schemas/OutcomeBook"}}
        claims: {type: array, items: {$ref: "#/components/schemas/Claim"}}
    OutcomeBook:
      description: "`active` says that its odds are offered while the market is open. Its ruling leaves cancels out, since they go by the time of each bet."
      type: object
      additionalProperties: false
      required: [outcomeId, feedId, name, odds, active, open, liability, liabilities, ruling]
      properties: {outcomeId: *id, feedId: *text, name: *text, odds: *odds, active: *flag, open: *flag,
        liability: {type: integer, format: int64, minimum: 0, description: That of the live bets in the platform's first currency.},
        liabilities: {type: array, items: {$ref: "#/components/schemas/Exposure"}},
        ruling: {$ref: "#/components/schemas/Ruling"}}
    Exposure:
      description: An outcome's liability in one currency, from all live bets or from those of one test merchant.
      type: object
      additionalProperties: false
      required: [currency, amount, limit]
      properties: {currency: *text, testMerchantId: *id, amount: *amount, limit: *amount}
    OutcomeStakes:
      description: The bets on an outcome in one currency, live or of test merchants, that were not rejected. An accumulator counts whole. `returned` is by the settlements that stand.
      type: object
      additionalProperties: false
      required: [outcomeId, currency, bets, stakes, possibleReturn, returned]
      properties: {outcomeId: *id, currency: *text, test: *flag, bets: *count, stakes: *amount, possibleReturn: *amount, returned: *amount}
    OutcomeResult:
      description: "`void` is the share of the stake that is given back, and `deadHeat` the share of a win that is paid."
      type: object
      additionalProperties: false
      required: [won, void, deadHeat]
      properties: {won: *flag, void: *share, deadHeat: *share}
    Standing: {type: string, enum: [undecided, unconfirmed, disputed, decided, refunded]}
    Ruling:
      description: What a market's claims come to for one outcome, and the message that gave the result.
      type: object
      additionalProperties: false
      required: [standing]
      properties: {standing: {$ref: "#/components/schemas/Standing"}, result: {$ref: "#/components/schemas/OutcomeResult"}, messageId: *id}
    ClaimKind: {type: string, enum: [bet_settlement, rollback_bet_settlement, bet_cancel, rollback_bet_cancel]}
    Claim:
      description: What one message says of one market's result. It names outcomes by their ids in the feed. Its times are Unix milliseconds.
      type: object
      additionalProperties: false
      required: [messageId, kind, producer, timestamp]
      properties:
        messageId: *id
        kind: {$ref: "#/components/schemas/ClaimKind"}
        producer: *producer
        timestamp: *integer
        results: {type: object, additionalProperties: {$ref: "#/components/schemas/OutcomeResult"}}
        confirmed: *flag
        pays: {type: boolean, description: "It is confirmed, or came while live results were paid."}
        outcomes: {type: array, items: *text, description: "Those whose settlement is rolled back, if not all."}
        from: *integer
        until: *integer
    FeedMessage:
      description: A stored message, without its body. Its sender is `feed`, or a member of staff.
      type: object
      additionalProperties: false
      required: [messageId, kind, producer, timestamp, sender, receivedAt]
      properties: {messageId: *id, kind: *text, producer: *producer, timestamp: *integer, sender: *text, receivedAt: *time}
    FeedMessagePage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/FeedMessage"}}, next: *id}
    Translated:
      description: A name in English and in Chinese. Without the Chinese, the English stands in.
      type: object
      additionalProperties: false
      required: [en]
      properties: {en: *text, zh: *text}
    EventBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [name, startsAt]
      properties:
        name: {$ref: "#/components/schemas/Translated"}
        sport: {$ref: "#/components/schemas/Translated"}
        tournament: {$ref: "#/components/schemas/Translated"}
        startsAt: *time
    AddedEvent: {type: object, additionalProperties: false, required: [eventId], properties: {eventId: *id}}
    StartBody: {type: object, additionalProperties: false, required: [reason, startsAt], properties: {reason: *reason, startsAt: *time}}
    MarketBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [name, outcomes]
      properties:
        name: {$ref: "#/components/schemas/Translated"}
        outcomes:
          type: array
          minItems: 2
          maxItems: 200
          items: {type: object, additionalProperties: false, required: [name, odds], properties: {name: {$ref: "#/components/schemas/Translated"}, odds: *odds}}
    TradeBody:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: *reason
        held: {type: boolean, description: "Holds the market whatever the feed says, or frees it. Without it, that stays as it is."}
        prices:
          description: They replace all of its odds, and close the outcomes that they leave out.
          type: array
          items: {type: object, additionalProperties: false, required: [outcomeId, odds], properties: {outcomeId: *id, odds: *odds}}
    LimitBody:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: *reason
        limit: {type: [integer, "null"], format: int64, minimum: 0, description: "In minor units, for each outcome. Without one, the book's applies."}
    GivenResult:
      description: An OutcomeResult, whose `void` is 0 and `deadHeat` 1 unless they are given.
      type: object
      additionalProperties: false
      required: [outcomeId, won]
      properties: {outcomeId: *id, won: *flag, void: *share, deadHeat: *share}
    VerdictFields:
      type: object
      required: [kind, seenClaims]
      properties:
        kind: {$ref: "#/components/schemas/ClaimKind"}
        results: {type: array, items: {$ref: "#/components/schemas/GivenResult"}, description: A settlement's. An outcome that they leave out stays as it is.}
        from: {type: string, format: date-time, description: "A cancel, or its rollback, concerns only the bets placed from then."}
        until: *time
        seenClaims: {type: integer, minimum: 0, description: "How many claims the market had when its asker looked. With any other number now, it is a 409."}
    VerdictBody:
      description: Asking for a settlement, or for a cancel without `until`, holds the market until somebody frees it.
      allOf: [{$ref: "#/components/schemas/KeyedFields"}, {$ref: "#/components/schemas/VerdictFields"}]
      unevaluatedProperties: false
    MarketResult:
      allOf: [{$ref: "#/components/schemas/VerdictFields"}]
      unevaluatedProperties: false
      required: [eventId, marketId, names]
      properties:
        eventId: *id
        marketId: *id
        names:
          description: As they were when it was asked for. The outcomes are those of `results`, in the same order.
          type: object
          additionalProperties: false
          required: [event, market, outcomes]
          properties: {event: *text, market: *text, outcomes: {type: array, items: *text}}

    # Bets

    BetResult: {type: string, enum: [won, lost, void, partial]}
    BetLeg:
      description: Its standing and result are its market's now, which the bet may be a moment behind.
      type: object
      additionalProperties: false
      required: [outcomeId, eventId, names, askedOdds, odds, standing]
      properties: {outcomeId: *id, eventId: *id, names: {$ref: "#/components/schemas/SelectionNames"}, askedOdds: *odds, odds: *odds,
        standing: {$ref: "#/components/schemas/Standing"}, result: {$ref: "#/components/schemas/OutcomeResult"}}
    BetOperationFields:
      description: "`wallet` and `debt` are the changes that it made in the player's balance and in their debt."
      type: object
      required: [number, kind, at, amount, wallet, debt]
      properties:
        number: *id
        kind: {type: string, enum: [reserve, capture, reject, release, settle, reverse, recover, collect, write_off, reinstate]}
        at: *time
        amount: *amount
        wallet: *signedAmount
        debt: *signedAmount
        result: {$ref: "#/components/schemas/BetResult"}
        reverses: *id
    BetRecord:
      description: An operation, with what it went by. `by` is a member of staff, or `provider`.
      allOf: [{$ref: "#/components/schemas/BetOperationFields"}]
      unevaluatedProperties: false
      required: [basis]
      properties:
        basis: {type: object, additionalProperties: false, properties: {legs: {type: array, items: {$ref: "#/components/schemas/Ruling"}}, by: *text, reason: *text}}
    ListedBetFields:
      type: object
      required: [betId, reqId, placedAt, stake, currency, possibleReturn, maxReturn, oddsChange, rulesVersion, placement, funds, settlement,
        version, returned, debt, legs, operations, merchantId, uid, merchantUid]
      properties:
        betId: *id
        reqId: *text
        placedAt: *time
        stake: *amount
        currency: *text
        possibleReturn: *amount
        maxReturn: *amount
        oddsChange: {type: string, enum: [none, higher, any]}
        rulesVersion: *id
        placement: &placement {type: string, enum: [pending, accepted, rejected]}
        funds: {type: string, enum: [reserved, captured, released]}
        settlement: {type: string, enum: [awaiting, ready, applied, correction_pending]}
        version: *id
        rejectedFor: *text
        result: {$ref: "#/components/schemas/BetResult"}
        returned: *amount
        debt: *amount
        legs: {type: array, items: {$ref: "#/components/schemas/BetLeg"}}
        operations: {type: array, items: {allOf: [{$ref: "#/components/schemas/BetOperationFields"}], unevaluatedProperties: false}}
        merchantId: *id
        uid: *id
        merchantUid: *text
        test: {type: boolean, description: Its merchant is a test one.}
    ListedBet: {allOf: [{$ref: "#/components/schemas/ListedBetFields"}], unevaluatedProperties: false}
    ListedBetPage:
      type: object
      additionalProperties: false
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/ListedBet"}}, next: *id}
    BetDossier:
      allOf: [{$ref: "#/components/schemas/ListedBetFields"}]
      unevaluatedProperties: false
      required: [ticketId, decider, writtenOff, records, sources, messages, commands, requests]
      properties:
        ticketId: *text
        decider: *decider
        writtenOff: *amount
        ticket: {$ref: "#/components/schemas/Ticket"}
        pending: {$ref: "#/components/schemas/PendingBet"}
        records: {type: array, items: {$ref: "#/components/schemas/BetRecord"}}
        sources: {type: array, items: {$ref: "#/components/schemas/LegSource"}, description: One for each leg.}
        messages: {type: array, items: {$ref: "#/components/schemas/FeedMessage"}, description: Those that the sources name.}
        commands: {type: array, items: {$ref: "#/components/schemas/BetCommand"}}
        requests: *waiting
    LegSource:
      description: Where a leg's odds and results came from.
      type: object
      additionalProperties: false
      required: [marketId, feed, pricedBy, claims]
      properties:
        marketId: *id
        feed:
          type: object
          additionalProperties: false
          required: [event, market, specifiers, outcome]
          properties: {event: *text, market: *integer, specifiers: *text, outcome: *text}
        pricedBy: *id
        claims: {type: array, items: {$ref: "#/components/schemas/Claim"}}
    BetCommand:
      description: A request that was carried out, and the message or the operation that it made. `approved` is empty if it needed no second person.
      type: object
      additionalProperties: false
      required: [requestId, asked, approved]
      properties: {requestId: *id, asked: {$ref: "#/components/schemas/Author"}, approved: {$ref: "#/components/schemas/Author"}, messageId: *id, operation: *id}
    Ticket:
      description: The calls to the provider about a bet. `answer` is its last clear one, and `reference` its own id for the ticket.
      type: object
      additionalProperties: false
      required: [ticketId, url, attempts, sentAt, cancelSentAt, answer, answeredAt, reference, lastError]
      properties: {ticketId: *text, url: *text, attempts: *count, sentAt: *timeOrNull, cancelSentAt: *timeOrNull,
        answer: {type: string, enum: ["", pending, accepted, rejected, cancelled]}, answeredAt: *timeOrNull, reference: *text, lastError: *text}
    PendingBet:
      type: object
      additionalProperties: false
      required: [betId, merchantId, uid, merchantUid, stake, currency, placedAt, placement, decider, late, attempts, lastError, cancelling,
        nextTryAt, waitMs, requests]
      properties: {betId: *id, merchantId: *id, uid: *id, merchantUid: *text, stake: *amount, currency: *text, placedAt: *time,
        placement: *placement, decider: *decider, late: *flag, attempts: *count, lastError: *text, cancelling: *flag,
        nextTryAt: *timeOrNull, waitMs: *count, workflowUrl: *text, requests: *waiting}
    BetDecisionBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [outcome]
      properties: {outcome: &decision {type: string, enum: [accepted, rejected]}}
    BetDecision:
      type: object
      additionalProperties: false
      required: [betId, merchantId, uid, currency, outcome]
      properties: {betId: *id, merchantId: *id, uid: *id, currency: *text, outcome: *decision}
    DebtBody:
      allOf: [{$ref: "#/components/schemas/KeyedFields"}]
      unevaluatedProperties: false
      required: [kind, amount]
      properties: {kind: &clearing {type: string, enum: [collect, write_off]}, amount: *amount}
    DebtClearing:
      type: object
      additionalProperties: false
      required: [betId, merchantId, uid, currency, kind, amount]
      properties: {betId: *id, merchantId: *id, uid: *id, currency: *text, kind: *clearing, amount: *amount}
