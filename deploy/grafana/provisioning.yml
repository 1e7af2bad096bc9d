# Has Grafana load slotd's dashboards. docs/operate/monitoring.md says where this file and they go.
apiVersion: 1
providers:
  - name: slotd
    folder: slotd
    type: file
    options:
      path: /var/lib/grafana/dashboards/slotd
