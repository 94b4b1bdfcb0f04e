"""Synthetic cubes on disk, which Bandscope and its peers both read."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

ENVI_TYPES = {"uint8": 1, "int16": 2, "float32": 4, "float64": 5, "uint16": 12}
COUNTS_PER_UNIT = 5000  # Of 16-bit cubes.
ORDERS = {"bsq": (0, 1, 2), "bil": (1, 0, 2), "bip": (1, 2, 0)}


@dataclass(frozen=True)
class Kind:
    shape: tuple[int, int, int] | None  # Width, height and bands.
    type: str
    no_data: bool

    def __str__(self):
        return " x ".join(map(str, self.shape)) + f" {self.type}" + " with no-data" * self.no_data


class Cube:
    """An ENVI file and its values as (bands, rows, columns)."""

    def __init__(self, stem, values, axis=None, interleave="bsq", written=False):
        bands, height, width = values.shape
        self.values = values
        self.axis = np.arange(bands, dtype=float) if axis is None else np.asarray(axis, float)
        self.path = stem.with_suffix(".hdr")
        if not written:
            with stem.with_suffix(".img").open("wb") as file:
                for piece in values.transpose(ORDERS[interleave]):
                    file.write(np.ascontiguousarray(piece).data)
        self.path.write_text(
            f"ENVI\nsamples = {width}\nlines = {height}\nbands = {bands}\ninterleave = {interleave}\n"
            f"data type = {ENVI_TYPES[values.dtype.name]}\nbyte order = 0\nwavelength units = nm\n"
            f"wavelength = {{{', '.join(map(repr, self.axis.tolist()))}}}\n"
        )

    @cached_property
    def on_gpu(self):
        """The values as a PyTorch tensor on the GPU."""
        import torch

        return torch.from_numpy(self.values).cuda()


def uneven_axis(bands):
    steps = np.arange(bands)
    return 1000 + 2 * steps + 1e-3 * steps**2


def spectra(width, height, bands):
    """Three substances in patches, each with peaks all along the axis, on a sloping baseline with noise."""
    random = np.random.default_rng(1)
    y, x = np.mgrid[:height, :width].astype(np.float32)
    amounts = [1.1 + np.sin(x / size + size) * np.cos(y / (1.3 * size)) for size in (17, 41, 97)]
    slope = 0.2 + 0.1 * np.sin((x + y) / 300)
    noise = 0.02 * random.standard_normal(width * height + 1_000_003, np.float32)
    starts = random.integers(0, 1_000_003, bands)
    values = np.empty((bands, height, width), np.float32)

    def fill(band):
        plane = values[band]
        np.multiply(slope, np.float32(band / bands), out=plane)
        plane += noise[starts[band] :][: width * height].reshape(height, width)
        for amount, period in zip(amounts, (37, 59, 83), strict=True):
            plane += amount * np.float32(0.1 + np.sin(np.pi * band / period) ** 8)

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, range(bands)))
    return values


def cube_of_kind(folder, kind):
    """Whatever the file's type, `values` are float32 with NaN for no data: a peer would convert them just once."""
    width, height, bands = kind.shape
    values = spectra(width, height, bands)
    if kind.type != "float32":
        np.rint(np.multiply(values, COUNTS_PER_UNIT, out=values), out=values).clip(1, out=values)
    if kind.no_data:
        y, x = np.ogrid[:height, :width]
        values[:, x / width + y / height < 0.4] = np.nan
        values.ravel()[np.random.default_rng(2).integers(0, values.size, values.size // 10_000)] = np.nan
    stored = values if kind.type == "float32" else np.stack([np.fmax(plane, 0).astype(kind.type) for plane in values])
    cube = Cube(folder / str(kind).replace(" ", "_"), stored, uneven_axis(bands))
    if kind.no_data and kind.type != "float32":
        cube.path.write_text(cube.path.read_text() + "data ignore value = 0\n")
    cube.values = values
    return cube


@contextmanager
def large_cube(stem, width, height, bands, dtype="float32", interleave="bsq"):
    """A cube that never lies in memory whole: one strip of spectra, repeated downwards with another gain each time."""
    rows = min(height, max(2**25 // (width * bands), 1))
    strip = spectra(width, rows, bands) * np.float32({"float32": 1, "uint16": COUNTS_PER_UNIT, "uint8": 25}[dtype])
    order = ORDERS[interleave]
    strip = np.ascontiguousarray(strip.transpose(order))
    data = stem.with_suffix(".img")
    row_bytes = width * np.dtype(dtype).itemsize
    with data.open("wb") as file:

        def write(first):
            scaled = (strip * np.float32(1 + 0.3 * np.sin(first / 200))).astype(dtype, copy=False)
            if interleave == "bsq":
                for band, plane in enumerate(scaled):
                    os.pwrite(file.fileno(), plane[: height - first].data, (band * height + first) * row_bytes)
            else:
                os.pwrite(file.fileno(), scaled[: height - first].data, first * bands * row_bytes)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(write, range(0, height, rows)))
    stored = np.memmap(data, dtype, "r", shape=tuple((bands, height, width)[axis] for axis in order))
    try:
        yield Cube(stem, stored.transpose(np.argsort(order)), uneven_axis(bands), interleave, written=True)
    finally:
        data.unlink()
