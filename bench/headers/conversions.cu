// Times convert beside CUDA's intrinsics.
#include <cuda_fp8.h>

#include "timing.cuh"

namespace {

using bf16 = cc::bfloat16;
using bf16x2 = cc::bfloat162;
using e4m3 = __nv_fp8_e4m3;
using e5m2 = __nv_fp8_e5m2;
using f16 = cc::half;
using f16x2 = cc::half2;
using f32 = float;
using f32x2 = float2;
using f64 = double;
using i32 = int;
using i64 = long long;
using u32 = unsigned;

#define CONVERT(From, To, intrinsic) \
  COMPARISON(convert_##From##_to_##To, From, intrinsic(x), cc::convert<To>(x))

CONVERT(f32, f16, __float2half_rn);
CONVERT(f16, f32, __half2float);
CONVERT(f32, bf16, __float2bfloat16_rn);
CONVERT(bf16, f32, __bfloat162float);
CONVERT(f64, f16, __double2half);
CONVERT(f64, bf16, __double2bfloat16);
CONVERT(f32x2, f16x2, __float22half2_rn);
CONVERT(f16x2, f32x2, __half22float2);
CONVERT(f32x2, bf16x2, __float22bfloat162_rn);
CONVERT(bf16x2, f32x2, __bfloat1622float2);
CONVERT(f32, i32, __float2int_rn);
CONVERT(f32, u32, __float2uint_rn);
CONVERT(f32, i64, __float2ll_rn);
CONVERT(f64, i32, __double2int_rn);
CONVERT(f64, i64, __double2ll_rn);
CONVERT(f16, i32, __half2int_rn);
CONVERT(bf16, i32, __bfloat162int_rn);
CONVERT(i32, f32, __int2float_rn);
CONVERT(i32, f16, __int2half_rn);
CONVERT(i64, f16, __ll2half_rn);
CONVERT(i32, bf16, __int2bfloat16_rn);
CONVERT(i64, bf16, __ll2bfloat16_rn);
CONVERT(f32, e4m3, e4m3);
CONVERT(f32, e5m2, e5m2);
CONVERT(f16, e4m3, e4m3);
CONVERT(bf16, e4m3, e4m3);
CONVERT(f64, e4m3, e4m3);
CONVERT(e4m3, f32, f32);
CONVERT(e5m2, f32, f32);
CONVERT(e4m3, f16, f16);

// These intrinsics make the lowest integer of a NaN. With a test they give what convert gives.
#define CONVERT_NAN_TO_0(From, To, intrinsic) \
  COMPARISON(nan_to_0_##From##_to_##To, From, isnan(x) ? 0 : intrinsic(x), cc::convert<To>(x))

CONVERT_NAN_TO_0(f32, i64, __float2ll_rn);
CONVERT_NAN_TO_0(f64, i32, __double2int_rn);
CONVERT_NAN_TO_0(f64, i64, __double2ll_rn);

}  // namespace

int main() {
  print_chain_heading("CUDA, ours");
  for (const auto compare : comparisons) compare();
}
