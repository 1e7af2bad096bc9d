package sim

import (
	"cmp"
	"context"
	"encoding/binary"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/slotd/slotd/engine"
)

// A purpose keeps apart the streams that one seed gives to different studies.
type purpose uint64

const (
	forRounds purpose = iota
	forBankrolls
	forWater
)

func (p purpose) seed(seed uint64, part int64) (s engine.Seed) {
	binary.LittleEndian.PutUint64(s[0:], seed)
	binary.LittleEndian.PutUint64(s[8:], uint64(part))
	binary.LittleEndian.PutUint64(s[16:], uint64(p))
	return s
}

// Progress is told now and then how much of how much is done, by one goroutine
// at a time. The total can change. A nil Progress is silent.
type Progress func(done, total int64)

func (p Progress) report(done, total int64) {
	if p != nil {
		p(done, total)
	}
}

// inParallel does the parts from 0 to count-1 on so many goroutines, or on all
// cores if that is 0. Each goroutine has a Scratch of its own.
func inParallel[Scratch any](ctx context.Context, workers, count int, do func(scratch *Scratch, part int)) error {
	var next atomic.Int64
	work := func() {
		scratch := new(Scratch)
		for part := int(next.Add(1) - 1); part < count && ctx.Err() == nil; part = int(next.Add(1) - 1) {
			do(scratch, part)
		}
	}
	var others sync.WaitGroup
	for range min(cmp.Or(workers, runtime.GOMAXPROCS(0)), count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return context.Cause(ctx)
}
