package e2e

import (
	"crypto/tls"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	_ "google.golang.org/grpc/encoding/gzip" // Temporal's SDK compresses its calls.
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/slotd/slotd/internal/dev/devstack"
)

// frontListener is open until the test's other cleanups have stopped slotd.
func frontListener(t *testing.T) net.Listener {
	listener, err := devstack.Listen(0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// tlsFront ends TLS before a plain server, and returns its own address.
func tlsFront(t *testing.T, secure *tls.Config, addr string) string {
	listener := tls.NewListener(frontListener(t), secure)
	relay := func(client net.Conn) {
		defer client.Close()
		server, err := net.Dial("tcp", addr)
		if err != nil {
			return
		}
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, client)
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client)
		}
	}()
	return listener.Addr().String()
}

// cloudFront stands before Temporal as Temporal Cloud's gateway does. Each call needs the key and
// the namespace, and only the workflow service is open: not the operator service, nor the health check.
func cloudFront(t *testing.T, secure *tls.Config, apiKey, addr string) string {
	temporal, err := grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	relay := func(_ any, call grpc.ServerStream) error {
		method, _ := grpc.MethodFromServerStream(call)
		header, _ := metadata.FromIncomingContext(call.Context())
		if !slices.Equal(header.Get("authorization"), []string{"Bearer " + apiKey}) ||
			!slices.Equal(header.Get("temporal-namespace"), []string{"default"}) ||
			!strings.HasPrefix(method, "/temporal.api.workflowservice.") {
			return status.Error(codes.PermissionDenied, "Request unauthorized.")
		}
		var request, reply emptypb.Empty // Each keeps the fields that it does not know, which is all of them.
		if err := call.RecvMsg(&request); err != nil {
			return err
		}
		header.Delete("authorization")
		if err := temporal.Invoke(metadata.NewOutgoingContext(call.Context(), header), method, &request, &reply); err != nil {
			return err
		}
		return call.SendMsg(&reply)
	}
	listener, front := frontListener(t), grpc.NewServer(grpc.Creds(credentials.NewTLS(secure)), grpc.UnknownServiceHandler(relay))
	go func() { _ = front.Serve(listener) }()
	t.Cleanup(func() {
		front.Stop()
		_ = temporal.Close()
	})
	return listener.Addr().String()
}
