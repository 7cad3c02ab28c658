#include "inputs.h"

#include <float.h>
#include <math.h>

#include "elements.h"
#include "offsets.h"
#include "reference.h"

#define INF INFINITY
#define LN2 0.6931471805599453
#define BIG 32000

const known_row known_rows[] = {
    {CC_SOFTMAX, CUDACOMPAT_F16, 4, {0, 0, 0, 0}, {0.25, 0.25, 0.25, 0.25}},
    {CC_SOFTMAX, CUDACOMPAT_F32, 3, {-INF, -INF, 0}, {0, 0, 1}},
    {CC_SOFTMAX, CUDACOMPAT_F32, 3, {-INF, -INF, -INF}, {NAN, NAN, NAN}},
    {CC_SOFTMAX, CUDACOMPAT_F32, 2, {INF, 0}, {NAN, NAN}},
    {CC_SOFTMAX, CUDACOMPAT_F32, 2, {1, NAN}, {NAN, NAN}},
    {CC_SOFTMAX, CUDACOMPAT_F32, 2, {1e10, 1e10}, {0.5, 0.5}},
    {CC_LOG_SOFTMAX, CUDACOMPAT_F32, 2, {1e8, 1e8}, {-LN2, -LN2}},
    {CC_LOG_SOFTMAX, CUDACOMPAT_F32, 2, {-INF, 3}, {-INF, 0}},
    {CC_MIN, CUDACOMPAT_F32, 2, {INF, INF}, {INF}},
    {CC_MAX, CUDACOMPAT_F32, 2, {-INF, -INF}, {-INF}},
    {CC_MAX, CUDACOMPAT_F32, 2, {1, NAN}, {NAN}},
    {CC_MAX, CUDACOMPAT_F32, 2, {NAN, 1}, {NAN}},
    {CC_MIN, CUDACOMPAT_F32, 3, {1, NAN, 0}, {NAN}},
    {CC_MAX, CUDACOMPAT_F32, 3, {-0.0, 0.0, -0.0}, {0.0}},
    {CC_MIN, CUDACOMPAT_F32, 3, {0.0, -0.0, 0.0}, {-0.0}},
    {CC_ARGMAX, CUDACOMPAT_F32, 2, {-INF, -INF}, {0}},
    {CC_ARGMIN, CUDACOMPAT_F32, 2, {INF, INF}, {0}},
    {CC_ARGMAX, CUDACOMPAT_F32, 4, {3, NAN, 1, NAN}, {1}},
    {CC_ARGMIN, CUDACOMPAT_F32, 4, {3, NAN, -INF, NAN}, {1}},
    {CC_ARGMAX, CUDACOMPAT_F32, 5, {2, 3, 0, 3, 3}, {1}},
    {CC_ARGMAX, CUDACOMPAT_F32, 3, {-1, -0.0, 0.0}, {1}},
    {CC_ARGMIN, CUDACOMPAT_F32, 3, {1, 0.0, -0.0}, {1}},
    {CC_ARGMAX, CUDACOMPAT_I32, 2, {INT32_MIN, INT32_MIN}, {0}},
    {CC_SUM, CUDACOMPAT_F16, 8, {BIG, BIG, BIG, BIG, -BIG, -BIG, -BIG, -BIG}, {0}},
    {CC_SUM, CUDACOMPAT_I32, 2, {INT32_MAX, INT32_MAX}, {4294967294.0}},
    {CC_SUM, CUDACOMPAT_I64, 3, {0x1p62, 0x1p62, 0x1p62}, {-0x1p62}},
    {CC_MEAN, CUDACOMPAT_F16, 3, {BIG, BIG, BIG}, {BIG}},
    {CC_MEAN, CUDACOMPAT_F32, 2, {3e38, 3e38}, {3e38}},
    {CC_MEAN, CUDACOMPAT_F32, 3, {FLT_MAX, FLT_MAX, FLT_MAX}, {FLT_MAX}},
    {CC_MEAN, CUDACOMPAT_BF16, 4, {0x1p127, 0x1p127, -0x1p127, 0x1p127}, {0x1p126}},
    {CC_MEAN, CUDACOMPAT_F64, 3, {-DBL_MAX, -DBL_MAX, -DBL_MAX}, {-DBL_MAX}},
    {CC_MEAN, CUDACOMPAT_F32, 2, {INF, 1}, {INF}},
    {CC_SUM_ABS, CUDACOMPAT_F32, 3, {-1, 2, -4}, {7}},
    {CC_SUM_ABS, CUDACOMPAT_F64, 2, {-INF, INF}, {INF}},
    {CC_SUM_SQUARES, CUDACOMPAT_F16, 2, {-3, 4}, {25}},
    {CC_SUM_SQUARES, CUDACOMPAT_F64, 1, {-1 - 0x1p-40}, {1 + 0x1p-39}},
    {CC_MAX_ABS, CUDACOMPAT_BF16, 3, {1, -3, 2}, {3}},
    {CC_MAX_ABS, CUDACOMPAT_F32, 2, {-0.0, -0.0}, {0.0}},
    {CC_MAX_ABS, CUDACOMPAT_F16, 3, {-INF, NAN, 1}, {NAN}},
    {CC_LOGSUMEXP, CUDACOMPAT_F32, 2, {-INF, -INF}, {-INF}},
    {CC_LOGSUMEXP, CUDACOMPAT_F32, 2, {INF, 0}, {INF}},
    {CC_LOGSUMEXP, CUDACOMPAT_F32, 3, {INF, 0, INF}, {INF}},
    {CC_LOGSUMEXP, CUDACOMPAT_F32, 2, {INF, NAN}, {NAN}},
    {CC_LOGSUMEXP, CUDACOMPAT_F32, 2, {NAN, -INF}, {NAN}},
};
const int known_row_count = COUNT_OF(known_rows);

typedef struct row_source {
  pattern pattern;
  cudacompat_dtype dtype;
  int64_t length;
  int64_t marks[2]; /* where something happens */
  double sign, offset;
  random_state random;
} row_source;

static int64_t pick_position(random_state *random, int64_t length) {
  const int64_t near_end = smaller(random_below(random, 9), length - 1);
  const int64_t choices[] = {near_end, length - 1 - near_end, random_below(random, length)};
  return choices[random_below(random, COUNT_OF(choices))];
}

static pattern pick_pattern(const problem *p, random_state *random) {
  if (p->pattern != MIXED) return (pattern)p->pattern;
  if (one_in(random, 2)) return RANDOM;
  const pattern drawn = (pattern)(RAMP_UP + random_below(random, KNOWN_ROW - RAMP_UP));
  /* Whether these overflow on the way is not defined. */
  const bool adds_or_scales =
      (cc_plain_family(p->operation) == CC_TOTAL && p->operation != CC_MEAN) || p->scale != 0 ||
      p->row_scale;
  return drawn == EXTREMES && adds_or_scales && !is_integer(p->dtype) ? RANDOM : drawn;
}

static row_source open_row(const problem *p, const row *r) {
  row_source s = {.dtype = p->dtype, .length = r->of[IN].count};
  s.random = random_branch(p->seed, r->index);
  s.pattern = pick_pattern(p, &s.random);
  for (int i = 0; i < COUNT_OF(s.marks); i++) s.marks[i] = pick_position(&s.random, s.length);
  s.sign = one_in(&s.random, 2) ? 1 : -1;
  s.offset = s.sign * pow(10, random_between(&s.random, 2, p->dtype == CUDACOMPAT_F16 ? 4 : 9));
  return s;
}

static double next_real(row_source *s, int64_t i) {
  const double noise = random_between(&s->random, -8, 8);
  const double progress = (double)i / (double)s->length;
  const bool marked = i == s->marks[0] || i == s->marks[1];
  switch (s->pattern) {
    case MIXED:
    case RANDOM:
      return noise;
    case RAMP_UP:
      return (s->sign > 0 ? 60 : 1) * progress;
    case RAMP_DOWN:
      return (s->sign > 0 ? -60 : -1) * progress;
    case TENTHS:
      return 0.1;
    case LARGE_OFFSET:
      return s->offset + noise;
    case WIDE_RANGE:
      return 16 * noise;
    case TIES:
      return trunc(noise / 3);
    case SIGNED_ZEROS:
      return copysign(0, marked ? s->sign : -s->sign);
    case SUBNORMALS:
      return trunc(8 * noise) * smallest_real(s->dtype);
    case EXTREMES:
      return (marked ? s->sign : -s->sign) * (is_integer(s->dtype) ? INF : largest_real(s->dtype));
    case SPIKE:
      return marked ? s->sign * 15 : 0;
    case MINUS_INFINITY_RUNS:
      return i < s->marks[0] || i > s->marks[0] + s->marks[1] ? -INF : noise;
    case ONLY_LAST_FINITE:
      return i == s->length - 1 ? 0 : -INF;
    case ALL_MINUS_INFINITY:
      return -INF;
    case SOME_INFINITIES:
      return marked ? INF : noise;
    case SOME_NANS:
      return marked ? copysign(NAN, noise) : noise;
    default: {
      const known_row *known = &known_rows[s->pattern - KNOWN_ROW];
      return known->in[i * known->length / s->length];
    }
  }
}

static int64_t next_integer(row_source *s, int64_t i) {
  const int64_t largest = s->dtype == CUDACOMPAT_I32 ? INT32_MAX : INT64_MAX;
  if (s->pattern == RANDOM || s->pattern == SUBNORMALS) return (int64_t)random_bits(&s->random);
  /* Neighbours that no floating type tells apart. */
  if (s->pattern == LARGE_OFFSET) return largest - random_below(&s->random, 16);
  const double value = next_real(s, i);
  if (fabs(value) < (double)largest) return (int64_t)value;
  return signbit(value) ? -largest - 1 : largest;
}

static void write_values(const problem *p, const row *r) {
  row_source source = open_row(p, r);
  for (int64_t i = 0; i < source.length; i++) {
    void *element = span_at(r->of[IN], i);
    if (is_integer(p->dtype)) {
      store_integer(p->dtype, element, next_integer(&source, i));
    } else {
      store_real(p->dtype, element, next_real(&source, i));
    }
  }
}

/* y is like a softmax's output, with exact zeros. */
static void write_gradients(const problem *p, const row *r, random_state *random) {
  const int64_t n = r->of[IN].count;
  const double bias = one_in(random, 3) ? 4 : 0;
  for (int64_t i = 0; i < n; i++) {
    const double y = fmax(random_between(random, -0.1, 1), 0) / (double)larger(n / 2, 1);
    const bool is_log = p->operation == CC_LOG_SOFTMAX_BACKWARD;
    store_real(p->dtype, span_at(r->of[IN], i), is_log ? log(y) : y);
    store_real(p->dtype, span_at(r->of[DY], i), bias + random_between(random, -2, 2));
  }
  if (p->pattern == MIXED && one_in(random, 16)) {
    store_real(p->dtype, span_at(r->of[DY], pick_position(random, n)), NAN);
  }
}

static void write_mask(const cc_call *call, span mask, random_state *random) {
  static const double shares[] = {0, 0.1, 0.1, 0.5, 0.9, 1};
  const double excluded_share = shares[random_below(random, COUNT_OF(shares))];
  for (int64_t i = 0; i < mask.count; i++) {
    const bool excluded = random_between(random, 0, 1) < excluded_share;
    if (call->options.mask_type == CUDACOMPAT_MASK_BOOL) {
      *(unsigned char *)span_at(mask, i) = excluded ? 0 : 1U << random_below(random, 8);
    } else {
      const double added = one_in(random, 16) ? -1e4 : random_between(random, -4, 4);
      store_real(mask_dtype(call), span_at(mask, i), excluded ? -INF : added);
    }
  }
}

static void write_options(const problem *p, const cc_call *call, const row *r,
                          random_state *random) {
  const int64_t n = call->shape.axis;
  if (call->options.row_scale) {
    const double sign = one_in(random, 8) ? -1 : 1;
    static const double huge[] = {1e9, 1e20, 1 / FLT_MIN, FLT_MAX, INF};
    const bool is_huge = p->pattern == MIXED && !cc_is_backward(p->operation) && one_in(random, 4);
    const double size =
        is_huge ? huge[random_below(random, COUNT_OF(huge))] : random_between(random, 0.1, 3);
    *(float *)r->of[ROW_SCALE].first = (float)(sign * size);
  }
  if (call->options.lengths) {
    const int64_t edges[] = {INT32_MIN, -1, 0, 1, n - 1, n, n + 1, INT32_MAX};
    const int64_t length = one_in(random, 3) ? edges[random_below(random, COUNT_OF(edges))]
                                             : random_below(random, n + 1);
    *(int32_t *)r->of[LENGTHS].first = (int32_t)length;
  }
  write_mask(call, r->of[MASK], random);
  if (p->slopes)
    *(float *)r->of[SLOPES].first = one_in(random, 8) ? 0 : (float)random_between(random, -1, 2);
  if (p->sinks) {
    static const float edges[] = {-INF, -INF, INF, NAN, 200, -200, 1e30F, -FLT_MAX};
    const bool is_edge = p->pattern == MIXED && one_in(random, 4);
    *(float *)r->of[SINKS].first = is_edge ? edges[random_below(random, COUNT_OF(edges))]
                                           : (float)random_between(random, -4, 16);
  }
  if (p->gradient_scale)
    *(float *)r->of[GRADIENT_SCALE].first = (float)random_between(random, -2, 2);
  if (cc_is_loss(p->operation)) {
    const int64_t edges[] = {-1, -100, INT64_MIN, n, INT64_C(1) << 32, INT64_MAX};
    const bool is_edge = n == 0 || (p->pattern == MIXED && one_in(random, 5));
    *(int64_t *)r->of[TARGETS].first =
        is_edge ? edges[random_below(random, COUNT_OF(edges))] : pick_position(random, n);
  }
}

/* One shard is the call's own. The others are empty, or have a maximum near its own. */
static void write_stats(const cc_call *call, const row *r, random_state *random) {
  const cudacompat_dtype dtype = working_dtype(call->dtype);
  const row_stats own = reference_stats(call, r);
  const int64_t own_shard = random_below(random, call->shards);
  for (int i = 0; i < call->shards; i++) {
    row_stats shard = {(isfinite(own.max) ? own.max : 0) + random_between(random, -8, 4),
                       random_between(random, 1, 100)};
    if (one_in(random, 4)) shard = (row_stats){-INF, 0};
    if (i == own_shard) shard = own;
    char *pair = span_at(r->of[STATS], i);
    store_real(dtype, pair, shard.max);
    store_real(dtype, pair + cc_dtype_size(dtype), shard.sum);
  }
}

void write_inputs(const problem *p, const cc_call *call) {
  const int64_t rows = cc_row_count(call);
  const bool excludes = p->mask_type || p->lengths || p->causal;
  random_state random = (random_state)p->seed;
  if (p->segments) write_offsets(p, (void *)call->options.offsets);
  if (p->spread == GARBAGE) return;
  /* Rows can share a row of the mask, so all of it comes first. */
  for (int64_t index = 0; index < rows; index++) {
    const row r = locate_row(call, index);
    write_options(p, call, &r, &random);
  }
  for (int64_t index = 0; index < rows; index++) {
    const row r = locate_row(call, index);
    if (r.of[IN].count == 0) continue;
    if (cc_is_backward(p->operation)) {
      write_gradients(p, &r, &random);
      continue;
    }
    write_values(p, &r);
    for (int64_t i = 0; excludes && i < p->shape.axis; i++) {
      if (is_excluded(call, &r, i)) store_real(p->dtype, span_at(r.of[IN], i), NAN);
    }
    if (cc_is_from_stats(p->operation)) write_stats(call, &r, &random);
  }
}
