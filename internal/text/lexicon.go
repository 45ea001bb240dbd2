package text

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/text/wordnet"
)

// A Lexicon tokenizes text, working out each distinct word only once. It is safe
// for concurrent use if its id function is, and its answers never depend on what
// it saw before.
type Lexicon struct {
	language Language
	tagging  Tagging
	id       func(norm string) int32

	table  atomic.Pointer[table] // read without the lock
	adding sync.Mutex
	used   int
}

// A table finds the words by open addressing. Its length is a power of two. It
// beats a map because a lookup touches one slot and one entry, and takes no lock.
type table []atomic.Pointer[known]

// A known is a word under its form.
type known struct {
	key [2]uint64 // the form's first 16 bytes, and zeros after its end
	Word
	form string
}

// maxSlots bounds the memory of a Lexicon that is fed endless distinct words.
const minSlots, maxSlots = 1 << 8, 1 << 18

// NewLexicon returns a Lexicon that fills Word.ID from id, which may be nil.
func NewLexicon(language Language, tagging Tagging, id func(norm string) int32) *Lexicon {
	l, empty := &Lexicon{language: language, tagging: tagging, id: id}, make(table, minSlots)
	l.table.Store(&empty)
	return l
}

// Tokenize returns the tagged tokens of s, reusing the memory of buf.
func (l *Lexicon) Tokenize(buf []Token, s string) []Token {
	tokens := buf[:0]
	for start, end := next(s, 0); start < len(s); start, end = next(s, end) {
		w := l.word(s[start:], end-start)
		tokens = append(tokens, Token{Word: w, Start: int32(start), End: int32(end), Tag: w.loneTag})
	}
	switch l.tagging {
	case TagWords:
		repairTags(tokens, l.language)
	case TagContext:
		tagInContext(tokens, s, l.language)
	}
	return tokens
}

// word returns the word whose form is the first n bytes of s.
func (l *Lexicon) word(s string, n int) *Word {
	key := [2]uint64{eightBytes(s) & (1<<(8*uint(n)) - 1)}
	if n > 8 {
		key[1] = eightBytes(s[8:]) & (1<<(8*uint(n-8)) - 1)
	}
	_, k := l.table.Load().find(key, s[:n])
	if k == nil {
		k = &known{key: key, form: strings.Clone(s[:n])} // or it would keep its whole document alive
		l.describe(&k.Word, k.form)
		l.add(k)
	}
	return &k.Word
}

// find returns the form's slot and what it holds, which is nil for a new form.
func (t table) find(key [2]uint64, form string) (*atomic.Pointer[known], *known) {
	const keyBytes, golden = 16, 0x9e3779b97f4a7c15
	hash := key[0]*golden + key[1]
	if len(form) > keyBytes {
		hash += uint64(Hash(0, form[keyBytes:]))
	}
	for i := (hash ^ hash>>32) * golden >> 40; ; i++ {
		slot := &t[i&uint64(len(t)-1)]
		if k := slot.Load(); k == nil || k.key == key && (len(form) < keyBytes || k.form == form) {
			return slot, k
		}
	}
}

// add keeps the table at most half full: it grows, and at last starts afresh.
func (l *Lexicon) add(k *known) {
	l.adding.Lock()
	defer l.adding.Unlock()
	t := *l.table.Load()
	slot, _ := t.find(k.key, k.form)
	slot.Store(k)
	if l.used++; 2*l.used < len(t) {
		return
	}
	grown := make(table, min(4*len(t), maxSlots))
	l.used = 0
	for i := 0; i < len(t) && len(t) < maxSlots; i++ {
		if k := t[i].Load(); k != nil {
			slot, _ := grown.find(k.key, k.form)
			slot.Store(k)
			l.used++
		}
	}
	l.table.Store(&grown)
}

func (l *Lexicon) describe(w *Word, form string) {
	*w = Word{Norm: Normalise(form), Shape: shapeOf(form), Single: utf8.RuneCountInString(form) == 1}
	if l.language == English && (w.Shape == Title || w.Shape == Upper) && shapeOf(w.Norm) == Lower {
		// English capitals say little about the part of speech in a specification.
		shape, single := w.Shape, w.Single
		*w = *l.word(w.Norm, len(w.Norm))
		w.Shape, w.Single = shape, single
		return
	}
	w.Hash = Hash(0, w.Norm)
	entry := l.language.lists()[w.Norm]
	w.Cues, w.Modal = entry.cues, entry.modal
	if unit, ok := strings.CutPrefix(w.Norm, "0"); ok { // as in 20ms
		w.Cues |= l.language.lists()[unit].cues & Unit
	}
	if l.id != nil {
		w.ID = l.id(w.Norm)
	}
	if l.tagging == TagNone {
		return
	}
	if l.language == English && w.Alphabetic() {
		w.Verb = wordnet.Lookup(w.Norm)
	}
	if l.tagging == TagWords {
		w.loneTag = tagAlone(w, form, l.language)
	}
}
