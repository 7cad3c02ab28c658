// The simulator's device language, and what more of clang's and HIP's the overlay uses.
#ifndef CC_TESTS_OVERLAY_SIM_HIP_RUNTIME_H
#define CC_TESTS_OVERLAY_SIM_HIP_RUNTIME_H

#include_next <hip/hip_runtime.h>

#include <stdlib.h>

// Byte i of the result is the byte of high:low that byte i of `selectors` names.
inline unsigned __builtin_amdgcn_perm(unsigned high, unsigned low, unsigned selectors) {
  unsigned result = 0;
  for (unsigned i = 0; i < 32; i += 8) {
    result |= ((uint64_t{high} << 32 | low) >> 8 * (selectors >> i & 7) & 0xff) << i;
  }
  return result;
}

// The overlay's tests make no cooperative launch.
inline int __ockl_grid_is_valid() { return 0; }
inline void __ockl_grid_sync() { abort(); }

// The overlay's hip_fp16.h hides the simulator's, which has these.
struct __half2;
using _Float16_2 = __half2;
template <class Pair>
Pair __builtin_amdgcn_global_atomic_fadd_v2f16(Pair *cell, Pair value) {
  return sim::device_atomic(cell, [=](Pair old) {
    return Pair(float(old.x) + float(value.x), float(old.y) + float(value.y));
  });
}

namespace sim {

template <class... Parameters, class... Arguments>
void launch(void (* /*kernel*/)(Parameters...), sim_kernel *entry, dim3 grid, dim3 block,
            Arguments... arguments) {
  const auto pass = [&](Parameters... values) {
    void *addresses[] = {&values...};
    hipLaunchKernel(reinterpret_cast<const void *>(entry), grid, block, addresses);
  };
  pass(arguments...);
}

}  // namespace sim

#define LAUNCH(kernel, ...) sim::launch(kernel, HIP_KERNEL_NAME(kernel), __VA_ARGS__)

#endif
