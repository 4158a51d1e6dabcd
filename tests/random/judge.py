"""Runs kernels on the device through spirule, and on the host through MLIR, and compares."""

from __future__ import annotations

import argparse
import ctypes
import os
import pickle
import signal
import subprocess
import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import devices
import kit
import target as binaries
from memory import device_bits, on_host
from program import INDEX, INVOCATIONS, Argument, Kernel, for_device, for_host
from targets import Target

TIMEOUT_S = 300
LOWERING = [
    f"--transform-preload-library=transform-library-paths={Path(__file__).parent}/lowering.mlir",
    "--transform-interpreter",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf=full-unroll",
    "--expand-strided-metadata",
    "--affine-expand-index-ops",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--arith-expand",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
# The host's `gpu.barrier` calls back into this script.
BARRIER = """
llvm.mlir.global @on_barrier(0 : i64) : i64
func.func @barrier() {
  %place = llvm.mlir.addressof @on_barrier : !llvm.ptr
  %callback = llvm.load %place : !llvm.ptr -> !llvm.ptr
  llvm.call %callback() : !llvm.ptr, () -> ()
  return
}
"""
Job = tuple[Kernel, str]  # A kernel, and its text for both sides.
Buffers = list[list[int]]


@dataclass
class Failure(Exception):
    kind: str  # refused, invalid, wrong, device or judge.
    detail: str


def execute(kind: str, *command: object) -> None:
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, errors="replace", timeout=TIMEOUT_S
    )
    if done.returncode:
        raise Failure(kind, f"exit {done.returncode}: {done.stderr[:1200]}")


def pack(numbers: list[int], bits: int) -> bytes:
    if bits < 8:
        return kit.pack(f"i{bits}", numbers)
    return b"".join(number.to_bytes(bits // 8, "little") for number in numbers)


def unpack(data: bytes, bits: int, count: int, kept: int) -> list[int]:
    return [number % (1 << kept) for number in kit.unpack(f"i{bits}", data, count)]


def run_workgroup(library: ctypes.PyDLL, name: str, invocations: range, fields: list) -> None:
    """A call into a PyDLL keeps Python's lock, so the threads take turns, at barriers only."""
    barrier = threading.Barrier(len(invocations))
    callback = ctypes.CFUNCTYPE(ctypes.c_int)(barrier.wait)
    address = ctypes.cast(callback, ctypes.c_void_p).value
    ctypes.c_void_p.in_dll(library, "on_barrier").value = address
    threads = [
        threading.Thread(target=library[name], args=(ctypes.c_int64(i), *fields))
        for i in invocations
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def run_on_host(library: ctypes.PyDLL, kernel: Kernel) -> Buffers:
    """A memref is passed as its descriptor's fields. LLVM pads a vector to a power of two."""
    fields, readers, addresses = [], [], {}
    for a in kernel.arguments:
        bits = 64 if a.element.element == "index" else on_host(a.element).bits
        lanes = a.element.lanes
        padded = 1 << (lanes - 1).bit_length()
        numbers = [n for row in kit.rows(a.data, lanes) for n in [*row, *[0] * (padded - lanes)]]
        if a.element.element == "index":
            numbers = [kit.signed(n, INDEX.bits) % (1 << 64) for n in numbers]
        data = pack(numbers, bits)
        storage = ctypes.create_string_buffer(len(data) + 64)
        address = ctypes.addressof(storage) + -ctypes.addressof(storage) % 64
        ctypes.memmove(address, data, len(data))
        address = addresses[a.name] = addresses.get(a.same_as, address)
        fields += map(ctypes.c_int64, [address, address, *a.descriptor])
        readers.append((storage, address, len(numbers), bits, padded, a.element))
    for invocations in kit.rows(range(INVOCATIONS), INVOCATIONS // kernel.groups[0]):
        run_workgroup(library, kernel.name, invocations, fields)
    buffers = []
    for _, address, count, bits, padded, element in readers:
        numbers = unpack(ctypes.string_at(address, count * bits // 8), bits, count, element.bits)
        buffers.append([n for i, n in enumerate(numbers) if i % padded < element.lanes])
    return buffers


def device_bytes(a: Argument) -> bytes:
    data = pack(a.data, device_bits(a.element.element))
    return data + kit.FILL * (-len(data) % 4)


def each_or_halves(jobs: list[Job], attempt) -> list:
    """Tries all at once, and halves the list to find those that fail."""
    try:
        return attempt(jobs) if jobs else []
    except Failure as failure:
        if len(jobs) == 1:
            return [failure]
    half = len(jobs) // 2
    return each_or_halves(jobs[:half], attempt) + each_or_halves(jobs[half:], attempt)


class Judge:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self._options, self._scratch = options, scratch
        self._binaries = 0
        # Each shader runs once, so lavapipe's optimiser, cache and threads only cost time. Without
        # its optimiser it crashes on a few, which then run with it.
        lean = {"MESA_SHADER_CACHE_DISABLE": "true"}
        self._quick = devices.Vulkan(
            options.build, scratch, GALLIVM_PERF="nopt", LP_NUM_THREADS="1", **lean
        )
        self._usual = devices.Vulkan(options.build, scratch, **lean)
        if options.opencl:
            # PoCL 3's loops over a workgroup go wrong on some barriers, and when vectorised.
            self._quick = self._usual = devices.OpenCL(scratch, POCL_WORK_GROUP_METHOD="repl")
        if options.webgpu:
            self._quick = self._usual = devices.WebGPU(
                options.webgpu, options.build, scratch, **lean
            )

    def _compile(self, target: Target, jobs: list[Job]) -> list[Path]:
        self._binaries += 1
        source, binary = self._scratch / "device.mlir", self._scratch / f"{self._binaries}.spv"
        text = target.module([for_device(text) for _, text in jobs])
        source.write_text(text)
        compiler = self._options.build / "bin/spirule"
        if target.passes:
            execute("refused", f"{compiler}-opt", source, *target.passes, "-o", source)
        execute("refused", compiler, source, *target.flags, "-o", binary, "--threads=1")
        # Only text is verified: in a binary, a value that is never defined passes as OpUndef.
        execute("invalid", compiler, source, *target.flags, "--emit=mlir", "-o", os.devnull)
        execute("invalid", self._options.spirv_val, "--target-env", target.rules, binary)
        if found := binaries.violations(text, binary.read_bytes()):
            raise Failure("invalid", "; ".join(found))
        return [binary] * len(jobs)

    def _expect(self, level: str, jobs: list[Job]) -> list[Buffers]:
        tools, (source, lowered, llvm, library, answer) = self._options.mlir_bin, (
            self._scratch / f"host.{suffix}" for suffix in ("mlir", "mlirbc", "ll", "so", "pickle")
        )
        source.write_text(BARRIER + "".join(for_host(text) for _, text in jobs))
        quick = ["--mlir-disable-threading", "--verify-each=false", "--emit-bytecode"]
        execute("judge", tools / "mlir-opt", source, *quick, *LOWERING, "-o", lowered)
        execute("judge", tools / "mlir-translate", "--mlir-to-llvmir", lowered, "-o", llvm)
        flags = f"-w {level} -shared -fPIC --rtlib=compiler-rt -lm".split()
        execute("judge", tools / "clang", llvm, *flags, "-o", library)
        if (child := os.fork()) == 0:  # So that a crash or a hang is only a failure.
            try:
                signal.alarm(20)
                loaded = ctypes.PyDLL(str(library))
                answer.write_bytes(pickle.dumps([run_on_host(loaded, k) for k, _ in jobs]))
                os._exit(0)
            finally:
                os._exit(1)
        if status := os.waitpid(child, 0)[1]:
            raise Failure("judge", f"the host's code ended with status {status}")
        return pickle.loads(answer.read_bytes())

    def _compare(self, kernel: Kernel, binary: Path, expected: Buffers) -> None:
        memory = {a.name: devices.Aliased(device_bytes(a)) for a in kernel.arguments}
        launch = devices.Launch.by_position(
            binary, kernel.name, kernel.groups,
            [(memory[a.same_as or a.name], a.by_address) for a in kernel.arguments],
            kit.pack("i32", [number for a in kernel.arguments for number in a.push]),
        )
        try:
            try:
                self._quick.run(launch)
            except devices.DeviceError:
                self._usual.run(launch)
        except devices.DeviceError as error:
            raise Failure("device", str(error))
        for data, a, want in zip(launch.buffers(), kernel.arguments, expected):
            bits = device_bits(a.element.element)
            got = unpack(data, bits, len(want), a.element.bits)
            inputs = kernel.arguments[0].data
            bad = [
                f"{a.name}[{i}] is {x:#x}, expected {y:#x}"
                + f" for inputs {inputs[i : i + 3]}" * (a.name == "%io")
                for i, (x, y) in enumerate(zip(got, want))
                if x != y
            ]
            used = -(-len(want) * bits // 8)
            bad += [f"{a.name} lost its padding"] * (data[used:] != device_bytes(a)[used:])
            if bad:
                raise Failure("wrong", "\n".join([f"{len(bad)} differ", *bad[:4]]))

    def check(self, target: Target, jobs: list[Job], run: bool = True) -> list[Failure | None]:
        # OpenCL builds all of a binary's kernels at once, so one would fail them all.
        batches = [[job] for job in jobs] if target.is_opencl else [jobs]
        attempt = partial(self._compile, target)
        compiled = [c for batch in batches for c in each_or_halves(batch, attempt)]
        verdicts = [c if isinstance(c, Failure) else None for c in compiled]
        alive = [i for i, verdict in enumerate(verdicts) if run and not verdict]
        # LLVM 22 miscompiles a few vectors of odd widths unless it optimises, which is slow.
        for level in ("-O0", "-O2"):
            answers = each_or_halves([jobs[i] for i in alive], partial(self._expect, level))
            for i, expected in zip(alive, answers):
                try:
                    if isinstance(expected, Failure):
                        raise expected
                    verdicts[i] = self._compare(jobs[i][0], compiled[i], expected)
                except Failure as failure:
                    verdicts[i] = failure
            alive = [i for i in alive if verdicts[i] and verdicts[i].kind == "wrong"]
        self._quick.close()
        self._usual.close()
        for binary in self._scratch.glob("*.spv"):
            binary.unlink()
        return verdicts
