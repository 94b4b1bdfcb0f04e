"""Hostile sizes, counts and nesting: the real program answers each within a few seconds and a gigabyte."""

import gzip
import json
import os
import resource
import struct
import subprocess
import zlib

import pytest
from test_command_line import write_cube

ADDRESS_SPACE = 1 << 30
CPU_SECONDS = 10
BAND = {"name": "a", "type": "band", "position": 1650}
MASK = {"name": "m", "type": "mask", "source": "a", "range": [0.5, None]}


def capped(*arguments, status=1):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    command = [os.environ["BANDSCOPE"], *arguments, "--device", "cpu", "--threads", "2"]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", preexec_fn=cap, check=False)
    assert result.returncode == status, result.stderr[:1000]
    assert result.stderr.count("\n") == status
    assert len(result.stderr) < 2000
    return result.stderr


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_cube(tmp_path / "cube.hdr")


def envi(width=1, height=1, bands=1, more=""):
    return f"ENVI\nsamples = {width}\nlines = {height}\nbands = {bands}\ndata type = 1\n{more}".encode()


def npy(shape):
    header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': ({shape})}}".encode()
    return b"\x93NUMPY\2\0" + struct.pack("<I", len(header)) + header


def element(tag, content):
    return struct.pack("<II", tag, len(content)) + content + bytes(-len(content) % 8)


def matrix(kind, name, content, shape=(1, 1)):
    sizes = struct.pack(f"<{len(shape)}I", *shape)
    return element(14, element(6, struct.pack("<II", kind, 0)) + element(5, sizes) + element(1, name) + content)


def mat(content):
    return b" " * 124 + b"\0\1IM" + content


def nested_cells(depth):
    content = b""
    for _ in range(depth):
        content = matrix(1, b"c", content)
    return mat(content)


def mat_bomb():
    """A cell array that claims 4 GB, which its 4 MB could hold."""
    start = struct.pack("<II", 14, 4_000_000_000) + matrix(1, b"c", b"")[8:]
    return mat(element(15, zlib.compress(start + bytes(2000)) + bytes(4_000_000)))


def wdf_of_one_spectrum_in(width, height):
    def block(name, content):
        return name + struct.pack("<IQ", 0, 16 + len(content)) + content

    header = bytes(44) + struct.pack("<Iqq", 1, width * height, 1) + bytes(400)
    grid = struct.pack("<II6f3I", 0, 0, 0, 0, 0, 1, 1, 1, width, height, 1)
    return block(b"WDF1", header) + block(b"DATA", bytes(4)) + block(b"XLST", bytes(12)) + block(b"WMAP", grid)


HEADERS = {
    "pixels": (lambda: envi(2**31, 2**31), "past the limit"),
    "bands": (lambda: envi(bands=10**9), "past the limit"),
    "size within the limits": (lambda: envi(40_000, 40_000, 60_000), "too short"),
    "long header": (lambda: envi(more=" " * (17 << 20)), "past the limit"),
    "entries on one line": (lambda: envi(more="a={}" * 4_000_000), "100000 entries"),
    "open braces": (lambda: envi(more="a=" + "{" * 10**7), "never closed"),
    "gzip of too little": (lambda: envi(40_000, 40_000, more="file compression = 1"), "cannot hold"),
    "gzip of too much": (lambda: envi(more="file compression = 1"), "holds more than"),
    "npy size": (lambda: npy("1000000000, 1000000000, 5"), "past the limit"),
    "npy dimensions": (lambda: npy("1," * 500_000 + "2,2,2,2"), "4 dimensions"),
    "MATLAB size": (lambda: mat(matrix(6, b"a", element(9, bytes(8)), (2**31,) * 3)), "fewer values"),
    "MATLAB nesting": (lambda: nested_cells(3000), "not a cube"),
    "MATLAB variables": (lambda: mat(matrix(1, b"c", b"") * 100_001), "100000 variables"),
    "MATLAB name": (lambda: mat(matrix(1, b"c" * 10**6, matrix(1, b"", b"") * 50_000)), "1024 bytes"),
    "MATLAB bomb": (mat_bomb, "damaged or cut short"),
    "netCDF list": (lambda: b"CDF\1" + struct.pack(">III", 0, 10, 2**32 - 1), "100000 things"),
    "netCDF name": (lambda: b"CDF\1" + struct.pack(">IIII", 0, 10, 1, 10**6) + bytes(10**6), "1024 bytes"),
    "WDF map": (lambda: wdf_of_one_spectrum_in(40_000, 40_000), "too few"),
    "text titles": (lambda: b"title\n" * 20_000 + b"1,2\n" * 20_000, "10000 lines"),
    "text of one wide line": (lambda: b"1" + b"," * 100_000 + b"\n" + b"1\n" * 100_000, "not a table"),
    "text of one long cell": (lambda: b"1\t2\n" * 9 + b"3\t" + "\u00a0".encode() * 2_000_000 + b"x", "not a number"),
    "text far apart": (lambda: b"x,y,1,2\n0,0,1,1\n1,1,1,1\n1e6,1e6,1,1\n2,0,1,1\n", "regular grid"),
}


@pytest.mark.parametrize("case", HEADERS)
def test_a_file_past_a_limit_is_refused(tmp_path, case):
    make, cause = HEADERS[case]
    (tmp_path / "bad.img").write_bytes(gzip.compress(bytes(1 << 20)))
    content = make()
    file = tmp_path / ("bad.hdr" if content.startswith(b"ENVI") else "other")
    file.write_bytes(content)
    assert cause in capped("info", file)


def test_a_text_map_of_many_columns_takes_no_longer_than_its_size(tmp_path):
    pixels = [(x, y) for y in range(400) for x in range(400)]
    lines = [["axis", *(f"a({x}/{y})" for x, y in pixels)], *([position] + ["1"] * len(pixels) for position in "56")]
    (tmp_path / "wide.txt").write_text("\n".join(map("\t".join, lines)))
    capped("info", "wide.txt", status=0)


def project(*layers, **settings):
    return json.dumps({"bandscope": 1, "cube": "cube.hdr", "layers": [BAND, *layers], **settings})


def formula(text):
    return project({"name": "f", "type": "formula", "formula": text})


def steps(**step):
    return project(MASK | {"steps": [step]})


def chain(length, start="a"):
    names = [start, *(f"f{i}" for i in range(length))]
    return project(*({"name": names[i + 1], "type": "formula", "formula": names[i]} for i in range(length)))


PROJECTS = {
    "nesting": (lambda: "[" * 10**7, "32 levels"),
    "keys": (lambda: json.dumps(dict.fromkeys(range(500_000))), "100 keys"),
    "values": (lambda: "[" + "0," * 10**7, "5000000 values"),
    "a long word": (lambda: '"' + "a" * 10**6, "is damaged"),
    "bytes": (lambda: " " * (65 << 20), "at most 64"),
    "layers": (lambda: project(*[{}] * 200_000), "limit is 10000"),
    "corrections": (lambda: project(corrections=[{"type": "absorbance"}] * 20_000), "limit is 100"),
    "a long cycle": (lambda: chain(9_999, start="f9998"), "cycle"),
    "formula brackets": (lambda: formula("(" * 2000 + "1" + ")" * 2000), "64 levels"),
    "formula signs": (lambda: formula("-" * 4000 + "1"), "64 levels"),
    "formula length": (lambda: formula("1+" * 10**6 + "1"), "4096 bytes"),
    "element": (lambda: steps(op="open", size=10**9 + 1), "to 255"),
    "drawn element": (lambda: steps(op="open", element=["1" * 1001] * 1001), "at most 255"),
    "repeats": (lambda: steps(op="erode", times=10**9), "to 100000"),
    "classes": (lambda: project({"name": "k", "type": "k-means", "classes": 10**6}), "to 64"),
    "resampled bands": (lambda: project(corrections=[{"type": "resample", "step": 1e-9}]), "65535"),
}


@pytest.mark.parametrize("case", PROJECTS)
def test_a_project_past_a_limit_is_refused(tmp_path, case):
    make, cause = PROJECTS[case]
    (tmp_path / "p.bandscope").write_text(make())
    assert cause in capped("run", "p.bandscope", "-o", "out")


AT_THE_LIMIT = {
    "references": (lambda: chain(9_999), "f9998"),
    "formula": (lambda: formula("a+" * 2047 + "a"), "f"),
    "corrections": (lambda: project(corrections=[{"type": "normalise"}] * 100), "a"),
    "element and repeats": (lambda: steps(op="erode", element="disc", size=255, times=100_000), "m"),
}


@pytest.mark.parametrize("case", AT_THE_LIMIT)
def test_a_project_at_a_limit_runs(tmp_path, case):
    make, layer = AT_THE_LIMIT[case]
    (tmp_path / "p.bandscope").write_text(make())
    capped("run", "p.bandscope", "--layer", layer, "-o", "out", status=0)
    assert (tmp_path / f"out/cube/{layer}.npy").exists()
