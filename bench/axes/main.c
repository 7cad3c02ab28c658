/* The benchmark of cudacompat_reduce_axes(), by the method of timing.h. */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../tests/axes/views.h"
#include "../kernels.h"
#include "../timing.h"
#include "gpu.h"
#include "reference.h"

static const char usage[] =
    "Usage: axes [OPTION]... [VIEW]...\n"
    "Times cudacompat_reduce_axes beside the floor, a bare kernel that reads the same sectors.\n"
    "A VIEW is an operation, a type and SIZES/AXES[/STRIDES], such as 'sum f16 "
    "64x3x224x224/0,2,3'.\n"
    "The default is the views of docs/axes.md.\n"
    "  --random N  N permuted and sliced tensors, from 16 KB to 256 MB\n"
    "  --seed S    which ones (default 1)\n"
    "  --tune      also with each number of the tuning halved and doubled\n"
    "  --csv FILE  also write the results there\n";

typedef struct entry {
  const char *group, *view;
} entry;

static const entry listed[] = {{"models", "sum bf16 64x256x56x56/0,2,3"},
                               {"models", "sum f32 32x64x112x112/0,2,3"},
                               {"models", "sum f16 256x2048x7x7/0,2,3"},
                               {"models", "sum f32 64x3x224x224/0,2,3"},
                               {"models", "max bf16 65536x12x64/0,2"},
                               {"models", "max bf16 56x128x64x128/1,3"},
                               {"operations", "sum_squares bf16 64x256x56x56/0,2,3"},
                               {"operations", "max_abs bf16 56x128x64x128/1,3"},
                               {"operations", "argmax f16 64x256x56x56/0,2,3"},
                               {"operations", "logsumexp bf16 64x256x56x56/0,2,3"},
                               {"operations", "sum f64 32x64x56x56/0,2,3"},
                               {"layouts", "sum bf16 64x256x56x56/0,2,3/802816,1,14336,256"},
                               {"layouts", "mean f16 64x32x8x3136/2,3/802816,8,1,256"},
                               {"layouts", "sum f32 64x3x200x200/0,2,3/150528,1,672,3"},
                               {"layouts", "sum f16 128x96x55x55/0,2,3"},
                               {"layouts", "sum bf16 16x32x1024x128/3/4194304,128,4096,1"},
                               {"layouts", "sum f32 2048x8x2048/1/1,2048,16384"},
                               {"layouts", "max f32 32x64x56x2x56x2/3,5"},
                               {"layouts", "sum f32 32x64x56x56/2,3/802816,12544,224,2"},
                               {"layouts", "sum f16 8192x4096/0/12288,1"},
                               {"layouts", "argmax f32 4096x4096/0,1/1,4096"},
                               {"layouts", "sum f32 16x1024x1024/2/0,1024,1"},
                               {"layouts", "sum f32 16x1024x1024/0,2/0,1024,1"},
                               {"small", "sum f32 8x16x8x8/0,2,3"},
                               {"small", "sum f16 32x64x14x14/0,2,3"},
                               {"small", "mean f32 16x512x7x7/0,2,3"},
                               {"small", "argmax f32 64x10x100/0,2"},
                               {"small", "sum f32 4x3x224x224/0,2,3"}};

enum { SECTOR = 32, CHECKED_ROWS = 4, EXIT_USAGE = 2 };
enum { NUMBERS = sizeof(cc_axes_tuning) / sizeof(int64_t) };

typedef struct subject {
  view_problem view;
  workload workload;
  const cc_axes_tuning *tuning;
} subject;

/* The bytes of the sectors that the view touches, each counted once. */
static size_t bytes_to_read(const view_problem *v) {
  const int size = cc_dtype_size(v->packed.dtype);
  int64_t elements = 1, nearest = SECTOR / size;
  for (int d = 0; d < v->rank; d++) {
    if (v->strides[d] == 0 || v->sizes[d] == 1) continue;
    elements *= v->sizes[d];
    nearest = smaller(nearest, llabs(v->strides[d]));
  }
  return smaller(elements * nearest, view_storage(v)) * size;
}

static void create(subject *s, cudacompat_stream stream) {
  const view_problem *v = &s->view;
  workload *w = &s->workload;
  problem roomy = v->packed;
  roomy.offset[IN] = larger(view_storage(v) - roomy.shape.outer * roomy.shape.axis, 0);
  workload_create(w, &roomy, stream);
  w->read_bytes = bytes_to_read(v);
  const float range = is_integer(roomy.dtype) ? 1e6F : 4;
  for (int i = 0; i < w->copies; i++) {
    fill_random(roomy.dtype, w->inputs[i], view_storage(v), -range, range, stream);
    w->calls[i].in = w->inputs[i] + view_lead(v) * cc_dtype_size(roomy.dtype);
  }
}

static bool is_right(const subject *s) {
  const view_problem *v = &s->view;
  const workload *w = &s->workload;
  const cc_call *call = &w->calls[0];
  const int size = cc_dtype_size(call->dtype), output_size = cc_output_size(call);
  char *storage = host_memory(view_storage(v) * size),
       *packed = host_memory(call->shape.axis * size);
  MUST(cudacompat_copy(storage, w->inputs[0], view_storage(v) * size, w->stream));
  const int64_t gaps = call->shape.axis > 1 << 19 ? 0 : CHECKED_ROWS - 1,
                last = call->shape.outer - 1;
  verdict found;
  bool right = true;
  for (int64_t i = 0; i <= gaps && right; i++) {
    int64_t result = 0;
    const row r = {.index = last - last * i / larger(gaps, 1),
                   .of = {[IN] = {packed, call->shape.axis, size, size},
                          [OUT] = {(char *)&result, 1, output_size, output_size}}};
    view_gather(v, r.index, storage + view_lead(v) * size, packed);
    MUST(cudacompat_copy(&result, (char *)call->out + r.index * output_size, output_size,
                         w->stream));
    right = check_row(call, &r, 1, &found);
  }
  if (!right) fprintf(stderr, "WRONG '%s': %s\n", view_describe(v).text, found.why);
  free(storage);
  free(packed);
  return right;
}

static void launch(const void *context, int index) {
  const subject *s = context;
  const cc_call call = workload_call(&s->workload, index, false);
  MUST(view_call(&s->view, &call, s->tuning));
}

static double time_view(const subject *s) {
  launch(s, 0);
  workload_reset(&s->workload);
  return time_calls(launch, s, s->workload.copies, s->workload.stream, REPLAYS);
}

static problem_text plan_text(const subject *s) {
  const cc_limits limits = current_limits();
  const view_plan plan = view_plan_of(&s->view, &s->workload.calls[0], &limits, s->tuning);
  return view_plan_describe(&plan);
}

/* Prints each plan that one changed number leads to, and adds up the logarithms of their ratios. */
static void try_other_tunings(subject *s, double time, double logs[2 * NUMBERS]) {
  const problem_text usual = plan_text(s);
  for (int i = 0; i < 2 * NUMBERS; i++) {
    cc_axes_tuning tuning = cc_default_axes_tuning;
    int64_t *number = (int64_t *)&tuning + i / 2;
    *number = i % 2 ? *number * 2 : *number / 2;
    s->tuning = &tuning;
    const problem_text other = plan_text(s);
    if (strcmp(other.text, usual.text) != 0) {
      const double ratio = time_view(s) / time;
      logs[i] += log(ratio);
      printf("%17s %d %-7s %5.2f  %s\n", "number", i / 2, i % 2 ? "doubled" : "halved", ratio,
             other.text);
    }
    s->tuning = NULL;
  }
}

typedef struct session {
  cudacompat_stream stream;
  FILE *csv;
  bool tunes, has_failed;
  int count;   /* in this group */
  double logs; /* of their ratios to the floor */
  double tuning_logs[2 * NUMBERS];
} session;

static void measure(session *all, const char *group, view_problem view) {
  static subject s;
  s.view = view;
  create(&s, all->stream);
  const workload *w = &s.workload;
  const size_t written = w->written_bytes > w->read_bytes / 50 ? w->written_bytes : 0;
  const double floor = time_floor(w, written, REPLAYS), time = time_view(&s);
  all->has_failed |= !is_right(&s);
  all->count++;
  all->logs += log(time / floor);
  const problem_text text = view_describe(&view);
  printf("%9.2f %9.2f %6.2f  %s  (%s)\n", time, floor, time / floor, text.text, plan_text(&s).text);
  if (all->csv) fprintf(all->csv, "%s,\"%s\",%.3f,%.3f\n", group, text.text, time, floor);
  if (all->tunes) try_other_tunings(&s, time, all->tuning_logs);
}

static void end_group(session *all, const char *group) {
  if (all->count == 0) return;
  printf("%s: geometric mean %.3f x the floor over %d views\n", group, exp(all->logs / all->count),
         all->count);
  for (int i = 0; i < 2 * NUMBERS && all->tunes; i += 2) {
    printf("  number %d: %.3f halved, %.3f doubled\n", i / 2, exp(all->tuning_logs[i] / all->count),
           exp(all->tuning_logs[i + 1] / all->count));
  }
  memset(all->tuning_logs, 0, sizeof all->tuning_logs);
  all->logs = all->count = 0;
}

static view_problem parsed(const char *text) {
  view_problem v;
  if (!view_parse(text, &v)) exit(EXIT_USAGE);
  if (v.packed.operation < CC_SOFTMAX && v.packed.shape.outer && v.packed.shape.axis) return v;
  fprintf(stderr, "\"%s\" is no reduction, or has no elements\n", text);
  exit(EXIT_USAGE);
}

static view_problem drawn(int seed, int index) {
  static const cc_operation operations[] = {CC_SUM, CC_SUM, CC_MEAN, CC_MAX, CC_LOGSUMEXP};
  random_state random = random_branch(seed, index);
  const problem p = {.operation = operations[random_below(&random, COUNT_OF(operations))],
                     .dtype = (cudacompat_dtype)random_below(&random, CUDACOMPAT_F64)};
  const int64_t bytes = random_log_uniform(&random, 16 << 10, 256 << 20);
  return view_draw(p, bytes / cc_dtype_size(p.dtype), false, &random);
}

int main(int argc, char **argv) {
  static const struct option options[] = {
      {"random", required_argument, NULL, 'r'}, {"seed", required_argument, NULL, 's'},
      {"csv", required_argument, NULL, 'c'},    {"tune", no_argument, NULL, 't'},
      {"help", no_argument, NULL, 'h'},         {0}};
  session all = {0};
  int random = 0, seed = 1;
  for (int code = 0; code != -1; code = getopt_long(argc, argv, "h", options, NULL)) {
    char *end = "";
    if (code == 'r' || code == 's')
      *(code == 'r' ? &random : &seed) = (int)strtol(optarg, &end, 10);
    all.tunes |= code == 't';
    if (code == 'c') all.csv = fopen(optarg, "w");
    if (code == 'c' && !all.csv) return perror(optarg), EXIT_FAILURE;
    if (code == 'h') return fputs(usage, stdout), EXIT_SUCCESS;
    if (code == '?' || *end || random < 0) return fputs(usage, stderr), EXIT_USAGE;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  all.stream = independent_stream();
  printf("%9s %9s %6s  view (plan)\n", "us", "floor", "ratio");
  if (all.csv) fputs("group,view,us,floor_us\n", all.csv);
  for (int i = 0; i < COUNT_OF(listed) && !random && optind == argc; i++) {
    measure(&all, listed[i].group, parsed(listed[i].view));
    const bool is_last =
        i + 1 == COUNT_OF(listed) || strcmp(listed[i + 1].group, listed[i].group) != 0;
    if (is_last) end_group(&all, listed[i].group);
  }
  for (int i = 0; i < random; i++) measure(&all, "random", drawn(seed, i));
  end_group(&all, "random");
  for (int i = optind; i < argc; i++) measure(&all, "given", parsed(argv[i]));
  end_group(&all, "given");
  if (all.csv && fclose(all.csv) != 0) return perror("writing the CSV file"), EXIT_FAILURE;
  return all.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
