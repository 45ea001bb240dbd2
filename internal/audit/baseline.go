package audit

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A fingerprint is "rs", a hash of the finding's content, "-", a hash of its
// document's name, "-" and a count among those alike in both.
var fingerprintPattern = regexp.MustCompile(`\brs[0-9a-f]{16}-[0-9a-f]{6}-[0-9]+`)

const contentLength = len("rs") + 16

// setFingerprints gives each candidate a fingerprint of its own. Its content is
// the rule, the label and the words, without a clause number or id.
func setFingerprints(found []candidate) {
	alike := map[string]int{}
	for i := range found {
		c := &found[i]
		subject, label := c.result().Text, c.label
		if c.rule == dataset.OneSidedDocument { // any one text stands for it, if the same in any order
			subject = slices.MinFunc(c.Document.Elements, func(a, b dataset.Element) int { return strings.Compare(a.Text, b.Text) }).Text
			label = dataset.Label(is(c.hasGiven()) + is(c.given[dataset.Requirement] > 0))
		}
		idEnd, _ := sentence.Marker(subject)
		content := sha256.Sum256(fmt.Append(nil, c.rule, label, slices.Collect(text.Words(subject[idEnd:]))))
		place := sha256.Sum256([]byte(filepath.Base(c.Document.Source) + "/" + c.Document.Name))
		key := fmt.Sprintf("rs%x-%x", content[:8], place[:3])
		alike[key]++
		c.fingerprint = fmt.Sprint(key, "-", alike[key])
	}
}

// A Baseline is the set of the fingerprints of findings that are known already.
type Baseline map[string]bool

// LoadBaseline takes the fingerprints from a report in any format but the
// listing, also after a spreadsheet or a shell has saved it in its own way.
func LoadBaseline(path string) (Baseline, error) {
	content, err := reportText(path, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	baseline := Baseline{}
	for _, fingerprint := range fingerprintPattern.FindAll(content, -1) {
		baseline[string(fingerprint)] = true
	}
	// A report without findings is empty, or has the header or the rules.
	isReport := len(bytes.TrimSpace(content)) == 0 || bytes.Contains(content, []byte("fingerprint")) && bytes.Contains(content, []byte("finding"))
	if len(baseline) == 0 && !isReport {
		return nil, fmt.Errorf("%s: not an audit report with fingerprints: write one with `reqsift audit FILE -o baseline.jsonl`", path)
	}
	return baseline, nil
}

// IsReport reports whether path holds an audit's findings in a format that could
// be mistaken for a module, with the proposals as its labels.
func IsReport(path string) bool {
	const opening = 64 << 10 // holds the first finding
	most, ok := map[string]int64{".csv": opening, ".jsonl": opening, ".xlsx": math.MaxInt64}[strings.ToLower(filepath.Ext(path))]
	if info, err := os.Stat(path); !ok || err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	content, err := reportText(path, most)
	return err == nil && bytes.Contains(content, []byte("output_difference")) && fingerprintPattern.Match(content)
}

// reportText returns the text in the first bytes of a file, up to most.
func reportText(path string, most int64) ([]byte, error) {
	file, err := format.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, most))
	if err != nil {
		return nil, err
	}
	if data, err = unpack(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func unpack(data []byte) (content []byte, err error) {
	if !archive.IsZip(data) {
		// Fingerprints are ASCII, so this reads them from UTF-8 as well.
		s, err := input.Options{Encoding: "windows-1252"}.String(data)
		return []byte(s), err
	}
	workbook, err := archive.Open(data)
	if err != nil {
		return nil, err
	}
	for _, name := range workbook.Names() {
		member, err := workbook.Read(name)
		if err != nil {
			return nil, err
		}
		content = append(content, member...)
	}
	return content, nil
}

// match marks the candidates that b holds. A fingerprint hides one finding: its
// own, or else one of the same content in a document of another name.
func (b Baseline) match(found []candidate) []bool {
	hidden, spare := make([]bool, len(found)), map[string]int{}
	for fingerprint, known := range b {
		if known && len(fingerprint) >= contentLength {
			spare[fingerprint[:contentLength]]++
		}
	}
	for i, c := range found {
		if hidden[i] = b[c.fingerprint]; hidden[i] {
			spare[c.fingerprint[:contentLength]]--
		}
	}
	for i, c := range found {
		if content := c.fingerprint[:contentLength]; !hidden[i] && spare[content] > 0 {
			hidden[i] = true
			spare[content]--
		}
	}
	return hidden
}
