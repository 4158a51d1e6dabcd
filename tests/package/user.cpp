// A C++ user of the installed headers and static libraries.
#include <generated/builders/ops/Arith.h>
#include <spirule/spirule.h>

int main() {
  spirule::Result result = spirule::Compiler().compile(
      "gpu.module @m { gpu.func @k() kernel attributes {known_block_size = array<i32: 4, 1, 1>} {"
      "gpu.return } }",
      {.validate = true, .reflect = true});
  return result && result.reflection.entryPoints.at(0).workgroupSize[0] == 4 ? 0 : 1;
}
