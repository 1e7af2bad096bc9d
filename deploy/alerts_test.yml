# Each alert is quiet while all is well, and fires when its trouble begins at minute 10.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'slotd_transfers_oldest_seconds{merchant="1",kind="cashout",state="rejected"}', values: "1x9 700x400"}
      - {series: 'slotd_transfers{merchant="1",kind="cashout",state="rejected"}', values: "_x10 1x400"}
      - {series: 'slotd_transfers{merchant="1",kind="deposit",state="sent"}', values: "3x410"}
      - {series: slotd_transfers_contradicted, values: "0x9 1x400"}
      - {series: slotd_transfers_held, values: "0x9 1x400"}
      - {series: 'slotd_breaker_state{merchant="1"}', values: "0x9 3x400"}
      - {series: slotd_longest_missing_seconds, values: "3x9 60x400"}
      - {series: slotd_presence_trusted, values: "1x9 0x400"}
      - {series: 'slotd_loop_heartbeat_timestamp_seconds{loop="sweeper",instance="a"}', values: "0+60x9 540x400"}
      - {series: 'slotd_loop_heartbeat_timestamp_seconds{loop="sweeper",instance="b"}', values: "0x410"}
      - {series: 'slotd_server_up{server="redis"}', values: "1x9 0x400"}
      - {series: 'slotd_command_seconds_count{outcome="answered"}', values: "0+100x410"}
      - {series: 'slotd_command_seconds_count{outcome="failed"}', values: "0x9 0+10x400"}
      - {series: 'slotd_command_seconds_bucket{outcome="answered",le="0.1"}', values: "0+100x9 900x400"}
      - {series: 'slotd_command_seconds_bucket{outcome="answered",le="2"}', values: "0+100x410"}
      - {series: 'slotd_command_seconds_bucket{outcome="answered",le="+Inf"}', values: "0+100x410"}
      - {series: 'slotd_water_level{owner="0",game="fortune_ox"}', values: "-60000x9 -9000000x400"}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 9m, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 400m
        exp_samples:
          - {labels: '{alertname="SlotdTransferStuck"}', value: 1}
          - {labels: '{alertname="SlotdCreditRejected"}', value: 1}
          - {labels: '{alertname="SlotdTransferContradicted"}', value: 1}
          - {labels: '{alertname="SlotdTransfersHeld"}', value: 1}
          - {labels: '{alertname="SlotdBreakerOpen"}', value: 1}
          - {labels: '{alertname="SlotdCashoutsSlow"}', value: 1}
          - {labels: '{alertname="SlotdPresenceUntrusted"}', value: 1}
          - {labels: '{alertname="SlotdLoopStalled"}', value: 1}
          - {labels: '{alertname="SlotdServerDown"}', value: 1}
          - {labels: '{alertname="SlotdCommandsFailing"}', value: 1}
          - {labels: '{alertname="SlotdCommandsSlow"}', value: 1}
          - {labels: '{alertname="SlotdWaterLevelAdrift"}', value: 1}

  - interval: 1m
    input_series: []
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{alertname="SlotdRoleMissing"}', value: 1}]
