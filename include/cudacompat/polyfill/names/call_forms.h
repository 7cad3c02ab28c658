/* Macros that rewrite a call by its number of arguments.
 *
 * Overloads would make `&function` ambiguous, and C has none. These macros are function-like and
 * sit on the symbol that the toolkit's own macros end at, such as cuCtxCreate_v4, so a function's
 * address and type, and a call in the toolkit's own form, stay as they were. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_CALL_FORMS_H
#define CUDACOMPAT_POLYFILL_NAMES_CALL_FORMS_H
#pragma GCC system_header

#include <stddef.h>

#define CUDACOMPAT_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, ...) q
#define CUDACOMPAT_COUNT(...) \
  CUDACOMPAT_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define CUDACOMPAT_2ND(...) CUDACOMPAT_2ND_EXPANDED(__VA_ARGS__)
#define CUDACOMPAT_2ND_EXPANDED(a, b, ...) b
#define CUDACOMPAT_SAME(a, b) CUDACOMPAT_SAME_EXPANDED(a, b)
#define CUDACOMPAT_SAME_EXPANDED(a, b) CUDACOMPAT_SAME_##a##_##b
#define CUDACOMPAT_SAME_3_3(x) ~, x
#define CUDACOMPAT_SAME_4_4(x) ~, x
#define CUDACOMPAT_SAME_5_5(x) ~, x
#define CUDACOMPAT_SAME_6_6(x) ~, x
#define CUDACOMPAT_SAME_7_7(x) ~, x
#define CUDACOMPAT_SAME_8_8(x) ~, x
#define CUDACOMPAT_SAME_9_9(x) ~, x

/* `rule` if there are n arguments, else `otherwise`. A rule takes the function, then arguments. */
#define CUDACOMPAT_RULE_FOR(n, rule, otherwise, ...) \
  CUDACOMPAT_2ND(CUDACOMPAT_SAME(n, CUDACOMPAT_COUNT(__VA_ARGS__))(rule), otherwise, ~)
#define CUDACOMPAT_AS_WRITTEN(function, ...) function(__VA_ARGS__)

/* A call that `rule` rewrites if it has n arguments, and one that has two such rules. */
#define CUDACOMPAT_REWRITE(n, rule, function, ...) \
  CUDACOMPAT_RULE_FOR(n, rule, CUDACOMPAT_AS_WRITTEN, __VA_ARGS__)(function, __VA_ARGS__)
#define CUDACOMPAT_REWRITE_EITHER(n, rule, m, other, function, ...)                               \
  CUDACOMPAT_RULE_FOR(n, rule, CUDACOMPAT_RULE_FOR(m, other, CUDACOMPAT_AS_WRITTEN, __VA_ARGS__), \
                      __VA_ARGS__)                                                                \
  (function, __VA_ARGS__)

#define CUDACOMPAT_NULL_2ND(function, a, ...) function(a, NULL, __VA_ARGS__)
#define CUDACOMPAT_NULL_3RD(function, a, b, ...) function(a, b, NULL, __VA_ARGS__)
#define CUDACOMPAT_NULL_4TH(function, a, b, c, ...) function(a, b, c, NULL, __VA_ARGS__)
#define CUDACOMPAT_NULL_6TH(function, a, b, c, d, e, f) function(a, b, c, d, e, NULL, f)
#define CUDACOMPAT_NULL_LAST(function, ...) function(__VA_ARGS__, NULL)
#define CUDACOMPAT_V2(function, ...) function##_v2(__VA_ARGS__)

/* For a pointer to a type that the toolkit does not have yet, so that only a null can be meant. */
#define CUDACOMPAT_NO_2ND(function, a, b, ...) function(a, __VA_ARGS__)
#define CUDACOMPAT_NO_3RD(function, a, b, c, ...) function(a, b, __VA_ARGS__)
#define CUDACOMPAT_NO_4TH(function, a, b, c, d, ...) function(a, b, c, __VA_ARGS__)
#define CUDACOMPAT_NO_6TH(function, a, b, c, d, e, f, g) function(a, b, c, d, e, g)

/* Batched copies had a parameter for the index of the copy that failed. CUDA 13 does not tell. */
struct CUstream_st;
static __inline__ struct CUstream_st *cudacompat_no_index(size_t *index,
                                                          struct CUstream_st *stream) {
  if (index) *index = ~(size_t)0;
  return stream;
}
static __inline__ size_t *cudacompat_unread_index(void) {
  static __thread size_t index;
  return &index;
}
#define CUDACOMPAT_3D_BATCH_WITHOUT_INDEX(function, count, copies, index, flags, stream) \
  function(count, copies, flags, cudacompat_no_index(index, stream))
#define CUDACOMPAT_3D_BATCH_WITH_INDEX(function, count, copies, flags, stream) \
  function(count, copies, cudacompat_unread_index(), flags, stream)

#ifdef __cplusplus
#define CUDACOMPAT_DEFAULT(value) = value
#else
#define CUDACOMPAT_DEFAULT(value)
#endif

/* Memory is placed by a device's ordinal in CUDA 12, and by a struct in 13. This defines
 * prefix_location(place) and prefix_device(place), which CUDACOMPAT_PLACE calls with either.
 * An ordinal cannot name a NUMA node, so one becomes an invalid device. */
#define CUDACOMPAT_DEFINE_PLACES(prefix, Location, Type)                                     \
  static __inline__ Location prefix##_location_of_location(Location place) { return place; } \
  static __inline__ Location prefix##_location_of_device(int place) {                        \
    Location location;                                                                       \
    location.type = (Type)(place == -1 ? 2 : 1); /* the host, or a device */                 \
    location.id = place == -1 ? 0 : place;                                                   \
    return location;                                                                         \
  }                                                                                          \
  static __inline__ int prefix##_device_of_device(int place) { return place; }               \
  static __inline__ int prefix##_device_of_location(Location place) {                        \
    return (int)place.type == 1 ? place.id : (int)place.type == 2 ? -1 : -2;                 \
  }                                                                                          \
  CUDACOMPAT_OVERLOADS(prefix##_location, Location, Location)                                \
  CUDACOMPAT_OVERLOADS(prefix##_device, int, Location)

#ifdef __cplusplus
#define CUDACOMPAT_OVERLOADS(name, Result, Location)                              \
  extern "C++" {                                                                  \
  static inline Result name(Location place) { return name##_of_location(place); } \
  static inline Result name(int place) { return name##_of_device(place); }        \
  }
#define CUDACOMPAT_PLACE(name, Location, ...) name(__VA_ARGS__)
#else
#define CUDACOMPAT_OVERLOADS(name, Result, Location)
#define CUDACOMPAT_PLACE(name, Location, ...)          \
  __extension__ _Generic((__VA_ARGS__), Location       \
                         : name##_of_location, default \
                         : name##_of_device)(__VA_ARGS__)
#endif

#endif
