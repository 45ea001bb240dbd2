package pdf

import (
	"bytes"
	"fmt"
	"strings"
)

// The fonts of a built PDF. Courier's characters are all 0.6 em wide.
const (
	plain   = "F1"
	bold    = "F2"
	symbol  = "F3"
	courier = "F4" // has the fi ligature at \001
)

// build returns a PDF with a page of 612 by 792 points for each content stream.
func build(pages ...string) []byte { return buildWith("", "", pages...) }

// buildWith adds entries to each page's dictionary and to the trailer.
func buildWith(pageEntries, trailerEntries string, pages ...string) []byte {
	const resources = `<< /Font <<
		/F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
		/F2 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >>
		/F3 << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>
		/F4 << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [1 /fi] >> >> >> >>`
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", resources}
	var kids strings.Builder
	for _, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources 3 0 R /Contents %d 0 R %s >>", len(objects)+2, pageEntries),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", &kids, len(pages))

	out := bytes.NewBufferString("%PDF-1.4\n")
	xref := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		xref += fmt.Sprintf("%010d 00000 n \n", out.Len())
		fmt.Fprintf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(out, "%strailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", xref, len(objects)+1, trailerEntries, out.Len())
	return out.Bytes()
}

// set draws lines at single spacing, the first with its baseline y points below the top of the page.
func set(font string, size, x, y float64, lines ...string) (content string) {
	for i, line := range lines {
		content += fmt.Sprintf("BT /%s %g Tf %g %g Td (%s) Tj ET\n", font, size, x, 792-y-1.2*size*float64(i), line)
	}
	return content
}

func body(x, y float64, lines ...string) string { return set(plain, 10, x, y, lines...) }

// raise is put inside a line of body text, and sets text as a superscript.
func raise(text string) string { return ") Tj /F1 7 Tf 4 Ts (" + text + ") Tj /F1 10 Tf 0 Ts (" }

// ruled draws a table's lines at the given distances from the left and the top.
func ruled(xs, ys []float64) (content string) {
	for _, x := range xs {
		content += fmt.Sprintf("%g %g m %[1]g %[3]g l S\n", x, 792-ys[0], 792-ys[len(ys)-1])
	}
	for _, y := range ys {
		content += fmt.Sprintf("%g %g %g 0.5 re f\n", xs[0], 792-y, xs[len(xs)-1]-xs[0])
	}
	return content
}

const scan = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
