package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestManyFilesDoNotBuryANotice(t *testing.T) {
	for verbose, want := range map[bool]int{false: 12, true: 1001} {
		var out strings.Builder
		c := &console{w: &out, verbose: verbose}
		for i := range 1000 {
			c.notice(fmt.Sprintf(`spec-%c.xlsx: sheet "%[1]c": %d rows`, 'a'+i%26, i))
		}
		c.notice("scan.pdf: not read, page 3: scanned")
		c.flush()
		if got := out.String(); strings.Count(got, "\n") != want || !strings.Contains(got, "scanned") || strings.Contains(got, "990 more notices") == verbose {
			t.Errorf("verbose %v:\n%.1000s", verbose, got)
		}
	}
}

func TestConsoleShowsControlCharacters(t *testing.T) {
	var out strings.Builder
	c := &console{w: &out}
	c.notice("a\x1b[2J.csv: read")
	c.fail(errors.Join(errors.New("b\u202e.csv: bad"), errors.New("c\a.csv: bad")))
	if want := "a<U+001B>[2J.csv: read\nreqsift: b<U+202E>.csv: bad\nreqsift: c<U+0007>.csv: bad\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
