// Command samples writes the event log and the hive in testdata, which the manual's examples search.
package main

import (
	"errors"
	"log"
	"os"
	"time"

	"github.com/u16find/u16find/internal/dev/winfiles"
)

//go:generate go run .

const testdata = "../../../../testdata/"

func main() {
	events := winfiles.SecurityLog(func(l *winfiles.Log) bool { return len(l.Offsets) == 60 })
	written := time.Date(2026, 3, 2, 8, 21, 40, 0, time.UTC)
	run := &winfiles.Key{Name: "Run", Written: written, Values: []*winfiles.KeyValue{
		winfiles.StringValue("Updater", `C:\Tools\agent.exe /q`),
		winfiles.StringValue("Почта", `"C:\Program Files\Mail\mail.exe" /tray`),
	}}
	hive := winfiles.Hive(`\??\C:\Users\sqlsvc\ntuser.dat`, winfiles.Path(`ROOT\Software\Microsoft\Windows\CurrentVersion`, run))
	if err := errors.Join(os.WriteFile(testdata+"Security.evtx", events.Bytes(), 0o666), os.WriteFile(testdata+"NTUSER.DAT", hive, 0o666)); err != nil {
		log.Fatal(err)
	}
}
