"""Formulas over bands of the standard cube."""

import re
from functools import partial

import numpy as np
from bench import project

# Each is written so that Bandscope, NumPy, numexpr and PyTorch all read it.
FORMULAS = {
    "NDVI": "(a - b) / (a + b)",
    "with a condition, a root and a logarithm": "where(a > b, sqrt(a**2 + c**2), log(1 + abs(b * c)) - 0.5 * d)",
}


def compare_formula(bench, job, formula):
    cube = bench.cube
    values = cube.on_gpu if bench.gpu else cube.values
    starts = np.linspace(3, len(cube.axis) - 40, 8).astype(int).tolist()
    bands = [{name: start + 10 * index for index, name in enumerate("abcd")} for start in starts]
    planes = [{name: values[band] for name, band in chosen.items()} for chosen in bands]

    # To the peers, a condition on NaN is false.
    theirs = f"where(a == a, {formula}, a)" if bench.kind.no_data and "where" in formula else formula

    def as_function(xp):
        functions = {name: getattr(xp, name) for name in ("abs", "where", "sqrt", "log")}
        return eval(f"lambda a, b, c, d: {theirs}", functions)

    if bench.gpu:
        import torch

        fused = torch.compile(as_function(torch), dynamic=False)
        peers = {"PyTorch": lambda variant: fused(**planes[variant])}
    else:
        import numexpr

        plain = as_function(np)
        peers = {
            "NumPy": lambda variant: plain(**planes[variant]),
            "numexpr": lambda variant: numexpr.evaluate(theirs, planes[variant]),
        }

    def project_of(chosen):
        text = re.sub(r"\b[abcd]\b", lambda name: f"band({cube.axis[chosen[name[0]]]})", formula)
        return project({"name": "f", "type": "formula", "formula": text})

    ours = partial(bench.ours, "layer", cube, [project_of(chosen) for chosen in bands], layer="f")
    read = len(set(re.findall(r"\b[abcd]\b", formula))) * np.dtype(bench.kind.type).itemsize
    bench.compare(job, ours, peers, len(starts), tolerance=1e-5, bytes=(read + 4) * cube.values[0].size)


def run(bench):
    for name, formula in FORMULAS.items():
        if bench.wants(job := f"Formula, {name}"):
            compare_formula(bench, job, formula)
