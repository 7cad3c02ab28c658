#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"
#include "gpu.h"
#include "kernels.h"
#include "offsets.h"
#include "sample.h"

enum { ROTATED_BYTES = 256 << 20, WORKSPACE_BYTES = 16 << 20, CHECKED_ELEMENTS = 1 << 16 };

static size_t room_for(const problem *p, role r) {
  const size_t bytes = problem_bytes(p, r) + p->offset[r] * problem_element_size(p, r);
  return (bytes + 255) / 256 * 256;
}

static char *arena_of(size_t bytes) {
  static char *arena;
  static size_t capacity;
  if (bytes > capacity) {
    MUST(cudacompat_free(arena));
    capacity = larger((int64_t)bytes, 1 << 30);
    arena = device_memory(capacity);
  }
  return arena;
}

/* peers.py has the same. */
static int32_t length_of_row(const problem *p, int64_t index) {
  return (int32_t)(1 + (uint32_t)(index * 2654435761U) % p->shape.axis);
}

/* A target is the last element within that length. */
static void upload_positions(const workload *w, role r, void *device) {
  const size_t bytes = problem_bytes(&w->problem, r), size = problem_element_size(&w->problem, r);
  char *positions = host_memory(bytes);
  for (size_t i = 0; i < bytes / size; i++) {
    store_integer(r == LENGTHS ? CUDACOMPAT_I32 : CUDACOMPAT_I64, positions + i * size,
                  length_of_row(&w->problem, (int64_t)i) - (r == TARGETS));
  }
  MUST(cudacompat_copy(device, positions, bytes, w->stream));
  free(positions);
}

static void fill_array(const workload *w, const cc_call *call, role r, void *array) {
  const problem *p = &w->problem;
  const size_t count = problem_bytes(p, r) / problem_element_size(p, r);
  const float mean_probability = 1 / (float)p->shape.axis;
  const float range = is_integer(p->dtype) ? 1e6F : 4;
  if (count == 0 || r == OFFSETS) return;
  if (r == LENGTHS || r == TARGETS) {
    upload_positions(w, r, array);
  } else if (r == ROW_SCALE || r == SLOPES || r == SINKS || r == GRADIENT_SCALE) {
    fill_random(CUDACOMPAT_F32, array, count, 0.5F, 2, w->stream);
  } else if (r == STATS) {
    fill_random(working_dtype(p->dtype), array, 2 * count, range, 2 * range, w->stream);
  } else if (r == MASK && p->mask_type == CUDACOMPAT_MASK_BOOL) {
    fill_flags(array, count, w->stream);
  } else if (r == IN && p->operation == CC_SOFTMAX_BACKWARD) {
    fill_random(p->dtype, array, count, 0, 2 * mean_probability, w->stream);
  } else if (r == IN && p->operation == CC_LOG_SOFTMAX_BACKWARD) {
    fill_random(p->dtype, array, count, logf(mean_probability) - 2, logf(mean_probability),
                w->stream);
  } else {
    fill_random(r == MASK ? mask_dtype(call) : p->dtype, array, count, -range, range, w->stream);
  }
}

/* The share of the elements that `causal` and `lengths` leave in. The others need not be read. */
static double included_share(const problem *p) {
  if (!p->lengths && !p->causal) return 1;
  double included = 0;
  for (int64_t i = 0; i < p->shape.outer; i++) {
    const int64_t length = p->lengths ? length_of_row(p, i) : p->shape.axis;
    const int64_t seen = i % larger(p->queries, 1) + smaller(p->causal_offset, length) + 1;
    included += (double)(p->causal ? clamped(seen, 0, length) : length);
  }
  return included / (double)(p->shape.outer * p->shape.axis);
}

static void count_bytes(workload *w) {
  problem packed = w->problem;
  packed.in_pitch = packed.out_pitch = packed.mask_pitch = 0;
  const size_t by_element =
      problem_bytes(&packed, IN) + problem_bytes(&packed, DY) + problem_bytes(&packed, MASK);
  w->read_bytes = (size_t)(included_share(&packed) * (double)by_element);
  for (role r = ROW_SCALE; r < OFFSETS; r++) w->read_bytes += problem_bytes(&packed, r);
  w->written_bytes = problem_bytes(&packed, OUT);
}

void workload_set_offsets(const workload *w, const void *offsets) {
  const size_t bytes = problem_bytes(&w->problem, OFFSETS);
  memmove(w->offsets, offsets, bytes);
  for (int i = 0; i < w->copies; i++)
    MUST(cudacompat_copy((void *)w->calls[i].options.offsets, offsets, bytes, w->stream));
}

static void draw_offsets(workload *w) {
  static void *on_host;
  free(on_host);
  w->offsets = on_host = host_memory(problem_bytes(&w->problem, OFFSETS));
  write_offsets(&w->problem, on_host);
  workload_set_offsets(w, on_host);
}

void workload_create(workload *w, const problem *p, cudacompat_stream stream) {
  MUST(cudacompat_stream_synchronize(stream));
  *w = (workload){.problem = *p, .stream = stream, .workspace_bytes = WORKSPACE_BYTES};
  count_bytes(w);
  size_t copy_bytes = 0;
  for (role r = IN; r < ROLE_COUNT; r++) copy_bytes += room_for(p, r);
  w->copies = (int)clamped((ROTATED_BYTES - 1) / (int64_t)room_for(p, IN) + 1, 2, MAX_COPIES);
  w->workspace = arena_of(WORKSPACE_BYTES + w->copies * copy_bytes);
  char *next = (char *)w->workspace + WORKSPACE_BYTES;
  for (int i = 0; i < w->copies; i++) {
    void *arrays[ROLE_COUNT];
    w->inputs[i] = next;
    for (role r = IN; r < ROLE_COUNT; r++) {
      if (r == OUT) w->outputs[i] = next;
      arrays[r] = next + p->offset[r] * problem_element_size(p, r);
      next += room_for(p, r);
    }
    w->calls[i] = problem_call(p, arrays);
    w->calls[i].stream = stream;
    for (role r = IN; r < LOSSES; r++) fill_array(w, &w->calls[i], r, arrays[r]);
  }
  if (p->segments) draw_offsets(w);
}

cc_call workload_call(const workload *w, int index, bool with_workspace) {
  cc_call call = w->calls[index % w->copies];
  if (with_workspace) {
    call.options.workspace = w->workspace;
    call.options.workspace_bytes = w->workspace_bytes;
  }
  return call;
}

void workload_reset(const workload *w) {
  MUST(cudacompat_fill(w->outputs[0], 0x7b, room_for(&w->problem, OUT), w->stream));
}

bool workload_is_right(const workload *w, const char *who) {
  const int64_t axis = larger(w->problem.shape.axis / larger(w->problem.segments, 1), 1);
  const int rows = axis > 1 << 20 ? 1 : (int)clamped(CHECKED_ELEMENTS / axis, 2, 16);
  cc_call call = w->calls[0];
  call.options.offsets = w->offsets;
  verdict v;
  if (check_sampled_rows(&call, rows, &v)) return true;
  fprintf(stderr, "WRONG '%s' by %s: %s\n", problem_describe(&w->problem).text, who, v.why);
  return false;
}
