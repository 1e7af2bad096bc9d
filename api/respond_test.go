package api_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/api"
)

func TestBodyThatWeBeganToReadTooLateIsOurFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := api.ReadBody(httptest.NewRequest(http.MethodPost, "/", iotest.ErrReader(os.ErrDeadlineExceeded)), 100)
		assert.Equal(t, api.Unavailable, err)
	})
}
