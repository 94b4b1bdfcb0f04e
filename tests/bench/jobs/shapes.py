"""The commonest jobs on other kinds of cube: small, long and thin, odd-sized, 16-bit, and with no-data."""

from jobs.metrics import compare_height, compare_mean
from jobs.step import compare_step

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
            compare_mean(bench, 32)
            compare_step(bench, 32)
            compare_height(bench)
