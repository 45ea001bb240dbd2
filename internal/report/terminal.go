package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"
)

// A Terminal says how text for people is laid out. The zero value, for files and
// pipes, neither wraps nor colours.
type Terminal struct {
	Width  int // in columns
	Colour bool
}

// TerminalOf returns the zero Terminal unless w is one. It honours NO_COLOR.
func TerminalOf(w io.Writer) Terminal {
	const usualWidth = 80
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return Terminal{}
	}
	lipgloss.EnableLegacyWindowsANSI(file)
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		width = usualWidth
	}
	return Terminal{Width: width, Colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// A Style is a terminal's code for a look. The colours are the terminal's own,
// so that they suit its background.
type Style string

// The styles.
const (
	Plain     Style = ""
	Bold      Style = "1"
	Faint     Style = "2"
	Underline Style = "4"
	Red       Style = "31"
	Green     Style = "32"
	Yellow    Style = "33"
	Blue      Style = "34"
)

// Paint gives s a style, if the terminal has colour.
func (t Terminal) Paint(style Style, s string) string {
	if !t.Colour || style == Plain || s == "" {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[m"
}

// Hang returns prefix, text and a line end, with text wrapped to the terminal
// and its further lines indented as far as the prefix reaches.
func (t Terminal) Hang(prefix, text string) string {
	const narrowest = 20
	if t.Width == 0 {
		return prefix + text + "\n"
	}
	indent := lipgloss.Width(prefix)
	if width := max(t.Width-indent, narrowest); len(text) > width {
		text = strings.ReplaceAll(lipgloss.Wrap(text, width, ""), "\n", "\n"+strings.Repeat(" ", indent))
	}
	return prefix + text + "\n"
}

// Table sets rows in columns: the first row as a header, the first column flush
// left and the others flush right. It cleans every cell.
func (t Terminal) Table(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(Clean(cell)))
		}
	}
	var table strings.Builder
	for n, row := range rows {
		var line string
		for i, cell := range row {
			cell = Clean(cell)
			if gap := strings.Repeat(" ", widths[i]-lipgloss.Width(cell)); i == 0 {
				line = cell + gap
			} else {
				line += "  " + gap + cell
			}
		}
		if line = strings.TrimRight(line, " "); n == 0 {
			line = t.Paint(Bold, line)
		}
		table.WriteString(line + "\n")
	}
	return table.String()
}

// Clean makes a user's text safe to print on one line. Tabs and line breaks
// become spaces. Other control characters, and those that turn the direction of
// writing, are shown by number, as in <U+001B>.
func Clean(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var clean strings.Builder
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		switch {
		case !isControl(r):
			clean.WriteRune(r)
		case unicode.IsSpace(r):
			clean.WriteByte(' ')
		default:
			fmt.Fprintf(&clean, "<%U>", r)
		}
	}
	return clean.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && (r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r))
}
