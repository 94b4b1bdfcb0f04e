"""Painting spectra, and exporting a figure, beside Matplotlib's Agg."""

import json
import subprocess

import numpy as np
from bench import Timed, project
from cubes import spectra
from jobs.window import on_display

PLOT_SIZE = (900, 240)


def canvas_of(inches, dpi):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    return FigureCanvasAgg(Figure(inches, dpi))


def block_means(picture, rows, columns):
    """What two rasterisers can agree on."""
    parts = [np.array_split(band, columns, 1) for band in np.array_split(np.asarray(picture, float), rows)]
    return np.array([[part.mean((0, 1)) for part in band] for band in parts])


def compare_painting(bench, count, bands):
    """Only the curves, over a kept background, which is Matplotlib's quickest way."""
    job = f"Paint {count} spectra of {bands} bands, {PLOT_SIZE[0]} x {PLOT_SIZE[1]}"
    if not bench.wants(job):
        return
    from PIL import Image

    values = spectra(20 * count, 1, bands)[:, 0, ::20].T / 8 + np.float32(0.05)
    source, output = bench.folder / "curves", bench.folder / "curves.png"
    values.tofile(source)
    program = bench.program.with_name("bandscope_display_bench")
    seconds = float(subprocess.check_output(on_display([program, "plot", source, str(bands), output])))
    ours = Timed(seconds, block_means(Image.open(output).convert("L"), 8, 15))

    canvas = canvas_of(np.array(PLOT_SIZE) / 72, 72)
    axes = canvas.figure.add_axes((0, 0, 1, 1), xlim=(0, bands - 1), ylim=(0, 1))
    axes.set_axis_off()
    lines = axes.plot(values.T, "k", linewidth=1.4, animated=True)
    canvas.draw()
    background = canvas.copy_from_bbox(axes.bbox)

    def blit(_variant):
        canvas.restore_region(background)
        for line in lines:
            axes.draw_artist(line)
        return 0

    peer = Timed(bench.time(blit).seconds, block_means(np.asarray(canvas.buffer_rgba())[..., 0], 8, 15).ravel())
    bench.compare(job, lambda: ours, {"Matplotlib": peer}, tolerance=0.1)


def map_in(file):
    """The first stretch of columns that is mostly coloured, which leaves out the colour bar."""
    from PIL import Image

    picture = np.asarray(Image.open(file).convert("RGB"), int)
    coloured = np.ptp(picture, 2) > 20
    columns = np.flatnonzero(coloured.mean(0) > 0.4)
    columns = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)[0]
    return block_means(picture[coloured[:, columns].mean(1) > 0.9][:, columns], 8, 8).ravel()


def compare_export(bench, side):
    """Bandscope's time is its whole process; Matplotlib has been imported, and has its map."""
    job = f"Figure of a {side} x {side} map as PNG, 120 mm at 300 dpi"
    if not bench.wants(job):
        return
    cube = bench.write_cube("figure", spectra(side, side, 1))
    file, output = bench.folder / "figure.bandscope", bench.folder / "figure.png"
    layer = {"name": "m", "type": "band", "position": 0, "limits": [0, 0.7]}
    file.write_text(json.dumps(project(layer, cube=str(cube.path))))

    def ours(_variant):
        return subprocess.check_call([bench.program, "figure", file, "m", "-o", output, "--device", "cpu"])

    def peer(_variant):
        figure = canvas_of((120 / 25.4, 110 / 25.4), 300).figure
        axes = figure.add_axes((0.02, 0.04, 0.8, 0.88), title="m", xticks=[], yticks=[])
        image = axes.imshow(cube.values[0], vmin=0, vmax=0.7, interpolation_stage="data")
        figure.colorbar(image, figure.add_axes((0.85, 0.04, 0.03, 0.88)))
        figure.savefig(output, pil_kwargs={"compress_level": 3})
        return 0

    mine, theirs = (Timed(bench.time(export).seconds, map_in(output)) for export in (ours, peer))
    bench.compare(job, lambda: mine, {"Matplotlib": theirs}, tolerance=0.03)


def run(bench):
    compare_painting(bench, 3, 500)
    compare_painting(bench, 50, 400 if bench.small else 4000)
    compare_export(bench, 331 if bench.small else 2048)
