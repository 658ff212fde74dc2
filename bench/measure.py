"""Timing whole processes, and printing the results side by side."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Command = Sequence[object]

# A slow command is not run again once it has taken this long in all.
BUDGET_S = 10

BURNISH_MEDIAN = r"^frame\s+([\d.]+) ms"


@dataclass(frozen=True)
class Result:
    ms: float
    peak_mib: float

    def then(self, other: "Result") -> "Result":
        """The cost of one process after the other."""
        return Result(self.ms + other.ms, max(self.peak_mib, other.peak_mib))


def run_once(command: Command, env: Mapping[str, str] | None = None) -> tuple[Result, str]:
    """Also returns the standard output. A failure ends the benchmark."""
    words = [str(word) for word in command]
    # A child of ours would start out with this process's peak, so GNU time is the parent.
    with tempfile.NamedTemporaryFile("r") as peak_kib:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", peak_kib.name, *words],
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            check=False,
        )
        ms = (time.perf_counter() - start) * 1e3
        if done.returncode:
            sys.exit(f"bench: status {done.returncode} from {' '.join(words)}\n{done.stderr}")
        return Result(ms, int(peak_kib.read()) / 1024), done.stdout


def time_process(
    command: Command,
    runs: int,
    env: Mapping[str, str] | None = None,
    budget_s: float = BUDGET_S,
) -> Result:
    """The median wall time and the largest peak of up to `runs` runs."""
    results: list[Result] = []
    while len(results) < runs and sum(each.ms for each in results) < budget_s * 1e3:
        results.append(run_once(command, env)[0])
    return Result(
        statistics.median(each.ms for each in results), max(each.peak_mib for each in results)
    )


def time_frames(command: Command, pattern: str, env: Mapping[str, str] | None = None) -> Result:
    """The frame time that the command itself prints, in the first group of `pattern`."""
    result, output = run_once(command, env)
    found = re.search(pattern, output, re.MULTILINE)
    if not found:
        sys.exit(f"bench: no frame time in the output of {command[0]}:\n{output}")
    return Result(float(found[1]), result.peak_mib)


def print_title(title: str) -> None:
    print(f"\n{title}", flush=True)


def print_row(name: str, result: Result, remark: str = "") -> None:
    line = f"  {name:<34}{result.ms:>10.1f} ms{result.peak_mib:>7.0f} MiB   {remark}"
    print(line.rstrip(), flush=True)
