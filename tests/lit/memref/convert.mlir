// convert-memref-to-spirv and convert-tensor-to-spirv, op by op.
// RUN: spirule-opt --split-input-file --convert-tensor-to-spirv --convert-memref-to-spirv \
// RUN:   --reconcile-unrealized-casts %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt --split-input-file %t > /dev/null

#buffer = #spirv.storage_class<StorageBuffer>
#shared = #spirv.storage_class<Workgroup>
#own = #spirv.storage_class<Function>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, AtomicFloat32AddEXT], [SPV_EXT_shader_atomic_float_add]>,
    #spirv.resource_limits<>>} {
  // CHECK: spirv.GlobalVariable @__workgroup_mem__0_allocate : !spirv.ptr<!spirv.struct<(!spirv.array<3 x i32>)>, Workgroup>
  // CHECK-LABEL: @allocate(
  // CHECK: spirv.mlir.addressof @__workgroup_mem__0_allocate
  // CHECK: spirv.Variable : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32>)>, Function>
  // CHECK-NOT: memref.dealloc
  // CHECK: memref.alloc(
  func.func @allocate(%n: index) {
    %0 = memref.alloc() : memref<5xi16, #shared>
    %1 = memref.alloca() : memref<2xf32, #own>
    memref.dealloc %0 : memref<5xi16, #shared>
    %2 = memref.alloc(%n) : memref<?xf32, #shared>
    return
  }

  // CHECK-LABEL: @types(
  // CHECK-SAME: !spirv.array<14 x f32, stride=4>
  // CHECK-SAME: !spirv.array<7 x f32, stride=4>
  // CHECK-SAME: !spirv.array<2 x si32, stride=4>
  // CHECK-SAME: !spirv.array<1 x ui32, stride=4>
  // CHECK-SAME: !spirv.array<2 x f32>
  // CHECK-SAME: !spirv.rtarray<vector<2xf32>, stride=8>
  func.func @types(%padded: memref<3x2xf32, strided<[4, 1], offset: 2>, #buffer>,
                   %overlapping: memref<4x4xf32, strided<[1, 1]>, #buffer>,
                   %signed: memref<5xsi8, #buffer>, %unsigned: memref<2xui16, #buffer>,
                   %input: memref<4xf16, #spirv.storage_class<Input>>,
                   %complex: memref<?xcomplex<f32>, #buffer>) {
    return
  }

  // CHECK-LABEL: @address(
  // CHECK: %[[ZERO:.*]] = spirv.Constant 0
  // CHECK: %[[ROW:.*]] = spirv.IMul %{{.*}}, %cst6_i32
  // CHECK: %[[SUM:.*]] = spirv.IAdd %{{.*}}, %[[ROW]]
  // CHECK: spirv.AccessChain %{{.*}}[%[[ZERO]], %[[SUM]]]
  // CHECK: spirv.Load "StorageBuffer" %{{.*}} ["Aligned|Nontemporal", 4] : f32
  // CHECK: spirv.Store "StorageBuffer" %{{.*}} ["Volatile|Aligned", 4] : f32
  // CHECK: spirv.EXT.AtomicFAdd <Device> <AcquireRelease|UniformMemory|WorkgroupMemory>
  func.func @address(%m: memref<?x6xf32, #buffer>, %i: index) {
    %0 = memref.load %m[%i, %i] {alignment = 2, nontemporal = true} : memref<?x6xf32, #buffer>
    memref.store %0, %m[%i, %i] {memory_access = #spirv.memory_access<Volatile|Aligned>}
        : memref<?x6xf32, #buffer>
    %1 = memref.atomic_rmw addf %0, %m[%i, %i] : (f32, memref<?x6xf32, #buffer>) -> f32
    return
  }

  // CHECK-LABEL: @packed(
  // CHECK: spirv.SDiv
  // CHECK: spirv.Load "StorageBuffer" %{{.*}} : i32
  // CHECK: spirv.UMod
  // CHECK-COUNT-2: spirv.ShiftRightArithmetic
  // CHECK: spirv.AtomicAnd <Device> <None>
  // CHECK-NEXT: spirv.AtomicOr <Device> <None>
  func.func @packed(%m: memref<10xi8, #buffer>, %i: index) {
    %0 = memref.load %m[%i] : memref<10xi8, #buffer>
    memref.store %0, %m[%i] : memref<10xi8, #buffer>
    return
  }

  // CHECK-LABEL: @image(
  // CHECK-SAME: !spirv.image<ui32, Dim2D, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, R32ui>
  // CHECK: spirv.CompositeConstruct %cst2_i32, %arg1
  // CHECK-NEXT: spirv.ImageFetch
  func.func @image(%m: memref<2x3xui32, #spirv.storage_class<Image>>, %row: index) {
    %column = arith.constant 2 : index
    %0 = memref.load %m[%row, %column] : memref<2x3xui32, #spirv.storage_class<Image>>
    return
  }

  // CHECK-LABEL: @extract(
  // CHECK: %[[VARIABLE:.*]] = spirv.Variable : !spirv.ptr<!spirv.array<6 x f32>, Function>
  // CHECK: %[[OFFSET:.*]] = spirv.Constant 5
  // CHECK: spirv.AccessChain %[[VARIABLE]][%[[OFFSET]]]
  func.func @extract(%t: tensor<2x3xf32>) -> f32 {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = tensor.extract %t[%c1, %c2] : tensor<2x3xf32>
    return %0 : f32
  }
}

// -----

#global = #spirv.storage_class<CrossWorkgroup>
!flat = memref<?xf32, #global>
!moved = memref<?xf32, strided<[1], offset: ?>, #global>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8], []>, #spirv.resource_limits<>>} {
  // CHECK-LABEL: @flag(
  // CHECK: spirv.Store "CrossWorkgroup" %{{.*}}, %cst1_i8
  func.func @flag(%m: memref<i1, #global>) {
    %true = arith.constant true
    memref.store %true, %m[] : memref<i1, #global>
    return
  }

  // CHECK-LABEL: @pointers(
  // CHECK: spirv.PtrAccessChain
  // CHECK: spirv.InBoundsPtrAccessChain
  // CHECK: spirv.ConvertPtrToU
  // CHECK: spirv.PtrCastToGeneric
  // CHECK: spirv.GenericCastToPtr
  // CHECK-NOT: memref.
  func.func @pointers(%m: !flat, %i: index) {
    %0 = memref.load %m[%i] : !flat
    %1 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i], strides: [1] : !flat to !moved
    %2 = memref.extract_aligned_pointer_as_index %1 : !moved -> index
    %3 = memref.cast %m : !flat to !moved
    %4 = memref.memory_space_cast %m : !flat to memref<?xf32, #spirv.storage_class<Workgroup>>
    return
  }
}
