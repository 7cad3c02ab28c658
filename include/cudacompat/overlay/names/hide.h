/* Written by tools/overlay/names.py: change that, not this. */
/* clang-format off */
#pragma push_macro("char1")
#undef char1
#define char1 __hip_own_char1
#pragma push_macro("char2")
#undef char2
#define char2 __hip_own_char2
#pragma push_macro("char3")
#undef char3
#define char3 __hip_own_char3
#pragma push_macro("char4")
#undef char4
#define char4 __hip_own_char4
#pragma push_macro("uchar1")
#undef uchar1
#define uchar1 __hip_own_uchar1
#pragma push_macro("uchar2")
#undef uchar2
#define uchar2 __hip_own_uchar2
#pragma push_macro("uchar3")
#undef uchar3
#define uchar3 __hip_own_uchar3
#pragma push_macro("uchar4")
#undef uchar4
#define uchar4 __hip_own_uchar4
#pragma push_macro("short1")
#undef short1
#define short1 __hip_own_short1
#pragma push_macro("short2")
#undef short2
#define short2 __hip_own_short2
#pragma push_macro("short3")
#undef short3
#define short3 __hip_own_short3
#pragma push_macro("short4")
#undef short4
#define short4 __hip_own_short4
#pragma push_macro("ushort1")
#undef ushort1
#define ushort1 __hip_own_ushort1
#pragma push_macro("ushort2")
#undef ushort2
#define ushort2 __hip_own_ushort2
#pragma push_macro("ushort3")
#undef ushort3
#define ushort3 __hip_own_ushort3
#pragma push_macro("ushort4")
#undef ushort4
#define ushort4 __hip_own_ushort4
#pragma push_macro("int1")
#undef int1
#define int1 __hip_own_int1
#pragma push_macro("int2")
#undef int2
#define int2 __hip_own_int2
#pragma push_macro("int3")
#undef int3
#define int3 __hip_own_int3
#pragma push_macro("int4")
#undef int4
#define int4 __hip_own_int4
#pragma push_macro("uint1")
#undef uint1
#define uint1 __hip_own_uint1
#pragma push_macro("uint2")
#undef uint2
#define uint2 __hip_own_uint2
#pragma push_macro("uint3")
#undef uint3
#define uint3 __hip_own_uint3
#pragma push_macro("uint4")
#undef uint4
#define uint4 __hip_own_uint4
#pragma push_macro("long1")
#undef long1
#define long1 __hip_own_long1
#pragma push_macro("long2")
#undef long2
#define long2 __hip_own_long2
#pragma push_macro("long3")
#undef long3
#define long3 __hip_own_long3
#pragma push_macro("long4")
#undef long4
#define long4 __hip_own_long4
#pragma push_macro("ulong1")
#undef ulong1
#define ulong1 __hip_own_ulong1
#pragma push_macro("ulong2")
#undef ulong2
#define ulong2 __hip_own_ulong2
#pragma push_macro("ulong3")
#undef ulong3
#define ulong3 __hip_own_ulong3
#pragma push_macro("ulong4")
#undef ulong4
#define ulong4 __hip_own_ulong4
#pragma push_macro("longlong1")
#undef longlong1
#define longlong1 __hip_own_longlong1
#pragma push_macro("longlong2")
#undef longlong2
#define longlong2 __hip_own_longlong2
#pragma push_macro("longlong3")
#undef longlong3
#define longlong3 __hip_own_longlong3
#pragma push_macro("longlong4")
#undef longlong4
#define longlong4 __hip_own_longlong4
#pragma push_macro("ulonglong1")
#undef ulonglong1
#define ulonglong1 __hip_own_ulonglong1
#pragma push_macro("ulonglong2")
#undef ulonglong2
#define ulonglong2 __hip_own_ulonglong2
#pragma push_macro("ulonglong3")
#undef ulonglong3
#define ulonglong3 __hip_own_ulonglong3
#pragma push_macro("ulonglong4")
#undef ulonglong4
#define ulonglong4 __hip_own_ulonglong4
#pragma push_macro("float1")
#undef float1
#define float1 __hip_own_float1
#pragma push_macro("float2")
#undef float2
#define float2 __hip_own_float2
#pragma push_macro("float3")
#undef float3
#define float3 __hip_own_float3
#pragma push_macro("float4")
#undef float4
#define float4 __hip_own_float4
#pragma push_macro("double1")
#undef double1
#define double1 __hip_own_double1
#pragma push_macro("double2")
#undef double2
#define double2 __hip_own_double2
#pragma push_macro("double3")
#undef double3
#define double3 __hip_own_double3
#pragma push_macro("double4")
#undef double4
#define double4 __hip_own_double4
#pragma push_macro("make_char1")
#undef make_char1
#define make_char1 __hip_own_make_char1
#pragma push_macro("make_char2")
#undef make_char2
#define make_char2 __hip_own_make_char2
#pragma push_macro("make_char3")
#undef make_char3
#define make_char3 __hip_own_make_char3
#pragma push_macro("make_char4")
#undef make_char4
#define make_char4 __hip_own_make_char4
#pragma push_macro("make_uchar1")
#undef make_uchar1
#define make_uchar1 __hip_own_make_uchar1
#pragma push_macro("make_uchar2")
#undef make_uchar2
#define make_uchar2 __hip_own_make_uchar2
#pragma push_macro("make_uchar3")
#undef make_uchar3
#define make_uchar3 __hip_own_make_uchar3
#pragma push_macro("make_uchar4")
#undef make_uchar4
#define make_uchar4 __hip_own_make_uchar4
#pragma push_macro("make_short1")
#undef make_short1
#define make_short1 __hip_own_make_short1
#pragma push_macro("make_short2")
#undef make_short2
#define make_short2 __hip_own_make_short2
#pragma push_macro("make_short3")
#undef make_short3
#define make_short3 __hip_own_make_short3
#pragma push_macro("make_short4")
#undef make_short4
#define make_short4 __hip_own_make_short4
#pragma push_macro("make_ushort1")
#undef make_ushort1
#define make_ushort1 __hip_own_make_ushort1
#pragma push_macro("make_ushort2")
#undef make_ushort2
#define make_ushort2 __hip_own_make_ushort2
#pragma push_macro("make_ushort3")
#undef make_ushort3
#define make_ushort3 __hip_own_make_ushort3
#pragma push_macro("make_ushort4")
#undef make_ushort4
#define make_ushort4 __hip_own_make_ushort4
#pragma push_macro("make_int1")
#undef make_int1
#define make_int1 __hip_own_make_int1
#pragma push_macro("make_int2")
#undef make_int2
#define make_int2 __hip_own_make_int2
#pragma push_macro("make_int3")
#undef make_int3
#define make_int3 __hip_own_make_int3
#pragma push_macro("make_int4")
#undef make_int4
#define make_int4 __hip_own_make_int4
#pragma push_macro("make_uint1")
#undef make_uint1
#define make_uint1 __hip_own_make_uint1
#pragma push_macro("make_uint2")
#undef make_uint2
#define make_uint2 __hip_own_make_uint2
#pragma push_macro("make_uint3")
#undef make_uint3
#define make_uint3 __hip_own_make_uint3
#pragma push_macro("make_uint4")
#undef make_uint4
#define make_uint4 __hip_own_make_uint4
#pragma push_macro("make_long1")
#undef make_long1
#define make_long1 __hip_own_make_long1
#pragma push_macro("make_long2")
#undef make_long2
#define make_long2 __hip_own_make_long2
#pragma push_macro("make_long3")
#undef make_long3
#define make_long3 __hip_own_make_long3
#pragma push_macro("make_long4")
#undef make_long4
#define make_long4 __hip_own_make_long4
#pragma push_macro("make_ulong1")
#undef make_ulong1
#define make_ulong1 __hip_own_make_ulong1
#pragma push_macro("make_ulong2")
#undef make_ulong2
#define make_ulong2 __hip_own_make_ulong2
#pragma push_macro("make_ulong3")
#undef make_ulong3
#define make_ulong3 __hip_own_make_ulong3
#pragma push_macro("make_ulong4")
#undef make_ulong4
#define make_ulong4 __hip_own_make_ulong4
#pragma push_macro("make_longlong1")
#undef make_longlong1
#define make_longlong1 __hip_own_make_longlong1
#pragma push_macro("make_longlong2")
#undef make_longlong2
#define make_longlong2 __hip_own_make_longlong2
#pragma push_macro("make_longlong3")
#undef make_longlong3
#define make_longlong3 __hip_own_make_longlong3
#pragma push_macro("make_longlong4")
#undef make_longlong4
#define make_longlong4 __hip_own_make_longlong4
#pragma push_macro("make_ulonglong1")
#undef make_ulonglong1
#define make_ulonglong1 __hip_own_make_ulonglong1
#pragma push_macro("make_ulonglong2")
#undef make_ulonglong2
#define make_ulonglong2 __hip_own_make_ulonglong2
#pragma push_macro("make_ulonglong3")
#undef make_ulonglong3
#define make_ulonglong3 __hip_own_make_ulonglong3
#pragma push_macro("make_ulonglong4")
#undef make_ulonglong4
#define make_ulonglong4 __hip_own_make_ulonglong4
#pragma push_macro("make_float1")
#undef make_float1
#define make_float1 __hip_own_make_float1
#pragma push_macro("make_float2")
#undef make_float2
#define make_float2 __hip_own_make_float2
#pragma push_macro("make_float3")
#undef make_float3
#define make_float3 __hip_own_make_float3
#pragma push_macro("make_float4")
#undef make_float4
#define make_float4 __hip_own_make_float4
#pragma push_macro("make_double1")
#undef make_double1
#define make_double1 __hip_own_make_double1
#pragma push_macro("make_double2")
#undef make_double2
#define make_double2 __hip_own_make_double2
#pragma push_macro("make_double3")
#undef make_double3
#define make_double3 __hip_own_make_double3
#pragma push_macro("make_double4")
#undef make_double4
#define make_double4 __hip_own_make_double4
#pragma push_macro("__popc")
#undef __popc
#define __popc __hip_own___popc
#pragma push_macro("__popcll")
#undef __popcll
#define __popcll __hip_own___popcll
#pragma push_macro("__ffs")
#undef __ffs
#define __ffs __hip_own___ffs
#pragma push_macro("__ffsll")
#undef __ffsll
#define __ffsll __hip_own___ffsll
#pragma push_macro("__hadd")
#undef __hadd
#define __hadd __hip_own___hadd
#pragma push_macro("__rhadd")
#undef __rhadd
#define __rhadd __hip_own___rhadd
#pragma push_macro("__uhadd")
#undef __uhadd
#define __uhadd __hip_own___uhadd
#pragma push_macro("__urhadd")
#undef __urhadd
#define __urhadd __hip_own___urhadd
#pragma push_macro("__umul24")
#undef __umul24
#define __umul24 __hip_own___umul24
#pragma push_macro("__sad")
#undef __sad
#define __sad __hip_own___sad
#pragma push_macro("__usad")
#undef __usad
#define __usad __hip_own___usad
#pragma push_macro("__byte_perm")
#undef __byte_perm
#define __byte_perm __hip_own___byte_perm
#pragma push_macro("__funnelshift_lc")
#undef __funnelshift_lc
#define __funnelshift_lc __hip_own___funnelshift_lc
#pragma push_macro("__fns")
#undef __fns
#define __fns __hip_own___fns
#pragma push_macro("__ldg")
#undef __ldg
#define __ldg __hip_own___ldg
#pragma push_macro("__uint2double_rn")
#undef __uint2double_rn
#define __uint2double_rn __hip_own___uint2double_rn
#pragma push_macro("__float2int_rn")
#undef __float2int_rn
#define __float2int_rn __hip_own___float2int_rn
#pragma push_macro("__float2int_rz")
#undef __float2int_rz
#define __float2int_rz __hip_own___float2int_rz
#pragma push_macro("__float2int_ru")
#undef __float2int_ru
#define __float2int_ru __hip_own___float2int_ru
#pragma push_macro("__float2int_rd")
#undef __float2int_rd
#define __float2int_rd __hip_own___float2int_rd
#pragma push_macro("__float2uint_rn")
#undef __float2uint_rn
#define __float2uint_rn __hip_own___float2uint_rn
#pragma push_macro("__float2uint_rz")
#undef __float2uint_rz
#define __float2uint_rz __hip_own___float2uint_rz
#pragma push_macro("__float2uint_ru")
#undef __float2uint_ru
#define __float2uint_ru __hip_own___float2uint_ru
#pragma push_macro("__float2uint_rd")
#undef __float2uint_rd
#define __float2uint_rd __hip_own___float2uint_rd
#pragma push_macro("__float2ll_rn")
#undef __float2ll_rn
#define __float2ll_rn __hip_own___float2ll_rn
#pragma push_macro("__float2ll_rz")
#undef __float2ll_rz
#define __float2ll_rz __hip_own___float2ll_rz
#pragma push_macro("__float2ll_ru")
#undef __float2ll_ru
#define __float2ll_ru __hip_own___float2ll_ru
#pragma push_macro("__float2ll_rd")
#undef __float2ll_rd
#define __float2ll_rd __hip_own___float2ll_rd
#pragma push_macro("__float2ull_rn")
#undef __float2ull_rn
#define __float2ull_rn __hip_own___float2ull_rn
#pragma push_macro("__float2ull_rz")
#undef __float2ull_rz
#define __float2ull_rz __hip_own___float2ull_rz
#pragma push_macro("__float2ull_ru")
#undef __float2ull_ru
#define __float2ull_ru __hip_own___float2ull_ru
#pragma push_macro("__float2ull_rd")
#undef __float2ull_rd
#define __float2ull_rd __hip_own___float2ull_rd
#pragma push_macro("__double2int_rn")
#undef __double2int_rn
#define __double2int_rn __hip_own___double2int_rn
#pragma push_macro("__double2int_rz")
#undef __double2int_rz
#define __double2int_rz __hip_own___double2int_rz
#pragma push_macro("__double2int_ru")
#undef __double2int_ru
#define __double2int_ru __hip_own___double2int_ru
#pragma push_macro("__double2int_rd")
#undef __double2int_rd
#define __double2int_rd __hip_own___double2int_rd
#pragma push_macro("__double2uint_rn")
#undef __double2uint_rn
#define __double2uint_rn __hip_own___double2uint_rn
#pragma push_macro("__double2uint_rz")
#undef __double2uint_rz
#define __double2uint_rz __hip_own___double2uint_rz
#pragma push_macro("__double2uint_ru")
#undef __double2uint_ru
#define __double2uint_ru __hip_own___double2uint_ru
#pragma push_macro("__double2uint_rd")
#undef __double2uint_rd
#define __double2uint_rd __hip_own___double2uint_rd
#pragma push_macro("__double2ll_rn")
#undef __double2ll_rn
#define __double2ll_rn __hip_own___double2ll_rn
#pragma push_macro("__double2ll_rz")
#undef __double2ll_rz
#define __double2ll_rz __hip_own___double2ll_rz
#pragma push_macro("__double2ll_ru")
#undef __double2ll_ru
#define __double2ll_ru __hip_own___double2ll_ru
#pragma push_macro("__double2ll_rd")
#undef __double2ll_rd
#define __double2ll_rd __hip_own___double2ll_rd
#pragma push_macro("__double2ull_rn")
#undef __double2ull_rn
#define __double2ull_rn __hip_own___double2ull_rn
#pragma push_macro("__double2ull_rz")
#undef __double2ull_rz
#define __double2ull_rz __hip_own___double2ull_rz
#pragma push_macro("__double2ull_ru")
#undef __double2ull_ru
#define __double2ull_ru __hip_own___double2ull_ru
#pragma push_macro("__double2ull_rd")
#undef __double2ull_rd
#define __double2ull_rd __hip_own___double2ull_rd
#pragma push_macro("__int2float_rn")
#undef __int2float_rn
#define __int2float_rn __hip_own___int2float_rn
#pragma push_macro("__int2float_rz")
#undef __int2float_rz
#define __int2float_rz __hip_own___int2float_rz
#pragma push_macro("__int2float_ru")
#undef __int2float_ru
#define __int2float_ru __hip_own___int2float_ru
#pragma push_macro("__int2float_rd")
#undef __int2float_rd
#define __int2float_rd __hip_own___int2float_rd
#pragma push_macro("__uint2float_rn")
#undef __uint2float_rn
#define __uint2float_rn __hip_own___uint2float_rn
#pragma push_macro("__uint2float_rz")
#undef __uint2float_rz
#define __uint2float_rz __hip_own___uint2float_rz
#pragma push_macro("__uint2float_ru")
#undef __uint2float_ru
#define __uint2float_ru __hip_own___uint2float_ru
#pragma push_macro("__uint2float_rd")
#undef __uint2float_rd
#define __uint2float_rd __hip_own___uint2float_rd
#pragma push_macro("__ll2float_rn")
#undef __ll2float_rn
#define __ll2float_rn __hip_own___ll2float_rn
#pragma push_macro("__ll2float_rz")
#undef __ll2float_rz
#define __ll2float_rz __hip_own___ll2float_rz
#pragma push_macro("__ll2float_ru")
#undef __ll2float_ru
#define __ll2float_ru __hip_own___ll2float_ru
#pragma push_macro("__ll2float_rd")
#undef __ll2float_rd
#define __ll2float_rd __hip_own___ll2float_rd
#pragma push_macro("__ull2float_rn")
#undef __ull2float_rn
#define __ull2float_rn __hip_own___ull2float_rn
#pragma push_macro("__ull2float_rz")
#undef __ull2float_rz
#define __ull2float_rz __hip_own___ull2float_rz
#pragma push_macro("__ull2float_ru")
#undef __ull2float_ru
#define __ull2float_ru __hip_own___ull2float_ru
#pragma push_macro("__ull2float_rd")
#undef __ull2float_rd
#define __ull2float_rd __hip_own___ull2float_rd
#pragma push_macro("__double2float_rn")
#undef __double2float_rn
#define __double2float_rn __hip_own___double2float_rn
#pragma push_macro("__double2float_rz")
#undef __double2float_rz
#define __double2float_rz __hip_own___double2float_rz
#pragma push_macro("__double2float_ru")
#undef __double2float_ru
#define __double2float_ru __hip_own___double2float_ru
#pragma push_macro("__double2float_rd")
#undef __double2float_rd
#define __double2float_rd __hip_own___double2float_rd
#pragma push_macro("__ll2double_rn")
#undef __ll2double_rn
#define __ll2double_rn __hip_own___ll2double_rn
#pragma push_macro("__ll2double_rz")
#undef __ll2double_rz
#define __ll2double_rz __hip_own___ll2double_rz
#pragma push_macro("__ll2double_ru")
#undef __ll2double_ru
#define __ll2double_ru __hip_own___ll2double_ru
#pragma push_macro("__ll2double_rd")
#undef __ll2double_rd
#define __ll2double_rd __hip_own___ll2double_rd
#pragma push_macro("__ull2double_rn")
#undef __ull2double_rn
#define __ull2double_rn __hip_own___ull2double_rn
#pragma push_macro("__ull2double_rz")
#undef __ull2double_rz
#define __ull2double_rz __hip_own___ull2double_rz
#pragma push_macro("__ull2double_ru")
#undef __ull2double_ru
#define __ull2double_ru __hip_own___ull2double_ru
#pragma push_macro("__ull2double_rd")
#undef __ull2double_rd
#define __ull2double_rd __hip_own___ull2double_rd
#pragma push_macro("texture")
#undef texture
#define texture __hip_own_texture
#pragma push_macro("tex1Dfetch")
#undef tex1Dfetch
#define tex1Dfetch __hip_own_tex1Dfetch
#pragma push_macro("tex2Dgather")
#undef tex2Dgather
#define tex2Dgather __hip_own_tex2Dgather
#pragma push_macro("uchar")
#undef uchar
#define uchar __hip_own_uchar
#pragma push_macro("ullong")
#undef ullong
#define ullong __hip_own_ullong
#pragma push_macro("tex1D")
#undef tex1D
#define tex1D __hip_own_tex1D
#pragma push_macro("tex1DLod")
#undef tex1DLod
#define tex1DLod __hip_own_tex1DLod
#pragma push_macro("tex1DGrad")
#undef tex1DGrad
#define tex1DGrad __hip_own_tex1DGrad
#pragma push_macro("tex2D")
#undef tex2D
#define tex2D __hip_own_tex2D
#pragma push_macro("tex2DLod")
#undef tex2DLod
#define tex2DLod __hip_own_tex2DLod
#pragma push_macro("tex2DGrad")
#undef tex2DGrad
#define tex2DGrad __hip_own_tex2DGrad
#pragma push_macro("tex3D")
#undef tex3D
#define tex3D __hip_own_tex3D
#pragma push_macro("tex3DLod")
#undef tex3DLod
#define tex3DLod __hip_own_tex3DLod
#pragma push_macro("tex3DGrad")
#undef tex3DGrad
#define tex3DGrad __hip_own_tex3DGrad
#pragma push_macro("texCubemap")
#undef texCubemap
#define texCubemap __hip_own_texCubemap
#pragma push_macro("texCubemapLod")
#undef texCubemapLod
#define texCubemapLod __hip_own_texCubemapLod
#pragma push_macro("texCubemapGrad")
#undef texCubemapGrad
#define texCubemapGrad __hip_own_texCubemapGrad
#pragma push_macro("tex1DLayered")
#undef tex1DLayered
#define tex1DLayered __hip_own_tex1DLayered
#pragma push_macro("tex1DLayeredLod")
#undef tex1DLayeredLod
#define tex1DLayeredLod __hip_own_tex1DLayeredLod
#pragma push_macro("tex1DLayeredGrad")
#undef tex1DLayeredGrad
#define tex1DLayeredGrad __hip_own_tex1DLayeredGrad
#pragma push_macro("tex2DLayered")
#undef tex2DLayered
#define tex2DLayered __hip_own_tex2DLayered
#pragma push_macro("tex2DLayeredLod")
#undef tex2DLayeredLod
#define tex2DLayeredLod __hip_own_tex2DLayeredLod
#pragma push_macro("tex2DLayeredGrad")
#undef tex2DLayeredGrad
#define tex2DLayeredGrad __hip_own_tex2DLayeredGrad
#pragma push_macro("texCubemapLayered")
#undef texCubemapLayered
#define texCubemapLayered __hip_own_texCubemapLayered
#pragma push_macro("texCubemapLayeredLod")
#undef texCubemapLayeredLod
#define texCubemapLayeredLod __hip_own_texCubemapLayeredLod
#pragma push_macro("texCubemapLayeredGrad")
#undef texCubemapLayeredGrad
#define texCubemapLayeredGrad __hip_own_texCubemapLayeredGrad
#pragma push_macro("surf1Dread")
#undef surf1Dread
#define surf1Dread __hip_own_surf1Dread
#pragma push_macro("surf1Dwrite")
#undef surf1Dwrite
#define surf1Dwrite __hip_own_surf1Dwrite
#pragma push_macro("surf2Dread")
#undef surf2Dread
#define surf2Dread __hip_own_surf2Dread
#pragma push_macro("surf2Dwrite")
#undef surf2Dwrite
#define surf2Dwrite __hip_own_surf2Dwrite
#pragma push_macro("surf3Dread")
#undef surf3Dread
#define surf3Dread __hip_own_surf3Dread
#pragma push_macro("surf3Dwrite")
#undef surf3Dwrite
#define surf3Dwrite __hip_own_surf3Dwrite
#pragma push_macro("surfCubemapread")
#undef surfCubemapread
#define surfCubemapread __hip_own_surfCubemapread
#pragma push_macro("surfCubemapwrite")
#undef surfCubemapwrite
#define surfCubemapwrite __hip_own_surfCubemapwrite
#pragma push_macro("surf1DLayeredread")
#undef surf1DLayeredread
#define surf1DLayeredread __hip_own_surf1DLayeredread
#pragma push_macro("surf1DLayeredwrite")
#undef surf1DLayeredwrite
#define surf1DLayeredwrite __hip_own_surf1DLayeredwrite
#pragma push_macro("surf2DLayeredread")
#undef surf2DLayeredread
#define surf2DLayeredread __hip_own_surf2DLayeredread
#pragma push_macro("surf2DLayeredwrite")
#undef surf2DLayeredwrite
#define surf2DLayeredwrite __hip_own_surf2DLayeredwrite
#pragma push_macro("surfCubemapLayeredread")
#undef surfCubemapLayeredread
#define surfCubemapLayeredread __hip_own_surfCubemapLayeredread
#pragma push_macro("surfCubemapLayeredwrite")
#undef surfCubemapLayeredwrite
#define surfCubemapLayeredwrite __hip_own_surfCubemapLayeredwrite
