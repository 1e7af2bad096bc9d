package waitroom_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/waitroom"
)

const flooder, other ids.Merchant = 1, 2

// door has players come to a room one at a time, on a clock that moves only when all of them wait.
type door struct {
	*waitroom.Room
	t      *testing.T
	seated chan admitted
	ahead  chan int // Of each connect that got no seat.
}

type admitted struct {
	player ids.Player
	*waitroom.Seat
}

func atADoor(t *testing.T, seats int, test func(*door)) {
	synctest.Test(t, func(t *testing.T) {
		test(&door{waitroom.New(seats), t, make(chan admitted, 1000), make(chan int, 1000)})
	})
}

// come is a connect that waits for up to a second.
func (d *door) come(m ids.Merchant, rank waitroom.Rank, players ...ids.Player) {
	for _, player := range players {
		go func() {
			ctx, cancel := context.WithTimeout(d.t.Context(), time.Second)
			defer cancel()
			if seat, ahead := d.Enter(ctx, m, player, func() waitroom.Rank { return rank }); seat != nil {
				d.seated <- admitted{player, seat}
			} else {
				d.ahead <- ahead
			}
		}()
		synctest.Wait()
	}
}

// admit ends so many admissions, the oldest first, and returns their players.
func (d *door) admit(n int) (players []ids.Player) {
	for range n {
		next := <-d.seated
		players = append(players, next.player)
		next.Leave(false)
		synctest.Wait()
	}
	return players
}

func TestSeatsAreBoundedAndGivenInOrderOfFirstArrival(t *testing.T) {
	atADoor(t, 2, func(d *door) {
		d.come(flooder, waitroom.Newcomer, 1, 2, 3, 4, 5)
		assert.Equal(t, []waitroom.Count{{Merchant: flooder, Seated: 2, Waiting: 3}}, d.Counts())
		time.Sleep(2 * time.Second)
		assert.ElementsMatch(t, []int{0, 1, 2}, []int{<-d.ahead, <-d.ahead, <-d.ahead})

		d.come(flooder, waitroom.Newcomer, 6, 5, 4, 3)
		assert.Equal(t, []ids.Player{1, 2, 3, 4, 5, 6}, d.admit(6))
		assert.Equal(t, []waitroom.Count{{Merchant: flooder}}, d.Counts())
	})
}

func TestPlayerWhoseAdmissionHasBegunGoesFirstAndOneWhoIsInsideDoesNotWait(t *testing.T) {
	atADoor(t, 1, func(d *door) {
		d.come(flooder, waitroom.Newcomer, 1, 2, 3)
		d.come(flooder, waitroom.Begun, 4, 5)
		d.come(flooder, waitroom.Inside, 6)
		assert.Len(t, d.seated, 2)
		assert.Equal(t, []ids.Player{1, 6, 4, 5, 2, 3}, d.admit(6))
	})
}

func TestPlaceIsKeptForARetryButNotAfterAnAdmissionOrAMinuteAway(t *testing.T) {
	atADoor(t, 1, func(d *door) {
		d.come(flooder, waitroom.Newcomer, 1, 2, 3)
		(<-d.seated).Leave(true)
		d.come(flooder, waitroom.Newcomer, 1)
		require.Equal(t, []ids.Player{2}, d.admit(1))
		d.come(flooder, waitroom.Newcomer, 2)
		require.Equal(t, []ids.Player{1, 3}, d.admit(2))

		d.come(flooder, waitroom.Newcomer, 4)
		time.Sleep(2 * time.Minute)
		d.come(flooder, waitroom.Newcomer, 5, 4)
		assert.Equal(t, []ids.Player{2, 5, 4}, d.admit(3))
	})
}

func TestMerchantThatFillsTheRoomKeepsNoOtherOut(t *testing.T) {
	atADoor(t, 8, func(d *door) {
		for player := range ids.Player(100) {
			d.come(flooder, waitroom.Newcomer, player)
		}
		d.come(other, waitroom.Newcomer, 101, 102, 103, 104, 105, 106)
		seated := func() (n [3]int) {
			for _, count := range d.Counts() {
				n[count.Merchant] = count.Seated
			}
			return n
		}
		assert.Equal(t, [3]int{flooder: 8, other: 1}, seated(), "though no seat has come free")
		d.admit(4)
		assert.Equal(t, [3]int{flooder: 4, other: 4}, seated())
	})
}

func TestThoseFarBackAreToldToStayAwayLongerButNeverLoseTheirPlace(t *testing.T) {
	room := waitroom.New(48)
	assert.Equal(t, time.Second, room.ComeBackIn(0))
	assert.Equal(t, 5*time.Second, room.ComeBackIn(960))
	assert.Equal(t, 20*time.Second, room.ComeBackIn(1e6))
}
