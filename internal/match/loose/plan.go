package loose

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	// maxSpellings bounds the strings for the literal engine, which slows down as they grow.
	maxSpellings = 32
	// Irregular characters are spelled out once a sample has this many, which then take longer
	// to rule out than further strings take to seek.
	manyIrregular = sampleUnits / 512
)

// A plan divides the characters of a match between the literal engine and the prefilter, to
// suit some text. It affects only speed.
type plan struct {
	frequent  []rune // irregular characters that the literals spell out, such as é in French
	literals  *literal.Scanner
	classes   *simd.Teddy // if set, it serves in their place; see newClasses
	whole     bool        // the literals are whole needles, rather than their starts
	sought    filter
	prefilter *simd.Teddy // for those
}

// adapt makes p suit text like a sample.
func (p *plan) adapt(f *Finder, sample reader) {
	frequent := f.frequentIn(sample)
	if p.classes = nil; frequent != nil && sample.form != text.UTF8 {
		if classes, covers := f.newClasses(sample, frequent); classes != nil {
			p.classes = classes
			p.seek(f, sample, covers)
			return
		}
	}
	if p.literals == nil || !slices.Equal(frequent, p.frequent) {
		var finder *literal.Finder
		if frequent == nil {
			finder, p.whole = f.regular[sample.form](), true
		} else {
			var spellings []string
			spellings, p.whole = f.spell(frequent)
			finder = f.compile(spellings, sample.form)
		}
		p.frequent, p.literals = frequent, finder.NewScanner(false)
	}
	p.seek(f, sample, func(r rune) bool {
		return len(p.frequent) > 0 && f.entry(r)&contextual == 0 && slices.Contains(p.frequent, text.Fold(r))
	})
}

// seek makes the prefilter seek the irregular characters that are not covered otherwise.
func (p *plan) seek(f *Finder, sample reader, covered func(rune) bool) {
	sought := slices.DeleteFunc(slices.Clone(f.relevant), covered)
	p.sought, p.prefilter = filter{}, newPrefilter(sought, sample.form, sample.data)
	for _, r := range sought {
		p.sought.add(uint32(r))
	}
}

// frequentIn returns the case folds of a sample's relevant characters, if it has many that
// are simply one key and there are few needles.
func (f *Finder) frequentIn(sample reader) (frequent []rune) {
	if len(f.needles) > buckets || !shortcut.On("loose-spellings") {
		return nil
	}
	for at := 0; at < len(sample.data); {
		c, e, next := sample.char(at)
		if at = next; e&mapped == 0 || e&contextual != 0 {
			continue
		}
		if _, relevant := slices.BinarySearch(f.relevant, c); relevant {
			frequent = append(frequent, text.Fold(c))
		}
	}
	if len(frequent) < manyIrregular {
		return nil
	}
	slices.Sort(frequent)
	return slices.Compact(frequent)
}

// spell returns each needle in every way that its keys and some further characters can write
// it, or as much of its start as does not make too many.
func (f *Finder) spell(further []rune) (all []string, whole bool) {
	whole = true
	for _, n := range f.needles {
		spellings := []string{""}
		for i, key := range n.keys {
			var longer []string
			for _, start := range spellings {
				longer = append(longer, string(appendKey([]byte(start), key)))
				for _, r := range further {
					if f.entry(r).key(r) == key {
						longer = append(longer, start+string(r))
					}
				}
			}
			if i > 0 && len(longer) > max(maxSpellings/len(f.needles), len(spellings)) {
				whole = false
				break
			}
			spellings = longer
		}
		all = append(all, spellings...)
	}
	return all, whole
}
