"""Runs clang-tidy on everything that a build compiles, with the sources of each folder joined into one unit.

A unit that has passed is not checked again until it, a header, its options or the checks change.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CHECKS = ROOT / ".clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "bandscope-tidy"
KEPT_OPTIONS = ("-D", "-I", "-std=", "-fPIC")

Unit = tuple[Path, tuple[str, ...]]


def options_of(command: str) -> tuple[str, ...]:
    words = shlex.split(command)
    return tuple(
        word
        for before, word in zip(["", *words], words, strict=False)
        if word.startswith(KEPT_OPTIONS) or "-isystem" in (before, word)
    )


def units_of(build: Path) -> dict[Unit, list[Path]]:
    units: dict[Unit, list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        generated = source.is_relative_to(build)
        if source.parent.name == "Unity":  # A folder that the build has joined already.
            units[source, options_of(entry["command"])].append(source)
        elif source.suffix == ".cpp" and (
            not generated or (source.parent.name == "kernels" and source.stem != "table")
        ):
            units[source.parent, options_of(entry["command"])].append(source)
    return units


def fingerprint(unit: Path, options: tuple[str, ...]) -> str:
    command = ["clang++-19", "-E", "-frewrite-includes", "-P", *options, str(unit)]
    result = subprocess.run(command, capture_output=True, check=False)
    text = result.stdout + result.stderr + CHECKS.read_bytes() + repr(options).encode()
    return hashlib.sha256(text.replace(bytes(ROOT), b"")).hexdigest()  # All checkouts share the records.


def passes(unit: Path, options: tuple[str, ...], sources: list[Path]) -> bool:
    unit.write_text("".join(f'#include "{source}"\n' for source in sorted(sources)))
    record = PASSED / fingerprint(unit, options)
    if record.exists():
        return True
    command = ["clang-tidy-19", "--quiet", f"--config-file={CHECKS}", str(unit), "--", *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
        return False
    record.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    (build / "tidy").mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [
            pool.submit(passes, build / "tidy" / f"{folder.stem}_{number}.cpp", options, sources)
            for number, ((folder, options), sources) in enumerate(units_of(build).items())
        ]
    failures = sum(not check.result() for check in checks)
    print(f"clang-tidy: {len(checks)} folders checked, {failures} with findings")
    return 1 if failures or not checks else 0


if __name__ == "__main__":
    sys.exit(main())
