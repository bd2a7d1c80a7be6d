package cli

import (
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/walk"
)

// readFile reads a file that an option names; "-" is standard input.
func (s *settings) readFile(path string) (data []byte, err error) {
	if path == "-" {
		data, err = io.ReadAll(s.command.Stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, errors.New(path + ": " + s.command.Cause(err))
	}
	return data, nil
}

// readList returns the lines of a file in UTF-8, whatever its encoding.
func (s *settings) readList(path string) ([]string, error) {
	data, err := s.readFile(path)
	if err != nil {
		return nil, err
	}
	// A forced encoding is that of the inputs. The list may well be in another,
	// unless it is to be taken raw or is unreadable without it.
	forced := s.scan.Forced
	splitter := detect.Splitter{KeepBOM8: s.scan.Plain8, PreferBinary: s.scan.Plain8, KeepCR: s.scan.KeepCR || s.scan.Plain8, KeepHoles: true, Mends: true}
	if forced == charset.Raw && s.scan.Syntax != match.Hex {
		splitter.Encoding = forced
	}
	inForced := forced != charset.Auto && forced.UnitSize() == 1 && !utf8.Valid(data)
	var list []string
	var text []byte
	var mended detect.Mended
	for _, run := range allRuns(&splitter, data) {
		mended.Mend(run, data[run.Offset:][:run.Len])
		e, stored := run.Encoding, mended.Text
		if e == charset.UTF8 && inForced {
			e = forced
		}
		text = e.AppendUTF8(text, stored)
		if run.Unfinished {
			continue
		}
		keepCR := s.scan.KeepCR || s.scan.Plain8 && e.UnitSize() == 1
		for line := range strings.Lines(string(text)) {
			if line, ended := strings.CutSuffix(line, "\n"); ended && !keepCR {
				list = append(list, strings.TrimRight(line, "\r"))
			} else {
				list = append(list, line)
			}
		}
		text = text[:0]
	}
	return list, nil
}

func allRuns(splitter *detect.Splitter, data []byte) (runs []detect.Run) {
	for state := (detect.State{}); state.Offset() < int64(len(data)); {
		from := state.Offset()
		runs, state = splitter.Split(runs, data[from:], state, len(data), detect.EOF)
		if state.Offset() == from {
			break
		}
	}
	return runs
}

func (s *settings) addRules(include bool, globs ...string) error {
	filter := &s.command.Walk.Filter
	for _, glob := range globs {
		filter.Rules = append(filter.Rules, walk.Rule{Glob: walk.NewGlob(glob), Include: include})
	}
	return nil
}

func (s *settings) excludeFrom(path string) error {
	globs, err := s.readList(path)
	if err != nil {
		return err
	}
	for i := range globs {
		globs[i] = strings.TrimRight(globs[i], " \t\r")
	}
	return s.addRules(false, globs...)
}
