# Needs Go, a C compiler (for the race detector) and micromamba, mamba or conda.
# Everything else is installed on first use, into the user's cache folder.

GOLANGCI_LINT  := .ci/tool golangci-lint 2.12
DOCKER_COMPOSE := .ci/tool docker-compose 5.5
NODE_MODULES   := web/node_modules/.package-lock.json

# A cache shared between clones answers with another clone's paths, and fails once that clone is gone.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/.lint-cache

# What docker-compose.yml reads from .env.
SECRETS := MYSQL_PASSWORD SANDBOX_MYSQL_PASSWORD REDIS_PASSWORD SPORTS_FEED_KEY SPORTS_TICKET_KEY \
	SLOTD_CENTRIFUGO_API_KEY SLOTD_PROXY_SECRET SLOTD_TOKEN_SECRET SLOTD_SECRETS_KEY

# Patterns of packages. Those of NO_RACE only compute, at length. e2e runs the simulator under the race detector.
SLOW    := /(e2e|stripgen|cmd/slotd|devstack)(/|$$)
NO_RACE := /(engine|cmd/slotd|parsheet|sheet|maxima)(/|$$)

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help demo check servers test test-cluster chaos bench lint fmt pages verifier build install release .env

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z.-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

demo: build ## Run the whole platform with a sandbox merchant
	bin/slotd demo

check: lint pages servers ## Lint, and run the quick tests of what has changed
	.ci/npm run --silent test
	go test -vet=off -p 4 $$(go list ./... | grep -Ev '$(SLOW)')

test: pages servers ## Run every test on the real servers, most with the race detector
	.ci/chromium
	.ci/npm run --silent test
	@# The race detector would sleep for a second after each package.
	GORACE=atexit_sleep_ms=0 go test -vet=off -p 3 -count=1 -race $$(go list ./... | grep -Ev '$(NO_RACE)|/e2e$$')
	go test -vet=off -p 4 -count=1 $$(go list ./... | grep -E '$(NO_RACE)')
	go test -vet=off -count=1 -timeout=45m ./e2e

servers:
	go run ./internal/dev/devstack/install

test-cluster: pages ## Run a visit, a stuck transfer and a storm on Temporal's real server, and kill one of its nodes
	go build -C e2e/temporal -o $(CURDIR)/bin/temporal/ tool
	go test -vet=off -count=1 -timeout=20m -tags cluster -run TestOnARealCluster -v ./e2e

chaos: build ## Run a stack under faults and check the money: make chaos SEED=7 FOR=2m
	bin/slotd chaos --seed $(or $(SEED),1) --for $(or $(FOR),63s)

bench: build ## Measure a stack beside bare MySQL: make bench ONLY=all RUNS=3 FOR=20s PROFILE=dir
	bin/slotd bench suite $(if $(ONLY),--only $(ONLY)) $(if $(RUNS),--runs $(RUNS)) $(if $(FOR),--for $(FOR)) $(if $(PROFILE),--profile $(PROFILE))

lint: $(NODE_MODULES) ## Check the Go and the TypeScript, the workflows, go.mod and docker-compose.yml
	go vet -tags cluster ./...
	$(GOLANGCI_LINT) run
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./web/verifier
	go tool workflowcheck -test=false ./workflows
	go mod tidy -diff
	.ci/npm run --silent lint
	@$(SECRETS:%=%=unused) $(DOCKER_COMPOSE) --env-file /dev/null config --quiet

fmt: $(NODE_MODULES) ## Format the code
	$(GOLANGCI_LINT) fmt
	.ci/npm run --silent fmt

pages: $(NODE_MODULES) verifier ## Build the web pages, which the binary embeds
	.ci/npm run --silent build

# The verify page runs the engine itself, with the loader that came with this Go.
verifier:
	GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -ldflags=-s -o web/src/generated/verifier.wasm ./web/verifier
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" web/src/generated/

$(NODE_MODULES): web/package.json web/package-lock.json
	.ci/npm ci --ignore-scripts

build: pages ## Build bin/slotd
	go build -o bin/slotd ./cmd/slotd

install: pages ## Install slotd into Go's bin folder
	go install ./cmd/slotd

VERSION ?= $(shell git describe --tags --always --dirty)
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

release: pages ## Build archives and checksums into dist: make release VERSION=v2.0.0 TARGETS=linux/amd64
	.ci/release '$(VERSION)' $(TARGETS)

.env: ## Write random secrets for "docker compose up", where they are missing
	@umask 077; for name in $(SECRETS); do \
		grep -qs "^$$name=" $@ || echo "$$name=$$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >> $@; \
	done
	@echo "Wrote $@"
