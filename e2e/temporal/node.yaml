# One process of the cluster. The test fills in the variables. A node uses the ports of only those services that it is told to run.
log:
  stdout: true
  level: warn

persistence:
  numHistoryShards: 8
  defaultStore: workflows
  visibilityStore: visibility
  datastores:
    workflows:
      sql: {pluginName: mysql8, connectProtocol: tcp, connectAddr: "$mysql", user: root, password: "$password", databaseName: temporal, maxConns: 16}
    visibility:
      sql: {pluginName: mysql8, connectProtocol: tcp, connectAddr: "$mysql", user: root, password: "$password", databaseName: visibility, maxConns: 4}

global:
  membership: {broadcastAddress: 127.0.0.1, maxJoinDuration: 30s}

services:
  frontend:
    rpc: {bindOnLocalHost: true, grpcPort: $frontend, membershipPort: $free}
  history:
    rpc: {bindOnLocalHost: true, grpcPort: $free, membershipPort: $free}
  matching:
    rpc: {bindOnLocalHost: true, grpcPort: $free, membershipPort: $free}
  worker:
    rpc: {bindOnLocalHost: true, grpcPort: $free, membershipPort: $free}

clusterMetadata:
  currentClusterName: only
  masterClusterName: only
  failoverVersionIncrement: 10
  clusterInformation:
    only: {enabled: true, initialFailoverVersion: 1, rpcAddress: "127.0.0.1:$frontend"}

dynamicConfigClient:
  filepath: temporal/dynamic.yaml
  pollInterval: 1m
