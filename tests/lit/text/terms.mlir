// Builtin types and attributes are read and printed exactly as mlir-opt does, in both forms.
// RUN: mlir-opt %s --allow-unregistered-dialect | grep . > %t.custom
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic | grep . > %t.generic
// RUN: spirule-opt %s --allow-unregistered-dialect | grep . | diff - %t.custom
// RUN: spirule-opt %t.generic --allow-unregistered-dialect | grep . | diff - %t.custom
// RUN: spirule-opt %s --allow-unregistered-dialect --mlir-print-op-generic | grep . | diff - %t.generic

!pair = tuple<i32, f32>
#shift = affine_map<(i)[n] -> (i + n)>
#nested = [#shift, {inner = !pair}]

func.func private @scalars(i1, i7, i128, si8, ui64, index, f16, bf16, f32, f64, f80, f128, tf32, none)
func.func private @small(f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ,
                         f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU)
func.func private @shaped(vector<f32>, vector<2 x 3 x i8>, vector<[4]x2xf16>, tensor<0x4x?xi1>,
                          tensor<*xcomplex<f32>>, tensor<4xf32, "sparse">, tuple<>, !pair)
func.func private @buffers(memref<f32>, memref<*xi8, 3>, memref<4xf32, 0>, memref<4xf32, 1 : i32>,
                           memref<?x4xf32, strided<[?, 1], offset: ?>, #gpu.address_space<workgroup>>,
                           memref<4xf32, strided<[-1], offset: 0>>, memref<4xf32, #shift>,
                           memref<2x2xvector<4xf32>, affine_map<(a, b) -> (a, b)>>)
func.func private @functions(() -> (), (i32) -> (i32, i32), () -> ((i32) -> i32)) -> (() -> i1)
func.func private @foreign(!acme.token, !acme.box<"a > b", [1, (2)], () -> i32>, !acme<"quoted">)

"acme.integers"() {a = 0, b = -1 : i8, c = 255 : i8, d = 255 : ui8, e = -128 : si8, f = 0x7f : i7,
                   g = true, h = 1 : i1, i = 18446744073709551615 : ui64, j = -9223372036854775808,
                   k = 5 : index, l = 170141183460469231731687303715884105727 : i128, m = -2 : i128,
                   n = 0 : i0} : () -> ()
"acme.floats"() {a = 1.0, b = 0.1 : f32, c = -0.0 : f16, d = 123456789.125, e = 0x7FC00000 : f32,
                 f = 3.14159274 : f32, g = 1.0e-7, h = 16777216.0 : f32, i = 0.333 : bf16,
                 j = 1.5 : f8E4M3FN, k = 1.0e999, l = 1.0e-999, m = 2. : f32, n = 4.0 : f8E8M0FNU,
                 o = 1.0E+10 : f32, p = 0x0001 : f16, q = 1.5 : tf32} : () -> ()
"acme.text"() {a = "", b = "quote \" slash \\ line \n tab \t null \00 größe", "not bare" = @"a b",
               c = @outer::@inner, d = "typed" : i32, e, f = unit, g = i32} : () -> ()
"acme.lists"() {a = [], b = [1, 2.0, 1 : i32, 0x7FF0000000000000 : f64, [unit], {}], c = #nested,
                d = array<i32>, e = array<i8: -1, 255>, f = array<i1: true, false>,
                g = array<f32: 1.0, -2.5>, h = {z = 1, a = {b}}} : () -> ()
"acme.dense"() {a = dense<1> : vector<4xi32>, b = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>,
                c = dense<[7, 7]> : vector<2xindex>, d = dense<> : tensor<0x2xf32>,
                e = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>,
                f = dense<"0x0000803F00000040"> : tensor<2xf32>, g = dense<"0xFF00"> : vector<3xi16>,
                h = dense<[true, false]> : vector<2xi1>, i = dense<"0x0501"> : tensor<9xi1>,
                j = dense<2.5> : tensor<f16>, k = dense<["a", "b"]> : tensor<2x!acme.text>,
                l = dense<[[[1], [2]]]> : tensor<1x2x1xui4>, m = dense<0> : vector<[4]xi8>,
                n = dense<7> : tensor<1000000000x1000000000xi8>} : () -> ()
"acme.long"() {a = dense<[
  -50, -49, -46, -41, -34, -25, -14, -1, 14, 31, 50, 71, 94, 119, 146, 175, 206, 239, 274, 311, 350,
  391, 434, 479, 526, 575, 626, 679, 734, 791, 850, 911, 974, 1039, 1106, 1175, 1246, 1319, 1394,
  1471, 1550, 1631, 1714, 1799, 1886, 1975, 2066, 2159, 2254, 2351, 2450, 2551, 2654, 2759, 2866,
  2975, 3086, 3199, 3314, 3431, 3550, 3671, 3794, 3919, 4046, 4175, 4306, 4439, 4574, 4711, 4850,
  4991, 5134, 5279, 5426, 5575, 5726, 5879, 6034, 6191, 6350, 6511, 6674, 6839, 7006, 7175, 7346,
  7519, 7694, 7871, 8050, 8231, 8414, 8599, 8786, 8975, 9166, 9359, 9554, 9751, 9950
]> : tensor<101xi16>} : () -> ()
"acme.affine"() {a = affine_map<(i, j)[s] -> (2 * i + 3 + j - s * 2, -i, i - 3, (i + j) floordiv 2,
                                              4 + i, i mod 4 * 3, s * i, i - (j + s), j ceildiv s)>,
                 b = affine_map<() -> (7 mod 4, -7 floordiv 2, 7 ceildiv 2, 2 * 3 - 1)>,
                 c = affine_set<(i)[n] : (i - 1 >= 0, n == 0, i <= 8)>,
                 d = affine_set<(i) : ()>} : () -> ()
"acme.foreign"() {a = #acme.kind<x, "y">, b = #acme.flag : i32, c = #arith.overflow<nuw, nsw>,
                  d = #arith.fastmath<nnan, ninf>, e = #gpu<dim z>, f = strided<[4, 1], offset: 2>,
                  g = dense_resource<weights> : tensor<2xi32>,
                  h = dense_resource<__elided__> : tensor<9xf32>} : () -> ()

{-#
  dialect_resources: { builtin: { weights: "0x040000000100000002000000" } }
#-}
