#include "shapes.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"
#include "gpu.h"

typedef struct named {
  const char *name, *text;
} named;

static const named listed[] = {
    {"decode-32k", "softmax f32 1x32000"},
    {"decode-128k", "softmax f32 1x128256"},
    {"decode-8x128k", "softmax bf16 8x128256"},
    {"decode-32x152k", "softmax f32 32x151936"},
    {"decode-64x262k", "log_softmax bf16 64x262144"},
    {"logits-gpt2", "log_softmax bf16 8192x50257"},
    {"logits-128k", "softmax bf16 4096x128256"},
    {"logits-32k", "softmax f32 4096x32768"},
    {"logits-262k", "softmax f32 1024x262144"},
    {"attn-1024", "softmax f16 98304x1024"},
    {"attn-4096", "softmax bf16 32768x4096"},
    {"attn-vit", "softmax f16 151296x197"},
    {"attn-swin", "softmax f16 602112x49"},
    {"attn-decode", "softmax f32 32x4096"},
    {"router-8", "softmax f32 16384x8"},
    {"router-256", "softmax bf16 16384x256"},
    {"classes-1000", "softmax f32 256x1000"},
    {"classes-10", "softmax f32 1048576x10"},
    {"classes-3", "softmax f16 8388608x3"},
    {"segment-21", "softmax f32 8x21x262144"},
    {"segment-150", "log_softmax f16 16x150x16384"},
    {"boxes-16", "softmax f16 64x16x33600"},
    {"axis0-4096", "softmax f32 1x4096x4096"},
    {"axis0-tall", "softmax f32 1x65536x64"},
    {"one-row-16m", "softmax f32 1x16777216"},
    {"all-4k", "sum f32 1x4096"},
    {"all-64k", "sum f32 1x65536"},
    {"all-1m", "sum f32 1x1048576"},
    {"all-16m", "max bf16 1x16777216"},
    {"all-256m", "sum f32 1x268435456"},
    {"greedy-1", "argmax f32 1x128256"},
    {"greedy-32", "argmax bf16 32x151936"},
    {"rows-3", "sum f32 8388608x3"},
    {"rows-10", "argmax f32 1048576x10"},
    {"rows-128", "max bf16 524288x128"},
    {"rows-197", "sum f16 151296x197"},
    {"rows-4096", "sum bf16 32768x4096"},
    {"rows-few", "max f32 8x1048576"},
    {"cols-bias", "sum bf16 1x16384x4096"},
    {"cols-3", "max f32 1x4194304x3"},
    {"cols-experts", "sum bf16 4096x8x4096"},
    {"cols-classes", "argmax f16 8x21x262144"},
};

static const named option_cases[] = {
    {"scale-4096", "softmax bf16 20480x4096 scale=0.125"},
    {"scale-77", "softmax f16 20480x77 scale=0.125"},
    {"scale-64", "softmax f16 3072x64 scale=0.125"},
    {"temperature", "softmax f32 32x151936 row_scale"},
    {"mask-4096",
     "softmax bf16 20480x4096 scale=0.125 mask=add heads=5 queries=4096 mask_broadcast=3"},
    {"mask-77", "softmax f16 20480x77 scale=0.125 mask=add heads=5 queries=2048 mask_broadcast=6"},
    {"mask-64",
     "softmax f16 3072x64 scale=0.125 mask=add_f32 heads=12 queries=64 mask_broadcast=2"},
    {"bool-1024",
     "softmax f16 24576x1024 scale=0.125 mask=bool heads=12 queries=1024 mask_broadcast=2"},
    {"bool-vocab", "log_softmax f32 32x128256 mask=bool"},
    {"causal-4096", "softmax bf16 20480x4096 scale=0.125 causal queries=4096"},
    {"causal-64", "softmax f16 3072x64 scale=0.125 causal queries=64"},
    {"causal-cached", "softmax f32 2048x4096 causal queries=64 causal_offset=4032"},
    {"lengths-4096", "softmax f16 20480x4096 scale=0.125 lengths"},
    {"lengths-77", "softmax f16 20480x77 lengths"},
    {"pitch-gpt2", "log_softmax bf16 4096x50257 in_pitch=50304 out_pitch=50304"},
    {"pitch-argmax", "argmax bf16 64x50257 in_pitch=50304"},
    {"f32-out-vocab", "softmax bf16 64x128256 f32_output"},
    {"f32-out-lse", "logsumexp bf16 4096x32000 f32_output"},
    {"back-4096", "softmax_backward bf16 20480x4096 scale=0.125"},
    {"back-77", "softmax_backward f16 20480x77"},
    {"back-64", "softmax_backward f16 3072x64"},
    {"back-vocab", "log_softmax_backward bf16 2048x50257"},
    {"shard-stats", "softmax_stats bf16 4096x16032"},
    {"shard-softmax", "softmax_from_stats bf16 4096x16032 shards=8"},
    {"sinks-4096",
     "softmax bf16 20480x4096 scale=0.125 mask=add heads=5 queries=4096 mask_broadcast=3 sinks"},
    {"slopes-77",
     "softmax f16 20480x77 scale=0.125 mask=add heads=5 queries=2048 mask_broadcast=6 slopes"},
    {"softcap-1024",
     "softmax f32 24576x1024 scale=0.125 mask=add_f16 heads=12 queries=1024 mask_broadcast=2 "
     "softcap=30"},
    {"loss-gpt2", "cross_entropy bf16 8192x50257"},
    {"loss-128k", "cross_entropy bf16 4096x128256"},
    {"loss-262k", "cross_entropy bf16 2048x262144"},
    {"loss-1000", "cross_entropy f32 256x1000"},
    {"loss-only", "cross_entropy_loss bf16 4096x128256"},
};

static entry *add(entries *list, const char *group, const char *name, const problem *p) {
  entry *grown = host_memory((list->count + 1) * sizeof *grown);
  if (list->at) memcpy(grown, list->at, list->count * sizeof *grown);
  free(list->at);
  list->at = grown;
  entry *added = &grown[list->count++];
  *added = (entry){.group = group, .problem = *p};
  snprintf(added->name, sizeof added->name, "%s", name);
  return added;
}

static bool add_text(entries *list, const char *group, const char *name, const char *text) {
  problem p;
  if (!problem_parse(text, &p)) return false;
  if (p.in_place || !p.shape.outer || !p.shape.axis || !p.shape.inner) {
    fprintf(stderr, "in \"%s\": a call that is empty or in place cannot be timed\n", text);
    return false;
  }
  add(list, group, name, &p);
  return true;
}

static void add_matches(entries *list, const char *group, const named *table, int count,
                        const char *pattern) {
  for (const named *n = table; n < table + count; n++) {
    if (fnmatch(pattern, n->name, FNM_CASEFOLD) == 0) add_text(list, group, n->name, n->text);
  }
}

void add_listed(entries *list) { add_matches(list, "listed", listed, COUNT_OF(listed), "*"); }

void add_option_cases(entries *list) {
  add_matches(list, "options", option_cases, COUNT_OF(option_cases), "*");
}

bool add_given(entries *list, const char *text) {
  const int before = list->count;
  add_matches(list, "given", listed, COUNT_OF(listed), text);
  add_matches(list, "given", option_cases, COUNT_OF(option_cases), text);
  char name[32];
  snprintf(name, sizeof name, "given-%d", before);
  return list->count > before || add_text(list, "given", name, text);
}

static int64_t draw_length(random_state *random, int64_t limit) {
  const int64_t length = random_log_uniform(random, 2, limit);
  return length > 8 && one_in(random, 2) ? length / 8 * 8 : length;
}

static problem draw(random_state random, cc_operation operation, int64_t most_bytes) {
  problem p = {.operation = operation};
  do {
    p.dtype = (cudacompat_dtype)random_below(&random, CC_DTYPE_COUNT);
  } while (!cc_takes_dtype(p.operation, p.dtype));
  const int64_t elements =
      random_log_uniform(&random, 16 << 10, most_bytes) / cc_dtype_size(p.dtype);
  const bool strided = one_in(&random, 4);
  const int64_t axis = draw_length(&random, strided ? elements / 2 : elements);
  const int64_t inner = strided ? draw_length(&random, elements / axis) : 1;
  p.shape = (cudacompat_shape){elements / axis / inner, axis, inner};
  if (one_in(&random, 4)) {
    p.offset[IN] = 1 + random_below(&random, 7);
    p.offset[OUT] = one_in(&random, 2) ? p.offset[IN] : random_below(&random, 8);
  }
  return p;
}

/* One for each path through the kernels: the other reductions are variants of these. */
static cc_operation draw_operation(random_state *random) {
  static const cc_operation operations[] = {CC_SUM,       CC_MEAN,    CC_MAX,
                                            CC_MIN,       CC_ARGMAX,  CC_ARGMIN,
                                            CC_LOGSUMEXP, CC_SOFTMAX, CC_LOG_SOFTMAX};
  return operations[random_below(random, COUNT_OF(operations))];
}

void add_random(entries *list, int count, uint64_t seed) {
  for (int i = 0; i < count; i++) {
    random_state random = random_branch(seed, i);
    const cc_operation operation = draw_operation(&random);
    const problem p = draw(random, operation, 1 << 30);
    char name[32];
    snprintf(name, sizeof name, "random-%d", i);
    add(list, "random", name, &p);
  }
}

problem draw_for_tuning(uint64_t seed, int index) {
  enum { MOST_BYTES = 300 << 20 }; /* larger problems behave alike, and take long to time */
  static const cc_operation others[] = {
      CC_SOFTMAX,          CC_SOFTMAX,          CC_LOG_SOFTMAX,       CC_LOGSUMEXP,
      CC_SOFTMAX_BACKWARD, CC_SOFTMAX_BACKWARD, CC_SOFTMAX_FROM_STATS};
  random_state random = random_branch(seed, index);
  const bool is_plain = !one_in(&random, 4);
  const cc_operation operation =
      is_plain ? draw_operation(&random) : others[random_below(&random, COUNT_OF(others))];
  problem p = draw(random_bits(&random), operation, MOST_BYTES);
  p.shards = cc_is_from_stats(operation) ? 8 : 0;
  if (is_plain || p.shards || !takes_mask(operation)) return p;
  p.scale = 0.125;
  p.f32_output = takes_f32_output(operation, p.dtype) && one_in(&random, 4);
  if (p.shape.inner > 1) return p;
  p.lengths = one_in(&random, 4);
  if (one_in(&random, 2))
    p.mask_type = one_in(&random, 2) ? CUDACOMPAT_MASK_ADD : CUDACOMPAT_MASK_BOOL;
  return p;
}

/* It lasts as long as the process. */
static const char *group_of(const problem *p) { return strdup(problem_describe(p).text); }

static int by_length(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

/* Each length n comes with n + 1: powers of two, the halfway points, and the planner's thresholds.
 */
static void add_sweep(entries *sweeps, const problem *p, const cc_limits *limits) {
  enum { LONGEST = 1 << 22, MAX_THRESHOLDS = 32, MAX_LENGTHS = 2 * (MAX_THRESHOLDS + 2 * 23) };
  int64_t lengths[MAX_LENGTHS];
  int count = planner_thresholds(p, limits, LONGEST, lengths, MAX_THRESHOLDS);
  for (int64_t power = 1; power <= LONGEST; power *= 2) {
    lengths[count++] = power;
    lengths[count++] = power + power / 2;
  }
  for (int i = 0; i < count; i++) lengths[count + i] = lengths[i] + 1;
  count *= 2;
  qsort(lengths, count, sizeof *lengths, by_length);
  const char *group = group_of(p);
  for (int i = 0; i < count && lengths[i] <= LONGEST; i++) {
    if (i > 0 && lengths[i] == lengths[i - 1]) continue;
    const problem changed = problem_with_axis(p, lengths[i]);
    char name[32];
    snprintf(name, sizeof name, "length-%" PRId64, lengths[i]);
    add(sweeps, group, name, &changed);
  }
}

entries sweeps_of(entries list, const cc_limits *limits) {
  if (list.count == 0) {
    add_given(&list, "softmax f32 67108864");
    add_given(&list, "sum f32 67108864");
  }
  entries sweeps = {0};
  for (int i = 0; i < list.count; i++) add_sweep(&sweeps, &list.at[i].problem, limits);
  free(list.at);
  return sweeps;
}

entries scalings_of(entries list) {
  static const char *const typical[] = {"decode-*", "attn-swin",   "classes-*", "segment-21",
                                        "axis0-*",  "one-row-16m", "all-1*",    "greedy-*",
                                        "rows-197", "cols-3"};
  const bool given = list.count > 0;
  for (int i = 0; !given && i < COUNT_OF(typical); i++) add_given(&list, typical[i]);
  entries pairs = {0};
  for (const entry *e = list.at; e < list.at + list.count; e++) {
    const char *group = group_of(&e->problem);
    add(&pairs, group, e->name, &e->problem);
    cudacompat_shape *shape = &add(&pairs, group, "ten-times", &e->problem)->problem.shape;
    *(shape->outer > 1 ? &shape->outer : &shape->axis) *= 10;
  }
  free(list.at);
  return pairs;
}
