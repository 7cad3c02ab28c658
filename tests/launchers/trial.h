/* A problem's arrays on the host and the device, with guards around them, and the checks of a run.
 * A trial has a stream of its own, and belongs to one thread. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "launchers/describe.h"
#include "reference.h"

typedef struct trial_array {
  char *host, *device; /* guards included; the host's copy is never written by a run */
  size_t lead, bytes;  /* before the first element; in all */
  size_t capacity;     /* on the device */
} trial_array;

typedef struct trial {
  problem problem;
  cc_call call;    /* on the device's arrays */
  cc_call on_host; /* on the host's arrays, and on `result` for the output */
  trial_array arrays[ROLE_COUNT], workspace;
  char *result;   /* the output array as last downloaded, then that of the losses */
  char *accepted; /* the last result that was found right, or NULL */
  cudacompat_stream stream;
  verdict verdict;
} trial;

trial trial_create(void);
void trial_destroy(trial *t);

/* Generates the problem's inputs and uploads them. A trial can take one problem after another, and
 * keeps its addresses for those of the same size. */
void trial_load(trial *t, const problem *p);

/* Uploads the inputs again, after a test has changed them through `on_host`. */
void trial_upload(trial *t);

/* Queues putting poison in the output, or the input where the call is in place. */
void trial_reset_output(trial *t);

/* The call with a workspace of exactly the size that the library asks for, full of garbage. */
cc_call trial_call_with_workspace(trial *t);

/* Each waits for the stream, and sets `verdict` if it fails. Under garbage offsets only the guards
 * count. */
bool trial_is_right(trial *t);        /* every row, the padding and the guards */
bool trial_repeats(trial *t);         /* the bits that trial_is_right() last accepted */
bool trial_inputs_are_kept(trial *t); /* and the workspace's guards */

/* Runs the problem under a config as cc_run() takes it (NULL: through the public API) and checks
 * it. With `twice`, runs it again with a workspace, for the same bits. A failure is printed on one
 * line. */
bool trial_passes(trial *t, const void *forced, bool twice);

/* Whether the device is the CPU simulator, on which tests must be small. */
bool on_simulator(void);

/* The simulator, or a GPU under compute-sanitizer: slow, and running one kernel at a time. */
bool is_instrumented(void);

#endif
