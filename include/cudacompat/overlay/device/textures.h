// Texture fetches and surface accesses: HIP's, with CUDA's vector types.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_TEXTURES_H
#define CUDACOMPAT_OVERLAY_DEVICE_TEXTURES_H

namespace cudacompat {
namespace overlay {

template <class T>
CUDACOMPAT_DEVICE typename hip_type<T>::type to_hip(const T &value) {
  return bit_cast<typename hip_type<T>::type>(value);
}
template <class T>
CUDACOMPAT_DEVICE typename cuda_type<T>::type from_hip(const T &value) {
  return bit_cast<typename cuda_type<T>::type>(value);
}

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_HIP_TYPE(T) typename cudacompat::overlay::hip_type<T>::type
#define CUDACOMPAT_PASS(rest) cudacompat::overlay::to_hip(rest)...

// From an object, by value or through a pointer; and from a reference.
#define CUDACOMPAT_FETCH(name)                                                                \
  template <class T, class... Rest>                                                           \
  CUDACOMPAT_DEVICE T name(cudaTextureObject_t object, Rest... rest) {                        \
    return cudacompat::bit_cast<T>(                                                           \
        __hip_own_##name<CUDACOMPAT_HIP_TYPE(T)>(object, CUDACOMPAT_PASS(rest)));             \
  }                                                                                           \
  template <class T, class... Rest>                                                           \
  CUDACOMPAT_DEVICE void name(T *texel, cudaTextureObject_t object, Rest... rest) {           \
    *texel = name<T>(object, rest...);                                                        \
  }                                                                                           \
  template <class T, int Dimensions, hipTextureReadMode Mode, class... Rest>                  \
  CUDACOMPAT_DEVICE auto name(__hip_own_texture<T, Dimensions, Mode> reference, Rest... rest) \
      ->decltype(cudacompat::overlay::from_hip(                                               \
          __hip_own_##name(reference, CUDACOMPAT_PASS(rest)))) {                              \
    return cudacompat::overlay::from_hip(__hip_own_##name(reference, CUDACOMPAT_PASS(rest))); \
  }
#define CUDACOMPAT_FETCHES(name) \
  CUDACOMPAT_FETCH(name) CUDACOMPAT_FETCH(name##Lod) CUDACOMPAT_FETCH(name##Grad)

#define CUDACOMPAT_SURFACE(name)                                                          \
  template <class T, class... Rest>                                                       \
  CUDACOMPAT_DEVICE T name##read(cudaSurfaceObject_t object, Rest... rest) {              \
    CUDACOMPAT_HIP_TYPE(T) texel;                                                         \
    __hip_own_##name##read(&texel, object, rest...);                                      \
    return cudacompat::bit_cast<T>(texel);                                                \
  }                                                                                       \
  template <class T, class... Rest>                                                       \
  CUDACOMPAT_DEVICE void name##read(T *texel, cudaSurfaceObject_t object, Rest... rest) { \
    *texel = name##read<T>(object, rest...);                                              \
  }                                                                                       \
  template <class T, class... Rest>                                                       \
  CUDACOMPAT_DEVICE void name##write(T texel, cudaSurfaceObject_t object, Rest... rest) { \
    __hip_own_##name##write(cudacompat::overlay::to_hip(texel), object, rest...);         \
  }

// clang-format off
CUDACOMPAT_FETCH(tex1Dfetch)
CUDACOMPAT_FETCH(tex2Dgather)
CUDACOMPAT_FETCHES(tex1D)
CUDACOMPAT_FETCHES(tex2D)
CUDACOMPAT_FETCHES(tex3D)
CUDACOMPAT_FETCHES(texCubemap)
CUDACOMPAT_FETCHES(tex1DLayered)
CUDACOMPAT_FETCHES(tex2DLayered)
CUDACOMPAT_FETCHES(texCubemapLayered)
CUDACOMPAT_SURFACE(surf1D)
CUDACOMPAT_SURFACE(surf2D)
CUDACOMPAT_SURFACE(surf3D)
CUDACOMPAT_SURFACE(surfCubemap)
CUDACOMPAT_SURFACE(surf1DLayered)
CUDACOMPAT_SURFACE(surf2DLayered)
CUDACOMPAT_SURFACE(surfCubemapLayered)
// clang-format on

#undef CUDACOMPAT_SURFACE
#undef CUDACOMPAT_FETCHES
#undef CUDACOMPAT_FETCH
#undef CUDACOMPAT_PASS
#undef CUDACOMPAT_HIP_TYPE

#endif
