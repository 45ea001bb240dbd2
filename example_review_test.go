package reqsift_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/reqsift/reqsift"
)

func ExampleDiff() {
	var r reqsift.Reader
	before, _ := r.Read("a.txt", strings.NewReader("1.1 The pump shall start.\n\n1.2 It should stop within 3 s."))
	after, _ := r.Read("b.md", strings.NewReader("2.1 The pump shall start.\n\n2.2 It shall stop within 2 s."))
	for _, change := range reqsift.Diff(before, after) {
		fmt.Println(change.Kind, change.Callouts)
	}
	// Output:
	// unchanged []
	// changed [{modal should shall} {number 3 2}]
}

// Decisions about one revision are saved, and carried to the next.
func ExampleCarry() {
	folder, err := os.MkdirTemp("", "")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	read := func(name, text string) []*reqsift.Document {
		path := filepath.Join(folder, name)
		_ = os.WriteFile(path, []byte(text), 0o666)
		docs, _ := reqsift.Reader{}.ReadFiles(context.Background(), path)
		return docs
	}

	before := read("a.txt", "The housing is black. The cable is 2 m long.")
	for i := range before[0].Elements {
		before[0].Elements[i].Decided = reqsift.Requirement
	}
	fmt.Println(reqsift.SaveDecisions(before))

	after := read("b.txt", "The cable is 3 m long. The housing is black.")
	fmt.Println(reqsift.Carry(reqsift.Diff(before, after), after))

	results, _ := reqsift.ClassifyFile(after[0].Source)
	for _, r := range results {
		fmt.Println(r.DecidedBy(), "decided:", r.Text)
	}
	// Output:
	// 2 <nil>
	// 1 <nil>
	// model decided: The cable is 3 m long.
	// person decided: The housing is black.
}
