"""The jobs that read the cube, on other kinds of it: small, long and thin, odd-sized, 16-bit, and with no-data."""

from jobs import formulas, masks, metrics, scatter, statistics, step

BANDS = 200


def run(bench):
    width, height, _ = bench.kind.shape
    thin = width // 4 + 1
    for changes in (
        {"shape": (145, 145, BANDS)},
        {"shape": (thin, 4 * height, BANDS), "type": "uint16"},
        {"shape": (width - 47, height + 31, BANDS), "no_data": True},
        {"shape": (width - 47, height + 31, BANDS), "type": "uint16", "no_data": True},
    ):
        with bench.other_cube(**changes):
            metrics.compare_mean(bench, 32)
            metrics.compare_moments(bench, 32)
            metrics.compare_scans(bench)
            step.compare_step(bench, 32)
            scatter.compare_fixed(bench)
            formulas.run(bench)
            masks.compare_region(bench, 0.5)
            statistics.compare_similarities(bench)
            statistics.compare_components(bench, "pca")
