package report

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
)

type jsonWriter struct{ lines }

func (j *jsonWriter) Write(results []dataset.Result) error {
	return j.write(results, func(b []byte, r *dataset.Result) []byte {
		return append(AppendJSON(append(b, '{'), r), '}', '\n')
	})
}

func (j *jsonWriter) Close() error { return nil }

// AppendJSON appends the members of r's record without the braces around them,
// so that a caller can add its own.
func AppendJSON(b []byte, r *dataset.Result) []byte {
	var location [64]byte
	b = AppendQuoted(append(b, `"source":`...), r.Source)
	b = AppendQuoted(append(b, `,"document":`...), r.Document)
	b = AppendQuoted(append(b, `,"id":`...), r.ID)
	b = AppendQuoted(append(b, `,"location":`...), string(r.Location.Append(location[:0])))
	b = strconv.AppendInt(append(b, `,"block":`...), int64(r.Block), 10)
	b = append(append(b, `,"kind":"`...), r.Kind.String()...)
	b = AppendQuoted(append(b, `","text":`...), r.Text)
	b = append(append(b, `,"label":"`...), r.Label.String()...)
	b = AppendNumber(append(b, `","probability":`...), r.Probability)
	b = AppendNumber(append(b, `,"output_difference":`...), r.OutputDifference)
	b = AppendNumber(append(b, `,"known_words":`...), r.KnownWords)
	b = strconv.AppendBool(append(b, `,"low_confidence":`...), r.LowConfidence)
	if r.Given != dataset.Unlabelled {
		b = AppendQuoted(append(b, `,"given_label":`...), r.Given.String())
	}
	b = AppendQuoted(append(b, `,"decided_by":`...), r.DecidedBy())
	if r.Explanation != nil {
		b = appendReasons(append(b, `,"reasons":`...), r)
	}
	return b
}

// unknownWord is the kind of a reason that only marks a word, and has no weight.
const unknownWord dataset.ReasonKind = "unknown-word"

func appendReasons(b []byte, r *dataset.Result) []byte {
	b = append(b, '[')
	start := len(b)
	add := func(reason dataset.Reason) {
		if len(b) > start {
			b = append(b, ',')
		}
		b = AppendQuoted(append(b, `{"kind":`...), string(reason.Kind))
		if reason.Feature != "" {
			b = AppendQuoted(append(b, `,"feature":`...), reason.Feature)
		}
		b = AppendQuoted(append(b, `,"text":`...), reason.Text)
		if reason.Span.End > 0 {
			b = strconv.AppendInt(append(b, `,"start":`...), int64(reason.Span.Start), 10)
			b = strconv.AppendInt(append(b, `,"end":`...), int64(reason.Span.End), 10)
		}
		b = append(AppendNumber(append(b, `,"weight":`...), reason.Weight), '}')
	}
	for _, reason := range r.Explanation.Reasons {
		add(reason)
	}
	for _, span := range r.Explanation.Unknown {
		add(dataset.Reason{Kind: unknownWord, Text: r.Text[span.Start:span.End], Span: span})
	}
	return append(b, ']')
}

var plainInJSON = func() (plain [256]bool) {
	for c := ' '; c < 0x7f; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// AppendQuoted appends s as a JSON string. Unlike other encoders it also escapes
// all that could steer a terminal. A byte that is not UTF-8 becomes U+FFFD.
func AppendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	done := 0
	for i := 0; i < len(s); {
		if plainInJSON[s[i]] {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		b = append(b, s[done:i]...)
		switch {
		case r == '"', r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case isControl(r):
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
		i += size
		done = i
	}
	return append(append(b, s[done:]...), '"')
}
