package api_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/slotd/slotd/api"
)

func TestCallerWhoHangsUpIsNotLoggedAsAnError(t *testing.T) {
	errorsLogged := func(ctx context.Context, err error) int {
		core, logs := observer.New(zap.ErrorLevel)
		c, _ := gin.CreateTestContext(httptest.NewRecorder())
		c.Request = httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
		api.FailWith(c, zap.New(core), err)
		return logs.Len()
	}
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()
	assert.Zero(t, errorsLogged(gone, context.Canceled))
	assert.Equal(t, 1, errorsLogged(gone, errors.New("the disk is full")))
	assert.Equal(t, 1, errorsLogged(t.Context(), context.Canceled), "something of ours was cancelled")
}
