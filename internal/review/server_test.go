package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const spec = `text,kind,label
1 Pump,heading,
The pump shall start within 3 s.,paragraph,information
The pump shall report:,paragraph,
its speed,list-item,
its temperature,list-item,
This chapter describes the housing.,paragraph,
The fan shall stop.,paragraph,
`

func write(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "spec.csv")
	must(0, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// rows returns a table of n elements in sections, with lists and notes.
func rows(n int) string {
	var table strings.Builder
	table.WriteString("text,kind\n")
	for i := range n {
		fmt.Fprintf(&table, []string{
			"Unit %d,heading", "The unit shall send signal %d to the gateway every 10 ms while the ignition is on.,paragraph",
			"Note: figure %d shows an example of this.,paragraph", "The display of unit %d shows:,paragraph",
			"the state of valve %d,list-item", "This section describes the history of variant %d.,paragraph",
		}[i%6]+"\n", i)
	}
	return table.String()
}

func open(path string) *Session {
	source := Source{Notices: []string{"set aside 1 figure"}, Findings: map[int]string{1: "suspect label"}, Annotate: func(w io.Writer, results []dataset.Result) error {
		return format.Annotate(w, path, must(os.ReadFile(path)), input.Options{}, results)
	}}
	for _, doc := range must(format.ReadFile(path, input.Options{})) {
		source.Analyses = append(source.Analyses, must(model.Chooser{}.Analyse(doc)))
	}
	return must(NewSession(source))
}

func serve(t testing.TB, path string) (address string, stop func()) {
	server := must(Listen(open(path), 0))
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { must(0, server.Serve(ctx)) })
	stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	return server.Address(), stop
}

// send makes a request as the page does, but for the given headers.
func send(method, url, body string, headers ...string) (status int, answer string) {
	r := must(http.NewRequest(method, url, strings.NewReader(body)))
	r.Header.Set("Origin", "http://"+r.Host)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	must(0, err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func stateAt(address string) (s state) {
	_, answer := send("GET", address+"state", "")
	must(0, json.Unmarshal([]byte(answer), &s))
	return s
}

func TestRefusals(t *testing.T) {
	path := write(t, spec)
	address, _ := serve(t, path)
	root := address[:strings.LastIndex(address[:len(address)-1], "/")+1]
	const choice = `[{"element":1,"label":"requirement"}]`
	for _, tc := range []struct {
		method, url, body string
		headers           []string
		want              int
	}{
		{"GET", address, "", []string{"Origin", ""}, 200},
		{"GET", strings.TrimSuffix(address, "/"), "", nil, 200},
		{"GET", root, "", nil, 403},
		{"GET", root + "WRONG/state", "", nil, 403},
		{"GET", address, "", []string{"Host", "other.example", "Origin", ""}, 403},
		{"GET", address + "state", "", []string{"Origin", "http://other.example"}, 403},
		{"POST", address + "decide", choice, []string{"Origin", "http://other.example"}, 403},
		{"POST", address + "decide", choice, []string{"Origin", ""}, 403},
		{"GET", address + "decide", choice, nil, 405},
		{"POST", address + "decide", `[{"element":1,"label":"requirement"},{"element":7}]`, nil, 400},
		{"POST", address + "decide", `[{"element":1,"label":"maybe"}]`, nil, 400},
		{"POST", address + "skip/-1", "", nil, 400},
		{"GET", address + "reasons/x", "", nil, 400},
	} {
		if got, answer := send(tc.method, tc.url, tc.body, tc.headers...); got != tc.want {
			t.Errorf("%s %s %q: got %d %.80s, want %d", tc.method, tc.url, tc.headers, got, answer, tc.want)
		}
	}
	if _, err := os.Stat(decisions.Path(path)); err == nil {
		t.Error("a refused request was saved")
	}
}

func TestTwoServersShareTheirDecisions(t *testing.T) {
	path := write(t, spec)
	first, _ := serve(t, path)
	second, _ := serve(t, path)
	send("POST", first+"decide", `[{"element":1,"label":"information"}]`)
	send("POST", second+"decide", `[{"element":5,"label":"requirement"}]`)
	if a, b := stateAt(first).Decided, stateAt(second).Decided; a != "-i---r-" || b != a {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestReasonsAddUpToTheScore(t *testing.T) {
	s := open(write(t, spec))
	for i := range s.results {
		sum := 0.0
		for _, r := range must(s.reasons(i)) {
			sum += r.Weight
		}
		if want := float64(s.parts[0].Scores[i]); math.Abs(sum-want) > 0.01 {
			t.Errorf("element %d: got %.2f, want %.2f", i, sum, want)
		}
	}
}

func TestEveryExport(t *testing.T) {
	path := write(t, spec)
	address, _ := serve(t, path)
	send("POST", address+"decide", `[{"element":5,"label":"requirement"}]`)
	for _, export := range exports(path) {
		status, content := send("GET", address+"export/"+export.Format, "")
		zipped := strings.HasPrefix(content, "PK")
		if status != 200 || export.Title == "" || !zipped && !strings.Contains(content, "describes the housing") {
			t.Errorf("%+v: got %d %.80q", export, status, content)
		}
	}
}

func BenchmarkRequests(b *testing.B) {
	for _, n := range []int{200, 20_000, 200_000} {
		path := write(b, rows(n))
		b.Run(fmt.Sprint("start/", n), func(b *testing.B) {
			for b.Loop() {
				open(path)
			}
		})
		address, _ := serve(b, path)
		var choices []choice // a fifth is decided already
		for i := 0; i < n; i += 5 {
			choices = append(choices, choice{i, dataset.LabelOf(i%6 == 1)})
		}
		send("POST", address+"decide", string(must(json.Marshal(choices))))
		for _, request := range []string{"GET ", "GET state", "GET reasons/1", "POST decide", "POST skip/1", "GET export/csv", "GET export/xlsx", "GET export/html"} {
			method, url, _ := strings.Cut(request, " ")
			b.Run(fmt.Sprint(request, "/", n), func(b *testing.B) {
				for b.Loop() {
					if status, answer := send(method, address+url, `[{"element":1,"label":"requirement"}]`); status != 200 {
						b.Fatal(answer)
					}
				}
			})
		}
	}
}
