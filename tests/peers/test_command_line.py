"""The commands as scripts use them, against NumPy."""

import csv
import io
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

AXIS = np.array([1600, 1610, 1625, 1650, 1660, 1690, 1700.0])
LAYERS = [
    {"name": "amide", "type": "metric", "measure": "area", "window": [1605, 1695], "baseline": [1600, 1700]},
    {"name": "high", "type": "mask", "source": "amide", "range": [0, None]},
]


def bandscope(*arguments, status=0):
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [os.environ["BANDSCOPE"], *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert result.returncode == status, result.stderr
    return result


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def write_cube(header, seed=0, extra=""):
    """Stored with a descending axis; the values come back ascending, as (rows, columns, bands)."""
    values = np.random.default_rng(seed).random((11, 13, len(AXIS)), np.float32)
    header.parent.mkdir(exist_ok=True)
    values[..., ::-1].tofile(header.with_suffix(".img"))
    header.write_text(
        "ENVI\nsamples = 13\nlines = 11\nbands = 7\ndata type = 4\ninterleave = bip\nwavelength units = 1/cm\n"
        f"wavelength = {{{', '.join(map(str, AXIS[::-1]))}}}\n{extra}"
    )
    return values.astype(float)


def amide_of(values):
    line = values[..., :1] + (values[..., -1:] - values[..., :1]) * (AXIS - 1600) / 100
    return np.trapezoid((values - line)[..., 1:-1], AXIS[1:-1])


def write_project(folder, layers=LAYERS):
    path = folder / "p.bandscope"
    path.write_text(json.dumps({"bandscope": 1, "cube": "cube.hdr", "layers": layers}))
    return path


@pytest.fixture
def values(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_cube(tmp_path / "cube.hdr")


def test_info_gives_the_axis_ascending(values):
    info = json.loads(bandscope("info", "cube.hdr", "--json").stdout)
    assert [info[key] for key in ("width", "height", "bands", "dtype", "unit")] == [13, 11, 7, "float32", "cm-1"]
    assert info["axis"] == list(AXIS)
    assert "unit: nm\n" in bandscope("info", "cube.img", "--unit", "Nanometers").stdout


def test_spectrum_applies_scale_no_data_and_bad_bands(tmp_path):
    header = tmp_path / "cube.hdr"
    ignored = write_cube(header)[2, 5, 1]
    extra = f"bbl = {{1,1,0,1,1,1,1}}\nreflectance scale factor = 4\ndata ignore value = {ignored:.9g}\n"
    expected = write_cube(header, extra=extra)[2, 5] / 4
    expected[[1, 4]] = np.nan
    rows = rows_of(bandscope("spectrum", header, "--at", "5,2").stdout)
    assert [float(row["axis"]) for row in rows] == list(AXIS)
    np.testing.assert_allclose([float(row["value"]) for row in rows], expected, rtol=1e-7)


def test_map_matches_numpy(values):
    bandscope("map", "cube.hdr", "--window", "1695:1605", "--baseline", "1600,1700", "--measure", "area", "-o", "a.npy")
    assert np.load("a.npy").dtype == np.float32
    np.testing.assert_allclose(np.load("a.npy"), amide_of(values), atol=1e-4)
    bandscope("map", "cube.hdr", "--window", "1648", "--device", "cpu", "--memory", "1M", "-o", "b.npy")
    np.testing.assert_array_equal(np.load("b.npy"), values[..., 3])


def test_map_draws_a_picture_without_a_display(values, tmp_path):
    bandscope("map", "cube.hdr", "--window", "1650", "-o", "band.png")
    assert (tmp_path / "band.png").read_bytes().startswith(b"\x89PNG")


def test_density_integrates_to_one_over_the_range(values, tmp_path):
    options = ["--kernel", "triangle", "--range", "-100:100", "--half-width", "20"]
    rows = rows_of(bandscope("density", write_project(tmp_path), "amide", *options).stdout)
    at, density = np.array([[float(row["value"]), float(row["density"])] for row in rows]).T
    direct = np.maximum(1 - np.abs(at[:, None] - amide_of(values).ravel()) / 20, 0).mean(1) / 20
    np.testing.assert_allclose(at, np.linspace(-100, 100, 513)[1::2])
    np.testing.assert_allclose(density, direct, atol=0.01 * direct.max())


def test_run_writes_each_layer_and_a_summary(values, tmp_path):
    bandscope("run", write_project(tmp_path), "-o", "out")
    amide = amide_of(values)
    np.testing.assert_allclose(np.load("out/cube/amide.npy"), amide, atol=1e-4)
    assert np.load("out/cube/high.npy").dtype == np.uint8
    np.testing.assert_array_equal(np.load("out/cube/high.npy"), amide >= 0)
    map_row, mask_row = rows_of((tmp_path / "out/summary.csv").read_text())
    assert float(map_row["mean"]) == pytest.approx(amide.mean(), abs=1e-4)
    assert float(map_row["deviation"]) == pytest.approx(amide.std(), abs=1e-4)
    assert float(mask_row["fraction"]) == pytest.approx((amide >= 0).mean())


def test_run_carries_on_past_bad_cubes(values, tmp_path):
    write_cube(tmp_path / "short.hdr")
    os.truncate(tmp_path / "short.img", 100)
    write_cube(tmp_path / "again/cube.hdr", seed=1)
    last = write_cube(tmp_path / "last.hdr", seed=2)
    cubes = ["cube.hdr", "short.hdr", "again/cube.hdr", "last.hdr"]
    result = bandscope("run", write_project(tmp_path), "--layer", "amide", *cubes, "-o", "out", status=1)
    assert "[4/4] last.hdr" in result.stderr
    assert "2 of 4 cubes failed" in result.stderr
    np.testing.assert_allclose(np.load("out/cube/amide.npy"), amide_of(values), atol=1e-4)
    np.testing.assert_allclose(np.load("out/last/amide.npy"), amide_of(last), atol=1e-4)
    assert not (tmp_path / "out/last/high.npy").exists()
    errors = [row["error"] for row in rows_of((tmp_path / "out/summary.csv").read_text())]
    assert [bool(error) for error in errors] == [False, True, True, False]
    assert "100" in errors[1]


def test_runs_at_once_share_a_summary(values, tmp_path):
    cubes = [f"s{i}.hdr" for i in range(9)] + ['a, "b".hdr', "line\nbreak.hdr", "=1+1.hdr"]
    means = [amide_of(write_cube(tmp_path / cube, seed)).mean() for seed, cube in enumerate(cubes)]
    run = ["run", write_project(tmp_path), "--layer", "amide", "--threads", "1", "-o", "out"]
    with ThreadPoolExecutor(len(cubes)) as pool:
        list(pool.map(lambda cube: bandscope(*run, cube), cubes))
    bandscope(*run, *cubes[-3:], tmp_path / cubes[0])  # Their rows are replaced, however the cube is spelt.
    rows = rows_of((tmp_path / "out/summary.csv").read_text())
    assert sorted(float(row["mean"]) for row in rows) == pytest.approx(sorted(means), abs=1e-4)
    assert [path.name for path in (tmp_path / "out").iterdir() if path.is_file()] == ["summary.csv"]


def test_a_layers_name_stays_text(values, tmp_path):
    layers = [LAYERS[0] | {"name": name} for name in ("../up", "=1+1")]
    bandscope("run", write_project(tmp_path, layers), "-o", "out")
    assert len(list((tmp_path / "out/cube").glob("*.npy"))) == 2
    assert not list((tmp_path / "out").glob("*.npy"))
    assert rows_of((tmp_path / "out/summary.csv").read_text())[1]["layer"] == "'=1+1"


def test_demo_is_labelled_as_synthetic(tmp_path):
    bandscope("demo", "-o", tmp_path / "d.hdr", "--size", "31x17x50")
    info = json.loads(bandscope("info", tmp_path / "d.hdr", "--json").stdout)
    assert [info[key] for key in ("width", "height", "bands", "unit")] == [31, 17, 50, "cm-1"]
    assert "synthetic" in (tmp_path / "d.hdr").read_text().lower()


@pytest.mark.parametrize(
    ("arguments", "file", "cause"),
    [
        ("info gone.hdr", "gone.hdr", "o such file"),
        ("spectrum cube.hdr --at 13,0", "cube.hdr", "outside the image of 13 x 11"),
        ("map cube.hdr --window 900:950 -o m.npy", "cube.hdr", "from 1600"),
        ("map cube.hdr --window 1650 --memory 100 -o m.npy", "cube.hdr", "Not enough memory"),
        ("map cube.hdr --window 1650 -o cube.hdr", "cube.", "never written over"),
        ("map cube.hdr --window 1650 -o no/m.npy", "m.npy", "cannot be written"),
        ("run p.bandscope --layer amid -o out", "p.bandscope", '"amid"'),
        ("density p.bandscope high", "cube.hdr", "not a map"),
        ("cube.hdr", "", "display"),
    ],
)
def test_a_failure_is_one_line_with_file_and_cause(values, tmp_path, arguments, file, cause):
    write_project(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = bandscope(*arguments.split(), status=1)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert file in result.stderr
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "arguments",
    [
        "map cube.hdr -o m.npy",
        "map cube.hdr --window a:b -o m.npy",
        "map cube.hdr --window 1650 --measure median -o m.npy",
        "spectrum cube.hdr --at 1.5,2",
        "info cube.hdr --memory lots",
        "info cube.hdr --threads 0",
        "info cube.hdr --unit furlong",
        "demo -o d.hdr --size 0x1x1",
    ],
)
def test_wrong_usage_has_its_own_status(values, arguments):
    assert bandscope(*arguments.split(), status=2).stderr
