package playground

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProvablyFairRoundsAreSwitchedOnAndOff(t *testing.T) {
	s := newSite(t)
	set := func(body string) int { return s.send(http.MethodPost, "/playground/fair", body, nil).Code }
	assert.False(t, s.state("ann").ProvablyFair)

	assert.Equal(t, http.StatusOK, set(`{"provablyFair":true}`))
	assert.Equal(t, http.StatusBadRequest, set(`{}`))
	assert.True(t, s.state("ann").ProvablyFair)

	assert.Equal(t, http.StatusOK, set(`{"provablyFair":false}`))
	assert.False(t, s.state("ann").ProvablyFair)
}
