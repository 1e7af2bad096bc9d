// Package relay stands between a client and a server on loopback, and can let their connections die without a word.
package relay

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
)

// Relay passes connections on to one server.
type Relay struct {
	listener net.Listener
	server   string

	mu   sync.Mutex
	open map[*link]struct{}
}

// link is one connection, and whether it has died.
type link struct {
	client, server net.Conn
	silent         atomic.Bool
}

// Start listens on a free port, for the server at host:port.
func Start(ctx context.Context, server string) (*Relay, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Relay{listener: listener, server: server, open: map[*link]struct{}{}}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(client)
		}
	}()
	return r, nil
}

// Addr is where clients reach the server.
func (r *Relay) Addr() string { return r.listener.Addr().String() }

// Silence has the connections that are open swallow whatever is sent, in both directions, and returns how many those are.
// Neither end is told, not even when the other hangs up. New connections work.
func (r *Relay) Silence() (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for l := range r.open {
		if !l.silent.Swap(true) {
			count++
		}
	}
	return count
}

// Close stops listening, and ends every connection.
func (r *Relay) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for l := range r.open {
		_, _ = l.client.Close(), l.server.Close()
	}
	return r.listener.Close()
}

func (r *Relay) carry(client net.Conn) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(context.Background(), "tcp", r.server)
	if err != nil {
		return
	}
	defer server.Close()
	l := &link{client: client, server: server}
	r.mu.Lock()
	r.open[l] = struct{}{}
	r.mu.Unlock()

	var both sync.WaitGroup
	both.Go(func() { l.pass(client, server) })
	both.Go(func() { l.pass(server, client) })
	both.Wait()

	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.open, l)
}

func (l *link) pass(from, to net.Conn) {
	_, _ = io.Copy(writer{l, to}, from) // Whatever ends it, the connection is over.
	if !l.silent.Load() {
		_ = to.Close()
	}
}

type writer struct {
	*link
	to net.Conn
}

func (w writer) Write(p []byte) (int, error) {
	if w.silent.Load() {
		return len(p), nil
	}
	return w.to.Write(p)
}
