package unpack

import (
	"archive/zip"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/input/packed"
)

// shelve writes files to a new directory, and returns how to take one as a source.
func shelve(t *testing.T, files map[string]string) func(name string) Source {
	dir := t.TempDir()
	for name, data := range files {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o666))
	}
	return func(name string) Source {
		src := regular(files[name])
		src.Name, src.Volumes = filepath.Join(dir, name), true
		return src
	}
}

type volumeSample struct {
	names []string
	want  []file
}

func volumeSamples() (samples []volumeSample, files map[string]string) {
	long := file{name: "long", data: longLog}
	samples = []volumeSample{
		{[]string{"set.7z.001", "set.7z.002"}, tree[:2]},
		{[]string{"cut.zip.001", "cut.zip.002", "cut.zip.003"}, tree[:2]},
		{[]string{"set.z01", "set.z02", "set.zip"}, []file{tree[0], long, tree[1]}},
		{[]string{"wide.z01", "wide.z02", "wide.zip"}, []file{tree[0], long, tree[1]}},
		{[]string{"set1.cab", "set2.cab", "set3.cab"}, []file{tree[0], long, {name: "again.log", data: aLog}, tree[1]}},
		{[]string{"set.part1.rar", "set.part2.rar"}, tree[:2]},
		{[]string{"old.rar", "old.r00"}, tree[:2]},
	}
	files = map[string]string{}
	for _, f := range untar(gunzipped(fixture("zip-sets.tgz"))) {
		files[f.name] = f.data
	}
	for _, s := range samples {
		for _, name := range s.names {
			if files[name] == "" {
				files[name] = fixture(name)
			}
		}
	}
	return samples, files
}

func TestSplitArchivesFromEveryVolume(t *testing.T) {
	u := newUnpacker(t, Options{})
	samples, files := volumeSamples()
	source := shelve(t, files)
	for _, s := range samples {
		for _, name := range s.names {
			if !packed.HasArchiveSuffix(name) || !recognizedAs(source(name), files[name]) {
				t.Errorf("%s is not recognised", name)
			}
			c := must(u.Open(source(name)))
			if got := c.Volumes(); !slices.EqualFunc(got, s.names, func(path, name string) bool { return strings.EqualFold(path, source(name).Name) }) {
				t.Errorf("%s has the volumes %q", name, got)
			}
			expect(t, readContent("", c, nil), members("", s.want...)...)
		}
		if got := readAll(u, piped(files[s.names[0]])); !anyError(got) {
			t.Errorf("%s alone gives no error: %v", s.names[0], got)
		}
	}
}

func TestMissingVolumeIsNamed(t *testing.T) {
	u := newUnpacker(t, Options{})
	samples, files := volumeSamples()
	for _, s := range samples {
		for _, missing := range s.names {
			present := map[string]string{}
			for _, name := range s.names {
				present[name] = files[name]
			}
			delete(present, missing)
			source := shelve(t, present)
			for name := range maps.Keys(present) {
				got := readAll(u, source(name))
				if last := got[len(got)-1].err; last == nil || !strings.EqualFold(last.Error(), "volume "+missing+" is missing") {
					t.Errorf("%s without %s: got %v", name, missing, got)
				}
				for _, g := range got {
					isPrefix := func(w file) bool { return w.name == g.name && strings.HasPrefix(w.data, g.data) }
					if g.data != "" && !slices.ContainsFunc(members("", s.want...), isPrefix) {
						t.Errorf("%s without %s: invented %v", name, missing, g)
					}
				}
			}
		}
	}
}

func TestMembersBesideAMissingVolumeAreRead(t *testing.T) {
	_, files := volumeSamples()
	delete(files, "set.z02")
	got := readAll(newUnpacker(t, Options{}), shelve(t, files)("set.zip"))
	missing := errors.New("set.z02 is missing")
	expect(t, got, file{name: "{a.log}", data: aLog}, file{"{long}", longLog[:len(got[1].data)], missing}, members("", tree[1])[0], file{err: missing})
}

func TestNumberedFilesThatStandAlone(t *testing.T) {
	u, packed := newUnpacker(t, Options{}), zipped(zip.Store, tree[0])
	files := map[string]string{
		"a.log.001": aLog, "a.log.002": aLog, "a.z80": aLog, "a.r00": aLog,
		"a.zip": packed, "a.zip.001": packed, "a.zip.002": packed, "b.zip.007": packed, "a.7z.001": fixture("code-BCJ.7z"), "a.7z.002": aLog,
	}
	source := shelve(t, files)
	for name, data := range files {
		expect(t, readAll(u, source(name)), readAll(u, regular(data))...)
	}
}

func TestRarSetBehindAProgram(t *testing.T) {
	u := newUnpacker(t, Options{})
	files := map[string]string{
		"a.part1.exe": peProgram() + fixture("set.part1.rar"), "a.part2.rar": fixture("set.part2.rar"),
		"B.SFX": peProgram() + fixture("old.rar"), "B.R00": fixture("old.r00"),
	}
	source := shelve(t, files)
	for name, data := range files {
		if !recognizedAs(source(name), data) {
			t.Errorf("%s is not recognised", name)
		}
		expect(t, readAll(u, source(name)), members("", file{data: peProgram()}, tree[0], tree[1])...)
	}
}

func TestCabinetOfAnotherSet(t *testing.T) {
	source := shelve(t, map[string]string{"set1.cab": fixture("set1.cab"), "SET2.CAB": fixture("mszip.cab")})
	got := readAll(newUnpacker(t, Options{}), source("set1.cab"))
	expect(t, []file{got[0], got[len(got)-1]}, members("", tree[0])[0], file{err: errors.New("volume SET2.CAB: belongs to another archive")})
}

func TestVolumeOutsideItsSet(t *testing.T) {
	u, first, last := newUnpacker(t, Options{}), fixture("set.part1.rar"), fixture("set.part2.rar")
	source := shelve(t, map[string]string{
		"a.part1.rar": first, "a.part2.rar": last, "a.part3.rar": last, "b.part1.rar": first, "b.part2.rar": aLog, "c.part1.rar": aLog, "c.part2.rar": last,
	})
	expect(t, readAll(u, source("a.part3.rar")), failed("", "rar: needs another volume"))
	expect(t, readAll(u, source("b.part1.rar")),
		file{"{a.log}", aLog[:300], errors.New("needs another volume")}, failed("", "volume b.part2.rar: belongs to another archive"))
	expect(t, readAll(u, source("c.part2.rar")), failed("", "volume c.part1.rar: belongs to another archive"))
}
