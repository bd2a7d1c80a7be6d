package cli

import (
	"strings"
	"testing"
)

func TestAllLowerCase(t *testing.T) {
	for want, patterns := range map[bool]string{
		true: `a отчёт a\S+ \Wa a\p{Lu} a\PL a\x{4A} a\x4A a\cA [[:alpha:]]a (?P<Name>a)(?P=Name) (?<N>a)\k<N> a(*SKIP)(*F)
			(?U)a a(?R)? [a-z] \Qa\E (?#No)a (?<=a) \\a`,
		false: `A Отчёт 12 ǅa \w\s \p{Ll} [[:upper:]] [A-Z]a \\Sa \Q\S\Ea (?i:A)a (?<=A)a (?=Ab>) (?<n>A) (?:Ab) (?!Ab) (?>Ab)`,
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			if got := allLowerCase([]string{pattern}, true); got != want {
				t.Errorf("%s: got %t", pattern, got)
			}
		}
	}
	if allLowerCase([]string{`c:\Windows`}, false) || allLowerCase([]string{"a", "B"}, false) {
		t.Error("a capital in a fixed needle was overlooked")
	}
}
