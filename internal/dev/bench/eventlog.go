package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/u16find/u16find/internal/dev/winfiles"
)

// eventLogs names the workloads that have a table of their own, since no grep can run them.
const eventLogs = "event-logs"

// An eventSearch gives one line for each of the same events, in u16find and in evtxexport's XML.
type eventSearch struct {
	name  string
	args  []string
	inXML string
}

var eventSearches = []eventSearch{
	{"every event", []string{""}, "<EventRecordID>"},
	{"an event ID", []string{"-w", "EventID=4625"}, ">4625</EventID>"},
	{"a rare word", []string{"absent.example"}, "absent.example"},
}

// runEventLogs times searches of a made-up Security log beside libevtx's evtxexport.
func runEventLogs(c config, dir string) error {
	if _, err := exec.LookPath("evtxexport"); err != nil {
		fmt.Fprintf(os.Stderr, "bench: %s: skipped: %v\n", eventLogs, err)
		return nil
	}
	// A sixteenth of the usual size keeps evtxexport busy for seconds.
	const name = "Security.evtx"
	log := winfiles.SecurityLog(func(l *winfiles.Log) bool { return int64(l.Len()) > c.size/16 })
	if err := os.WriteFile(filepath.Join(dir, name), log.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Print("\n| in an event log | u16find | evtxexport \\| grep | lead |\n| --- | ---: | ---: | ---: |\n")
	for _, s := range eventSearches {
		ours := pipeline{slices.Concat([]string{c.program}, s.args, []string{name})}
		theirTime, want, err := pipeline{{"evtxexport", "-f", "xml", name}, {"grep", "-F", s.inXML}}.output(context.Background(), dir)
		if err != nil {
			return err
		}
		_, got, err := ours.output(context.Background(), dir)
		if err != nil {
			return err
		}
		if n, m := bytes.Count(got, []byte{'\n'}), bytes.Count(want, []byte{'\n'}); n != m {
			return fmt.Errorf("%s: u16find selects %d events, not %d", s.name, n, m)
		}
		times, err := medians([]pipeline{ours}, dir, c.rounds)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %s | %.0fx |\n", s.name, milliseconds(times[0]), milliseconds(theirTime), float64(theirTime)/float64(times[0]))
	}
	return nil
}
