"""Writing a map, and a whole cube, from memory. Both sides wait until the file is on the disk."""

import importlib.util
import os
import warnings

import numpy as np
from bench import Timed, project
from cubes import spectra, uneven_axis


def npy_by_rows(file, values):
    """np.save is slow on a transposed array; rows are small enough to be transposed in the cache."""
    with file.open("wb") as out:
        header = {"descr": "<f4", "fortran_order": False, "shape": (*values.shape[1:], len(values))}
        np.lib.format.write_array_header_1_0(out, header)
        for row in values.transpose(1, 2, 0):
            out.write(np.ascontiguousarray(row).data)


def tiff(file, values):
    import rasterio

    warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
    bands, height, width = values.shape
    with rasterio.open(file, "w", "GTiff", width, height, bands, dtype="float32", interleave="band") as raster:
        raster.write(values)


def read_tiff(file):
    import rasterio

    with rasterio.open(file) as raster:
        return raster.read()


def read_npy(file):
    return np.atleast_3d(np.load(file)).transpose(2, 0, 1)


def read_envi(file):
    import spectral

    return spectral.envi.open(file.with_suffix(".hdr"), file).open_memmap(interleave="bsq")


# The name, extension, the peer's name and package, how it writes, and how Bandscope's file is read back.
MAP_FORMATS = [
    (".npy", ".npy", "NumPy", "numpy", lambda file, values: np.save(file, values[0]), read_npy),
    ("GeoTIFF", ".tif", "rasterio", "rasterio", tiff, read_tiff),
    (
        "CSV",
        ".csv",
        "NumPy",
        "numpy",
        lambda file, values: np.savetxt(file, values[0], "%.9g", ","),
        lambda file: np.loadtxt(file, np.float32, delimiter=","),
    ),
]
CUBE_FORMATS = [
    (".npy", ".npy", "NumPy", "numpy", npy_by_rows, read_npy),
    ("GeoTIFF", ".tif", "rasterio", "rasterio", tiff, read_tiff),
    ("ENVI", ".img", "NumPy", "spectral", lambda file, values: values.tofile(file), read_envi),
]


def compare_formats(bench, what, shape, formats):
    cube = None
    for name, extension, peer, package, write, read in formats:
        job = f"Export a {what} as {name}, {' x '.join(map(str, shape[: 2 + (shape[2] > 1)]))}"
        has_module = extension != ".tif" or any(bench.program.parent.glob("*_gdal.*"))
        if not (bench.wants(job) and importlib.util.find_spec(package) and has_module):
            continue
        cube = cube or bench.write_cube(f"exported_{what}", spectra(*shape), uneven_axis(shape[2]))
        ours, theirs = bench.folder / f"ours{extension}", bench.folder / f"theirs{extension}"
        layer = {"name": "m", "type": "band", "position": cube.axis[0]}

        def write_theirs(_variant, write=write, file=theirs, values=cube.values):
            write(file, values)
            with file.open("rb") as written:
                os.fsync(written.fileno())
            return 0

        mine = Timed(bench.ours(f"export {what}", cube, [project(layer)], file=ours).seconds, read(ours)[..., ::7])
        other = Timed(bench.time(write_theirs).seconds, cube.values[..., ::7].ravel())
        bench.compare(job, lambda mine=mine: mine, {peer: other}, tolerance=0)
        ours.unlink()
        theirs.unlink()


def run(bench):
    compare_formats(bench, "map", (131, 97, 1) if bench.small else (2048, 2048, 1), MAP_FORMATS)
    compare_formats(bench, "cube", (131, 97, 50) if bench.small else (512, 512, 400), CUBE_FORMATS)
