"""Times Bandscope beside its peers in one run, checks that they agree, and prints a Markdown table."""

import argparse
import importlib
import sys
import tempfile
import traceback
from pathlib import Path

from bench import HEADER, Bench, print_row
from cubes import Kind

HERE = Path(__file__).resolve().parent


def shape(text):
    width, height, bands = map(int, text.split("x"))
    return width, height, bands


def main():
    own_tables = ["cores", "window"]
    known = sorted({path.stem for path in (HERE / "jobs").glob("*.py")} - set(own_tables)) + own_tables
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--device", choices=["auto", "cuda", "cpu"], default="auto")
    parser.add_argument("--small", action="store_true", help="small inputs of odd size")
    parser.add_argument("--shape", type=shape, metavar="WxHxB", help="of the cube that most jobs use")
    parser.add_argument("--type", choices=["float32", "uint16"], default="float32", help="of that cube")
    parser.add_argument("--no-data", action="store_true", help="give that cube a corner and scattered gaps")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the jobs whose names match")
    parser.add_argument("--programs", type=Path, default=HERE.parents[1] / "build", help="the build folder")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        kind = Kind(options.shape, options.type, options.no_data)
        bench = Bench(options.programs, options.device, options.small, options.only, Path(folder), kind)
        print(f"{bench.device_name}, {bench.bandwidth / 1e9:.0f} GB/s, {bench.kind}\n")
        print_row(HEADER)
        print_row(["---"] * len(HEADER))
        for area in options.areas or known:
            bench.area = area
            try:
                importlib.import_module(f"jobs.{area}").run(bench)
            except Exception:
                traceback.print_exc()
                bench.failures += 1
        bench.close()
    return 1 if bench.failures else 0


if __name__ == "__main__":
    sys.exit(main())
