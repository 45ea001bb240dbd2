package review

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
)

// A tab drives the page in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program == "" {
			program, _ = exec.LookPath(name)
		}
	}
	if program == "" && os.Getenv("REQUIRE_CHROMIUM") != "" {
		t.Fatal("REQUIRE_CHROMIUM is set, and Chromium is not on the PATH")
	} else if program == "" {
		t.Skip("Chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1400, 900),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	tab{t, ctx}.do()
	return ctx
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// eventually waits for get to give a text that holds want.
func (b tab) eventually(what, want string, get func() string) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(get(), want); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s is %.300q, want %q", what, get(), want)
		}
	}
}

func (b tab) expect(expression, want string) {
	b.Helper()
	b.eventually(expression, want, func() string {
		got, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")) // a node may not be there yet
		return got
	})
}

func (b tab) text(selector, want string) {
	b.Helper()
	b.expect(fmt.Sprintf("document.querySelector(%q).textContent", selector), want)
}

func (b tab) idle() {
	b.Helper()
	b.expect("document.body.ariaBusy", "false")
}

func (b tab) open(address string) {
	b.Helper()
	b.do(chromedp.Navigate(address))
	b.idle()
}

func (b tab) press(key string) {
	b.Helper()
	b.do(chromedp.KeyEvent(key))
	b.idle()
}

func row(i int) string { return fmt.Sprintf(`.row[data-element="%d"]`, i) }

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// decided checks the marks on the page, and what a new process finds on disk.
func (b tab) decided(path, want string) {
	b.Helper()
	b.expect(`[...document.querySelectorAll(".tag")].map((t) => t.textContent.includes("✓") ? t.textContent[0].toLowerCase() : "-").join("")`, want)
	if got := open(path).state.Decided; got != want {
		b.Fatalf("on disk: got %s, want %s", got, want)
	}
}

func TestInBrowser(t *testing.T) {
	ctx := startBrowser(t)
	for name, test := range map[string]func(tab){
		"decide": testDecide, "queue": testQueue, "failure": testFailure, "markup": testMarkup, "export": testExport, "long": testLong,
		"groups": testGroups, "revision": testRevision, "reading": testReading,
	} {
		t.Run(name, func(t *testing.T) { test(tab{t, ctx}) })
	}
}

func testDecide(b tab) {
	path := write(b, spec)
	address, stop := serve(b, path)
	b.open(address)
	b.click(row(1))
	b.press("i")
	b.text("#status", "Saved")
	b.decided(path, "-i-----")
	b.press("R") // the lead-in, which came next, and its list
	b.decided(path, "-irrr--")
	b.press("u")
	b.decided(path, "-i-----")
	b.press("I")

	b.do(chromedp.Reload())
	b.idle()
	b.decided(path, "-iiii--")
	b.press("u")
	b.decided(path, "-i-----")

	send("POST", address+"decide", `[{"element":5,"label":"requirement"}]`) // as a second tab does
	b.decided(path, "-i---r-")

	stop()
	b.click(row(6))
	b.press("r")
	b.text("#error", "has stopped")
	address, _ = serve(b, path)
	b.open(address)
	b.decided(path, "-i---r-")
	b.click(row(5))
	b.press("c")
	b.decided(path, "-i-----")
}

func testGroups(b tab) {
	path := write(b, spec+"2 Fan,heading,\nits speed,paragraph,\n")
	address, _ := serve(b, path)
	b.open(address)
	for _, tc := range []struct {
		row        int
		keys, want string
	}{
		{0, "sr", "-rrrrrr--"},
		{4, "li", "-riiirr--"},
		{3, "tr", "-ririrr-r"},
		{4, "JJc", "-rir----r"},
		{1, "uu", "-riiirr--"},
		{5, "ssc", "-riii-r--"},
		{2, "sjc", "-ri-i-r--"}, // moving on unmarks
	} {
		b.click(row(tc.row))
		for _, key := range tc.keys {
			b.press(string(key))
		}
		b.decided(path, tc.want)
	}
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "speed"+kb.Enter))
	b.click("#mark-a")
	b.press("r")
	b.text("#status", "requirement: 2 elements")
	b.press(kb.Escape)
	b.decided(path, "-riri-r-r")
}

// The file is replaced by its next revision.
func testRevision(b tab) {
	path := write(b, spec)
	must(open(path).decide([]choice{{5, dataset.Requirement}, {6, dataset.Requirement}}))
	must(0, os.WriteFile(path, []byte(strings.Replace(spec, "the housing", "the new housing", 1)), 0o666))
	address, _ := serve(b, path)
	b.open(address)
	b.decided(path, "------r")
	b.text(".row[aria-current]", "the new housing")
	b.text("#was", "Decided as requirement before")
	b.text("#was ins", "new")
	b.text("#advice", "First, 1 decision")
	b.press("r")
	b.decided(path, "-----rr")
}

func testReading(b tab) {
	address, _ := serve(b, write(b, "text,kind\nQuantity | Limit,heading\nSupply voltage | 9 to 16 V,table-row\nMass | 650 g,table-row\n"))
	b.open(address)
	left := func(i int) string {
		return fmt.Sprintf(`document.querySelector('%s .text').lastChild.getBoundingClientRect().left`, row(i))
	}
	b.expect(left(1)+" === "+left(2), "true")
	b.click("#reading")
	b.text("#notices:popover-open", "set aside 1 figure")
}

func testQueue(b tab) {
	address, _ := serve(b, write(b, spec))
	b.open(address)
	selected := `document.querySelector(".row[aria-current]").dataset.element`
	turns := stateAt(address).Queue
	b.expect(selected, fmt.Sprint(turns[0].Element))
	b.press("n")
	b.expect(selected, fmt.Sprint(turns[1].Element))
	for range 6 {
		b.press(kb.Enter)
	}
	b.text("#advice", "Everything is decided")
	b.text("#missed", "about 0 (0 to 0)")

	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "Audit"))
	b.text("#shown", "1 of 7")
	b.text("#notes", "Audit: suspect label")
	b.expect("document.activeElement.id", "filter") // or the u and the i would have been commands
}

func testFailure(b tab) {
	path := write(b, spec)
	address, _ := serve(b, path)
	b.open(address)
	must(0, os.Symlink(filepath.Join(b.TempDir(), "gone", "file"), decisions.Path(path)))
	b.press("r")
	b.text("#status", "Not saved")
	b.text("#error", "not saved")
	b.decided(path, "-------")
}

func testMarkup(b tab) {
	const markup = `Größe 😀 </script><script>document.title = 'ran'</script><img src=x onerror=alert(1)> shall stay text.`
	path := filepath.Join(b.TempDir(), "spec.txt")
	must(0, os.WriteFile(path, []byte("It shall start.\n\n"+markup), 0o666))
	address, _ := serve(b, path)
	b.open(address)
	_, report := send("GET", address+"export/html", "")
	saved := filepath.Join(b.TempDir(), "report.html")
	must(0, os.WriteFile(saved, []byte(report), 0o666))
	for _, url := range []string{address, "file:///" + strings.TrimPrefix(filepath.ToSlash(saved), "/")} {
		b.do(chromedp.Navigate(url))
		b.click(row(1))
		b.text(row(1)+" mark", "")
		b.text("#reasons", "shall")
		b.text(row(1), markup)
		b.expect(`[document.title, document.scripts.length, document.images.length]`, "spec.txt · reqsift,2,0")
		// The policy stops even a script that found its way in.
		b.expect(`(() => { try { document.body.innerHTML = "x" } catch { return "refused" } })()`, "refused")
	}
	b.text("#status", "Read-only")
	b.expect(`document.getElementById("requirement").checkVisibility()`, "false")
}

func testExport(b tab) {
	address, _ := serve(b, write(b, spec))
	folder := b.TempDir()
	b.open(address)
	must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	b.click(row(5))
	b.press("r")
	b.click("#export")
	b.click("#export-jsonl")
	b.eventually("the download", `housing.","label":"requirement"`, func() string {
		content, _ := os.ReadFile(filepath.Join(folder, "spec-reviewed.jsonl"))
		return string(content)
	})
}

func testLong(b tab) {
	address, _ := serve(b, write(b, rows(20_000)))
	b.open(address)
	b.click("#search")
	b.do(chromedp.KeyEvent("19999"))
	b.text("#shown", "1 of 20,000")
	b.press(kb.Escape)
	b.press("i")
	b.text(row(19_999), "info ✓")
	for i := 1; i < 20_000; i += 2004 { // rows do not pile up on the way through it
		entry := fmt.Sprintf(`document.querySelector('nav [data-element="%d"]')`, i-1)
		b.expect(entry+".click()", "undefined")
		b.text(row(i), "The unit shall send")
	}
	b.expect(`document.querySelectorAll(".row").length < 200`, "true")
}
