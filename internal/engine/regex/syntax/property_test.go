package syntax

import (
	"strings"
	"testing"
	"unicode"
)

func TestPropertiesFollowPackageUnicode(t *testing.T) {
	if !strings.Contains(properties, "Character Database "+unicode.Version+".") {
		t.Fatalf("properties.txt is not of Unicode %s: generate it again", unicode.Version)
	}
	for name, table := range unicode.Scripts {
		if own, extended := property("sc="+name), property(name); own.Len() != fromTables(table).Len() || len(own.Minus(extended)) > 0 {
			t.Errorf("%s has %d characters, and %d with extensions", name, own.Len(), extended.Len())
		}
	}
	for name, table := range unicode.Properties {
		if got, want := property(name).Len(), fromTables(table).Len(); got != want {
			t.Errorf("%s has %d characters, want %d", name, got, want)
		}
	}
	// Unicode defines this one by others that the package has.
	math := fromTables(unicode.Sm, unicode.Other_Math)
	if got := property("Math"); got.Len() != math.Len() || len(got.Minus(math)) > 0 {
		t.Errorf("Math has %d characters, want %d", got.Len(), math.Len())
	}
}
