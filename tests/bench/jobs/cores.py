"""The same jobs on one core, on four, on all, and on the GPU if there is one. All must give one answer."""

import os
from contextlib import closing

from bench import duration, print_row, project, relative_difference
from jobs.metrics import STARTS, metric
from jobs.step import step_request
from server import Server


def requests_for(cube):
    def edits(*layers):
        projects = [project({"name": "m", **layer}) for layer in layers]
        return {"action": "layer", "projects": projects, "layer": "m", "idle": True}

    return {
        "Mean, 32 bands": edits(*(metric(cube, start, 32) for start in STARTS)),
        "Step, 32 bands": step_request(cube, 32, 0.1),
        "Width, 32 bands": edits(*(metric(cube, start, 32, measure="width") for start in STARTS)),
        "Position over the hull, 32 bands": edits(
            *(metric(cube, start, 32, measure="position", baseline="hull") for start in STARTS[:2])
        ),
        "Spectral angle": edits(*({"type": "similarity", "pixels": [[x, 9]]} for x in (5, 90))),
        "PCA, 3 components": edits(*({"type": "pca", "components": count} for count in (3, 2))),
    }


def run(bench):
    if not bench.wants("Cores"):
        return
    most = len(os.sched_getaffinity(0))
    counts = sorted({1, min(4, most), most})
    with bench.other_cube(shape=(131, 97, 200) if bench.small else (1024, 1024, 200)):
        requests = requests_for(bench.cube)

        def column(time):
            return [time(cube=bench.cube, **request) for request in requests.values()]

        columns = []
        for cores in counts:
            with closing(Server(bench.program.parent, "cpu", bench.folder, cores)) as server:
                columns.append(column(server.time))
        columns += [column(bench.ours)] if bench.gpu else []
        header = [str(bench.kind), *(f"{cores} core{'s' * (cores > 1)}" for cores in counts), *["GPU"] * bench.gpu]

    print()
    print_row([*header, f"Gain from {most} cores"])
    print_row(["---"] * (len(header) + 1))
    for job, row in zip(requests, zip(*columns, strict=True), strict=True):
        agrees = all(relative_difference(timed.answer, row[0].answer) <= 1e-3 for timed in row)
        bench.failures += not agrees
        gain = f"{row[0].seconds / row[len(counts) - 1].seconds:.1f}" + ("" if agrees else " DISAGREES")
        print_row([job, *(duration(timed.seconds) for timed in row), gain])
