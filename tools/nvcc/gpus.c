#include "gpus.h"

#include <strings.h>

#include "system.h"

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
  const cc_list names = cc_split(list, ",;");
  CC_EACH(name, names) {
    cudacompat_tag tag;
    if (cudacompat_tag_find(name, &tag)) cc_fatal("CUDACOMPAT_GPU: %s", cudacompat_last_error());
    if (tag.arch->vendor != vendor) {
      cc_fatal("CUDACOMPAT_GPU: \"%s\" is %s, which needs CUDACOMPAT_BACKEND=%s", name,
               tag.arch->name, vendor == CUDACOMPAT_AMD ? "cuda" : "hip");
    }
    if (!cc_contains(targets, tag.target)) cc_add(&targets, cc_format("%s", tag.target));
  }
  if (!targets.count) cc_fatal("CUDACOMPAT_GPU names no GPU");
  return targets;
}
