// Package redisconn opens Redis: one server, or whichever the Sentinels say is the primary.
package redisconn

import (
	"crypto/tls"
	"errors"
	"net/url"

	"github.com/redis/go-redis/v9"
)

// The parsers' own errors would quote the password.
var (
	errBadURL         = errors.New("must look like redis://:password@host:6379/0")
	errBadSentinelURL = errors.New("must look like redis://:sentinel-password@host:26379/0?master_name=name&addr=host2:26379&password=password")
	errNotTLS         = errors.New("must start with rediss://, since there are TLS settings for it")
	errReplicas       = errors.New("must not send reads to replicas, which lag")
)

// Open calls nobody yet. A URL with a master_name lists Sentinels. secure, unless it
// is nil, replaces the TLS settings of rediss://. An error reads on from the URL's name.
func Open(address string, secure *tls.Config) (*redis.Client, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return nil, errBadURL
	case secure != nil && parsed.Scheme != "rediss":
		return nil, errNotTLS
	case parsed.Query().Has("master_name"):
		return openThroughSentinels(address, secure)
	}
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, errBadURL
	}
	if secure != nil {
		options.TLSConfig = secure
	}
	options.ContextTimeoutEnabled = true
	return redis.NewClient(options), nil
}

func openThroughSentinels(address string, secure *tls.Config) (*redis.Client, error) {
	options, err := redis.ParseFailoverURL(address)
	switch {
	case err != nil || options.MasterName == "":
		return nil, errBadSentinelURL
	case options.ReplicaOnly || options.RouteByLatency || options.RouteRandomly:
		return nil, errReplicas
	case secure != nil:
		options.TLSConfig = secure
	case options.TLSConfig != nil:
		options.TLSConfig.ServerName = "" // Each server has its own name, not the first Sentinel's.
	}
	options.ContextTimeoutEnabled = true
	return redis.NewFailoverClient(options), nil
}
