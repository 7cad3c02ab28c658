// The warp helpers against results worked out on the host, at whatever width the device has.
#include <cudacompat/operators.cuh>

#include <cmath>

#include "one_block.cuh"

namespace {

struct facts {
  int size, mask_bits, lane, voters, first_voter, first_of_none, active;
  unsigned long long ballot;
  int any, all, any_of_none, all_of_all;
};

struct ask {
  __device__ facts operator()(int vote) const {
    const cc::lane_mask ballot = cc::ballot(vote);
    return {cc::warp_size,
            8 * sizeof ballot,
            cc::lane_id(),
            cc::count_lanes(ballot),
            cc::first_lane(ballot),
            cc::first_lane(0),
            cc::count_lanes(cc::active_lanes()),
            ballot,
            cc::any(vote),
            cc::all(vote),
            cc::any(false),
            cc::all(true)};
  }
};

START_TEST(lanes_and_votes) {
  // The first warp's top lane and lane 5 vote, then a whole warp, then none of half a warp.
  const int n = lanes();
  std::vector<int> votes(2 * n + n / 2);
  votes[5] = votes[n - 1] = 1;
  std::fill_n(votes.begin() + n, n, 1);
  const std::vector<facts> got = map<facts>(votes, ask{}, dim3(n / 2, 5));
  const unsigned long long top = 1ULL << (n - 1);
  const unsigned long long ballots[] = {top | 32, top | (top - 1), 0};
  const int voters[] = {2, n, 0};
  const int firsts[] = {5, 0, -1};
  for (int i = 0; i < static_cast<int>(votes.size()); i++) {
    const int warp = i / n;
    ck_assert(got[i].size == n && got[i].mask_bits == n && got[i].lane == i % n);
    ck_assert_uint_eq(got[i].ballot, ballots[warp]);
    ck_assert(got[i].voters == voters[warp] && got[i].first_voter == firsts[warp] &&
              got[i].first_of_none == -1);
    ck_assert_int_eq(got[i].active, warp == 2 ? n / 2 : n);
    ck_assert(got[i].any == (warp != 2) && got[i].all == (warp == 1));
    ck_assert(!got[i].any_of_none && got[i].all_of_all);
  }
}
END_TEST

struct vote_in_groups {
  __device__ int operator()(int vote) const {
    return cc::any<1>(vote) | cc::any<4>(vote) << 1 | cc::all<4>(vote) << 2 |
           cc::any<32>(vote) << 3 | cc::all<32>(vote) << 4;
  }
};

START_TEST(votes_within_groups) {
  // Of each 32 lanes none vote, then all, then some, then the last; the block ends inside a group.
  std::vector<int> votes(128 + 6, 1);
  for (int i = 0; i < 128; i++) votes[i] = i / 32 == 1 || (i / 32 == 2 && i % 13 < 7) || i == 127;
  const std::vector<int> got = map<int>(votes, vote_in_groups{});
  for (size_t i = 0; i < votes.size(); i++) {
    const auto has = [&](size_t width, int vote) {
      const int *first = votes.data() + i / width * width;
      return std::count(first, std::min<const int *>(first + width, &votes.back() + 1), vote) > 0;
    };
    ck_assert_int_eq(
        got[i], votes[i] | has(4, 1) << 1 | !has(4, 0) << 2 | has(32, 1) << 3 | !has(32, 0) << 4);
  }
}
END_TEST

START_TEST(a_missing_device_has_no_warp_size) {
  ck_assert_int_eq(cc::query_warp_size(1000), 0);
  ck_assert_int_ne(GPU(GetLastError)(), GPU(Success));
}
END_TEST

template <class T>
struct shuffled {
  T indexed, butterfly, up, down;
};

struct shuffle_by {
  int n, width;
  template <class T>
  __device__ shuffled<T> operator()(const T &value) const {
    return {cc::shuffle(value, cc::lane_id() + n, width), cc::shuffle_xor(value, n, width),
            cc::shuffle_up(value, n, width), cc::shuffle_down(value, n, width)};
  }
};

template <int Bytes>
struct blob {
  unsigned char bytes[Bytes];
};

template <class T>
void check_shuffles() {
  std::vector<T> in(2 * static_cast<size_t>(lanes()));
  auto *bytes = reinterpret_cast<unsigned char *>(in.data());
  for (size_t i = 0; i < in.size() * sizeof(T); i++)
    bytes[i] = (i / sizeof(T) + i % sizeof(T) * 3) % 128;
  for (int width = 2; width <= lanes(); width *= 2) {
    for (const int n : {0, 1, width / 2, width - 1}) {
      const auto out = map<shuffled<T>>(in, shuffle_by{n, width});
      int wrong = 0;
      for (int i = 0; i < static_cast<int>(in.size()); i++) {
        const int lane = i % width;
        wrong += !same(out[i].indexed, in[i - lane + (lane + n) % width]) ||
                 !same(out[i].butterfly, in[i ^ n]) ||
                 !same(out[i].up, in[lane >= n ? i - n : i]) ||
                 !same(out[i].down, in[lane + n < width ? i + n : i]);
      }
      ck_assert_msg(!wrong, "%zu bytes, by %d in groups of %d", sizeof(T), n, width);
    }
  }
}

START_TEST(shuffles_of_any_type) {
  check_shuffles<char>();
  check_shuffles<cc::half2>();
  check_shuffles<double>();
  check_shuffles<blob<7>>();
  check_shuffles<blob<22>>();
}
END_TEST

template <class T>
struct reduced {
  T whole, eight, first;
};

template <class Op>
struct reduce_warp {
  int count;
  template <class T>
  __device__ reduced<T> operator()(const T &value) const {
    return {cc::warp_reduce(value, Op{}), cc::warp_reduce<8>(value, Op{}),
            cc::warp_reduce(value, Op{}, count)};
  }
};

template <class Op, class T>
void check_warp_reduce(const std::vector<T> &in) {
  const int n = lanes();
  for (const int count : {1, 3, n - 1, n}) {
    const auto out = map<reduced<T>>(in, reduce_warp<Op>{count});
    int wrong = 0;
    for (int i = 0; i < static_cast<int>(in.size()); i++) {
      wrong += !same(out[i].whole, fold<Op>(in, i - i % n, n)) ||
               !same(out[i].eight, fold<Op>(in, i - i % 8, 8)) ||
               !same(out[i].first, fold<Op>(in, i - i % n, count));
    }
    ck_assert_msg(!wrong, "%s, count %d", __PRETTY_FUNCTION__, count);
  }
}

template <class Op, class T>
void check_reductions() {
  check_warp_reduce<Op>(numbers<T>(2 * lanes()));
  for (const int threads : {1, 31, 32, 33, 64, 65, 96, 128, 129, 192, 200, 257, 513, 993, 1024})
    check_block_reduce<Op>(numbers<T>(threads));
  check_block_reduce<Op>(numbers<T>(105), dim3(3, 5, 7));
}

// No call may see what an earlier one left, whether that was larger or smaller.
template <class Op>
struct reduce_repeatedly {
  __device__ int operator()(int value) const {
    int weighted = 0;
#pragma unroll 1
    for (int scale = -3; scale <= 3; scale++) {
      weighted = 3 * weighted + cc::block_reduce(scale * value, Op{});
    }
    return weighted;
  }
};

template <class Op>
void check_repeats(int threads) {
  const std::vector<int> in = numbers<int>(threads);
  int weighted = 0;
  for (int scale = -3; scale <= 3; scale++) {
    std::vector<int> scaled = in;
    for (int &value : scaled) value *= scale;
    weighted = 3 * weighted + fold<Op>(scaled, 0, threads);
  }
  ck_assert(map<int>(in, reduce_repeatedly<Op>{}) == std::vector<int>(threads, weighted));
}

START_TEST(block_reductions_in_a_loop) {
  for (const int threads : {9, 32, 33, 192, 1024}) {
    check_repeats<cc::Sum<int>>(threads);
    check_repeats<cc::Max<int>>(threads);
  }
}
END_TEST

START_TEST(reductions_of_numbers) {
  check_reductions<cc::Sum<int>, int>();
  check_reductions<cc::Max<>, int>();
  check_reductions<cc::Min<unsigned>, unsigned>();
  check_reductions<cc::Sum<>, signed char>();
  check_reductions<cc::Max<long>, long>();
  check_reductions<cc::Sum<float>, float>();
  check_reductions<cc::Min<double>, double>();
}
END_TEST

// Each warp holds one special value among negative numbers or zeros.
template <class Op, class T>
void check_special_values() {
  const float specials[] = {NAN, -NAN, INFINITY, -INFINITY, 0.0F, -0.0F, 1e-40F, -1e-7F};
  for (const float others : {-3.0F, -0.0F, 0.0F, -INFINITY, NAN}) {
    std::vector<T> in(8 * static_cast<size_t>(lanes()), cc::convert<T>(others));
    for (int warp = 0; warp < 8; warp++) in[warp * lanes() + 2] = cc::convert<T>(specials[warp]);
    check_warp_reduce<Op>(in);
    for (const int threads : {70, 96, 256}) {
      check_block_reduce<Op>(std::vector<T>(in.end() - threads, in.end()));
    }
    check_block_reduce<Op>(std::vector<T>(in.begin(), in.begin() + 2 * lanes()));
  }
  check_reductions<Op, T>();
}

START_TEST(extremes_keep_the_rules_for_nan_and_zeros) {
  check_special_values<cc::Max<float>, float>();
  check_special_values<cc::Min<>, float>();
  check_special_values<cc::MaxSkipNan<float>, float>();
  check_special_values<cc::Max<cc::half>, cc::half>();
  check_special_values<cc::MinSkipNan<>, cc::bfloat16>();
}
END_TEST

START_TEST(argmax_takes_the_lowest_index) {
  using pair = cc::KeyValuePair<int, float>;
  std::vector<pair> in(300);
  for (int i = 0; i < 300; i++) in[i] = pair(i, static_cast<float>(i % 100));
  for (const pair &got : map<pair>(in, reduce_block<cc::ArgMax>{}))
    ck_assert(got.key == 99 && got.value == 99);
}
END_TEST

struct reverse_through_shared_memory {
  __device__ int operator()(int value) const {
    __shared__ int slots[64];
    slots[cc::lane_id()] = value;
    cc::sync_warp();
    return slots[cc::warp_size - 1 - cc::lane_id()];
  }
};

START_TEST(sync_warp_orders_shared_memory) {
  const std::vector<int> in = numbers<int>(lanes());
  ck_assert(map<int>(in, reverse_through_shared_memory{}) ==
            std::vector<int>(in.rbegin(), in.rend()));
}
END_TEST

}  // namespace

int main() {
  TCase *tests = tcase_create("warp");
  tcase_add_test(tests, lanes_and_votes);
  tcase_add_test(tests, votes_within_groups);
  tcase_add_test(tests, a_missing_device_has_no_warp_size);
  tcase_add_test(tests, shuffles_of_any_type);
  tcase_add_test(tests, reductions_of_numbers);
  tcase_add_test(tests, block_reductions_in_a_loop);
  tcase_add_test(tests, extremes_keep_the_rules_for_nan_and_zeros);
  tcase_add_test(tests, argmax_takes_the_lowest_index);
  tcase_add_test(tests, sync_warp_orders_shared_memory);
  Suite *suite = suite_create("warp");
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
