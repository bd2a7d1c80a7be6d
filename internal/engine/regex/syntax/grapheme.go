package syntax

// grapheme returns the tree for \X: an extended grapheme cluster, as the regular
// expression in Unicode's annex 29 defines it.
func grapheme() *Node {
	class := func(values ...string) *Node {
		var set Set
		for _, value := range values {
			set = set.Union(listedProperty("gcb=" + value))
		}
		return OneOf(set)
	}
	many := func(n *Node, least int) *Node { return Times(n, least, Unbounded) }

	lead, vowel, trail := class("l"), class("v"), class("t")
	syllable := Choice(many(vowel, 1), Sequence(class("lv"), many(vowel, 0)), class("lvt"))
	hangul := Choice(Sequence(many(lead, 0), syllable, many(trail, 0)), many(lead, 1), many(trail, 1))
	picture := OneOf(listedProperty("extpict"))
	emoji := Sequence(picture, many(Sequence(many(class("extend"), 0), class("zwj"), picture), 0))
	control := class("control", "cr", "lf")
	core := Choice(hangul, Times(class("regionalindicator"), 2, 2), emoji, OneOf(control.Set.negate()))
	cluster := Sequence(many(class("prepend"), 0), core, many(class("extend", "zwj", "spacingmark"), 0))
	return &Node{Op: Atomic, Sub: []*Node{Choice(Sequence(class("cr"), class("lf")), control, cluster)}}
}
