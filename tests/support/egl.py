"""Whether the machine has EGL. This does not ask the command, so that a fault in the command's
loader fails the GPU's tests and does not skip them."""

import ctypes
import unittest


def has_egl():
    try:
        ctypes.CDLL("libEGL.so.1")
    except OSError:
        return False
    return True


needs_egl = unittest.skipUnless(has_egl(), "there is no libEGL.so.1")
