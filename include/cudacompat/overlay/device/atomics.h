// CUDA's atomics, on cudacompat's, which lose no update on managed or host memory.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_ATOMICS_H
#define CUDACOMPAT_OVERLAY_DEVICE_ATOMICS_H

#include "../../atomics.cuh"

namespace cudacompat {
namespace overlay {

template <class Scope>
CUDACOMPAT_DEVICE unsigned atomic_inc(unsigned *cell, unsigned top, Scope scope) {
  return atomic_update(
      cell, [top](unsigned old) { return old >= top ? 0 : old + 1; }, scope);
}

template <class Scope>
CUDACOMPAT_DEVICE unsigned atomic_dec(unsigned *cell, unsigned top, Scope scope) {
  return atomic_update(
      cell, [top](unsigned old) { return !old || old > top ? top : old - 1; }, scope);
}

// As in CUDA, each element is atomic by itself.
template <class Scope>
CUDACOMPAT_DEVICE float2 add_each(float2 *cell, float2 value, Scope scope) {
  return {atomic_add(&cell->x, value.x, scope), atomic_add(&cell->y, value.y, scope)};
}
template <class Scope>
CUDACOMPAT_DEVICE float4 add_each(float4 *cell, float4 value, Scope scope) {
  return {atomic_add(&cell->x, value.x, scope), atomic_add(&cell->y, value.y, scope),
          atomic_add(&cell->z, value.z, scope), atomic_add(&cell->w, value.w, scope)};
}

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_SCOPED(name, scope, T, function, parameters, ...)                   \
  template <class Scope = cudacompat::atomic_options<cudacompat::atomic_scope::scope>> \
  CUDACOMPAT_DEVICE T name parameters {                                                \
    return cudacompat::function(__VA_ARGS__, Scope{});                                 \
  }
#define CUDACOMPAT_SCOPES(name, ...)                  \
  CUDACOMPAT_SCOPED(name, device, __VA_ARGS__)        \
  CUDACOMPAT_SCOPED(name##_block, block, __VA_ARGS__) \
  CUDACOMPAT_SCOPED(name##_system, system, __VA_ARGS__)
#define CUDACOMPAT_ATOMIC(name, T, function) \
  CUDACOMPAT_SCOPES(atomic##name, T, function, (T * cell, T value), cell, value)
#define CUDACOMPAT_CAS(T)                                                                     \
  CUDACOMPAT_SCOPES(atomicCAS, T, atomic_compare_exchange, (T * cell, T expected, T desired), \
                    cell, expected, desired)
#define CUDACOMPAT_BITWISE(T)           \
  CUDACOMPAT_ATOMIC(Min, T, atomic_min) \
  CUDACOMPAT_ATOMIC(Max, T, atomic_max) \
  CUDACOMPAT_ATOMIC(And, T, atomic_and) \
  CUDACOMPAT_ATOMIC(Or, T, atomic_or)   \
  CUDACOMPAT_ATOMIC(Xor, T, atomic_xor)
#define CUDACOMPAT_INTEGER(T)                 \
  CUDACOMPAT_ATOMIC(Add, T, atomic_add)       \
  CUDACOMPAT_ATOMIC(Exch, T, atomic_exchange) \
  CUDACOMPAT_BITWISE(T)                       \
  CUDACOMPAT_CAS(T)

CUDACOMPAT_INTEGER(int)
CUDACOMPAT_INTEGER(unsigned)
CUDACOMPAT_INTEGER(unsigned long long)
CUDACOMPAT_BITWISE(long long)
CUDACOMPAT_CAS(unsigned short)
CUDACOMPAT_ATOMIC(Sub, int, atomic_sub)
CUDACOMPAT_ATOMIC(Sub, unsigned, atomic_sub)
CUDACOMPAT_ATOMIC(Inc, unsigned, overlay::atomic_inc)
CUDACOMPAT_ATOMIC(Dec, unsigned, overlay::atomic_dec)
CUDACOMPAT_ATOMIC(Exch, float, atomic_exchange)
CUDACOMPAT_ATOMIC(Add, float, atomic_add)
CUDACOMPAT_ATOMIC(Add, double, atomic_add)
CUDACOMPAT_ATOMIC(Add, float2, overlay::add_each)
CUDACOMPAT_ATOMIC(Add, float4, overlay::add_each)

#undef CUDACOMPAT_INTEGER
#undef CUDACOMPAT_BITWISE
#undef CUDACOMPAT_CAS
#undef CUDACOMPAT_ATOMIC
#undef CUDACOMPAT_SCOPES
#undef CUDACOMPAT_SCOPED

#endif
