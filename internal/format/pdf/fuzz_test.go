package pdf

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/internal/format/input"
)

// FuzzLayout places words and rules as its input says. Whatever the layout, each
// word comes out exactly once, unless a notice says that something was set aside.
func FuzzLayout(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for i := range 300 {
		seed := make([]byte, 3*i)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages, want := scatter(data)
		noticed := false
		doc, err := layOut(pages, input.Options{Notice: func(string) { noticed = true }})
		if err != nil {
			return
		}
		got := 0
		for _, e := range doc.Elements {
			got += strings.Count(strings.ToLower(e.Text), "q")
			if page := int(e.Location.Page); page < 1 || page > len(pages) {
				t.Errorf("%q is on page %d of %d", e.Text, page, len(pages))
			}
		}
		if got > want || got < want && !noticed {
			t.Errorf("%d words came out, of %d", got, want)
		}
	})
}

// scatter makes pages from three bytes a step, and counts the words with a q.
func scatter(data []byte) (pages []page, marked int) {
	texts := strings.Fields("qi Qi quay Quay q. q: q, q; qu- the and • o - 1 2 1. a) (M) 3.1 .2 R-1 R- ..... Table Page ✓")
	var x, y float64
	for ; len(data) >= 3; data = data[3:] {
		op, a, b := data[0]%64, float64(data[1]), float64(data[2])
		if op == 0 || pages == nil {
			pages, x, y = append(pages, page{}), 0, 20
			pages[len(pages)-1].layers[0].paper = box{0, 0, 600, 200}
		}
		l := &pages[len(pages)-1].layers[0]
		switch {
		case op < 3:
			l.rules = append(l.rules, box{0, a, 600, a})
		case op < 5:
			l.rules = append(l.rules, box{2 * a, 0, 2 * a, b})
		case op < 14:
			x, y = float64(data[1]%4*20), y+float64(6+data[2]%4*6)
		case op < 18:
			x = (float64(int(x/100)) + 1) * 100
		default:
			w := word{text: texts[int(data[1])%len(texts)], x0: x, y: y, size: 10, bold: b < 30}
			if b > 220 {
				w.size, w.y = 7, y-float64(data[2]%2*4)
			}
			w.x1 = x + 5*float64(len(w.text))
			x = w.x1 + 3
			marked += strings.Count(strings.ToLower(w.text), "q")
			l.add(w, min(separator(data[2]%8), space))
		}
	}
	return pages, marked
}

// FuzzRead checks that no damage to a file gives a panic, or neither a document nor an error.
func FuzzRead(f *testing.F) {
	f.Add(build(body(72, 200, "The pump shall stop at 10"+raise("-3")+" bar.") + ruled([]float64{70, 90, 300}, []float64{190, 220})))
	f.Add(build(scan, "1e38 0 0 -1e38 0 0 cm "+set(symbol, 0, 0, 0, `\267\000`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if docs, err := Read(data, input.Options{}); (err == nil) != (len(docs) == 1) {
			t.Errorf("%d documents and error %v", len(docs), err)
		}
	})
}
