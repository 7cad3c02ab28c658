// cub::Traits with the members that it lost. CUB's own has been read as Traits3.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_TRAITS_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_TRAITS_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
using Traits = Traits3<T>;

template <Category Kind, bool Primitive>
struct cudacompat_kind {
  static constexpr Category CATEGORY = Kind;
  static constexpr bool PRIMITIVE = Primitive;
};
template <Category Kind, bool Primitive, class Bits, class T>
_CCCL_HOST_DEVICE cudacompat_kind<Kind, Primitive> cudacompat_kind_of(
    const BaseTraits<Kind, Primitive, Bits, T> *);
_CCCL_HOST_DEVICE cudacompat_kind<NOT_A_NUMBER, false> cudacompat_kind_of(const void *);

}  // namespace detail

template <class T>
struct Traits : detail::Traits<T> {
  using cudacompat_kind =
      decltype(detail::cudacompat_kind_of(static_cast<detail::Traits<T> *>(nullptr)));
  static constexpr Category CATEGORY = cudacompat_kind::CATEGORY;
  static constexpr bool PRIMITIVE = cudacompat_kind::PRIMITIVE;
  static constexpr bool NULL_TYPE =
      ::cuda::std::is_same_v<const volatile T, const volatile NullType>;
};

CUB_NAMESPACE_END

#endif
