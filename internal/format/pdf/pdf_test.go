package pdf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// describe reads a PDF and gives each element as its page, its text, and before that a sign for
// a heading (#), list item (-) or table row (|), once for each level of depth.
func describe(t *testing.T, data []byte) (elements, notices []string) {
	t.Helper()
	docs, err := Read(data, input.Options{Notice: func(s string) { notices = append(notices, s) }})
	if err != nil {
		t.Error(err)
		return nil, nil
	}
	for _, e := range docs[0].Elements {
		sign := map[dataset.Kind]string{dataset.Heading: "#", dataset.ListItem: "-", dataset.TableRow: "|"}[e.Kind]
		elements = append(elements, fmt.Sprintf("%d%s %s", e.Location.Page, strings.Repeat(sign, max(e.Depth, 1)), e.Text))
	}
	return elements, notices
}

func furnished(page int, content string) string {
	return body(72, 40, "Pump Specification, issue 2") + content + body(280, 760, fmt.Sprintf("Page %d of 3", page))
}

func TestLayout(t *testing.T) {
	var draft string
	for i := range 12 {
		draft += body(40, 100+12*float64(i), fmt.Sprint(41+i)) + body(72, 100+12*float64(i), []string{"The pump shall stop when the", "tank is found to be empty."}[i%2])
	}
	for _, test := range []struct {
		name    string
		pdf     []byte
		want    []string
		notices []string
	}{
		{
			name: "sentence across a page with header and number",
			pdf: build(
				furnished(1, body(72, 690, "The pump is driven by a motor. The controller shall stop the pump when the level", "in the tank falls below the lower")),
				furnished(2, body(72, 100, "limit for two seconds. It shall then raise an alarm.")),
				furnished(3, body(72, 100, "The alarm is red."))),
			want: []string{
				"1 The pump is driven by a motor.",
				"1 The controller shall stop the pump when the level in the tank falls below the lower limit for two seconds.",
				"2 It shall then raise an alarm.", "3 The alarm is red.",
			},
			notices: []string{"set aside 6 lines of running headers, footers and page numbers"},
		},
		{
			name: "like sentences at the top of each page are not furniture",
			pdf:  build(body(72, 72, "Pump 1 shall stop."), body(72, 72, "Pump 2 shall stop."), body(72, 72, "Pump 3 shall stop.")),
			want: []string{"1 Pump 1 shall stop.", "2 Pump 2 shall stop.", "3 Pump 3 shall stop."},
		},
		{
			name: "exponents",
			pdf: build(body(72, 200, "The failure rate shall be below 10"+raise("-9")+" per hour on 4 m"+raise("2")+".") +
				body(72, 230, "It holds 2"+raise("n")+" words on the 2"+raise("nd")+" day.")),
			want: []string{"1 The failure rate shall be below 10⁻⁹ per hour on 4 m².", "1 It holds 2^n words on the 2nd day."},
		},
		{
			name: "exponent drawn last",
			pdf:  build(set(courier, 10, 72, 200, "It is 10   at most.", "", "It is low.") + set(courier, 7, 120, 195.5, "-3")),
			want: []string{"1 It is 10⁻³ at most.", "1 It is low."},
		},
		{
			name: "hyphens",
			pdf: build(set(courier, 10, 72, 200, "The unit shall list all top-", "ics in the manual, as an FAA-", "approved text, with a self-",
				"test for both the short-", "and long-term use of a 32-", "bit bus and of the dual-", "port memory. A dual-port", "memory is fast.")),
			want: []string{
				"1 The unit shall list all topics in the manual, as an FAA-approved text, with a self-test for both the short- and long-term use of a 32-bit bus and of the dual-port memory.",
				"1 A dual-port memory is fast.",
			},
		},
		{
			name: "ligature, symbol, overprint and a gap inside a word",
			pdf: build(set(courier, 10, 72, 200, `The \001lter is cle`) + set(courier, 10, 170.5, 200, "an.") +
				body(72, 230, `It shall be ) Tj /F3 10 Tf (\263) Tj /F1 10 Tf ( 5 V.`) + body(72, 260, "It is hot.") + body(72.3, 260, "It is hot.")),
			want: []string{"1 The filter is clean.", "1 It shall be ≥ 5 V.", "1 It is hot."},
		},
		{
			name: "headings and lists",
			pdf: build(set(bold, 16, 72, 200, "Pumps") + set(bold, 10, 72, 230, "2.1 Alarms") + body(72, 242, "The unit shall report:") +
				set(symbol, 10, 80, 254, `\267`) + body(98, 254, "low level") + set(courier, 10, 110, 266, "o") + body(128, 266, "in either tank") +
				set(symbol, 10, 80, 278, `\267`) + body(98, 278, "high pressure")),
			want: []string{"1# Pumps", "1## 2.1 Alarms", "1 The unit shall report:", "1- low level", "1-- in either tank", "1- high pressure"},
		},
		{
			name: "numbers that open a wrapped line",
			pdf: build(set(courier, 10, 72, 200, "4.1 The unit shall keep to the limits that are given in section", "3.2 of this text and shall show its state on the front panel.", `\(M\)`,
				"4.2 The unit shall have a housing that is painted in light grey", "4.3 The unit shall be dry.")),
			want: []string{
				"1 4.1 The unit shall keep to the limits that are given in section 3.2 of this text and shall show its state on the front panel. (M)",
				"1 4.2 The unit shall have a housing that is painted in light grey", "1 4.3 The unit shall be dry.",
			},
		},
		{
			name: "columns drawn right to left, with a footnote",
			pdf: build(body(320, 200, "of the tank has been found to be safe.", "The lamp shall be lit at all times", "while the pump is running.") +
				body(72, 200, "The valve is made of steel."+raise("1")+" It shall be", "kept shut by the controller in each case", "until the pressure that is at the inside") +
				set(plain, 8, 72, 250, "1 Brass is an option.") + set(bold, 16, 200, 170, "Valves and their lamps")),
			want: []string{
				"1# Valves and their lamps", "1 The valve is made of steel.",
				"1 It shall be kept shut by the controller in each case until the pressure that is at the inside of the tank has been found to be safe.",
				"1 The lamp shall be lit at all times while the pump is running.", "1 1 Brass is an option.",
			},
		},
		{
			name: "ruled table with a row across pages",
			pdf: build(
				ruled([]float64{70, 130, 260, 320}, []float64{500, 520, 540, 570})+set(bold, 10, 75, 514, "Id")+set(bold, 10, 135, 514, "Text")+set(bold, 10, 265, 514, "Level")+
					body(135, 534, "Supply voltage")+body(265, 534, "12 V")+body(75, 558, "R-1")+body(135, 552, "The pump shall stop when", "the tank is empty or the")+body(265, 558, "M"),
				ruled([]float64{70, 130, 260, 320}, []float64{200, 230})+body(135, 212, "valve is shut. It shall then", "stay off.")),
			want: []string{"1# Id | Text | Level", "1| Supply voltage | 12 V", "1| R-1 The pump shall stop when the tank is empty or the valve is shut.", "2| It shall then stay off. | M"},
		},
		{
			name: "table with rules between columns only",
			pdf:  build(ruled([]float64{70, 170, 270}, []float64{200, 245}) + body(75, 212, "Voltage", "Current", "Mass") + body(175, 212, "12 V", "2 A", "3 kg")),
			want: []string{"1| Voltage | 12 V", "1| Current | 2 A", "1| Mass | 3 kg"},
		},
		{
			name: "table without rules: a wrapped id and a centred one",
			pdf: build(body(72, 200, "SYS-", "001") + body(130, 200, "The pump shall stop when the", "tank is empty.") + body(320, 200, "M") +
				body(72, 242, "SYS-2") + body(130, 230, "The valve shall open when the", "pressure in the tank is above", "the limit.") + body(320, 242, "O")),
			want: []string{"1| SYS-001 The pump shall stop when the tank is empty. | M", "1| SYS-2 The valve shall open when the pressure in the tank is above the limit. | O"},
		},
		{
			name: "table with rules between rows only",
			pdf:  build("70 592 300 0.5 re 70 558 300 0.5 re f\n" + body(72, 214, "R-", "1") + body(100, 214, "The pump shall send its state to the", "Plant Controller.") + body(320, 220, "M")),
			want: []string{"1| R-1 The pump shall send its state to the Plant Controller. | M"},
		},
		{
			name: "drawn bullets and a subscript",
			pdf:  build("80 593 4 4 re f 80 581 4 4 re f\n" + body(90, 200, "the CO) Tj /F1 7 Tf -3 Ts (2) Tj /F1 10 Tf 0 Ts [-280] TJ (level", "the pressure")),
			want: []string{"1- the CO2 level", "1- the pressure"},
		},
		{
			name: "rotated page",
			pdf:  buildWith("/Rotate 90", "", "0 1 -1 0 792 0 cm\n"+body(72, 300, "The pump shall stop when the", "tank is empty.")),
			want: []string{"1 The pump shall stop when the tank is empty."},
		},
		{
			name:    "watermark",
			pdf:     build(body(72, 300, "The pump shall stop.") + "0.7 0.7 -0.7 0.7 400 0 cm\n" + set(bold, 60, 100, 400, "DRAFT")),
			want:    []string{"1 The pump shall stop."},
			notices: []string{"set aside 1 word of slanted text, such as a watermark or the labels of a diagram"},
		},
		{
			name:    "comment",
			pdf:     buildWith("/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (Why?) >>]", "", body(72, 300, "The pump shall stop.")),
			want:    []string{"1 The pump shall stop."},
			notices: []string{"set aside 1 annotation (comments and form fields)"},
		},
		{
			name:    "line numbers",
			pdf:     build(draft),
			want:    slices.Repeat([]string{"1 The pump shall stop when the tank is found to be empty."}, 6),
			notices: []string{"set aside 12 line numbers"},
		},
		{
			name: "words cut by a narrow cell",
			pdf: build(body(72, 60, "Each signal has a number and a name.") + ruled([]float64{70, 110, 180}, []float64{88, 130, 172}) +
				set(courier, 10, 75, 100, "Numbe", "r") + set(courier, 10, 115, 100, "BRAKE_STAT", "US") +
				set(courier, 10, 75, 142, "Valve", "name") + set(courier, 10, 115, 142, "PUMP_START", "pump_stop")),
			want: []string{"1 Each signal has a number and a name.", "1| Number | BRAKE_STATUS", "1| Valve name | PUMP_START pump_stop"},
		},
		{
			name:    "scanned and blank pages",
			pdf:     build(scan, body(72, 300, "The pump shall stop."), scan, scan, ""),
			want:    []string{"2 The pump shall stop."},
			notices: []string{"not read, pages 1, 3-4: scanned, or a picture with no text: " + ocrRemedy},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, notices := describe(t, test.pdf)
			if !slices.Equal(got, test.want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(test.want, "\n"))
			}
			if !slices.Equal(notices, test.notices) {
				t.Errorf("notices %q, want %q", notices, test.notices)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	sound := body(72, 300, "The pump shall stop.")
	key := "<" + strings.Repeat("ab", 32) + ">"
	for name, test := range map[string]struct {
		pdf  []byte
		want error
	}{
		"empty":       {nil, errDamaged},
		"not a PDF":   {[]byte("The pump shall stop."), errDamaged},
		"cut short":   {build(sound)[:60], errDamaged},
		"all scanned": {build(scan, scan), errNoText},
		"blank":       {build(""), errNoText},
		"password":    {buildWith("", "/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O "+key+" /U "+key+" >>", sound), errPassword},
		"certificate": {buildWith("", "/Encrypt << /Filter /Adobe.PubSec /V 1 >>", sound), errSecurity},
	} {
		if _, err := Read(test.pdf, input.Options{}); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	data := build(body(72, 300, "The pump shall stop."))
	for range 10 { // more than a small pool holds, so a stopped engine must be given back
		if _, err := load(data, 0); err == nil || !strings.Contains(err.Error(), "takes longer than the limit") {
			t.Fatalf("got %v", err)
		}
	}
	if _, err := load(data, maxPageTime); err != nil {
		t.Fatal(err)
	}
}

func TestLongFilesAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for file := range 4 {
		var pages, want []string
		for page := 1; page <= 70; page++ {
			text := fmt.Sprintf("Pump %d of plant %d shall stop.", page, file)
			pages, want = append(pages, body(72, 300, text)), append(want, fmt.Sprint(page, " ", text))
		}
		group.Go(func() {
			if got, _ := describe(t, build(pages...)); !slices.Equal(got, want) {
				t.Errorf("file %d: got %q", file, got)
			}
		})
	}
	group.Wait()
}

func TestSpell(t *testing.T) {
	for _, test := range []struct{ font, chars, want string }{
		{"ABCDEF+SymbolMT", "\uf0b7\uf0b3m×", "•≥μ×"},
		{"Wingdings-Regular", "\uf0a7ü", "▪✓"},
		{"CIDFont+F3", "\uf0b7\uf0d8\ue123", "•➢\ufffd"},
		{"CMR10", "oﬃce f¨ur\x01", "office für\ufffd"},
	} {
		if got := fontNamed(test.font).spell([]rune(test.chars)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.font, got, test.want)
		}
	}
}
