/* Written by tools/overlay/names.py: change that, not this. */
/* clang-format off */
#pragma push_macro("warpSize")
#undef warpSize
#define warpSize __hip_own_warpSize
#pragma push_macro("__activemask")
#undef __activemask
#define __activemask __hip_own___activemask
#pragma push_macro("__syncwarp")
#undef __syncwarp
#define __syncwarp __hip_own___syncwarp
#pragma push_macro("__shfl")
#undef __shfl
#define __shfl __hip_own___shfl
#pragma push_macro("__shfl_sync")
#undef __shfl_sync
#define __shfl_sync __hip_own___shfl_sync
#pragma push_macro("__shfl_up")
#undef __shfl_up
#define __shfl_up __hip_own___shfl_up
#pragma push_macro("__shfl_up_sync")
#undef __shfl_up_sync
#define __shfl_up_sync __hip_own___shfl_up_sync
#pragma push_macro("__shfl_down")
#undef __shfl_down
#define __shfl_down __hip_own___shfl_down
#pragma push_macro("__shfl_down_sync")
#undef __shfl_down_sync
#define __shfl_down_sync __hip_own___shfl_down_sync
#pragma push_macro("__shfl_xor")
#undef __shfl_xor
#define __shfl_xor __hip_own___shfl_xor
#pragma push_macro("__shfl_xor_sync")
#undef __shfl_xor_sync
#define __shfl_xor_sync __hip_own___shfl_xor_sync
#pragma push_macro("__ballot")
#undef __ballot
#define __ballot __hip_own___ballot
#pragma push_macro("__ballot_sync")
#undef __ballot_sync
#define __ballot_sync __hip_own___ballot_sync
#pragma push_macro("__any")
#undef __any
#define __any __hip_own___any
#pragma push_macro("__any_sync")
#undef __any_sync
#define __any_sync __hip_own___any_sync
#pragma push_macro("__all")
#undef __all
#define __all __hip_own___all
#pragma push_macro("__all_sync")
#undef __all_sync
#define __all_sync __hip_own___all_sync
#pragma push_macro("__match_any")
#undef __match_any
#define __match_any __hip_own___match_any
#pragma push_macro("__match_any_sync")
#undef __match_any_sync
#define __match_any_sync __hip_own___match_any_sync
#pragma push_macro("__match_all")
#undef __match_all
#define __match_all __hip_own___match_all
#pragma push_macro("__match_all_sync")
#undef __match_all_sync
#define __match_all_sync __hip_own___match_all_sync
#pragma push_macro("__reduce_add_sync")
#undef __reduce_add_sync
#define __reduce_add_sync __hip_own___reduce_add_sync
#pragma push_macro("__reduce_min_sync")
#undef __reduce_min_sync
#define __reduce_min_sync __hip_own___reduce_min_sync
#pragma push_macro("__reduce_max_sync")
#undef __reduce_max_sync
#define __reduce_max_sync __hip_own___reduce_max_sync
#pragma push_macro("__reduce_and_sync")
#undef __reduce_and_sync
#define __reduce_and_sync __hip_own___reduce_and_sync
#pragma push_macro("__reduce_or_sync")
#undef __reduce_or_sync
#define __reduce_or_sync __hip_own___reduce_or_sync
#pragma push_macro("__reduce_xor_sync")
#undef __reduce_xor_sync
#define __reduce_xor_sync __hip_own___reduce_xor_sync
#pragma push_macro("atomicAdd")
#undef atomicAdd
#define atomicAdd __hip_own_atomicAdd
#pragma push_macro("atomicAdd_system")
#undef atomicAdd_system
#define atomicAdd_system __hip_own_atomicAdd_system
#pragma push_macro("atomicSub")
#undef atomicSub
#define atomicSub __hip_own_atomicSub
#pragma push_macro("atomicSub_system")
#undef atomicSub_system
#define atomicSub_system __hip_own_atomicSub_system
#pragma push_macro("atomicMin")
#undef atomicMin
#define atomicMin __hip_own_atomicMin
#pragma push_macro("atomicMin_system")
#undef atomicMin_system
#define atomicMin_system __hip_own_atomicMin_system
#pragma push_macro("atomicMax")
#undef atomicMax
#define atomicMax __hip_own_atomicMax
#pragma push_macro("atomicMax_system")
#undef atomicMax_system
#define atomicMax_system __hip_own_atomicMax_system
#pragma push_macro("atomicAnd")
#undef atomicAnd
#define atomicAnd __hip_own_atomicAnd
#pragma push_macro("atomicAnd_system")
#undef atomicAnd_system
#define atomicAnd_system __hip_own_atomicAnd_system
#pragma push_macro("atomicOr")
#undef atomicOr
#define atomicOr __hip_own_atomicOr
#pragma push_macro("atomicOr_system")
#undef atomicOr_system
#define atomicOr_system __hip_own_atomicOr_system
#pragma push_macro("atomicXor")
#undef atomicXor
#define atomicXor __hip_own_atomicXor
#pragma push_macro("atomicXor_system")
#undef atomicXor_system
#define atomicXor_system __hip_own_atomicXor_system
#pragma push_macro("atomicExch")
#undef atomicExch
#define atomicExch __hip_own_atomicExch
#pragma push_macro("atomicExch_system")
#undef atomicExch_system
#define atomicExch_system __hip_own_atomicExch_system
#pragma push_macro("atomicCAS")
#undef atomicCAS
#define atomicCAS __hip_own_atomicCAS
#pragma push_macro("atomicCAS_system")
#undef atomicCAS_system
#define atomicCAS_system __hip_own_atomicCAS_system
#pragma push_macro("atomicInc")
#undef atomicInc
#define atomicInc __hip_own_atomicInc
#pragma push_macro("atomicInc_system")
#undef atomicInc_system
#define atomicInc_system __hip_own_atomicInc_system
#pragma push_macro("atomicDec")
#undef atomicDec
#define atomicDec __hip_own_atomicDec
#pragma push_macro("atomicDec_system")
#undef atomicDec_system
#define atomicDec_system __hip_own_atomicDec_system
