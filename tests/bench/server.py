"""Bandscope's side of the benchmark: the program bandscope_bench, which times the actions of actions/."""

import json
import os
import subprocess
from dataclasses import dataclass

import numpy as np


@dataclass
class Timed:
    seconds: float
    answer: object  # Of variant 0.


class Server:
    """`folder` takes its answers. It may use the first `cores` cores; by default, all."""

    def __init__(self, programs, device, folder, cores=None):
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        command = ["taskset", "--cpu-list", allowed, programs / "bandscope_bench", device]
        self._answer = folder / "answer"
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        hello = self._ask({})
        self.gpu = hello["gpu"]
        self.device_name = hello["device"]

    def close(self):
        self._process.communicate()

    def _ask(self, request):
        print(json.dumps(request, default=str), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline() or '{"error": "bandscope_bench has ended"}')
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply

    def time(self, action, cube=None, projects=(), variants=None, **arguments):
        """The "layer" action needs two or more projects, so that each is an edit."""
        request = {"action": action, "projects": list(projects), "answer": self._answer, **arguments}
        request |= {"cube": cube.path if cube else "", "variants": variants or max(len(projects), 1)}
        return Timed(self._ask(request)["seconds"], np.fromfile(self._answer, np.float32))
