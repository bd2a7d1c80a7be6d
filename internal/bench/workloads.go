package main

import "strings"

// A workload is one search.
type workload struct {
	name    string
	flags   string   // as grep spells them
	needles []string // none: the word list, through -f
	input   string   // see inputs.provide
	piped   bool
	bare    bool // a bare read of the input is a meaningful floor
}

func one(needle string) []string { return []string{needle} }

var workloads = []workload{
	{name: "rare", flags: "-F -c", needles: one("disk quota exceeded"), input: "logs.utf-16le", bare: true},
	{name: "lines", flags: "-F -n", needles: one("HRESULT"), input: "logs.utf-16le", bare: true},
	{name: "dense", flags: "-F", needles: one("INFO"), input: "logs.utf-16le"},
	{name: "inverted", flags: "-F -c -v", needles: one("INFO"), input: "logs.utf-16le"},
	{name: "words", flags: "-F -c -w", needles: one("user"), input: "logs.utf-16le"},
	{name: "russian", flags: "-F -c", needles: one("Шерлок Холмс"), input: "russian.utf-16le", bare: true},
	{name: "chinese", flags: "-F -c", needles: one("夏洛克"), input: "chinese.utf-16be", bare: true},
	{name: "caseless", flags: "-F -c -i", needles: one("failed password"), input: "logs.utf-16le"},
	{name: "caseless-russian", flags: "-F -c -i", needles: one("шерлок холмс"), input: "russian.utf-16le"},
	{name: "few", flags: "-F -c", needles: []string{"HRESULT", "Invalid user", "FATAL", "timeout"}, input: "logs.utf-16le"},
	{name: "thousand", flags: "-F -c", input: "logs.utf-16le"},
	{name: "regex-literal", flags: "-E -c", needles: one("HRESULT = 0x[0-9a-f]{8}"), input: "logs.utf-16le"},
	{name: "regex-classes", flags: "-E -c", needles: one(`[0-9]{1,3}(\.[0-9]{1,3}){3}`), input: "logs.utf-16le"},
	{name: "utf8", flags: "-F -c", needles: one("disk quota exceeded"), input: "logs.utf-8", bare: true},
	{name: "utf8-lines", flags: "-F -n", needles: one("HRESULT"), input: "logs.utf-8", bare: true},
	{name: "pipe", flags: "-F -c", needles: one("HRESULT"), input: "logs.utf-16le", piped: true},
	{name: "zstd", flags: "-F -c", needles: one("HRESULT"), input: "logs.utf-16le.zst"},
	{name: "gzip", flags: "-F -c", needles: one("HRESULT"), input: "logs.utf-16le.gz"},
	{name: "tree", flags: "-F -r -l", needles: one("HRESULT"), input: treeInput},
	{name: "startup", flags: "-F -c", needles: one("HRESULT"), input: smallInput},
}

func (w workload) has(flag string) bool { return strings.Contains(w.flags, flag) }

func (w workload) packed() bool {
	return strings.HasSuffix(w.input, ".zst") || strings.HasSuffix(w.input, ".gz")
}

// encoding returns the label of the input's encoding, or "" for a tree.
func (w workload) encoding() string {
	return strings.Split(w.input+".", ".")[1]
}
