/* For configure: `resolve-gpu cuda|hip LIST` prints the compiler's targets for a list of GPUs, then
 * a slash, then the PTX to add for newer ones, if any. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tags/list.h"

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: resolve-gpu cuda|hip NAME[,NAME...]\n", stderr);
    return EXIT_FAILURE;
  }
  const cudacompat_vendor vendor = strcmp(argv[1], "cuda") ? CUDACOMPAT_AMD : CUDACOMPAT_NVIDIA;
  cc_gpu_list list;
  const cudacompat_status status = cc_read_gpu_list(argv[2], vendor, &list);
  if (status != CUDACOMPAT_OK) {
    fputs(cudacompat_last_error(), stderr);
    if (status == CUDACOMPAT_ERROR_UNSUPPORTED) {
      fprintf(stderr, ", which needs --with-backend=%s", vendor == CUDACOMPAT_AMD ? "cuda" : "hip");
    }
    fputc('\n', stderr);
    return EXIT_FAILURE;
  }
  for (int i = 0; i < list.count; i++) printf("%s%s", i ? " " : "", list.targets[i]);
  printf("/%s\n", list.newest_ptx);
  return EXIT_SUCCESS;
}
