package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// rawZip makes a zip file of stored members whose headers may lie.
func rawZip(t testing.TB, content string, headers ...zip.FileHeader) []byte {
	t.Helper()
	var buf bytes.Buffer
	out := zip.NewWriter(&buf)
	for _, h := range headers {
		h.CompressedSize64 = uint64(len(content))
		w, err := out.CreateRaw(&h)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write([]byte(content))
	}
	out.Close()
	return buf.Bytes()
}

func TestOpenLimits(t *testing.T) {
	members := func(n int) []byte {
		headers := make([]zip.FileHeader, n)
		for i := range headers {
			headers[i].Name = strconv.Itoa(i)
		}
		return rawZip(t, "", headers...)
	}
	sized := func(a, b uint64) []byte {
		return rawZip(t, "", zip.FileHeader{Name: "a", UncompressedSize64: a}, zip.FileHeader{Name: "b", UncompressedSize64: b})
	}
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"members at the limit": {members(MaxMembers), nil},
		"one member more":      {members(MaxMembers + 1), ErrLimit},
		"bytes at the limit":   {sized(MaxBytes-1, 1), nil},
		"one byte more":        {sized(MaxBytes-1, 2), ErrLimit},
		"sizes that overflow":  {sized(2, 1<<64-1), ErrLimit},
	} {
		if _, err := Open(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	const ole = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	for _, c := range []struct{ data, want string }{
		{ole, "old Office format"},
		{ole + "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00", "without the password"},
		{"PK\x03\x04 and no more", "cut short"},
		{"plain text", "correct the extension"},
		{string(rawZip(t, "", zip.FileHeader{Name: "b"})), `has no "a"`},
		{string(rawZip(t, "", zip.FileHeader{Name: "a", Flags: 1})), "is encrypted"},
		{string(rawZip(t, "more than it declares", zip.FileHeader{Name: "a", UncompressedSize64: 4})), "cannot be expanded"},
	} {
		a, err := Open([]byte(c.data))
		if err == nil {
			_, err = a.Read("a")
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestRewrite(t *testing.T) {
	a := new(Archive)
	for _, changed := range []map[string][]byte{
		{`Word\Main.xml`: []byte("old"), "kept": []byte("kept"), "media/": nil},
		{"word/main.xml": []byte("new"), "added": []byte("added")},
	} {
		var buf bytes.Buffer
		err := a.Rewrite(&buf, Contents(changed))
		if err == nil {
			a, err = Open(buf.Bytes())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if got, want := a.Names(), []string{`Word\Main.xml`, "kept", "media/", "added"}; !slices.Equal(got, want) {
		t.Errorf("names %q, want %q", got, want)
	}
	for name, want := range map[string]string{"/word/main.xml": "new", "kept": "kept", "added": "added"} {
		if got, err := a.Read(name); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(rawZip(f, "<a/>", zip.FileHeader{Name: "a", UncompressedSize64: 4}))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := Open(data)
		if err != nil {
			return
		}
		for _, name := range a.Names() {
			if !a.Has(name) {
				t.Errorf("%q is listed and not found", name)
			}
			if member, err := a.Read(name); err == nil {
				_, _ = ParseXML(member)
			}
		}
	})
}
