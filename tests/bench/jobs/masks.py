"""Morphology, objects, and the spectra of regions."""

from functools import cache, partial

import numpy as np
from bench import project, share_that_differs
from jobs.step import torch_mask

SOURCE = [
    {"name": "map", "type": "metric", "window": [0, 0]},
    {"name": "start", "type": "mask", "source": "map", "range": [128, None]},
]


def disc(size):
    y, x = np.ogrid[-(size // 2) : size // 2 + 1, -(size // 2) : size // 2 + 1]
    return (4 * (x * x + y * y) <= size * size).view(np.uint8)


class Scene:
    """Smooth blobs of about `grain` pixels, with specks if it is `rough`: a map of bytes, and its upper values."""

    def __init__(self, bench, side, grain, rough, share):
        from scipy import ndimage

        width, height = (331, 217) if bench.small else (side, side)
        random = np.random.default_rng(side)
        coarse = random.standard_normal((height // grain + 2, width // grain + 2), np.float32)
        field = ndimage.zoom(coarse, grain, order=1)[:height, :width]
        field = field + np.float32(rough) * random.standard_normal(field.shape, np.float32)
        values = (128 + 40 * (field - np.quantile(field[::7, ::7], 1 - share))).clip(0, 255).astype(np.uint8)
        self.cube = bench.write_cube(f"scene_{side}_{grain}", values[None])
        self.values = values
        self.mask = (values >= 128).view(np.uint8)


def opencv(mask, element, *operations):
    """On a canvas with a margin, as Bandscope defines closing. The margin is added outside the timing."""
    import cv2

    margin = len(element)
    padded = np.pad(mask, margin)

    def run(variant):
        result = padded
        for operation in operations:
            result = cv2.morphologyEx(result, getattr(cv2, f"MORPH_{operation.upper()}"), element)
        return result[margin:-margin, margin:-margin]

    return run


def cupy_morphology(mask, element, *operations):
    import cupy
    from cupyx.scipy import ndimage

    margin = len(element)
    padded, structure = cupy.asarray(np.pad(mask, margin).view(bool)), cupy.asarray(element)
    functions = {"open": ndimage.binary_opening, "close": ndimage.binary_closing}

    def run(variant):
        result = padded
        for operation in operations:
            result = functions[operation](result, structure)
        return result[margin:-margin, margin:-margin]

    return run


def morphology_peers(bench, scene, element, *operations):
    if not bench.gpu:
        return {"OpenCV": opencv(scene.mask, element, *operations)}
    peers = {"CuPy": cupy_morphology(scene.mask, element, *operations)}
    if len(element) == 3:
        import torch

        fused, on_gpu = torch.compile(torch_mask, dynamic=False), torch.from_numpy(scene.mask).cuda()
        peers["PyTorch"] = lambda variant: fused(on_gpu, 1)
    return peers


def median_peers(bench, scene, size):
    if bench.gpu:
        import cupy
        from cupyx.scipy import ndimage

        mask = cupy.asarray(scene.mask, np.float32)
        return {"CuPy": lambda variant: ndimage.uniform_filter(mask, size, mode="constant") > 0.5}
    import cv2

    count = partial(cv2.boxFilter, scene.mask, -1, (size, size), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return {"OpenCV": lambda variant: count() > size * size // 2}


def label_peers(bench, scene):
    square = np.ones((3, 3), bool)
    if bench.gpu:
        import cupy
        from cupyx.scipy import ndimage

        mask = cupy.asarray(scene.mask)
        return {"CuPy": lambda variant: ndimage.label(mask, square)[0]}
    import cv2

    return {"OpenCV": lambda variant: cv2.connectedComponents(scene.mask)[1]}


def partitions_differ(ours, theirs):
    """Labels may come in another order, but each of ours must go with just one of theirs."""
    pairs = len(np.unique(ours * (theirs.max() + 1) + theirs))
    return float(not pairs == len(np.unique(ours)) == len(np.unique(theirs)))


def topologies_differ(shape):
    """Skeletons of different algorithms share their objects and holes, and not their pixels."""
    from scipy import ndimage

    def topology(pixels):
        mask = np.pad(pixels.reshape(shape) > 0, 1)
        return ndimage.label(mask, np.ones((3, 3)))[1], ndimage.label(~mask)[1]

    return lambda ours, theirs: float(topology(ours) != topology(theirs))


def skeleton_peers(scene):
    from skimage.morphology import skeletonize

    return {"scikit-image": lambda variant: skeletonize(scene.mask.view(bool))}


def fill_peers(bench, scene):
    if bench.gpu:
        import cupy
        from cupyx.scipy import ndimage

        off = cupy.asarray(np.pad(scene.mask, 1) == 0)

        def by_labels(variant):
            labels = ndimage.label(off)[0]
            return (labels != labels[0, 0])[1:-1, 1:-1]

        return {"CuPy": by_labels}
    import cv2

    return {"OpenCV": lambda variant: cv2.floodFill(np.pad(scene.mask, 1), None, (0, 0), 2)[1][1:-1, 1:-1] != 2}


def table_peers(scene):
    """Without skeletons and calipers, for which neither library has a call that serves all objects at once."""
    import cv2

    def run(variant):
        _, labels, stats, _ = cv2.connectedComponentsWithStatsWithAlgorithm(scene.mask, 8, cv2.CV_32S, cv2.CCL_WU)
        return np.bincount(labels.ravel(), scene.values.ravel())[1:] / stats[1:, cv2.CC_STAT_AREA]

    return {"OpenCV (area, centre and mean only)": run}


def compare_region(bench, share):
    job = f"Mean and deviation spectra of an ellipse, {share:.0%} of the image"
    if not bench.wants(job):
        return
    bands, height, width = bench.cube.values.shape
    size = np.array([width, height]) * np.sqrt(4 * share / np.pi)
    corners = [np.array([1.3, 2.1]) + shift for shift in range(2)]
    y, x = np.mgrid[:height, :width] + 0.5
    inside = [np.hypot(2 * (x - left) / size[0] - 1, 2 * (y - top) / size[1] - 1) <= 1 for left, top in corners]
    pixels = [np.flatnonzero(mask) for mask in inside]
    if bench.gpu:
        import torch

        values, pixels = bench.cube.on_gpu.reshape(bands, -1), [torch.from_numpy(some).cuda() for some in pixels]

        def all_at_once(variant):
            taken = values[:, pixels[variant]]
            if not bench.kind.no_data:
                return torch.stack(torch.std_mean(taken, 1, correction=0)).cpu()[1]
            means = taken.nanmean(1)
            return torch.stack([taken.sub_(means[:, None]).square_().nanmean(1).sqrt(), means]).cpu()[1]

        peers = {"PyTorch": all_at_once}
    else:

        def band_by_band(variant):
            means, deviations = np.empty(bands), np.empty(bands)
            for band, plane in enumerate(bench.cube.values.reshape(bands, -1)):
                taken = plane.take(pixels[variant])
                taken = taken[~np.isnan(taken)] if bench.kind.no_data else taken
                means[band] = taken.mean()
                taken -= np.float32(means[band])
                deviations[band] = np.sqrt(np.einsum("i,i", taken, taken) / taken.size)
            return means

        peers = {"NumPy": band_by_band}
    region = {"name": "r", "type": "region", "shape": "ellipse"}
    projects = [project(region | {"points": [corner.tolist(), (corner + size).tolist()]}) for corner in corners]
    ours = partial(bench.ours, "region-spectra", bench.cube, projects, layer="r")
    bench.compare(job, ours, peers, len(corners), bytes=len(pixels[0]) * bands * np.dtype(bench.kind.type).itemsize)


def run(bench):
    scenes = {
        "large": (8192, 40, 0.1, 0.5),
        "specks": (2048, 40, 0.1, 0.5),
        "blobs": (2048, 64, 0, 0.5),
        "particles": (2048, 2, 0, 0.2),
    }
    scene_of = cache(lambda name: Scene(bench, *scenes[name]))

    def compare(job, name, layer, peers_of, difference=lambda scene: share_that_differs):
        if bench.wants(job):
            scene = scene_of(name)
            projects = [project(*SOURCE, {"name": "m", "type": "mask", "source": "start"} | layer)]
            ours = partial(bench.ours, "evaluate", scene.cube, projects, layer="m")
            bench.compare(job, ours, peers_of(scene), tolerance=0, difference=difference(scene))

    def compare_morphology(job, name, shape, size, *operations):
        element = disc(size) if shape == "disc" else np.ones((size, size), np.uint8)
        steps = [{"op": operation, "element": shape, "size": size} for operation in operations]
        compare(job, name, {"steps": steps}, lambda scene: morphology_peers(bench, scene, element, *operations))

    compare_morphology("Opening and closing, 3 x 3, 8192²", "large", "square", 3, "open", "close")
    compare_morphology("Opening and closing, 3 x 3, 2048²", "specks", "square", 3, "open", "close")
    for shape, size in (("disc", 7), ("disc", 31), ("square", 31)):
        compare_morphology(f"Closing, {shape} of {size}, 2048²", "specks", shape, size, "close")
    for size in (3, 15):
        steps = [{"op": "median", "size": size}]
        compare(f"Median, square of {size}, 2048²", "specks", {"steps": steps}, partial(median_peers, bench, size=size))
    compare("Fill holes, 2048²", "specks", {"steps": [{"op": "fill-holes"}]}, partial(fill_peers, bench))
    labels = {"type": "objects"}
    compare("Label objects, 2048²", "specks", labels, partial(label_peers, bench), lambda scene: partitions_differ)
    for share in (0.01, 0.5):
        compare_region(bench, share)

    # The peers of these two run on the CPU only.
    thin = {"steps": [{"op": "skeleton"}]}
    compare("Skeleton, 2048²", "blobs", thin, skeleton_peers, lambda scene: topologies_differ(scene.mask.shape))

    job = "Table of about 100,000 objects, 2048²"
    if bench.wants(job):
        scene = scene_of("particles")
        ours = partial(bench.ours, "objects", scene.cube, [project(*SOURCE)], layer="start", column="mean map")
        bench.compare(job, ours, table_peers(scene))
