package office

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
)

const (
	// maxReportBytes is what a MEDIUMBLOB holds.
	maxReportBytes = 1<<24 - 1
	gzipMagic      = "\x1f\x8b"
)

// packReport compresses a PAR sheet that would not fit its column. It lists every strip, and is larger than their file.
func packReport(page []byte) []byte {
	if len(page) <= maxReportBytes {
		return page
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(page) // A bytes.Buffer cannot fail.
	_ = w.Close()
	return packed.Bytes()
}

func unpackReport(stored []byte) (page []byte, err error) {
	if !bytes.HasPrefix(stored, []byte(gzipMagic)) {
		return stored, nil
	}
	r, err := gzip.NewReader(bytes.NewReader(stored))
	if err == nil {
		page, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("unpack a report: %w", err)
	}
	return page, nil
}
