#include "targets.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../gpus.h"

/* From Volta on, warp intrinsics need a mask. CUDA 13 renumbered Thor. */
enum {
  FIRST_TESLA = 10,
  LAST_TESLA = 13,
  DEFAULT_OF_CUDA_12 = 52,
  VOLTA = 70,
  OLD_THOR = 101,
  THOR = 110
};

typedef struct raising {
  cc_list supported;
  int oldest_supported, oldest_asked;
  cc_list changes; /* for the message */
  bool raised_machine_code;
} raising;

static int number_of(const char *target) { return (int)strtol(strchr(target, '_') + 1, NULL, 10); }

static bool supports(const raising *state, int number) {
  return cc_contains(state->supported, cc_format("sm_%d", number));
}

/* A number that names no architecture stays, for nvcc to refuse. */
static int raised_number(const raising *state, int number) {
  cudacompat_tag tag;
  if (number == OLD_THOR && !supports(state, OLD_THOR) && supports(state, THOR)) return THOR;
  /* The table of GPUs starts after Tesla. */
  const bool existed = (number >= FIRST_TESLA && number <= LAST_TESLA) ||
                       cudacompat_tag_find(cc_format("sm_%d", number), &tag) == CUDACOMPAT_OK;
  const bool dropped = existed && number < state->oldest_supported;
  return dropped ? state->oldest_supported : number;
}

/* Raises each sm_N, compute_N and lto_N in an argument, however they are listed and quoted. */
static const char *raise_word(raising *state, const char *word) {
  cc_list pieces = {0};
  for (const char *mark; (mark = strchr(word, '_'));) {
    char *end;
    const int asked = (int)strtol(mark + 1, &end, 10), number = raised_number(state, asked);
    const char *kind = cc_format("%.*s", (int)(mark + 1 - word), word);
    cc_add(&pieces, kind);
    cc_add(&pieces, number == asked ? cc_format("%.*s", (int)(end - mark - 1), mark + 1)
                                    : cc_format("%d", number));
    word = end;
    if (asked > 0 && asked < state->oldest_asked) state->oldest_asked = asked;
    if (number == asked) continue;
    const char *change = cc_format("sm_%d to sm_%d", asked, number);
    if (!cc_contains(state->changes, change)) cc_add(&state->changes, change);
    state->raised_machine_code |= number != THOR && strstr(kind, "sm_");
  }
  cc_add(&pieces, word);
  return cc_join(pieces, "");
}

/* Whether the output can hold PTX beside the machine code. */
static bool can_add_ptx(const cc_command_line *line) {
  const cc_option_id phase = cc_phase(line);
  return phase != CC_OPT_CUBIN && phase != CC_OPT_PTX && phase != CC_OPT_OPTIX_IR &&
         phase != CC_OPT_LTOIR && !cc_find_option(line, CC_OPT_DLINK_TIME_OPT) &&
         !cc_find_option(line, CC_OPT_LTO);
}

static const char *gencode(const char *target) {
  return cc_format("-gencode=arch=compute%s,code=%s", strchr(target, '_'), target);
}

static cc_list flags_for(const cc_command_line *line, cc_list gpus) {
  cc_list targets = {0}, flags = {0};
  CC_EACH(gpu, gpus) {
    if (!targets.count || can_add_ptx(line) || cc_starts_with(gpu, "sm_")) cc_add(&targets, gpu);
  }
  CC_EACH(target, targets) {
    /* Some outputs refuse -gencode. */
    const bool plain = !strchr(target, '_') || (targets.count == 1 && !can_add_ptx(line));
    cc_add(&flags, plain ? cc_format("-arch=%s", target) : gencode(target));
  }
  return flags;
}

cc_targets cc_choose_targets(const cc_command_line *line, cc_list supported) {
  raising state = {.supported = supported, .oldest_supported = INT_MAX, .oldest_asked = INT_MAX};
  CC_EACH(code, supported) {
    if (number_of(code) < state.oldest_supported) state.oldest_supported = number_of(code);
  }
  cc_list flags = {0};
  CC_EACH_OPTION(option, line) {
    if (option->group != CC_GROUP_ARCHITECTURE) continue;
    CC_EACH(word, option->words) { cc_add(&flags, raise_word(&state, word)); }
  }
  if (!flags.count) state.oldest_asked = DEFAULT_OF_CUDA_12;
  const bool before_volta = state.oldest_asked < VOLTA;

  const cc_list gpus = cc_chosen_gpus(CUDACOMPAT_NVIDIA);
  if (gpus.count) return (cc_targets){flags_for(line, gpus), before_volta};

  /* The machine code would run on one generation alone, which need not be the user's. A lone
   * -arch=sm_N already includes PTX. */
  const bool lists_code =
      cc_find_option(line, CC_OPT_GENERATE_CODE) || cc_find_option(line, CC_OPT_GPU_CODE);
  if (state.raised_machine_code && lists_code && can_add_ptx(line)) {
    cc_add(&flags, gencode(cc_format("compute_%d", state.oldest_supported)));
  }
  if (state.changes.count) {
    cc_note("raised %s, as this toolkit requires", cc_join(state.changes, ", "));
  }
  return (cc_targets){flags, before_volta && state.oldest_supported >= VOLTA};
}
