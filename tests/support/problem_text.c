/* A problem as one line of text, and back. */
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"
#include "problems.h"

static const char *const mask_names[] = {"none", "add", "add_f32", "bool", "add_f16", NULL};
static const char *const in_place_names[] = {"no", "in", "dy", NULL};
static const char *const spread_names[] = {"uneven",     "equal",   "power_law", "one_giant",
                                           "empty_runs", "garbage", NULL};

static const struct field {
  const char *name;
  size_t offset;
  const char *const *values; /* NULL for a number */
} fields[] = {
    {"in_offset", offsetof(problem, offset[IN]), NULL},
    {"dy_offset", offsetof(problem, offset[DY]), NULL},
    {"mask_offset", offsetof(problem, offset[MASK]), NULL},
    {"out_offset", offsetof(problem, offset[OUT]), NULL},
    {"in_place", offsetof(problem, in_place), in_place_names},
    {"in_pitch", offsetof(problem, in_pitch), NULL},
    {"out_pitch", offsetof(problem, out_pitch), NULL},
    {"mask_pitch", offsetof(problem, mask_pitch), NULL},
    {"heads", offsetof(problem, heads), NULL},
    {"queries", offsetof(problem, queries), NULL},
    {"mask", offsetof(problem, mask_type), mask_names},
    {"mask_broadcast", offsetof(problem, mask_broadcast), NULL},
    {"row_scale", offsetof(problem, row_scale), NULL},
    {"lengths", offsetof(problem, lengths), NULL},
    {"slopes", offsetof(problem, slopes), NULL},
    {"sinks", offsetof(problem, sinks), NULL},
    {"gradient_scale", offsetof(problem, gradient_scale), NULL},
    {"i32_indices", offsetof(problem, i32_indices), NULL},
    {"causal", offsetof(problem, causal), NULL},
    {"causal_offset", offsetof(problem, causal_offset), NULL},
    {"f32_output", offsetof(problem, f32_output), NULL},
    {"shards", offsetof(problem, shards), NULL},
    {"segments", offsetof(problem, segments), NULL},
    {"i32_offsets", offsetof(problem, i32_offsets), NULL},
    {"offsets_offset", offsetof(problem, offset[OFFSETS]), NULL},
    {"spread", offsetof(problem, spread), spread_names},
    {"pattern", offsetof(problem, pattern), NULL},
    {"seed", offsetof(problem, seed), NULL},
};

__attribute__((format(printf, 2, 3))) static void append(problem_text *to, const char *format,
                                                         ...) {
  const size_t used = strlen(to->text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
  va_end(arguments);
}

problem_text problem_describe(const problem *p) {
  problem_text line = {""};
  append(&line, "%s %s %" PRId64 "x%" PRId64 "x%" PRId64, cc_operation_name(p->operation),
         cc_dtype_name(p->dtype), p->shape.outer, p->shape.axis, p->shape.inner);
  if (p->scale != 0) append(&line, " scale=%.15g", p->scale);
  if (p->softcap != 0) append(&line, " softcap=%.15g", p->softcap);
  for (const struct field *f = fields; f < fields + COUNT_OF(fields); f++) {
    const int64_t value = *(const int64_t *)((const char *)p + f->offset);
    if (value && f->values) append(&line, " %s=%s", f->name, f->values[value]);
    if (value && !f->values) append(&line, " %s=%" PRId64, f->name, value);
  }
  return line;
}

bool is_name(const char *word, const char *name) {
  for (; *word && *name; word++, name++) {
    if ((*word == '-' ? '_' : tolower((unsigned char)*word)) != *name) return false;
  }
  return *word == *name;
}

static bool parse_operation(const char *word, problem *p) {
  for (p->operation = CC_SUM; p->operation < CC_OPERATION_COUNT; p->operation++) {
    if (is_name(word, cc_operation_name(p->operation))) return true;
  }
  return false;
}

static bool parse_dtype(const char *word, problem *p) {
  for (p->dtype = CUDACOMPAT_F32; (int)p->dtype < CC_DTYPE_COUNT; p->dtype++) {
    if (is_name(word, cc_dtype_name(p->dtype))) return cc_takes_dtype(p->operation, p->dtype);
  }
  return false;
}

/* AXIS, OUTERxAXIS or OUTERxAXISxINNER. */
static bool parse_shape(const char *word, problem *p) {
  int64_t sizes[3] = {1, 1, 1};
  int count = 0;
  char *end = NULL;
  do {
    if (count == 3 || !isdigit((unsigned char)*word)) return false;
    sizes[count++] = strtoll(word, &end, 10);
    word = end + 1;
  } while (*end == 'x' || *end == 'X');
  p->shape = count == 1 ? (cudacompat_shape){1, sizes[0], 1}
                        : (cudacompat_shape){sizes[0], sizes[1], sizes[2]};
  return *end == '\0' && (double)sizes[0] * (double)sizes[1] * (double)sizes[2] < 0x1p56;
}

static bool parse_value(const struct field *f, const char *text, int64_t *value) {
  if (f->values) {
    for (*value = 0; f->values[*value]; ++*value) {
      if (is_name(text, f->values[*value])) return true;
    }
    return false;
  }
  char *end = NULL;
  *value = strtoll(text, &end, 10);
  const bool may_be_negative = f->offset == offsetof(problem, causal_offset);
  return end != text && *end == '\0' && (*value >= 0 || may_be_negative);
}

/* NAME=VALUE, or NAME for NAME=1. */
static bool parse_setting(const char *word, problem *p) {
  char name[32];
  const int length = (int)strcspn(word, "=");
  const char *value = word[length] ? word + length + 1 : "1";
  snprintf(name, sizeof name, "%.*s", length, word);
  double *real = is_name(name, "scale") ? &p->scale : is_name(name, "softcap") ? &p->softcap : NULL;
  if (real) {
    char *end = NULL;
    *real = strtod(value, &end);
    return *real != 0 && *end == '\0';
  }
  for (const struct field *f = fields; f < fields + COUNT_OF(fields); f++) {
    if (is_name(name, f->name)) return parse_value(f, value, (int64_t *)((char *)p + f->offset));
  }
  return false;
}

bool problem_parse(const char *text, problem *p) {
  static const struct {
    bool (*parse)(const char *word, problem *p);
    const char *expected;
  } parts[] = {{parse_operation, "an operation, such as softmax or argmax"},
               {parse_dtype, "a type that the operation takes, such as f32 or bf16"},
               {parse_shape, "a shape, such as 4096x1024 or 8x21x4096"},
               {parse_setting, "a setting, such as in_offset=1, scale=0.5, mask=bool or causal"}};
  const int last = COUNT_OF(parts) - 1;
  problem_text copy;
  snprintf(copy.text, sizeof copy.text, "%s", text);
  *p = (problem){0};
  char *rest = NULL;
  for (int i = 0;; i++) {
    const char *word = strtok_r(i ? NULL : copy.text, " \t,:", &rest);
    const int part = (int)smaller(i, last);
    if (!word && part == last) return true;
    if (!word || !parts[part].parse(word, p)) {
      fprintf(stderr, "in \"%s\": expected %s, not \"%s\"\n", text, parts[part].expected,
              word ? word : "");
      return false;
    }
  }
}
