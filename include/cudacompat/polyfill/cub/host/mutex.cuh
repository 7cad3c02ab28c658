#ifndef CUDACOMPAT_POLYFILL_CUB_HOST_MUTEX_CUH
#define CUDACOMPAT_POLYFILL_CUB_HOST_MUTEX_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/host/mutex.cuh>
#else
#include <cub/util_type.cuh>
#include <mutex>

namespace cudacompat {
namespace old_cub {

struct Mutex {
  ::std::mutex mtx;
  void Lock() { mtx.lock(); }
  void Unlock() { mtx.unlock(); }
};

}  // namespace old_cub
}  // namespace cudacompat
#endif

#endif
