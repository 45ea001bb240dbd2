package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
)

// Keys returns a key for each element that is unique in the document and stays
// the same when other elements move: a hash of the text, followed by "-2", "-3"
// and so on where the same text comes again.
func (d *Document) Keys() []string {
	const hashBytes = 6
	keys := make([]string, len(d.Elements))
	seen := make(map[[hashBytes]byte]int32, len(d.Elements))
	var buf []byte
	for i := range d.Elements {
		buf = append(buf[:0], d.Elements[i].Text...)
		sum := sha256.Sum256(buf)
		hash := [hashBytes]byte(sum[:])
		buf = hex.AppendEncode(buf[:0], hash[:])
		n := seen[hash] + 1
		if seen[hash] = n; n > 1 {
			buf = strconv.AppendInt(append(buf, '-'), int64(n), 10)
		}
		keys[i] = string(buf)
	}
	return keys
}

// KeysOf returns Document.Keys for the results of one document.
func KeysOf(results []Result) []string {
	doc := Document{Elements: make([]Element, len(results))}
	for i := range results {
		doc.Elements[i].Text = results[i].Text
	}
	return doc.Keys()
}
