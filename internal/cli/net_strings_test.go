package cli_test

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// What the list of strings cuts is reported, and what it holds draws no message.
func TestNetCoversStrings(t *testing.T) {
	const (
		binary = "\x00\x00\x00\x01\x02\x00\x00\x00\x00\x03\x00\x00\x00"
		wide   = "s\x00e\x00c\x00r\x00e\x00t\x00"
	)
	for data, want := range map[string]netVerdict{
		binary + wide + binary:                   {stdout: "secret\n"},
		binary + "name\x00" + wide[:10] + binary: {status: 1},
		binary + "name" + wide + "\x00\x00":      {stderr: "u16find: input: file matches when read as utf-16le; try --encoding binary -a --no-strings\n"},
		binary + "\x00" + wide[:11] + "\xe8\xe8": {stderr: "u16find: input: file matches when read as utf-16be; try --encoding binary -a --no-strings\n"},
	} {
		if got := netSearch(t, t.TempDir(), []byte(data), netRoute{}, "u16find", "--strings", "secret"); got != want {
			t.Errorf("%q: got %+v, want %+v", data, got, want)
		}
	}
}

func TestNetMissesNoStringInNoise(t *testing.T) {
	folder := t.TempDir()
	for seed := range trialsOfNet() / 2 {
		rng := rand.New(rand.NewPCG(uint64(seed), 13))
		noise := make([]byte, 1000)
		for i := range noise {
			noise[i] = pick(rng, 0, byte('a'+rng.IntN(26)), byte(rng.Uint32()), byte(rng.Uint32()))
		}
		needle, at := pick(rng, "secret", "пароль", "10.0.0.1"), 100+rng.IntN(900)
		data := slices.Concat([]byte("\x7fELF\x02\x01\x01\x00\x00\x00"), noise[:at], storedAs(pick(rng, unicodeForms...), needle), noise[at:])
		want := netSearch(t, folder, data, netRoute{}, "u16find", "--strings", needle)
		got := netSearch(t, folder, data, netRoute{blockSize: 64}, "u16find", "--strings", needle)
		if want.status != 0 || got != want {
			t.Errorf("seed %d, %q: got %+v whole and %+v in blocks, want status 0 from both", seed, needle, want, got)
		}
	}
}
