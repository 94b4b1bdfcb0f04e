"""Formulas over bands of the standard cube."""

import re
from functools import partial

import numpy as np
from bench import project

STARTS = [3 + 61 * variant for variant in range(8)]
# Each is written so that Bandscope, NumPy, numexpr and PyTorch all read it.
FORMULAS = {
    "NDVI": "(a - b) / (a + b)",
    "with a condition, a root and a logarithm": "where(a > b, sqrt(a**2 + c**2), log(1 + abs(b * c)) - 0.5 * d)",
}


def compare_formula(bench, job, formula):
    cube = bench.cube
    values = cube.on_gpu if bench.gpu else cube.values
    bands = [{name: start + 10 * index for index, name in enumerate("abcd")} for start in STARTS]
    planes = [{name: values[band] for name, band in chosen.items()} for chosen in bands]

    def as_function(xp):
        functions = {name: getattr(xp, name) for name in ("abs", "where", "sqrt", "log")}
        return eval(f"lambda a, b, c, d: {formula}", functions)

    if bench.gpu:
        import torch

        fused = torch.compile(as_function(torch), dynamic=False)
        peers = {"PyTorch": lambda variant: fused(**planes[variant])}
    else:
        import numexpr

        plain = as_function(np)
        peers = {
            "NumPy": lambda variant: plain(**planes[variant]),
            "numexpr": lambda variant: numexpr.evaluate(formula, planes[variant]),
        }

    def project_of(chosen):
        text = re.sub(r"\b[abcd]\b", lambda name: f"band({cube.axis[chosen[name[0]]]})", formula)
        return project({"name": "f", "type": "formula", "formula": text})

    ours = partial(bench.ours, "layer", cube, [project_of(chosen) for chosen in bands], layer="f")
    read = len(set(re.findall(r"\b[abcd]\b", formula))) * np.dtype(bench.kind.type).itemsize
    bench.compare(job, ours, peers, len(STARTS), tolerance=1e-5, bytes=(read + 4) * cube.values[0].size)


def run(bench):
    for name, formula in FORMULAS.items():
        if bench.wants(job := f"Formula, {name}"):
            compare_formula(bench, job, formula)
