// CUDA's headers in C++ that the host compiler reads.
#define uchar unsigned char  // a name that HIP has too
extern "C" {
#include <cuda.h>
}
#include <cuda_bf16.h>
#include <cuda_fp16.h>

static_assert(sizeof(uchar) == 1, "");

float from_cxx() { return __half2float(half(1.0F) + half(__float2bfloat16(0.5F))); }
