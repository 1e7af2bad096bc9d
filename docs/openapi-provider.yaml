openapi: 3.1.0
info:
  title: slotd sports provider API
  version: "1"
  license: {name: MIT, identifier: MIT}
  description: |
    The route to which a provider sends its feed, and under `webhooks` those that it serves if it accepts bets.
    integrate/sports-provider.md is the guide, and describes the XML.

    Every call is a POST, signed per Standard Webhooks. Ignore the fields that you do not know.
servers:
  - url: "{publicUrl}"
    variables:
      publicUrl: {default: "http://127.0.0.1:8080", description: The operator's SLOTD_PUBLIC_URL.}
security:
  - {webhookId: [], webhookTimestamp: [], webhookSignature: []}
tags:
  - {name: Feed, description: "Odds and results, signed with SLOTD_SPORTS_FEED_SECRET."}
  - {name: Tickets, description: "Calls to you, signed with SLOTD_SPORTS_TICKET_SECRET. slotd waits 3 s, follows no redirect and reads up to 16 KiB."}

paths:
  /sports/feed:
    post:
      operationId: feed
      tags: [Feed]
      summary: Send one message
      description: A message that comes again changes nothing, so send it until it gets a 200.
      requestBody:
        required: true
        content:
          application/xml:
            schema: {type: string, description: "One message, of at most 8 MiB."}
            example: <alive product="1" timestamp="1904497510000" subscribed="1"/>
      responses:
        "200":
          description: The message is stored and applied.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Receipt"}
        "400": {$ref: "#/components/responses/Error", description: "bad_request: the message is malformed. The error names the place and the cause."}
        "401": {$ref: "#/components/responses/Error", description: "bad_signature: it is missing, wrong or stale."}
        "404": {$ref: "#/components/responses/Error", description: "not_found: the operator has set no feed secret."}
        "408": {$ref: "#/components/responses/Error", description: "too_slow: the body arrived too slowly. Send it again."}
        "413": {$ref: "#/components/responses/Error", description: "too_large: the body is over 8 MiB."}
        "500": {$ref: "#/components/responses/Error", description: "internal: a fault in slotd. Send the message again."}
        "503": {$ref: "#/components/responses/Error", description: "unavailable: the message may have been applied. Send it again."}

webhooks:
  ticket:
    post:
      operationId: ticket
      tags: [Tickets]
      summary: Decide a bet
      description: |
        Sent to `{ticket URL}/ticket`. Accept at the odds sent, or reject.
        Sent again, it asks what you decided, and must get the same decision.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Ticket"
              properties:
                action: {const: ticket}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Unknown"}

  cancel:
    post:
      operationId: cancel
      tags: [Tickets]
      summary: Withdraw a ticket
      description: |
        Sent to `{ticket URL}/cancel` once the deadline has passed, until it is answered cancelled, rejected or accepted.
        Accepted refuses the cancel, for good. Remember a cancel of an unknown ticket, and answer cancelled if the ticket then arrives.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Ticket"
              properties:
                action: {const: cancel}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Unknown"}

components:
  securitySchemes:
    webhookId: {type: apiKey, in: header, name: webhook-id, description: Any text that is new for each call.}
    webhookTimestamp: {type: apiKey, in: header, name: webhook-timestamp, description: "Unix seconds, within 5 minutes of the receiver's clock."}
    webhookSignature: {type: apiKey, in: header, name: webhook-signature, description: As in openapi.yaml.}

  responses:
    Error:
      description: An error.
      content:
        application/json:
          schema: {$ref: "openapi.yaml#/components/schemas/Error"}
    Answer:
      description: Your word on the ticket.
      content:
        application/json:
          schema:
            oneOf:
              - $ref: "#/components/schemas/Accepted"
              - $ref: "#/components/schemas/NotAccepted"
    Unknown:
      description: |
        Any other answer, or none, leaves the ticket undecided. So does another `ticket_id`, or an acceptance of another stake or currency.
        slotd keeps the stake reserved, and asks again.

  schemas:
    Receipt:
      type: object
      required: [messageId, repeat, recover]
      properties:
        messageId: {type: integer, description: slotd's number for the message. A repeat has that of its first copy.}
        repeat: {type: boolean, description: "It had come before, and changed nothing."}
        recover:
          type: boolean
          description: This producer's markets are suspended until it has sent again what changed or was missed, and then snapshot_complete.
    Ticket:
      type: object
      required: [action, ticket_id, merchant_id, player_id, stake, currency, placed_at, legs]
      properties:
        action: {type: string, description: "The route's name, since the path is not signed."}
        ticket_id: {type: string, format: uuid}
        merchant_id: {type: integer}
        player_id: {type: integer, description: slotd's own number for the player.}
        stake: {type: integer, minimum: 1, description: In minor units.}
        currency: {type: string, examples: [USD]}
        placed_at: {type: string, format: date-time}
        test: {type: boolean, const: true, description: "Present only if the merchant is a test one, whose money is not real."}
        legs:
          type: array
          minItems: 1
          maxItems: 20
          items: {$ref: "#/components/schemas/Leg"}
    Leg:
      type: object
      required: [event_id, market_id, specifiers, outcome_id, odds]
      properties:
        event_id: {type: string, maxLength: 64}
        market_id: {type: integer}
        specifiers: {type: string, maxLength: 255, description: "Sorted by name, and empty if there are none.", examples: ["half=1|total=2.5"]}
        outcome_id: {type: string, maxLength: 128}
        odds: {type: integer, minimum: 10001, description: "Decimal odds times 10,000: 19000 is 1.90."}
    Accepted:
      type: object
      required: [ticket_id, status, stake, currency]
      properties:
        ticket_id: {type: string}
        status: {type: string, const: accepted}
        stake: {type: integer, description: The ticket's.}
        currency: {type: string, description: The ticket's.}
        provider_ticket_id: {type: [string, integer], description: Your own id for it.}
    NotAccepted:
      type: object
      required: [ticket_id, status]
      properties:
        ticket_id: {type: string}
        status: {type: string, enum: [pending, rejected, cancelled]}
        reason: {type: string}
