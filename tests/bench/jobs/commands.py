"""Whole processes, from start to exit, on a cube in the page cache."""

import json
import subprocess
import sys

import numpy as np

# One metric with Spectral Python, reading only its bands.
PEER = """
import sys, numpy as np, spectral.io.envi as envi
image = envi.open(sys.argv[1])
y = image.open_memmap(interleave="bsq")[100:132]
x = np.array(image.bands.centers[100:132])
share = np.float32(((x - x[0]) / (x[-1] - x[0])).mean())
np.save(sys.argv[2], y.mean(0) - (y[0] * (1 - share) + y[-1] * share))
"""
PEER_INFO = "import sys, spectral.io.envi as envi; print(envi.open(sys.argv[1]).nbands)"


def compare_info(bench):
    def bands_from(command, parse):
        return lambda _variant: parse(subprocess.check_output(command))

    job = "`bandscope info`, whole process"
    if bench.wants(job):
        ours = bands_from([bench.program, "info", bench.cube.path, "--json"], lambda out: len(json.loads(out)["axis"]))
        peer = bands_from([sys.executable, "-c", PEER_INFO, bench.cube.path], int)
        bench.compare(job, lambda: bench.time(ours), {"Spectral Python": peer})


def run(bench):
    if bench.gpu:
        return  # A single map does not start the GPU.
    compare_info(bench)
    output = bench.folder / "map.npy"

    def process(*command):
        def run_once(_variant):
            subprocess.run([*map(str, command), output], check=True)
            return np.load(output, mmap_mode="r")

        return run_once

    for interleave in ("bsq", "bil", "bip"):
        job = f"`bandscope map`, whole process, {interleave.upper()}"
        if bench.wants(job):
            cube = bench.write_cube("interleaved", bench.cube.values, bench.cube.axis, interleave)
            low, high = cube.axis[100], cube.axis[131]
            ours = process(
                bench.program, "map", cube.path, "--window", f"{low}:{high}", "--baseline", f"{low},{high}", "-o"
            )
            peer = process(sys.executable, "-c", PEER, cube.path)
            bench.compare(job, lambda ours=ours: bench.time(ours), {"Spectral Python": peer})
