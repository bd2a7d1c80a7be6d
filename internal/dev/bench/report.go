package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

func tableHead() string {
	return "| workload | " + strings.Join(contestantNames[:], " | ") + " | lead | peak MiB |\n| --- |" +
		strings.Repeat(" ---: |", contestants+2) + "\n"
}

// lead returns the time of the fastest other grep over u16find's, or 0 if there is none.
func (r row) lead() float64 {
	best := 0.0
	for _, t := range r.times[ripgrep:bare] {
		if ratio := float64(t) / float64(r.times[u16find]); t > 0 && (best == 0 || ratio < best) {
			best = ratio
		}
	}
	return best
}

func milliseconds(t time.Duration) string {
	if t < 100*time.Millisecond {
		return fmt.Sprintf("%.1f", t.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f", t.Seconds()*1000)
}

// markdown returns the row with its times in milliseconds.
func (r row) markdown() string {
	line := "| " + r.name + " |"
	cell := func(format string, value float64) {
		if value > 0 {
			line += " " + fmt.Sprintf(format, value)
		}
		line += " |"
	}
	for i, t := range r.times {
		switch {
		case t == 0:
			line += " |"
		case r.stopped[i]:
			line += " >" + milliseconds(t) + " |"
		default:
			line += " " + milliseconds(t) + " |"
		}
	}
	cell("%.2fx", r.lead())
	cell("%.0f", float64(r.peak)/(1<<20))
	return line + "\n"
}

// chart draws each row's lead as a bar from 1x, on a logarithmic scale.
func chart(rows []row) []byte {
	const width, top, pitch, origin, perDoubling = 720, 56, 22, 220, 90
	x := func(ratio float64) float64 { return origin + perDoubling*math.Log2(min(max(ratio, 0.5), 32)) }
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.lead() == 0 })
	bottom := top + pitch*len(rows)
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="white"/>
<text x="10" y="22" font-weight="bold">Speed of u16find, as a multiple of the fastest other grep's</text>
`, width, bottom+10)
	for ratio := 1.0; ratio <= 32; ratio *= 2 {
		fmt.Fprintf(&svg, `<path d="M%.0f %dV%d" stroke="#ccc"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle">%.0[5]fx</text>`+"\n",
			x(ratio), top-4, bottom, top-10, ratio)
	}
	for i, r := range rows {
		lead, y, color := r.lead(), top+pitch*i, "#2b6cb0"
		if lead < 1 {
			color = "#c53030"
		}
		fmt.Fprintf(&svg, `<text x="10" y="%d">%s</text><rect x="%.1f" y="%d" width="%.1f" height="16" fill="%s"/>`+
			`<text x="%.1f" y="%[1]d">%.2[8]fx</text>`+"\n",
			y+13, r.name, min(x(lead), origin), y, math.Abs(x(lead)-origin), color, max(x(lead), origin)+6, lead)
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
