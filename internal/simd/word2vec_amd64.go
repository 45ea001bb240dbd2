//go:build !purego

package simd

func contrast(l *Layers, inputs []int32, t *Target) {
	if !useAVX2 {
		contrastGo(l, inputs, t)
		return
	}
	contrastAVX2(&l.In[0], &l.Out[0], &l.Mobility[0], l.Width, inputs, &t.Rows, &t.Labels, &t.Rates)
}
