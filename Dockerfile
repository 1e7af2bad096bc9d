FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /slotd ./cmd/slotd

# Alpine brings root certificates, for merchants' wallets, and wget, for health checks.
FROM alpine:3.22
COPY --from=build /slotd /usr/local/bin/slotd
USER 65532:65532
ENTRYPOINT ["slotd"]
CMD ["serve"]
