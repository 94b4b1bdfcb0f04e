"""Figures from the command line, with no display, read back by other programs."""

import json
import re
import subprocess
import xml.etree.ElementTree as ET

import cv2
import numpy as np
import pytest
import rasterio
from test_command_line import amide_of, bandscope, write_cube, write_project

GREY = {"name": "amide", "type": "metric", "measure": "area", "window": [1605, 1695], "baseline": [1600, 1700]}
GREY |= {"colour-map": "grey", "limits": [-20, 20]}
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def amide(tmp_path):
    return amide_of(write_cube(tmp_path / "cube.hdr"))


def figure(folder, *arguments, name="f.png", layers=(GREY,), status=0):
    result = bandscope("figure", write_project(folder, list(layers)), *arguments, "-o", folder / name, status=status)
    return result.stderr if status else folder / name


def grey_of(values):
    return np.clip(np.floor((values + 20) / 40 * 256), 0, 255)


def read(path):
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def test_a_batch_job_gets_no_warning(tmp_path, amide, monkeypatch):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    assert bandscope("figure", write_project(tmp_path), "amide", "-o", tmp_path / "f.png").stderr == ""


@pytest.mark.parametrize("name", ["viridis", "magma", "inferno", "cividis"])
def test_colour_maps_follow_opencvs(tmp_path, amide, name):
    picture = read(figure(tmp_path, "amide", "--bare", layers=[GREY | {"colour-map": name}]))
    expected = cv2.applyColorMap(grey_of(amide).astype(np.uint8), getattr(cv2, f"COLORMAP_{name.upper()}"))
    assert np.abs(picture[..., :3].astype(int) - expected).max() <= (6 if name == "cividis" else 2)


def test_map_and_run_write_one_pixel_for_each_of_the_cubes(tmp_path, amide):
    bandscope("map", tmp_path / "cube.hdr", "--window", "1650", "-o", tmp_path / "m.png")
    assert read(tmp_path / "m.png").shape == (*amide.shape, 4)
    mask = {"name": "high", "type": "mask", "source": "amide", "range": [0, None]}
    bandscope("run", write_project(tmp_path, [GREY, mask]), "-o", tmp_path / "out", "--format", "png")
    assert np.array_equal(read(tmp_path / "out/cube/amide.png")[..., 0], grey_of(amide))
    assert np.array_equal(read(tmp_path / "out/cube/high.png")[..., 3], 255 * (amide >= 0))


def test_linear_magnification_is_opencvs(tmp_path, amide):
    project = write_project(tmp_path, [GREY])
    project.write_text(json.dumps(json.loads(project.read_text()) | {"view": {"magnification": "bartlett"}}))
    bandscope("figure", project, "amide", "--bare", "--pixels", 65, "-o", tmp_path / "f.png")
    expected = grey_of(cv2.resize(amide, (65, 55), interpolation=cv2.INTER_LINEAR))
    assert np.abs(read(tmp_path / "f.png")[..., 0] - expected).max() <= 1


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.usefixtures("amide")
def test_tiff_has_its_size_and_resolution_in_gdal(tmp_path):
    with rasterio.open(figure(tmp_path, "amide", "--size", "127x101.6", "--dpi", 200, name="f.tif")) as tiff:
        assert (tiff.width, tiff.height, tiff.count) == (1000, 800, 3)
        per_unit = float(tiff.tags()["TIFFTAG_XRESOLUTION"])
        assert per_unit * (2.54 if "cm" in tiff.tags()["TIFFTAG_RESOLUTIONUNIT"] else 1) == pytest.approx(200, 1e-3)


@pytest.mark.usefixtures("amide")
def test_svg_has_its_size_and_its_text(tmp_path):
    name = 'a<b> & "c"'
    root = ET.parse(figure(tmp_path, name, "--size", "90x60", name="f.svg", layers=[GREY | {"name": name}])).getroot()
    assert (root.get("width"), root.get("height")) == ("90mm", "60mm")
    assert {name, "0", "2 px"} <= {text.text for text in root.iter(SVG + "text")}


@pytest.mark.usefixtures("amide")
def test_pdf_has_its_size_and_text_and_an_unspoilt_map(tmp_path):
    pdf = figure(tmp_path, "amide", "--size", "127x254", name="f.pdf")
    assert re.search(r"Page size: +360 x 720 pts", subprocess.check_output(["pdfinfo", pdf], text=True))
    assert "amide" in subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    assert "jpeg" not in subprocess.check_output(["pdfimages", "-list", pdf], text=True)


@pytest.mark.usefixtures("amide")
def test_mistakes_are_named_and_write_nothing(tmp_path):
    assert "no layer called" in figure(tmp_path, "absent", status=1)
    assert ".pdf" in figure(tmp_path, "amide", name="f.jpg", status=2)
    assert "between" in figure(tmp_path, "amide", "--size", "5", status=2)
    assert "one to four" in figure(tmp_path, status=2)
    (tmp_path / "f.png").symlink_to(tmp_path / "cube.img")
    before = (tmp_path / "cube.img").read_bytes()
    assert "f.png" in figure(tmp_path, "amide", status=1)
    assert (tmp_path / "cube.img").read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 4
