#include "list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "match.h"
#include "status.h"
#include "tags.h"

#define SPACES " \t\r"

/* The names that TORCH_CUDA_ARCH_LIST takes besides numbers. */
static const char *const generations[][2] = {
    {"Kepler", "3.5+PTX"},       {"Kepler+Tesla", "3.7"},
    {"Maxwell", "5.0 5.2+PTX"},  {"Maxwell+Tegra", "5.3"},
    {"Pascal", "6.0 6.1+PTX"},   {"Volta", "7.0+PTX"},
    {"Volta+Tegra", "7.2"},      {"Turing", "7.5+PTX"},
    {"Ampere", "8.0 8.6+PTX"},   {"Ampere+Tegra", "8.7"},
    {"Ada", "8.9+PTX"},          {"Hopper", "9.0+PTX"},
    {"Blackwell+Tegra", "11.0"}, {"Blackwell", "10.0 10.3 12.0 12.1+PTX"},
    {"Rubin", "10.7+PTX"},
};

typedef struct chosen {
  cudacompat_vendor vendor;
  cc_written_arch archs[CC_MOST_TARGETS / 2]; /* each may ask for machine code and PTX */
  int count;
} chosen;

typedef cudacompat_status adder(chosen *gpus, const char *text);

static cudacompat_status add_each(chosen *gpus, const char *text, const char *separators,
                                  adder *add) {
  for (; *text; text += *text != '\0') {
    char part[CUDACOMPAT_MAX_TAG_BYTES * 8];
    const size_t length = strcspn(text, separators);
    if (length >= sizeof part)
      return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "the list is too long");
    (void)snprintf(part, sizeof part, "%.*s", (int)length, text);
    text += length;
    if (strspn(part, SPACES) < length) CC_TRY(add(gpus, part));
  }
  return CUDACOMPAT_OK;
}

static cudacompat_status add_name(chosen *gpus, const char *name) {
  cc_written_arch arch;
  if (!cc_parse_arch(name, &arch)) {
    cudacompat_tag tag;
    CC_TRY(cudacompat_tag_find(name, &tag));
    (void)cc_parse_arch(tag.target, &arch);
  }
  if (arch.vendor != gpus->vendor) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "\"%s\" is %s", name, arch.name);
  }
  if (gpus->count == CC_MOST_TARGETS / 2) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "the list has more than %d GPUs",
                   gpus->count);
  }
  gpus->archs[gpus->count++] = arch;
  return CUDACOMPAT_OK;
}

static cudacompat_status add_word(chosen *gpus, const char *word) {
  for (size_t i = 0; i < sizeof generations / sizeof *generations; i++) {
    if (strcasecmp(word, generations[i][0]) == 0)
      return add_each(gpus, generations[i][1], " ", add_name);
  }
  return add_name(gpus, word);
}

/* In a line, the lookup would pass over "8.0" as a reading. */
static bool is_one_name(const char *item) {
  return strlen(item) <= CUDACOMPAT_MAX_TAG_BYTES && cc_match_name(item, 0).best.count;
}

/* Spaces part several names, as in "8.0 h100", or the words of one, as in "RTX 4090". */
static cudacompat_status add_item(chosen *gpus, const char *item) {
  const int before = gpus->count;
  if (is_one_name(item)) return add_name(gpus, item);
  const cudacompat_status as_words = add_each(gpus, item, SPACES, add_word);
  /* If not even the first word is a GPU, it is one name with more to it, or a wrong one. */
  return gpus->count > before ? as_words : add_name(gpus, item);
}

static bool has(const cc_gpu_list *list, const char *target) {
  for (int i = 0; i < list->count; i++) {
    if (strcmp(list->targets[i], target) == 0) return true;
  }
  return false;
}

static void append(cc_gpu_list *list, const char *prefix, const char *name, const char *suffix) {
  char *target = list->targets[list->count];
  (void)snprintf(target, sizeof *list->targets, "%s%s%s", prefix, name, suffix);
  list->count += !has(list, target);
}

/* Oldest first; of one architecture, PTX alone comes last. */
static int compare(const void *left, const void *right) {
  const cc_written_arch *a = left, *b = right;
  const int by_length = (int)strlen(a->name) - (int)strlen(b->name);
  if (by_length) return by_length;
  if (strcmp(a->name, b->name) != 0) return strcmp(a->name, b->name);
  if (strcmp(a->suffix, b->suffix) != 0) return strcmp(a->suffix, b->suffix);
  return (int)a->code - (int)b->code;
}

cudacompat_status cc_read_gpu_list(const char *text, cudacompat_vendor vendor, cc_gpu_list *list) {
  chosen gpus = {.vendor = vendor};
  CC_TRY(add_each(&gpus, text, ",;\n", add_item));
  if (!gpus.count) return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "the list names no GPU");
  qsort(gpus.archs, (size_t)gpus.count, sizeof *gpus.archs, compare);

  *list = (cc_gpu_list){0};
  for (const cc_written_arch *arch = gpus.archs; arch < gpus.archs + gpus.count; arch++) {
    if (arch->code != CC_CODE_PTX) append(list, "", arch->name, arch->suffix);
    if (arch->code >= CC_CODE_BOTH) append(list, "compute", strchr(arch->name, '_'), arch->suffix);
  }
  const cc_written_arch *newest = &gpus.archs[gpus.count - 1];
  if (vendor == CUDACOMPAT_NVIDIA && newest->code == CC_CODE_UNSTATED) {
    /* Without the suffix, since the PTX of sm_90a runs on no later GPU. */
    (void)snprintf(list->newest_ptx, sizeof list->newest_ptx, "compute%s",
                   strchr(newest->name, '_'));
    if (has(list, list->newest_ptx)) list->newest_ptx[0] = '\0';
  }
  return CUDACOMPAT_OK;
}
