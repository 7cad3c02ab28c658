/* The atomics as kernels that a C test can call for any type. */
#ifndef CC_TESTS_ATOMICS_KERNELS_H
#define CC_TESTS_ATOMICS_KERNELS_H

#include "runtime/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* UPDATE is atomic_update with f(x) = x + operand. The last three are for integers. */
#define OPERATIONS(X) \
  X(ADD)              \
  X(ADD_AT)           \
  X(ADD_AGGREGATED)   \
  X(UPDATE) X(SUB) X(MUL) X(MIN) X(MAX) X(EXCHANGE) X(COMPARE_EXCHANGE) X(AND) X(OR) X(XOR)
#define AS_ENUMERATOR(name) name,
typedef enum operation { OPERATIONS(AS_ENUMERATOR) OPERATION_COUNT } operation;

typedef enum number_kind { SIGNED, UNSIGNED, BINARY, BRAIN } number_kind;
typedef enum option_set { DEFAULTS, DEVICE_MEMORY, BLOCK_SCOPE, SYSTEM_SCOPE } option_set;

enum { SHARED_BYTES = 4096, NO_SLOT = -1 };

/* Request i applies the operation to cells[slot[i]], with operand[i], and gets old[i]. */
typedef struct batch {
  operation op;
  int requests;
  const int *slot;
  const void *operand, *expected;
  void *old;
  void *memory; /* `bytes` of it, of which `length` cells from byte `first` on are the array */
  int bytes, first, length;
  bool in_shared; /* work on a copy in shared memory */
} batch;

/* One type with one set of options. A packed pair has two lanes. */
typedef struct subject {
  const char *name;
  number_kind kind;
  int lane_bytes, lanes;
  option_set options;
  cc_gpu_error (*run)(batch work, int blocks, int threads);
} subject;

extern subject subjects[];
extern const int subject_count;

/* The kernels were compiled with flags that let float arithmetic flush subnormals. */
extern const bool fast_math;

#ifdef __cplusplus
}
#endif

#endif
