package winfiles

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// String returns a value of that type.
func String(s string) Value { return Value{Type: 1, Data: Wide(s)} }

// Number returns a value of the given type and size.
func Number(kind byte, size int, n uint64) Value {
	return Value{Type: kind, Data: le.AppendUint64(nil, n)[:size]}
}

// SID returns a SID of the NT authority.
func SID(parts ...uint32) Value {
	data := []byte{1, byte(len(parts)), 0, 0, 0, 0, 0, 5}
	for _, part := range parts {
		data = le.AppendUint32(data, part)
	}
	return Value{Type: 0x13, Data: data}
}

var eventTemplate = Tag("Event",
	Tag("System",
		Tag("Provider").With("Name", Text("Microsoft-Windows-Security-Auditing")),
		Tag("EventID", Optional(0)).With("Qualifiers", Optional(4)),
		Tag("TimeCreated").With("SystemTime", Optional(1)),
		Tag("EventRecordID", Optional(2)),
		Tag("Correlation").With("ActivityID", Optional(4)),
		Tag("Channel", Text("Security")),
		Tag("Computer", Text("FS01")),
	),
	Optional(3),
).With("xmlns", Text("http://schemas.microsoft.com/win/2004/08/events/event"))

// AddEvent adds an event of a Security log, with data as what follows its System element.
func (l *Log) AddEvent(when time.Time, id int, data XML) {
	l.Add(when, XML{Root: eventTemplate, Values: []Value{
		Number(0x06, 2, uint64(id)), Number(0x11, 8, FileTime(when)), Number(0x0A, 8, uint64(len(l.Offsets)+1)), {XML: &data}, {},
	}})
}

// EventData returns a template with one field of each name.
func EventData(names ...string) *Element {
	data := Tag("EventData")
	for i, name := range names {
		data.Content = append(data.Content, Tag("Data", Substitution(i)).With("Name", Text(name)))
	}
	return data
}

var (
	logon       = EventData("TargetUserSid", "TargetUserName", "TargetLogonId", "LogonType", "IpAddress")
	failedLogon = EventData("TargetUserName", "Status", "LogonType", "IpAddress")
	newProcess  = EventData("SubjectUserSid", "SubjectUserName", "NewProcessId", "NewProcessName", "CommandLine")
)

// SecurityLog returns a made-up log of logons (4624), failed ones (4625) and new processes
// (4688), which ends once enough says so. It is the same each time.
func SecurityLog(enough func(*Log) bool) *Log {
	rng, l := rand.New(rand.NewPCG(1, 2)), new(Log)
	when := time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)
	users := []string{"backup", "sqlsvc", "оператор", "Administrator"}
	programs := []string{`C:\Windows\System32\cmd.exe`, `C:\Windows\System32\whoami.exe`, `C:\Tools\agent.exe`}
	for !enough(l) {
		when = when.Add(time.Duration(rng.Int64N(int64(time.Minute))))
		user := rng.IntN(len(users))
		sid, name := SID(21, 1004336348, 1177238915, 682003330, uint32(1104+user)), String(users[user])
		switch kind := rng.IntN(10); {
		case kind < 4:
			address := String(fmt.Sprint("192.0.2.", 10+rng.IntN(8)))
			l.AddEvent(when, 4624, XML{Root: logon, Values: []Value{sid, name, Number(0x15, 8, rng.Uint64N(1<<24)), Number(0x08, 4, 3), address}})
		case kind < 7:
			address := String([]string{"203.0.113.7", "203.0.113.7", "203.0.113.7", "198.51.100.23"}[rng.IntN(4)])
			l.AddEvent(when, 4625, XML{Root: failedLogon, Values: []Value{name, Number(0x14, 4, 0xC000006D), Number(0x08, 4, 10), address}})
		default:
			program := programs[rng.IntN(len(programs))]
			l.AddEvent(when, 4688, XML{Root: newProcess, Values: []Value{sid, name, Number(0x15, 8, 4*rng.Uint64N(4000)), String(program), String(program + " /q")}})
		}
	}
	return l
}
