# Prometheus alert rules. docs/operate/runbook.md has an entry under each alert's name.
groups:
  - name: slotd
    rules:
      - alert: SlotdTransferStuck
        expr: max by (merchant, kind) (slotd_transfers_oldest_seconds) > 600
        labels: {severity: page}
        annotations:
          summary: "A {{ $labels.kind }} of merchant {{ $labels.merchant }} has been unfinished for over 10 minutes."

      - alert: SlotdCreditRejected
        expr: max by (merchant) (slotd_transfers{state="rejected"}) > 0
        for: 1m
        labels: {severity: ticket}
        annotations:
          summary: "Merchant {{ $labels.merchant }} is refusing money that its players are owed."

      - alert: SlotdTransferContradicted
        expr: max(slotd_transfers_disputed) > 0
        labels: {severity: page}
        annotations:
          summary: A merchant's answer contradicts a transfer that we hold to be finished, and nobody has settled the dispute.

      - alert: SlotdTransfersHeld
        expr: max(slotd_transfers_held) == 1
        for: 15m
        labels: {severity: page}
        annotations:
          summary: Transfers are on hold, so nobody can play or be paid.

      # A half-open breaker waits for a transfer to probe with, so it counts only while there are some.
      - alert: SlotdBreakerOpen
        expr: >-
          max by (merchant) (slotd_breaker_state) >= 2
          or (max by (merchant) (slotd_breaker_state) == 1 and on (merchant) slotd_transfers > 0)
        labels: {severity: page}
        annotations:
          summary: "Merchant {{ $labels.merchant }} is not answering, so its players cannot enter or be paid."

      - alert: SlotdSeamlessCallsFailing
        expr: >-
          sum by (merchant, action) (rate(slotd_wallet_call_seconds_count{outcome="unknown"}[5m]))
          / sum by (merchant, action) (rate(slotd_wallet_call_seconds_count[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Over 1% of the {{ $labels.action }} calls to merchant {{ $labels.merchant }} get no clear answer."

      - alert: SlotdCashoutsSlow
        expr: >-
          max(slotd_longest_missing_seconds) > 30
          or histogram_quantile(0.5, sum by (le) (rate(slotd_cashout_delay_seconds_bucket[5m]))) > 10
        for: 2m
        labels: {severity: page}
        annotations:
          summary: Players who have left are not getting their money back in time.

      - alert: SlotdPresenceUntrusted
        expr: max(slotd_presence_trusted) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: Presence cannot be trusted, so nobody is being cashed out.

      - alert: SlotdLoopStalled
        # One turn of "uploads" can be a simulation of ten minutes.
        expr: >
          time() - max by (loop) (slotd_loop_heartbeat_timestamp_seconds{loop!="uploads"}) > 60
          or time() - max by (loop) (slotd_loop_heartbeat_timestamp_seconds{loop="uploads"}) > 720
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "No worker has finished a turn of the {{ $labels.loop }} loop for a minute."

      - alert: SlotdRoleMissing
        expr: absent(slotd_loop_heartbeat_timestamp_seconds) or absent(slotd_transfers_held)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: No worker, or no admin process, is reporting. The other alerts are blind.

      - alert: SlotdServerDown
        expr: min by (server) (slotd_server_up) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "A slotd process cannot reach {{ $labels.server }}."

      - alert: SlotdCommandsFailing
        expr: sum(rate(slotd_command_seconds_count{outcome="failed"}[5m])) / sum(rate(slotd_command_seconds_count[5m])) > 0.01
        for: 2m
        labels: {severity: page}
        annotations:
          summary: Over 1% of players' commands end in an unknown outcome.

      - alert: SlotdCommandsSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(slotd_command_seconds_bucket{outcome="answered"}[5m]))) > 0.5
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: One command in a hundred takes over half a second.

      - alert: SlotdWaterLevelAdrift
        expr: abs(max by (owner, game, currency) (slotd_water_level)) > on (currency) group_left 5000000 * max by (currency) (slotd_currency_scale)
        for: 6h
        labels: {severity: ticket}
        annotations:
          summary: "The water level of {{ $labels.game }} stays beyond 100 times the default threshold."

      - alert: SlotdTableDrifted
        expr: max by (game, version, table, currency) (slotd_table_drifted) == 1
        for: 15m
        labels: {severity: page}
        annotations:
          summary: "The RTP of {{ $labels.game }} {{ $labels.table }} is further from its own than chance explains."

      - alert: SlotdReportsBehind
        expr: max(slotd_reports_behind_seconds) > 300
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: Statements and merchants' feeds are over 5 minutes behind.

      - alert: SlotdAwardStuck
        expr: max(slotd_awards_oldest_seconds) > 1800
        labels: {severity: ticket}
        annotations:
          summary: An award of a lucky draw has been undelivered for over 30 minutes.

      - alert: SlotdCompetitionOverdue
        expr: max(slotd_competitions_overdue) > 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: A tournament is not being settled, or a day's boards are not being frozen.

      - alert: SlotdBetLate
        expr: max(slotd_bets_oldest_pending_seconds) > 360
        labels: {severity: page}
        annotations:
          summary: A bet has waited over 6 minutes for its decision, with its stake reserved.

      - alert: SlotdBetsUnsettled
        expr: max(slotd_sports_oldest_unsettled_seconds) > 600 or max(slotd_bets_oldest_unpaid_seconds) > 1800 or max(slotd_payouts_oldest_seconds) > 1800
        labels: {severity: page}
        annotations:
          summary: Bets whose results are known are not being settled or paid.

      - alert: SlotdOddsFeedDown
        expr: max(slotd_sports_producers_down) > 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: A producer of the odds feed is silent or recovering, so its markets take no bets.

      - alert: SlotdResultDisputed
        expr: max(slotd_sports_disputed_markets) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: Confirmed results of a market disagree, and its bets wait for staff.

      - alert: SlotdErasuresUnredacted
        expr: max(slotd_erasures_unredacted) > 0
        for: 48h
        labels: {severity: ticket}
        annotations:
          summary: Erased players are still in the audit log, since slotd redact has not run.
