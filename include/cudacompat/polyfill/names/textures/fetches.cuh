// tex1Dfetch, tex2D and their kin, for the references of references.cuh.
#ifndef CUDACOMPAT_POLYFILL_NAMES_TEXTURES_FETCHES_CUH
#define CUDACOMPAT_POLYFILL_NAMES_TEXTURES_FETCHES_CUH
#pragma GCC system_header

#include "references.cuh"

namespace cudacompat {
namespace textures {

// What a fetch of a T returns, and what a gather does.
template <class T, cudaTextureReadMode Mode>
struct texel {};
template <class T>
struct texel<T, cudaReadModeElementType> {
  typedef T fetched;
};
template <class T, cudaTextureReadMode Mode>
struct four_texels {
  typedef float4 gathered;
};

#define CUDACOMPAT_NORMALIZED(T, Floats)         \
  template <>                                    \
  struct texel<T, cudaReadModeNormalizedFloat> { \
    typedef Floats fetched;                      \
  };
#define CUDACOMPAT_GATHERED(T, Four)               \
  template <>                                      \
  struct four_texels<T, cudaReadModeElementType> { \
    typedef Four gathered;                         \
  };
#define CUDACOMPAT_GATHERED_FAMILY(Scalar, name) \
  CUDACOMPAT_GATHERED(Scalar, name##4)           \
  CUDACOMPAT_GATHERED(name##1, name##4)          \
  CUDACOMPAT_GATHERED(name##2, name##4)          \
  CUDACOMPAT_GATHERED(name##3, name##4)          \
  CUDACOMPAT_GATHERED(name##4, name##4)
#define CUDACOMPAT_NARROW_FAMILY(Scalar, name) \
  CUDACOMPAT_NORMALIZED(Scalar, float)         \
  CUDACOMPAT_NORMALIZED(name##1, float1)       \
  CUDACOMPAT_NORMALIZED(name##2, float2)       \
  CUDACOMPAT_NORMALIZED(name##4, float4)       \
  CUDACOMPAT_GATHERED_FAMILY(Scalar, name)

CUDACOMPAT_NORMALIZED(char, float)
CUDACOMPAT_GATHERED(char, char4)
CUDACOMPAT_NARROW_FAMILY(signed char, char)
CUDACOMPAT_NARROW_FAMILY(unsigned char, uchar)
CUDACOMPAT_NARROW_FAMILY(short, short)
CUDACOMPAT_NARROW_FAMILY(unsigned short, ushort)
CUDACOMPAT_GATHERED_FAMILY(int, int)
CUDACOMPAT_GATHERED_FAMILY(unsigned, uint)
#undef CUDACOMPAT_NORMALIZED
#undef CUDACOMPAT_GATHERED
#undef CUDACOMPAT_GATHERED_FAMILY
#undef CUDACOMPAT_NARROW_FAMILY

}  // namespace textures
}  // namespace cudacompat

#define CUDACOMPAT_UNWRAP(...) __VA_ARGS__
#define CUDACOMPAT_FETCH(name, shape, parameters, arguments)                              \
  template <class T, cudaTextureReadMode Mode>                                            \
  __device__ __forceinline__ typename cudacompat::textures::texel<T, Mode>::fetched name( \
      const cudacompat_texture<T, cudaTextureType##shape, Mode> &reference,               \
      CUDACOMPAT_UNWRAP parameters) {                                                     \
    return name<typename cudacompat::textures::texel<T, Mode>::fetched>(                  \
        reference.cudacompat_object, CUDACOMPAT_UNWRAP arguments);                        \
  }
CUDACOMPAT_FETCH(tex1Dfetch, 1D, (int x), (x))
CUDACOMPAT_FETCH(tex1D, 1D, (float x), (x))
CUDACOMPAT_FETCH(tex1DLod, 1D, (float x, float level), (x, level))
CUDACOMPAT_FETCH(tex1DGrad, 1D, (float x, float dx, float dy), (x, dx, dy))
CUDACOMPAT_FETCH(tex1DLayered, 1DLayered, (float x, int layer), (x, layer))
CUDACOMPAT_FETCH(tex1DLayeredLod, 1DLayered, (float x, int layer, float level), (x, layer, level))
CUDACOMPAT_FETCH(tex1DLayeredGrad, 1DLayered, (float x, int layer, float dx, float dy),
                 (x, layer, dx, dy))
CUDACOMPAT_FETCH(tex2D, 2D, (float x, float y), (x, y))
CUDACOMPAT_FETCH(tex2DLod, 2D, (float x, float y, float level), (x, y, level))
CUDACOMPAT_FETCH(tex2DGrad, 2D, (float x, float y, float2 dx, float2 dy), (x, y, dx, dy))
CUDACOMPAT_FETCH(tex2DLayered, 2DLayered, (float x, float y, int layer), (x, y, layer))
CUDACOMPAT_FETCH(tex2DLayeredLod, 2DLayered, (float x, float y, int layer, float level),
                 (x, y, layer, level))
CUDACOMPAT_FETCH(tex2DLayeredGrad, 2DLayered, (float x, float y, int layer, float2 dx, float2 dy),
                 (x, y, layer, dx, dy))
CUDACOMPAT_FETCH(tex3D, 3D, (float x, float y, float z), (x, y, z))
CUDACOMPAT_FETCH(tex3DLod, 3D, (float x, float y, float z, float level), (x, y, z, level))
CUDACOMPAT_FETCH(tex3DGrad, 3D, (float x, float y, float z, float4 dx, float4 dy),
                 (x, y, z, dx, dy))
CUDACOMPAT_FETCH(texCubemap, Cubemap, (float x, float y, float z), (x, y, z))
CUDACOMPAT_FETCH(texCubemapLod, Cubemap, (float x, float y, float z, float level), (x, y, z, level))
CUDACOMPAT_FETCH(texCubemapGrad, Cubemap, (float x, float y, float z, float4 dx, float4 dy),
                 (x, y, z, dx, dy))
CUDACOMPAT_FETCH(texCubemapLayered, CubemapLayered, (float x, float y, float z, int layer),
                 (x, y, z, layer))
CUDACOMPAT_FETCH(texCubemapLayeredLod, CubemapLayered,
                 (float x, float y, float z, int layer, float level), (x, y, z, layer, level))
CUDACOMPAT_FETCH(texCubemapLayeredGrad, CubemapLayered,
                 (float x, float y, float z, int layer, float4 dx, float4 dy),
                 (x, y, z, layer, dx, dy))
#undef CUDACOMPAT_FETCH
#undef CUDACOMPAT_UNWRAP

template <class T, cudaTextureReadMode Mode>
__device__ __forceinline__ typename cudacompat::textures::four_texels<T, Mode>::gathered
tex2Dgather(const cudacompat_texture<T, cudaTextureType2D, Mode> &reference, float x, float y,
            int component = 0) {
  return tex2Dgather<typename cudacompat::textures::four_texels<T, Mode>::gathered>(
      reference.cudacompat_object, x, y, component);
}

#endif
