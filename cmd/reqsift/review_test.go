package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startReview(t *testing.T, args ...string) (server *exec.Cmd, address string) {
	server = exec.CommandContext(t.Context(), "reqsift", append([]string{"review"}, args...)...)
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	address, err = bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return server, strings.TrimSpace(address)
}

func saved(address string, element int) bool {
	r, _ := http.NewRequest("POST", address+"decide", strings.NewReader(fmt.Sprintf(`[{"element":%d,"label":"requirement"}]`, element)))
	r.Header.Set("Origin", "http://"+r.Host)
	response, err := http.DefaultClient.Do(r)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func TestReviewKilledAtRandomMoments(t *testing.T) {
	t.Parallel()
	path, content := filepath.Join(t.TempDir(), "spec.csv"), "text\n"
	for i := range 1000 {
		content += fmt.Sprintf("Variant %d is described here.\n", i)
	}
	check(t, os.WriteFile(path, []byte(content), 0o666))
	random, done := rand.New(rand.NewPCG(1, 1)), 0
	for range 6 {
		server, address := startReview(t, path)
		if !saved(address, done) {
			t.Fatal("the first decision after a restart was not saved")
		}
		time.AfterFunc(time.Duration(random.IntN(60_000))*time.Microsecond, func() { _ = server.Process.Kill() })
		for ok := true; ok; ok = saved(address, done) {
			done++
		}
		_ = server.Wait()
		results, err := reqsift.ClassifyFile(path)
		check(t, err)
		for i := range done {
			if !results[i].ByPerson || results[i].Label != reqsift.Requirement {
				t.Fatalf("decision %d of %d was lost", i, done)
			}
		}
	}
}

func TestReviewWorkbook(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	path, workbook := filepath.Join(folder, "spec.txt"), filepath.Join(folder, "review.xlsx")
	check(t, os.WriteFile(path, []byte("It shall start.\n\nNot applicable.\n\nIt shall stop.\n\nNot applicable.\n"), 0o666))
	expect := func(wantCode int, want string, args ...string) {
		t.Helper()
		var stdout, stderr bytes.Buffer
		if code := run(t.Context(), args, nil, &stdout, &stderr); code != wantCode || !strings.Contains(stdout.String()+stderr.String(), want) {
			t.Fatalf("%v: exit %d, and no %q in:\n%s%s", args, code, want, &stdout, &stderr)
		}
	}
	expect(0, "wrote", "classify", path, "-o", workbook)

	// The reviewer sorts the rows, last first, and decides the top one.
	book, err := excelize.OpenFile(workbook)
	check(t, err)
	rows, err := book.GetRows("Review")
	check(t, err)
	rows[4][3] = "requirement"
	for i, row := range rows[1:] {
		check(t, book.SetSheetRow("Review", fmt.Sprint("A", len(rows)-i), &row))
	}
	check(t, book.Save())

	expect(2, "would lose the decisions", "classify", path, "-o", workbook)
	expect(2, "would overwrite the input", "classify", path, "--decisions", workbook, "-o", workbook)
	expect(0, "line 7  REQ *", "classify", path, "--decisions", workbook)

	server, _ := startReview(t, path, "--decisions", workbook)
	if runtime.GOOS != "windows" {
		check(t, server.Process.Signal(os.Interrupt))
		check(t, server.Wait())
	}
	expect(0, "line 7  REQ *", "classify", path)
	expect(0, "1 decided by a person", "classify", path, "-o", workbook)
}
