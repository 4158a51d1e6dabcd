"""Compiles through the C API with little address space left. The host must live on."""

import ctypes
import os
import resource
import sys

library = ctypes.CDLL(sys.argv[1])
library.spirule_create.restype = ctypes.c_void_p
compiler = ctypes.c_void_p(library.spirule_create())
# Many small allocations leave no room for the C++ runtime's own.
function = "func.func @f{0}(%a: i32) -> i32 {{ %b = arith.muli %a, %a : i32 return %b : i32 }}\n"
text = "".join(function.format(i) for i in range(5000)).encode()
library.spirule_set_option(compiler, b"capability", b"Linkage")

with open("/proc/self/statm") as figures:
    used = int(figures.read().split()[0]) * resource.getpagesize()
codes = set()
# A thread's stack takes 128 MiB, and malloc wants 64 more for it.
for mib in (1, 64, 128.5, 129, 130, 132, 136, 150, 190, 200, 210, 257, 260, 270, 2000):
    if (child := os.fork()) == 0:
        resource.setrlimit(resource.RLIMIT_AS, (used + int(mib * 2**20),) * 2)
        os._exit(library.spirule_compile(compiler, text, ctypes.c_size_t(len(text))))
    codes.add(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
print("exit codes:", *sorted(codes))
