package cli

import (
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/search"
	"github.com/u16find/u16find/internal/walk"
)

// readFile reads a file that an option names; "-" is standard input.
func (s *settings) readFile(path string) (data []byte, err error) {
	if path == "-" {
		data, err = io.ReadAll(s.stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, errors.New(path + ": " + search.Cause(err))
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
	splitter := decode.Splitter{KeepBOM8: s.scan.KeepCR8}
	forced := decode.Encoding(s.scan.Forced)
	if forced == decode.Raw {
		splitter.Encoding = forced
	}
	runs, _ := splitter.Split(nil, data, decode.State{}, len(data), decode.EOF)
	var list []string
	var text []byte
	for _, run := range runs {
		e, stored := run.Encoding, data[run.Offset:][:run.Len]
		if e == decode.UTF8 && forced != decode.Auto && forced.UnitSize() == 1 && !utf8.Valid(data) {
			e = forced
		}
		text = e.AppendUTF8(text, stored)
		if run.Unfinished {
			continue
		}
		keepCR := s.scan.KeepCR || s.scan.KeepCR8 && e.UnitSize() == 1
		for line := range strings.Lines(string(text)) {
			if line, ended := strings.CutSuffix(line, "\n"); ended && !keepCR {
				list = append(list, strings.TrimSuffix(line, "\r"))
			} else {
				list = append(list, line)
			}
		}
		text = text[:0]
	}
	return list, nil
}

func (s *settings) addRules(include bool, globs ...string) error {
	filter := &s.command.Walk.Filter
	for _, glob := range globs {
		filter.Rules = append(filter.Rules, walk.Rule{Glob: glob, Include: include})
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
