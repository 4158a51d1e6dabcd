#include <stdint.h>
#include <stdio.h>

void follow(void), gather(void);
extern void *spirule_push_constants, *spirule_set0_binding0, *spirule_set0_binding0_bytes;

int main(void) {
  _Alignas(16) float numbers[18], places[7] = {0}, gathered[5] = {0};
  for (int i = 0; i < 18; ++i)
    numbers[i] = (float)i;

  void *push[] = {numbers, places};
  spirule_push_constants = push;
  follow();
  for (int i = 0; i < 7; ++i)
    printf("%g ", places[i]);

  void *tables[] = {gathered, numbers};
  uint64_t sizes[] = {sizeof gathered, 13 * sizeof(float)};
  spirule_set0_binding0 = tables;
  spirule_set0_binding0_bytes = sizes;
  gather();
  printf("\n%g %g %g\n", gathered[1], gathered[4], gathered[0]);
}
