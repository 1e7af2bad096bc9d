package cluster

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"

	"github.com/slotd/slotd/internal/dev/devstack"
)

// CommitOutcome is what a CommitFault does with a COMMIT.
type CommitOutcome struct {
	// Deliver lets MySQL commit. Either way, slotd gets no reply and loses the connection.
	Deliver bool
	// Then, if set, runs before slotd finds that out.
	Then func()
}

// CommitFault is shown the statements of each transaction that is about to commit. It returns nil to let it.
type CommitFault func(statements string) *CommitOutcome

// SQLTap stands between slotd and MySQL.
type SQLTap struct {
	listener net.Listener
	mysql    string
	fault    atomic.Pointer[CommitFault]
}

func startSQLTap(mysqlAddr string) (*SQLTap, error) {
	listener, err := devstack.Listen(0)
	if err != nil {
		return nil, err
	}
	tap := &SQLTap{listener: listener, mysql: mysqlAddr}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go tap.relay(client)
		}
	}()
	return tap, nil
}

// SetFault has every COMMIT from now on shown to f. Nil ends that.
func (t *SQLTap) SetFault(f CommitFault) { t.fault.Store(&f) }

func (t *SQLTap) relay(client net.Conn) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(context.Background(), "tcp", t.mysql)
	if err != nil {
		return
	}
	defer server.Close()

	replies := &valve{to: client}
	replied := make(chan struct{})
	go func() {
		defer close(replied)
		if _, err := io.Copy(replies, server); !errors.Is(err, errShut) {
			_ = client.Close()
		}
	}()

	commit, outcome := t.forwardUntilFault(client, server)
	if outcome == nil {
		return
	}
	if outcome.Deliver {
		replies.shut.Store(true)
		_, _ = server.Write(commit)
		<-replied
	}
	if outcome.Then != nil {
		outcome.Then()
	}
}

// forwardUntilFault passes the client's packets on, and returns the COMMIT that the fault has caught, if any.
func (t *SQLTap) forwardUntilFault(client io.Reader, server io.Writer) (commit []byte, outcome *CommitOutcome) {
	var statements strings.Builder
	for {
		packet, query, err := readPacket(client)
		if err != nil {
			return nil, nil
		}
		if strings.HasPrefix(query, "BEGIN") {
			statements.Reset()
		}
		statements.WriteString(query + "\n")
		if fault := t.fault.Load(); query == "COMMIT" && fault != nil && *fault != nil {
			if outcome := (*fault)(statements.String()); outcome != nil {
				return packet, outcome
			}
		}
		if _, err := server.Write(packet); err != nil {
			return nil, nil
		}
	}
}

// readPacket reads one packet of MySQL's protocol: three bytes of length, a sequence number and the payload.
func readPacket(r io.Reader) (packet []byte, query string, err error) {
	const comQuery = 3
	packet = make([]byte, 4)
	if _, err := io.ReadFull(r, packet); err != nil {
		return nil, "", err
	}
	packet = append(packet, make([]byte, int(packet[0])|int(packet[1])<<8|int(packet[2])<<16)...)
	if _, err := io.ReadFull(r, packet[4:]); err != nil {
		return nil, "", err
	}
	if len(packet) > 4 && packet[3] == 0 && packet[4] == comQuery {
		query = string(packet[5:])
	}
	return packet, query, nil
}

var errShut = errors.New("the valve is shut")

type valve struct {
	to   io.Writer
	shut atomic.Bool
}

func (v *valve) Write(p []byte) (int, error) {
	if v.shut.Load() {
		return 0, errShut
	}
	return v.to.Write(p)
}
