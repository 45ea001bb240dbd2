package reqif

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

func sharedFile(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	return filepath.Join(dir, "files", name)
}

func export(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(sharedFile(t, "reqif/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// violations counts what xmllint finds against the OMG's schema, in all members.
func violations(t *testing.T, data string) (n int) {
	t.Helper()
	schema := sharedFile(t, "reqif-schema/reqif.xsd")
	if _, err := exec.LookPath("xmllint"); err != nil {
		t.Skip("xmllint is not installed")
	}
	zip, members, err := open([]byte(data), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range members {
		member := []byte(data)
		if zip != nil {
			member, _ = zip.Read(name)
		}
		cmd := exec.Command("xmllint", "--nonet", "--noout", "--schema", schema, "-")
		cmd.Stdin = bytes.NewReader(member)
		out, err := cmd.CombinedOutput()
		found := bytes.Count(out, []byte(" error : "))
		if err != nil && found == 0 {
			t.Fatalf("xmllint: %v: %s", err, out)
		}
		n += found
	}
	return n
}

func TestSchema(t *testing.T) {
	renamed := strings.ReplaceAll(annotated(t, pump(), nil), "reqsift_label", "Label")
	for name, data := range map[string]string{
		"nothing":            written(t, nil, false),
		"awkward":            written(t, awkward(), true),
		"own file, marked":   annotated(t, written(t, awkward(), false), alternate),
		"prefixed, marked":   annotated(t, prefixed(pump()), alternate),
		"a mark was renamed": annotated(t, renamed, alternate),
	} {
		if n := violations(t, data); n > 0 {
			t.Errorf("%s: %d violations", name, n)
		}
	}
	if violations(t, strings.Replace(pump(), "LAST-CHANGE", "CHANGE", 1)) == 0 {
		t.Error("a faulty file passed")
	}
}

func TestRealExports(t *testing.T) {
	for name, want := range map[string]struct{ elements, headings int }{
		"capella-model1.reqif": {28, 4}, "cdp4-two-documents.reqifz": {6, 0}, "default-values.reqif": {2, 1},
		"doors-capella-sample3.reqif": {1, 0}, "doors-spielwiese.reqifz": {3, 1}, "doors-user-export.reqif": {3, 3},
		"etcs-subset026.reqifz": {3266, 307}, "polarion-anonymised.reqif": {101, 42}, "polarion-small.reqifz": {2, 1},
		"pror-rmf-srs.reqif": {61, 26}, "prostep-tc1000.reqif": {1, 0}, "prostep-tc1200.reqif": {44, 0},
		"reqif-studio-anonymised.reqif": {137, 0}, "rmf-prefixed-namespace.reqif": {2, 0}, "sparx-ea.reqif": {3, 0},
		"strictdoc.reqif": {18, 10},
	} {
		t.Run(name, func(t *testing.T) {
			data := export(t, name)
			results, _ := read(t, data, input.Options{})
			var headings int
			var texts, wholes []string
			for _, r := range results {
				if texts, wholes = append(texts, text(r)), append(wholes, whole(r)); r.Kind == dataset.Heading {
					headings++
				}
			}
			if len(results) != want.elements || headings != want.headings {
				t.Errorf("%d elements and %d headings, want %+v", len(results), headings, want)
			}
			marked, fresh := annotated(t, data, alternate), written(t, results, false)
			equal(t, list(t, marked, input.Options{}, whole), strings.Join(wholes, "; "))
			equal(t, list(t, fresh, input.Options{}, text), strings.Join(texts, "; "))
			if before, after := violations(t, data), violations(t, marked); after > before {
				t.Errorf("%d violations became %d", before, after)
			}
			if n := violations(t, fresh); n > 0 {
				t.Errorf("the new file has %d violations", n)
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	data := []byte(export(b, "etcs-subset026.reqifz"))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(data, input.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
