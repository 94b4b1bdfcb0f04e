"""The options of `run` that compare cubes with each other."""

import os
import shutil
import subprocess

import cv2
import numpy as np
from scipy import ndimage
from test_command_line import LAYERS, amide_of, bandscope, rows_of, write_cube, write_project


def test_objects_of_all_cubes_stand_in_one_table(tmp_path):
    cubes = [tmp_path / "a.hdr", tmp_path / "b.hdr"]
    maps = [amide_of(write_cube(cube, seed)) for seed, cube in enumerate(cubes)]
    for some, status in [(cubes, 0), ([tmp_path / "missing.hdr"], 1), (cubes[1:], 0)]:  # Each keeps the others' rows.
        bandscope("run", write_project(tmp_path), *some, "-o", tmp_path / "out", "--objects", "high", status=status)
    objects = rows_of((tmp_path / "out/high objects.csv").read_text())
    summary = [row for row in rows_of((tmp_path / "out/summary.csv").read_text()) if row["layer"] == "high"]
    for cube, amide, row in zip(cubes, maps, summary, strict=True):
        labels, count = ndimage.label(amide >= 0, np.ones((3, 3)))
        sizes = np.bincount(labels.ravel())[1:]
        assert [int(found["pixels"]) for found in objects if found["cube"] == str(cube)] == list(sizes)
        assert (int(row["objects"]), float(row["median area (px²)"])) == (count, np.median(sizes))
    assert "no mask" in bandscope("run", write_project(tmp_path), "-o", tmp_path, "--objects", "amide", status=1).stderr


def test_same_limits_are_those_of_the_projects_cube(tmp_path):
    amide = amide_of(write_cube(tmp_path / "cube.hdr"))
    write_cube(tmp_path / "weak.hdr", extra="reflectance scale factor = 1000000\n")
    project = write_project(tmp_path, [{**LAYERS[0], "colour-map": "grey"}])
    bandscope("run", project, tmp_path / "weak.hdr", "-o", tmp_path, "--format", "png", "--same-limits")
    low, high = np.percentile(amide, [2, 98])
    greys = cv2.imread(str(tmp_path / "weak/amide.png"))[..., 0]
    assert np.ptp(greys) <= 1
    assert abs(greys.mean() - 255 * -low / (high - low)) < 8
    bandscope("run", project, "-o", tmp_path, "--format", "svg")
    assert ">amide<" in (tmp_path / "cube/amide.svg").read_text()


def write_namesakes(folder, count):
    cubes = [folder / f"patient-{seed}/scan.hdr" for seed in range(count)]
    for cube in cubes:
        cube.parent.mkdir(parents=True)
    return cubes, [amide_of(write_cube(cube, seed)) for seed, cube in enumerate(cubes)]


def assert_results_are_of(cube, amide, results):
    np.testing.assert_allclose(np.load(results / "scan/amide.npy"), amide, atol=1e-4)
    rows = rows_of((results / "summary.csv").read_text())
    assert [row["cube"] for row in rows if row["layer"] == "amide"] == [str(cube)]


def test_a_later_run_never_replaces_another_cubes_results(tmp_path):
    (first, second), maps = write_namesakes(tmp_path / "study", 2)
    project, results = write_project(tmp_path), tmp_path / "study/out"
    bandscope("run", project, first, "-o", results)
    assert f"would replace those of {first.parent}" in bandscope("run", project, second, "-o", results, status=1).stderr
    bandscope("run", project, tmp_path / "missing/scan.hdr", "-o", results, status=1)
    assert_results_are_of(first, maps[0], results)

    copy = shutil.copytree(tmp_path / "study", tmp_path / "copy")
    data = next(file for file in (copy / "patient-0").iterdir() if file.suffix != ".hdr")
    bandscope("run", project, data, "-o", copy / "out")
    assert_results_are_of(data, maps[0], copy / "out")

    shutil.rmtree(first.parent)
    bandscope("run", project, second, "-o", results)
    assert_results_are_of(second, maps[1], results)


def test_of_namesakes_that_run_at_once_one_gets_the_folder(tmp_path):
    cubes, maps = write_namesakes(tmp_path, 4)
    command = [os.environ["BANDSCOPE"], "run", write_project(tmp_path), "-o", tmp_path / "out"]
    runs = [subprocess.Popen([*command, cube], stderr=subprocess.DEVNULL) for cube in cubes]
    statuses = [run.wait() for run in runs]
    assert sorted(statuses) == [0, 1, 1, 1]
    assert_results_are_of(cubes[statuses.index(0)], maps[statuses.index(0)], tmp_path / "out")
