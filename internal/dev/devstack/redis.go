package devstack

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// Redis is a Redis server that keeps nothing: a restart empties it.
type Redis struct {
	server
	Addr string // host:port
	URL  string // redis://:password@host:port/0
	// TLSAddr is where it speaks TLS, if it was given a certificate.
	TLSAddr string

	options RedisOptions
}

// RedisOptions makes a Redis part of a larger set-up.
type RedisOptions struct {
	Password string
	// CertFile, KeyFile and CAFile open a second port, for TLS with client certificates. Replication then uses TLS.
	CertFile, KeyFile, CAFile string
	Sentinel                  bool
	// Settings are more lines for redis.conf.
	Settings []string
}

// StartRedis starts an empty Redis with a new password.
func StartRedis(ctx context.Context, o Options) (*Redis, error) {
	return StartRedisWith(ctx, o, RedisOptions{Password: rand.Text()})
}

// StartRedisWith starts an empty Redis, or a Sentinel.
func StartRedisWith(ctx context.Context, o Options, options RedisOptions) (*Redis, error) {
	r := &Redis{options: options}
	ports := []int{6379}
	if options.CertFile != "" {
		ports = append(ports, 0)
	}
	err := r.start(ctx, o, recipe{
		program:    redisProgram,
		usualPorts: ports,
		prepare:    r.configure,
		probe:      r.authenticate,
	})
	if err != nil {
		return nil, err
	}
	r.Addr = r.ports[0].addr()
	r.URL = "redis://:" + options.Password + "@" + r.Addr + "/0"
	if options.CertFile != "" {
		r.TLSAddr = r.ports[1].addr()
	}
	return r, nil
}

// configure uses a file, because every user of a machine can read a command line.
func (r *Redis) configure(context.Context) (args, env []string, err error) {
	o, file := r.options, filepath.Join(r.dir, "redis.conf")
	settings := fmt.Sprintf("bind %s\nport %s\nrequirepass %s\nsave \"\"\nappendonly no\n",
		loopback, r.ports[0], o.Password)
	if o.CertFile != "" {
		settings += fmt.Sprintf("tls-port %s\ntls-cert-file %q\ntls-key-file %q\ntls-ca-cert-file %q\ntls-replication yes\n",
			r.ports[1], o.CertFile, o.KeyFile, o.CAFile)
	}
	settings += strings.Join(o.Settings, "\n")
	if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
		return nil, nil, fmt.Errorf("write settings: %w", err)
	}
	if o.Sentinel {
		return []string{file, "--sentinel"}, nil, nil
	}
	return []string{file}, nil, nil
}

// authenticate speaks the protocol by hand, because go-redis would print each
// refused connection through its global logger.
func (r *Redis) authenticate(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", r.ports[0].addr())
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	if _, err := conn.Write([]byte("AUTH " + r.options.Password + "\r\n")); err != nil {
		return err
	}
	answer, err := bufio.NewReader(conn).ReadString('\n')
	if err != nil {
		return err
	}
	if answer != "+OK\r\n" {
		return fmt.Errorf("AUTH answered %q", answer)
	}
	return nil
}
