"""What the jobs in jobs/ are written with: Bandscope's side, the peers' side, and the row that compares them."""

import os
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np
from cubes import Cube, Kind, cube_of_kind
from server import Server, Timed

HEADER = ["Job", "Bandscope", "Fastest peer", "Ratio", "Bandwidth", "Difference", "Area"]


def project(*layers, **keys):
    return {"bandscope": 1, "layers": list(layers), **keys}


def relative_difference(ours, theirs):
    """The greatest difference over the largest magnitude; infinite unless both have their gaps in the same places."""
    if ours.size != theirs.size or not np.array_equal(np.isnan(ours), np.isnan(theirs)):
        return np.inf
    return np.nanmax(np.abs(ours - theirs)) / max(np.nanmax(np.abs(theirs)), 1e-30)


def share_that_differs(ours, theirs):
    """For masks and labels, where rounding may tip a few pixels."""
    return np.mean(ours != theirs) if ours.size == theirs.size else np.inf


def flat(answer):
    if hasattr(answer, "cpu"):
        answer = answer.cpu()
    elif hasattr(answer, "get"):
        answer = answer.get()
    return np.asarray(answer, np.float64).ravel()


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.0f} µs"


def print_row(cells):
    print("| " + " | ".join(cells) + " |", flush=True)


class Bench:
    """`gpu` and `small` say what to run on; `folder` takes temporary files; `program` is bandscope itself.

    `ours` times an action in Bandscope: see Server.time.
    """

    def __init__(self, programs, device, small, only, folder, kind):
        self.area = ""
        self.small = small
        self.folder = folder
        self.program = programs / "bandscope"
        self.failures = 0
        self._only = re.compile(only, re.IGNORECASE)
        server = Server(programs, device, folder)
        self.ours, self.close = server.time, server.close
        self.gpu, self.device_name = server.gpu, server.device_name
        self.device = "cuda" if self.gpu else "cpu"
        standard = (131, 97, 500) if small else (2048, 2048, 500) if self.gpu else (1024, 1024, 500)
        self.kind: Kind = replace(kind, shape=kind.shape or standard)
        self._suffix = ""

    @cached_property
    def cube(self):
        """The cube that most jobs use."""
        return cube_of_kind(self.folder, self.kind)

    @contextmanager
    def other_cube(self, **changes):
        """Inside, `cube` is of another kind, which each row names."""
        kind, cube = self.kind, vars(self).pop("cube", None)
        self.kind = replace(kind, **changes)
        self._suffix = f", {self.kind}"
        if self.gpu:
            import torch

            torch.compiler.reset()  # It compiles a function for only a few shapes.
        try:
            yield
        finally:
            if other := vars(self).pop("cube", None):
                other.path.with_suffix(".img").unlink()
            self.kind, self._suffix = kind, ""
            if cube:
                self.cube = cube

    @cached_property
    def bandwidth(self):
        """The bytes a second of the faster of a read and a copy, each of more than any cache holds."""
        if self.gpu:
            import torch

            source = torch.rand(2**28, device="cuda")
            target = torch.empty_like(source)
            read, copy = source.max, lambda: target.copy_(source)[:1]
        else:
            source = np.random.default_rng(1).random(2**27, np.float32)
            target = np.empty_like(source)
            pieces = list(zip(*(np.array_split(whole, os.cpu_count()) for whole in (target, source)), strict=True))
            pool = ThreadPoolExecutor()
            read = lambda: list(pool.map(lambda piece: piece[1].max(), pieces))  # noqa: E731
            copy = lambda: len(list(pool.map(lambda piece: np.copyto(*piece), pieces)))  # noqa: E731
        return source.nbytes * max(1 / self.time(lambda _: read()).seconds, 2 / self.time(lambda _: copy()).seconds)

    def write_cube(self, name, values, axis=None, interleave="bsq"):
        return Cube(self.folder / name, values, axis, interleave)

    def wants(self, job):
        return bool(self._only.search(job + self._suffix))

    def time(self, run, variants=1):
        """Times run(variant) by the same rule as `ours`, but a run of over two seconds only once."""

        def once(variant):
            start = time.perf_counter()
            answer = run(variant)
            if self.gpu:
                import torch

                torch.cuda.synchronize()
            return time.perf_counter() - start, answer

        _, answer = once(0)
        answer = flat(answer)
        seconds = []
        while not seconds or (sum(seconds) < 2 and len(seconds) < 3) or (sum(seconds) < 0.4 and len(seconds) < 400):
            seconds.append(once((len(seconds) + 1) % variants)[0])
        return Timed(statistics.median(seconds), answer)

    def compare(self, job, ours, peers, variants=1, tolerance=1e-4, difference=relative_difference, bytes=0):
        """Prints one row. ours() gives a Timed; each peer is a function of the variant that returns its answer.

        `bytes` is the least that the job must read and write, where memory could be what limits it.
        """
        if not self.wants(job):
            return
        mine = ours()
        timed = {name: run if isinstance(run, Timed) else self.time(run, variants) for name, run in peers.items()}
        worst = max(difference(flat(mine.answer), peer.answer) for peer in timed.values())
        agrees = worst <= tolerance
        self.failures += not agrees
        name, fastest = min(timed.items(), key=lambda item: item[1].seconds)
        cells = [job + self._suffix, duration(mine.seconds), f"{name} {duration(fastest.seconds)}"]
        cells.append(f"{fastest.seconds / mine.seconds:.1f}")
        cells.append(f"{100 * bytes / mine.seconds / self.bandwidth:.0f} %" if bytes else "")
        cells.append((f"{worst:.0e}" if worst else "0") + ("" if agrees else " DISAGREES"))
        print_row([*cells, self.area])
