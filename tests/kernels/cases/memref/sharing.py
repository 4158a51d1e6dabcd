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
