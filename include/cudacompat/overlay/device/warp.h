// CUDA's warp functions. A warp is 32 lanes: a wavefront of 64 holds two, which never see each
// other's values or votes. A wavefront runs in step, so the lanes of a mask are already together.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_WARP_H
#define CUDACOMPAT_OVERLAY_DEVICE_WARP_H

static constexpr int warpSize = 32;

// Often only the lane that is read has set its value. clang would infer that every lane has.
#if __has_attribute(maybe_undef)
#define CUDACOMPAT_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define CUDACOMPAT_MAYBE_UNSET
#endif

namespace cudacompat {
namespace overlay {

constexpr unsigned whole_warp = 0xffffffff;

CUDACOMPAT_DEVICE unsigned lane() { return __lane_id() % 32; }

CUDACOMPAT_DEVICE unsigned vote(bool predicate) {
  return static_cast<unsigned>(__hip_own___ballot(predicate) >> (__lane_id() & 32));
}

// The `value` of lane `source` of this warp.
template <class T>
CUDACOMPAT_DEVICE T read_lane(const T &value, unsigned source) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void *>(&value), sizeof(T));
  for (int &word : words) word = __hip_own___shfl(word, static_cast<int>(source % 32), 32);
  T result = value;
  __builtin_memcpy(static_cast<void *>(&result), words, sizeof(T));
  return result;
}

// The lane that each kind of shuffle reads. Like CUDA, they take their operand modulo 32.
CUDACOMPAT_DEVICE unsigned group_start(int width) { return lane() & (0U - width); }
CUDACOMPAT_DEVICE unsigned lane_at(unsigned index, int width) {
  return group_start(width) + (index & (width - 1U));
}
CUDACOMPAT_DEVICE unsigned lane_below(unsigned delta, int width) {
  return lane() >= group_start(width) + delta % 32 ? lane() - delta % 32 : lane();
}
CUDACOMPAT_DEVICE unsigned lane_above(unsigned delta, int width) {
  return lane() + delta % 32 < group_start(width) + width ? lane() + delta % 32 : lane();
}
CUDACOMPAT_DEVICE unsigned lane_across(unsigned bits, int width) {
  const unsigned other = lane() ^ bits % 32;
  return other < group_start(width) + width ? other : lane();
}

template <class T>
CUDACOMPAT_DEVICE bool same_bits(const T &a, const T &b) {
  static_assert(sizeof(T) <= 8, "a match compares at most 8 bytes");
  unsigned long long first = 0;
  unsigned long long second = 0;
  __builtin_memcpy(&first, &a, sizeof(T));
  __builtin_memcpy(&second, &b, sizeof(T));
  return first == second;
}

template <class T>
CUDACOMPAT_DEVICE unsigned match_any(unsigned mask, const T &value) {
  unsigned matching = 0;
  for (unsigned left = vote(true) & mask; left;) {
    const bool equal = same_bits(value, read_lane(value, __builtin_ctz(left)));
    const unsigned group = vote(equal) & mask;
    if (equal) matching = group;
    left &= ~group;
  }
  return matching;
}

template <class T>
CUDACOMPAT_DEVICE unsigned match_all(unsigned mask, const T &value, int *all) {
  const unsigned first = __builtin_ctz(vote(true) & mask);
  *all = (vote(!same_bits(value, read_lane(value, first))) & mask) == 0;
  return *all ? mask : 0;
}

// Folds the values of `members`, and gives the result to each of them.
template <class T, class Op>
CUDACOMPAT_DEVICE T reduce_lanes(unsigned members, T value, Op op) {
  if (members == whole_warp) {
    for (unsigned bit = 16; bit; bit /= 2) value = op(value, read_lane(value, lane() ^ bit));
    return value;
  }
  T result = read_lane(value, __builtin_ctz(members));
  while (members &= members - 1) result = op(result, read_lane(value, __builtin_ctz(members)));
  return result;
}

}  // namespace overlay
}  // namespace cudacompat

CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __activemask() {
  return cudacompat::overlay::vote(true);
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE void __syncwarp(unsigned /*mask*/ = 0xffffffff) {
  cudacompat::detail::sync();
}

CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return cudacompat::overlay::vote(predicate != 0) & mask;
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE int __all_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE int __uni_sync(unsigned mask, int predicate) {
  const unsigned ayes = __ballot_sync(mask, predicate);
  const unsigned noes = __ballot_sync(mask, !predicate);
  return !ayes || !noes;
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __ballot(int predicate) {
  return __ballot_sync(~0U, predicate);
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE int __any(int predicate) {
  return __any_sync(~0U, predicate);
}
CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE int __all(int predicate) {
  return __all_sync(~0U, predicate);
}

#define CUDACOMPAT_SHUFFLE(T, name, Operand, source)                                            \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T name(CUDACOMPAT_MAYBE_UNSET T value, Operand operand, \
                                               int width = 32) {                                \
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::source(operand, width));  \
  }                                                                                             \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T name##_sync(                                          \
      unsigned /*mask*/, CUDACOMPAT_MAYBE_UNSET T value, Operand operand, int width = 32) {     \
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::source(operand, width));  \
  }
#define CUDACOMPAT_SHUFFLES(T)                             \
  CUDACOMPAT_SHUFFLE(T, __shfl, int, lane_at)              \
  CUDACOMPAT_SHUFFLE(T, __shfl_up, unsigned, lane_below)   \
  CUDACOMPAT_SHUFFLE(T, __shfl_down, unsigned, lane_above) \
  CUDACOMPAT_SHUFFLE(T, __shfl_xor, int, lane_across)

#define CUDACOMPAT_EXCHANGES(T)                                                             \
  CUDACOMPAT_SHUFFLES(T)                                                                    \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __match_any_sync(unsigned mask, T value) { \
    return cudacompat::overlay::match_any(mask, value);                                     \
  }                                                                                         \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __match_all_sync(unsigned mask, T value,   \
                                                                  int *all) {               \
    return cudacompat::overlay::match_all(mask, value, all);                                \
  }
CUDACOMPAT_EXCHANGES(int)
CUDACOMPAT_EXCHANGES(unsigned)
CUDACOMPAT_EXCHANGES(long)
CUDACOMPAT_EXCHANGES(unsigned long)
CUDACOMPAT_EXCHANGES(long long)
CUDACOMPAT_EXCHANGES(unsigned long long)
CUDACOMPAT_EXCHANGES(float)
CUDACOMPAT_EXCHANGES(double)
#undef CUDACOMPAT_EXCHANGES

#define CUDACOMPAT_REDUCTION(T, name, result)                                                  \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {     \
    return cudacompat::overlay::reduce_lanes(__ballot_sync(mask, 1), value,                    \
                                             [](T a, T b) { return static_cast<T>(result); }); \
  }
CUDACOMPAT_REDUCTION(int, add, 0U + a + b)
CUDACOMPAT_REDUCTION(int, min, b < a ? b : a)
CUDACOMPAT_REDUCTION(int, max, a < b ? b : a)
CUDACOMPAT_REDUCTION(unsigned, add, a + b)
CUDACOMPAT_REDUCTION(unsigned, min, b < a ? b : a)
CUDACOMPAT_REDUCTION(unsigned, max, a < b ? b : a)
CUDACOMPAT_REDUCTION(unsigned, and, (a & b))
CUDACOMPAT_REDUCTION(unsigned, or, a | b)
CUDACOMPAT_REDUCTION(unsigned, xor, a ^ b)
#undef CUDACOMPAT_REDUCTION

#endif
