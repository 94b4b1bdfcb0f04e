"""Interpolation, resizing, colour blends, and a map's way into OpenGL."""

import subprocess
from functools import partial

import numpy as np
from bench import Timed, project
from cubes import spectra
from jobs.window import on_display

FORMS = ["direct", "tabulated", "Chebyshev"]
SAMPLES, TAPS = 4096, 9


def band(name, position):
    return {"name": name, "type": "band", "position": position}


def knab(t):
    gamma = np.pi * 4.5 * 0.2
    return np.sinc(t) * np.cosh(gamma * np.sqrt(np.maximum(0, 1 - (t / 4.5) ** 2))) / np.cosh(gamma)


def library(bench):
    """The peer's name, its array module, and a function that puts an array where it computes."""
    if not bench.gpu:
        return "NumPy", np, np.asarray
    import torch

    return "PyTorch", torch, lambda array: torch.from_numpy(np.ascontiguousarray(array)).cuda()


def compare_forms(bench, width, height):
    random = np.random.default_rng(2)
    values = random.random((2, height, width), np.float32)
    values[1] = np.sort(values[1], axis=None).reshape(height, width) * (SAMPLES - 1)
    cube = bench.write_cube("signal", values)
    projects = [project(band("signal", 0), band("positions", 1))]

    # The peer looks up all nine weights of a position at once, in a table of phases.
    name, xp, place = library(bench)
    phases = 1 << 14
    weights = knab(np.arange(TAPS) - 4 - (np.arange(phases)[:, None] + 0.5) / phases + 0.5)
    table = place((weights / weights.sum(1, keepdims=True)).astype(np.float32))
    padded = np.pad(values[0].ravel()[:SAMPLES], 4, "edge")
    windows = place(np.lib.stride_tricks.sliding_window_view(padded, TAPS).copy())
    positions = place(values[1].ravel())

    def peer(_):
        fine = (positions + 0.5) * phases
        fine = fine.long() if bench.gpu else fine.astype(np.int32)
        if bench.gpu:
            return (windows[fine >> 14] * table[fine & (phases - 1)]).sum(1)
        return xp.einsum("ij,ij->i", windows.take(fine >> 14, 0), table.take(fine & (phases - 1), 0))

    for form, title in enumerate(FORMS):
        ours = partial(bench.ours, "interpolate", cube, projects, form=form, samples=SAMPLES)
        bench.compare(
            f"Knab interpolation at {width} x {height} positions, {title}", ours, {name: peer}, tolerance=0.02
        )


def knab_matrix(old, new):
    t = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(t + 0.5).astype(int)[:, None] + np.arange(TAPS) - 4
    weights = knab(taps - t[:, None])
    matrix = np.zeros((new, old), np.float32)
    np.add.at(matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), weights / weights.sum(1, keepdims=True))
    return matrix


def compare_resizing(bench, title, magnification, old, new):
    job = f"{title}, {old[0]} x {old[1]} to {new[0]} x {new[1]}"
    if not bench.wants(job):
        return
    cube = bench.write_cube(f"resize-{magnification}", spectra(*old, 4))
    name, _, place = library(bench)
    maps = place(cube.values)
    if magnification == "knab":
        down, across = place(knab_matrix(old[1], new[1])), place(knab_matrix(old[0], new[0]).T)
        peers = {name: lambda variant: down @ maps[variant] @ across}
    elif bench.gpu:
        from torch.nn.functional import interpolate

        mode = "area" if magnification == "nearest" else "bilinear"
        peers = {name: lambda variant: interpolate(maps[variant][None, None], new[::-1], mode=mode)}
    else:
        import cv2

        mode = cv2.INTER_AREA if magnification == "nearest" else cv2.INTER_LINEAR
        peers = {"OpenCV": lambda variant: cv2.resize(maps[variant], new, interpolation=mode)}
    projects = [project(band("m", variant), view={"magnification": magnification}) for variant in range(4)]
    ours = partial(bench.ours, "resize", cube, projects, size=new)
    bench.compare(job, ours, peers, len(projects), bytes=4 * (old[0] * old[1] + new[0] * new[1]))


def compare_blend(bench, width, height):
    job = f"Blend of three maps, {width} x {height}"
    if not bench.wants(job):
        return
    cube = bench.write_cube("blend", spectra(width, height, 3))
    name, xp, place = library(bench)
    maps = place(cube.values)
    highs = [3.0, 3.1]

    def blend(variant):
        u = maps / highs[variant]
        channels = xp.where((u >= 0) & (u <= 1), u * 255 + 0.5, 0.0)
        picture = xp.stack([*channels, xp.full_like(u[0], 255)], -1)
        return picture.byte() if bench.gpu else picture.astype(np.uint8)

    def layers(high):
        functions = [
            {"source": source, "range": [0, high], "colour": colour, "shape": "rising"}
            for source, colour in zip("rgb", ("#ff0000", "#00ff00", "#0000ff"), strict=True)
        ]
        return project(*map(band, "rgb", range(3)), {"name": "p", "type": "blend", "functions": functions})

    ours = partial(bench.ours, "layer", cube, list(map(layers, highs)), layer="p")
    bench.compare(job, ours, {name: blend}, len(highs), tolerance=1.01 / 255, bytes=16 * width * height)


def compare_display(bench, side):
    job = f"{side} x {side} map into OpenGL"
    if not bench.wants(job):
        return
    command = [bench.program.with_name("bandscope_display_bench"), "map", bench.device, str(side)]
    output = subprocess.check_output(on_display(command), text=True)
    ours, whole = (line.split(",") for line in output.splitlines())
    mine, peer = (Timed(float(seconds), np.array([float(mean)])) for seconds, mean, _ in (ours, whole))
    bench.compare(
        f"{job}, averaged to 800 x 800, by {ours[2]}", lambda: mine, {"Whole map from the host": peer}, 1, 1e-3
    )


def run(bench):
    width, height = (131, 97) if bench.small else (2048, 2048) if bench.gpu else (1024, 1024)
    if any(bench.wants(f"Knab interpolation at {width} x {height} positions, {form}") for form in FORMS):
        compare_forms(bench, width, height)
    small, large = ((33, 25), (99, 75)) if bench.small else ((400, 256), (1200, 768))
    compare_resizing(bench, "Bartlett magnification", "bartlett", small, large)
    compare_resizing(bench, "Knab magnification", "knab", small, large)
    compare_resizing(bench, "Reduction by area", "nearest", (3 * large[0], 3 * large[1]), large)
    compare_blend(bench, width, height)
    compare_display(bench, 131 if bench.small else 2048)
