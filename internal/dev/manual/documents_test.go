package manual

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
)

// pdfOf returns a PDF of one page, whose text is compressed as usual.
func pdfOf(text string) ([]byte, error) {
	var page bytes.Buffer
	w := zlib.NewWriter(&page)
	_, err := fmt.Fprintf(w, "BT /F 12 Tf 20 700 Td <%x> Tj ET", text)
	err = errors.Join(err, w.Close())
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		fmt.Sprintf("<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream", page.Len(), &page),
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
	}
	pdf, index := []byte("%PDF-1.4\n"), "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(pdf))
		pdf = fmt.Appendf(pdf, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(pdf, "%strailer<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", index, len(pdf)), err
}

// wordOf returns a document of one paragraph in two runs.
func wordOf(plain, bold string) ([]byte, error) {
	var document bytes.Buffer
	archive := zip.NewWriter(&document)
	w, err := archive.Create("word/document.xml")
	if err == nil {
		_, err = io.WriteString(w, `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`+
			"<w:p><w:r><w:t>"+plain+"</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>"+bold+"</w:t></w:r></w:p></w:body></w:document>")
	}
	err = errors.Join(err, archive.Close())
	return document.Bytes(), err
}

// The page's first shell block is the script, and its second the search.
func TestDocumentRecipe(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("needs the Go toolchain and a POSIX shell")
	}
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip(err)
	}
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(pages(t)[filepath.Clean(root+"/docs/documents.md")], -1)
	bin, work := t.TempDir(), t.TempDir()
	pdf, pdfErr := pdfOf("the annual budget, in print")
	word, wordErr := wordOf("the annual bud", "get, in draft")
	if err := errors.Join(pdfErr, wordErr,
		os.WriteFile(filepath.Join(bin, "pdftext"), []byte(blocks[0][1]), 0o777),
		os.WriteFile(filepath.Join(work, "a report.PDF"), pdf, 0o666),
		os.WriteFile(filepath.Join(work, "b's $(draft).docx"), word, 0o666),
		os.WriteFile(filepath.Join(work, "c.txt"), []byte("no annual budget\n"), 0o666),
		exec.Command("go", "build", "-o", filepath.Join(bin, "u16find"), root).Run(),
	); err != nil {
		t.Fatal(err)
	}
	shell := exec.Command("sh", "-c", blocks[1][1])
	shell.Dir, shell.Env = work, append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
	got, err := shell.CombinedOutput()
	const want = "./a report.PDF:the annual budget, in print\n./b's $(draft).docx{word/document.xml}:the annual budget, in draft\n./c.txt:no annual budget\n"
	if err != nil || string(got) != want {
		t.Errorf("%v, and printed:\n%s", err, got)
	}
}
