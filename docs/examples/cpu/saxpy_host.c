// Runs docs/examples/saxpy.mlir on the CPU. docs/cpu.md has the commands.
#include <stdint.h>
#include <stdio.h>

enum { kCount = 200 };

// What the kernel reads. Each is a weak symbol of its object file, so these take its place.
void *spirule_set0_binding0, *spirule_set0_binding1, *spirule_set0_binding2;
void *spirule_GlobalInvocationId;
uint64_t spirule_set0_binding2_bytes;

void saxpy(void);

int main(void) {
  float a = 2, x[kCount], y[kCount];
  for (int i = 0; i < kCount; ++i) {
    x[i] = (float)i;
    y[i] = 1;
  }
  _Alignas(16) uint32_t id[4] = {0};
  spirule_set0_binding0 = &a;
  spirule_set0_binding1 = x;
  spirule_set0_binding2 = y;
  spirule_set0_binding2_bytes = sizeof y;
  spirule_GlobalInvocationId = id;

  for (id[0] = 0; id[0] < kCount; ++id[0])
    saxpy();
  printf("y[0] = %g, y[%d] = %g\n", y[0], kCount - 1, y[kCount - 1]);
  return 0;
}
