package plain

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/reqsift/reqsift/internal/format/flow/flowtest"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

func format() flowtest.Format { return flowtest.Format{Read: Read, Annotate: Annotate} }

func TestRead(t *testing.T) { format().Run(t, cases()) }

func TestWriteBackProperty(t *testing.T) { format().Shuffle(t, cases()) }

func FuzzRead(f *testing.F) { format().Fuzz(f, cases()) }

func cases() []flowtest.Case {
	return []flowtest.Case{
		{Name: "empty", File: " \n\n"},
		{Name: "wrapped", File: "The controller shall send each reading to the\nCentral Station within 2 s. As laid down in section\n3.2.1 of the manual, it shall use an FAA-\napproved link.\n\nIt is small.",
			Want: []string{"1: The controller shall send each reading to the Central Station within 2 s.", "2: As laid down in section 3.2.1 of the manual, it shall use an FAA-approved link.", "6: It is small."}},
		{Name: "wrapped lower case", File: "the controller shall send each reading to the\nstation within two seconds and keep a local\ncopy. the station is far away.",
			Want: []string{"1: the controller shall send each reading to the station within two seconds and keep a local copy.", "3: the station is far away."}},
		{Name: "wrapped German", File: "Das Steuergerät muss jeden Messwert an die\nZentrale senden und dabei alle gültigen\nGrenzwerte prüfen.",
			Want: []string{"1: Das Steuergerät muss jeden Messwert an die Zentrale senden und dabei alle gültigen Grenzwerte prüfen."}},
		{Name: "one a line", File: "The pump shall start within two seconds\nOperators can log in\nValves shall close. They are red.\nExport to PDF",
			Want: []string{"1: The pump shall start within two seconds", "2: Operators can log in", "3: Valves shall close.", "3: They are red.", "4: Export to PDF"}},
		{Name: "one a line in lower case", File: "the pump shall start within two seconds\nsupport export of all reports\nvalves shall close\nthe lid is red.",
			Want: []string{"1: the pump shall start within two seconds", "2: support export of all reports", "3: valves shall close", "4: the lid is red."}},
		{Name: "one a line in mixed case", File: "The pump shall start within two seconds\nthe valve shall close\nusers may leave",
			Want: []string{"1: The pump shall start within two seconds", "2: the valve shall close", "3: users may leave"}},
		{Name: "markers", File: "REQ-1\nThe pump shall run.\n(M)\nNote:\nIt is loud.", Want: []string{"1: REQ-1 The pump shall run. (M)", "4: Note: It is loud."}},
		{Name: "lists", File: "It shall have:\n- a lid made from\n  Steel\n    * red\n- a base\n\nIt shall log:\n    faults\n    resets",
			Want: []string{"1: It shall have:", "2: - a lid made from Steel", "4: -- red", "5: - a base", "7: It shall log:", "8: - faults", "9: - resets"}},
		{Name: "headings", File: "Pump\n====\n\nScope\n-----\nIt is small.\n\n2. Design\n\n2.1 Power\nIt shall run.\n------",
			Want: []string{"1: # Pump", "4: ## Scope", "6: It is small.", "8: # 2. Design", "10: ## 2.1 Power", "11: It shall run."}},
		{Name: "table", File: "| ID | Text |\n|----|------|\n| R-1 | It shall run. |\n| Mass | 2 kg |", Want: []string{"1: # ID | Text", "3: R-1 It shall run.", "4: Mass | 2 kg"}},
		{Name: "pages", File: "Acme Pump\n\nThe pump shall send each reading to the\n\n1\n\fAcme Pump\n\nstation at once.\nIt is red.\nIt is small.\n\n2\n",
			Want: []string{"! set aside 4 lines of page headers, footers and numbers", "3: The pump shall send each reading to the station at once.", "9: It is red.", "10: It is small."}},
		{Name: "a sentence is no running header", File: "It shall run.\n\fIt shall run.", Want: []string{"1: It shall run.", "2: It shall run."}},
	}
}

func TestPagesWithoutFormFeeds(t *testing.T) {
	var file strings.Builder
	for page := 1; page <= 8; page++ {
		fmt.Fprintf(&file, "%sIt shall report to the\nAcme Pump Specification\n %d station.\n", strings.Repeat("It runs.\n", 10), page)
	}
	docs, err := Read([]byte(file.String()), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if e := docs[0].Elements; len(e) != 88 || e[87].Text != "It shall report to the station." {
		t.Errorf("got %d elements, the last %q", len(e), e[len(e)-1].Text)
	}
}

func TestAnnotate(t *testing.T) {
	const want = "It shall\r\nrun. [reqsift: requirement] It is red.\r\n"
	if got := format().Mark(t, "It shall\r\nrun. It is red. [reqsift: requirement]\r\n", "shall"); got != want {
		t.Errorf("got %q", got)
	}
	wide := func(s string) string { return "\xFF\xFE" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" }
	if got := format().Mark(t, wide("It shall\r\nrun. It is red.\r\n"), "shall"); got != wide(want) {
		t.Errorf("UTF-16: got %q", got)
	}
}

// TestSample looks for the sentences of a list of requirements, one to a line, in
// the wrapped text that they were taken from. Only letters are compared.
func TestSample(t *testing.T) {
	key := func(text string) string {
		n, _ := sentence.Marker(text)
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, strings.NewReplacer("(M)", "", "(O)", "").Replace(text[n:]))
	}
	read := map[string]bool{}
	for _, e := range format().Sample(t, "pure-ertms-2007.txt") {
		read[key(e.Text)] = true
	}
	listed, found := format().Sample(t, "pure-ertms-2007.reqlist.txt"), 0
	for _, e := range listed {
		if read[key(e.Text)] {
			found++
		}
	}
	t.Logf("%d of %d sentences found", found, len(listed))
	if 100*found < 80*len(listed) {
		t.Error("fewer than 80% found")
	}
}

func TestUnknownEncoding(t *testing.T) {
	if _, err := Read([]byte("Ger\xE4t"), input.Options{}); !errors.Is(err, input.ErrEncoding) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMillionLines(b *testing.B) {
	data := []byte(strings.Repeat("The controller shall open the valve within 200 ms of the request.\n", 1_000_000))
	for b.Loop() {
		if _, err := Read(data, input.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
