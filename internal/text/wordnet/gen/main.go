// Command gen writes the verb table from WordNet's database files, such as those
// of Debian's wordnet-base.
//
// Usage: gen WORDNET-FOLDER OUTPUT
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/internal/text/wordnet"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gen WORDNET-FOLDER OUTPUT")
	}
	classes := map[string]wordnet.Verb{"30": wordnet.Action, "31": wordnet.Cognition, "38": wordnet.Action, "42": wordnet.Stative}
	classOfSense := map[string]wordnet.Verb{}
	for _, f := range records("data.verb") { // offset, lexicographer file, ...
		classOfSense[f[0]] = classes[f[1]]
	}
	lead := map[string]int{}                   // uses as a verb less all other uses
	for _, f := range records("cntlist.rev") { // word%part:..., sense, count
		word, sense, _ := strings.Cut(f[0], "%")
		count, _ := strconv.Atoi(f[2])
		if sense[0] != '2' {
			count = -count
		}
		lead[word] += count
	}
	verbs := map[string]wordnet.Verb{}
	for _, f := range records("index.verb") { // word, part, senses, ..., an offset for each sense
		senses, _ := strconv.Atoi(f[2])
		verbs[f[0]] = classOfSense[f[len(f)-senses]] | wordnet.IsVerb | wordnet.IsBase
		if lead[f[0]] > 0 {
			verbs[f[0]] |= wordnet.IsMostlyVerb
		}
	}
	for _, f := range records("verb.exc") { // irregular form, base
		if verbs[f[0]] == 0 && verbs[f[1]] != 0 {
			verbs[f[0]] = verbs[f[1]] &^ wordnet.IsBase
		}
	}
	var table []byte
	for _, word := range slices.Sorted(maps.Keys(verbs)) {
		if !strings.ContainsAny(word, "_-'.") {
			table = fmt.Appendf(table, "%s %c\n", word, '0'+verbs[word])
		}
	}
	if err := os.WriteFile(os.Args[2], table, 0o644); err != nil {
		log.Fatal(err)
	}
}

// records returns the fields of each line, leaving out the indented licence.
func records(name string) [][]string {
	data, err := os.ReadFile(filepath.Join(os.Args[1], name))
	if err != nil {
		log.Fatal(err)
	}
	var all [][]string
	for line := range strings.Lines(string(data)) {
		if line[0] != ' ' {
			all = append(all, strings.Fields(line))
		}
	}
	return all
}
