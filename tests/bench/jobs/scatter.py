"""The density of one map against another: 512 x 512 bins, smoothed into 256 x 256 cells."""

from functools import partial

import numpy as np
from bench import project
from cubes import COUNTS_PER_UNIT
from jobs.metrics import STARTS
from jobs.step import PERCENTILES, half_width

BINS, CELLS = 512, 256


def bands_of(count, variant):
    return STARTS[variant], STARTS[variant] + 2 * count // 5


def smoothing_matrix(low, high, reach):
    distance = np.abs((np.arange(BINS) + 0.5) / BINS - (np.arange(CELLS)[:, None] + 0.5) / CELLS)
    u = distance.astype(np.float32) / max(reach / (high - low), 1 / CELLS)
    weights = np.where(u < 1, np.exp(-3.125 * np.minimum(u, 1) ** 2), 0)
    return weights / weights.sum(1, keepdims=True)


class Peer:
    """One bincount and two matrix products, in NumPy or PyTorch. The bins beyond each end take what is left out."""

    def __init__(self, bench):
        self.no_data = bench.kind.no_data
        if bench.gpu:
            import torch

            self.name, self.xp, self.values = "PyTorch", torch, bench.cube.on_gpu
            self.constant = lambda array: torch.from_numpy(array).cuda()
            self.cast = lambda array, kind: array.to(kind)
            self.sorted = lambda array: array.sort().values
        else:
            self.name, self.xp, self.values = "NumPy", np, bench.cube.values
            self.constant, self.cast, self.sorted = np.asarray, np.ndarray.astype, np.sort

    def pair(self, variant):
        return [self.values[band].ravel() for band in bands_of(len(self.values), variant)]

    def axis(self, low, high, reach):
        return low, high, self.constant(smoothing_matrix(low, high, reach))

    def automatic_axis(self, values):
        ordered = self.sorted(values)
        ranks = [round(share * (len(ordered) - 1)) for share in PERCENTILES]
        quantiles = ordered[ranks].tolist()
        reach = half_width(float(ordered[ranks[0] : ranks[-1]].std()), quantiles, ranks[-1] - ranks[0])
        return self.axis(quantiles[0] - reach, quantiles[-1] + reach, reach)

    def density(self, pair, axes):
        pair = [self.xp.nan_to_num(values, nan=-1) for values in pair] if self.no_data else pair
        across, up = (
            self.cast(((values - low) * (BINS / (high - low)) + 1).clip(0, BINS + 1), self.xp.int32)
            for values, (low, high, _) in zip(pair, axes, strict=True)
        )
        counts = self.xp.bincount(up * (BINS + 2) + across, minlength=(BINS + 2) ** 2).reshape(BINS + 2, -1)
        grid = axes[1][2] @ self.cast(counts[1:-1, 1:-1], self.xp.float32) @ axes[0][2].T
        return grid / grid.sum()


def kdepy_density(x, y, low, high, reach):
    from KDEpy import FFTKDE

    centres = low + (np.arange(CELLS) + 0.5) * (high - low) / CELLS
    kept = (np.minimum(x, y) > centres[0]) & (np.maximum(x, y) < centres[-1])
    grid = np.stack(np.meshgrid(centres, centres, indexing="ij"), -1).reshape(-1, 2)
    cells = FFTKDE(bw=0.4 * reach).fit(np.column_stack([y[kept], x[kept]])).evaluate(grid)
    return cells / cells.sum()


def ours(bench, **arguments):
    def layers(variant):
        places = bench.cube.axis[list(bands_of(len(bench.cube.axis), variant))]
        return [{"name": name, "type": "band", "position": place} for name, place in zip("xy", places, strict=True)]

    projects = [project(*layers(variant)) for variant in range(len(STARTS))]
    return partial(bench.ours, "pair-density", bench.cube, projects, **arguments)


def compare_fixed(bench, job="2D density"):
    if not bench.wants(job):
        return
    peer = Peer(bench)
    high = 6.0 if bench.kind.type == "float32" else 6.0 * COUNTS_PER_UNIT
    reach = high / 50
    axes = [peer.axis(0.0, high, reach)] * 2
    peers = {peer.name: lambda variant: peer.density(peer.pair(variant), axes)}
    if not bench.gpu:
        peers["KDEpy"] = lambda variant: kdepy_density(*peer.pair(variant), 0.0, high, reach)
    # KDEpy bins linearly, and does not cut its kernel at 2.5 deviations.
    tolerance = 1e-3 if bench.gpu else 0.1
    bench.compare(job, ours(bench, range=[0.0, high], reach=reach), peers, len(STARTS), tolerance)


def compare_automatic(bench, job="2D density with automatic ranges and bandwidths"):
    if not bench.wants(job):
        return
    peer = Peer(bench)

    def whole(variant):
        pair = peer.pair(variant)
        return peer.density(pair, [peer.automatic_axis(values) for values in pair])

    bench.compare(job, ours(bench), {peer.name: whole}, len(STARTS), tolerance=0.05)


def run(bench):
    compare_fixed(bench)
    compare_automatic(bench)
