"""The reference for the kernels of 8-bit and of 16-bit arithmetic."""

from kit import Case, Inputs, divsi, given, remsi, result, signed, unsigned


def narrow_case(bits):
    def s(value):
        return signed(value, bits)

    def u(value):
        return unsigned(value, bits)

    lhs, rhs = Inputs(19).word_pairs(125, bits)
    narrow, wide, real = [], [], []
    for a, b in zip(lhs, rhs):
        d, n, total = -7 if b in (0, -1) else b, b % bits, s(a + b)
        narrow += [total, a - b, a * b, d, divsi(total, d), u(total) // u(d), remsi(a, d)]
        narrow += [u(a) % u(d), a << n, s(a * b) >> n, u(a * b) >> n, min(total, a)]
        narrow += [max(u(a - b), u(b)), total * 40503, max(s(total * 40503), b)]
        wide += [total, u(total)]
        real += [s(a - b), u(a - b)]
    dtype = f"i{bits}"
    results = [result(dtype, narrow), result("i32", wide), result("f32", real)]
    return Case((2, 1, 1), [given(dtype, lhs), given(dtype, rhs), *results])
