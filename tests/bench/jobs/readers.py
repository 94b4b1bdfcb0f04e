"""Each reader on a generated file in the page cache: from its name to all its values in host memory."""

import importlib.util
import shutil
import struct
import warnings

import numpy as np
from cubes import Cube, spectra, uneven_axis

X, Y = 5, 3


def envi(interleave):
    def prepare(folder, values, axis):
        import spectral

        path = Cube(folder / "a", values, axis, interleave).path
        return path, {"Spectral Python": lambda: np.array(spectral.envi.open(path).open_memmap(), order="K")[Y, X]}

    return prepare


def npy(order):
    def prepare(folder, values, _axis):
        np.save(folder / "a.npy", np.asarray(values.transpose(1, 2, 0), order=order))
        return folder / "a.npy", {"NumPy": lambda: np.load(folder / "a.npy")[Y, X]}

    return prepare


def matlab(compressed):
    def prepare(folder, values, axis):
        import scipy.io

        path = folder / "a.mat"
        scipy.io.savemat(path, {"cube": values.transpose(1, 2, 0), "wl": axis}, do_compression=compressed)
        return path, {"SciPy": lambda: scipy.io.loadmat(path)["cube"][Y, X]}

    return prepare


def hdf5(**storage):
    def prepare(folder, values, axis):
        import h5py

        def read():
            with h5py.File(folder / "a.h5") as file:
                return file["cube"][...][Y, X]

        with h5py.File(folder / "a.h5", "w") as file:
            file.create_dataset("cube", data=values.transpose(1, 2, 0), **storage)
            file["wavelength"] = axis
        return folder / "a.h5", {"h5py": read}

    return prepare


def netcdf(folder, values, _axis):
    import scipy.io

    path = folder / "a.nc"
    with scipy.io.netcdf_file(path, "w", version=2) as file:
        for name, size in zip(("band", "y", "x"), values.shape, strict=True):
            file.createDimension(name, size)
        file.createVariable("cube", "f4", ("band", "y", "x"))[:] = values
    return path, {"SciPy": lambda: scipy.io.netcdf_file(path, mmap=False).variables["cube"][:, Y, X]}


def tiff(**options):
    def prepare(folder, values, _axis):
        import rasterio

        def read():
            with rasterio.open(folder / "a.tif") as raster:
                return raster.read()[:, Y, X]

        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        bands, height, width = values.shape
        with rasterio.open(folder / "a.tif", "w", "GTiff", width, height, bands, dtype="float32", **options) as raster:
            raster.write(values)
        return folder / "a.tif", {"rasterio": read}

    return prepare


def text(folder, values, axis):
    import pandas as pd

    bands, height, width = values.shape
    y, x = np.divmod(np.arange(width * height), width)
    path = folder / "a.csv"
    table = np.column_stack([x, y, values.reshape(bands, -1).T])
    np.savetxt(path, table, "%.6g", ",", header="x,y," + ",".join(map(str, axis)), comments="")
    return path, {
        "pandas": lambda: pd.read_csv(path).iloc[Y * width + X, 2:],
        "NumPy": lambda: np.loadtxt(path, delimiter=",", skiprows=1)[Y * width + X, 2:],
    }


def wdf(folder, values, axis):
    from renishawWiRE import WDFReader

    def block(name, content):
        return struct.pack("<4sIQ", name, 0, 16 + len(content)) + content

    bands, height, width = values.shape
    count = width * height
    y, x = np.indices((height, width), float)
    stage = b"".join(struct.pack("<II16x", kind, 5) + along.tobytes() for kind, along in ((3, x), (4, y)))
    (folder / "a.wdf").write_bytes(
        block(b"WDF1", struct.pack("<44xIQQ8xII60xf352x", bands, count, count, bands, 2, 12739))
        + block(b"DATA", values.transpose(1, 2, 0).tobytes())
        + block(b"XLST", struct.pack("<II", 1, 1) + axis.astype("f4").tobytes())
        + block(b"ORGN", struct.pack("<I", 2) + stage)
        + block(b"WMAP", struct.pack("<II6f4I", 0, 0, 0, 0, 0, 1, 1, 1, width, height, 1, 0))
    )
    return folder / "a.wdf", {"renishawWiRE": lambda: WDFReader(folder / "a.wdf").spectra[Y, X]}


def omnic(folder, values, axis):
    from PyMca5.PyMcaIO.OmnicMap import OmnicMap

    bands, height, width = values.shape
    records = np.ascontiguousarray(np.pad(values.transpose(1, 2, 0), ((0, 0), (0, 0), (25, 0))))
    titles = [f"Spectrum {i + 1} of {width * height}, X = {i % width}, Y = {i // width}" for i in range(width * height)]
    records[..., 4:25] = np.array(titles, "S84").view("f4").reshape(height, width, 21)
    blocks = ((2, 400, 140), (325, 540, 100), (301, 640, 196 + records.nbytes))
    head = b"Spectral Exte File\r\n".ljust(294, b"\0") + struct.pack("<H8x", 3)
    head += b"".join(struct.pack("<HQII4x", *block, 1) for block in blocks) + bytes(30)
    head += struct.pack("<4xII4x2f116x", bands, 1, axis[-1], axis[0])
    head += struct.pack("<66x6fI6x", 0, height - 1, 1, 0, width - 1, 1, width * height) + bytes(196)
    path = folder / "a.map"
    path.write_bytes(head + records.tobytes())
    return path, {"PyMca": lambda: OmnicMap(path).data[Y, X]}


def agilent_settings(bands):
    """An OLE2 file with a sector for each of its table, its directory and its two streams.

    agilent-format looks for the axis at a fixed place, and for properties anywhere.
    """

    def entry(name, kind, sector):
        return struct.pack("<64s2xB49xII4x", name.encode("utf-16-le"), kind, sector, 512)

    end = 0xFFFFFFFE
    sectors = [
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<22xH12xII4xI", 9, 1, 1, 0),
        struct.pack("<4I", end, end, end, end),
        entry("Root Entry", 5, end) + entry("IndexTable", 2, 2) + entry("Main", 2, 3),
        struct.pack("<II4s", 1, 4, b"Main"),
        struct.pack("<40xd4xi4xi64x", 2.0, 500, bands) * 2,
        b"Visible Pixel Size FPA Pixel Size 1.00" + bytes(20) + b"Rapid StingrayATime Stamp\0now\0end\0Data\0",
    ]
    return b"".join(sector.ljust(512, b"\0") for sector in sectors)


def agilent(folder, values, _axis):
    from agilent_format import agilentMosaic

    side = 32 if values.shape[1] < 256 else 128
    bands, down, across = values.shape[0], values.shape[1] // side, values.shape[2] // side
    places = {
        folder / f"a_{column:04}_{row:04}.dmd": np.s_[
            :, row * side : (row + 1) * side, column * side : (column + 1) * side
        ]
        for row in range(down)
        for column in range(across)
    }
    for path, place in places.items():
        path.write_bytes(bytes(1020) + values[place][:, ::-1].tobytes())
    (folder / "a.dmt").write_bytes(agilent_settings(bands))
    return folder / "a.dmt", {"agilent-format": lambda: agilentMosaic(folder / "a.dmt", MAT=True).data[Y, X]}


# The name, how to write it, the share of the rows that it gets, and the module and package that it needs.
FORMATS = [
    ("ENVI BSQ", envi("bsq"), 1, None, "spectral"),
    ("ENVI BIL", envi("bil"), 1, None, "spectral"),
    ("ENVI BIP", envi("bip"), 1, None, "spectral"),
    (".npy", npy("C"), 1, None, "numpy"),
    (".npy in Fortran order", npy("F"), 1, None, "numpy"),
    ("Agilent mosaic", agilent, 1, None, "agilent_format"),
    ("Renishaw WDF", wdf, 1, None, "renishawWiRE"),
    ("OMNIC map", omnic, 4, None, "PyMca5"),
    ("MATLAB v5", matlab(False), 1, None, "scipy"),
    ("MATLAB v5, compressed", matlab(True), 4, None, "scipy"),
    ("netCDF classic", netcdf, 1, None, "scipy"),
    ("HDF5", hdf5(), 1, "hdf5", "h5py"),
    ("HDF5, compressed", hdf5(compression="gzip", shuffle=True), 4, "hdf5", "h5py"),
    ("GeoTIFF", tiff(), 1, "gdal", "rasterio"),
    ("GeoTIFF, compressed", tiff(compress="deflate", tiled=True, interleave="band"), 2, "gdal", "rasterio"),
    ("text map", text, 16, None, "pandas"),
]


def run(bench):
    width, height, bands = (131, 97, 50) if bench.small else (768, 512, 400)
    whole = None
    for name, prepare, share, module, package in FORMATS:
        rows = height // share
        job = f"Read {name}, {width} x {rows} x {bands}"
        if not bench.wants(job):
            continue
        if not importlib.util.find_spec(package) or (module and not any(bench.program.parent.glob(f"*_{module}.*"))):
            print(f"| {job} | not run: it needs {package}{f' and the {module} module' if module else ''} | | | |")
            continue
        whole = spectra(width, height, bands) if whole is None else whole
        folder = bench.folder / "readers"
        folder.mkdir()
        path, peers = prepare(folder, whole[:, :rows], uneven_axis(bands))
        moved = sum(file.stat().st_size for file in folder.iterdir()) + whole[:, :rows].nbytes
        peers = {peer: lambda _, read=read: np.array(read()) for peer, read in peers.items()}
        bench.compare(job, lambda path=path: bench.ours("read", file=path, x=X, y=Y), peers, bytes=moved)
        shutil.rmtree(folder)
