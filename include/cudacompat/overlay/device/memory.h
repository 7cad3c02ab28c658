// CUDA's loads and stores with a hint for the cache, for any type.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_MEMORY_H
#define CUDACOMPAT_OVERLAY_DEVICE_MEMORY_H

namespace cudacompat {
namespace overlay {

// A T as the widest words that its alignment allows. Volatile accesses go past the multiprocessor's
// own cache, and programs rely on that to see other blocks' writes.
template <class T>
struct words_of {
  using Word = typename std::conditional<
      alignof(T) % 8 == 0, uint64_t,
      typename std::conditional<
          alignof(T) == 4, uint32_t,
          typename std::conditional<alignof(T) == 2, uint16_t, uint8_t>::type>::type>::type;
  typedef Word __attribute__((may_alias)) Alias;
  static constexpr size_t count = sizeof(T) / sizeof(Word);
  Word words[count];
};

template <class T>
CUDACOMPAT_DEVICE T load_past_cache(const T *from) {
  const volatile auto *words = reinterpret_cast<const typename words_of<T>::Alias *>(from);
  words_of<T> value;
  for (size_t i = 0; i < value.count; ++i) value.words[i] = words[i];
  return bit_cast<T>(value);
}

template <class T>
CUDACOMPAT_DEVICE void store_past_cache(T *to, const T &value) {
  volatile auto *words = reinterpret_cast<typename words_of<T>::Alias *>(to);
  const auto parts = bit_cast<words_of<T>>(value);
  for (size_t i = 0; i < parts.count; ++i) words[i] = parts.words[i];
}

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_LOAD(name, value)        \
  template <class T>                        \
  CUDACOMPAT_DEVICE T name(const T *from) { \
    return value;                           \
  }
#define CUDACOMPAT_STORE(name, statement)                                      \
  template <class T>                                                           \
  CUDACOMPAT_DEVICE void name(T *to, typename std::remove_cv<T>::type value) { \
    statement;                                                                 \
  }
CUDACOMPAT_LOAD(__ldg, *from)
CUDACOMPAT_LOAD(__ldca, *from)
CUDACOMPAT_LOAD(__ldcs, *from)
CUDACOMPAT_LOAD(__ldlu, *from)
CUDACOMPAT_LOAD(__ldcg, cudacompat::overlay::load_past_cache(from))
CUDACOMPAT_LOAD(__ldcv, cudacompat::overlay::load_past_cache(from))
CUDACOMPAT_STORE(__stwb, *to = value)
CUDACOMPAT_STORE(__stcs, *to = value)
CUDACOMPAT_STORE(__stcg, cudacompat::overlay::store_past_cache(to, value))
CUDACOMPAT_STORE(__stwt, cudacompat::overlay::store_past_cache(to, value))
#undef CUDACOMPAT_STORE
#undef CUDACOMPAT_LOAD

#endif
