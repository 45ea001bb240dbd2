package pdf

const (
	// maxRules is the number of lines past which a page is a drawing and holds no table.
	maxRules = 6000
	// maxDots is the most bullets on a page.
	maxDots = 200
	// ruleWidth is the thickest line, in points, and the widest gap between lines that meet.
	ruleWidth = 3.2
)

// A drawing gathers the straight lines of a page, from which tables are found,
// and the dots that browsers draw as bullets.
type drawing struct {
	*engine
	rules, dots []box
	segments    uint64
	imageArea   float64
}

func (d *drawing) pictured(paper box) float64 {
	if share := d.imageArea / max(paper.area(), 1); share > 0.5 || d.segments < 1000 {
		return share
	}
	return 0.5
}

func (d *drawing) bounds(object uint64, outer matrix) box {
	d.call("FPDFPageObj_GetBounds", object, d.scratch, d.scratch+4, d.scratch+8, d.scratch+12)
	return pointBox(outer.apply(d.float(0), d.float(1))).with(outer.apply(d.float(2), d.float(3)))
}

func (d *drawing) read(object uint64, outer matrix) {
	const path, image, form = 2, 3, 5
	switch d.call("FPDFPageObj_GetType", object) {
	case path:
		d.readPath(object, outer)
	case image:
		d.imageArea += d.bounds(object, outer).area()
	case form:
		inner := d.matrix(object).then(outer)
		for i := range d.count("FPDFFormObj_CountObjects", object) {
			d.read(d.call("FPDFFormObj_GetObject", object, i), inner)
		}
	}
}

// readPath takes the level and plumb edges of a stroked path, and the thin bars of a filled one.
func (d *drawing) readPath(object uint64, outer matrix) {
	const lineTo, moveTo = 0, 2
	n := d.count("FPDFPath_CountSegments", object)
	if d.segments += n; len(d.rules) > maxRules || d.segments > 10*maxRules {
		return
	}
	b := d.bounds(object, outer)
	// A square has 5 segments, and a circle 13 or more.
	if side := b.x1 - b.x0; (n == 5 || n >= 13) && side > 2 && side < 7 && near(side, b.y1-b.y0, 0.3) && len(d.dots) < maxDots {
		d.dots = append(d.dots, b)
		return
	}
	if n <= 5 && d.add(b) { // most rules are one line or one thin rectangle
		return
	}
	d.call("FPDFPath_GetDrawMode", object, d.scratch, d.scratch+4)
	stroked := d.bytes(d.scratch+4, 1)[0] != 0
	m := d.matrix(object).then(outer)
	var last, shape box
	for i := range n {
		segment := d.call("FPDFPath_GetPathSegment", object, i)
		kind := d.call("FPDFPathSegment_GetType", segment)
		d.call("FPDFPathSegment_GetPoint", segment, d.scratch, d.scratch+4)
		x, y := m.apply(d.float(0), d.float(1))
		switch {
		case kind == moveTo:
			d.add(shape)
			shape = pointBox(x, y)
		case !stroked:
			shape = shape.with(x, y)
		case kind == lineTo:
			d.add(last.with(x, y))
		}
		last = pointBox(x, y)
	}
	d.add(shape)
}

// add keeps b if it is a rule, and reports whether it is thin.
func (d *drawing) add(b box) bool {
	width, height := b.x1-b.x0, b.y1-b.y0
	thin := min(width, height) <= ruleWidth
	if thin && max(width, height) > ruleWidth {
		d.rules = append(d.rules, b)
	}
	return thin
}

// addBullet adds a bullet for a dot that stands just before the start of a line.
func (l *layer) addBullet(dot box) {
	var next *word
	for i := range l.words {
		w := &l.words[i]
		if height := (w.y - (dot.y0+dot.y1)/2) / w.size; height < 0.15 || height > 0.55 || w.x1 < dot.x0-w.size || w.x0 > dot.x1+1.5*w.size {
			continue
		}
		if w.x0 < dot.x1 {
			return
		}
		next = w
	}
	if next != nil {
		l.words = append(l.words, word{text: "•", x0: dot.x0, x1: dot.x1, y: next.y, size: next.size})
	}
}

func pointBox(x, y float64) box { return box{x, y, x, y} }

func (b box) with(x, y float64) box {
	return box{min(b.x0, x), min(b.y0, y), max(b.x1, x), max(b.y1, y)}
}

// A matrix is PDF's a, b, c, d, e and f.
type matrix [6]float64

func (d *drawing) matrix(object uint64) (m matrix) {
	d.call("FPDFPageObj_GetMatrix", object, d.scratch)
	for i := range m {
		m[i] = d.float(uint32(i))
	}
	return m
}

func (m matrix) apply(x, y float64) (float64, float64) {
	return finite(m[0]*x + m[2]*y + m[4]), finite(m[1]*x + m[3]*y + m[5])
}

func (m matrix) then(n matrix) matrix {
	e, f := n.apply(m[4], m[5])
	return matrix{m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3], e, f}
}
