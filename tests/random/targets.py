"""Random targets, all within what lavapipe or PoCL offers."""

from __future__ import annotations

import random

import kit

ARITHMETIC = {"Int8": 0.5, "Int16": 0.5, "Int64": 0.5, "Float16": 0.5, "Float64": 0.6}

# The capabilities, their extension, and the version that makes the extension needless.
FEATURES = [
    (["StorageBuffer8BitAccess"], "SPV_KHR_8bit_storage", 5),
    (["StorageBuffer16BitAccess"], "SPV_KHR_16bit_storage", 3),
    (["PhysicalStorageBufferAddresses"], "SPV_KHR_physical_storage_buffer", 5),
    ([], "SPV_KHR_no_integer_wrap_decoration", 4),
]


class Target:
    is_opencl, is_webgpu, index_bits, rules, passes = False, False, 32, "vulkan1.2", []

    def __init__(self, r: random.Random) -> None:
        self.minor = r.choice([0, 1, 3, 3, 4, 5, 5])
        self.capabilities = [name for name, odds in ARITHMETIC.items() if r.random() < odds]
        self.extensions = []
        for capabilities, extension, core in FEATURES:
            if r.random() < 0.5 and (self.minor >= 3 or "physical" not in extension):
                self.capabilities += capabilities
                self.extensions += [extension] * (self.minor < core or r.random() < 0.3)
        self.flags = ["-O0"] * (r.random() < 0.12) + ["--assume-no-alias"] * (r.random() < 0.1)
        self.passes = ["--canonicalize", "--cse"] * (r.random() < 0.25)  # For spirule-opt, first.

    def may_overlap(self) -> bool:
        """WebGPU does not let a buffer that is written be bound twice."""
        return "--assume-no-alias" not in self.flags and not self.is_webgpu

    def has(self, capability: str) -> bool:
        return capability in self.capabilities

    def module(self, kernels: list[str]) -> str:
        return kit.module(kernels, self.capabilities, self.extensions, f"v1.{self.minor}")


class OpenCLTarget(Target):
    is_opencl = True

    def __init__(self, r: random.Random) -> None:
        self.rules, self.index_bits = r.choice(["opencl1.2", "opencl2.0"]), r.choice([32, 64, 64])
        self.capabilities = ["Int8", "Int16", "Int64"] + ["Float64"] * (r.random() < 0.6)
        self.flags = [f"--target-env={self.rules}", f"--capability={','.join(self.capabilities)}"]
        self.flags += ["--index-bits=32"] * (self.index_bits == 32)

    def module(self, kernels: list[str]) -> str:
        return f"// flags: {' '.join(self.flags)}\ngpu.module @kernels {{\n{''.join(kernels)}}}\n"


class WebGPUTarget(Target):
    is_webgpu = True

    def __init__(self, r: random.Random) -> None:
        super().__init__(r)
        self.minor, self.extensions = 3, []
        self.capabilities = ["Float16", "StorageBuffer16BitAccess"][: r.choice([0, 0, 1, 2])]

    def module(self, kernels: list[str]) -> str:
        limits = "#spirv.resource_limits"
        return super().module(kernels).replace(limits, f"api=WebGPU, {limits}")
