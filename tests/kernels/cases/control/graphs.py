"""Seeded random reducible graphs of cf branches, against an interpreter."""

import os
import random
from dataclasses import dataclass, field

from kit import Case, Inputs, given, kernel, module, result, signed

GRAPHS = int(os.environ.get("SPIRULE_GRAPHS", 40))
LANES = 16
STEPS = 60  # A loop is left once this many blocks have run.


@dataclass
class Block:
    """Its first argument counts steps and its second hashes the path."""

    forward: list[int] = field(default_factory=list)
    back: int | None = None
    dominators: set[int] = field(default_factory=set)
    reads: int = 0  # A dominator, whose hash it uses without its being passed.
    extra: bool = False  # Whether it takes a third argument.


def random_graph(rng, count):
    """Edges go to later blocks, or back to a dominator, which makes every reducible graph."""
    blocks = [Block() for _ in range(count)]
    reach = rng.choice([2, 4, count])
    for n in range(1, count):
        blocks[rng.randrange(max(0, n - reach), n)].forward.append(n)
    for n, block in enumerate(blocks):
        while n + 1 < count and rng.random() < (0.3 if block.forward else 0.8):
            block.forward.append(rng.randrange(n + 1, min(count, n + 1 + reach)))
        rng.shuffle(block.forward)
        before = [b.dominators for b in blocks[:n] if n in b.forward]
        block.dominators = (set.intersection(*before) if before else set()) | {n}
        block.reads = rng.choice(sorted(block.dominators))
        block.extra = rng.random() < 0.5
        if len(block.forward) <= 1 + rng.randrange(3) and block.forward and rng.random() < 0.45:
            block.back = rng.choice(sorted(block.dominators))
    return blocks


def successors(block):
    return block.forward + [block.back] * (block.back is not None)


def interpret(blocks, seed):
    n, steps, value, extra, hashes = 0, 0, seed, seed, {}
    while True:
        block = blocks[n]
        earlier = hashes[block.reads] if block.reads != n else value
        mixed = (value * 1664525 + earlier + (extra if block.extra else n)) % 2**32
        hashes[n], steps = mixed, steps + 1
        targets = successors(block)
        if not targets:
            return signed(mixed, 32)
        choice = (mixed >> 9) % len(targets) if steps < STEPS else 0
        n, value, extra = targets[choice], mixed, earlier


def block_text(blocks, n, ending):
    def edge(to, steps=f"%t{n}", value=f"%h{n}", extra=None):
        values = [steps, value] + [extra or earlier] * blocks[to].extra
        return f"^b{to}({', '.join(values)} : {', '.join(['i32'] * len(values))})"

    if n is None:
        return f"cf.br {edge(0, '%zero', '%seed', '%seed')}"
    block, targets = blocks[n], successors(blocks[n])
    earlier = f"%h{block.reads}" if block.reads != n else f"%v{n}"
    text = f"""^b{n}(%s{n}: i32, %v{n}: i32{f", %e{n}: i32" * block.extra}):
      %n{n} = arith.constant {n} : i32
      %m{n} = arith.muli %v{n}, %factor : i32
      %a{n} = arith.addi %m{n}, {earlier} : i32
      %h{n} = arith.addi %a{n}, {f"%e{n}" if block.extra else f"%n{n}"} : i32
      %t{n} = arith.addi %s{n}, %one : i32
    """
    if not targets:
        return text + ending.format(f"%h{n}")
    if len(targets) == 1:
        return text + f"cf.br {edge(targets[0])}"
    text += f"""%k{n} = arith.constant {len(targets)} : i32
      %u{n} = arith.shrui %h{n}, %nine : i32
      %r{n} = arith.remui %u{n}, %k{n} : i32
      %g{n} = arith.cmpi slt, %t{n}, %limit : i32
      %c{n} = arith.select %g{n}, %r{n}, %zero : i32
    """
    if len(targets) == 2:
        return text + f"""%z{n} = arith.cmpi eq, %c{n}, %zero : i32
          cf.cond_br %z{n}, {edge(targets[0])}, {edge(targets[1])}"""
    cases = "".join(f", {i}: {edge(to)}" for i, to in enumerate(targets) if i)
    return text + f"cf.switch %c{n} : i32, [default: {edge(targets[0])}{cases}]"


def graph_text(rng, blocks, ending):
    order = rng.sample(range(len(blocks)), len(blocks))
    numbers = {"zero": 0, "one": 1, "nine": 9, "limit": STEPS, "factor": 1664525}
    lines = [f"%{name} = arith.constant {n} : i32" for name, n in numbers.items()]
    return "\n".join(lines + [block_text(blocks, n, ending) for n in [None, *order]])


def kernel_text(name, rng, blocks, form):
    """The graph is the kernel's body, a region in it, or a function that it calls."""
    arguments = f"%in: memref<{LANES}xi32>, %out: memref<{LANES}xi32>"
    start = f"%i = gpu.global_id x\n%seed = memref.load %in[%i] : memref<{LANES}xi32>\n"
    store = f"memref.store {{}}, %out[%i] : memref<{LANES}xi32>\n"
    helper = ""
    if form == 0:
        body = graph_text(rng, blocks, store + "gpu.return") + "\n^unreachable:"
    elif form == 1:
        graph = graph_text(rng, blocks, "scf.yield {} : i32")
        body = f"%got = scf.execute_region -> i32 {{\n{graph}\n}}\n" + store.format("%got")
    else:
        graph = graph_text(rng, blocks, "return {} : i32")
        helper = f"func.func private @{name}_walk(%seed: i32) -> i32 {{\n{graph}\n}}\n"
        body = f"%got = func.call @{name}_walk(%seed) : (i32) -> i32\n" + store.format("%got")
    return helper + kernel(name, arguments, start + body, (LANES, 1, 1))


def early_returns(count):
    """Longer than the nesting that the structuriser allows itself. The straight start uses up the
    steps, so that some lanes return early and the others reach the end."""
    start = STEPS - 3
    ladder = [Block([n + 2, n + 1] if (n - start) % 2 == 0 else [])
              for n in range(start, start + 2 * count)]
    return [Block([n + 1]) for n in range(start)] + ladder + [Block()]


rng = random.Random(7)
graphs = [random_graph(rng, rng.choice([2, 4, 6, 9, 14, 24])) for _ in range(GRAPHS)]
graphs.append(early_returns(20))
seeds = Inputs(3).words(LANES, 32)
source = module(kernel_text(f"g{n}", rng, blocks, n % 3) for n, blocks in enumerate(graphs))
CASES = [
    Case(
        (1, 1, 1),
        [given("i32", seeds), result("i32", [interpret(blocks, s % 2**32) for s in seeds])],
        entry=f"g{n}",
        source=source,
    )
    for n, blocks in enumerate(graphs)
]
