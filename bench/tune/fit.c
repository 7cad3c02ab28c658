/* Fits the planner's tuning to this GPU. Each round times the configs that doubling or halving one
 * number would lead to, and keeps the changes that gain. */
#include <math.h>
#include <stdlib.h>

#include "../modes.h"
#include "../timing.h"
#include "elements.h"
#include "gpu.h"
#include "tunables.h"

enum { ROUNDS = 4, DRAWN = 5000, FRESH = 1000, NAMED_WEIGHT = 20, MAX_TIMED = 48 };
enum { MAX_STEPS = 2 * CC_SIZE_CLASSES * COUNT_OF(tunables) };

/* A change must save this much of the mean time: less is noise. */
static const double least_gain = 0.0002;

typedef struct sample {
  problem problem;
  cc_problem described;
  int weight, count;
  cc_config configs[MAX_TIMED];
  double times[MAX_TIMED];
} sample;

typedef struct samples {
  sample *at;
  int count;
  const settings *settings;
} samples;

static samples draw_samples(const entries *named, int drawn, uint64_t seed, const settings *s) {
  const samples all = {host_memory((named->count + drawn) * sizeof(sample)), named->count + drawn,
                       s};
  for (int i = 0; i < all.count; i++) {
    const bool is_named = i < named->count;
    const problem p = is_named ? named->at[i].problem : draw_for_tuning(seed, i);
    const cc_call call = problem_call(&p, NULL);
    all.at[i] = (sample){p, cc_problem_of(&call), .weight = is_named ? NAMED_WEIGHT : 1};
  }
  return all;
}

/* The place of the tuning's config among the sample's, which it adds if asked. -1 if it has none.
 */
static int place_of(sample *one, const cc_limits *limits, const cc_tuning *tuning, bool adds) {
  cc_plan plan;
  const cc_config config = cc_choose(&one->described, limits, tuning, &plan);
  for (int i = 0; i < one->count; i++) {
    if (cc_same_config(&one->configs[i], &config)) return i;
  }
  if (!adds || plan.step_count == 0 || one->count == MAX_TIMED) return -1;
  one->configs[one->count] = config;
  return one->count++;
}

static void time_tunings(const samples *all, const cc_tuning *tunings, int count,
                         const char *title) {
  static workload w;
  for (int i = 0; i < all->count; i++) {
    sample *one = &all->at[i];
    const int known = one->count;
    for (int t = 0; t < count; t++) place_of(one, &all->settings->limits, &tunings[t], true);
    if (one->count > known) {
      workload_create(&w, &one->problem, all->settings->stream);
      const bool is_brief = w.read_bytes < 16 << 20;
      time_configs_roughly(&w, one->configs + known, one->count - known, is_brief ? 5 : 2,
                           is_brief ? 3 : 1, one->times + known);
    }
    if ((i + 1) % 1000 == 0) printf("%s: %d of %d problems\n", title, i + 1, all->count);
  }
}

typedef struct comparison {
  double gain; /* the weighted mean of log(old time / new time), with losses counted more */
  double ratio, worst;
} comparison;

/* A problem whose new config has not been timed counts as a loss, until the next round times it. */
static comparison compare_tunings(const samples *all, const cc_tuning *old, const cc_tuning *new) {
  comparison result = {.worst = 1};
  double weights = 0;
  for (sample *one = all->at; one < all->at + all->count; one++) {
    const int before = place_of(one, &all->settings->limits, old, false);
    const int after = place_of(one, &all->settings->limits, new, false);
    const double slower = before == after           ? 0
                          : before < 0 || after < 0 ? 0.1
                                                    : log(one->times[after] / one->times[before]);
    if (!isfinite(slower)) continue;
    result.gain -= one->weight * slower * (slower > 0 ? 1 + 20 * slower : 1);
    result.ratio += one->weight * slower;
    result.worst = fmax(result.worst, exp(slower));
    weights += one->weight;
  }
  result.gain /= weights;
  result.ratio = exp(result.ratio / weights);
  return result;
}

/* The tuning itself, and then each that is one step from it. */
static int list_steps(const cc_tuning *from, cc_tuning steps[1 + MAX_STEPS]) {
  int count = 0;
  steps[count++] = *from;
  for (const tunable *t = tunables; t < tunables + COUNT_OF(tunables); t++) {
    for (int i = 0; i < 2 * t->count; i++) {
      steps[count] = *from;
      step_tunable(&steps[count++], t, i / 2, i % 2);
    }
  }
  return count;
}

/* Returns whether anything changed. */
static bool run_round(const samples *all, cc_tuning *tuning, int round) {
  static cc_tuning steps[1 + MAX_STEPS];
  char title[32];
  snprintf(title, sizeof title, "round %d of at most %d", round, ROUNDS);
  const int count = list_steps(tuning, steps);
  time_tunings(all, steps, count, title);
  int changes = 0;
  for (int i = 1; i < count; i++) {
    if (compare_tunings(all, tuning, &steps[i]).gain < least_gain) continue;
    *tuning = steps[i];
    list_steps(tuning, steps);
    changes++;
  }
  printf("%s: %d numbers changed\n", title, changes);
  return changes > 0;
}

static bool write_tuning(cc_tuning tuning, const char *folder) {
  cudacompat_device_info info;
  int device = 0;
  MUST(cudacompat_get_device(&device));
  MUST(cudacompat_get_device_info(device, &info));
  char *path = NULL;
  FILE *file = asprintf(&path, "%s/%s.inc", folder, info.arch) < 0 ? NULL : fopen(path, "w");
  if (file) {
    fprintf(file, "/* For the %s. `make tune` rewrites this file. */\n{\n  .architecture = %d,\n",
            info.name, tuning.architecture);
    for (const tunable *t = tunables; t < tunables + COUNT_OF(tunables); t++) {
      fprintf(file, "  .%s = %s", t->name, t->count > 1 ? "{" : "");
      for (int i = 0; i < t->count; i++) {
        fprintf(file, "%s%lld", i ? ", " : "", (long long)numbers_of(&tuning, t)[i]);
      }
      fputs(t->count > 1 ? "},\n" : ",\n", file);
    }
    fputs("},\n", file);
  }
  const bool is_written = file && fclose(file) == 0;
  is_written ? (void)printf("wrote %s\n", path) : perror(folder);
  free(path);
  return is_written;
}

bool fit_tuning(const entries *list, const settings *s) {
  cc_tuning both[] = {*cc_tuning_for(s->limits.architecture),
                      *cc_tuning_for(s->limits.architecture)};
  both[1].architecture = s->limits.architecture;
  MUST(cudacompat_init());
  const samples training = draw_samples(list, DRAWN, 1, s);
  for (int round = 1; round <= ROUNDS && run_round(&training, &both[1], round);) round++;

  const samples fresh = draw_samples(&(entries){0}, FRESH, 2, s);
  time_tunings(&fresh, both, COUNT_OF(both), "fresh problems");
  const comparison result = compare_tunings(&fresh, &both[0], &both[1]);
  printf(
      "On %d problems that it was not fitted to, the new tuning takes %.3f of the old one's time, "
      "and at worst %.2f.\n",
      FRESH, result.ratio, result.worst);
  free(training.at);
  free(fresh.at);
  if (result.ratio < 1) return write_tuning(both[1], s->tuning_folder);
  puts("That is no gain, so nothing is written.");
  return true;
}
