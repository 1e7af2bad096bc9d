package devstack

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

// Redis is a Redis server that keeps nothing: a restart empties it.
type Redis struct {
	server
	Addr string // host:port
	URL  string // redis://:password@host:port/0

	password string
}

// StartRedis starts an empty Redis with a new password.
func StartRedis(ctx context.Context, o Options) (*Redis, error) {
	r := &Redis{password: rand.Text()}
	err := r.start(ctx, o, recipe{
		program:    redisProgram,
		usualPorts: []int{6379},
		prepare:    r.configure,
		probe:      r.authenticate,
	})
	if err != nil {
		return nil, err
	}
	r.Addr = r.ports[0].addr()
	r.URL = "redis://:" + r.password + "@" + r.Addr + "/0"
	return r, nil
}

// configure uses a file, because every user of a machine can read a command line.
func (r *Redis) configure(context.Context) (args, env []string, err error) {
	file := filepath.Join(r.dir, "redis.conf")
	settings := fmt.Sprintf("bind %s\nport %s\nrequirepass %s\nsave \"\"\nappendonly no\n",
		loopback, r.ports[0], r.password)
	if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
		return nil, nil, fmt.Errorf("write settings: %w", err)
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

	if _, err := conn.Write([]byte("AUTH " + r.password + "\r\n")); err != nil {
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
