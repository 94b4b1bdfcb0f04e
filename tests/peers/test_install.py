"""What `cmake --install` leaves works by itself, wherever it is moved."""

import gzip
import os
import re
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
import rasterio
from test_command_line import amide_of, bandscope, write_cube


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(["cmake", "--install", Path(os.environ["BANDSCOPE"]).parent, "--prefix", folder / "a"], check=True)
    return (folder / "a").rename(folder / "moved")


@pytest.fixture
def prefix(installed, monkeypatch):
    monkeypatch.setenv("BANDSCOPE", str(installed / "bin/bandscope"))
    return installed


def test_it_exports_a_map_through_its_module(prefix, tmp_path):
    values = write_cube(tmp_path / "c.hdr")
    metric = ["--window", "1605:1695", "--baseline", "1600,1700", "--measure", "area"]
    bandscope("map", tmp_path / "c.hdr", *metric, "-o", tmp_path / "m.tif")
    with rasterio.open(tmp_path / "m.tif") as written:
        assert written.read(1) == pytest.approx(amide_of(values), abs=1e-4)


def test_the_manual_page_has_every_command_and_option(prefix):
    page = gzip.decompress((prefix / "share/man/man1/bandscope.1.gz").read_bytes()).decode()
    page = page.replace("\\-", "-").replace("\\&", "")
    commands = re.findall(r"^  (\w+)", bandscope("--help").stdout.partition("Subcommands:")[2], re.MULTILINE)
    assert "run" in commands
    for command in commands:
        assert f'.SS "{command} ' in page
        assert all(option in page for option in re.findall(r"--[a-z-]+", bandscope(command, "--help").stdout))


def test_the_notices_lie_where_debian_looks(prefix):
    assert "Qt 6" in (prefix / "share/doc/bandscope/copyright").read_text()


def test_the_desktop_entry_names_what_is_installed(prefix):
    lines = (prefix / "share/applications/bandscope.desktop").read_text().splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert (prefix / "bin" / entry["Exec"].split()[0]).exists()
    assert (prefix / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    types = {kind.get("type") for kind in ET.parse(prefix / "share/mime/packages/bandscope.xml").getroot()}
    assert types <= set(entry["MimeType"].split(";"))
