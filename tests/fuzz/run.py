"""Runs each fuzz target in turn. Corpora, logs and findings stay beside the fuzzer."""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import MAX_BYTES, TARGETS, sort_seeds

# A large allocation fails, as it may anywhere, and is then not a finding.
ASAN_OPTIONS = "allocator_may_return_null=1:max_allocation_size_mb=128:quarantine_size_mb=16"
SECONDS_FOR_AN_INPUT = 30


def populate(folder, kept, burnish):
    """Fills `folder` with what inputs may name, and returns the ibl.json that fits it."""
    for path in kept.iterdir():
        if path.stat().st_size <= MAX_BYTES:
            shutil.copyfile(path, folder / path.name.split("-", 1)[1])
    bake = [burnish, "bake", "studio", "--size=8", "--sheen", "-o", folder]
    subprocess.run(bake, check=True, capture_output=True)
    return (folder / "ibl.json").read_bytes()


def fuzz(fuzzer, name, seeds, seconds, folder):
    results = fuzzer.parent / "fuzzing" / name
    corpus = results / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for data in seeds:
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    flags = [f"-max_total_time={seconds}", f"-timeout={SECONDS_FOR_AN_INPUT}"]
    flags += [f"-max_len={MAX_BYTES}", f"-artifact_prefix={results}/", "-print_final_stats=1"]
    log = results / "log"
    with log.open("w") as output:
        status = subprocess.call(
            [fuzzer, f"--target={name}", *flags, corpus],
            cwd=folder,
            stderr=output,
            env={"ASAN_OPTIONS": ASAN_OPTIONS, "UBSAN_OPTIONS": "print_stacktrace=1", **os.environ},
        )
    done = re.search(r"Done \d+ runs in .*", log.read_text(errors="replace"))
    outcome = done[0] if status == 0 else f"FAILED; see {log}"
    print(f"{name:<11}{len(seeds):>5} seeds. {outcome}", flush=True)
    return status == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("burnish", type=Path)
    parser.add_argument("kept", type=Path, help="what the tests left in BURNISH_KEEP_FILES")
    parser.add_argument("seconds", type=int, help="for each target")
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)} (all)")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no target is called {unknown.pop()}")
    seeds = sort_seeds(options.kept)
    with tempfile.TemporaryDirectory() as folder:
        seeds["ibl"].append(populate(Path(folder), options.kept, options.burnish))
        passed = [
            fuzz(options.fuzzer.resolve(), name, seeds[name], options.seconds, folder)
            for name in options.targets or TARGETS
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
