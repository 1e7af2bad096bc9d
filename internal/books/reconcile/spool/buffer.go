// Package spool keeps what is too large for memory in temporary files.
//
// A file is unlinked as soon as it is made. So nobody else can open a merchant's
// figures, and they are gone however the process ends.
package spool

import (
	"fmt"
	"io"
	"os"
)

const maxHeld = 1 << 20

// Buffer is bytes that can be added to and read again. The zero value is empty.
type Buffer struct {
	file *os.File
	// The file has the first so many bytes, and held the rest.
	filed int64
	held  []byte
	// noRoom means that there is no temporary folder, as in a read-only container. Memory must do then.
	noRoom bool
}

// Size is how many bytes have been written.
func (b *Buffer) Size() int64 { return b.filed + int64(len(b.held)) }

func (b *Buffer) Write(p []byte) (int, error) {
	if b.held = append(b.held, p...); len(b.held) < maxHeld || !b.hasFile() {
		return len(p), nil
	}
	if _, err := b.file.Write(b.held); err != nil {
		return 0, fmt.Errorf("%w: make room, or set TMPDIR to another folder", err)
	}
	b.filed, b.held = b.Size(), b.held[:0]
	return len(p), nil
}

func (b *Buffer) hasFile() bool {
	if b.file == nil && !b.noRoom {
		file, err := os.CreateTemp("", "slotd-spool")
		b.file, b.noRoom = file, err != nil || os.Remove(file.Name()) != nil
	}
	return !b.noRoom
}

// ReadAt is that of io.ReaderAt.
func (b *Buffer) ReadAt(p []byte, at int64) (n int, err error) {
	if at < b.filed {
		if n, err = b.file.ReadAt(p[:min(int64(len(p)), b.filed-at)], at); err != nil {
			return n, err
		}
	}
	if from := at + int64(n) - b.filed; from >= 0 && from < int64(len(b.held)) {
		n += copy(p[n:], b.held[from:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Reader reads what has been written so far, from its start.
func (b *Buffer) Reader() *io.SectionReader { return io.NewSectionReader(b, 0, b.Size()) }

// Discard empties the buffer, and gives its room back sooner than the garbage collector would.
func (b *Buffer) Discard() {
	if b.file != nil {
		_ = b.file.Close() // Nothing in it is wanted.
	}
	*b = Buffer{}
}
