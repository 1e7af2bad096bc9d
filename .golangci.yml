version: "2"

run:
  allow-serial-runners: true
  build-tags: [cluster]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/slotd/slotd]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign

  exclusions:
    rules:
      # A deferred Close only tidies up. Close a written file by hand, and check that.
      - linters: [errcheck]
        source: '^\s*defer .*\.(Close|Rollback)\(\)'

  settings:
    errcheck:
      check-type-assertions: true
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]

    govet:
      enable-all: true
      disable: [fieldalignment, shadow]

    nolintlint:
      require-explanation: true
      require-specific: true

    # Each rule lists what a group may import of slotd, which is what lies below it. Tests may reach further.
    depguard:
      rules:
        engine:
          files: ["${base-path}/{engine,math,schema,web}/**", "!$test"]
          list-mode: lax
          allow: [&engine github.com/slotd/slotd/engine]
          deny: &above [{pkg: github.com/slotd/slotd, desc: "imports run down the table in docs/develop/architecture.md"}]
        base: {files: ["${base-path}/internal/base/**", "!$test"], list-mode: lax, deny: *above,
          allow: [&base github.com/slotd/slotd/internal/base]}
        realtime: {files: ["${base-path}/internal/realtime/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, &realtime github.com/slotd/slotd/internal/realtime]}
        ledger: {files: ["${base-path}/internal/ledger/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, &ledger github.com/slotd/slotd/internal/ledger]}
        tenant: {files: ["${base-path}/internal/tenant/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, &tenant github.com/slotd/slotd/internal/tenant]}
        wallet: {files: ["${base-path}/internal/wallet/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, *tenant, &wallet github.com/slotd/slotd/internal/wallet]}
        slots: {files: ["${base-path}/internal/slots/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, *tenant, *wallet, &slots github.com/slotd/slotd/internal/slots]}
        books: {files: ["${base-path}/internal/books/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, *tenant, *wallet, *slots, &books github.com/slotd/slotd/internal/books]}
        restore: {files: ["${base-path}/internal/restore/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*base, *ledger, *tenant, *wallet, *slots, *books, &restore github.com/slotd/slotd/internal/restore]}
        tools: {files: ["${base-path}/internal/tools/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *tenant, &tools github.com/slotd/slotd/internal/tools]}
        features: {files: ["${base-path}/internal/{feature,promo}/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, *tenant, *wallet, *slots, *books, *restore, github.com/slotd/slotd/internal/feature, github.com/slotd/slotd/internal/promo, github.com/slotd/slotd/internal/sports]}
        sports: {files: ["${base-path}/internal/sports/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*base, *realtime, *ledger, *tenant, *wallet, *books, *restore, github.com/slotd/slotd/internal/feature$, github.com/slotd/slotd/internal/sports]}
        office: {files: ["${base-path}/internal/office/**", "!$test"], list-mode: lax, deny: *above,
          allow: [*engine, *base, *realtime, *ledger, *tenant, *wallet, *slots, *books, *tools, github.com/slotd/slotd/internal/feature$, github.com/slotd/slotd/internal/office]}
        sandbox: {files: ["${base-path}/internal/dev/{sandbox,provider}/**", "!$test"], deny: [{pkg: github.com/slotd/slotd, desc: a merchant or a provider has only the protocol to go by}]}

        # Go itself refuses a cycle among api, workers, workflows and activities. These keep each to its job.
        domain:
          files: ["${base-path}/internal/**", "!${base-path}/internal/{app,dev}/**", "!$test"]
          deny: [{pkg: go.temporal.io, desc: Temporal belongs in workers and workflows}, {pkg: github.com/gin-gonic/gin, desc: gin belongs in api}]
        layers:
          files: ["${base-path}/{api,workers,workflows,activities}/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/api/, desc: the roles never import each other}
            - {pkg: github.com/slotd/slotd/internal/dev, desc: the product runs without it}
            - {pkg: database/sql, desc: SQL belongs in internal}
        no-sql:
          files: ["${base-path}/{api,workflows}/**", "!$test"]
          deny: [{pkg: github.com/slotd/slotd/internal/base/db, desc: SQL belongs in internal}]
