package page

import (
	"cmp"
	"html/template"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// The colours, which people with any kind of colour blindness can tell apart.
var (
	blue      = color.NRGBA{0, 114, 178, 255}
	faintBlue = color.NRGBA{0, 114, 178, 60}
	orange    = color.NRGBA{213, 94, 0, 255}
	grey      = color.NRGBA{170, 178, 188, 255}
)

// A chart is a plot that keeps the first error in drawing it.
type chart struct {
	*plot.Plot
	wide bool // whether it takes both columns of the page
	err  error
}

func newChart(x, y string) *chart {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, style := range []*draw.TextStyle{&p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{235}, color.Gray{235}
	p.Add(grid)
	p.Legend.XOffs, p.Legend.YOffs, p.Legend.Padding = -6, 6, 4
	return &chart{Plot: p}
}

type series interface {
	plot.Plotter
	plot.Thumbnailer
}

// add draws s, and names it in the legend unless name is empty.
func (c *chart) add(name string, s series) {
	if c.Add(s); name != "" {
		c.Legend.Add(name, s)
	}
}

func (c *chart) line(name string, colour color.Color, points plotter.XYs) {
	line, err := plotter.NewLine(points)
	if c.err = cmp.Or(c.err, err); err == nil {
		line.Color, line.Width = colour, 1.5
		c.add(name, line)
	}
}

func (c *chart) dots(name string, colour color.Color, radius vg.Length, points plotter.XYs) {
	dots, err := plotter.NewScatter(points)
	if c.err = cmp.Or(c.err, err); err == nil {
		dots.GlyphStyle = draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}
		c.add(name, dots)
	}
}

// svg draws the chart. Its text is all our own, and none is a user's.
func (c *chart) svg() (template.HTML, error) {
	if c.err != nil {
		return "", c.err
	}
	const margin = 6
	width, height := vg.Length(420), vg.Length(270)
	if c.wide {
		width, height = 880, 310
	}
	canvas := vgsvg.New(width, height)
	c.Draw(draw.Crop(draw.New(canvas), 0, -margin, 0, -margin))
	var file strings.Builder
	_, err := canvas.WriteTo(&file)
	_, element, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + element), err
}
