"""What one mouse movement costs, and the density that is part of it."""

from functools import partial

import numpy as np
from bench import project, share_that_differs
from jobs.metrics import STARTS, Peer, bytes_of, linear_bytes, metric, with_baseline

BINS, CELLS = 2048, 256
PERCENTILES = [0.001, 0.02, 0.25, 0.75, 0.98, 0.999]


def half_width(deviation, quantiles, count):
    return 2.5 * 1.06 * min(deviation, (quantiles[3] - quantiles[2]) / 1.34) * count**-0.2


def smoothed(histogram, low, high, reach):
    """The Epanechnikov density at the centres of the cells."""
    step = BINS // CELLS
    reach = max(reach * BINS / (high - low), step)
    offsets = np.arange(-np.ceil(reach), np.ceil(reach)) + 0.5
    taps = np.maximum(1 - (offsets / reach) ** 2, 0)
    cells = np.convolve(histogram, taps, "same") / np.convolve(np.ones(BINS), taps, "same")
    cells = cells[step // 2 :: step]
    return cells / (cells.sum() * (high - low) / CELLS)


def numpy_density(values):
    # A sort with vector instructions is quicker than np.quantile, and gives the histogram too.
    ordered = np.sort(values, axis=None)
    ordered = ordered[: np.searchsorted(ordered, np.float32(np.inf))]
    quantiles = ordered[(np.array(PERCENTILES) * (ordered.size - 1)).round().astype(int)]
    core = ordered[ordered.size // 1000 : -(ordered.size // 1000)]
    reach = half_width(core.std(), quantiles, core.size)
    low, high = float(quantiles[0] - reach), float(quantiles[-1] + reach)
    edges = np.linspace(low, high, BINS + 1, dtype=np.float32)
    return smoothed(np.diff(np.searchsorted(ordered, edges)), low, high, reach)


def kdepy_density(values):
    from KDEpy import FFTKDE

    quantiles = np.quantile(values, PERCENTILES)
    core = values[(values >= quantiles[0]) & (values <= quantiles[-1])]
    reach = half_width(core.std(), quantiles, core.size)
    low, high = quantiles[0] - reach, quantiles[-1] + reach
    step = BINS // CELLS
    grid = np.linspace(low, high, BINS + 1)
    kept = values[(values > grid[0] + 1e-6) & (values < grid[-1] - 1e-6)]
    return FFTKDE(kernel="epa", bw=reach / np.sqrt(5)).fit(kept).evaluate(grid)[step // 2 :: step]


def torch_density(values, no_data=False):
    import torch

    values = values[~values.isnan()] if no_data else values
    ordered = values.ravel().sort().values
    count = ordered.numel()
    ranks = [round(share * (count - 1)) for share in PERCENTILES]
    core = ordered[ranks[0] : ranks[-1]]
    *quantiles, deviation = torch.stack([*(ordered[rank] for rank in ranks), core.std()]).tolist()
    reach = half_width(deviation, quantiles, core.numel())
    low, high = quantiles[0] - reach, quantiles[-1] + reach
    return smoothed(torch.histc(values, BINS, low, high).cpu().numpy(), low, high, reach)


def opencv_mask(ratio, threshold):
    import cv2

    square = np.ones((3, 3), np.uint8)
    border = {"borderType": cv2.BORDER_CONSTANT, "borderValue": 0}
    opened = cv2.morphologyEx((ratio >= threshold).view(np.uint8), cv2.MORPH_OPEN, square, **border)
    return cv2.morphologyEx(np.pad(opened, 1), cv2.MORPH_CLOSE, square, **border)[1:-1, 1:-1]


def torch_mask(ratio, threshold):
    from torch.nn.functional import pad

    def across(mask, join):
        rows = join(join(mask[:, :-2], mask[:, 1:-1]), mask[:, 2:])
        return join(join(rows[:-2], rows[1:-1]), rows[2:])

    mask = pad(ratio >= threshold, (4, 4, 4, 4))
    for join in (mask.__class__.__and__, mask.__class__.__or__, mask.__class__.__or__, mask.__class__.__and__):
        mask = across(mask, join)
    return mask


def step_request(cube, bands, threshold):
    layers = [
        {"name": "r", "type": "metric", "window": [cube.axis[140], cube.axis[171]]},
        {"name": "k", "type": "mask", "source": "m", "range": [threshold, None]}
        | {"steps": [{"op": "open"}, {"op": "close"}]},
    ]
    projects = [project(metric(cube, start, bands, reference="r"), *layers) for start in STARTS]
    return {"action": "layer", "projects": projects, "layer": "k", "density": "m", "idle": True}


def compare_step(bench, bands):
    job = f"Step, {bands} bands"
    if not bench.wants(job):
        return
    cube, peer = bench.cube, Peer(bench, bands)
    shape = cube.values.shape[1:]
    reference = peer.values[140:172].mean(0)
    mean = peer.product(lambda x: np.full(len(x), 1 / len(x)))
    threshold = float(peer.xp.nanmean(mean(0) / reference))
    divide = peer.fused(lambda mean, reference: peer.xp.where(reference > 0.001, mean / reference, np.nan))
    density = partial(torch_density, no_data=bench.kind.no_data) if bench.gpu else numpy_density
    mask = peer.fused(torch_mask) if bench.gpu else opencv_mask

    def step(variant):
        ratio = divide(mean(variant), reference).reshape(shape)
        result = mask(ratio, threshold)
        density(ratio)
        return result

    ours = partial(bench.ours, cube=cube, **step_request(cube, bands, threshold))
    name = "PyTorch" if bench.gpu else "NumPy with OpenCV"
    moved = linear_bytes(bench, bands, maps=2)
    bench.compare(job, ours, {name: step}, len(STARTS), tolerance=1e-4, difference=share_that_differs, bytes=moved)


def compare_shared_reference(bench, layers=50):
    """An edit of the reference, which reaches every layer."""
    job = f"{layers} means of 32 bands over one reference, which is edited"
    if not bench.wants(job):
        return
    cube, peer = bench.cube, Peer(bench, 32)
    starts = np.linspace(0, len(cube.axis) - 32, layers).astype(int)
    weights = np.zeros((layers, len(cube.axis)), np.float32)
    for row, start in zip(weights, starts, strict=True):
        row[start : start + 32] = with_baseline(np.full(32, 1 / 32), cube.axis[start : start + 32])
    means = peer.constant(weights) @ peer.values  # An expert would keep them, and only divide again.
    divide = peer.fused(lambda means, reference: means * peer.xp.where(reference > 0.001, 1 / reference, np.nan))

    others = [metric(cube, start, 32, name=f"m{start}", reference="r", epsilon=0.001) for start in starts]
    projects = [project(metric(cube, start, 32, name="r", baseline=[]), *others) for start in STARTS]
    ours = partial(bench.ours, "layers", cube, projects, layer=others[-1]["name"], idle=True)
    peers = {peer.name: lambda variant: divide(means, peer.window(variant).mean(0))[-1]}
    bench.compare(job, ours, peers, len(STARTS), bytes=layers * bytes_of(bench, 0, maps=2))


def compare_densities(bench):
    whole, plain = "Limits, histogram and density of a map", f"Histogram of a map, {BINS} bins"
    if not bench.wants(whole) and not bench.wants(plain):
        return
    mean = Peer(bench, 32).product(lambda x: np.full(len(x), 1 / len(x)))
    maps = [mean(variant) for variant in range(len(STARTS))]
    projects = [project(metric(bench.cube, start, 32)) for start in STARTS]

    def compare(job, peers, action, **arguments):
        peers = {name: lambda variant, peer=peer: peer(maps[variant]) for name, peer in peers.items()}
        ours = partial(bench.ours, action, bench.cube, projects, layer="m", **arguments)
        bench.compare(job, ours, peers, len(STARTS), tolerance=0.02)

    low, high = -2.0, 2.0
    if bench.gpu:
        densities, counters = {"PyTorch": torch_density}, {"PyTorch": lambda values: values.histc(BINS, low, high)}
    else:
        import cv2

        densities = {"NumPy": numpy_density, "KDEpy": kdepy_density}
        rows = bench.cube.values.shape[1]
        counters = {"OpenCV": lambda values: cv2.calcHist([values.reshape(rows, -1)], [0], None, [BINS], [low, high])}
    compare(whole, densities, "density")
    compare(plain, counters, "histogram", range=[low, high])


def run(bench):
    for bands in (8, 32, 35, 128, 400):
        compare_step(bench, bands)
    compare_shared_reference(bench)
    compare_densities(bench)
