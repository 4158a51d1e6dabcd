"""Prints a kernel that takes a lane from the end of a long chain of inserts and shuffles."""

TYPE = "vector<4xf32>"
print(f"""func.func @main(%m: memref<1x{TYPE}>, %x: f32, %out: memref<f32>) attributes {{
    spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
  %c0 = arith.constant 0 : index
  %v0 = memref.load %m[%c0] : memref<1x{TYPE}>""")
for k in range(1000):
    print(f"  %w{k} = vector.insert %x, %v{k}[0] : f32 into {TYPE}")
    print(f"  %v{k + 1} = vector.shuffle %w{k}, %w{k} [0, 1, 3, 2] : {TYPE}, {TYPE}")
print(f"""  %lane = vector.extract %v1000[3] : f32 from {TYPE}
  memref.store %lane, %out[] : memref<f32>
  return
}}""")
