package reqsift_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/reqsift/reqsift"
)

// tables writes n CSV files, whose documents differ much in length.
func tables(t *testing.T, n int) (paths []string) {
	folder := t.TempDir()
	for i := range n {
		content := "document,Description\n"
		for doc := range 3 {
			content += strings.Repeat(fmt.Sprintf("d%d,The fan %d shall stop.\n", doc, i), 1+(i+doc)%4*100)
		}
		paths = append(paths, filepath.Join(folder, fmt.Sprintf("%02d.csv", i)))
		if err := os.WriteFile(paths[i], []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestFilesEqualsOneAtATime(t *testing.T) {
	var classifier reqsift.Classifier
	var want, got []any // notices and documents, as they come
	paths := tables(t, 12)
	for _, path := range paths {
		docs, err := reqsift.Reader{Notice: func(line string) { want = append(want, line) }}.ReadFiles(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range docs {
			results, _ := classifier.Document(doc)
			want = append(want, results)
		}
	}
	reader := reqsift.Reader{Notice: func(line string) { got = append(got, line) }}
	err := classifier.Files(t.Context(), reader, paths, func(results []reqsift.Result) error {
		got = append(got, results)
		return nil
	})
	if err != nil || len(got) != 12*(1+3) || !reflect.DeepEqual(got, want) {
		t.Errorf("%d notices and documents differ from the %d of one at a time; %v", len(got), len(want), err)
	}
}

func TestFilesErrors(t *testing.T) {
	var classifier reqsift.Classifier
	paths, calls, enough := tables(t, 6), 0, errors.New("enough")
	err := classifier.Files(t.Context(), reqsift.Reader{}, paths, func([]reqsift.Result) error { calls++; return enough })
	if !errors.Is(err, enough) || calls != 1 {
		t.Errorf("%d calls, and %v", calls, err)
	}
	docs, err := reqsift.Reader{}.ReadFiles(t.Context(), paths[0], "missing.csv", paths[1])
	if failed, ok := errors.AsType[*reqsift.ReadError](err); !ok || failed.Read != 2 || len(docs) != 6 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%d documents, and %#v", len(docs), err)
	}
}

func TestClassifierIsSafeForConcurrentUse(t *testing.T) {
	const text = "The fan shall stop. Figure 2 shows the fan."
	classifier := reqsift.Classifier{Explain: true}
	want, err := classifier.Text(text)
	if err != nil || len(want) != 2 {
		t.Fatal(want, err)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got, err := classifier.Text(text); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	group.Wait()
}

func TestNothingToClassify(t *testing.T) {
	if results, err := reqsift.Classify(" \n"); len(results) != 0 || err != nil {
		t.Errorf("blank text gives %v, %v", results, err)
	}
	if results, err := new(reqsift.Classifier).Document(&reqsift.Document{}); len(results) != 0 || err != nil {
		t.Errorf("an empty document gives %v, %v", results, err)
	}
}

func TestWriteFile(t *testing.T) {
	source := tables(t, 1)[0]
	results, err := reqsift.ClassifyFile(source)
	if err != nil {
		t.Fatal(err)
	}
	if err := reqsift.WriteFile(source, results); err == nil {
		t.Error("the source was overwritten")
	}
	for _, name := range []string{"out.csv", "out.jsonl", "out.xlsx", "out.reqif"} {
		path := filepath.Join(t.TempDir(), name)
		if err := reqsift.WriteFile(path, results); err != nil {
			t.Fatal(err)
		}
		if again, err := reqsift.ClassifyFile(path); err != nil || len(again) != len(results) {
			t.Errorf("%s has %d of %d elements; %v", name, len(again), len(results), err)
		}
	}
}

func TestAuditFilesSkipsAnEarlierReport(t *testing.T) {
	const module = "examples/door-module.csv"
	var classifier reqsift.Classifier
	first, err := classifier.AuditFiles(t.Context(), reqsift.Reader{}, []string{module}, reqsift.AuditOptions{})
	var findings strings.Builder
	if err != nil || reqsift.WriteAudit(&findings, reqsift.CSV, reqsift.WriteOptions{}, first) != nil {
		t.Fatal(err)
	}
	report := filepath.Join(t.TempDir(), "known.csv")
	if err := os.WriteFile(report, []byte(findings.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	again, err := classifier.AuditFiles(t.Context(), reqsift.Reader{}, []string{module, report, "missing.csv"}, reqsift.AuditOptions{})
	if failed, ok := errors.AsType[*reqsift.ReadError](err); !ok || failed.Read != 1 || len(failed.Errors) != 1 || !reflect.DeepEqual(again, first) {
		t.Errorf("got %+v, %v", again, err)
	}
	if _, err := classifier.AuditFiles(t.Context(), reqsift.Reader{}, []string{report}, reqsift.AuditOptions{}); err == nil || !strings.Contains(err.Error(), "nothing to audit") {
		t.Errorf("a report alone: %v", err)
	}
}
