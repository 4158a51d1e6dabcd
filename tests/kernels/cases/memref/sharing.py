"""Invocations hand values to each other through a buffer, with a barrier in a function."""

from kit import Case, Inputs, given, kernel, module, result

x = Inputs(2).words(64, 32)
WAIT = "func.func @wait() {\ngpu.barrier\nreturn\n}\n"
CASES = []
for name, space in (("bound", ""), ("addressed", ", #spirv.storage_class<PhysicalStorageBuffer>")):
    row = f"memref<64xi32{space}>"
    text = kernel(name, f"%x: {row}, %between: {row}, %y: {row}", f"""
      %i = gpu.thread_id x
      %v = memref.load %x[%i] : {row}
      memref.store %v, %between[%i] : {row}
      func.call @wait() : () -> ()
      %w = affine.load %between[63 - symbol(%i)] : {row}
      memref.store %w, %y[%i] : {row}""")
    source = module([WAIT, text], ["PhysicalStorageBufferAddresses"], version="v1.5")
    buffers = [given("i32", x), result("i32", x), result("i32", x[::-1])]
    CASES.append(Case((1, 1, 1), [b.by_address() if space else b for b in buffers], name, source))

# Some invocations take a ticket in workgroup memory, which orders their writes, before a barrier.
tickets = kernel("tickets", "%y: memref<64xi32>", """
  %t = gpu.thread_id x
  %c0 = arith.constant 0 : index
  %c20 = arith.constant 20 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = memref.alloc() : memref<i32, 3>
  %taken = memref.alloc() : memref<64xi32, 3>
  memref.store %zero, %count[] : memref<i32, 3>
  memref.store %zero, %taken[%t] : memref<64xi32, 3>
  gpu.barrier
  %takes = arith.cmpi uge, %t, %c20 : index
  scf.if %takes {
    %ticket = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32, 3>) -> i32
    %place = arith.index_cast %ticket : i32 to index
    memref.store %one, %taken[%place] : memref<64xi32, 3>
  }
  gpu.barrier
  %v = memref.load %taken[%t] : memref<64xi32, 3>
  memref.store %v, %y[%t] : memref<64xi32>""")
CASES.append(Case((1, 1, 1), [result("i32", [1] * 44 + [0] * 20)], "tickets", module([tickets])))
CASES.append(CASES[-1].on_opencl())
