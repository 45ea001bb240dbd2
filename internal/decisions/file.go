package decisions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	formatName = "reqsift-decisions"
	version    = 1
	suffix     = ".decisions.jsonl"
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Path returns the name of the decisions file of the specification at source.
func Path(source string) string { return source + suffix }

// IsPath reports whether path is named like a decisions file.
func IsPath(path string) bool { return strings.HasSuffix(strings.ToLower(path), suffix) }

// A File is a decisions file, which need not exist yet. Any number of Files, in
// any processes, may share one path. One File is not safe for concurrent use.
type File struct {
	Path string
	// Records are in the order of the file, as of the last Refresh or Append.
	Records []Record

	seen  fs.FileInfo // the file that Records came from; nil if there was none
	whole int64       // its length without a torn last line
}

// Open reads the decisions file at path.
func Open(path string) (*File, error) {
	f := &File{Path: path}
	_, err := f.Refresh()
	return f, err
}

// Refresh reads the file again if it has changed, and reports whether it has.
func (f *File) Refresh() (changed bool, err error) {
	switch info, err := os.Stat(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		changed = f.seen != nil
		*f = File{Path: f.Path}
		return changed, nil
	case err == nil && f.current(info):
		return false, nil
	}
	file, err := lockedfile.Open(f.Path)
	if err != nil {
		return false, fmt.Errorf("%s: cannot be read (%w): check that you may read it", f.Path, cause(err))
	}
	defer file.Close()
	return true, f.load(file.File)
}

func (f *File) current(info fs.FileInfo) bool {
	return f.seen != nil && f.whole == info.Size() && f.seen.ModTime().Equal(info.ModTime())
}

// load brings f up to date with file, which is locked.
func (f *File) load(file *os.File) error {
	info, err := file.Stat()
	if err != nil || f.current(info) {
		return err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	records, whole, err := parse(data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	f.Records, f.seen, f.whole = records, info, int64(whole)
	return nil
}

// parse returns the records in data, and its length without a torn last line.
func parse(data []byte) (records []Record, whole int, err error) {
	number, headed := 0, false
	for raw := range bytes.Lines(data) {
		number++
		var line struct {
			header
			Record
		}
		text := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff")))
		switch err := json.Unmarshal(text, &line); {
		case len(text) == 0:
		case line.Format == formatName && line.Version > version:
			return nil, 0, fmt.Errorf("has format version %d, and this reqsift reads up to version %d: install a newer reqsift", line.Version, version)
		case err == nil && line.Format == formatName && line.Version > 0:
			headed = true // again, where two files were joined
		case raw[len(raw)-1] != '\n' && (text[0] == '{' || text[0] == 0) && !json.Valid(text):
			return records, whole, nil
		case !headed:
			return nil, 0, errors.New("is no reqsift decisions file in UTF-8: restore it, or move it away")
		case err != nil || line.Wording == "" && line.Key == "":
			return nil, 0, fmt.Errorf("line %d is no decision: mend or delete that line", number)
		default:
			records = append(records, line.Record)
		}
		whole += len(raw)
	}
	return records, whole, nil
}

// Append adds records to the file, and returns once they are on disk. After an
// error the file holds what it held before.
func (f *File) Append(records ...Record) error {
	if len(records) == 0 {
		return nil
	}
	file, err := lockedfile.OpenFile(f.Path, os.O_RDWR|os.O_CREATE, f.permissions())
	if err != nil {
		return f.notSaved(err)
	}
	defer file.Close()
	if err := f.load(file.File); err != nil {
		return err
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	if last := []byte{'\n'}; f.whole > 0 {
		if _, err = file.ReadAt(last, f.whole-1); last[0] != '\n' {
			lines.WriteByte('\n')
		}
	}
	first := len(f.Records) == 0
	if first { // whatever the file holds is no decision, and may be no header
		f.whole = 0
		lines.Reset()
		err = encoder.Encode(header{formatName, version})
	}
	for i := 0; err == nil && i < len(records); i++ {
		err = encoder.Encode(&records[i])
	}
	if err == nil {
		err = writeAt(file.File, lines.Bytes(), f.whole)
	}
	if err != nil {
		return f.notSaved(err)
	}
	if first {
		syncFolder(filepath.Dir(f.Path))
	}
	f.Records, f.whole = append(f.Records, records...), f.whole+int64(lines.Len())
	f.seen, _ = file.Stat() // without it, the file is read again
	return nil
}

// permissions are those for a new file. It quotes the specification, so it is
// closed to whoever may not read that.
func (f *File) permissions() fs.FileMode {
	const readable = 0o044
	info, err := os.Stat(strings.TrimSuffix(f.Path, suffix))
	if err != nil {
		return 0o600
	}
	readers := info.Mode() & readable
	return 0o600 | readers | readers>>1
}

// writeAt replaces what follows offset with data or, failing that, with nothing.
func writeAt(file *os.File, data []byte, offset int64) error {
	err := file.Truncate(offset)
	if err == nil {
		_, err = file.WriteAt(data, offset)
	}
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(offset) // if this fails too, readers skip the torn line
	}
	return err
}

// syncFolder makes the name of a new file last. Not every system can, or needs to.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func (f *File) notSaved(err error) error {
	return fmt.Errorf("%s: not saved (%w): check that the disk has room and that you may write in this folder", f.Path, cause(err))
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
