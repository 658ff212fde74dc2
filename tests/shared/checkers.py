"""Runs the independent checkers of ../shared/tools, which compare with brute-force sums."""

import contextlib
import io
import runpy
import sys
from unittest import mock

import numpy as np
from harness import SHARED


def run_checker(name, function, *arguments):
    """Returns the function's result and what it prints. The checkers choose their samples at
    random; here they choose the same ones each time, so that a test can hold a tight figure."""
    tools, printed, random = SHARED / "tools", io.StringIO(), np.random.default_rng(0)
    with (mock.patch("sys.path", [str(tools), *sys.path]),
          mock.patch("numpy.random.default_rng", lambda: random),
          contextlib.redirect_stdout(printed)):
        result = runpy.run_path(str(tools / name))[function](*arguments)
    print(printed.getvalue())
    return result, printed.getvalue()
