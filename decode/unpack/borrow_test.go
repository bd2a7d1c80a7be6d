package unpack

import "testing"

func TestBorrowingLeavesRoomForWindows(t *testing.T) {
	u := newUnpacker(t, Options{MaxWindow: 100})
	s := newScope(u, nil)
	ahead, window := &lease{scope: s}, &lease{scope: s}
	if ahead.Borrow(51) || !ahead.Borrow(50) || !ahead.Borrow(30) || u.budget.used != 30 {
		t.Errorf("%d bytes are in use", u.budget.used)
	}
	if err := window.Reserve(70); err != nil || ahead.Borrow(31) {
		t.Errorf("the window gives %v, or more is lent beside it", err)
	}
	s.close()
	if u.budget.used != 0 || ahead.Borrow(40) || !ahead.Borrow(0) || u.budget.used != 0 {
		t.Errorf("%d bytes are in use after Close", u.budget.used)
	}
}
