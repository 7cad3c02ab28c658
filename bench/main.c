/* The launchers' benchmark: its command line. */
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "gpu.h"
#include "modes.h"

static const char usage[] =
    "Usage: launchers [OPTION]... [PROBLEM]...\n"
    "Times the launchers beside the floor (a bare kernel that moves the same bytes) and CUB.\n"
    "\n"
    "A PROBLEM is a listed name or pattern, such as 'decode-*', or an operation, a type, a shape\n"
    "and settings, such as 'softmax f16 4096x197' or 'sum f32 8x21x4096 in_offset=1'. Settings:\n"
    "in_offset, dy_offset, mask_offset, out_offset (elements from an aligned address); mask=add,\n"
    "add_f32, add_f16 or bool; shards; and the fields of cudacompat_options, as in 'scale=0.5\n"
    "lengths'. cross_entropy_loss is cross_entropy with no gradient.\n"
    "\n"
    "Which problems (the default is --listed):\n"
    "  --listed       42 shapes from real models\n"
    "  --options      scales, masks, pitches, backward passes, shards and losses\n"
    "  --random N     N shapes from 16 KB to 1 GB\n"
    "  --seed S       which ones (default 1)\n"
    "  --sweep        row lengths from 1 to 2^22, at each problem's size\n"
    "  --scaling      each problem, and ten times its size\n"
    "What to measure:\n"
    "  --tune         every config that is worth timing, beside the planner's choice\n"
    "  --fit FOLDER   fit the planner's tuning to this GPU, and write it there, for `make tune`\n"
    "  --host         the host's time for a call, beside bare launches\n"
    "  --once         nothing: one call for each problem, to run under a profiler\n"
    "  --no-clusters  the configs that GPUs without thread-block clusters get\n"
    "  --workspace    pass a workspace\n"
    "  --csv FILE     also write the results there\n";

enum { EXIT_USAGE = 2 };

typedef struct request {
  int listed, options, sweep, scaling, tune, host, once, no_clusters, workspace;
  int random, seed;
  const char *csv, *fit;
} request;

static int whole_number(const char *option, const char *text) {
  char *end = NULL;
  const long value = strtol(text, &end, 10);
  if (end != text && *end == '\0' && value >= 0 && value <= INT_MAX) return (int)value;
  fprintf(stderr, "%s takes a whole number up to %d, not \"%s\"\n", option, INT_MAX, text);
  exit(EXIT_USAGE);
}

static request parse_options(int argc, char **argv) {
  request r = {.seed = 1};
  const struct option options[] = {{"listed", no_argument, &r.listed, 1},
                                   {"options", no_argument, &r.options, 1},
                                   {"sweep", no_argument, &r.sweep, 1},
                                   {"scaling", no_argument, &r.scaling, 1},
                                   {"tune", no_argument, &r.tune, 1},
                                   {"host", no_argument, &r.host, 1},
                                   {"once", no_argument, &r.once, 1},
                                   {"no-clusters", no_argument, &r.no_clusters, 1},
                                   {"workspace", no_argument, &r.workspace, 1},
                                   {"random", required_argument, NULL, 'r'},
                                   {"seed", required_argument, NULL, 's'},
                                   {"csv", required_argument, NULL, 'c'},
                                   {"fit", required_argument, NULL, 'f'},
                                   {"help", no_argument, NULL, 'h'},
                                   {0}};
  for (int code = 0; code != -1; code = getopt_long(argc, argv, "h", options, NULL)) {
    if (code == 'r') r.random = whole_number("--random", optarg);
    if (code == 's') r.seed = whole_number("--seed", optarg);
    if (code == 'f') r.fit = optarg;
    if (code == 'c') r.csv = optarg;
    if (code == 'h' || code == '?') {
      fputs(usage, code == 'h' ? stdout : stderr);
      exit(code == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
    }
  }
  if ((r.sweep && r.scaling) || r.host + r.once + !!r.fit + (r.tune || r.no_clusters) > 1 ||
      ((r.once || r.fit) && r.csv)) {
    fputs(
        "--sweep excludes --scaling; --host, --once and --fit exclude each other, --tune and "
        "--no-clusters; --once and --fit exclude --csv\n",
        stderr);
    exit(EXIT_USAGE);
  }
  return r;
}

static bool is_bare_operation(const char *word) {
  for (cc_operation op = CC_SUM; op < CC_OPERATION_COUNT; op++) {
    if (is_name(word, cc_operation_name(op))) return true;
  }
  return false;
}

/* A problem may be one argument, or run from an operation's name to the next. */
static void add_arguments(entries *list, char **word) {
  while (*word) {
    problem_text joined;
    const bool unquoted = is_bare_operation(*word);
    snprintf(joined.text, sizeof joined.text, "%s", *word++);
    while (unquoted && *word && !is_bare_operation(*word)) {
      const size_t used = strlen(joined.text);
      snprintf(joined.text + used, sizeof joined.text - used, " %s", *word++);
    }
    if (!add_given(list, joined.text)) exit(EXIT_USAGE);
  }
}

static void add_defaults(entries *list, const request *r) {
  if (!r->host) {
    add_listed(list);
    return;
  }
  add_given(list, "decode-*");
  add_given(list, "router-8");
  add_given(list, "all-1*");
  add_given(list, "mask-64");
}

static void print_device(void) {
  int device = 0;
  cc_gpu_properties properties;
  MUST(cc_current_device(&device));
  MUST_GPU(cudaGetDeviceProperties(&properties, device));
  printf("%s, cudacompat %s; microseconds for one call\n", properties.name, PACKAGE_VERSION);
}

int main(int argc, char **argv) {
  const request r = parse_options(argc, argv);
  entries list = {0};
  if (r.listed) add_listed(&list);
  if (r.options) add_option_cases(&list);
  add_random(&list, r.random, r.seed);
  add_arguments(&list, argv + optind);
  if (list.count == 0 && !r.sweep && !r.scaling) add_defaults(&list, &r);

  settings s = {
      .force_configs = r.no_clusters, .with_workspace = r.workspace, .tuning_folder = r.fit};
  setvbuf(stdout, NULL, _IOLBF, 0);
  print_device();
  s.csv = r.csv ? fopen(r.csv, "w") : NULL;
  if (r.csv && !s.csv) {
    perror(r.csv);
    exit(EXIT_FAILURE);
  }
  s.stream = independent_stream();
  /* Under --host the first call has to find the limits itself. */
  if (!r.host || r.sweep) s.limits = current_limits();
  if (r.no_clusters) s.limits.max_cluster = 1;
  if (r.sweep) list = sweeps_of(list, &s.limits), s.summary = WORST_STEP;
  if (r.scaling) list = scalings_of(list), s.summary = GROWTH;

  bool right = (r.fit    ? fit_tuning
                : r.once ? call_once
                : r.host ? measure_host
                : r.tune ? tune
                         : compare)(&list, &s);
  if (s.csv && fclose(s.csv) != 0) {
    perror(r.csv);
    right = false;
  }
  free(list.at);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
