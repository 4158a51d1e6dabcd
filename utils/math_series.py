#!/usr/bin/env python3
"""Writes patterns/rules/math/Series.td, the coefficients of the math expansions, to stdout.

Each polynomial interpolates its function at Chebyshev nodes, and has the lowest degree whose
relative error, before its coefficients are rounded, is below a quarter of the type's last place.
"""

import math
import struct
import textwrap
from collections.abc import Callable
from decimal import Decimal, getcontext

getcontext().prec = 450  # erfc(28) cancels 341 digits.
Function = Callable[[Decimal], Decimal]
PRECISION = {16: 14, 32: 24, 64: 53}  # 16 stands for an approximation.
ERFC_PIVOT = Decimal("3.75")
ONE = Decimal(1)


def summed(ratio: Callable[[int], Decimal], digits: int = 40) -> Decimal:
    """The series whose first term is 1, and whose n-th term is the one before times ratio(n)."""
    total, term, n = ONE, ONE, 1
    while abs(term) > abs(total).scaleb(-digits):
        term *= ratio(n)
        total += term
        n += 1
    return total


def atan_quotient(u: Decimal, digits: int = 40) -> Decimal:
    """atan(x) / x for x * x = u, by Euler's series."""
    return summed(lambda n: 2 * n * u / ((2 * n + 1) * (1 + u)), digits) / (1 + u)


PI = 4 * atan_quotient(ONE, 440)


def scaled_erf_quotient(u: Decimal, digits: int = 40) -> Decimal:
    """exp(u) * erf(x) / x for x * x = u."""
    return 2 / PI.sqrt() * summed(lambda n: 2 * u / (2 * n + 1), digits)


def erfc_factor(t: Decimal) -> Decimal:
    x = ERFC_PIVOT * (1 + t) / (1 - t)
    return (1 + 2 * x) * ((x * x).exp() - x * scaled_erf_quotient(x * x, 400))


def erfc_exponent(x: Decimal) -> Decimal:
    x = max(x, ONE.scaleb(-20))
    return (1 - x * scaled_erf_quotient(x * x) / (x * x).exp()).ln() / Decimal(2).ln() / x


# Name, what it approximates, the function, its interval, and the widths that need it.
POLYNOMIALS: list[tuple[str, str, Function, float, float, list[int]]] = [
    ("ExpM1", "expm1(x) / x in x", lambda x: summed(lambda n: x / (n + 1)), -0.5, 0.5, [32, 64]),
    ("Sinh", "sinh(x) / x in x^2", lambda u: summed(lambda n: u / (2 * n * (2 * n + 1))),
     0, 1, [32, 64]),
    ("Atanh", "atanh(x) / x in x^2", lambda u: summed(lambda n: u * (2 * n - 1) / (2 * n + 1)),
     0, 0.112, [32, 64]),
    ("Atan", "atan(x) / x in x^2", atan_quotient, 0, 1, [32, 64]),
    ("Sin", "sin(x) / x in x^2", lambda u: summed(lambda n: -u / (2 * n * (2 * n + 1))),
     0, 0.63, [32, 64]),
    ("Cos", "cos(x) in x^2", lambda u: summed(lambda n: -u / (2 * n * (2 * n - 1))),
     0, 0.63, [32, 64]),
    ("Erf", "erf(x) / x in x^2", lambda u: scaled_erf_quotient(u) / u.exp(), 0, 1, [32, 64]),
    ("RoughErfc", "log2(erfc(x)) / x in x", erfc_exponent, 0, 4, [16]),
    ("Erfc", "(1 + 2x) exp(x^2) erfc(x) in (x - 3.75) / (x + 3.75)", erfc_factor,
     -1, 0.764, [32, 64]),
]


def interpolated(function: Function, low: float, high: float, count: int) -> list[Decimal]:
    """The coefficients, highest first, of the polynomial through so many Chebyshev nodes."""
    nodes = [Decimal((low + high + (high - low) * math.cos(math.pi * (k + 0.5) / count)) / 2)
             for k in range(count)]
    differences = [function(node) for node in nodes]
    for order in range(1, count):
        for k in reversed(range(order, count)):
            differences[k] = (differences[k] - differences[k - 1]) / (nodes[k] - nodes[k - order])
    coefficients: list[Decimal] = []
    for node, difference in zip(reversed(nodes), reversed(differences)):
        coefficients = [a - node * b for a, b in
                        zip([*coefficients, difference], [Decimal(0), *coefficients])]
    return coefficients


def horner(coefficients: list[Decimal], x: Decimal) -> Decimal:
    total = Decimal(0)
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def fitted(function: Function, low: float, high: float, width: int) -> list[Decimal]:
    points = [Decimal(low + (high - low) * k / 100) for k in range(101)]
    samples = [(x, function(x)) for x in points]
    tolerance = Decimal(2) ** -(PRECISION[width] + 2)
    count = 3
    while True:
        coefficients = interpolated(function, low, high, count)
        if all(abs(horner(coefficients, x) / y - 1) < tolerance for x, y in samples):
            return coefficients
        count += 1


def parts(constant: Decimal, count: int, bits: int) -> list[Decimal]:
    """Terms that sum to the constant. All but the last have at most so many bits."""
    terms: list[Decimal] = []
    for _ in range(count - 1):
        mantissa, exponent = math.frexp(constant - sum(terms))
        terms.append(Decimal(math.ldexp(math.floor(mantissa * 2**bits), exponent - bits)))
    return [*terms, constant - sum(terms)]


def literal(number: Decimal, width: int) -> str:
    if width == 64:
        return repr(float(number))
    return f"{struct.unpack('f', struct.pack('f', float(number)))[0]:.9g}"


def write_table(name: str, comment: str, tables: dict[int, list[Decimal]]) -> None:
    print(f"\n// {comment}\ndef {name} : Fn<[Int], ListOf<Float>>;")
    for width, numbers in tables.items():
        items = ", ".join(f'(Real~"{literal(number, width)}")' for number in numbers)
        lines = textwrap.fill(items, 96, initial_indent="  ", subsequent_indent="  ",
                              break_on_hyphens=False).replace("~", " ")
        print(f"def {name}{width} : Rule<({name} {width}), [(List\n{lines})]>;")


def write_turn_bits() -> None:
    print("\n// The words of 1 / (2 pi), highest first, after one zero fewer than the width.")
    print("def TurnBits : Fn<[Int], ListOf<Int>>;")
    for width, count in (32, 4 + 3), (64, 32 + 6):
        bits = int(2 ** (32 * count - width) / PI)
        words = ", ".join(f"0x{bits >> 32 * k & 0xFFFFFFFF:08X}" for k in reversed(range(count)))
        lines = textwrap.fill(words, 96, initial_indent="  ", subsequent_indent="  ")
        print(f"def TurnBits{width} : Rule<(TurnBits {width}), [(List\n{lines})]>;")


def main() -> None:
    print("// The coefficients of the math expansions, highest first, by the width of the float.")
    print("// Written by utils/math_series.py; change that, not this.")
    print("#ifndef SPIRULE_RULES_MATH_SERIES\n#define SPIRULE_RULES_MATH_SERIES")
    print('include "prelude/Language.td"')
    for name, meaning, function, low, high, widths in POLYNOMIALS:
        write_table(f"{name}Series", f"{meaning}, from {low} to {high}.",
                    {width: fitted(function, low, high, width) for width in widths})
    write_table("Ln2Terms", "ln(2) as a sum whose first term times any exponent is exact.",
                {32: parts(Decimal(2).ln(), 2, 15), 64: parts(Decimal(2).ln(), 2, 40)})
    write_table("HalfPiTerms",
                "pi / 2 as a sum whose first terms times a count of 12 or 20 bits are exact.",
                {32: parts(PI / 2, 4, 12), 64: parts(PI / 2, 4, 33)})
    write_turn_bits()
    print("\n#endif")


if __name__ == "__main__":
    main()
