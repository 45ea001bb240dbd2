package sentence

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// cases has a "¦" wherever a sentence ends.
func cases() []string {
	return []string{
		"The pump shall stop.¦ It shall then vent!¦ Why?¦ Nobody knows",
		"For the range see Tab. 3.¦ The limits on p. 12 apply.",
		"See Fig. 2 and Fig. A for details, e.g. The Hague, i.e. Europe.¦ Valves are closed.",
		"3.2.1. The unit shall run at 3.5 V.¦ Ripple stays below 0.1 %.",
		"REQ-12. The unit shall log.¦ 2. The log is kept.",
		"Note. The value may change.",
		"Note: The value may change.¦ NOTE 2. It may not.",
		"Table 3. Limits of the supply",
		"It conforms to Annex B.¦ Valves are exempt.",
		"Dr. J. R. Miller of Acme Inc. signs it.¦ The U.S. Navy does not.",
		"It is sold in the U.S.¦ The rest is not.",
		"It logs faults, resets etc.¦ Operators may read faults, resets, etc. at any time.",
		"It shall start within 5 min.¦ Faults are logged at max. 3 Hz.",
		"The door shall lock. (M)¦ The horn may sound. (O)",
		"The door shall lock.(M)¦ The horn may sound (O).",
		"The door shall lock. [SYS-1]¦ The horn may sound. [SYS-2]",
		"[SYS-1] The door shall lock.¦ [SYS-2] The horn may sound.",
		"The door shall lock.¦ (a) It is steel.¦ b) it is red.",
		"The door shall lock.¦ (This is tested on site.)¦ It is steel.",
		`It shall show "Error. Try again." and beep.¦ It shall say "Done."¦ Then it stops.`,
		"It shall stop (see the manual. It has a list) at once.",
		"It has these modes: 1. Standby 2. Active 3. Off",
		"It fails if: (M) a. The plan is filed b. The flight is late.¦ It is logged.",
		"Visit www.example.org or open setup.exe in v1.2.3.¦ Use .NET there.",
		"The motor shall stop.¦The brake shall close.",
		"It waits... and goes on.",
		"the pump shall stop.¦ valves close, e.g. the inlet.¦ see fig. 2 for more.",
		"The app shall sync.¦ iOS is supported.¦ the rest is not.",
		"The diff. pressure shall be shown.",
		"Das Gerät muss z. B. Fehler melden, d. h. Der Nutzer sieht sie.¦ Es gilt Abb. 4 bzw. Tab. 5.",
		"Die Lieferung erfolgt am 3. Oktober 2025.¦ Ab dem 2. Versuch gilt Nr. 7.",
		"Der 1. und 2. Gang sind gesperrt.¦ Das gilt bis 31.12.2025.¦ Danach nicht.",
		"Es meldet u. a. Spannung, Strom usw.¦ Grenzwerte sind ggf. Teil der Norm.",
		"Es zeigt „Fehler. Bitte warten.“ an.¦ Über 5 V schaltet es ab.",
	}
}

func texts(text string) []string {
	var out []string
	for _, s := range Split(text) {
		out = append(out, text[s.Start:s.End])
	}
	return out
}

func TestSplit(t *testing.T) {
	for _, c := range cases() {
		want := strings.Split(strings.ReplaceAll(c, "¦ ", "¦"), "¦")
		if got := texts(strings.ReplaceAll(c, "¦", "")); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestMarker(t *testing.T) {
	for kind, list := range map[MarkerKind][]string{
		Bullet:  {"•¦Red", "-¦ red", "*¦ 3 users", "o¦ Red", "-¦ 5 users"},
		Ordinal: {"a)¦ red", "(iv)¦ red", "1.¦ Red", "(12)¦ Red", "B.¦ Red"},
		Clause: {
			"3.2.1¦ red", "3.2¦ Scope", "3.2¦ A pump shall run", "3.2¦ the pump", "4.1.2a¦ It", "A.1¦ Terms", "7¦\tIt", "REQ-12¦ Pumps",
			"REQ-12:¦ pumps", "[SYS_01]¦It", "[SRS 12]¦ It", "R1¦ The pump", "(FR-3)¦ It", "req-1¦ the pump",
		},
		None: {
			"¦", "¦The pump", "¦3.5 V is enough", "¦2.5 seconds pass", "¦100 users", "¦RS-232 is used", "¦IPv6 Support", "¦-40 °C", "¦- 40 °C",
			"¦z. B. so", "¦3. Oktober", "¦31.12.2025 ist", "¦e.g. this", "¦[optional] It", "¦(24 V) is", "¦10-20 Users", "¦o ring",
		},
	} {
		for _, c := range list {
			text := strings.ReplaceAll(c, "¦", "")
			if n, got := Marker(text); n != strings.Index(c, "¦") || got != kind {
				t.Errorf("Marker(%q) = %d, %d; want %q, %d", text, n, got, c, kind)
			}
			if testing.AllocsPerRun(1, func() { Marker(text) }) > 0 {
				t.Errorf("Marker(%q) allocates", text)
			}
		}
	}
}

func checkCover(t interface{ Fatalf(string, ...any) }, text string) {
	at := 0
	for _, s := range Split(text) {
		if s.Start < at || s.End <= s.Start || strings.TrimSpace(text[at:s.Start]) != "" || strings.TrimSpace(text[s.Start:s.End]) != text[s.Start:s.End] {
			t.Fatalf("%q: bad span %v after %d", text, s, at)
		}
		at = s.End
	}
	if strings.TrimSpace(text[at:]) != "" {
		t.Fatalf("%q: lost %q", text, text[at:])
	}
}

func TestSplitLosesNothing(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	parts := append(strings.Fields(strings.Join(cases(), " ")), " ", " ", ". ", "\n", "\u00a0", "(", "“", "\xff")
	rapid.Check(t, func(t *rapid.T) {
		checkCover(t, strings.Join(rapid.SliceOf(rapid.OneOf(rapid.SampledFrom(parts), rapid.Just(" "), rapid.String())).Draw(t, "parts"), ""))
	})
}

func FuzzSplit(f *testing.F) {
	for _, c := range cases() {
		f.Add(strings.ReplaceAll(c, "¦", ""))
	}
	f.Fuzz(func(t *testing.T, text string) { checkCover(t, text) })
}

// TestTreebank joins the sentences of each passage of UD English-CTeTex with
// spaces, and counts the boundaries that Split finds again.
func TestTreebank(t *testing.T) {
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "corpus/published/ud-ctetex/en_ctetex-ud-test.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	var sentences, whole, gold, found, right int
	for passage := range strings.SplitSeq(string(data), "# newdoc") {
		var text string
		var want []string
		ends := map[int]bool{}
		for line := range strings.Lines(passage) {
			if s, ok := strings.CutPrefix(strings.TrimSpace(line), "# text = "); ok {
				ends[len(text)+len(s)] = true
				text, want = text+s+" ", append(want, s)
			}
		}
		if want == nil {
			continue
		}
		spans := Split(text)
		sentences, gold, found = sentences+len(want), gold+len(want)-1, found+len(spans)-1
		for i, s := range spans {
			if ends[s.End] && i < len(spans)-1 {
				right++
			}
			if slices.Contains(want, text[s.Start:s.End]) {
				whole++
			}
		}
	}
	t.Logf("%d of %d sentences exact; %d of %d inner boundaries found, %d false", whole, sentences, right, gold, found-right)
	if 100*whole < 90*sentences {
		t.Error("fewer than 90% of the sentences are exact")
	}
}

func BenchmarkSplit(b *testing.B) {
	for b.Loop() {
		Split("3.2.1 The controller shall open the valve within 200 ms, see Fig. 2. It shall then log the event. (M)")
	}
}

func BenchmarkMarker(b *testing.B) {
	for b.Loop() {
		Marker("The controller shall open the valve.")
		Marker("3.2.1 The controller shall open the valve.")
	}
}
