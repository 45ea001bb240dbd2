package format

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/format/table"
)

// headBytes is how much of a file decides its format.
const headBytes = 64 << 10

type fileFormat uint8

const (
	unknownFormat fileFormat = iota
	csvFormat
	tsvFormat
	jsonlFormat
	xlsxFormat
	docxFormat
	pdfFormat
	reqifFormat
	reqifzFormat
	markdownFormat
	htmlFormat
	plainFormat
	container // a zip or OLE file, until refine has looked inside
)

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Known reports whether name has the extension of a format that Read reads.
func Known(name string) bool { return byExtension(name) != unknownFormat }

func byExtension(name string) fileFormat {
	switch extension(name) {
	case ".csv":
		return csvFormat
	case ".tsv", ".tab":
		return tsvFormat
	case ".jsonl", ".ndjson":
		return jsonlFormat
	case ".xlsx", ".xlsm":
		return xlsxFormat
	case ".docx", ".docm":
		return docxFormat
	case ".pdf":
		return pdfFormat
	case ".reqif":
		return reqifFormat
	case ".reqifz":
		return reqifzFormat
	case ".md", ".markdown":
		return markdownFormat
	case ".html", ".htm", ".xhtml":
		return htmlFormat
	case ".txt", ".text":
		return plainFormat
	}
	return unknownFormat
}

// detect picks the format of a file from its name and its first bytes. The
// signature of a binary format outranks the extension, as files get renamed.
func detect(name string, head []byte, opts input.Options) (fileFormat, error) {
	opens := func(signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }
	f := byExtension(name)
	switch {
	case opens("PK\x03\x04"), opens("PK\x05\x06"), opens("\xD0\xCF\x11\xE0"):
		return container, nil
	case opens("%PDF-"):
		return pdfFormat, nil
	case opens(`{\rtf`):
		return f, errors.New("RTF cannot be read: open the file in Word and save it as .docx")
	case opens("\x1F\x8B"), opens("7z\xBC\xAF"), opens("Rar!\x1A"):
		return f, errors.New("the file is compressed: unpack it first")
	case opens("\x89PNG"), opens("\xFF\xD8\xFF"), opens("GIF8"), opens("II*\x00"), opens("MM\x00*"):
		return f, errors.New("the file is a picture: make a PDF with text of it, with an OCR program")
	case f != unknownFormat && f != plainFormat:
		return f, nil
	}
	text, err := opts.Text(bytes.NewReader(head))
	if err != nil {
		return f, err
	}
	// The head may end inside a character, and the format's reader reports bytes that are no text.
	start, _ := io.ReadAll(io.LimitReader(text, headBytes/4))
	sniffed, err := sniff(string(start), opts)
	switch ext := extension(name); {
	case f == plainFormat && sniffed != csvFormat: // Excel and DOORS save tables as .txt
		return f, nil
	case sniffed == plainFormat && slices.Contains([]string{".doc", ".xls", ".rtf", ".odt", ".ods"}, ext):
		return f, errors.New("a " + ext + " file cannot be read: open it in Word or Excel and save it as .docx or .xlsx")
	}
	return sniffed, err
}

// sniff picks the format of a text file from its start.
func sniff(text string, opts input.Options) (fileFormat, error) {
	start := strings.ToLower(strings.TrimSpace(text))
	opens := func(first, second string) bool {
		rest, ok := strings.CutPrefix(start, first)
		return ok && strings.HasPrefix(strings.TrimSpace(rest), second)
	}
	isMarkup := strings.HasPrefix(start, "<")
	switch {
	case isMarkup && strings.Contains(start, "req-if"):
		return reqifFormat, nil
	case isMarkup && slices.ContainsFunc([]string{"<!doctype html", "<html", "<body", "</p>", "</div>", "</td>", "</li>", "</h1>"},
		func(tag string) bool { return strings.Contains(start, tag) }):
		return htmlFormat, nil
	case opens("<?xml", ""):
		return unknownFormat, errors.New("the file is XML, but not ReqIF: export it as ReqIF, XLSX or CSV")
	case opens("mime-version:", ""):
		return unknownFormat, errors.New("a web archive cannot be read: open the file in Word and save it as .docx")
	case opens("{", `"`), opens("[", "{"):
		return jsonlFormat, nil
	case table.HasHeader(text, opts):
		return csvFormat, nil
	}
	return plainFormat, nil
}

// refine tells the formats that come in a container apart, by its members.
func refine(f fileFormat, data []byte) (fileFormat, error) {
	if f != container {
		return f, nil
	}
	a, err := archive.Open(data)
	if err != nil {
		return f, err
	}
	has := func(prefix, suffix string) bool {
		return slices.ContainsFunc(a.Names(), func(name string) bool {
			name = strings.ToLower(name)
			return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
		})
	}
	switch {
	case has("", ".reqif"):
		return reqifzFormat, nil
	case has("word", ".xml"):
		return docxFormat, nil
	case has("xl", "workbook.bin"):
		return f, errors.New("a binary workbook (.xlsb) cannot be read: open it in Excel and save it as .xlsx")
	case has("xl", ".xml"):
		return xlsxFormat, nil
	case a.Has("content.xml"):
		return f, errors.New("OpenDocument files cannot be read: open the file in LibreOffice and save it as .docx or .xlsx")
	case has("ppt", ".xml"):
		return f, errors.New("a presentation cannot be read: save it as PDF")
	}
	return f, errors.New("the zip container holds no Word, Excel or ReqIF document: unpack it, and name the folder")
}
