"""OpenCL kernels: printing, and some of the kernels that also run on Vulkan."""

from pathlib import Path

from kit import Case, given, kernel, load_cases, module, rounded


def again(name):
    return load_cases(Path(__file__).with_name(f"{name}.py"))[0].on_opencl()


ARGUMENTS = "%words: memref<1xi32>, %reals: memref<1xf32>"
PRINTING = """
  %c0 = arith.constant 0 : index
  %word = memref.load %words[%c0] : memref<1xi32>
  %real = memref.load %reals[%c0] : memref<1xf32>
  %byte = arith.trunci %word : i32 to i8
  %odd = arith.trunci %word : i32 to i1
  %five = arith.trunci %word : i32 to i5
  %long = arith.extsi %word : i32 to i64
  %square = arith.muli %long, %long : i64
  %place = arith.index_cast %square : i64 to index
  %half = arith.truncf %real : f32 to f16
  %double = arith.extf %real : f32 to f64
  gpu.printf "no operands, 100%%\\n"
  gpu.printf "%d %d %d %d\\n", %word, %byte, %odd, %five : i32, i8, i1, i5
  gpu.printf "%ld %lx\\n", %square, %place : i64, index
  gpu.printf "%.4f %.4f %.4f\\n", %half, %real, %double : f16, f32, f64"""
WORD, REAL = -100003, 3.14159
printing = Case(
    (1, 1, 1), [given("i32", [WORD]), given("f32", [REAL])], "printing",
    module([kernel("printing", ARGUMENTS, PRINTING, (1, 1, 1))]),
    printed=f"no operands, 100%\n{WORD} 93 1 -3\n{WORD**2} {WORD**2:x}\n"
            f"{rounded('f16', REAL):.4f} {REAL:.4f} {REAL:.4f}\n",
)

CASES = [
    printing.on_opencl(),
    again("matmul_tiled"),
    again("histogram"),
    again("table_crc"),
    again("f16_emulated"),
]
