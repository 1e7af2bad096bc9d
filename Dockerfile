FROM golang:1.26-alpine AS source
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .

FROM source AS verifier
RUN GOOS=js GOARCH=wasm go build -trimpath -ldflags=-s -o /generated/verifier.wasm ./web/verifier && cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" /generated/

FROM node:24-alpine AS pages
WORKDIR /web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci --ignore-scripts
COPY web .
COPY docs/openapi-admin.yaml docs/openapi-player.yaml /docs/
COPY --from=verifier /generated src/generated
RUN npm run build

FROM source AS build
COPY --from=pages /web/static web/static
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /slotd ./cmd/slotd

# Alpine brings root certificates, for merchants' wallets, and wget, for health checks.
FROM alpine:3.22
COPY --from=build /slotd /usr/local/bin/slotd
USER 65532:65532
ENTRYPOINT ["slotd"]
CMD ["serve"]
