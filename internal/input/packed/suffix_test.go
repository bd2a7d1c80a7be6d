package packed

import "testing"

func TestSuffixes(t *testing.T) {
	for name, want := range map[string]string{
		"a.log.gz": "a.log", "a.log.GZ.zst": "a.log", "a.tar.xz": "a.tar", "a.log": "a.log", "a.Z.br": "a", ".gz": ".gz", "d/.gz": "d/.gz", "d.gz/a": "d.gz/a",
	} {
		if got := Stem(name); got != want {
			t.Errorf("Stem(%q) = %q, want %q", name, got, want)
		}
	}
	for name, want := range map[string]bool{"a.ZIP": true, "a.tar.zst": true, "a.tgz": true, "a.jar": true, "a.docx": true, "a.cab": true, "a.7z.002": true,
		"a.log.002": false, "a.log.gz": false, "zip": false} {
		if HasArchiveSuffix(name) != want {
			t.Errorf("HasArchiveSuffix(%q) is %t", name, !want)
		}
	}
}
