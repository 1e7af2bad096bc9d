package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/centrifugal/centrifuge-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestDeeplyNestedJSONIsRefused(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token("fortune_ox")
	nested := strings.Repeat("[", 30_000) + strings.Repeat("]", 30_000)

	client := centrifuge.NewJsonClient(c.world.Centrifugo.WSURL, centrifuge.Config{Data: fmt.Appendf(nil, `{"token":%q,"more":%s}`, token, nested)})
	t.Cleanup(client.Close)
	outcome := make(chan string, 100)
	client.OnConnected(func(centrifuge.ConnectedEvent) { outcome <- "admitted" })
	client.OnDisconnected(func(e centrifuge.DisconnectedEvent) { outcome <- fmt.Sprint(e.Code, " ", e.Reason) })
	require.NoError(t, client.Connect())
	assert.Contains(t, receive(t, "the refusal", outcome), "4502 denied: ")
	assert.Empty(t, p.sessions())

	d := c.enter(token)
	for _, command := range []string{nested, `{"code":1001,"data":` + nested + `}`} {
		assert.ErrorContains(t, d.Publish(t.Context(), d.Welcome.Channel, []byte(command)), "bad_request: the command is too large")
	}
	assert.EqualValues(t, 1000, d.recover().Balance)
}

func TestSlowBodyIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	node := shared.Nodes[0]
	waiting := map[string]net.Conn{}
	for path, listener := range map[string]string{"/launch": "public", "/check_in": "public", "/api/login": "admin"} {
		conn, err := net.Dial("tcp", node.Address(listener))
		require.NoError(t, err)
		defer conn.Close()
		require.NoError(t, conn.SetDeadline(time.Now().Add(waitLimit)))
		_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: 100\r\n\r\n{", path, conn.RemoteAddr())
		require.NoError(t, err)
		waiting[path] = conn
	}
	for path, conn := range waiting {
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err, path)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err, path)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusRequestTimeout, response.StatusCode, path)
		assert.JSONEq(t, `{"error":{"code":"too_slow","retryable":true,
			"message":"the body arrived too slowly: the limit is 10s for the whole request"}}`, string(body), path)
	}
}

func TestUploadOfMathMayTakeLongerThanOtherRequests(t *testing.T) {
	t.Parallel()
	body := apitest.JSON(t, mathUpload(t, ids.Game(uniqueName("upload"))), object{"reason": "a slow line"})
	arriving, line := io.Pipe()
	go func() {
		_, _ = io.WriteString(line, body[:1]) // It returns once the request is being sent.
		time.Sleep(api.ReadTimeout + time.Second)
		_, err := io.WriteString(line, body[1:])
		line.CloseWithError(err)
	}()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, adminOrigin()+"/api/math", arriving)
	require.NoError(t, err)
	request.Header = sharedOperator(t, staff.Operator).Header
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusOK, response.StatusCode)
}

// Every world's logs are searched as it stops. This one makes sure that connects have failed in each way by then.
func TestNoLogHoldsATokenAfterConnectsFail(t *testing.T) {
	w := newWorld(t, cluster.Options{})
	c := w.casino(t)
	token := c.player("ann", 1000).token("fortune_ox")

	_, err := c.dial(token + "x")
	require.Equal(t, protocol.Denied("token invalid"), closeOf(t, err))
	c.SetFault(cluster.Down)
	eventually(t, "a connect is told to retry", func() bool {
		_, err := c.dial(token)
		return errors.Is(err, protocol.ErrRetry)
	})

	// The lobby does not answer in time, and then is not there.
	require.NoError(t, syscall.Kill(w.Nodes[0].PID(), syscall.SIGSTOP))
	_, err = c.dial(token)
	require.Error(t, err)
	require.NoError(t, w.Nodes[0].Kill())
	_, err = c.dial(token)
	require.ErrorContains(t, err, "internal server error")

	assert.Contains(t, readText(t, w.Centrifugo.LogFile()), "error proxying connect", "faults are still logged")
}
