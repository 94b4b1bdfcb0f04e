"""Each correction of a whole cube in memory, into a new one. Both sides answer with one band of it."""

from functools import cache, partial

import numpy as np
from bench import project
from cubes import spectra

BANDS = 500
BAND = 40
UNUSED = {"type": "absorbance", "enabled": False}  # Makes every other repeat an edit.


def median_of_five(xp, a, b, c, d, e):
    low, high = xp.maximum(xp.minimum(a, b), xp.minimum(c, d)), xp.minimum(xp.maximum(a, b), xp.maximum(c, d))
    return xp.maximum(xp.minimum(low, high), xp.minimum(xp.maximum(low, high), e))


def without_spikes(xp, y):
    padded = xp.concatenate([y[2:3], y[1:2], y, y[-2:-1], y[-3:-2]])
    taps = [padded[tap : tap + len(y)] for tap in range(5)]
    median = median_of_five(xp, *taps)
    spread = median_of_five(xp, *(abs(tap - median) for tap in taps))
    return xp.where(y - median > 6 * 1.4826 * xp.maximum(spread, spread.mean(0)), median, y)


def less_hull(values):
    import cv2

    x = np.arange(len(values), dtype=np.float32)
    rows = np.ascontiguousarray(values.reshape(len(x), -1).T)
    points = np.empty((len(x) + 2, 2), np.float32)
    points[:-2, 0], points[-2:] = x, [(x[0], 100), (x[-1], 100)]  # A lid, so that only the lower hull is found.
    for y in rows:
        points[:-2, 1] = y
        corners = np.sort(cv2.convexHull(points, returnPoints=False).ravel())[:-2]
        y -= np.interp(x, x[corners], y[corners])
    return rows.T


def penalty_diagonals(bands):
    second = np.diff(np.eye(bands), 2, axis=0)
    return [np.pad(np.diag(1e5 * second.T @ second, offset), (0, offset)) for offset in range(3)]


def less_baseline_by_scipy(values):
    from scipy.linalg import solveh_banded

    rows = values.reshape(len(values), -1).T.astype(float)
    penalty = np.array(penalty_diagonals(len(values)))
    for y in rows:
        weights = np.ones(len(y))
        for _ in range(10):
            system = penalty.copy()
            system[0] += weights
            baseline = solveh_banded(system, weights * y, True, True, lower=True, check_finite=False)
            weights = np.where(y > baseline, 0.01, 0.99)
        y -= baseline
    return rows.T


def less_baseline_at_once(xp, y):
    """LDLᵀ band by band for all pixels at once, in the double precision that the normal equations need."""
    middle, first, second = (diagonal.tolist() for diagonal in penalty_diagonals(len(y)))
    weights = xp.ones_like(y)
    for _ in range(10):
        # Two rows of zeros before the first band and after the last spare the loops their special cases.
        near, far, solved = ([0.0, 0.0] for _ in range(3))
        pivots = [1.0, 1.0]
        for band in range(len(y)):
            carried = near[-1] * pivots[-1]
            pivots.append(weights[band] + middle[band] - near[-1] * carried - far[-2] ** 2 * pivots[-2])
            solved.append(weights[band] * y[band] - near[-1] * solved[-1] - far[-2] * solved[-2])
            near.append((first[band] - far[-1] * carried) / pivots[-1])
            far.append(second[band] / pivots[-1])
        levels = [0.0, 0.0]
        for band in range(len(y) + 1, 1, -1):
            levels.append(solved[band] / pivots[band] - near[band] * levels[-1] - far[band] * levels[-2])
        baseline = xp.stack(levels[:1:-1])
        weights = xp.where(y > baseline, 0.01 * xp.ones_like(y[0]), 0.99)
    return y - baseline


def smoothers(bench, y):
    from scipy.signal import savgol_filter

    settings = {"window_length": 11, "polyorder": 2, "deriv": 2, "axis": 0}
    matrix = savgol_filter(np.eye(BANDS), **settings).astype(np.float32)
    taps, flat = matrix[5, :11], y.reshape(BANDS, -1)
    if bench.gpu:
        import torch

        weights, factors = torch.from_numpy(matrix).cuda(), taps.tolist()
        inside = torch.compile(lambda y: sum(factor * y[tap : tap + BANDS - 10] for tap, factor in enumerate(factors)))
        return {"PyTorch (product)": lambda: (weights @ flat)[BAND], "PyTorch": lambda: inside(flat)[BAND - 5]}
    import cv2

    def by_opencv():
        result = cv2.filter2D(flat, -1, taps[:, None].copy())
        result[:5], result[-5:] = matrix[:5, :11] @ flat[:11], matrix[-5:, -11:] @ flat[-11:]
        return result[BAND]

    return {"SciPy": lambda: savgol_filter(y, **settings)[BAND], "OpenCV": by_opencv}


def run(bench):
    if bench.gpu:
        import torch as xp
    else:
        xp = np
    name = "PyTorch" if bench.gpu else "NumPy"
    large, medium, little = ((2048, 1024), (512, 512), (192, 192)) if bench.gpu else ((512, 512), (64, 64), (192, 192))

    @cache
    def cube_of(size, stored):
        values = spectra(*size, BANDS)
        values += 0.5
        values[BAND, ::7, ::5] += 3
        if stored != "float32":
            np.rint(np.multiply(values, 5000, out=values), out=values)
        cube = bench.write_cube(f"to correct {size[0]} {stored}", values.astype(stored, copy=False))
        cube.values = values  # A peer would convert them just once.
        return cube

    def compare(job, correction, peers_of, size=large, tolerance=1e-5, stored=bench.kind.type, kept=1):
        """The new cube has the share `kept` of the values."""
        size = (67, 33) if bench.small else size
        job = f"{job}, {size[0]} x {size[1]} x {BANDS}" + (f" {stored}" if stored != "float32" else "")
        if not bench.wants(job):
            return
        cube = cube_of(size, stored)
        correction = correction(cube) if callable(correction) else correction
        projects = [project(corrections=[correction, *unused]) for unused in ([], [UNUSED])]
        peers = peers_of(cube.on_gpu if bench.gpu else cube.values, cube)
        bench.compare(
            job,
            partial(bench.ours, "correct", cube, projects, band=BAND),
            {key: lambda _, peer=peer: peer() for key, peer in peers.items()},
            tolerance=tolerance,
            bytes=cube.values.size * (np.dtype(stored).itemsize + 4 * kept),
        )

    def whole(function):
        fused = xp.compile(function, dynamic=False) if bench.gpu else function
        return lambda y, cube: {name: lambda: fused(y)[BAND]}

    @cache
    def scans_of(cube):
        scans = {"dark": 0.1 * cube.values[:, :3], "white": 9 * cube.values[:, :5]}
        return {key: bench.write_cube(f"{key} {cube.path.stem}", values) for key, values in scans.items()}

    def calibrators(y, cube):
        dark, white = (scan.on_gpu if bench.gpu else scan.values for scan in scans_of(cube).values())

        low = dark.mean(1)[:, None]  # Bandscope, too, keeps these from one edit to the next.
        gain = 1 / (white.mean(1)[:, None] - low)

        def calibrate(y):
            result = y - low
            result *= gain
            return result

        return whole(calibrate)(y, cube)

    def absorbance(y):
        result = xp.log10(y)
        result *= -1
        return result

    def binned(y):
        rows = y[:, : y.shape[1] // 2 * 2 : 2] + y[:, 1::2]
        return (rows[..., : y.shape[2] // 2 * 2 : 2] + rows[..., 1::2]) * 0.25

    def coarsely_binned(y):
        height, width = y.shape[1] // 4 * 4, y.shape[2] // 4 * 4
        bands = y[0::2, :height] + y[1::2, :height]
        rows = (bands[:, 0::4] + bands[:, 1::4]) + (bands[:, 2::4] + bands[:, 3::4])
        return sum(rows[..., column:width:4] for column in range(4)) * (1 / 32)

    def squares(y):
        return (y * y).sum(0) if bench.gpu else np.einsum("bij,bij->ij", y, y)

    def standardised(y):
        result = y - y.mean(0)
        result *= xp.sqrt((BANDS - 1) / squares(result))
        return result

    def by_area(y):
        size = abs(y)
        return y * (1 / (size.sum(0) - (size[0] + size[-1]) / 2))

    def baselines(y, cube):
        if bench.gpu:
            return {name: lambda: less_baseline_at_once(xp, y.double())[BAND]}
        return {
            name: lambda: less_baseline_at_once(np, y.astype(float))[BAND],
            "SciPy": lambda: less_baseline_by_scipy(y)[BAND],
        }

    def references(cube):
        return {"type": "dark-white"} | {key: scan.path for key, scan in scans_of(cube).items()}

    compare("Dark and white reference", references, calibrators)
    compare("Dark and white reference", references, calibrators, stored="uint16")
    compare("Absorbance", {"type": "absorbance"}, whole(absorbance))
    crop = {"type": "crop", "columns": [3, None], "rows": [2, None]}
    compare("Crop", crop, whole(lambda y: y[:, 2:, 3:].contiguous() if bench.gpu else y[:, 2:, 3:].copy()))
    compare("Bin 2 x 2", {"type": "bin", "columns": 2, "rows": 2}, whole(binned), kept=1 / 4)
    compare("Bin 4 x 4 x 2", {"type": "bin", "columns": 4, "rows": 4, "bands": 2}, whole(coarsely_binned), kept=1 / 32)
    derivative = {"type": "savitzky-golay", "derivative": 2}
    compare("Savitzky-Golay derivative, 11 points", derivative, lambda y, cube: smoothers(bench, y), tolerance=1e-4)
    compare("Vector normalisation", {"type": "normalise"}, whole(lambda y: y * (1 / xp.sqrt(squares(y)))))
    compare("Area normalisation", {"type": "normalise", "method": "area"}, whole(by_area))
    compare("SNV", {"type": "normalise", "method": "snv"}, whole(standardised))
    compare("Spike removal", {"type": "spikes"}, whole(partial(without_spikes, xp)), large if bench.gpu else little)
    hull = {"type": "rubber-band"}
    compare("Rubber band", hull, lambda y, cube: {"OpenCV": lambda: less_hull(cube.values)[BAND]}, little)
    compare("Asymmetric least squares", {"type": "asymmetric-least-squares"}, baselines, medium, tolerance=1e-4)
