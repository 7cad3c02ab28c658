// BlockAdjacentDifference with the Flag* members that CUB 2.0 had. They were BlockDiscontinuity's,
// but gave the operator its two items in the other order.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_FLAGS_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_FLAGS_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include <cub/block/block_discontinuity.cuh>

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T, int X, int Y, int Z>
class cudacompat_flagging_difference : public BlockAdjacentDifference3<T, X, Y, Z> {
  using Difference = BlockAdjacentDifference3<T, X, Y, Z>;
  using Flagger = CUB_NS_QUALIFIER::BlockDiscontinuity<T, X, Y, Z>;

  template <class Operator>
  struct Flipped {
    Operator op;
    CUDACOMPAT_DEVICE T operator()(const T &a, const T &b, int index) {
      if constexpr (::cuda::std::is_invocable_v<Operator, T, T, int>) {
        return op(b, a, index);
      } else {
        return op(b, a);
      }
    }
  };

  // Flips the operator, which has no fixed place among the arguments, and leaves the others.
  template <class A>
  static CUDACOMPAT_DEVICE decltype(auto) flipped(A &argument) {
    if constexpr (::cuda::std::is_array_v<A> || ::cuda::std::is_convertible_v<A, T>) {
      return (argument);
    } else {
      return Flipped<::cuda::std::decay_t<A>>{argument};
    }
  }

 public:
  using typename Difference::TempStorage;

  CUDACOMPAT_DEVICE cudacompat_flagging_difference()
      : cudacompat_flagging_difference(own_storage()) {}
  CUDACOMPAT_DEVICE cudacompat_flagging_difference(TempStorage &storage)
      : Difference(storage), storage_(storage) {}

  template <class... A>
  CUDACOMPAT_DEVICE void FlagHeads(A &&...arguments) {
    flagger().FlagHeads(flipped(arguments)...);
  }
  template <class... A>
  CUDACOMPAT_DEVICE void FlagTails(A &&...arguments) {
    flagger().FlagTails(flipped(arguments)...);
  }
  template <class... A>
  CUDACOMPAT_DEVICE void FlagHeadsAndTails(A &&...arguments) {
    flagger().FlagHeadsAndTails(flipped(arguments)...);
  }

 private:
  static CUDACOMPAT_DEVICE TempStorage &own_storage() {
    __shared__ TempStorage storage;
    return storage;
  }
  CUDACOMPAT_DEVICE Flagger flagger() {
    static_assert(sizeof(typename Flagger::TempStorage) <= sizeof(TempStorage));
    return Flagger(reinterpret_cast<typename Flagger::TempStorage &>(storage_));
  }

  TempStorage &storage_;
};

}  // namespace detail
CUB_NAMESPACE_END

#endif
