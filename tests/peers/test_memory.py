"""A cube of four times the budget keeps within it, whatever its format, and gives the same values."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
import rasterio
import scipy.io
from test_formats import needs

BUDGET = 12 * 2**20
LARGE, TINY = (192, 256, 256), (6, 8, 9)  # Rows, columns, bands.

# A child starts from its parent's peak, so a small process stands between pytest and the program. Each thread has
# buffers of its own, which only so small a budget would notice.
MEASURE = """
import os, sys
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss * 1024)
sys.exit(status != 0)
"""

pytestmark = [
    pytest.mark.filterwarnings("ignore:.*(geotransform|identity matrix)"),
    pytest.mark.skipif(
        b"__sanitizer" in Path(os.environ["BANDSCOPE"]).read_bytes(), reason="a sanitizer takes memory of its own"
    ),
]


def values_of(shape):
    """Single digits, which are quick to pack and to write as text."""
    return np.resize(np.random.default_rng(1).integers(0, 10, 4099), shape).astype(np.float32)


def axis_of(values):
    return 400 + np.arange(values.shape[2])


def envi(folder, values, packed=False):
    rows, columns, bands = values.shape
    (folder / "a.img").write_bytes(gzip.compress(values.tobytes(), 1) if packed else values.tobytes())
    (folder / "a.hdr").write_text(
        f"ENVI\nsamples = {columns}\nlines = {rows}\nbands = {bands}\ndata type = 4\ninterleave = bip\n"
        f"file compression = {int(packed)}\n"
    )
    return folder / "a.hdr"


def digit_lines(titles, labels, digits):
    cells = np.full((len(digits), 2 * digits.shape[1]), ord(","), np.uint8)
    cells[:, 1::2] = digits + ord("0")
    return "\n".join([titles, *(label + line.tobytes().decode() for label, line in zip(labels, cells, strict=True))])


def text_by_row(folder, values, encoding="utf-8"):
    labels = [f"{x},{y}" for y, x in np.ndindex(values.shape[:2])]
    titles = ",".join(["x", "y", *map(str, axis_of(values))])
    (folder / "a.csv").write_text(digit_lines(titles, labels, values.reshape(len(labels), -1)), encoding)
    return folder / "a.csv"


def text_by_column(folder, values):
    titles = ",".join(["nm", *(f"({x}/{y})" for y, x in np.ndindex(values.shape[:2]))])
    (folder / "a.csv").write_text(digit_lines(titles, map(str, axis_of(values)), values.reshape(-1, values.shape[2]).T))
    return folder / "a.csv"


def matlab(folder, values):
    scipy.io.savemat(folder / "a.mat", {"cube": values}, do_compression=True)
    return folder / "a.mat"


def hdf5(folder, values):
    with h5py.File(folder / "a.h5", "w") as file:
        chunks = (len(values), 8, 8)  # One row of chunks is the whole cube.
        file.create_dataset("cube", data=values, chunks=chunks, compression=1, shuffle=True)
    return folder / "a.h5"


def hdf5_table(folder, values):
    with h5py.File(folder / "a.h5", "w") as file:
        file.create_dataset("spectra", data=values.reshape(-1, values.shape[2]), compression=1)
        file["y"], file["x"] = np.indices(values.shape[:2]).reshape(2, -1)
        file["wavelength"] = axis_of(values)
    return folder / "a.h5"


def tiff(folder, values):
    rows, columns, bands = values.shape
    options = {"compress": "deflate", "zlevel": 1, "tiled": True, "interleave": "band", "dtype": "float32"}
    with rasterio.open(folder / "a.tif", "w", "GTiff", columns, rows, bands, **options) as raster:
        raster.write(values.transpose(2, 0, 1))
    return folder / "a.tif"


def read_tiff(file):
    with rasterio.open(file) as raster:
        return raster.read().transpose(1, 2, 0)


def peak_of(folder, *arguments):
    command = [os.environ["BANDSCOPE"], *arguments, "--device", "cpu", "--memory", BUDGET]
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", MEASURE, *map(str, command)], env=environment))
    assert not [path for path in (folder / "cache").rglob("*") if path.is_file()]
    return peak


def check_copy(folder, write, output="out.npy", read=np.load, order=("--order", "yxb")):
    peaks = []
    for shape in (TINY, LARGE):
        values = values_of(shape)
        project = folder / "copy.bandscope"
        project.write_text(json.dumps({"bandscope": 1, "cube": write(folder, values).name, "layers": []}))
        peaks.append(peak_of(folder, "correct", project, "-o", folder / output, *order))
        assert np.array_equal(read(folder / output), values)
    print(f"{(peaks[1] - peaks[0]) / BUDGET:.0%} of the budget")
    assert peaks[1] - peaks[0] <= 1.15 * BUDGET


@pytest.mark.parametrize(
    "write",
    [
        envi,
        pytest.param(lambda *given: envi(*given, packed=True), id="gzip"),
        text_by_row,
        pytest.param(lambda *given: text_by_row(*given, "utf-16"), id="utf16"),
        text_by_column,
        matlab,
        pytest.param(hdf5, marks=needs("hdf5")),
        pytest.param(tiff, marks=needs("gdal")),
    ],
)
def test_reading(tmp_path, write):
    check_copy(tmp_path, write)


@needs("hdf5")
def test_reading_a_chunked_table(tmp_path):
    check_copy(tmp_path, hdf5_table, order=())


@needs("gdal")
def test_writing_geotiff(tmp_path):
    check_copy(tmp_path, envi, "out.tif", read_tiff)


def test_writing_envi(tmp_path):
    def read(header):
        data = np.fromfile(header.with_suffix(".img"), np.float32)
        rows, columns, bands = LARGE if data.size == np.prod(LARGE) else TINY
        return data.reshape(rows, bands, columns).transpose(0, 2, 1)

    check_copy(tmp_path, envi, "out.hdr", read)
