#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "configs.h"
#include "gpu.h"
#include "inputs.h"
#include "launchers/launch.h"
#include "ragged/plan.h"

enum {
  GUARD_BYTES = 256,
  INPUT_FILLER = 0xff, /* NaN in every floating type */
  POISON = 0x7b        /* large and finite in every type, so that it is no row's result */
};

bool on_simulator(void) { return strcmp(CC_BACKEND_NAME, "sim") == 0; }

bool is_instrumented(void) { return on_simulator() || getenv("CUDACOMPAT_TEST_SANITIZED"); }

/* Where a sanitizer watches, an input ends with its allocation, so that a read past it is seen.
 * Elsewhere allocations are reused, which is much faster. */
static bool exact_allocations(void) { return is_instrumented(); }

trial trial_create(void) { return (trial){.stream = independent_stream()}; }

static void release(trial_array *array) {
  free(array->host);
  MUST(cudacompat_free(array->device));
}

void trial_destroy(trial *t) {
  MUST(cudacompat_stream_synchronize(t->stream));
  for (role r = IN; r < ROLE_COUNT; r++) release(&t->arrays[r]);
  release(&t->workspace);
  free(t->result);
  free(t->accepted);
  MUST(cudacompat_stream_destroy(t->stream));
}

static void reserve(trial_array *array, size_t lead, size_t bytes) {
  array->lead = lead;
  array->bytes = bytes;
  if (exact_allocations() ? bytes == array->capacity : bytes <= array->capacity) return;
  MUST(cudacompat_free(array->device));
  array->capacity = exact_allocations() ? bytes : bytes + bytes / 2;
  array->device = device_memory(array->capacity);
}

static role written_role(const problem *p) {
  if (!p->in_place) return OUT;
  return p->in_place == OVER_IN ? IN : DY;
}

static trial_array *written(trial *t) { return &t->arrays[written_role(&t->problem)]; }

static size_t losses_in_result(trial *t) { return (written(t)->bytes + 15) / 16 * 16; }

static size_t losses_bytes(const trial *t) {
  return t->problem.operation == CC_CROSS_ENTROPY ? t->arrays[LOSSES].bytes : 0;
}

static size_t result_bytes(trial *t) { return losses_in_result(t) + losses_bytes(t); }

static void upload(trial *t, const trial_array *array) {
  MUST(cudacompat_copy_async(array->device, array->host, array->bytes, t->stream));
}

static bool is_used(const trial *t, role r) {
  return r == IN || r == OUT || problem_bytes(&t->problem, r) > 0;
}

void trial_upload(trial *t) {
  for (role r = IN; r < LOSSES; r++) {
    if (is_used(t, r)) upload(t, &t->arrays[r]);
  }
  free(t->accepted);
  t->accepted = NULL;
}

void trial_load(trial *t, const problem *p) {
  MUST(cudacompat_stream_synchronize(t->stream));
  t->problem = *p;
  void *on_host[ROLE_COUNT];
  void *on_device[ROLE_COUNT];
  for (role r = IN; r < ROLE_COUNT; r++) {
    trial_array *array = &t->arrays[r];
    const size_t lead = GUARD_BYTES + p->offset[r] * problem_element_size(p, r);
    const size_t trail =
        r != written_role(p) && r != LOSSES && exact_allocations() ? 0 : GUARD_BYTES;
    reserve(array, lead, lead + problem_bytes(p, r) + trail);
    free(array->host);
    array->host =
        memset(host_memory(array->bytes), r >= LOSSES ? POISON : INPUT_FILLER, array->bytes);
    on_host[r] = array->host + lead;
    on_device[r] = array->device + lead;
  }
  free(t->result);
  t->result = memset(host_memory(result_bytes(t)), 0, result_bytes(t));
  on_host[LOSSES] = t->result + losses_in_result(t) + t->arrays[LOSSES].lead;
  on_host[OUT] = t->result + written(t)->lead;
  on_device[OUT] = on_device[written_role(p)];
  t->on_host = problem_call(p, on_host);
  t->call = problem_call(p, on_device);
  t->call.stream = t->stream;
  write_inputs(p, &t->on_host);
  trial_upload(t);
}

void trial_reset_output(trial *t) {
  if (losses_bytes(t)) upload(t, &t->arrays[LOSSES]);
  if (t->problem.in_place) {
    upload(t, written(t));
  } else {
    MUST(cudacompat_fill(written(t)->device, POISON, written(t)->bytes, t->stream));
  }
}

cc_call trial_call_with_workspace(trial *t) {
  cc_call call = t->call;
  size_t bytes = 0;
  MUST(cudacompat_workspace_size(call.dtype, call.shape, &bytes));
  const size_t lead = t->problem.seed % 3;
  reserve(&t->workspace, lead, lead + bytes + GUARD_BYTES);
  char *const workspace = t->workspace.device + lead;
  const unsigned char garbage = t->problem.seed % 2 ? INPUT_FILLER : POISON;
  MUST(cudacompat_fill(workspace, garbage, bytes, t->stream));
  MUST(cudacompat_fill(workspace + bytes, POISON, GUARD_BYTES, t->stream));
  call.options.workspace = workspace;
  call.options.workspace_bytes = bytes;
  return call;
}

static bool fail(trial *t, const char *why) {
  snprintf(t->verdict.why, sizeof t->verdict.why, "%s", why);
  return false;
}

static bool download(trial *t, void *to, const void *from, size_t bytes) {
  return cudacompat_copy(to, from, bytes, t->stream) == CUDACOMPAT_OK ||
         fail(t, cudacompat_last_error());
}

static bool download_result(trial *t) {
  return download(t, t->result, written(t)->device, written(t)->bytes) &&
         (!losses_bytes(t) ||
          download(t, t->result + losses_in_result(t), t->arrays[LOSSES].device, losses_bytes(t)));
}

static bool is_accepted(trial *t) {
  return t->accepted && memcmp(t->result, t->accepted, result_bytes(t)) == 0;
}

static bool is_untouched(trial *t, size_t begin, size_t end) {
  if (memcmp(t->result + begin, written(t)->host + begin, end - begin) == 0) return true;
  snprintf(t->verdict.why, sizeof t->verdict.why,
           "wrote outside the rows, between bytes %td and %td of the output",
           (ptrdiff_t)(begin - written(t)->lead), (ptrdiff_t)(end - written(t)->lead));
  return false;
}

static bool guards_and_padding_are_kept(trial *t) {
  const problem *p = &t->problem;
  const size_t lead = written(t)->lead;
  const size_t size = problem_element_size(p, OUT);
  for (int64_t i = 1; p->out_pitch && i < p->shape.outer; i++) {
    const size_t next_row = lead + i * p->out_pitch * size;
    if (!is_untouched(t, next_row - (p->out_pitch - p->shape.axis) * size, next_row)) return false;
  }
  const char *losses = t->result + losses_in_result(t), *guard = t->arrays[LOSSES].host;
  if (losses_bytes(t) &&
      (memcmp(losses, guard, GUARD_BYTES) != 0 ||
       memcmp(losses + losses_bytes(t) - GUARD_BYTES, guard, GUARD_BYTES) != 0)) {
    return fail(t, "wrote outside the losses");
  }
  if (p->segments && p->spread != GARBAGE && cc_is_elementwise(p->operation)) {
    const size_t step = p->shape.inner * size;
    return is_untouched(t, 0, lead + offset_of_row(&t->on_host, 0) * step) &&
           is_untouched(t, lead + offset_of_row(&t->on_host, p->segments) * step,
                        written(t)->bytes);
  }
  return is_untouched(t, 0, lead) &&
         is_untouched(t, lead + problem_bytes(p, OUT), written(t)->bytes);
}

bool trial_is_right(trial *t) {
  if (!download_result(t)) return false;
  if (is_accepted(t)) return true;
  if (t->problem.spread == GARBAGE) return guards_and_padding_are_kept(t);
  for (int64_t i = 0; i < cc_row_count(&t->call); i++) {
    const row r = locate_row(&t->on_host, i);
    const cc_call own = call_of_row(&t->on_host, &r);
    if (!check_row(&own, &r, 1, &t->verdict)) return false;
  }
  if (!guards_and_padding_are_kept(t)) return false;
  if (!t->accepted) t->accepted = host_memory(result_bytes(t));
  memcpy(t->accepted, t->result, result_bytes(t));
  return true;
}

bool trial_repeats(trial *t) {
  if (t->problem.spread == GARBAGE) return trial_is_right(t);
  return download_result(t) && (is_accepted(t) || fail(t, "the same call gave other bits"));
}

static bool device_holds(trial *t, const char *device, const char *expected, size_t bytes,
                         const char *otherwise) {
  char *copy = host_memory(bytes);
  const bool same = download(t, copy, device, bytes) &&
                    (memcmp(copy, expected, bytes) == 0 || fail(t, otherwise));
  free(copy);
  return same;
}

bool trial_inputs_are_kept(trial *t) {
  for (role r = IN; r < LOSSES; r++) {
    const trial_array *array = &t->arrays[r];
    if (array == written(t) || !is_used(t, r)) continue;
    if (!device_holds(t, array->device, array->host, array->bytes, "an input changed")) {
      return false;
    }
  }
  if (!t->workspace.bytes) return true;
  char guard[GUARD_BYTES];
  memset(guard, POISON, sizeof guard);
  return device_holds(t, t->workspace.device + t->workspace.bytes - GUARD_BYTES, guard, GUARD_BYTES,
                      "wrote past the workspace");
}

static bool launch(trial *t, const cc_call *call, const void *forced) {
  trial_reset_output(t);
  const cudacompat_status status = forced ? cc_run(call, forced) : call_launcher(call);
  return status == CUDACOMPAT_OK || fail(t, cudacompat_last_error());
}

static bool repeats_with_workspace(trial *t, const void *forced) {
  const cc_call call = trial_call_with_workspace(t);
  return launch(t, &call, forced) && trial_repeats(t) && trial_inputs_are_kept(t);
}

static void report(const trial *t, const void *forced) {
  char config[128] = "no config";
  const cudacompat_shape shape = t->call.shape;
  if (t->problem.segments) {
    const cc_ragged_config *ragged = forced;
    snprintf(config, sizeof config, ragged ? "a config for ragged kernel %d" : "choice",
             ragged ? (int)ragged->kernel : 0);
  } else if (shape.outer && shape.axis && shape.inner) {
    const cc_limits limits = current_limits();
    const cc_config used =
        forced ? *(const cc_config *)forced : cc_choose_config(&t->call, &limits);
    config_describe(&used, config, sizeof config);
  }
  fprintf(stderr, "FAILED '%s' under %s%s: %s\n", problem_describe(&t->problem).text,
          forced ? "" : "the planner's ", config, t->verdict.why);
}

bool trial_passes(trial *t, const void *forced, bool twice) {
  const bool passed = launch(t, &t->call, forced) && trial_is_right(t) &&
                      (!twice || repeats_with_workspace(t, forced));
  if (!passed) report(t, forced);
  return passed;
}
