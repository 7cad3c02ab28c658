#include "sample.h"

#include <stdlib.h>

#include "elements.h"
#include "gpu.h"

enum {
  DENSE_STRIDE = 256,     /* bytes, up to which copying the gaps too is faster than skipping them */
  CHECKED_OUTPUTS = 16384 /* of one row */
};

static span download(span s, cudacompat_stream stream) {
  if (s.count == 0) return s;
  span copy = s;
  if (s.stride > DENSE_STRIDE) copy.stride = s.size;
  const size_t bytes = (size_t)((s.count - 1) * copy.stride + s.size);
  copy.first = host_memory(bytes);
  if (copy.stride == s.stride) {
    MUST(cudacompat_copy(copy.first, s.first, bytes, stream));
  } else {
    MUST_GPU(GPU(Memcpy2D)(copy.first, s.size, s.first, s.stride, s.size, s.count,
                           GPU(MemcpyDeviceToHost)));
  }
  return copy;
}

static bool check_device_row(const cc_call *call, int64_t index, verdict *v) {
  row r = locate_row(call, index);
  r.of[OFFSETS].count = 0;
  for (role array = IN; array < ROLE_COUNT; array++) {
    r.of[array] = download(r.of[array], call->stream);
  }
  const cc_call own = call_of_row(call, &r);
  const bool right = check_row(&own, &r, own.shape.axis / CHECKED_OUTPUTS | 1, v);
  for (role array = IN; array < ROLE_COUNT; array++) {
    if (r.of[array].count) free(r.of[array].first);
  }
  return right;
}

void fill_periodically(cudacompat_dtype dtype, void *array, int64_t count) {
  enum { PERIOD = 1000003 };
  const int64_t size = cc_dtype_size(dtype);
  char *values = host_memory(PERIOD * size);
  random_state random = 1;
  for (int i = 0; i < PERIOD; i++)
    store_real(dtype, values + i * size, random_between(&random, -4, 4));
  MUST(cudacompat_copy(array, values, PERIOD * size, NULL));
  free(values);
  for (int64_t done = PERIOD; done < count; done *= 2) {
    MUST(cudacompat_copy((char *)array + done * size, array, smaller(done, count - done) * size,
                         NULL));
  }
}

bool check_sampled_rows(const cc_call *call, int rows, verdict *v) {
  MUST(cudacompat_stream_synchronize(call->stream));
  const int64_t last = cc_row_count(call) - 1;
  const int64_t gaps = smaller(rows - 1, last);
  for (int64_t i = 0; i <= gaps; i++) {
    if (!check_device_row(call, last - last * i / larger(gaps, 1), v)) return false;
  }
  return true;
}
