package glob

import "fmt"

// maxAlternatives is far more than anyone types. Each pair of braces multiplies them.
const maxAlternatives = 4096

// ExpandBraces returns the patterns that one with {a,b} stands for. Each can be indexed
// by its suffix, whereas package doublestar would build them anew for every name.
func (s Syntax) ExpandBraces(pattern string) ([]string, error) {
	var expanded []string
	for pending := []string{pattern}; len(pending) > 0; pending = pending[1:] {
		glob := pending[0]
		marks, err := s.firstBraces(glob)
		if err != nil {
			return nil, err
		}
		if marks == nil {
			expanded = append(expanded, glob)
		}
		for i := 1; i < len(marks); i++ {
			alternative, last := glob[marks[i-1]+1:marks[i]], len(marks)-1
			// Ripgrep drops an empty alternative, unless all are.
			if alternative != "" || !s.IsRipgrep() || marks[last]-marks[0] == last {
				pending = append(pending, glob[:marks[0]]+alternative+glob[marks[last]+1:])
			}
		}
		if len(expanded)+len(pending)-1 > maxAlternatives {
			return nil, fmt.Errorf("its braces give more than %d alternatives", maxAlternatives)
		}
	}
	return expanded, nil
}

// firstBraces returns the indexes of the first {, of its commas and of its }.
func (s Syntax) firstBraces(glob string) (marks []int, err error) {
	depth := 0
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '\\':
			i++
		case '[':
			_, rest, err := s.cutSet(glob[i+1:])
			if s.isOrdinaryBracket(err) {
				continue
			}
			if err != nil {
				return nil, err
			}
			i = len(glob) - len(rest) - 1
		case '{':
			depth++
			if depth == 1 {
				marks = append(marks, i)
			}
		case ',':
			if depth == 1 {
				marks = append(marks, i)
			}
		case '}':
			depth--
			if depth == 0 {
				return append(marks, i), nil
			}
			if depth < 0 {
				return nil, errStrayBrace
			}
		}
	}
	if depth > 0 {
		return nil, errOpenBrace
	}
	return nil, nil
}
