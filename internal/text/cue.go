package text

import "strings"

// Modal is a set of classes of modal verb. The classes are named for English;
// german.go says where each German verb belongs.
type Modal uint8

// The classes of modal verb.
const (
	Shall Modal = 1 << iota
	Must
	Should
	May
	Will
	Can
	Would // with could and might

	// Binding holds the classes that the keyword rule looks for.
	Binding = Shall | Must | Should
)

// Cue is a set of word lists that a word is on.
type Cue uint32

// The word lists.
const (
	Stop        Cue = 1 << iota // a function word; never a modal or a negation
	Negation                    // not, never
	Trigger                     // opens a remark: Note, Rationale, Comment
	Unit                        // of measurement
	Conditional                 // opens a conditional clause
	Subordinate                 // opens any other subordinate clause
	Be                          // a form of "to be"
	Have                        // a form of "to have"
	Passive                     // the auxiliary of the passive voice
	To                          // marks an infinitive
	Obliged                     // states a duty without a modal: required, needs
	Following                   // announces a list
	Example                     // example, instance
	Reference                   // points to part of a document: see, figure, section
	Person                      // we, you
	Pointer                     // this, it: refers back
	Hedge                       // typically, often
	Reason                      // because, therefore
	Limit                       // maximum, least, within
	Joiner                      // and, or
	Attribute                   // names a requirement's attribute: Priority, Status
	Normative                   // in a heading, marks a binding section
	Informative                 // in a heading, marks a section that binds nobody
)

type entry struct {
	cues  Cue
	modal Modal
}

// units are the same in both languages. Single letters count only after a number.
const units = `mm cm km m µm μm nm um kg g mg t lb lbs oz ft inch inches mile miles mph kmh rpm s ms µs μs us ns sec secs min h hz khz mhz ghz
	v mv kv vdc vac a ma µa μa ua ah mah w mw kw kwh wh va ohm ω kω db dbm pa kpa mpa hpa bar mbar psi n kn k c f l ml lux lm cd
	bit bits byte bytes kb mb gb tb kib mib gib bps kbps mbps gbps kbit mbit gbit baud px pixel pixels dpi fps ppm % °`

func buildLists(modals map[Modal]string, cues map[Cue]string) map[string]entry {
	lists := map[string]entry{}
	for cue, words := range cues {
		for word := range strings.FieldsSeq(words) {
			lists[word] = entry{cues: lists[word].cues | cue}
		}
	}
	for modal, words := range modals {
		for word := range strings.FieldsSeq(words) {
			lists[word] = entry{cues: lists[word].cues, modal: modal}
		}
	}
	return lists
}
