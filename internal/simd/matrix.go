package simd

// product is c = a times b. c (m x n) and b (k x n) are row-major, and element
// (i, p) of a (m x k) is a[i*aRow+p*aStep].
type product struct {
	c, a, b     []float32
	m, k, n     int
	aRow, aStep int
}

// MatMul sets c (m x n) to a (m x k) times b (k x n), all row-major.
// A row of c does not depend on m or on the other rows, to the last bit.
func MatMul(c, a, b []float32, m, k, n int) {
	product{c: c, a: a, b: b, m: m, k: k, n: n, aRow: k, aStep: 1}.run()
}

// MatMulTransposed is MatMul with a stored as its transpose, k x m.
func MatMulTransposed(c, a, b []float32, m, k, n int) {
	product{c: c, a: a, b: b, m: m, k: k, n: n, aRow: 1, aStep: m}.run()
}

func (p product) run() {
	p.c, p.a, p.b = p.c[:p.m*p.n:len(p.c)], p.a[:p.m*p.k:len(p.a)], p.b[:p.k*p.n:len(p.b)]
	if len(p.a) == 0 || len(p.b) == 0 {
		clear(p.c)
		return
	}
	matMul(&p)
}

// matMulGo adds four rows of b at a time to two rows of c, which is as much as
// fits in the registers.
func matMulGo(p *product) {
	clear(p.c)
	n, step, whole := p.n, p.aStep, p.k&^3
	for i := 0; i < p.m; i += 2 {
		c, a := p.c[i*n:], p.a[i*p.aRow:]
		for q := 0; q < whole; q += 4 {
			if i+1 < p.m {
				addFourToTwo(c, p.b[q*n:], n, a[q*step:], a[q*step+p.aRow:], step)
			} else {
				addFour(c, p.b[q*n:], n, a[q*step:], step)
			}
		}
	}
	for q := whole; q < p.k; q++ {
		for i := range p.m {
			axpyGo(p.c[i*n:][:n], p.b[q*n:], p.a[i*p.aRow+q*step])
		}
	}
}

func addFour(c, b []float32, n int, x []float32, step int) {
	x0, x1, x2, x3 := x[0], x[step], x[2*step], x[3*step]
	b0, b1, b2, b3 := b[:n], b[n:][:n], b[2*n:][:n], b[3*n:][:n]
	for j := range c[:n] {
		c[j] = c[j] + x0*b0[j] + x1*b1[j] + x2*b2[j] + x3*b3[j]
	}
}

func addFourToTwo(c, b []float32, n int, x, y []float32, step int) {
	x0, x1, x2, x3 := x[0], x[step], x[2*step], x[3*step]
	y0, y1, y2, y3 := y[0], y[step], y[2*step], y[3*step]
	b0, b1, b2, b3 := b[:n], b[n:][:n], b[2*n:][:n], b[3*n:][:n]
	c0, c1 := c[:n], c[n:][:n]
	for j := range c0 {
		v0, v1, v2, v3 := b0[j], b1[j], b2[j], b3[j]
		c0[j] = c0[j] + x0*v0 + x1*v1 + x2*v2 + x3*v3
		c1[j] = c1[j] + y0*v0 + y1*v1 + y2*v2 + y3*v3
	}
}
