"""An X server of the test's own, and a user's hands on it."""

import contextlib
import os
import subprocess
import time

import numpy as np
from Xlib import X, XK, Xatom, display, error
from Xlib.ext import xtest
from Xlib.protocol import event

PATIENCE_S = 100  # Only a failure waits this long.


def wait_for(condition, what):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


class Desktop:
    """With no window manager, a window opens in the corner and keys go where the pointer is."""

    def __init__(self, screen, *options):
        ready, told = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(told), "-screen", "0", screen, "-nolisten", "tcp",
             "-noreset", *options], pass_fds=[told], stderr=subprocess.DEVNULL)
        os.close(told)
        with open(ready) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.name = f":{number}"
        self.x = display.Display(self.name)
        self.x.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)
        self.root = self.x.screen().root

    def close(self):
        self.x.close()
        self.server.terminate()
        self.server.wait()

    def set_dpi(self, dpi):
        """For the programs that start from now on. 96 is a content scale of 1."""
        self.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi: %d\n" % dpi)
        self.x.sync()

    def window(self):
        for each in self.root.query_tree().children:
            with contextlib.suppress(error.BadWindow):  # It may just have been destroyed.
                if each.get_attributes().map_state == X.IsViewable:
                    return each
        return None

    def pixels(self):
        """What the window shows, as rows of red, green and blue."""
        window = self.window()
        shape = window.get_geometry()
        data = window.get_image(0, 0, shape.width, shape.height, X.ZPixmap, 0xFFFFFFFF).data
        data = data.encode() if isinstance(data, str) else data  # Xlib decodes what it can.
        if shape.depth == 16:
            words = np.frombuffer(data, "<u2").reshape(shape.height, shape.width, 1).astype(int)
            return (words >> [11, 5, 0] & [31, 63, 31]) * 255 // [31, 63, 31]
        return np.frombuffer(data, np.uint8).reshape(shape.height, -1, 4)[..., 2::-1].astype(int)

    def fake(self, kind, detail=0, **more):
        xtest.fake_input(self.x, kind, detail, **more)
        self.x.sync()

    def key(self, kind, name):
        # The server waits 2 ms, since GLFW drops a second press that has the same time stamp.
        self.fake(kind, self.x.keysym_to_keycode(XK.string_to_keysym(name)), time=2)

    def type(self, *chords):
        """Each is a key's name, such as "t", "Left" or "Shift_L+t"."""
        for chord in chords:
            for name in chord.split("+"):
                self.key(X.KeyPress, name)
            for name in reversed(chord.split("+")):
                self.key(X.KeyRelease, name)

    def point(self, x, y):
        self.fake(X.MotionNotify, x=x, y=y)

    def drag(self, start, end, button=1, holding=None):
        self.point(*start)
        if holding:
            self.key(X.KeyPress, holding)
        self.fake(X.ButtonPress, button)
        for x, y in np.linspace(start, end, 3)[1:].astype(int).tolist():
            self.point(x, y)
        self.fake(X.ButtonRelease, button)
        if holding:
            self.key(X.KeyRelease, holding)

    def scroll_up(self):
        self.fake(X.ButtonPress, 4)
        self.fake(X.ButtonRelease, 4)

    def send(self, target, kind, *words):
        data = (32, [*words, 0, 0, 0, 0][:5])
        target.send_event(event.ClientMessage(window=target, client_type=self.x.get_atom(kind),
                                              data=data))
        self.x.flush()

    def next_event(self, kind):
        def arrived():
            each = self.x.next_event() if self.x.pending_events() else None
            return each and each.type == kind and [each]
        return wait_for(arrived, f"X event {kind}")[0]

    def drop(self, path):
        """Acts as a file manager does, by version 5 of the XDND protocol."""
        target, source = self.window(), self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        uri_list = self.x.get_atom("text/uri-list")
        source.set_selection_owner(self.x.get_atom("XdndSelection"), X.CurrentTime)
        self.send(target, "XdndEnter", source.id, 5 << 24, uri_list)
        self.send(target, "XdndDrop", source.id)
        asked = self.next_event(X.SelectionRequest)
        line = f"{path.as_uri()}\r\n".encode()
        asked.requestor.change_property(asked.property, uri_list, 8, line)
        asked.requestor.send_event(event.SelectionNotify(
            time=asked.time, requestor=asked.requestor, selection=asked.selection,
            target=asked.target, property=asked.property))
        self.next_event(X.ClientMessage)  # XdndFinished
        source.destroy()

    def clipboard(self):
        holder = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        holder.convert_selection(self.x.get_atom("CLIPBOARD"), self.x.get_atom("UTF8_STRING"),
                                 Xatom.PRIMARY, X.CurrentTime)
        self.next_event(X.SelectionNotify)
        return holder.get_full_property(Xatom.PRIMARY, X.AnyPropertyType).value.decode()

    def close_window(self):
        self.send(self.window(), "WM_PROTOCOLS", self.x.get_atom("WM_DELETE_WINDOW"))
