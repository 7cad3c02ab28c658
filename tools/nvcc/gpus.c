#include "gpus.h"

#include <strings.h>

#include "system.h"
#include "tags/list.h"

cc_list cc_chosen_gpus(cudacompat_vendor vendor) {
  static const char *const keywords[] = {"native", "all", "all-major"};
  const char *list = cc_setting("CUDACOMPAT_GPU");
  cc_list targets = {0};
  if (!list) return targets;
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    if (strcasecmp(list, keywords[i]) != 0) continue;
    cc_add(&targets, keywords[i]);
    return targets;
  }
  static cc_gpu_list gpus;
  const cudacompat_status status = cc_read_gpu_list(list, vendor, &gpus);
  if (status == CUDACOMPAT_ERROR_UNSUPPORTED) {
    cc_fatal("CUDACOMPAT_GPU: %s, which needs CUDACOMPAT_BACKEND=%s", cudacompat_last_error(),
             vendor == CUDACOMPAT_AMD ? "cuda" : "hip");
  }
  if (status != CUDACOMPAT_OK) cc_fatal("CUDACOMPAT_GPU: %s", cudacompat_last_error());
  for (int i = 0; i < gpus.count; i++) cc_add(&targets, gpus.targets[i]);
  if (*gpus.newest_ptx) cc_add(&targets, gpus.newest_ptx);
  return targets;
}
