#include "views.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu.h"
#include "launchers/dispatch.h"

static bool is_reduced(const view_problem *v, int d) { return (v->axes >> d & 1) != 0; }

static void set_shape(view_problem *v) {
  v->packed.shape = (cudacompat_shape){1, 1, 1};
  for (int d = 0; d < v->rank; d++) {
    *(is_reduced(v, d) ? &v->packed.shape.axis : &v->packed.shape.outer) *= v->sizes[d];
  }
}

static void write_numbers(FILE *to, const int64_t *numbers, int count, const char *separator) {
  for (int i = 0; i < count; i++) fprintf(to, "%s%" PRId64, i ? separator : "", numbers[i]);
}

/* Where the third word of a problem's text starts. */
static int shape_position(const char *text) {
  int position = 0;
  sscanf(text, "%*s %*s %n", &position);
  return position;
}

problem_text view_describe(const view_problem *v) {
  const problem_text packed = problem_describe(&v->packed);
  const int position = shape_position(packed.text);
  int64_t axes[CC_MAX_RANK];
  int count = 0;
  for (int d = 0; d < v->rank; d++) {
    if (is_reduced(v, d)) axes[count++] = d;
  }
  problem_text line = {""};
  FILE *to = fmemopen(line.text, sizeof line.text, "w");
  fprintf(to, "%.*s", position, packed.text);
  write_numbers(to, v->sizes, v->rank, "x");
  fputc('/', to);
  write_numbers(to, axes, count, ",");
  fputc('/', to);
  write_numbers(to, v->strides, v->rank, ",");
  fputs(packed.text + position + strcspn(packed.text + position, " "), to);
  fclose(to);
  return line;
}

/* Reads up to the next slash, and past it. Returns how many. */
static int read_numbers(const char **text, int64_t numbers[CC_MAX_RANK]) {
  int count = 0;
  while (count < CC_MAX_RANK && **text && strchr("-0123456789", **text)) {
    char *end = NULL;
    numbers[count++] = strtoll(*text, &end, 10);
    *text = end + (*end && strchr("xX,", *end));
  }
  *text += **text == '/';
  return count;
}

bool view_parse(const char *text, view_problem *v) {
  const int position = shape_position(text);
  const char *rest = text + position;
  int64_t axes[CC_MAX_RANK];
  *v = (view_problem){0};
  v->rank = read_numbers(&rest, v->sizes);
  const int count = read_numbers(&rest, axes);
  const int strides = read_numbers(&rest, v->strides);
  bool is_valid =
      rest > text + position && (!*rest || *rest == ' ') && (!strides || strides == v->rank);
  for (int i = 0; i < count; i++) {
    is_valid &= axes[i] >= 0 && axes[i] < v->rank;
    v->axes |= is_valid ? 1U << axes[i] : 0;
  }
  double elements = 1;
  for (int d = v->rank - 1; d >= 0 && is_valid; d--) {
    if (!strides) v->strides[d] = (int64_t)elements;
    elements *= (double)larger(v->sizes[d], 1);
    is_valid &= v->sizes[d] >= 0 &&
                fmax(elements, (double)v->sizes[d] * fabs((double)v->strides[d])) < 0x1p52;
  }
  if (!is_valid) {
    fprintf(stderr, "in \"%s\": expected sizes/axes or sizes/axes/strides, such as 8x3x49/0,2\n",
            text);
    return false;
  }
  problem_text plain;
  snprintf(plain.text, sizeof plain.text, "%.*s1%s", position, text, rest);
  if (!problem_parse(plain.text, &v->packed)) return false;
  set_shape(v);
  return true;
}

static void shuffle(int *order, int count, random_state *random) {
  for (int i = 1; i < count; i++) {
    const int other = (int)random_below(random, i + 1), held = order[i];
    order[i] = order[other];
    order[other] = held;
  }
}

static void draw_sizes(view_problem *v, int64_t elements, bool is_wild, random_state *random) {
  int order[CC_MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  shuffle(order, v->rank, random);
  for (int left = v->rank; left > 0; left--) {
    const int64_t most = (int64_t)pow((double)elements, fmin(1.7 / left, 1));
    int64_t size = left == 1 ? elements : random_log_uniform(random, smaller(2, most), most);
    if (size > 2 && !one_in(random, 3)) size = size > 40 ? size / 8 * 8 : (size + 2) / 4 * 4;
    if (is_wild && one_in(random, 16)) size = 1;
    v->sizes[order[left - 1]] = size;
    elements = larger(elements / size, 1);
  }
}

static void draw_strides(view_problem *v, bool is_wild, random_state *random) {
  int order[CC_MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  if (one_in(random, 2)) shuffle(order, v->rank, random);
  int64_t next = 1;
  for (int i = CC_MAX_RANK - 1; i >= 0; i--) {
    const int d = order[i];
    if (d >= v->rank) continue;
    if (one_in(random, 3 * v->rank)) next *= 2 + random_below(random, 2);
    v->strides[d] = next;
    next *= v->sizes[d] + (one_in(random, 3 * v->rank) ? 1 << random_below(random, 3) : 0);
    if (!is_wild || !one_in(random, 2 * v->rank)) continue;
    const int64_t others[] = {-v->strides[d], -v->strides[d], 0, random_below(random, 9)};
    v->strides[d] = others[random_below(random, COUNT_OF(others))];
  }
}

view_problem view_draw(problem packed, int64_t elements, bool is_wild, random_state *random) {
  view_problem v = {.packed = packed, .rank = 3 + (int)random_below(random, 3)};
  if (is_wild && one_in(random, 2)) v.rank = (int)random_below(random, CC_MAX_RANK + 1);
  const int64_t subsets = INT64_C(1) << v.rank;
  v.axes =
      (unsigned)(is_wild ? random_below(random, subsets) : 1 + random_below(random, subsets - 2));
  draw_sizes(&v, elements, is_wild, random);
  draw_strides(&v, is_wild, random);
  set_shape(&v);
  return v;
}

cc_layout view_layout(const view_problem *v) {
  return (cc_layout){v->rank, v->sizes, v->strides, v->axes};
}

static int64_t reach(const view_problem *v, int sign) {
  int64_t elements = 0;
  for (int d = 0; d < v->rank; d++) {
    if (v->sizes[d] == 0) return 0;
    elements += (v->sizes[d] - 1) * larger(sign * v->strides[d], 0);
  }
  return elements;
}

int64_t view_lead(const view_problem *v) { return v->packed.offset[IN] + reach(v, -1); }

int64_t view_storage(const view_problem *v) { return view_lead(v) + 1 + reach(v, 1); }

/* For an index that counts through the reduced or the kept dimensions. */
static int64_t offset_of(const view_problem *v, bool reduced, int64_t index) {
  int64_t offset = 0;
  for (int d = v->rank - 1; d >= 0; d--) {
    if (is_reduced(v, d) != reduced) continue;
    offset += index % v->sizes[d] * v->strides[d];
    index /= v->sizes[d];
  }
  return offset * cc_dtype_size(v->packed.dtype);
}

int64_t view_offset(const view_problem *v, int64_t row_number, int64_t position) {
  return offset_of(v, false, row_number) + offset_of(v, true, position);
}

void view_gather(const view_problem *v, int64_t row_number, const char *first, char *packed) {
  const int size = cc_dtype_size(v->packed.dtype);
  for (int64_t i = 0; i < v->packed.shape.axis; i++) {
    memcpy(packed + i * size, first + view_offset(v, row_number, i), size);
  }
}

cudacompat_status view_call(const view_problem *v, const cc_call *call,
                            const cc_axes_tuning *tuning) {
  const cc_layout layout = view_layout(v);
  if (tuning) return cc_run_axes(call, &layout, tuning);
  return cudacompat_reduce_axes((cudacompat_op)call->operation, call->dtype, v->rank, v->sizes,
                                v->strides, v->axes, call->in, call->out, &call->options,
                                call->stream);
}

view_plan view_plan_of(const view_problem *v, const cc_call *call, const cc_limits *limits,
                       const cc_axes_tuning *tuning) {
  view_plan p = {
      .simplified = {.call = *call, .tuning = tuning ? tuning : &cc_default_axes_tuning}};
  const cc_layout layout = view_layout(v);
  cc_buffers buffers;
  MUST(cc_prepare_axes(&layout, &p.simplified, &buffers));
  if (cc_is_empty(&p.simplified.call) || p.simplified.is_shape) return p;
  const bool has_plan = cc_plan_axes_call(&p.simplified, limits, &p.problem, &p.plan, &p.arguments);
  MUST(has_plan ? CUDACOMPAT_OK : CUDACOMPAT_ERROR_UNSUPPORTED);
  return p;
}

problem_text view_plan_describe(const view_plan *p) {
  problem_text line = {"as cudacompat_reduce"};
  if (p->plan.step_count == 0) return line;
  const cc_step *step = &p->plan.steps[0];
  static const char *const kernels[] = {"singles", "row packs", "column packs", "long row packs"};
  snprintf(line.text, sizeof line.text,
           "%s steps=%d threads=%d width=%d lanes=%d run=%d groups=%" PRId64 " %s=%d",
           kernels[step->kernel - CC_FIRST_VIEW_KERNEL], p->arguments.batches.steps, step->threads,
           step->geometry.width, step->geometry.lanes, p->arguments.cells.run, step->groups,
           step->geometry.cluster > 1 ? "cluster" : "splits", step->geometry.row_blocks);
  return line;
}
