// A project that has already been ported to CCCL 3, by shims of its own.
#include <thrust/functional.h>

#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <cuda/functional>

namespace cub {
using Max = cuda::maximum<>;
struct Sum {};
}  // namespace cub
namespace thrust {
template <class A, class R>
struct unary_function {
  enum { OWN = 1 };
};
}  // namespace thrust
static_assert(cuda::std::is_same_v<cub::Max, cuda::maximum<>> &&
              thrust::unary_function<int, int>::OWN);

template <class>
constexpr int threads = 0;
template <class T, int Threads>
constexpr int threads<cub::BlockReduce<T, Threads>> = Threads;
static_assert(threads<cub::BlockReduce<int, 64>> == 64);

using namespace cub;
using namespace std;
const long &least(const long &a, const long &b) { return min<long>(a, b); }
double2 *first(double2 *a, double2 *b) { return min(a, b); }

#ifdef OWN_INT2TYPE
template <int>
struct Int2Type {};
Int2Type<1> tag;
#endif
