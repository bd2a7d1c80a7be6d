package main

import (
	"slices"
	"strings"
)

// A workload is one search.
type workload struct {
	name    string
	flags   string   // as grep spells them
	needles []string // none: the word list, through -f
	record  string   // the pattern for --record, which only u16find has
	input   subject
	piped   bool
	unpacks bool // the archives in a real tree are opened
	bare    bool // a bare read of the input is a meaningful floor
}

func one(needle string) []string { return []string{needle} }

func large(kind, encoding string) subject { return subject{kind: kind, encoding: encoding} }

func packedLog(packing string) subject {
	return subject{kind: "logs", encoding: "utf-16le", packing: packing}
}

var (
	wideLog = large("logs", "utf-16le")
	goTree  = subject{kind: "go", encoding: "utf-8", shape: goSource}
)

var workloads = []workload{
	{name: "rare", flags: "-F -c", needles: one("disk quota exceeded"), input: wideLog, bare: true},
	{name: "lines", flags: "-F -n", needles: one("HRESULT"), input: wideLog, bare: true},
	{name: "dense", flags: "-F", needles: one("INFO"), input: wideLog},
	{name: "inverted", flags: "-F -c -v", needles: one("INFO"), input: wideLog},
	{name: "words", flags: "-F -c -w", needles: one("user"), input: wideLog},
	{name: "russian", flags: "-F -c", needles: one("Шерлок Холмс"), input: large("russian", "utf-16le"), bare: true},
	{name: "chinese", flags: "-F -c", needles: one("夏洛克"), input: large("chinese", "utf-16be"), bare: true},
	{name: "caseless", flags: "-F -c -i", needles: one("failed password"), input: wideLog},
	{name: "caseless-russian", flags: "-F -c -i", needles: one("шерлок холмс"), input: large("russian", "utf-16le")},
	{name: "few", flags: "-F -c", needles: []string{"HRESULT", "Invalid user", "FATAL", "timeout"}, input: wideLog},
	{name: "thousand", flags: "-F -c", input: wideLog},
	{name: "regex-literal", flags: "-E -c", needles: one("HRESULT = 0x[0-9a-f]{8}"), input: wideLog},
	{name: "regex-classes", flags: "-E -c", needles: one(`[0-9]{1,3}(\.[0-9]{1,3}){3}`), input: wideLog},
	{name: "utf8", flags: "-F -c", needles: one("disk quota exceeded"), input: large("logs", "utf-8"), bare: true},
	{name: "utf8-lines", flags: "-F -n", needles: one("HRESULT"), input: large("logs", "utf-8"), bare: true},
	{name: "windows-1251", flags: "-F -c", needles: one("Шерлок Холмс"), input: large("russian", "windows-1251")},
	{name: "windows-1251-regex", flags: "-E -c", needles: one("[а-я]{12}"), input: large("russian", "windows-1251")},
	{name: "windows-1251-common", flags: "-F -c", needles: one("о"), input: large("russian", "windows-1251")},
	{name: "windows-1251-print", flags: "-F -v", needles: one("Шерлок Холмс"), input: large("russian", "windows-1251")},
	{name: "gbk", flags: "-F -c", needles: one("夏洛克"), input: large("chinese", "gbk")},
	{name: "gbk-regex", flags: "-E -c", needles: one("(我们|你们).{2,6}[了的]"), input: large("chinese", "gbk")},
	{name: "gbk-common", flags: "-F -c", needles: one("的"), input: large("chinese", "gbk")},
	{name: "gbk-print", flags: "-F -v", needles: one("夏洛克"), input: large("chinese", "gbk")},
	{name: "symbols", flags: "-F -c", needles: one("HRESULT"), input: large("symbols", "utf-16le"), bare: true},
	{name: "no-record", flags: "-F -n", needles: one(rareFailure), input: large("traces", "utf-16le")},
	{name: "record", flags: "-F -n", needles: one(rareFailure), record: "^[0-9]{4}-", input: large("traces", "utf-16le")},
	{name: "pipe", flags: "-F -c", needles: one("HRESULT"), input: wideLog, piped: true},
	{name: "zstd", flags: "-F -c", needles: one("HRESULT"), input: packedLog(".zst")},
	{name: "gzip", flags: "-F -c", needles: one("HRESULT"), input: packedLog(".gz")},
	{name: "xz", flags: "-F -c", needles: one("HRESULT"), input: packedLog(".xz")},
	{name: "bzip2", flags: "-F -c", needles: one("HRESULT"), input: packedLog(".bz2")},
	{name: "tree", flags: "-F -r -l", needles: one("HRESULT"), input: subject{kind: "logs", encoding: "utf-16le", shape: tree}},
	{name: "go-source", flags: "-F -r -l", needles: one("sync.Once"), input: goTree},
	// The archives in testdata are damaged on purpose.
	{name: "go-source-archives", flags: "-F -r -l --exclude-dir=testdata", needles: one("sync.Once"), input: goTree, unpacks: true},
	{name: "startup", flags: "-F -c", needles: one("HRESULT"), input: subject{kind: "logs", encoding: "utf-16le", shape: smallFile}},
}

func (w workload) has(flag string) bool { return slices.Contains(strings.Fields(w.flags), flag) }

// args returns the arguments in grep's spelling, all but the input.
func (w workload) args() []string {
	args := strings.Fields(w.flags)
	for _, needle := range w.needles {
		args = append(args, "-e", needle)
	}
	if len(w.needles) == 0 {
		args = append(args, "-f", wordsInput)
	}
	if w.record != "" {
		args = append(args, "--record", w.record)
	}
	return args
}

// ownArgs is args for u16find, which unlike the others opens archives unless told not to.
func (w workload) ownArgs() []string {
	if w.input.shape == goSource && !w.unpacks {
		return append(w.args(), "--no-decompress")
	}
	return w.args()
}
