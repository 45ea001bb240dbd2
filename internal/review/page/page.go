// Package page makes the review page: one HTML file that holds its style, its
// script and a document, and loads nothing else. Served by package review it
// takes decisions; saved as a report it is read-only.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
	"github.com/reqsift/reqsift/internal/text"
)

//go:embed page.html page.css *.js
var assets embed.FS

func asset(names ...string) string {
	var content []byte
	for _, name := range names {
		data, _ := assets.ReadFile(name) // the compiler has checked the names
		content = append(content, data...)
	}
	// A browser hashes what it has parsed, which has no carriage returns.
	return strings.ReplaceAll(string(content), "\r", "")
}

func script() string { return asset("elements.js", "groups.js", "view.js", "panel.js", "app.js") }

// Policy returns the content security policy: the page's own script and style,
// and requests to its own server.
func Policy() string {
	hash := func(s string) string {
		sum := sha256.Sum256([]byte(s))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; script-src " + hash(script()) + "; style-src " + hash(asset("page.css")) +
		"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
}

// A Page is what the script is given. elements.js has the same types.
type Page struct {
	// Exports are set on a served page, and tell it from a report.
	Exports   []Export   `json:"exports,omitempty"`
	Notices   []string   `json:"notices,omitempty"`
	Documents []Document `json:"documents"`
	Elements  []Element  `json:"elements"`
}

// An Export is an entry of the export menu.
type Export struct {
	Format string `json:"format"`
	Title  string `json:"title"`
	File   string `json:"file"`
}

// A Document is a run of Elements.
type Document struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Start int    `json:"start"`
}

// An Element is a result as the page shows it.
type Element struct {
	Text        string        `json:"text"`
	Kind        string        `json:"kind"`
	Depth       int           `json:"depth,omitempty"`
	Block       int           `json:"block"`
	ID          string        `json:"id,omitempty"` // the source's own
	Location    string        `json:"location,omitempty"`
	Label       dataset.Label `json:"label"`
	Probability float64       `json:"probability"`
	Difference  float64       `json:"difference"`
	Known       float64       `json:"known"`
	Doubtful    bool          `json:"doubtful,omitempty"`
	Keyword     bool          `json:"keyword,omitempty"`
	Given       dataset.Label `json:"given,omitzero"`
	ByPerson    bool          `json:"byPerson,omitempty"`
	Reasons     []Reason      `json:"reasons,omitempty"`
	// LeadIn is how many elements back the lead-in of a list item stands.
	LeadIn int `json:"leadIn,omitempty"`
	// Finding is what the audit says of the given label.
	Finding string `json:"finding,omitempty"`
	// Was is set if a new revision reopened the element.
	Was *Earlier `json:"was,omitempty"`
}

// An Earlier is a decision that was reopened, and how the wording has changed since.
type Earlier struct {
	Label dataset.Label `json:"label"`
	Edits []diff.Edit   `json:"edits"`
}

// A Reason is a feature in Text, or the words in Span, counted in UTF-16. An
// unknown word has no Weight.
type Reason struct {
	Text   string  `json:"text,omitempty"`
	Span   [2]int  `json:"span,omitzero"`
	Weight float64 `json:"weight,omitempty"`
}

// Add appends the results of one document.
func (p *Page) Add(results []dataset.Result) {
	for i, key := range dataset.KeysOf(results) {
		r := &results[i]
		if i == 0 {
			p.Documents = append(p.Documents, Document{filepath.Base(r.Source), r.Document, len(p.Elements)})
		}
		e := Element{
			Text: r.Text, Kind: r.Kind.String(), Depth: r.Depth, Block: r.Block, Location: r.Location.String(),
			Label: r.Label, Probability: round(r.Probability), Difference: round(r.OutputDifference), Known: round(r.KnownWords),
			Doubtful: r.LowConfidence, Keyword: text.HasKeyword(r.Text), Given: r.Given, ByPerson: r.ByPerson,
			Reasons: Reasons(r.Text, r.Explanation),
		}
		if r.ID != key {
			e.ID = r.ID
		}
		p.Elements = append(p.Elements, e)
	}
}

// Reasons returns the heaviest reasons in x, which may be nil, the rest of its
// score, and the first unknown words of the element's text.
func Reasons(text string, x *dataset.Explanation) (reasons []Reason) {
	const most = 6
	if x == nil {
		return nil
	}
	span := func(s dataset.Span) [2]int {
		var units [2]int
		for i, r := range text[:s.End] {
			if units[1] += utf16.RuneLen(r); i < s.Start {
				units[0] = units[1]
			}
		}
		return units
	}
	for _, r := range x.Reasons {
		switch weight := round(r.Weight); {
		case len(reasons) == most || weight == 0:
		case r.Kind == dataset.WordsReason:
			reasons = append(reasons, Reason{Span: span(r.Span), Weight: weight})
		case r.Kind == dataset.FeatureReason:
			reasons = append(reasons, Reason{Text: r.Text, Weight: weight})
		}
	}
	// Many small reasons can outweigh those shown, which then seem to contradict the label.
	rest := x.Score
	for _, r := range reasons {
		rest -= r.Weight
	}
	if rest = round(rest); rest != 0 {
		reasons = append(reasons, Reason{Text: "everything else together", Weight: rest})
	}
	for _, unknown := range x.Unknown[:min(len(x.Unknown), most)] {
		reasons = append(reasons, Reason{Span: span(unknown)})
	}
	return reasons
}

func round(x float64) float64 { return math.Round(100*x) / 100 }

// Write writes the page. A user's text is only in its JSON, where no "<" stands.
func (p *Page) Write(w io.Writer) error {
	data, err := json.Marshal(p)
	if err == nil {
		_, err = fmt.Fprintf(w, asset("page.html"), Policy(), asset("page.css"), data, script())
	}
	return err
}
