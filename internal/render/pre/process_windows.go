package pre

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// prepare has cmd.exe run a batch file. Windows would do so unasked, but with a command line
// whose outer quotes cmd.exe strips, which breaks a path with spaces.
func prepare(process *exec.Cmd) error {
	extension := strings.ToLower(filepath.Ext(strings.TrimRight(process.Path, ". ")))
	if extension != ".bat" && extension != ".cmd" {
		return nil
	}
	argument := process.Args[1]
	if breaksBatchFile(argument) {
		return errors.New("cmd.exe would interpret this file's name; use a program that is not a batch file")
	}
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return err
	}
	line := `cmd.exe /d /s /c ""` + filepath.FromSlash(process.Path) + `" ` + windows.EscapeArg(argument) + `"`
	process.Path, process.SysProcAttr = filepath.Join(system, "cmd.exe"), &syscall.SysProcAttr{CmdLine: line}
	return nil
}

// breaksBatchFile reports whether argument would not reach a batch file unchanged.
func breaksBatchFile(argument string) bool {
	quoted := strings.Contains(argument, " ")
	return strings.ContainsAny(argument, "&|<>^%!\"\r\n") || !quoted && strings.ContainsAny(argument, ",;=")
}

// send kills the command, which is all that Windows offers.
func send(process *exec.Cmd, _ syscall.Signal) error { return process.Process.Kill() }
