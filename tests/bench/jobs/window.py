"""The real window: on cubes of many shapes and sizes, and in demanding projects. It prints two tables of its own."""

import json
import os
import subprocess

import numpy as np
from bench import duration, print_row, project, relative_difference
from cubes import large_cube, spectra
from jobs.masks import Scene

MIB = 2**20
SIZES_HEADER = [
    "Cube",
    "Budget",
    "First picture",
    "Rest loaded",
    "Drag, median",
    "Drag, 95 %",
    "Bare window",
    "Pan, zoomed out",
    "Pan, zoomed in",
    "Zoom",
    "Longest event",
    "Peak on the host",
    "Peak on the GPU",
]
STEPS_HEADER = ["Project", "Step", "Median", "95 %", "Longest event", "Its receiver and type", "Allocations"]
PAN_AND_ZOOM = {
    "Pan, zoomed out": {"do": "pan", "zoom": 1.1},
    "Pan, zoomed in": {"do": "pan", "zoom": 8},
    "Zoom": {"do": "zoom"},
}


def cases(bench):
    """Width, height, bands, type, interleave, and the budget in MiB."""
    if bench.small:
        return [(331, 257, 200, "float32", "bsq", None), (331, 257, 200, "uint16", "bip", 12)]
    if bench.gpu:
        return [
            (2048, 2048, 500, "float32", "bsq", None),
            (2048, 2048, 500, "float32", "bip", None),
            (600, 40000, 224, "uint16", "bil", None),
            (20000, 20000, 12, "uint16", "bsq", None),
            (4096, 4096, 600, "float32", "bsq", 3815),
            (4096, 4096, 600, "float32", "bip", 3815),
        ]
    return [
        (1024, 1024, 500, "float32", "bsq", None),
        (1024, 1024, 500, "float32", "bip", None),
        (600, 40000, 24, "uint16", "bil", None),
        (20000, 20000, 6, "uint8", "bsq", 12000),
        (1024, 1024, 500, "float32", "bsq", 200),
        (1024, 1024, 500, "float32", "bip", 200),
    ]


def agrees(cube, window, ours):
    """On a few rows, with NumPy in double precision."""
    rows = np.linspace(0, cube.values.shape[1] - 1, 5).astype(int)
    bands = np.flatnonzero((cube.axis >= window[0]) & (cube.axis <= window[1]))
    y = np.array([cube.values[bands[0] : bands[-1] + 1, row] for row in rows], np.float64)
    ends = [np.abs(cube.axis - end).argmin() for end in window]
    lower, upper = (np.array([cube.values[end, row] for row in rows], np.float64) for end in ends)
    share = ((cube.axis[bands] - cube.axis[ends[0]]) / (cube.axis[ends[1]] - cube.axis[ends[0]])).mean()
    return relative_difference(ours[rows], y.mean(1) - lower * (1 - share) - upper * share) < 1e-4


def on_display(command):
    return command if "DISPLAY" in os.environ else ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", *command]


def tour(bench, cube, layers, steps, budget=None, corrections=(), **view):
    """What the program has found, with an entry for each of the named steps and for opening."""
    file = bench.folder / "tour.bandscope"
    file.write_text(json.dumps(project(*layers, cube=str(cube.path), corrections=corrections, view=view)))
    steps = {"Open": {"do": "open", "file": file}, "Load the rest": {"do": "load"}, **steps}
    plan = {
        "device": bench.device,
        "budget": budget and budget * MIB,
        "idle": bench.write_cube("idle", spectra(16, 16, 16)).path,
        "steps": list(steps.values()),
        "map": bench.folder / "tour.npy",
    }
    command = [bench.program.with_name("bandscope_window_bench"), json.dumps(plan, default=str)]
    found = json.loads(subprocess.check_output(on_display(command)))
    return found | {"steps": dict(zip(steps, found["steps"], strict=True))}


def metric(cube, name="m", start=0.25, width=0.25, **keys):
    window = [cube.axis[int(share * len(cube.axis))] for share in (start, start + width)]
    return {"name": name, "type": "metric", "window": window, "baseline": window, **keys}


def metric_and_mask(cube):
    steps = [{"op": "open"}, {"op": "close"}]
    return [metric(cube), {"name": "k", "type": "mask", "source": "m", "range": [0, None], "steps": steps}]


def drag(cube, layer="m"):
    """Over up to 24 bands, or a twentieth of a longer axis."""
    bands = len(cube.axis)
    distance = cube.axis[bands // 4 + max(min(24, bands // 3), bands // 20)] - cube.axis[bands // 4]
    return {"do": "drag metric", "layer": layer, "distance": distance}


def export(bench, title, command, file):
    return {
        f"{title}: open the file dialog": {"do": "command", "id": command},
        f"{title}: write": {"do": "choose file", "file": bench.folder / file},
    }


def compare_sizes(bench):
    named = [("{} x {} x {} {} {}".format(*case[:4], case[4].upper()), case) for case in cases(bench)]
    wanted = [(name, case) for name, case in named if bench.wants(f"Window, {name}, {case[5] or 'automatic'}")]
    print_header(SIZES_HEADER, wanted)
    for name, (width, height, bands, dtype, interleave, budget) in wanted:
        with large_cube(bench.folder / "large", width, height, bands, dtype, interleave) as cube:
            found = tour(bench, cube, metric_and_mask(cube), {"Drag": drag(cube), **PAN_AND_ZOOM}, budget)
            right = agrees(cube, found["window"], np.load(bench.folder / "tour.npy", mmap_mode="r"))
            cells = [f"{name}, {cube.values.nbytes / 1e9:.3g} GB", f"{budget} MiB" if budget else "automatic"]
        steps = found["steps"]
        times = [steps[key]["median"] for key in ("Open", "Load the rest", "Drag")]
        times += [steps["Drag"]["p95"], found["bare"]["median"], *(steps[key]["median"] for key in PAN_AND_ZOOM)]
        times.append(max(steps[key]["longest"] for key in ("Drag", *PAN_AND_ZOOM)))
        cells += [*map(duration, times), *(f"{found[key] / MIB:.0f} MiB" for key in ("host bytes", "gpu bytes"))]
        bench.failures += not right
        print_row(cells if right else [*cells, "DISAGREES"])


def plain_project(bench):
    cube = bench.cube
    steps = {
        "Drag the metric": drag(cube),
        "Drag the threshold": {"do": "drag threshold", "layer": "k"},
        "Hover": {"do": "hover", "layer": "m"},
        **PAN_AND_ZOOM,
        "Select layers": {"do": "select layers"},
        **export(bench, "Export values", "export-values", "values.npy"),
        **export(bench, "Export a picture", "export-png", "map.png"),
        "Preview a figure": {"do": "command", "id": "export-figure"},
    }
    return tour(bench, cube, metric_and_mask(cube), steps)


def shared_reference(bench):
    cube = bench.cube
    layers = [{"name": "r", "type": "metric", "window": metric(cube, start=0.1, width=0.1)["window"]}]
    layers += [metric(cube, f"m{index}", 0.6 + index / 150, 0.05, reference="r") for index in range(49)]
    steps = {
        "Drag a metric": drag(cube),
        "Drag the reference": drag(cube, "r"),
        "Select layers": {"do": "select layers"},
    }
    return tour(bench, cube, [*layers, metric(cube, reference="r")], steps, beside=["m0"])


def many_objects(bench):
    cube = Scene(bench, 2048, grain=2, rough=0, share=0.2).cube
    layers = [
        {"name": "m", "type": "metric", "window": [0, 0]},
        {"name": "k", "type": "mask", "source": "m", "range": [128, None]},
    ]
    steps = {
        "List them": {"do": "show panel", "id": "objects", "layer": "k"},
        "Scroll": {"do": "scroll objects"},
        "Sort": {"do": "sort objects"},
        "Drag the threshold": {"do": "drag threshold", "layer": "k"},
        **export(bench, "Export them", "export-objects", "objects.csv"),
    }
    return tour(bench, cube, layers, steps)


def many_pins(bench):
    cube = bench.write_cube("long", spectra(96, 64, 4000), np.arange(4000.0))
    steps = {"Drag the metric": drag(cube), "Hover": {"do": "hover"}}
    return tour(bench, cube, [metric(cube)], steps, pins=[[index, index] for index in range(50)])


def scatter_plot(bench):
    cube = bench.cube
    layers = [{"name": name, "type": "band", "position": cube.axis[band]} for name, band in (("x", 18), ("y", 88))]
    gate = {"name": "g", "type": "gate", "x": "x", "y": "y", "x-range": [1.2, 2.2], "y-range": [1.5, 3]}
    steps = {"Drag a gate": {"do": "drag gate", "layer": "g"}}
    found = tour(bench, cube, [metric(cube), *layers, gate], steps)
    dragged = tour(bench, cube, [layers[0], metric(cube)], {"Drag one of its metrics": drag(cube)})
    return found | {"steps": found["steps"] | dragged["steps"]}


PROJECTS = {
    "A metric and a mask": plain_project,
    "50 metrics of one reference": shared_reference,
    "About 100,000 objects": many_objects,
    "50 pins of 4000 bands": many_pins,
    "A scatter plot": scatter_plot,
}


def compare_projects(bench):
    wanted = [name for name in PROJECTS if bench.wants(f"Window, {name}")]
    print_header(STEPS_HEADER, wanted)
    for name in wanted:
        found = PROJECTS[name](bench)
        if name == wanted[0]:
            print_row(
                ["A bare window", "Repaint", *(duration(found["bare"][key]) for key in ("median", "p95")), "", "", ""]
            )
            print_step("A small cube", "Open, after starting", found["first cube"])
        for title, step in found["steps"].items():
            print_step(name, title, step)


def print_step(name, title, step):
    times = [duration(step[key]) for key in ("median", "p95", "longest")]
    print_row([name, title, *times, step["what"], str(step["allocations"])])


def print_header(header, rows):
    if rows:
        print()
        print_row(header)
        print_row(["---"] * len(header))


def run(bench):
    compare_sizes(bench)
    compare_projects(bench)
