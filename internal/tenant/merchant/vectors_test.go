package merchant

import (
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var testVector = regexp.MustCompile(`(?m)^secret: (.+)\nwebhook-id: (.+)\nwebhook-timestamp: (.+)\nbody: (.+)\nwebhook-signature: (.+)$`)

func TestTheGuidesTestVectorsAreTrue(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/integrate/merchant-integration.md")
	require.NoError(t, err)
	vectors := testVector.FindAllStringSubmatch(string(guide), -1)
	require.Len(t, vectors, 3)

	for _, v := range vectors {
		secrets, id, timestamp, body, signatures := strings.Fields(v[1]), v[2], v[3], []byte(v[4]), v[5]
		seconds, err := strconv.ParseInt(timestamp, 10, 64)
		require.NoError(t, err)
		header := http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {timestamp}, "Webhook-Signature": {signatures}}

		var made []string
		for _, secret := range secrets {
			signer, err := webhooks.NewWebhook(secret)
			require.NoError(t, err)
			signature, err := signer.Sign(id, time.Unix(seconds, 0), body)
			require.NoError(t, err)
			made = append(made, signature)

			// Verify blames the clock only for a signature that matches.
			assert.Contains(t, []error{nil, ErrStaleSignature}, Secret(secret).Verify(header, body), id)
			assert.ErrorIs(t, Secret(secret).Verify(header, body[1:]), ErrBadSignature, id)
		}
		assert.Equal(t, signatures, strings.Join(made, " "), id)
	}
}
