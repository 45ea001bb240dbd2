// Package archive opens the zip files and the XML that DOCX, XLSX and ReqIF
// are made of, within stated limits. Nothing is extracted to disk and no
// external reference is followed.
package archive

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// The limits of a zip file.
const (
	MaxMembers = 50_000
	MaxBytes   = 512 << 20 // all members together, expanded
)

// ErrLimit is wrapped by every refusal of input that is past a limit.
var ErrLimit = errors.New("past the limit")

// An Archive is a zip file in memory. Its members are found as Office finds
// them: in any letter case, and with either kind of slash.
type Archive struct {
	files  []*zip.File
	byName map[string]*zip.File
}

// IsZip reports whether data starts as a zip file does.
func IsZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK")) }

// Open reads the directory of a zip file and checks it against the limits.
// The sizes that it declares can be trusted, because archive/zip fails a
// member that expands to more.
func Open(data []byte) (*Archive, error) {
	if bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")) {
		return nil, oleError(data)
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err == nil, errors.Is(err, zip.ErrInsecurePath): // names are never used as paths
	case IsZip(data):
		return nil, errors.New("the zip container is damaged or cut short: save or copy the file again")
	default:
		return nil, errors.New("not the zip container that its extension promises: correct the extension, or save the file again in that format")
	}
	if len(r.File) > MaxMembers {
		return nil, fmt.Errorf("the zip container has %d members, %w of %d: split the file", len(r.File), ErrLimit, MaxMembers)
	}
	a := &Archive{files: r.File, byName: make(map[string]*zip.File, len(r.File))}
	room := uint64(MaxBytes)
	for _, f := range r.File {
		if f.UncompressedSize64 > room {
			return nil, fmt.Errorf("the zip container expands %w of %d MB: split the file, or remove its pictures and attachments", ErrLimit, MaxBytes>>20)
		}
		room -= f.UncompressedSize64
		a.byName[fold(f.Name)] = f
	}
	return a, nil
}

// oleError explains a compound file. Office uses one both for its old formats
// and to wrap an encrypted new one, in a stream whose name is in UTF-16.
func oleError(data []byte) error {
	if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
		return errors.New("the file is encrypted: open it in Word or Excel and save a copy without the password")
	}
	return errors.New("the file is in an old Office format (.doc or .xls): open it in Word or Excel and save it as .docx or .xlsx")
}

func fold(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// Names lists the members in the order of the file. Of several with one name
// only the last counts.
func (a *Archive) Names() []string {
	names := make([]string, 0, len(a.byName))
	for _, f := range a.files {
		if a.byName[fold(f.Name)] == f {
			names = append(names, f.Name)
		}
	}
	return names
}

// Has reports whether there is a member of that name.
func (a *Archive) Has(name string) bool { return a.byName[fold(name)] != nil }

// Read returns a member, expanded.
func (a *Archive) Read(name string) ([]byte, error) {
	const encrypted = 1 // bit 0 of a member's flags
	f := a.byName[fold(name)]
	if f == nil {
		return nil, fmt.Errorf("the zip container has no %q: correct the extension, or save the file again", name)
	}
	if f.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%q is encrypted: unpack the file with its password first", name)
	}
	buf := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	r, err := f.Open()
	if err == nil {
		defer r.Close()
		_, err = buf.ReadFrom(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%q cannot be expanded (%w): save or copy the file again", name, err)
	}
	return buf.Bytes(), nil
}

// A Content writes a member. It need not check its writes, as Flush reports a failure.
type Content func(*bufio.Writer) error

// Put writes the parts of a Content.
func Put(w *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}

// Bytes returns the Content that is data.
func Bytes(data []byte) Content {
	return func(w *bufio.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Contents returns Bytes of each member.
func Contents(members map[string][]byte) map[string]Content {
	contents := make(map[string]Content, len(members))
	for name, data := range members {
		contents[name] = Bytes(data)
	}
	return contents
}

// Fill writes c to w.
func (c Content) Fill(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := c(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// NewZipWriter returns a writer that compresses at the fastest level, which is
// nearly as good for XML as the default.
func NewZipWriter(w io.Writer) *zip.Writer {
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return out
}

// Rewrite writes the archive with the changed members in place of the old.
// Other members are copied raw, and new names are added at the end. The zero
// Archive is empty, so its Rewrite makes a new zip file.
func (a *Archive) Rewrite(w io.Writer, changed map[string]Content) error {
	out := NewZipWriter(w)
	replaced := make(map[*zip.File]Content, len(changed))
	for name, data := range changed {
		replaced[a.byName[fold(name)]] = data
	}
	for _, name := range a.Names() {
		var err error
		f := a.byName[fold(name)]
		if data, ok := replaced[f]; ok {
			err = add(out, f.Name, data)
		} else if strings.HasSuffix(name, "/") { // Copy refuses a folder that was deflated
			_, err = out.CreateHeader(&zip.FileHeader{Name: name, Modified: f.Modified})
		} else {
			err = out.Copy(f)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if a.Has(name) {
			continue
		}
		if err := add(out, name, changed[name]); err != nil {
			return err
		}
	}
	return out.Close()
}

// add writes a member with the earliest date that zip knows, as Office does,
// so that the same content gives the same bytes.
func add(out *zip.Writer, name string, content Content) error {
	w, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		return err
	}
	return content.Fill(w)
}
