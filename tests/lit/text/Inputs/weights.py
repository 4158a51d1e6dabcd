"""A file with long constants in each form, in the host and in two device modules."""

SIZE = 1500
TYPE = f"memref<{SIZE}xi32>"


def hexadecimal(first):
    return "".join(n.to_bytes(4, "little").hex() for n in range(first, first + SIZE))


def table(name, value):
    return f'memref.global "private" constant @{name} : {TYPE} = {value}'


def module(name, *values):
    lines = [f"gpu.module @{name} {{", *(table(f"t{i}", value) for i, value in enumerate(values))]
    lines += [f"gpu.func @main(%out: {TYPE}) kernel", "attributes {known_block_size = "]
    lines += ["array<i32: 1, 1, 1>} {", "%i = gpu.block_id x"]
    for i in range(len(values)):
        lines += [
            f"%t{i} = memref.get_global @t{i} : {TYPE}",
            f"%v{i} = memref.load %t{i}[%i] : {TYPE}",
            f"%r{i} = memref.atomic_rmw addi %v{i}, %out[%i] : (i32, {TYPE}) -> i32",
        ]
    return "\n".join([*lines, "gpu.return", "}", "}"])


damaged = f'dense<"0xZZ{hexadecimal(0)}">'
print(table("host", damaged), table("stored", "dense_resource<damaged>"), sep="\n")
listed = f"dense<{list(range(70000, 70000 + SIZE))}>"
print(module("good", listed, f'dense<"0x{hexadecimal(80000)}">', "dense_resource<good>"))
print(module("bad", damaged))
print("{-# dialect_resources: { builtin: {")
print(f'damaged: "0xZZ", good: "0x04000000{hexadecimal(90000)}"')
print("} } #-}")
