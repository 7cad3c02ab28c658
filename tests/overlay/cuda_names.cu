// One test in CUDA's names alone, for nvcc on an NVIDIA GPU and for the overlay on the simulator.
// What is right is what NVIDIA's GPU gives: recorded.txt has a digest of each expression's values.
// With CUDACOMPAT_RECORD=FILE, on an NVIDIA GPU, this writes such a file instead of reading one.
#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <stdio.h>

#include <fstream>
#include <map>
#include <string>

#include "atomics.cuh"
#include "float16.cuh"
#include "harness.h"
#include "scalars.cuh"
#include "warps.cuh"

// The simulator's compiler cannot read the brackets, and has its own.
#ifndef LAUNCH
#define LAUNCH(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)
#endif

namespace {

template <class T>
T *managed(size_t count) {
  T *memory = nullptr;
  ASSERT_SUCCESS(cudaMallocManaged(reinterpret_cast<void **>(&memory), count * sizeof(T)));
  memset(static_cast<void *>(memory), 0, count * sizeof(T));
  return memory;
}

Operands *shared_operands() {
  static Operands *operands = nullptr;
  if (operands) return operands;
  operands = managed<Operands>(case_count);
  for (unsigned i = 0; i < case_count; i++) operands[i] = draw_operands(i);
  return operands;
}

unsigned long long digest(const Row &row) {
  unsigned long long hash = 0;
  for (const unsigned long long value : row.values) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

// By the name of the table and the expression.
std::map<std::string, unsigned long long> read_record() {
  std::ifstream file(std::string(getenv("top_srcdir") ? getenv("top_srcdir") : ".") +
                     "/tests/overlay/recorded.txt");
  std::map<std::string, unsigned long long> record;
  unsigned long long hash = 0;
  for (std::string name; file >> std::hex >> hash && getline(file >> std::ws, name);)
    record[name] = hash;
  ck_assert_msg(!record.empty(), "cannot read $top_srcdir/tests/overlay/recorded.txt");
  return record;
}

// Compilers space an expression differently when they make a string of it.
std::string name_of(const char *table, const Row &row) {
  std::string name = std::string(table) + " ";
  for (const char *c = row.expression; *c; c++) {
    if (*c != ' ') name += *c;
  }
  return name;
}

void compare(const char *table, const Row *rows) {
  const char *path = getenv("CUDACOMPAT_RECORD");
  std::map<std::string, unsigned long long> digests;
  std::string wrong;
  for (const Row *row = rows; row->expression[0]; row++) {
    if (row->must_hold) {
      if (digest(*row) != 0) wrong += "\n  false: " + name_of(table, *row);
    } else {
      unsigned long long &hash = digests[name_of(table, *row)];
      hash = hash * 31 + digest(*row);
    }
  }
  ck_assert(!digests.empty());
  if (path) {
    std::ofstream file(path, std::ios::app);
    for (const auto &entry : digests)
      file << std::hex << entry.second << ' ' << entry.first << '\n';
  } else {
    static const auto record = read_record();
    for (const auto &entry : digests) {
      const auto found = record.find(entry.first);
      if (found == record.end()) {
        wrong += "\n  not recorded: " + entry.first;
      } else if (found->second != entry.second) {
        wrong += "\n  not CUDA's result: " + entry.first;
      }
    }
  }
  if (!wrong.empty()) fprintf(stderr, "%s\n", wrong.c_str());
  ck_assert_msg(wrong.empty(), "%s: see the list above", table);
}

template <void (*Fill)(Recorder, Operands &)>
__global__ void __launch_bounds__(256, 1)
    fill(Row *rows, Operands *operands, unsigned first, bool in_step) {
  const unsigned column =
      first + (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  Fill(Recorder{rows, column, in_step}, operands[column]);
}

// No block is a multiple of 64 threads.
template <void (*Fill)(Recorder, Operands &)>
void check_table(const char *name, bool in_step) {
  Row *rows = managed<Row>(most_rows);
  unsigned first = 0;
  for (const dim3 block : {dim3(32), dim3(48), dim3(96), dim3(20, 8), dim3(16, 9)}) {
    const unsigned blocks = 4;
    LAUNCH(fill<Fill>, blocks, block, rows, shared_operands(), first, in_step);
    ASSERT_SUCCESS(cudaGetLastError());
    ASSERT_SUCCESS(cudaDeviceSynchronize());
    first += blocks * block.x * block.y;
  }
  ck_assert_uint_eq(first, case_count);
  compare(name, rows);
  ASSERT_SUCCESS(cudaFree(rows));
}

#define TABLE_TEST(name, in_step)                                \
  START_TEST(test_##name) { check_table<name>(#name, in_step); } \
  END_TEST
// clang-format off
TABLE_TEST(integers, false)
TABLE_TEST(simd, false)
TABLE_TEST(floats, false)
TABLE_TEST(constants, false)
TABLE_TEST(half_intrinsics, false)
TABLE_TEST(bfloat16_intrinsics, false)
TABLE_TEST(atomics_alone, false)
TABLE_TEST(warps, true)
TABLE_TEST(groups, true)
// clang-format on

START_TEST(test_no_update_is_lost_on_managed_memory) {
  Contended *cells = managed<Contended>(1);
  cells->all = ~0U;
  LAUNCH(contend, 2, 96, cells);
  ASSERT_SUCCESS(cudaDeviceSynchronize());
  ck_assert_int_eq(cells->sum, -191L * 96);
  ck_assert_int_eq(cells->lowest, -191);
  ck_assert_int_eq(cells->highest, 191);
  ck_assert_uint_eq(cells->all, 0x80000000);
  ck_assert_uint_eq(cells->any, 0x7fffffff);
  ck_assert_uint_eq(cells->parity, 192);
  ck_assert_uint_eq(cells->up, 92);
  ck_assert_uint_eq(cells->down, 8);
  for (const unsigned holders : cells->tickets) ck_assert_uint_eq(holders, 1);
  ck_assert(cells->wide_highest == 191LL << 40);
  ck_assert(cells->single == 96 && cells->twice == 48);
  for (int i = 0; i < 2; i++)
    ck_assert(float(cells->halves[i]) == 96 && float(cells->brains[i]) == 96);
  ck_assert(float(cells->half_pair.x) == 192 && float(cells->half_pair.y) == -384);
  ck_assert(float(cells->brain_pair.x) == 192 && float(cells->brain_pair.y) == -384);
  ck_assert(cells->two.y == 384 && cells->four.w == 768);
  ASSERT_SUCCESS(cudaFree(cells));
}
END_TEST

// A program's own operators and overloads, which HIP's would clash with.
__host__ __device__ float2 operator*(float2 a, float2 b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
__host__ __device__ void operator+=(struct float3 &a, const float3 &b) { a.z += b.z; }
__device__ float atomicMax(float *cell, float value) {
  return __int_as_float(::atomicMax(reinterpret_cast<int *>(cell), __float_as_int(value)));
}

__global__ void describe(float *out) {
  float3 sum = {0, 0, 1};
  sum += make_float3(0, 0, 2);
  out[0] = (make_float2(0, 1) * make_float2(0, 1)).x + sum.z;
  atomicMax(&out[1], 2.5F);
  out[2] = warpSize;
#if defined(__CUDACC__) && defined(__CUDA_ARCH__) && CUDART_VERSION >= 11000
  out[3] = __CUDA_ARCH__;
#endif
}

START_TEST(test_the_device_is_as_its_code_sees_it) {
  float *seen = managed<float>(4);
  LAUNCH(describe, 1, 1, seen);
  ASSERT_SUCCESS(cudaDeviceSynchronize());
  ck_assert(seen[0] == 2 && seen[1] == 2.5F && seen[2] == 32 && seen[3] >= 610);

  struct cudaDeviceProp device;
  int lanes = 0, major = 0, minor = 0, shared = 0;
  ASSERT_SUCCESS(cudaGetDeviceProperties(&device, 0));
  ASSERT_SUCCESS(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
  ASSERT_SUCCESS(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  ASSERT_SUCCESS(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
  ASSERT_SUCCESS(cudaDeviceGetAttribute(&shared, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  ck_assert(device.warpSize == 32 && lanes == 32);
  ck_assert(device.major == major && device.minor == minor && 100 * major + 10 * minor >= seen[3]);
  ck_assert(size_t(shared) == device.sharedMemPerBlockOptin && shared >= 48 * 1024);
  ck_assert(device.sharedMemPerMultiprocessor >= size_t(shared) && device.unifiedAddressing);
  ck_assert_int_eq(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 99), cudaErrorInvalidDevice);
  cudaGetLastError();
  ck_assert(max(1.5, 2.5) == 2.5 && min(1.5F, 2.5F) == 1.5F);
  ck_assert(rsqrt(4.0) == 0.5 && rsqrtf(4) == 0.5F && rcbrt(8.0) == 0.5 && rcbrtf(8) == 0.5F);
  ck_assert(normcdf(0.0) == 0.5 && fabs(normcdff(1) - 0.8413447) < 1e-6);
  ASSERT_SUCCESS(cudaFree(seen));
}
END_TEST

START_TEST(test_a_failed_launch_is_reported_after_later_calls) {
  float *seen = managed<float>(4);
  LAUNCH(describe, 1, 4096, seen);
  ASSERT_SUCCESS(cudaDeviceSynchronize());
  ASSERT_SUCCESS(cudaMemset(seen, 0, sizeof *seen));
  ASSERT_SUCCESS(cudaFree(seen));
  ck_assert_int_ne(cudaPeekAtLastError(), cudaSuccess);
  ck_assert_int_ne(cudaGetLastError(), cudaSuccess);
  ck_assert_int_eq(cudaGetLastError(), cudaSuccess);
}
END_TEST

cudaMemoryType type_of(const void *pointer) {
  cudaPointerAttributes attributes;
  ASSERT_SUCCESS(cudaPointerGetAttributes(&attributes, pointer));
  ASSERT_SUCCESS(cudaGetLastError());
  return attributes.type;
}

START_TEST(test_kinds_of_memory) {
  int plain = 0, *pinned = nullptr, *mapped = nullptr, *unified = managed<int>(1);
  void *device = nullptr;
  ASSERT_SUCCESS(cudaMallocHost(&pinned, sizeof(int)));
  ASSERT_SUCCESS(cudaHostAlloc(&mapped, sizeof(int), cudaHostAllocPortable));
  ASSERT_SUCCESS(cudaMalloc(&device, sizeof(int)));
  ck_assert_int_eq(type_of(&plain), cudaMemoryTypeUnregistered);
  ck_assert_int_eq(type_of(pinned), cudaMemoryTypeHost);
  ck_assert_int_eq(type_of(mapped), cudaMemoryTypeHost);
  ck_assert_int_eq(type_of(device), cudaMemoryTypeDevice);
  ck_assert_int_eq(type_of(unified), cudaMemoryTypeManaged);
  *pinned = 15;
  ASSERT_SUCCESS(cudaMemcpy(device, pinned, sizeof(int), cudaMemcpyHostToDevice));
  ASSERT_SUCCESS(cudaMemcpy(&plain, device, sizeof(int), cudaMemcpyDefault));
  ck_assert_int_eq(plain, 15);
  ASSERT_SUCCESS(cudaFreeHost(pinned));
  ASSERT_SUCCESS(cudaFreeHost(mapped));
  ASSERT_SUCCESS(cudaFree(device));
  ASSERT_SUCCESS(cudaFree(unified));
}
END_TEST

}  // namespace

int main() {
  Suite *suite = suite_create("CUDA's names");
  TCase *tests = tcase_create("cuda_names");
  for (const TTest *test :
       {test_integers, test_simd, test_floats, test_constants, test_half_intrinsics,
        test_bfloat16_intrinsics, test_atomics_alone, test_warps, test_groups,
        test_no_update_is_lost_on_managed_memory, test_the_device_is_as_its_code_sees_it,
        test_a_failed_launch_is_reported_after_later_calls, test_kinds_of_memory}) {
    tcase_add_test(tests, test);
  }
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
