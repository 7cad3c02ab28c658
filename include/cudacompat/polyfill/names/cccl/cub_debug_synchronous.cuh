// The last argument of the cub::Device* calls, a bool after the stream, which CUB 2 took and
// ignored. Each struct is read under another name, and one derived from it adds the overloads.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_DEBUG_SYNCHRONOUS_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_DEBUG_SYNCHRONOUS_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include <cub/util_type.cuh>

namespace cudacompat {
namespace detail {

// A stream written as 0 or NULL arrives as an integer.
template <class... A>
constexpr bool ends_in_stream_and_bool = false;
template <class Stream, class Last>
constexpr bool ends_in_stream_and_bool<Stream, Last> =
    ::cuda::std::is_same_v<Last, bool> &&
    (::cuda::std::is_integral_v<Stream> || ::cuda::std::is_convertible_v<Stream, cudaStream_t>);
template <class First, class Second, class Third, class... Rest>
constexpr bool ends_in_stream_and_bool<First, Second, Third, Rest...> =
    ends_in_stream_and_bool<Second, Third, Rest...>;

template <class... A>
using with_debug_flag =
    ::cuda::std::enable_if_t<ends_in_stream_and_bool<::cuda::std::decay_t<A>...>, cudaError_t>;

// Moves Turns arguments from the front to the back, which leaves the stream and the bool in front.
_CCCL_EXEC_CHECK_DISABLE
template <int Turns, class Call, class First, class Second, class... Rest>
CUB_RUNTIME_FUNCTION cudaError_t without_debug_flag(Call call, First &first, Second &second,
                                                    Rest &...rest) {
  if constexpr (Turns > 0) {
    return without_debug_flag<Turns - 1>(call, second, rest..., first);
  } else if constexpr (::cuda::std::is_integral_v<First>) {
    return call(rest..., cudaStream_t{});
  } else {
    return call(rest..., static_cast<cudaStream_t>(first));
  }
}

}  // namespace detail
}  // namespace cudacompat

#define CUDACOMPAT_DEBUG_OVERLOAD(name, ...)                                                 \
  CUB_RUNTIME_FUNCTION static ::cudacompat::detail::with_debug_flag<A...> name(              \
      void *storage, size_t &bytes, A &&...arguments) {                                      \
    return ::cudacompat::detail::without_debug_flag<sizeof...(A) - 2>(                       \
        [&](auto &&...kept) { return __VA_ARGS__(storage, bytes, kept...); }, arguments...); \
  }
#define CUDACOMPAT_TAKES_DEBUG_FLAG(Base, name) \
  using Base::name;                             \
  template <class... A>                         \
  CUDACOMPAT_DEBUG_OVERLOAD(name, Base::name)
#define CUDACOMPAT_CHANNELS_TAKE_DEBUG_FLAG(Base, name) \
  using Base::name;                                     \
  template <int Channels, int Active, class... A>       \
  CUDACOMPAT_DEBUG_OVERLOAD(name, Base::name<Channels, Active>)

#endif
