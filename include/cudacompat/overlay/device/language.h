// CUDA's qualifiers and small built-ins that HIP lacks or reads differently.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_LANGUAGE_H
#define CUDACOMPAT_OVERLAY_DEVICE_LANGUAGE_H

#define __grid_constant__
#define __inline_hint__ inline

#ifdef __HIP__
// CUDA's second argument counts blocks, and HIP's wavefronts. It is only a hint, so it is dropped.
#undef __launch_bounds__
#define __launch_bounds__(...) CUDACOMPAT_LAUNCH_BOUNDS(__VA_ARGS__)
#define CUDACOMPAT_LAUNCH_BOUNDS(...) \
  __attribute__((amdgpu_flat_work_group_size(1, cudacompat::overlay::most_threads(__VA_ARGS__))))

namespace cudacompat {
namespace overlay {
CUDACOMPAT_HOST_DEVICE constexpr unsigned most_threads(unsigned threads, unsigned /*blocks*/ = 0,
                                                       unsigned /*cluster*/ = 0) {
  return threads && threads < 1024 ? threads : 1024;
}
}  // namespace overlay
}  // namespace cudacompat

// As CUDA promises, for between none and twice the time: a step is 64 clocks, at 0.5 GHz or more.
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE void __nanosleep(unsigned nanoseconds) {
  for (unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 64; steps; --steps) {
    __builtin_amdgcn_s_sleep(1);
  }
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE void __brkpt() { __builtin_debugtrap(); }
#endif

CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE void __trap() { __builtin_trap(); }

#endif
