"""Loading, whole-cube work on cubes of one to ten times the budget, and the window on corrected and cold ones."""

import json
import os
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import numpy as np
from bench import Timed, duration, print_row, project
from cubes import ORDERS, large_cube, spectra
from jobs import window

# A child starts from its parent's peak, so a small process stands between the benchmark and the program.
MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024)
sys.exit(status != 0)
"""
PEER = """
import sys, numpy as np
np.save(sys.argv[3], np.memmap(sys.argv[1], "f4", "r").reshape(500, -1, int(sys.argv[2])).max(0))
"""


def compare_loading(bench, interleave):
    width, height = (131, 97) if bench.small else (2048, 1024) if bench.gpu else (1024, 512)
    size = width * height * 500 * 4 / 1e9
    job = f"{size:.2g} GB of {interleave.upper()} from the page cache to planes in {'GPU ' * bench.gpu}memory"
    if not bench.wants(job):
        return
    with large_cube(bench.folder / "large", width, height, 500, "float32", interleave) as cube:
        stored = cube.values.transpose(ORDERS[interleave])
        to_planes = np.argsort(ORDERS[interleave]).tolist()

        def with_numpy(_variant):
            return np.array(cube.values, order="C")[:, -1, -1]

        def with_torch(_variant):
            import torch

            tensor = torch.from_file(str(stored.filename), size=stored.size).view(stored.shape)
            return tensor.cuda().permute(to_planes).contiguous()[:, -1, -1]

        moved = 0 if bench.gpu else 2 * stored.nbytes
        peers = {"PyTorch": with_torch} if bench.gpu else {"NumPy": with_numpy}
        bench.compare(job, partial(bench.ours, "load whole", file=cube.path), peers, tolerance=0, bytes=moved)


def measure(command):
    """The median seconds and the peak bytes of a process."""
    runs = [subprocess.check_output([sys.executable, "-S", "-c", MEASURE, *map(str, command)]) for _ in range(3)]
    seconds, peaks = np.array([run.split()[-2:] for run in runs], float).T
    return np.median(seconds), peaks.max()


def height_command(bench, cube, budget):
    file = bench.folder / "height.bandscope"
    layer = {"name": "m", "type": "metric", "measure": "height", "window": [cube.axis[0], cube.axis[-1]]}
    file.write_text(json.dumps(project(layer, cube=str(cube.path))))
    return [bench.program, "run", file, "-o", bench.folder, "--device", bench.device, "--memory", f"{budget}M"]


def compare_streaming(bench, budgets):
    """A whole process that finds each pixel's highest band, which reads all of the cube. Gives a row of its own."""
    width, height, budget = (131, 10, 3) if bench.small else (2048, 512, 2000) if bench.gpu else (1024, 102, 200)
    job = f"Height over all bands, whole process, {budgets} x a budget of {budget} MiB"
    if not bench.wants(job):
        return None
    _, idle = measure(height_command(bench, bench.write_cube("idle", spectra(16, 16, 16)), budget))
    with large_cube(bench.folder / "large", width, height * budgets, 500) as cube:
        seconds, peak = measure(height_command(bench, cube, budget))
        ours = Timed(seconds, np.load(bench.folder / "large" / "m.npy"))
        output = bench.folder / "height.npy"
        peer, _ = measure([sys.executable, "-c", PEER, cube.values.filename, width, output])
        peers = {"NumPy on a memory map": Timed(peer, np.load(output).ravel())}
        size = cube.values.nbytes
        bench.compare(job, lambda: ours, peers, tolerance=0, bytes=0 if bench.gpu else size)
    return size, seconds, f"{(peak - idle) / 2**20:.0f} MiB", f"{budget} MiB"


def print_growth(rows):
    window.print_header(["Cube", "Time", "For each further GB", "Peak on the host", "Budget"], rows)
    for before, (size, seconds, peak, budget) in zip([None, *rows], rows, strict=False):
        rate = duration((seconds - before[1]) / (size - before[0]) * 1e9) if before else ""
        print_row([f"{size / 1e9:.3g} GB", duration(seconds), rate, peak, budget])


def drop_from_page_cache(path):
    with open(path, "rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def tour_slow_cube(bench, shape, budget, interleave, kind):
    """`kind` is a type of correction, or "cold" for a file that is not in the page cache."""
    with large_cube(bench.folder / "large", *shape, "float32", interleave) as cube:
        if kind == "cold":
            drop_from_page_cache(cube.values.filename)
        corrections = [] if kind == "cold" else [{"type": kind}]
        found = window.tour(bench, cube, window.metric_and_mask(cube), {"Drag": window.drag(cube)}, budget, corrections)
        rows = np.linspace(0, shape[1] - 1, 5).astype(int)
        values = np.array(cube.values[:, rows], np.float64)
    if kind != "cold":
        values = values / np.linalg.norm(values, axis=0) if kind == "normalise" else -np.log10(values)
    ours = np.load(bench.folder / "tour.npy", mmap_mode="r")[rows]
    right = window.agrees(SimpleNamespace(values=values, axis=cube.axis), found["window"], ours)
    bench.failures += not right
    steps = found["steps"]
    times = [*(steps[key]["median"] for key in ("Open", "Load the rest", "Drag")), steps["Drag"]["p95"]]
    peaks = [f"{found[key] / 2**20:.0f} MiB" for key in ("host bytes", "gpu bytes")]
    return [*map(duration, times), *peaks, *([] if right else ["DISAGREES"])]


def compare_slow_cubes(bench):
    shape, budget = (
        ((331, 257, 200), 12) if bench.small else ((2048, 2048, 1000), 1600) if bench.gpu else ((1024, 1024, 500), 200)
    )
    cases = [("bsq", "normalise"), ("bsq", "absorbance"), ("bsq", "cold"), ("bip", "cold")]
    named = {f"{' x '.join(map(str, shape))} {case[0].upper()}, {case[1]}, in {budget} MiB": case for case in cases}
    wanted = [name for name in named if bench.wants(f"Window, {name}")]
    header = ["Cube", "First picture", "Rest loaded", "Drag, median", "Drag, 95 %", "Peak on the host"]
    window.print_header([*header, "Peak on the GPU"], wanted)
    for name in wanted:
        print_row([name, *tour_slow_cube(bench, shape, budget, *named[name])])


def run(bench):
    for interleave in ORDERS:
        compare_loading(bench, interleave)
    print_growth([row for budgets in (1, 3, 10) if (row := compare_streaming(bench, budgets))])
    compare_slow_cubes(bench)
