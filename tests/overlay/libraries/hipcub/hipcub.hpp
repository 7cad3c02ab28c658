// Stands in for a hipCUB that has dropped the old names, with the defaults of a 64-lane GPU.
#include <hip/hip_fp16.h>
#include <thrust/sort.h>

#define HIPCUB_VERSION 500000

namespace hipcub {
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT };
struct NullType {};
template <class T, int Lanes = 64>
class WarpReduce {};
template <class T, int Lanes = 64>
class WarpScan {};
template <class T, int Items, int Lanes = 64>
class WarpExchange {};
template <class T, int Items, WarpLoadAlgorithm, int Lanes = 64>
class WarpLoad {};
template <class T, int Items, WarpStoreAlgorithm, int Lanes = 64>
class WarpStore {};
template <class T, int Items, int Lanes = 64, class Value = NullType>
class WarpMergeSort {};
__device__ inline unsigned LaneId() { return __lane_id(); }
}  // namespace hipcub
