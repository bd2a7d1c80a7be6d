package follow

// read passes on what is new under a name. It leaves an error in reading in n.err.
func (f *follower) read(n *name) error {
	h, info, unread := f.open(n.file, n.path)
	if n.err = unread; unread != nil {
		return nil
	}
	if info.ID != n.info.ID { // it has been replaced just now, as the next poll will find
		h.Close()
		return nil
	}
	defer func() { f.keep(n.file, h) }()
	if current := n.file; current != nil {
		same, unread := current.holds(h)
		if n.err = unread; unread != nil {
			return nil
		}
		if !same {
			if err := f.startOver(n); err != nil {
				return err
			}
		}
	}
	if n.file == nil {
		if err := f.takeUp(n, h, info); err != nil || n.file == nil {
			return err
		}
	}
	if n.former != nil && info.Size > 0 {
		// What the old file got after it was last looked at is still older than this.
		if err := f.finish(n.former); err != nil {
			return err
		}
		n.former = nil
	}
	var err error
	n.err, err = n.file.readTo(h, info)
	return err
}

// startOver takes a name's file from it, since its bytes are no longer there. If they were
// copied first, the copy has what was written after the last poll.
func (f *follower) startOver(n *name) error {
	old := n.file
	f.depart(n)
	n.former, old.path, old.seen.ID = nil, "", id{}
	if err := f.finish(old); err != nil {
		return err
	}
	f.client.Note(n.path, Truncated)
	return nil
}

// finish reads a file that has left its name to its end, for now.
func (f *follower) finish(old *file) error {
	if err := f.drain(old); err != nil || old.gone {
		return err
	}
	return old.end()
}

// drain passes on what is new in a file that has left its name, and lets go of it in time.
func (f *follower) drain(old *file) error {
	if old.gone {
		return nil
	}
	h, info, found := f.reopen(old)
	if found {
		if info.Size > old.offset {
			old.grew = f.now
		}
		_, err := old.readTo(h, info) // what cannot be read now is tried again
		if f.keep(old, h); err != nil {
			return err
		}
		// Until its name holds another, its writer may have nowhere else to write.
		if f.now.Sub(old.grew) < grace || old.origin.former == old && !info.Deleted && !f.Relists {
			return nil
		}
	}
	f.release(old)
	old.gone = true
	return old.end()
}

// takeUp gives a name the file that is open as h: one that has left another name, or a new one.
// It leaves the name without any if that cannot be told yet.
func (f *follower) takeUp(n *name, h Handle, info Info) (err error) {
	if !f.initial && f.mayBeFollowed(n, h, info) {
		return nil
	}
	for _, old := range f.departed {
		if old.gone || old.seen.ID != info.ID || info.ID == (id{}) && old.path != n.path {
			continue
		}
		if same, _ := old.holds(h); same { // or else the ID has been given out again
			f.release(old)
			n.file, old.gone = new(*old), true
			n.file.path, n.file.origin = n.path, nil
			n.file.stream.Rename(n.path)
			return nil
		}
	}
	if n.former != nil {
		f.client.Note(n.path, Replaced)
	}
	if f.initial {
		n.before = n.info
	}
	initial := n.before.Regular && n.before.ID == info.ID && n.before.Size <= info.Size
	n.file = &file{stream: f.client.Open(n.path, info, initial), path: n.path, seen: Info{ID: info.ID}}
	if initial && f.FromEnd {
		n.err, err = n.file.advance(h, n.before.Size, n.file.stream.Skip)
	}
	if n.err != nil { // the skipping is to be done again
		n.file = nil
	} else {
		n.before = Info{}
	}
	return err
}
