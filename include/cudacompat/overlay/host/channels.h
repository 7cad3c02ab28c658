// Between CUDA's vector types and HIP's, which textures and surfaces are written for.
#ifndef CUDACOMPAT_OVERLAY_HOST_CHANNELS_H
#define CUDACOMPAT_OVERLAY_HOST_CHANNELS_H

namespace cudacompat {
namespace overlay {

// HIP's type for each of ours, and ours for each of HIP's. Any other type is its own.
template <class T>
struct hip_type {
  using type = T;
};
template <class T>
struct cuda_type {
  using type = T;
};

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_TEXEL(name)                              \
  template <>                                               \
  struct cudacompat::overlay::hip_type<name> {              \
    using type = __hip_own_##name;                          \
  };                                                        \
  template <>                                               \
  struct cudacompat::overlay::cuda_type<__hip_own_##name> { \
    using type = name;                                      \
  };
#define CUDACOMPAT_TEXELS(name) \
  CUDACOMPAT_TEXEL(name##1) CUDACOMPAT_TEXEL(name##2) CUDACOMPAT_TEXEL(name##4)
CUDACOMPAT_TEXELS(char)
CUDACOMPAT_TEXELS(uchar)
CUDACOMPAT_TEXELS(short)
CUDACOMPAT_TEXELS(ushort)
CUDACOMPAT_TEXELS(int)
CUDACOMPAT_TEXELS(uint)
CUDACOMPAT_TEXELS(float)
#undef CUDACOMPAT_TEXELS
#undef CUDACOMPAT_TEXEL

#undef cudaCreateChannelDesc
template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return hipCreateChannelDesc<typename cudacompat::overlay::hip_type<T>::type>();
}
inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
  return hipCreateChannelDesc(x, y, z, w, kind);
}

// Texture references, as up to CUDA 11.
template <class T, int Dimensions = hipTextureType1D,
          hipTextureReadMode Mode = hipReadModeElementType>
using texture =
    __hip_own_texture<typename cudacompat::overlay::hip_type<T>::type, Dimensions, Mode>;
#define cudaBindTexture hipBindTexture
#define cudaBindTexture2D hipBindTexture2D
#define cudaBindTextureToArray hipBindTextureToArray
#define cudaBindTextureToMipmappedArray hipBindTextureToMipmappedArray
#define cudaUnbindTexture hipUnbindTexture
#define cudaGetTextureReference hipGetTextureReference
#define cudaGetTextureAlignmentOffset hipGetTextureAlignmentOffset

#endif
