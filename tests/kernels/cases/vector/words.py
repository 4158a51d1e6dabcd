"""Words as vectors of narrow elements and back, with f16 of every size."""

import kit

HALVES = [code for code in range(1 << 16) if code & 0x7FFF <= 0x7C00 and code % 61 < 4]
HALVES = ([0x8000, 0x8001, 0x3FF, 0x400, 0x7BFF, 0x7C00, 0xFC00] + HALVES)[:3840]


def case(name, element, lanes, body, reference, capabilities=(), words=None):
    """`body` makes %y of the vector %x, and `reference` one element's bits from another's."""
    bits = int(element[1:])
    count = lanes * bits // 32
    words = words or kit.Inputs(bits).words(64 * count, 32)
    buffer, packed = f"memref<{len(words)}xi32>", f"vector<{count}xi32>"
    vector = f"vector<{lanes}x{element}>"
    name = "_".join([name, f"{lanes}x{element}", *capabilities])
    text = kit.kernel(name, f"%in: {buffer}, %out: {buffer}", f"""
      %id = gpu.global_id x
      %count = arith.constant {count} : index
      %i = arith.muli %id, %count : index
      %loaded = vector.load %in[%i] : {buffer}, {packed}
      %zeros = vector.load %out[%i] : {buffer}, {packed}
      %words = arith.addi %loaded, %zeros : {packed}
      %x = vector.bitcast %words : {packed} to {vector}
      {body.replace("!v", vector).replace("!n", str(lanes))}
      %result = vector.bitcast %y : {vector} to {packed}
      vector.store %result, %out[%i] : {buffer}, {packed}""", (32, 1, 1))
    elements = kit.unpack(f"i{bits}", kit.pack("i32", words), len(words) * 32 // bits)
    wanted = kit.unpack("i32", kit.pack(f"i{bits}", list(map(reference, elements))), len(words))
    return kit.Case((len(words) // count // 32, 1, 1),
                    [kit.given("i32", words), kit.Buffer("i32", [0] * len(words), wanted)],
                    entry=name, source=kit.module([text], capabilities))


def halves(name, lanes, body, reference, codes=HALVES):
    words = kit.unpack("i32", kit.pack("i16", codes), len(codes) // 2)
    return case(name, "f16", lanes, body, reference, words=words)


SAME = "%y = vector.shape_cast %x : !v to !v"
SHIFTED = "%one = arith.constant dense<1> : !v\n%y = arith.shrsi %x, %one : !v"
NIBBLES = """%nibbles = vector.bitcast %x : !v to vector<16xi4>
      %doubled = arith.addi %nibbles, %nibbles : vector<16xi4>
      %y = vector.bitcast %doubled : vector<16xi4> to !v"""
# One lane goes by way of its bits, and the others stay.
ONE_LANE = """%lane = vector.extract %words[0] : i32 from vector<1xi32>
      %code = arith.trunci %lane : i32 to i16
      %half = arith.bitcast %code : i16 to f16
      %again = arith.bitcast %half : f16 to i16
      %same = arith.bitcast %again : i16 to f16
      %y = vector.insert %same, %x[0] : f16 into !v"""
NORMAL = [0x400 + 7 * k for k in range(3840)]

CASES = [
    *(case("shifted", element, lanes, SHIFTED, lambda n: n >> 1, capabilities)
      for element, lanes, capabilities in [
          ("i2", 16, []), ("i4", 16, []), ("i8", 4, []), ("i8", 12, []), ("i16", 6, []),
          ("i8", 8, ["Int8"]), ("i16", 6, ["Int16"])]),
    *(case("same", "i8", lanes, SAME, lambda n: n) for lanes in (4, 8)),
    case("nibbles", "i8", 8, NIBBLES, lambda n: n << 1 & 0xEE),
    *(halves("same", lanes, SAME, lambda n: n) for lanes in (2, 6)),
    *(halves("negated", n, "%y = arith.negf %x : !v", lambda bits: bits ^ 0x8000) for n in (2, 8)),
    halves("one_lane", 2, ONE_LANE, lambda n: n),
    halves("doubled", 6, "%y = arith.addf %x, %x fastmath<fast> : !v", lambda n: n + 0x400, NORMAL),
]
