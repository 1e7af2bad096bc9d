package app

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/redisconn"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/workers"
)

func (s Settings) mysqlOptions() (o db.Options, err error) {
	for _, addr := range s.MySQLFailoverAddrs {
		addr = strings.TrimSpace(addr)
		host, port, _ := net.SplitHostPort(addr)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" {
			return o, errors.New("SLOTD_MYSQL_FAILOVER_ADDRS must look like host2:3306,host3:3306")
		}
		o.FailoverAddrs = append(o.FailoverAddrs, addr)
	}
	o.TLS, err = s.MySQLTLS.load("SLOTD_MYSQL_TLS_")
	return o, err
}

func (s Settings) openRedis() (*redis.Client, error) {
	secure, err := s.RedisTLS.load("SLOTD_REDIS_TLS_")
	if err != nil {
		return nil, err
	}
	client, err := redisconn.Open(s.RedisURL, secure)
	if err != nil {
		return nil, fmt.Errorf("SLOTD_REDIS_URL %w", err)
	}
	return client, nil
}

func (s Settings) openCentrifugo() (*centrifugo.Client, error) {
	secure, err := s.CentrifugoTLS.load("SLOTD_CENTRIFUGO_TLS_")
	if err == nil && secure != nil {
		err = checkURL("SLOTD_CENTRIFUGO_URL, which has TLS settings,", s.CentrifugoURL, "https")
	}
	if err != nil {
		return nil, err
	}
	return centrifugo.NewTLS(s.CentrifugoURL, s.CentrifugoAPIKey, secure), nil
}

func (s Settings) temporalOptions() (o workers.TemporalOptions, err error) {
	o = workers.TemporalOptions{Address: s.TemporalAddress, Namespace: s.TemporalNamespace, APIKey: s.TemporalAPIKey}
	if strings.ContainsFunc(o.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return o, errors.New("SLOTD_TEMPORAL_API_KEY has a space, a line break or another character that no key has")
	}
	if o.TLS, err = s.TemporalTLS.load("SLOTD_TEMPORAL_TLS_"); err != nil {
		return o, err
	}
	if o.TLS == nil && (s.TemporalUsesTLS || o.APIKey != "") {
		o.TLS = &tls.Config{}
	}
	return o, nil
}
