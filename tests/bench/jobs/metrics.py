"""Band metrics over two baseline points at the window's ends."""

from functools import partial

import numpy as np
from bench import project

# Every place of a window among the running sums' checkpoints, and far enough apart that no cache answers.
STARTS = [3 + 41 * variant % 96 for variant in range(8)]


def metric(cube, start, bands, **keys):
    ends = [cube.axis[start], cube.axis[start + bands - 1]]
    return {"name": "m", "type": "metric", "window": ends, "baseline": ends, **keys}


def ramp(x):
    return (x - x[0]) / (x[-1] - x[0])


def with_baseline(weights, x):
    """The weights of the raw bands that give the weighted sum of the corrected ones."""
    weights = np.array(weights, np.float64)
    lower, upper = weights @ (1 - ramp(x)), weights @ ramp(x)
    weights[..., 0] -= lower
    weights[..., -1] -= upper
    return weights.astype(np.float32)


class Peer:
    """The same expert's code for NumPy and PyTorch: a linear metric is one matrix product."""

    def __init__(self, bench, bands):
        self.bands = bands
        self.axes = [bench.cube.axis[start : start + bands] for start in STARTS]
        if bench.gpu:
            import torch

            self.name, self.xp, values = "PyTorch", torch, bench.cube.on_gpu
            self.constant = lambda array: torch.from_numpy(np.asarray(array, np.float32)).cuda()
        else:
            self.name, self.xp, values = "NumPy", np, bench.cube.values
            self.constant = partial(np.asarray, dtype=np.float32)
        self.values = values.reshape(len(values), -1)
        self.ramps = [self.constant(ramp(x))[:, None] for x in self.axes]
        self.positions = [self.constant(x) for x in self.axes]

    def window(self, variant):
        return self.values[STARTS[variant] : STARTS[variant] + self.bands]

    def product(self, weights_of):
        weights = [self.constant(with_baseline(weights_of(x), x)) for x in self.axes]
        return lambda variant: weights[variant] @ self.window(variant)

    def means(self):
        shares = [float(ramp(x).mean()) for x in self.axes]

        def by_reduction(variant):
            y = self.window(variant)
            return y.mean(0) - (y[0] * (1 - shares[variant]) + y[-1] * shares[variant])

        return {self.name: by_reduction, f"{self.name} (product)": self.product(lambda x: np.full(len(x), 1 / len(x)))}

    def area(self):
        return self.product(lambda x: (np.diff(x, prepend=x[0]) + np.diff(x, append=x[-1])) / 2)

    def centroid(self):
        sums = self.product(lambda x: [np.ones(len(x)), x - x.mean()])

        def run(variant):
            total, moment = sums(variant)
            return moment / total + float(self.axes[variant].mean())

        return run

    def fused(self, function):
        return self.xp.compile(function, dynamic=False) if self.name == "PyTorch" else function

    def over_baseline(self, measure):
        fused = self.fused(lambda y, ramp, x: measure(y, y[0] + ramp * (y[-1] - y[0]), x))
        return lambda variant: fused(self.window(variant), self.ramps[variant], self.positions[variant])

    def height(self):
        return self.over_baseline(lambda y, line, x: self.xp.amax(y - line, 0))

    def depth(self):
        return self.over_baseline(lambda y, line, x: (1 - y / line).mean(0))

    def pick(self, values, bands):
        take = np.take_along_axis if self.xp is np else self.xp.take_along_dim
        return take(values, bands.clip(0, self.bands - 1)[None], 0)[0]

    def position(self):
        def measure(y, line, x):
            d = y - line
            top = d.argmax(0).clip(1, self.bands - 2)
            left, right = x[top] - x[top - 1], x[top + 1] - x[top]
            rise = right * (self.pick(d, top) - self.pick(d, top - 1))
            fall = left * (self.pick(d, top) - self.pick(d, top + 1))
            return x[top] + (right * rise - left * fall) / (2 * (rise + fall))

        return self.over_baseline(measure)

    def width(self):
        index = self.constant(np.arange(self.bands))[:, None]

        def measure(y, line, x):
            d = y - line
            top, half = d.argmax(0), self.xp.amax(d, 0) / 2
            low = d <= half

            def crossing(outer, side):
                inner = (outer - side).clip(0, self.bands - 1)
                share = (self.pick(d, inner) - half) / (self.pick(d, inner) - self.pick(d, outer))
                return x[inner] + share * (x[outer] - x[inner])

            left = self.xp.where(low & (index < top), index, -1).argmax(0)
            right = self.xp.where(low & (index > top), index, self.bands).argmin(0)
            return crossing(right, 1) - crossing(left, -1)

        return self.over_baseline(measure)


def typical_difference(ours, theirs):
    """For measures along the axis, which jump where a peak is lost in noise: all but the worst 0.1 % of pixels."""
    defined = ~np.isnan(ours)
    return np.quantile(np.abs(ours - theirs)[defined], 0.999) / ours[defined].max() if defined.mean() > 0.5 else np.inf


def bytes_of(bench, bands, maps=1, checkpoints=0):
    """Of bands and checkpoints of running sums that are read, and of maps that are read or written."""
    width, height, _ = bench.kind.shape
    return width * height * (bands * np.dtype(bench.kind.type).itemsize + 4 * maps + 8 * checkpoints)


def linear_bytes(bench, bands, maps=1, sums=1):
    """The window's bands, or else two checkpoints of each sum and the two baseline points."""
    return min(bytes_of(bench, bands, maps), bytes_of(bench, 2, maps, checkpoints=2 * sums))


def compare(bench, job, bands, peers_of, keys, sums=0, **options):
    job = f"{job}, {bands} bands"
    if bench.wants(job):
        peer = Peer(bench, bands)
        peers = peers_of(peer)
        projects = [project(metric(bench.cube, start, bands, **keys)) for start in STARTS]
        ours = partial(bench.ours, "layer", bench.cube, projects, layer="m", idle=True)
        options["bytes"] = linear_bytes(bench, bands, sums=sums) if sums else bytes_of(bench, bands)
        with np.errstate(all="ignore"):
            bench.compare(job, ours, peers if type(peers) is dict else {peer.name: peers}, len(STARTS), **options)


def compare_mean(bench, bands):
    compare(bench, "Mean", bands, Peer.means, {}, sums=1)


def compare_moments(bench, bands):
    compare(bench, "Area", bands, Peer.area, {"measure": "area"}, sums=1)
    compare(bench, "Centroid", bands, Peer.centroid, {"measure": "centroid"}, sums=2, difference=typical_difference)


def compare_scans(bench):
    compare(bench, "Height", 32, Peer.height, {"measure": "height"})
    compare(bench, "Position", 32, Peer.position, {"measure": "position"}, difference=typical_difference)
    compare(bench, "Width", 32, Peer.width, {"measure": "width"}, difference=typical_difference)
    compare(bench, "Mean over a divided baseline", 32, Peer.depth, {"correction": "divide"})


def run(bench):
    for bands in (8, 32, 35, 128, 400):
        compare_mean(bench, bands)
    for bands in (32, 400):
        compare_moments(bench, bands)
    compare_scans(bench)
    if not bench.gpu:
        for bands in (8, 32, 128, 400):
            compare(bench, "Mean, beside NumPy's own mean()", bands, lambda peer: peer.means()["NumPy"], {}, sums=1)
