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
// beats a map because a lookup touches one slot and one word, and takes no lock.
type table []atomic.Pointer[Word]

// A key is the first 16 bytes of a form, with zeros after its end.
type key struct{ head, tail uint64 }

// maxSlots bounds the memory of a Lexicon that is fed endless distinct words.
const minSlots, maxSlots = 1 << 9, 1 << 19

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
		tokens = append(tokens, Token{Start: int32(start), End: int32(end)})
	}
	// Slots and words are mostly out of the cache. In short loops of their own,
	// many are fetched at once.
	table := *l.table.Load()
	for i := range tokens {
		t := &tokens[i]
		t.Word = table[table.home(keyOf(s[t.Start:], int(t.End-t.Start)))].Load()
	}
	for i := range tokens {
		t := &tokens[i]
		if form := s[t.Start:t.End]; t.Word == nil || !t.is(keyOf(s[t.Start:], len(form)), form) {
			t.Word = l.word(form)
		}
		t.Tag = t.loneTag
	}
	switch l.tagging {
	case TagWords:
		repairTags(tokens, l.language)
	case TagContext:
		tagInContext(tokens, s, l.language)
	}
	return tokens
}

// keyOf returns the key of the first n bytes of s.
func keyOf(s string, n int) key {
	k := key{head: eightBytes(s) & (1<<(8*uint(n)) - 1)}
	if n > 8 {
		k.tail = eightBytes(s[8:]) & (1<<(8*uint(n-8)) - 1)
	}
	return k
}

func (w *Word) is(k key, form string) bool { return w.key == k && (len(form) < 16 || w.form == form) }

func (l *Lexicon) word(form string) *Word {
	k := keyOf(form, len(form))
	_, w := l.table.Load().find(k, form)
	if w == nil {
		form = strings.Clone(form) // or it would keep its whole document alive
		w = l.describe(form)
		w.key, w.form = k, form
		l.add(w)
	}
	return w
}

// home returns the first slot to try for k.
func (t table) home(k key) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash := k.head*golden + k.tail
	return (hash ^ hash>>32) * golden >> 40 & uint64(len(t)-1)
}

// find returns the form's slot and its word, which is nil for a new form. The step
// depends on the whole form, since thousands of names may share a key.
func (t table) find(k key, form string) (*atomic.Pointer[Word], *Word) {
	for i, step := t.home(k), uint64(Hash(0, form)|1); ; i += step {
		slot := &t[i&uint64(len(t)-1)]
		if w := slot.Load(); w == nil || w.is(k, form) {
			return slot, w
		}
	}
}

// add keeps the table at most a quarter full: it grows, and at last starts afresh.
func (l *Lexicon) add(w *Word) {
	l.adding.Lock()
	defer l.adding.Unlock()
	t := *l.table.Load()
	slot, _ := t.find(w.key, w.form)
	slot.Store(w)
	if l.used++; 4*l.used < len(t) {
		return
	}
	grown := make(table, min(4*len(t), maxSlots))
	l.used = 0
	for i := 0; i < len(t) && len(t) < maxSlots; i++ {
		if w := t[i].Load(); w != nil {
			slot, _ := grown.find(w.key, w.form)
			slot.Store(w)
			l.used++
		}
	}
	l.table.Store(&grown)
}

func (l *Lexicon) describe(form string) *Word {
	w := &Word{Norm: Normalise(form), Shape: shapeOf(form), Single: utf8.RuneCountInString(form) == 1}
	if form == "CAN" { // the bus: RFC 2119 has no such key word
		w.Hash, w.loneTag = Hash(0, form), Noun
		return w
	}
	if l.language == English && (w.Shape == Title || w.Shape == Upper) && shapeOf(w.Norm) == Lower {
		// English capitals say little about the part of speech in a specification.
		shape, single := w.Shape, w.Single
		*w = *l.word(w.Norm)
		w.Shape, w.Single = shape, single
		return w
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
		return w
	}
	if l.language == English && w.Alphabetic() {
		w.Verb = wordnet.Lookup(w.Norm)
	}
	if l.tagging == TagWords {
		w.loneTag = tagAlone(w, form, l.language)
	}
	return w
}
