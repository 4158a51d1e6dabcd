"""Runs a binary on a device, over bytes: with spirule-run, clrun or wgpurun."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Sequence

HERE = Path(__file__).resolve().parent


class DeviceError(Exception):
    """Why a kernel did not run."""


class Aliased(bytes):
    """On Vulkan, the arguments that are given one such object are one memory."""


def npy(data: bytes, dtype: str = "u1", size: int = 1) -> bytes:
    header = repr({"descr": f"<{dtype}", "fortran_order": False, "shape": (len(data) // size,)})
    return b"\x93NUMPY\1\0\x76\0" + header.ljust(117).encode() + b"\n" + data


@dataclass
class Launch:
    """A run changes `bound`, `addressed` and `printed`."""

    binary: Path
    entry: str
    groups: Sequence[int]
    bound: dict[str, bytes]  # By SET.BINDING; under OpenCL, in the order of the parameters.
    addressed: list[bytes] = field(default_factory=list)  # Their addresses are pushed first.
    push: bytes = b""  # What follows the addresses; under OpenCL, further 32-bit parameters.
    printed: str = ""

    @staticmethod
    def by_position(
        binary: Path, entry: str, groups: Sequence[int], buffers: list[tuple[bytes, bool]],
        push: bytes
    ) -> Launch:
        """Buffer i is at binding i, unless it is marked as passed by address."""
        bound = {f"0.{i}": data for i, (data, address) in enumerate(buffers) if not address}
        return Launch(binary, entry, groups, bound, [d for d, address in buffers if address], push)

    def buffers(self) -> list[bytes]:
        """In the order that `by_position` took them."""
        addressed, count = iter(self.addressed), len(self.bound) + len(self.addressed)
        return [self.bound[f"0.{i}"] if f"0.{i}" in self.bound else next(addressed)
                for i in range(count)]


class Server:
    """One process that answers each line with a last line "ok" or "failed"."""

    def __init__(self, command: list[str | Path], scratch: Path, environment: dict[str, str]):
        self._command, self._environment = command, {**os.environ, **environment}
        self._scratch = scratch
        self._process: subprocess.Popen[str] | None = None

    def ask(self, *words: object) -> None:
        if self._process is None:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT, text=True, errors="replace", env=self._environment
            )
        assert self._process.stdin and self._process.stdout
        try:
            print(shlex.join(map(str, words)), file=self._process.stdin, flush=True)
        except BrokenPipeError:
            pass  # Its last words say why.
        said = []
        while (line := self._process.stdout.readline()) not in ("ok\n", "failed\n", ""):
            said.append(line)
        if line != "ok\n" or any("Validation Error" in text for text in said):
            self.close()
            why = "".join(said).strip() or "the driver crashed"
            raise DeviceError(f"did not run on the device: {why}")

    def close(self) -> None:
        if self._process:
            self._process.communicate()
        self._process = None


class Vulkan(Server):
    def __init__(self, build: Path, scratch: Path, **environment: str) -> None:
        device = os.environ.get("SPIRULE_TEST_DEVICE")
        command = [build / "bin/spirule-run", "--batch", "--timeout=60"]
        super().__init__(command + [f"--device={device}"] * bool(device), scratch, environment)
        self._compiler = build / "bin/spirule"
        self._reflected: tuple[bytes, dict] = b"", {}

    def _entry_point(self, launch: Launch) -> dict:
        if (binary := launch.binary.read_bytes()) != self._reflected[0]:
            command = [self._compiler, launch.binary, "-o", os.devnull, "--reflect=-"]
            entries = json.loads(subprocess.check_output(command))["entry_points"]
            self._reflected = binary, {entry["name"]: entry for entry in entries}
        return self._reflected[1][launch.entry]

    def _file(self, index: int, data: bytes, dtype: str = "u1", size: int = 1) -> Path:
        path = self._scratch / f"argument{index}.npy"
        path.write_bytes(npy(data, dtype, size))
        return path

    def run(self, launch: Launch) -> None:
        """A binary's arguments are the bindings that it uses, and then its push constants."""
        entry = self._entry_point(launch)
        slots = dict.fromkeys(f"{b['set']}.{b['binding']}" for b in entry["bindings"])
        files = [self._file(i, launch.bound[slot]) for i, slot in enumerate(slots)]
        results = [(launch.bound, slot, i) for i, slot in enumerate(slots)]
        pushed = bytes(8 * len(launch.addressed)) + launch.push
        for member in entry["push_constants"]:
            start, scalar = member["offset"], member["scalar"]
            if scalar == "address":
                results.append((launch.addressed, start // 8, len(files)))
                files.append(self._file(len(files), launch.addressed[start // 8]))
            else:
                size = int(scalar[1:]) // 8 if scalar else 1
                data = pushed[start : start + member["size"]]
                files.append(self._file(len(files), data, f"{scalar[:1] or 'u'}{size}", size))
        words: list[object] = list(files)
        firsts: dict[int, int] = {}  # By the identity of an Aliased.
        for holder, key, i in results:
            if isinstance(holder[key], Aliased) and firsts.setdefault(id(holder[key]), i) != i:
                words[i] = f"@{firsts[id(holder[key])]}"
        results = [result for result in results if words[result[2]] == files[result[2]]]
        self.ask(launch.binary, f"--entry={launch.entry}",
                 f"--groups={','.join(map(str, launch.groups))}", *words,
                 *(f"--save={i}={files[i]}" for _, _, i in results))
        # Also those that the binary leaves out.
        places = [(launch.bound, slot) for slot in launch.bound]
        places += [(launch.addressed, i) for i in range(len(launch.addressed))]
        results += [(h, k, firsts[id(h[k])]) for h, k in places if id(h[k]) in firsts]
        for holder, key, i in results:
            holder[key] = files[i].read_bytes()[-len(holder[key]) :]


class OpenCL(Server):
    def __init__(self, scratch: Path, **environment: str) -> None:
        environment["POCL_CACHE_DIR"] = str(scratch / "pocl")
        super().__init__([HERE / "clrun"], scratch, environment)

    def run(self, launch: Launch) -> None:
        files, shared = {}, {}
        for slot, data in launch.bound.items():
            file = self._scratch / f"argument{slot}.bin"
            files[slot] = shared.setdefault(id(data), file) if isinstance(data, Aliased) else file
        push, printed = self._scratch / "push.bin", self._scratch / "printed.txt"
        for slot, file in files.items():
            file.write_bytes(launch.bound[slot])
        push.write_bytes(launch.push)
        self.ask(launch.binary, launch.entry, *launch.groups, push, printed, *files.values())
        launch.bound = {slot: file.read_bytes() for slot, file in files.items()}
        launch.printed = printed.read_text()


class WebGPU(Server):
    """What would be pushed goes in the uniform buffer that follows the arguments."""

    def __init__(self, python: Path, build: Path, scratch: Path, **environment: str) -> None:
        super().__init__([python, HERE / "wgpurun"], scratch, environment)
        self._entry_point = Vulkan(build, scratch)._entry_point

    def run(self, launch: Launch) -> None:
        files, words = {}, []
        for binding in self._entry_point(launch)["bindings"]:
            slot = f"{binding['set']}.{binding['binding']}"
            kind = ("uniform" if binding["kind"] == "uniform_buffer" else
                    "read-only-storage" if binding["access"] == "read" else "storage")
            files[slot] = self._scratch / f"argument{slot}.bin"
            files[slot].write_bytes(launch.bound.get(slot, launch.push))
            words.append(f"{slot}:{kind}:{files[slot]}")
        self.ask(launch.binary, launch.entry, *launch.groups, *words)
        launch.bound |= {slot: files[slot].read_bytes() for slot in files if slot in launch.bound}
