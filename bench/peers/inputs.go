//go:build linux

package main

import (
	"archive/zip"
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift"
)

// create writes a file through a buffer, which reports any error at the end.
func create(path string, fill func(io.Writer)) {
	file := must(os.Create(path))
	buffer := bufio.NewWriter(file)
	fill(buffer)
	check(buffer.Flush())
	check(file.Close())
}

func writeLines(path string, lines []string) {
	create(path, func(w io.Writer) { fmt.Fprintln(w, strings.Join(lines, "\n")) })
}

// save writes p as one document, in the format of the path's extension.
func (p pool) save(path string) {
	writers := map[string]func(io.Writer){
		".csv":   func(w io.Writer) { p.separated(w, ',', len(p)) },
		".tsv":   func(w io.Writer) { p.separated(w, '\t', len(p)) },
		".jsonl": p.jsonl, ".xlsx": p.xlsx, ".docx": p.docx, ".pdf": p.pdf,
		".txt":  func(w io.Writer) { p.prose(w, "%s\n\n", "%s\n\n", strings.Clone) },
		".md":   func(w io.Writer) { p.prose(w, "## %s\n\n", "%s\n\n", html.EscapeString) },
		".html": func(w io.Writer) { p.prose(w, "<h2>%s</h2>\n", "<p>%s</p>\n", html.EscapeString) },
	}
	if write, ok := writers[filepath.Ext(path)]; ok {
		create(path, write)
		return
	}
	classifier := reqsift.Classifier{} // ReqIF is written by reqsift itself
	check(reqsift.WriteFile(path, must(classifier.Document(&reqsift.Document{Name: "spec", Elements: p}))))
}

// saveFolder writes p as CSV files of size elements.
func (p pool) saveFolder(path string, size int) {
	check(os.Mkdir(path, 0o777))
	for i, part := range slices.Collect(slices.Chunk(p, size)) {
		part.save(filepath.Join(path, fmt.Sprintf("%05d.csv", i)))
	}
}

// rows gives a header and p, in documents of size elements.
func (p pool) rows(size int) [][]string {
	rows := [][]string{{"document", "id", "text", "label"}}
	for i, e := range p {
		rows = append(rows, []string{fmt.Sprint("spec-", i/size), fmt.Sprint("R-", i), e.Text, e.Given.String()})
	}
	return rows
}

func (p pool) separated(w io.Writer, comma rune, size int) {
	writer := csv.NewWriter(w)
	writer.Comma = comma
	check(writer.WriteAll(p.rows(size)))
}

// jsonl gives no ids, so that diff must match by text.
func (p pool) jsonl(w io.Writer) {
	for _, text := range p.texts() {
		check(json.NewEncoder(w).Encode(map[string]string{"text": text}))
	}
}

func (p pool) xlsx(w io.Writer) {
	book := excelize.NewFile()
	for i, row := range p.rows(len(p)) {
		check(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(book.Write(w))
}

// blocks yields numbered paragraphs of three elements, with a heading (true)
// before every ten. A page holds about that much.
func (p pool) blocks() iter.Seq2[string, bool] {
	const perParagraph, perSection = 3, 10
	return func(yield func(string, bool) bool) {
		for i, sentences := range slices.Collect(slices.Chunk(p.texts(), perParagraph)) {
			section := 1 + i/perSection
			if i%perSection == 0 && !yield(fmt.Sprintf("%d Provisions of part %[1]d", section), true) {
				return
			}
			for j, sentence := range sentences {
				sentences[j] = strings.TrimRight(sentence, ".,;:") + "."
			}
			if !yield(fmt.Sprintf("%d.%d %s", section, 1+i%perSection, strings.Join(sentences, " ")), false) {
				return
			}
		}
	}
}

func (p pool) prose(w io.Writer, heading, paragraph string, escape func(string) string) {
	for block, isHeading := range p.blocks() {
		if isHeading {
			fmt.Fprintf(w, heading, escape(block))
		} else {
			fmt.Fprintf(w, paragraph, escape(block))
		}
	}
}

func (p pool) pdf(w io.Writer) {
	doc := fpdf.New("P", "mm", "A4", "")
	latin := doc.UnicodeTranslatorFromDescriptor("")
	doc.AddPage()
	for block, isHeading := range p.blocks() {
		doc.SetFont("Helvetica", map[bool]string{true: "B"}[isHeading], 11)
		doc.MultiCell(0, 5, latin(block), "", "L", false)
		doc.Ln(4)
	}
	check(doc.Output(w))
}

// docx cuts the text into a formatted run every few words, as editing in Word does.
func (p pool) docx(w io.Writer) {
	const (
		schemas     = "http://schemas.openxmlformats.org/"
		wordsPerRun = 8
		run         = `<w:r w:rsidRPr="00A1B2C3"><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">%s </w:t></w:r>`
	)
	archive := zip.NewWriter(w)
	fmt.Fprint(must(archive.Create("[Content_Types].xml")), `<Types xmlns="`+schemas+`package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`)
	fmt.Fprint(must(archive.Create("_rels/.rels")), `<Relationships xmlns="`+schemas+`package/2006/relationships">`+
		`<Relationship Id="rId1" Type="`+schemas+`officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`)
	body := must(archive.Create("word/document.xml"))
	fmt.Fprint(body, `<w:document xmlns:w="`+schemas+`wordprocessingml/2006/main"><w:body>`)
	for block, isHeading := range p.blocks() {
		fmt.Fprintf(body, `<w:p><w:pPr><w:spacing w:after="120"/>%s</w:pPr>`, map[bool]string{true: `<w:outlineLvl w:val="0"/>`}[isHeading])
		for words := range slices.Chunk(strings.Fields(block), wordsPerRun) {
			fmt.Fprintf(body, run, html.EscapeString(strings.Join(words, " ")))
		}
		fmt.Fprint(body, `</w:p>`)
	}
	fmt.Fprint(body, `</w:body></w:document>`)
	check(archive.Close())
}

// file returns a document of n elements from the mixed text.
func (b *bench) file(n int, extension string) string {
	return b.once(fmt.Sprintf("mixed-%d.%s", n, extension), func(path string) { b.mixed.take(n).save(path) })
}

// table returns a CSV file of n elements of p, in documents of up to 1,000.
func (b *bench) table(name string, p pool, n int) string {
	const fewestDocuments = 8 // for training's folds
	return b.once(fmt.Sprintf("%s-%d.csv", name, n), func(path string) {
		create(path, func(w io.Writer) { p.take(n).separated(w, ',', min(1000, 1+n/fewestDocuments)) })
	})
}

func (b *bench) mixedTable(n int) string    { return b.table("documents", b.mixed, n) }
func (b *bench) labelledTable(n int) string { return b.table("labelled", b.labelled, n) }
