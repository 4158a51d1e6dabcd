#!/usr/bin/env python3
"""Compiles a file through the C API: compile.py libspirule.so IN.mlir OUT.spv"""

import ctypes
import json
import sys
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path


class Diagnostic(ctypes.Structure):
    _fields_ = [
        ("severity", c_int),
        ("line", c_uint32),
        ("column", c_uint32),
        ("message", c_char_p),
        ("formatted", c_char_p),
    ]


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.spirule_create.restype = c_void_p
    library.spirule_destroy.argtypes = [c_void_p]
    library.spirule_set_option.argtypes = [c_void_p, c_char_p, c_char_p]
    library.spirule_compile.argtypes = [c_void_p, c_char_p, c_size_t]
    library.spirule_output.argtypes = [c_void_p, POINTER(c_size_t)]
    library.spirule_output.restype = c_void_p
    library.spirule_reflection.argtypes = [c_void_p]
    library.spirule_reflection.restype = c_char_p
    library.spirule_diagnostic.argtypes = [c_void_p, c_size_t]
    library.spirule_diagnostic.restype = POINTER(Diagnostic)
    return library


def main(library_path: str, source: str, output: str) -> int:
    spirule = load(library_path)
    compiler = spirule.spirule_create()
    spirule.spirule_set_option(compiler, b"reflect", b"true")
    text = Path(source).read_bytes()
    status: int = spirule.spirule_compile(compiler, text, len(text))

    index = 0
    while diagnostic := spirule.spirule_diagnostic(compiler, index):
        sys.stderr.write(diagnostic.contents.formatted.decode())
        index += 1
    if status == 0:
        size = c_size_t()
        words = spirule.spirule_output(compiler, ctypes.byref(size))
        Path(output).write_bytes(ctypes.string_at(words, size.value))
        for entry in json.loads(spirule.spirule_reflection(compiler))["entry_points"]:
            print(f"{entry['name']}: workgroups of {entry['workgroup_size']},", end=" ")
            print(len(entry["bindings"]), "bindings")
    spirule.spirule_destroy(compiler)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
