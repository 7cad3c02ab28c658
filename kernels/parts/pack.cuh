// Runs of neighbouring elements that move between memory and registers in one access.
#pragma once

#include "math.cuh"

namespace cc {

template <class T>
inline constexpr int pack_size = CC_PACK_BYTES / sizeof(T);

// How many elements `pointer` is past a boundary of N of them.
template <int N, class T>
CC_DEVICE int misalignment(const T *pointer) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(pointer) / sizeof(T) % N);
}

// Narrow elements stay packed in 32-bit words until they are used, which saves registers.
template <class T, int N>
struct alignas(sizeof(T) * (N < pack_size<T> ? N : pack_size<T>)) Pack {
  static constexpr int per_word = sizeof(T) < 4 && sizeof(T) * N >= 4 ? 4 / sizeof(T) : 1;
  static constexpr int count = N / per_word;
  using Word = std::conditional_t<(per_word > 1), uint32_t, T>;
  using Bits = std::conditional_t<is_16_bit<T>, uint16_t, uint8_t>;
  using Pair =
      std::conditional_t<std::is_same_v<T, half>, cudacompat::half2, cudacompat::bfloat162>;

  using Access = std::conditional_t<(sizeof(T) * N >= 16), uint4,
                                    std::conditional_t<(sizeof(T) * N == 8 && N > 1), uint2, Word>>;
  static constexpr int access_count = sizeof(T) * N / sizeof(Access);

  Word words[count];

  static CC_DEVICE bool is_aligned(const T *pointer) {
    return reinterpret_cast<uintptr_t>(pointer) % alignof(Pack) == 0;
  }

  static CC_DEVICE Pack load(const T *from) {
    Access accesses[access_count];
    CC_UNROLL
    for (int i = 0; i < access_count; ++i) accesses[i] = reinterpret_cast<const Access *>(from)[i];
    Pack pack;
    __builtin_memcpy(static_cast<void *>(&pack), accesses, sizeof pack);
    return pack;
  }

  // Calls f(load), where load(pointer) reads a pack that is misaligned as `like` is.
  template <class F>
  static CC_DEVICE void with_unaligned_loader(const T *like, F f) {
    if (misalignment<per_word>(like) == 0) {
      f([](const T *from) {
        return from_words([&](int w) { return reinterpret_cast<const Word *>(from)[w]; });
      });
    } else if constexpr (per_word > 1) {
      f([](const T *from) { return load_across_words(reinterpret_cast<const Bits *>(from)); });
    }
  }

  // The pack of value(0) to value(N - 1), each rounded once.
  template <class F>
  static CC_DEVICE Pack of(F value) {
    return from_words([&](int w) {
      if constexpr (per_word == 1) {
        return convert<T>(value(w));
      } else {
        return bit_cast<uint32_t>(convert<Pair>(make_float2(value(2 * w), value(2 * w + 1))));
      }
    });
  }

  CC_DEVICE void store(T *to) const {
    Access accesses[access_count];
    __builtin_memcpy(static_cast<void *>(accesses), this, sizeof *this);
    CC_UNROLL
    for (int i = 0; i < access_count; ++i)
      store_whole(reinterpret_cast<Access *>(to) + i, accesses[i]);
  }

  CC_DEVICE Wide<T> operator[](int i) const {
    const Word word = words[i / per_word];
    if constexpr (per_word == 1) {
      return widen(word);
    } else if constexpr (per_word == 2) {
      return widen_part<Pair>(word, i % 2 != 0);
    } else {
      return static_cast<T>(word >> (i % per_word * 8));
    }
  }

  // The greatest of the oriented elements of any number of packs, two at a time where they are
  // 16-bit. fold(top_of, op, identity) reduces top_of(pack) over the packs.
  template <class Fold>
  static CC_DEVICE Wide<T> greatest(Order order, Fold fold) {
    const cudacompat::Max<Wide<T>> greater;
    if constexpr (per_word == 2) {
      const cudacompat::Max<Pair> both_greater;
      auto top_of = [&](const Pack &pack) {
        auto pair = [&](int w) { return bit_cast<Pair>(order.apply(pack.words[w], 0x80008000U)); };
        return tree<count>(0, pair, both_greater);
      };
      const Pair none =
          bit_cast<Pair>(std::is_same_v<T, half> ? 0xfc00fc00U : 0xff80ff80U);  // -inf
      const auto both = bit_cast<uint32_t>(fold(top_of, both_greater, none));
      return greater(widen_part<Pair>(both, false), widen_part<Pair>(both, true));
    } else {
      auto top_of = [&](const Pack &pack) {
        auto element = [&](int i) { return oriented(pack[i], order); };
        return tree<N>(0, element, greater);
      };
      return fold(top_of, greater, least<Wide<T>>());
    }
  }

 private:
  template <class F>
  static CC_DEVICE Pack from_words(F word) {
    Pack pack;
    CC_UNROLL
    for (int w = 0; w < count; ++w) pack.words[w] = word(w);
    return pack;
  }

  // Reads nothing but the pack's own elements.
  static CC_DEVICE Pack load_across_words(const Bits *from) {
    return from_words([&](int w) -> uint32_t {
      if constexpr (per_word == 2) {
        const auto *inner = reinterpret_cast<const uint32_t *>(from + 1);
        const uint32_t low = w == 0 ? from[0] : inner[w - 1] >> 16;
        return low | (w == count - 1 ? from[N - 1] : inner[w]) << 16;
      } else {
        const Bits *bytes = from + 4 * w;
        return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
      }
    });
  }
};

// Starts a copy of N elements from global memory to an aligned place in shared memory.
template <int N, class T>
CC_DEVICE void copy_pack_async(T *to, const T *from) {
  copy_async(reinterpret_cast<Pack<T, N> *>(to), reinterpret_cast<const Pack<T, N> *>(from));
}

}  // namespace cc
