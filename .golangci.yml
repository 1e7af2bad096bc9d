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

    # The architecture: imports run down this list, never up.
    #
    #   cmd, api, workers, workflows, activities, internal, embedded data, engine
    #
    # Tests may reach further, to wire up what they test.
    depguard:
      rules:
        api:
          files: ["${base-path}/api/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/cmd, desc: imports run down}
            - {pkg: github.com/slotd/slotd/api/lobby, desc: the roles never import each other}
            - {pkg: github.com/slotd/slotd/api/game, desc: the roles never import each other}
            - {pkg: github.com/slotd/slotd/api/admin, desc: the roles never import each other}
            - {pkg: database/sql, desc: SQL belongs in internal}
            - {pkg: github.com/go-sql-driver/mysql, desc: SQL belongs in internal}
            - {pkg: github.com/slotd/slotd/internal/db, desc: SQL belongs in internal}

        workers:
          files: ["${base-path}/workers/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/cmd, desc: imports run down}
            - {pkg: github.com/slotd/slotd/api, desc: imports run down}

        workflows:
          files: ["${base-path}/workflows/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/cmd, desc: imports run down}
            - {pkg: github.com/slotd/slotd/api, desc: imports run down}
            - {pkg: github.com/slotd/slotd/workers, desc: imports run down}
            - {pkg: database/sql, desc: workflows do no I/O}
            - {pkg: net/http, desc: workflows do no I/O}
            - {pkg: github.com/redis/go-redis, desc: workflows do no I/O}
            - {pkg: github.com/slotd/slotd/internal/db, desc: workflows do no I/O}

        activities:
          files: ["${base-path}/activities/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/cmd, desc: imports run down}
            - {pkg: github.com/slotd/slotd/api, desc: imports run down}
            - {pkg: github.com/slotd/slotd/workers, desc: imports run down}
            - {pkg: github.com/slotd/slotd/workflows, desc: imports run down}

        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/slotd/slotd/cmd, desc: imports run down}
            - {pkg: github.com/slotd/slotd/api, desc: imports run down}
            - {pkg: github.com/slotd/slotd/workers, desc: imports run down}
            - {pkg: github.com/slotd/slotd/workflows, desc: imports run down}
            - {pkg: github.com/slotd/slotd/activities, desc: imports run down}
            - {pkg: github.com/gin-gonic/gin, desc: gin belongs in api}

        domain:
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/devstack/**"
            - "!${base-path}/internal/testbed/**"
          deny:
            - {pkg: go.temporal.io, desc: domain packages do not know Temporal}

        ledger:
          files: ["${base-path}/internal/ledger/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/slotd/slotd/internal/db$
            - github.com/slotd/slotd/internal/ids$
            - github.com/slotd/slotd/internal/money$
            - github.com/slotd/slotd/internal/outbox$
          deny:
            - {pkg: github.com/slotd/slotd, desc: the ledger imports no domain package}

        ledger-tests:
          files: ["${base-path}/internal/ledger/**_test.go"]
          list-mode: lax
          allow:
            - github.com/slotd/slotd/internal/db$
            - github.com/slotd/slotd/internal/ids$
            - github.com/slotd/slotd/internal/ledger$
            - github.com/slotd/slotd/internal/money$
            - github.com/slotd/slotd/internal/testbed$
          deny:
            - {pkg: github.com/slotd/slotd, desc: the ledger imports no domain package}

        spin:
          files: ["${base-path}/internal/play/**", "${base-path}/internal/cashier/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd/internal/promo, desc: promotions follow play from outside}
            - {pkg: github.com/slotd/slotd/internal/tournament, desc: promotions follow play from outside}
            - {pkg: github.com/slotd/slotd/internal/board, desc: promotions follow play from outside}
            - {pkg: github.com/slotd/slotd/internal/luckydraw, desc: promotions follow play from outside}

        sandbox:
          files: ["${base-path}/internal/sandbox/**", "!$test"]
          deny:
            - {pkg: github.com/slotd/slotd, desc: a merchant has only the protocol to go by}

        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [github.com/slotd/slotd/engine]
          deny:
            - {pkg: github.com/slotd/slotd, desc: the engine stands alone}

        data:
          files: ["${base-path}/math/**", "${base-path}/schema/**", "${base-path}/web/**", "!$test"]
          list-mode: lax
          allow: [github.com/slotd/slotd/engine]
          deny:
            - {pkg: github.com/slotd/slotd, desc: embedded data needs only the engine that reads it}
