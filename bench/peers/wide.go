//go:build linux

package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reqsift/reqsift"
)

// sized returns a row that times a job at a tenth of its usual size, at that
// size, and at ten times it.
func sized(name string, usual int, job func(b *bench, n int) command) row {
	return row{name, func(b *bench) {
		n := max(b.scaled(usual), 600) // a tenth of fewer is too little to train on
		got := medians(cmp.Or(b.runs, 1), job(b, n/10), job(b, n), job(b, 10*n))
		growth, verdict := got[2].CPU/got[1].CPU, ""
		if growth > 15 {
			verdict = "  FASTER THAN LINEAR"
		}
		fmt.Printf("%-24s %6d: %-28s %6d: %-28s %6d: %-28s CPU grows %4.1fx%s\n", name, n/10, got[0], n, got[1], 10*n, got[2], growth, verdict)
	}}
}

// fixed returns a row for a command that has no size.
func fixed(name string, args ...string) row {
	return row{name, func(b *bench) { fmt.Printf("%-24s %s\n", name, b.compare(1, b.ours(args...))[0]) }}
}

// trainElements is the usual size of what is trained on.
const trainElements = 1_000

func wideRows() []row {
	return slices.Concat(commandRows(), formatRows(), libraryRows(), shapeRows())
}

func commandRows() []row {
	onLabels := func(name string, usual int, output string, args ...string) row {
		return sized(name, usual, func(b *bench, n int) command {
			return b.ours(slices.Concat(args, []string{b.labelledTable(n), "-o", b.path(output)})...)
		})
	}
	return []row{
		onLabels("cmd-classify", specElements, "out.jsonl", "classify"),
		onLabels("cmd-classify-explain", specElements, "out.jsonl", "classify", "--explain"),
		onLabels("cmd-audit", specElements, "out.jsonl", "audit"),
		onLabels("cmd-audit-sarif", specElements, "out.sarif", "audit"),
		onLabels("cmd-evaluate", specElements, "out.json", "evaluate"),
		onLabels("cmd-evaluate-folds", trainElements, "out.json", "evaluate", "--folds", "2"),
		onLabels("cmd-train", trainElements, "out.safetensors", "train"),
		onLabels("cmd-train-anew", trainElements, "out.safetensors", "train", "--start", "none"),
		onLabels("cmd-embed", specElements, "out.vec", "embed"),
		sized("cmd-explain", 1000, func(b *bench, words int) command { return b.ours("explain", "--", b.longElements(1, words)[0].Text) }),
		sized("cmd-diff", specElements, func(b *bench, n int) command { return b.diff(b.mixed.take(n), "revision") }),
		fixed("cmd-info", "info"),
		fixed("cmd-init", "init", "-"),
	}
}

func formatRows() (rows []row) {
	for _, extension := range []string{"csv", "tsv", "jsonl", "xlsx", "txt", "md", "html", "docx", "pdf", "reqif", "reqifz"} {
		rows = append(rows, sized("in-"+extension, specElements, func(b *bench, n int) command {
			b.ours("classify", b.file(10, extension)).output() // the first PDF fills a cache
			return b.ours("classify", b.file(n, extension), "--format", "jsonl", "-o", b.path("out"))
		}))
		if reqsift.CanWriteBack("in."+extension, "out."+extension) {
			rows = append(rows, sized("back-"+extension, specElements, func(b *bench, n int) command {
				return b.ours("classify", b.file(n, extension), "-o", b.path("out."+extension))
			}))
		}
	}
	for _, format := range []string{"text", "jsonl", "csv", "xlsx", "reqif", "reqifz", "doors-next", "html"} {
		rows = append(rows, sized("out-"+format, specElements, func(b *bench, n int) command {
			return b.ours("classify", b.file(n, "csv"), "--format", format, "-o", b.path("out"))
		}))
	}
	return rows
}

func libraryRows() (rows []row) {
	for _, call := range slices.Sorted(maps.Keys(libraryCalls())) {
		usual := specElements
		if call == "Train" {
			usual = trainElements
		}
		rows = append(rows, sized("lib-"+call, usual, func(b *bench, n int) command { return worker("library", call, b.labelledTable(n)) }))
	}
	for _, request := range slices.Sorted(maps.Keys(reviewRequests())) {
		rows = append(rows, sized("review-"+request, specElements, func(b *bench, n int) command { return worker("review", request, b.file(n, "csv")) }))
	}
	return rows
}

func shapeRows() []row {
	onPool := func(name, verb, extension string, usual int, shape func(*bench, int) pool) row {
		return sized(name, usual, func(b *bench, n int) command {
			return b.ours(verb, b.once(fmt.Sprintf("%s-%d.%s", name, n, extension), shape(b, n).save), "-o", b.path("out.jsonl"))
		})
	}
	tinyFiles := func(verb string) row {
		const perFile = 3
		return sized("shape-tiny-files-"+verb, 1000, func(b *bench, files int) command {
			folder := b.once(fmt.Sprint("tiny-", files), func(path string) { b.labelled.take(perFile*files).saveFolder(path, perFile) })
			return b.ours(verb, folder, "-o", b.path("out.jsonl"))
		})
	}
	long := func(b *bench, words int) pool { return b.longElements(20, words) }
	return []row{
		onPool("shape-huge-document", "classify", "csv", 50_000, func(b *bench, n int) pool { return b.mixed.take(n) }),
		tinyFiles("classify"),
		tinyFiles("audit"),
		onPool("shape-long-rows", "classify", "csv", 10_000, long),
		onPool("shape-long-paragraphs", "classify", "txt", 3_000, long),
		onPool("shape-long-audit", "audit", "csv", 10_000, long),
		sized("shape-long-diff", 10_000, func(b *bench, words int) command { return b.diff(long(b, words), "long") }),
		onPool("shape-alike-classify", "classify", "csv", 3_000, (*bench).nearDuplicates),
		onPool("shape-alike-audit", "audit", "csv", 3_000, (*bench).nearDuplicates),
		sized("shape-alike-diff", 3_000, func(b *bench, n int) command { return b.diff(b.nearDuplicates(n), "alike") }),
	}
}

// longElements returns count elements of so many words each.
func (b *bench) longElements(count, words int) pool {
	all := strings.Fields(strings.Join(b.mixed.texts(), " "))
	p := b.labelled.take(count)
	for i := range p {
		start := i * words % (len(all) - words)
		p[i].Text = strings.Join(all[start:start+words], " ")
	}
	return p
}

// nearDuplicates returns n elements that differ in one word and one number.
func (b *bench) nearDuplicates(n int) pool {
	p := b.labelled.take(n)
	for i := range p {
		words := strings.Fields(p[i].Text)
		p[i].Text = fmt.Sprintf("The control unit shall report the state of the signal %s on the diagnostic bus within %d ms of each change.", words[len(words)/2], i)
	}
	return p
}

// revised returns p with one element in five changed, and a tenth moved to the end.
func (p pool) revised() pool {
	p = slices.Concat(p[len(p)/10:], p[:len(p)/10])
	for i := 0; i < len(p); i += 5 {
		p[i].Text = "Where fitted, " + p[i].Text
	}
	return p
}

func (b *bench) diff(p pool, name string) command {
	name = fmt.Sprintf("%s-%d-%d", name, len(p), len(p[0].Text))
	return b.ours("diff", b.once(name+"-a.jsonl", p.save), b.once(name+"-b.jsonl", p.revised().save), "-o", b.path("out.jsonl"))
}
