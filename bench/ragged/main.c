/* Times the library, the floor and CUB on ragged rows whose offsets are given. ragged_peers.py
 * draws those and runs this. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../cub_peer.h"
#include "../timing.h"
#include "gpu.h"

static bool read_offsets(const char *path, const workload *w) {
  const size_t bytes = problem_bytes(&w->problem, OFFSETS);
  void *offsets = host_memory(bytes);
  FILE *file = fopen(path, "rb");
  const bool is_read = file && fread(offsets, bytes, 1, file) == 1;
  if (file) fclose(file);
  if (is_read) workload_set_offsets(w, offsets);
  if (!is_read) fprintf(stderr, "cannot read %zu bytes of offsets from %s\n", bytes, path);
  free(offsets);
  return is_read;
}

int main(int argc, char **argv) {
  if (argc < 3 || argc % 2 == 0) {
    fprintf(stderr,
            "usage: %s PROBLEM OFFSETS_FILE...\n"
            "A problem is like 'sum f32 1x1000000x8 segments=5000'. For each it prints the\n"
            "microseconds of the library, the floor and CUB.\n",
            argv[0]);
    return 2;
  }
  cudacompat_stream stream = independent_stream();
  bool all_are_right = true;
  for (int i = 1; i < argc; i += 2) {
    problem p;
    if (!problem_parse(argv[i], &p)) return 2;
    if (!p.segments) {
      fprintf(stderr, "\"%s\" has no segments\n", argv[i]);
      return 2;
    }
    workload w;
    workload_create(&w, &p, stream);
    if (!read_offsets(argv[i + 1], &w)) return 2;
    const double ours = time_library(&w, NULL, true, REPLAYS);
    const double floor = time_floor(&w, floor_written_bytes(&w), REPLAYS);
    printf("%.3f %.3f %.3f\n", ours, floor, cub_takes(&w.calls[0]) ? time_cub(&w) : NAN);
    all_are_right &= !isnan(ours);
  }
  return !all_are_right;
}
