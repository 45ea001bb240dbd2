//go:build linux

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// The sizes, in elements.
const (
	manyElements     = 100_000
	labelledElements = 20_000
	specElements     = 9_000 // 300 pages
)

const (
	oneThread  = "GOMAXPROCS=1"
	twoThreads = "GOMAXPROCS=2"
	// plainGo makes the kernels take the path of processors without AVX2.
	plainGo = "GODEBUG=cpu.avx2=off"
)

func peerRows() []row {
	return []row{
		{"fasttext", (*bench).fastText},
		{"spacy", (*bench).spaCy},
		{"onnx", (*bench).onnx},
		{"pytorch", (*bench).pyTorch},
		{"gensim", (*bench).gensim},
		{"vectors", (*bench).vectorQuality},
		{"cores-classify", func(b *bench) { b.cores("classify", b.mixedTable, manyElements, "out.jsonl", "1.7x") }},
		{"cores-audit", func(b *bench) { b.cores("audit", b.labelledTable, labelledElements, "out.jsonl", "1.7x") }},
		{"cores-train", func(b *bench) { b.cores("train", b.labelledTable, labelledElements/4, "out.safetensors", "none") }},
		{"cores-embed", func(b *bench) { b.cores("embed", b.mixedTable, manyElements/2, "out.vec", "none") }},
		{"sentence", (*bench).sentence},
		{"docx", (*bench).docx},
		{"million", (*bench).million},
	}
}

// compare takes the medians of so many times the usual runs: quick commands vary most.
func (b *bench) compare(times int, commands ...command) []sample {
	return medians(times*cmp.Or(b.runs, 3), commands...)
}

func (b *bench) ours(args ...string) command { return process(append([]string{b.reqsift}, args...)...) }

// python runs one of the scripts, with one thread for its numerical libraries.
func (b *bench) python(script string, args ...string) command {
	return command{
		args: append([]string{b.peer("python"), "-B", filepath.Join("bench", "peers", script)}, args...),
		env:  []string{"OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"},
	}
}

func printRatio(name string, ours, other sample, target string) {
	fmt.Printf("  %-28s %-28s beside %-28s %6.2fx, in CPU time %6.2fx; target %s\n", name, ours, other, other.Wall/ours.Wall, other.CPU/ours.CPU, target)
}

func (b *bench) fastText() {
	n := b.scaled(manyElements)
	texts := b.mixed.take(n).texts()
	fmt.Printf("fasttext: classify %d elements of %.1f words, CSV to JSON Lines, on two cores, beside fasttext predict-prob\n",
		n, float64(len(strings.Fields(strings.Join(texts, " "))))/float64(n))
	var examples []string
	for _, e := range b.labelled.take(b.scaled(len(b.labelled))) {
		examples = append(examples, "__label__"+e.Given.String()+" "+e.Text)
	}
	for name, lines := range map[string][]string{"examples": examples, "all": texts, "first": texts[:n/2], "second": texts[n/2:]} {
		writeLines(b.path(name), lines)
	}
	// With the default of two million buckets, it would mostly be loading its model.
	command{args: []string{
		b.peer("fasttext"), "supervised", "-input", b.path("examples"), "-output", b.path("fasttext"),
		"-wordNgrams", "2", "-dim", "100", "-bucket", "100000", "-minCount", "3", "-thread", "2",
	}}.output()
	predict := func(script string) command {
		const function = `cd "$1"; predict() { "$0" predict-prob fasttext.bin $1 >$1.out; }; `
		return process("sh", "-ec", function+script, b.peer("fasttext"), b.work)
	}
	got := b.compare(3,
		b.ours("classify", b.mixedTable(n), "-o", b.path("out.jsonl")).with(twoThreads),
		predict("predict all"), predict("predict first & predict second; wait $!"))
	printRatio("it has one thread", got[0], got[1], "2x")
	printRatio("two of it, on half each", got[0], got[2], "2x")
}

func (b *bench) spaCy() {
	const share = 40 // of the elements, spaCy gets one in so many
	n := b.scaled(manyElements)
	fmt.Printf("spacy: classify %d elements with tags in context, on one core, beside spaCy's tagger and parser on 1 in %d, scaled up\n", n, share)
	// Only its speed counts, so the model has the default sizes and little training.
	model := b.path("context.safetensors")
	b.ours("train", b.labelledTable(b.scaled(labelledElements)), "--start", "none", "--unlabelled", b.mixedTable(n), "-o", model).with(
		"REQSIFT_FEATURES_TAGS=context", "REQSIFT_AUGMENT=false", "REQSIFT_VALIDATION_FOLDS=2",
		"REQSIFT_EMBEDDING_EPOCHS=1", "REQSIFT_CNN_EPOCHS=1", "REQSIFT_HYBRID_EPOCHS=1").output()
	var lines []string
	for group := range slices.Chunk(b.mixed.take(n).texts(), share) {
		lines = append(lines, group[0])
	}
	writeLines(b.path("sample"), lines)
	got := b.compare(1,
		b.ours("classify", b.mixedTable(n), "--model", model, "-o", b.path("out.jsonl")).with(oneThread),
		b.python("spacy_parse.py", b.path("sample")))
	factor := float64(n) / float64(len(lines))
	printRatio("tags in context", got[0], sample{Wall: factor * got[1].Wall, CPU: factor * got[1].CPU}, "40x")
}

func (b *bench) onnx() {
	n := b.scaled(manyElements)
	fmt.Printf("onnx: the CNN on %d elements, on one thread, beside ONNX Runtime\n", n)
	b.kernels("infer", "onnx_infer.py", b.mixed.take(n), "30x", "5x")
}

func (b *bench) pyTorch() {
	n := b.scaled(2 * labelledElements)
	fmt.Printf("pytorch: an epoch of the CNN on %d elements, on one thread, beside PyTorch\n", n)
	b.kernels("learn", "torch_learn.py", b.labelled.take(n), "6x", "1x")
}

func (b *bench) kernels(job, script string, p pool, target, plainTarget string) {
	task := b.path(job + ".json")
	saveTask(task, p)
	ours := worker(job, task).with(oneThread)
	got := b.compare(1, ours, ours.with(plainGo), b.python(script, task))
	printRatio("default kernels", got[0], got[2], target)
	printRatio("plain Go", got[1], got[2], plainTarget)
}

// embedders returns both tools' commands, and the files that they write.
func (b *bench) embedders() (commands []command, files []string) {
	n := b.scaled(manyElements)
	tokens := b.once("tokens", func(path string) {
		var lines []string
		for _, words := range b.mixed.take(n).tokens() {
			lines = append(lines, strings.Join(words, " "))
		}
		writeLines(path, lines)
	})
	files = []string{b.path("reqsift.vec"), b.path("gensim.vec")}
	gensim := b.python("gensim_embed.py", tokens, files[1], embeddingSettings())
	ours := b.ours("embed", b.mixedTable(n), "-o", files[0]).with(twoThreads, fmt.Sprint("REQSIFT_EMBEDDING_EPOCHS=", embeddingEpochs))
	return []command{ours, process(gensim.args...).with(gensim.env...)}, files
}

func (b *bench) gensim() {
	fmt.Printf("gensim: embed %d elements, whole process, on two threads, beside gensim's skip-gram\n", b.scaled(manyElements))
	commands, _ := b.embedders()
	got := b.compare(1, commands...)
	printRatio("skip-gram", got[0], got[1], "5x")
}

func (b *bench) cores(verb string, input func(int) string, n int, output, target string) {
	fmt.Printf("cores-%s: %[1]s %d elements on two cores, beside one\n", verb, b.scaled(n))
	c := b.ours(verb, input(b.scaled(n)), "-o", b.path(output))
	got := b.compare(1, c.with(twoThreads), c.with(oneThread))
	printRatio(verb, got[0], got[1], target)
}

func (b *bench) sentence() {
	const sentence = "The relay must open within 20 ms of an overcurrent."
	fmt.Println("sentence: one sentence, from process start to exit; target under 50 ms")
	writeLines(b.path("sentence.txt"), []string{sentence})
	got := b.compare(7, b.ours("classify", b.path("sentence.txt")), b.ours("explain", sentence))
	fmt.Printf("  classify %s\n  explain  %s\n", got[0], got[1])
}

func (b *bench) docx() {
	n := b.scaled(specElements)
	fmt.Printf("docx: a DOCX of %d sentences, or %d pages, to XLSX; target under 1 s and 200 MB\n", n, n/30)
	fmt.Printf("  %s\n", b.compare(3, b.ours("classify", b.file(n, "docx"), "-o", b.path("out.xlsx")))[0])
}

func (b *bench) million() {
	const perDocument = 1000
	n := b.scaled(1_000_000)
	fmt.Printf("million: classify %d elements in files of %d, and a tenth of them; target under 300 MB, and linear time\n", n, perDocument)
	var commands []command
	for _, size := range []int{n, n / 10} {
		folder := b.once(fmt.Sprint("files-", size), func(path string) { b.mixed.take(size).saveFolder(path, perDocument) })
		commands = append(commands, b.ours("classify", folder, "-o", b.path("out.jsonl")))
	}
	got := b.compare(1, commands...)
	fmt.Printf("  all      %s\n  a tenth  %s\n  ten times the elements take %.1f times the time\n", got[0], got[1], got[0].Wall/got[1].Wall)
}
