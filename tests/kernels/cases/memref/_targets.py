"""The three ways in which a target may have narrow types, as arguments of kit.module."""

STORAGE = ["StorageBuffer8BitAccess", "StorageBuffer16BitAccess"]
EXTENSIONS = ["SPV_KHR_8bit_storage", "SPV_KHR_16bit_storage"]
TARGETS = {
    "emulated": ([], []),
    "storage": (STORAGE, EXTENSIONS),
    "arithmetic": (["Int8", "Int16", "Float16"], []),
    "native": (STORAGE + ["Int8", "Int16", "Float16"], EXTENSIONS),
}
