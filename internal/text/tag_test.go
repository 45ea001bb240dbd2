package text

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	for _, test := range []struct {
		language      Language
		text          string
		phrases, root string
	}{
		{English, "The main controller logs the errors.", "main controller|errors", "logs"},
		{English, "If the door is open, the motor SHALL NOT start.", "door|motor", "shall"},
		{English, "Technical requirements", "technical requirements", ""},
		{German, "Wenn die Tür offen ist, muss der große Motor halten.", "tür|große motor", "muss"},
	} {
		for _, tagging := range []Tagging{TagWords, TagContext} {
			tokens := NewLexicon(test.language, tagging, nil).Tokenize(nil, test.text)
			var phrases []string
			for start, end := range NounPhrases(tokens) {
				phrases = append(phrases, norms(tokens[start:end]))
			}
			root := ""
			if i := RootVerb(tokens); i >= 0 {
				root = tokens[i].Norm
			}
			if got := strings.Join(phrases, "|"); got != test.phrases || root != test.root {
				t.Errorf("%s, tags of %s: phrases %q, root %q", test.text, tagging, got, root)
			}
		}
	}
}

// The features rest on telling verbs from nouns. The gold tags are those of the
// CTeTex treebank, by Hassert, Ménard and Galy.
func TestVerbsAndNounsOfRealRequirements(t *testing.T) {
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "corpus/published/ud-ctetex/en_ctetex-ud-test.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	for tagging, floor := range map[Tagging]float64{TagWords: 0.90, TagContext: 0.90} {
		lexicon := NewLexicon(English, tagging, nil)
		var right, all float64
		for sentence := range strings.SplitSeq(string(data), "\n\n") {
			s, gold := "", map[int32]string{}
			for line := range strings.Lines(sentence) {
				if fields := strings.Split(line, "\t"); len(fields) > 3 && fields[3] != "_" {
					gold[int32(len(s))], s = fields[3], s+fields[1]+" "
				}
			}
			for _, token := range lexicon.Tokenize(nil, s) {
				verb := slices.Contains([]string{"VERB", "AUX"}, gold[token.Start])
				if verb || gold[token.Start] == "NOUN" {
					if all++; verb && token.Tag.IsVerb() || !verb && token.Tag == Noun {
						right++
					}
				}
			}
		}
		t.Logf("tags of %s: %.3f of %.0f verbs and nouns", tagging, right/all, all)
		if !(right/all >= floor) {
			t.Errorf("tags of %s: only %.3f of the verbs and nouns are right", tagging, right/all)
		}
	}
}
