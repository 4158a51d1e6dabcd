"""Globals and attributions."""

from _targets import TARGETS
from kit import Case, module, result

SOURCE = """
memref.global "private" constant @bytes : memref<5xi8> = dense<[1, -2, 3, -4, 5]>
memref.global "private" constant @nibbles : memref<2x2xi4> = dense<[[7, -8], [-1, 2]]>
memref.global "private" constant @halves : memref<4xf16> = dense<[0.5, -1.0, 2.0, 8.0]>
memref.global "private" constant @flags : memref<4xi1> = dense<[true, false, false, true]>
memref.global "private" constant @pairs : memref<2xcomplex<f32>> = dense<[(1.0, 2.0), (3.0, 4.0)]>
memref.global "private" constant @sevens : memref<1000000000xi16> = dense<7>
memref.global "private" @counts : memref<4xi32, #gpu.address_space<private>> = dense<10>
memref.global "private" @shared : memref<4xf32, #gpu.address_space<workgroup>> = uninitialized
memref.global "private" @globals_arg_0 : memref<4xi32> = uninitialized

gpu.func @globals(%y: memref<9x4xf32>) workgroup(%tile: memref<4xf32, 3>)
    private(%own: memref<2xf32, 5>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
  %t = gpu.thread_id x
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %far = arith.constant 300000000 : index
  %low = arith.andi %t, %c1 : index
  %high = arith.shrui %t, %c1 : index
  %next = arith.addi %t, %c1 : index
  %mirror = arith.subi %c3, %t : index
  %at = arith.muli %t, %far : index

  %bytes = memref.get_global @bytes : memref<5xi8>
  %byte = memref.load %bytes[%next] : memref<5xi8>
  %r0 = arith.sitofp %byte : i8 to f32
  %nibbles = memref.get_global @nibbles : memref<2x2xi4>
  %nibble = memref.load %nibbles[%high, %low] : memref<2x2xi4>
  %r1 = arith.sitofp %nibble : i4 to f32
  %halves = memref.get_global @halves : memref<4xf16>
  %half = memref.load %halves[%t] : memref<4xf16>
  %r2 = arith.extf %half : f16 to f32
  %flags = memref.get_global @flags : memref<4xi1>
  %flag = memref.load %flags[%t] : memref<4xi1>
  %r3 = arith.uitofp %flag : i1 to f32
  %pairs = memref.get_global @pairs : memref<2xcomplex<f32>>
  %pair = memref.load %pairs[%low] : memref<2xcomplex<f32>>
  %r4 = complex.im %pair : complex<f32>
  %sevens = memref.get_global @sevens : memref<1000000000xi16>
  %seven = memref.load %sevens[%at] : memref<1000000000xi16>
  %r5 = arith.sitofp %seven : i16 to f32

  %counts = memref.get_global @counts : memref<4xi32, #gpu.address_space<private>>
  %id = arith.index_cast %t : index to i32
  memref.store %id, %counts[%c1] : memref<4xi32, #gpu.address_space<private>>
  %count = memref.load %counts[%t] : memref<4xi32, #gpu.address_space<private>>
  %r6 = arith.sitofp %count : i32 to f32

  %shared = memref.get_global @shared : memref<4xf32, #gpu.address_space<workgroup>>
  memref.store %r2, %shared[%t] : memref<4xf32, #gpu.address_space<workgroup>>
  memref.store %r0, %own[%low] : memref<2xf32, 5>
  %kept = memref.load %own[%low] : memref<2xf32, 5>
  memref.store %kept, %tile[%t] : memref<4xf32, 3>
  gpu.barrier
  %r7 = memref.load %shared[%mirror] : memref<4xf32, #gpu.address_space<workgroup>>
  %r8 = memref.load %tile[%mirror] : memref<4xf32, 3>
"""
for row in range(9):
    SOURCE += f"""
      %row{row} = arith.constant {row} : index
      memref.store %r{row}, %y[%row{row}, %t] : memref<9x4xf32>"""
SOURCE += "\ngpu.return\n}\n"

Y = [-2, 3, -4, 5, 7, -8, -1, 2, 0.5, -1, 2, 8, 1, 0, 0, 1, 2, 4, 2, 4, 7, 7, 7, 7]
Y += [10, 1, 10, 10, 8, 2, -1, 0.5, 5, -4, 3, -2]
CASES = [
    Case((1, 1, 1), [result("f32", Y)], source=module([SOURCE], *TARGETS[label]), label=label)
    for label in ("emulated", "native")
]
