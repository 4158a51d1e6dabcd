"""usage: registry.py VulkanTables.cpp [vk.xml]    Checks each row that the registry knows."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

text = re.sub(r'"\s+"', "", Path(sys.argv[1]).read_text())
registry = ElementTree.parse((sys.argv[2:] or ["/usr/share/vulkan/registry/vk.xml"])[0]).getroot()
enables = {item.get("name"): [value for way in item for value in way.attrib.values()]
           for kind in ("spirvcapabilities", "spirvextensions") for item in registry.find(kind)}
extensions = {item.get("name"): item for item in registry.find("extensions")}
members = {tuple(member.findtext("name") for member in structure.findall("member")[2:])
           for structure in registry.find("types")}
before, after = text.split("kCapabilities[]")
checked = 0

for name, core, spirv, features, structure in re.findall(
        r'{"(VK_\w+)",\s+(\w+),\s+"(.*?)"(?:,\s+"(.*?)")?(?:,\s+(\d+))?', before):
    if name in extensions:
        known = extensions[name]
        assert known.get("promotedto", "") in ("", f"VK_VERSION_1_{core}") or core == "kNeverCore"
        assert all(name in enables[each] for each in spirv.split() if each in enables), name
        if structure not in ("", "0"):
            assert (int(structure) - 10**9) // 1000 + 1 == int(known.get("number")), name
            assert tuple(features.split()) in members, name
        checked += 1

for name, needs in re.findall(r'{"(\w+)",\s+"(.*?)"}', after):
    if ways := enables.get(name) or enables.get(name + "KHR") or enables.get(name + "EXT"):
        assert needs.replace("*", "Shared").replace("#", "32") in ways, name
        checked += 1
assert checked > 100, checked
