package embed

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

// Each of these holds shall = (1, -0.5) and größe = (0.002, 4).
var soundFiles = map[string]string{
	"wego":          "shall 1.000000 -0.500000 \ngröße 0.002000 4.000000 \n",
	"word2vec":      "2 2\nshall 1 -0.5 \ngröße 2e-3 4 \n",
	"BOM and CRLF":  "\ufeff2 2\r\nshall 1 -0.5\r\n\r\ngröße 0.002 4",
	"tabs":          "shall\t1\t-0.5\ngröße\t0.002\t4\n",
	"repeated word": "3 2\nshall 1 -0.5\nshall 7 7\ngröße 0.002 4\n",
}

var brokenFiles = []struct{ text, want string }{
	{"", "no vectors"},
	{"a\n", `line 1: "a" has no values`},
	{"a 1 2\n\nb 1\n", `line 3: "b" has 1 values, not 2`},
	{"a 1 NaN\n", `line 1: "NaN" is not a finite number`},
	{"a 1 2\nb 1e39 2\n", `line 2: "1e39" is not`},
	{"a 0,5 1\n", `line 1: "0,5" is not`},
	{"99999999999 2\na 1 2\n", "line 1: declares 99999999999 words, but 1 follow"},
	{"1 99999999999\na 1 2\n", "line 2: \"a\" has 2 values, not 99999999999"},
	{"1 2\na \x00\x00\x80\x3f\x00\x00\x80\xbf\n", "binary data"},
	{"a 1 2\ngr\xf6\xdfe 1 2\n", "another encoding"},
	{"1 2\na \x00\x00\x00@\x00\x00@@\n", "binary data"},
	{strings.Repeat("a", maxLine+1), "line 1: longer than"},
}

func TestRead(t *testing.T) {
	for name, text := range soundFiles {
		v, err := Read(strings.NewReader(text))
		if err != nil || !slices.Equal(v.Words, []string{"shall", "größe"}) || !slices.Equal(v.Data, []float32{1, -0.5, 0.002, 4}) {
			t.Errorf("%s: got %v, %v", name, v, err)
		}
	}
	for _, test := range brokenFiles {
		if _, err := Read(strings.NewReader(test.text)); !errors.Is(err, ErrFormat) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.30q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func roundTrip(t *testing.T, v *Vectors) {
	t.Helper()
	var file bytes.Buffer
	if err := v.Write(&file); err != nil {
		t.Fatal(err)
	}
	got, err := Read(&file)
	if err != nil || got.Dim != v.Dim || !slices.Equal(got.Words, v.Words) || !slices.Equal(got.Data, v.Data) {
		t.Fatalf("wrote %v, read %v, %v", v, got, err)
	}
}

func TestRoundTrip(t *testing.T) {
	roundTrip(t, train(t, topics(100, 3), func(*Options) {}))
	// The first line must not pass for a header, nor its word for a byte-order mark.
	roundTrip(t, &Vectors{Words: []string{"1", "no\u00a0break"}, Dim: 1, Data: []float32{1, 1e-40}})
	roundTrip(t, &Vectors{Words: []string{"\ufeffa"}, Dim: 1, Data: []float32{1}})
}

func TestWriteRefusesUnreadableWords(t *testing.T) {
	for _, word := range []string{"", "a b", "a\nb", "\xff"} {
		var file bytes.Buffer
		if err := (&Vectors{Words: []string{word}, Dim: 1, Data: []float32{1}}).Write(&file); err == nil || file.Len() > 0 {
			t.Errorf("%q: got %v and %q", word, err, &file)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range soundFiles {
		f.Add(text)
	}
	for _, test := range brokenFiles {
		f.Add(test.text[:min(len(test.text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := Read(strings.NewReader(text)); err == nil {
			roundTrip(t, v)
		} else if !errors.Is(err, ErrFormat) {
			t.Fatalf("got %v, want ErrFormat", err)
		}
	})
}
