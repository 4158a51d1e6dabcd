"""Float formats in exact arithmetic. A number is a Fraction, or a float if it is 0, inf or NaN."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


def negative(x):
    return math.copysign(1, x) < 0 if isinstance(x, float) else x < 0


@dataclass(frozen=True)
class Format:
    exponent: int
    fraction: int
    bias: int
    specials: str = "ieee"  # Or which code is NaN: "top", "sign" or "none".

    @property
    def sign(self):
        return 1 << self.exponent + self.fraction

    @property
    def largest(self):
        return self.sign - 1 - {"ieee": 1 << self.fraction, "top": 1}.get(self.specials, 0)

    @property
    def nan(self):
        return self.sign if self.specials == "sign" else self.sign - 1

    @cache
    def decode(self, code):
        size, factor = code & self.sign - 1, -1 if code & self.sign else 1
        if size == self.largest + 1 and self.specials == "ieee":
            return factor * math.inf
        if size > self.largest or (code == self.sign and self.specials == "sign"):
            return math.nan
        power, digits = divmod(size, 1 << self.fraction)
        digits += (power > 0) << self.fraction
        unit = Fraction(2) ** (max(power, 1) - self.bias - self.fraction)
        return factor * digits * unit if digits else factor * 0.0

    def encode(self, x, mode="to_nearest_even"):
        """None for a NaN that the format lacks."""
        if x != x:
            return None if self.specials == "none" else self.nan
        outward = mode == ("downward" if negative(x) else "upward")
        infinite = isinstance(x, float) and math.isinf(x)
        size = self.largest + 1 if infinite else self._round(abs(Fraction(x)), mode, outward)
        if size > self.largest:
            if self.specials == "none" or not (infinite or outward or "nearest" in mode):
                size = self.largest
            elif self.specials == "ieee":
                size = self.largest + 1
            else:
                return self.nan
        return size | self.sign * (negative(x) and (size > 0 or self.specials != "sign"))

    def _round(self, x, mode, outward):
        if x == 0:
            return 0
        power = x.numerator.bit_length() - x.denominator.bit_length()
        power = max(power - (x < Fraction(2) ** power), 1 - self.bias)
        units = x / Fraction(2) ** (power - self.fraction)
        if mode == "to_nearest_even":
            whole = round(units)
        elif mode == "to_nearest_away":
            whole = math.floor(units + Fraction(1, 2))
        else:
            whole = math.ceil(units) if outward else math.floor(units)
        return (power + self.bias - 1 << self.fraction) + whole

    def edges(self):
        """Codes around zero, one, the least normal number and the largest."""
        one, normal = self.bias << self.fraction, 1 << self.fraction
        sizes = [0, 1, normal - 1, normal, one - 1, one, one + 1, one + normal + normal // 2]
        sizes += [self.largest, min(self.largest + 1, self.sign - 1), self.sign - 1]
        return [size | sign for size in sizes for sign in (0, self.sign)]


FORMATS = {
    "f64": Format(11, 52, 1023),
    "f32": Format(8, 23, 127),
    "bf16": Format(8, 7, 127),
    "f16": Format(5, 10, 15),
    "f8E5M2": Format(5, 2, 15),
    "f8E4M3": Format(4, 3, 7),
    "f8E3M4": Format(3, 4, 3),
    "f8E4M3FN": Format(4, 3, 7, "top"),
    "f8E5M2FNUZ": Format(5, 2, 16, "sign"),
    "f8E4M3FNUZ": Format(4, 3, 8, "sign"),
    "f8E4M3B11FNUZ": Format(4, 3, 11, "sign"),
    "f6E2M3FN": Format(2, 3, 1, "none"),
    "f6E3M2FN": Format(3, 2, 3, "none"),
    "f4E2M1FN": Format(2, 1, 1, "none"),
}


def may_flush(x, dtype):
    """Whether the device may take this for zero: it is subnormal in the type that holds it."""
    return isinstance(x, Fraction) and (
        abs(x.numerator) << (1022 if dtype == "f64" else 126) < x.denominator
    )
