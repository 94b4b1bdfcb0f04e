"""Similarity, components and classes. The peers are Spectral Python and scikit-learn, or PyTorch on a GPU."""

from functools import partial

import numpy as np
from bench import project, relative_difference, share_that_differs

COMPONENTS = CLASSES = 8
SUBSTANCES = 3  # The later components are noise, whose directions rounding decides.
FEATURE_BANDS = range(9, 500, 62)


def places_in(cube):
    """Of nine pixels that have a value in every band."""
    _, height, width = cube.values.shape
    places = ((width - 5 - 3 * i, height - 7 - 2 * i) for i in range(30))
    return [(x, y) for x, y in places if not np.isnan(cube.values[:, y, x]).any()][:9]


class Arrays:
    """The same expert's code for NumPy and PyTorch, on a matrix with a row for each band."""

    def __init__(self, bench):
        self.name, self.xp, self.cube = "NumPy", np, bench.cube.values
        if bench.gpu:
            import torch

            self.name, self.xp, self.cube = "PyTorch", torch, bench.cube.on_gpu
        self.matrix = self.cube.reshape(len(self.cube), -1)
        self.places, self.no_data = places_in(bench.cube), bench.kind.no_data

    def cast(self, array, dtype):
        return self.xp.asarray(array, dtype=dtype)

    def lengths(self, matrix):
        return (
            np.sqrt(np.einsum("bp,bp->p", matrix, matrix))
            if self.xp is np
            else self.xp.linalg.vector_norm(matrix, dim=0)
        )

    def references(self, variant, count):
        return self.xp.stack([self.cube[:, y, x] for x, y in self.places[variant:][:count]])

    def directions(self, variant, count):
        references = self.references(variant, count)
        return references / self.lengths(references.T)[:, None]

    def angles(self, variant, count):
        return self.xp.arccos((self.directions(variant, count) @ self.matrix / self.lengths(self.matrix)).clip(-1, 1))

    def correlations(self, variant, count):
        references = self.references(variant, count)
        references -= references.mean(1)[:, None]
        references /= self.lengths(references.T)[:, None]
        products = self.xp.concatenate([references, self.xp.ones_like(references[:1])]) @ self.matrix
        return products[:-1] / self.xp.sqrt(self.lengths(self.matrix) ** 2 - products[-1] ** 2 / len(self.matrix))

    def covariance(self, matrix):
        centred = matrix - matrix.mean(1)[:, None]
        return centred, self.cast(centred @ centred.T, self.xp.float64) / (matrix.shape[1] - 1)

    def scores(self, centred, covariance, whitening=None):
        whitened = covariance if whitening is None else whitening @ covariance @ whitening.T
        weights = self.xp.linalg.eigh(whitened)[1].T[list(range(-1, -1 - COMPONENTS, -1))]
        return self.cast(weights if whitening is None else weights @ whitening, self.xp.float32) @ centred

    def pca(self, _):
        if not self.no_data:
            return self.scores(*self.covariance(self.matrix))
        complete = self.matrix[:, ~self.xp.isnan(self.matrix.sum(0))]
        return self.scores(self.matrix - complete.mean(1)[:, None], self.covariance(complete)[1])

    def mnf(self, _):
        differences = (self.cube[:, 1:, 1:] - self.cube[:, :-1, :-1]).reshape(len(self.cube), -1)
        noise = self.covariance(differences)[1] / 2
        del differences
        return self.scores(*self.covariance(self.matrix), self.xp.linalg.inv(self.xp.linalg.cholesky(noise)))


def torch_k_means(matrix, _):
    """k-means++ and Lloyd's rounds, to scikit-learn's tolerance."""
    import torch

    torch.manual_seed(0)
    squares = torch.linalg.vector_norm(matrix, dim=0) ** 2
    centres, least = matrix[:, :1].T, torch.full_like(squares, torch.inf)
    while len(centres) < CLASSES:
        least = least.minimum(squares - 2 * centres[-1] @ matrix + centres[-1].square().sum()).clamp(min=0)
        centres = torch.cat([centres, matrix[:, torch.multinomial(least, 1)].T])
    tolerance = 1e-4 * matrix.var(1).mean()
    for _ in range(100):
        labels = torch.addmm(centres.square().sum(1, keepdim=True), centres, matrix, alpha=-2).argmin(0)
        members = (labels == torch.arange(CLASSES, device=matrix.device)[:, None]).float()
        before, centres = centres, members @ matrix.T / members.sum(1, keepdim=True).clamp(min=1)
        if (centres - before).square().sum() <= tolerance:
            break
    return labels


def torch_classes(features, trains, _):
    import torch

    costs = []
    for pixels in trains:
        own = features[:, pixels].double()
        factor = torch.linalg.cholesky_ex(own.cov(correction=0))[0]
        whitening = torch.linalg.inv_ex(factor)[0].float()
        whitened = torch.addmm(-whitening @ own.mean(1, keepdim=True).float(), whitening, features)
        costs.append(whitened.square().sum(0) + 2 * factor.diagonal().log().sum().float())
    return torch.stack(costs).argmin(0) + 1


def cosine_difference(ours, theirs):
    """The peers' arccosine of a float is coarse at small angles."""
    return relative_difference(np.cos(ours), np.cos(theirs))


def substances_difference(ours, theirs):
    ours, theirs = (scores.reshape(COMPONENTS, -1)[:SUBSTANCES] for scores in (ours, theirs))
    return relative_difference(ours, theirs * np.sign(np.nansum(ours * theirs, 1, keepdims=True)))


def excess_inertia(values, ours, theirs):
    """Starts differ, so the classes do too. This is how much looser ours are, on every 37th pixel."""
    spectra = values.reshape(len(values), -1)[:, ::37].T.astype(float)

    def inertia(labels):
        return sum(spectra[labels == label].var(0).sum() * np.sum(labels == label) for label in np.unique(labels))

    return max(inertia(ours[::37]) / inertia(theirs[::37]) - 1, 0)


def compare(bench, job, layers, peers, variants=1, inputs=(), reads=0, maps=0, **options):
    """`layers` are the last layers of two projects. The job takes at least `reads` of the cube, and writes `maps`."""
    if bench.wants(job):
        projects = [project(*inputs, {"name": "last", **layer}) for layer in layers]
        width, height, bands = bench.kind.shape
        least = width * height * (reads * bands * np.dtype(bench.kind.type).itemsize + 4 * maps)
        ours = partial(bench.ours, "layer", bench.cube, projects, layer="last")
        bench.compare(job, ours, peers(), variants, bytes=least, **options)


def refitted(**layer):
    """Without a mask this key changes nothing, but it is an edit."""
    return [layer | {"everywhere": everywhere} for everywhere in (False, True)]


def angle_peers(bench, count):
    arrays = Arrays(bench)
    peers = {arrays.name: partial(arrays.angles, count=count)}
    if bench.gpu:
        import torch

        @torch.compile(dynamic=False)
        def in_one_read(directions, matrix):
            products = torch.stack([(direction[:, None] * matrix).sum(0) for direction in directions])
            return torch.arccos((products * matrix.square().sum(0).rsqrt()).clip(-1, 1))

        peers["torch.compile"] = lambda variant: in_one_read(arrays.directions(variant, count), arrays.matrix)
    elif not bench.kind.no_data:
        from spectral import spectral_angles

        image = arrays.cube.transpose(1, 2, 0)
        peers["Spectral Python"] = lambda variant: spectral_angles(image, arrays.references(variant, count)).transpose(
            2, 0, 1
        )
    return peers


def correlation_peers(bench):
    arrays = Arrays(bench)
    return {arrays.name: partial(arrays.correlations, count=1)}


def pca_peers(bench):
    arrays = Arrays(bench)
    if bench.gpu or bench.kind.no_data:
        return {arrays.name: arrays.pca}
    from sklearn.decomposition import PCA

    return {"scikit-learn": lambda _: PCA(COMPONENTS, svd_solver="covariance_eigh").fit_transform(arrays.matrix.T).T}


def mnf_peers(bench):
    """Spectral Python does the same on copies in double precision, at several times the cube's memory."""
    arrays = Arrays(bench)
    return {arrays.name: arrays.mnf}


def k_means_peers(bench):
    arrays = Arrays(bench)
    if bench.gpu:
        return {arrays.name: partial(torch_k_means, arrays.matrix)}
    from sklearn.cluster import KMeans

    spectra = np.ascontiguousarray(arrays.matrix.T)
    return {"scikit-learn": lambda _: KMeans(CLASSES, n_init=1, max_iter=100, random_state=0).fit_predict(spectra)}


def class_peers(bench, marks):
    y, x = np.indices(marks.shape)
    marks = np.where((x + y) % 2 == 0, marks, 0).ravel()
    features = Arrays(bench).matrix[list(FEATURE_BANDS)]
    if bench.gpu:
        import torch

        trains = [torch.from_numpy(np.flatnonzero(marks == label)).cuda() for label in range(1, marks.max() + 1)]
        return {"PyTorch": partial(torch_classes, features, trains)}
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    values, trains = np.ascontiguousarray(features.T), np.flatnonzero(marks)
    model = QuadraticDiscriminantAnalysis(priors=np.full(marks.max(), 1 / marks.max()), tol=0)
    return {"scikit-learn": lambda _: model.fit(values[trains], marks[trains]).predict(values)}


def compare_classes(bench, job):
    cube = bench.cube
    marks = np.zeros(cube.values.shape[1:], int)
    side = len(marks) // 10
    inputs = [{"name": f"band {band}", "type": "band", "position": cube.axis[band]} for band in FEATURE_BANDS]
    layer = {"type": "classes", "features": [band["name"] for band in inputs], "training": []}
    for label in range(1, 6):
        low, high = (2 * label - 2) * side, (2 * label - 1) * side
        marks[low:high, low:high] = label
        layer["training"].append(f"class {label}")
        inputs.append(
            {"name": f"class {label}", "type": "region", "shape": "rectangle", "points": [[low, low], [high, high]]}
        )
    layers = [layer, layer | {"regularisation": 1e-12}]
    compare(
        bench,
        job,
        layers,
        partial(class_peers, bench, marks),
        inputs=inputs,
        difference=share_that_differs,
        tolerance=1e-3,
    )


def compare_similarities(bench):
    jobs = {
        "Spectral angle to one spectrum": (1, "angle", partial(angle_peers, bench, 1), cosine_difference),
        "Spectral angle to 8 spectra": (8, "angle", partial(angle_peers, bench, 8), cosine_difference),
        "Correlation with one spectrum": (1, "correlation", partial(correlation_peers, bench), relative_difference),
    }
    for job, (count, measure, peers, difference) in jobs.items():
        if bench.wants(job):
            places = places_in(bench.cube)
            layers = [{"type": "similarity", "measure": measure, "pixels": places[first:][:count]} for first in (0, 1)]
            compare(bench, job, layers, peers, 2, reads=1, maps=count, difference=difference)


def compare_components(bench, kind):
    job, layers = f"{kind.upper()}, 8 components, fit and project", refitted(type=kind, components=COMPONENTS)
    peers = partial({"pca": pca_peers, "mnf": mnf_peers}[kind], bench)
    compare(bench, job, layers, peers, reads=2, maps=COMPONENTS, difference=substances_difference, tolerance=5e-3)


def run(bench):
    compare_similarities(bench)
    for kind in ("pca", "mnf"):
        compare_components(bench, kind)
    layers = refitted(type="k-means", classes=CLASSES)
    looser = lambda ours, theirs: excess_inertia(bench.cube.values, ours, theirs)  # noqa: E731
    compare(bench, "k-means, 8 classes", layers, partial(k_means_peers, bench), difference=looser, tolerance=0.03)
    if bench.wants(job := "Classes: train on 5 regions and 8 features, and paint"):
        compare_classes(bench, job)
