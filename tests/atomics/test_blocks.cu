// Scans and block reductions: every size, every size of storage, and the order of operands.
#include <numeric>

#include "one_block.cuh"

namespace {

// The threads from `first` to `last`, once each. Both operators mark any other combination as
// wrong, and so any use of a slot that no thread filled. Padding tries each size of storage.
template <class Index, int Padding>
struct span {
  Index first, last, count[1 + Padding];
};

struct join_in_order {
  template <class Span>
  __device__ Span operator()(Span a, const Span &b) const {
    a.count[0] = a.last + 1 == b.first ? a.count[0] + b.count[0] : -9999;
    a.last = b.last;
    return a;
  }
};

struct join_in_any_order {
  template <class Span>
  __device__ Span operator()(Span a, const Span &b) const {
    a.first = a.first < b.first ? a.first : b.first;
    a.last = a.last > b.last ? a.last : b.last;
    a.count[0] += b.count[0];
    return a;
  }
};

template <class Span>
struct joined {
  Span reduced, scanned;
};

template <class Span, int Threads>
struct join_block {
  __device__ joined<Span> operator()(const Span &mine) const {
    cc::block_scan<Threads>(Span{}, join_in_order{});
    const joined<Span> result{reduce_block<join_in_any_order, Threads>{}(mine),
                              cc::block_scan<Threads>(mine, join_in_order{})};
    cc::block_scan<Threads>(Span{}, join_in_order{});
    return result;
  }
};

template <class Span>
std::vector<Span> single_threads(int count) {
  std::vector<Span> spans(count);
  for (short i = 0; i < static_cast<short>(count); i++) spans[i] = {i, i, {1}};
  return spans;
}

template <class Span>
bool covers(const Span &got, int first, int last) {
  return got.first == first && got.last == last && got.count[0] == last - first + 1;
}

template <class Span, int Threads = 0>
void check_spans(int threads = Threads, dim3 block = 0) {
  const auto out =
      map<joined<Span>>(single_threads<Span>(threads), join_block<Span, Threads>{}, block);
  int wrong = 0;
  for (int i = 0; i < threads; i++) {
    wrong += !covers(out[i].reduced, 0, threads - 1) || !covers(out[i].scanned, 0, i);
  }
  ck_assert_msg(!wrong, "%s, %d threads", __PRETTY_FUNCTION__, threads);
}

// x -> scale * x + shift, in a type as narrow as a float. No two of these commute.
struct line {
  unsigned short scale, shift;
};

struct compose {
  __host__ __device__ line operator()(const line &a, const line &b) const {
    const unsigned scale = b.scale;
    return {static_cast<unsigned short>(scale * a.scale),
            static_cast<unsigned short>(scale * a.shift + b.shift)};
  }
};

template <class Op, int Threads = 0>
struct scan_block {
  template <class T>
  __device__ T operator()(const T &value) const {
    return cc::block_scan<Threads>(value, Op{});
  }
};

template <class Op, int Threads = 0, class T>
void check_block_scan(std::vector<T> values) {
  const std::vector<T> got = map<T>(values, scan_block<Op, Threads>{});
  std::partial_sum(values.begin(), values.end(), values.begin(), Op{});
  ck_assert_msg(std::equal(got.begin(), got.end(), values.begin(), same<T>), "%s, %zu threads",
                __PRETTY_FUNCTION__, values.size());
}

void check_composition(int threads) {
  std::vector<line> lines(threads);
  for (int i = 0; i < threads; i++) {
    lines[i] = {static_cast<unsigned short>(2 * i + 3), 1};
  }
  check_block_scan<compose>(lines);
}

using small_span = span<short, 0>;
using medium_span = span<int, 1>;
using large_span = span<int, 6>;

START_TEST(blocks_of_every_size_take_each_thread_once_and_in_order) {
  for (const int warps : {0, 1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32}) {
    for (const int threads : {32 * warps - 1, 32 * warps, 32 * warps + 1, 32 * warps + 6}) {
      if (threads < 1 || threads > 1024) continue;
      check_spans<small_span>(threads);
      check_spans<medium_span>(threads);
      check_spans<large_span>(threads);
      check_composition(threads);
    }
  }
  check_spans<small_span>(315, dim3(5, 7, 9));
}
END_TEST

START_TEST(scans_of_numbers) {
  for (const int threads : {5, 64, 90, 100, 193, 385, 777, 1024}) {
    check_block_scan<cc::Sum<int>>(numbers<int>(threads));
    check_block_scan<cc::Sum<double>>(numbers<double>(threads));
    check_block_scan<cc::Sum<unsigned char>>(numbers<unsigned char>(threads));
    check_block_scan<cc::Max<float>>(numbers<float>(threads));
    check_block_scan<cc::Sum<float>>(std::vector<float>(threads, -0.0F));
  }
}
END_TEST

template <int... Threads>
void check_known_sizes() {
  (check_spans<small_span, Threads>(), ...);
  (check_block_scan<cc::Sum<int>, Threads>(numbers<int>(Threads)), ...);
  (check_block_reduce<cc::Sum<int>, Threads>(numbers<int>(Threads)), ...);
  (check_block_reduce<cc::Min<int>, Threads>(numbers<int>(Threads)), ...);
  (check_block_reduce<cc::Sum<float>, Threads>(numbers<float>(Threads)), ...);
}

START_TEST(blocks_whose_size_is_known) {
  check_known_sizes<7, 64, 90, 100, 256, 515, 1024>();
  check_spans<large_span, 300>();
  check_spans<small_span, 96>(96, dim3(4, 4, 6));
}
END_TEST

template <int Width>
struct scan_group {
  __device__ small_span operator()(const small_span &mine) const {
    return cc::warp_scan < Width ? Width : cc::warp_size > (mine, join_in_order{});
  }
};

START_TEST(warps_and_their_groups_scan_in_order) {
  const auto in = single_threads<small_span>(2 * lanes() + 11);
  const auto whole = map<small_span>(in, scan_group<0>{});
  const auto eights = map<small_span>(in, scan_group<8>{});
  for (int i = 0; i < static_cast<int>(in.size()); i++) {
    ck_assert(covers(whole[i], i - i % lanes(), i) && covers(eights[i], i - i % 8, i));
  }
}
END_TEST

template <class Op, int Width>
struct scan_extremes {
  template <class T>
  __device__ T operator()(const T &mine) const {
    return cc::warp_scan<Width>(mine, Op{});
  }
};

template <class Op, int Width, class T>
void check_extremes(const std::vector<T> &in) {
  const std::vector<T> got = map<T>(in, scan_extremes<Op, Width>{});
  for (int i = 0; i < static_cast<int>(in.size()); i++) {
    ck_assert(same(got[i], fold<Op>(in, i - i % Width, i % Width + 1)));
  }
}

START_TEST(extremes_stay_within_their_groups) {
  std::vector<float> floats = numbers<float>(139);
  floats[45] = floats[64] = cc::limits<float>::quiet_NaN();
  check_extremes<cc::Max<float>, 32>(floats);
  check_extremes<cc::MinSkipNan<>, 8>(floats);
  check_extremes<cc::Min<int>, 4>(numbers<int>(139));
}
END_TEST

}  // namespace

int main() {
  TCase *tests = tcase_create("blocks");
  tcase_add_test(tests, blocks_of_every_size_take_each_thread_once_and_in_order);
  tcase_add_test(tests, scans_of_numbers);
  tcase_add_test(tests, blocks_whose_size_is_known);
  tcase_add_test(tests, warps_and_their_groups_scan_in_order);
  tcase_add_test(tests, extremes_stay_within_their_groups);
  Suite *suite = suite_create("blocks");
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
