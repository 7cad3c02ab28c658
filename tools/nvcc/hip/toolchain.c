#include "toolchain.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../gpus.h"
#include "../quoting.h"
#include "../system.h"

const char *cc_find_hipcc(void) {
  if (cc_setting("CUDACOMPAT_HIPCC")) return cc_setting("CUDACOMPAT_HIPCC");
  cc_list places = {0};
  if (cc_setting("ROCM_PATH")) cc_add(&places, cc_format("%s/bin", cc_setting("ROCM_PATH")));
  cc_add(&places, "/opt/rocm/bin");
  return cc_find_compiler("hipcc", places);
}

static const char *directory_of(const char *path) {
  return cc_format("%.*s", (int)(basename(path) - path), path);
}

/* hipcc passes its arguments through a shell and takes some of them for its own, so it is only
 * asked which clang it would run. A compiler that does not say is taken to be that clang. */
static cc_list clang_behind(const char *hipcc) {
  static const char marker[] = "hipcc-cmd:";
  static const char *const places[] = {"--rocm-path=", "--hip-path=", "--hip-version=",
                                       "--hip-device-lib-path=", "--rocm-device-lib-path="};
  cc_list question = cc_split("env HIP_PLATFORM=amd HIPCC_VERBOSE=1", " "), clang = {0};
  cc_add(&question, hipcc);
  cc_add_all(&question, cc_split("--offload-arch=gfx900 -dumpversion -c question.hip", " "));
  const char *answer = strstr(cc_output_of(question), marker);
  if (!answer) {
    cc_add(&clang, hipcc);
    return clang;
  }
  answer += strlen(marker);
  const cc_list words =
      cc_split_options_file(cc_format("%.*s", (int)strcspn(answer, "\n"), answer), hipcc);
  CC_EACH(quoted, words) {
    const char *word = cc_join(cc_split(quoted, "\""), "");
    bool kept = !clang.count;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
      kept = kept || cc_starts_with(word, places[i]);
    }
    if (kept) cc_add(&clang, word);
  }
  /* In its own folder clang finds the lld of its own release. */
  const char *real = clang.count ? realpath(clang.items[0], cc_allocate(PATH_MAX)) : NULL;
  if (!real) cc_fatal("%s names a clang that is not installed", hipcc);
  clang.items[0] = real;
  cc_add(&clang, "--driver-mode=g++");
  return clang;
}

cc_hip_toolchain cc_ask_hipcc(const char *hipcc) {
  cc_hip_toolchain toolchain = {.clang = clang_behind(hipcc)};
  cc_add(&toolchain.clang, "-Qunused-arguments");
  const char *root = realpath(cc_format("%s..", directory_of(hipcc)), cc_allocate(PATH_MAX));
  /* Naming /usr/include would put it before the C++ library's own folders. */
  if (root && strcmp(root, "/usr") != 0 && access(cc_format("%s/include/hip", root), F_OK) == 0) {
    cc_add(&toolchain.headers, cc_format("-isystem%s/include", root));
    cc_add(&toolchain.runtime, cc_format("-L%s/lib", root));
    cc_add(&toolchain.runtime, "-Xlinker");
    cc_add(&toolchain.runtime, cc_format("-rpath=%s/lib", root));
  }
  cc_add_all(&toolchain.runtime, cc_split("-lamdhip64 -lpthread -lrt -ldl -lm", " "));
  return toolchain;
}

static cc_list gpus_at_hand(const char *hipcc) {
  cc_list beside = {0}, command = {0}, gpus = {0};
  cc_add(&beside, directory_of(hipcc));
  const char *enumerator = cc_find_compiler("rocm_agent_enumerator", beside);
  if (!enumerator) return gpus;
  cc_add(&command, enumerator);
  const cc_list agents = cc_split(cc_output_of(command), " \n");
  CC_EACH(agent, agents) {
    const bool is_gpu = cc_starts_with(agent, "gfx") && strcmp(agent, "gfx000") != 0;
    if (is_gpu && !cc_contains(gpus, agent)) cc_add(&gpus, agent);
  }
  return gpus;
}

cc_list cc_offload_flags(const char *hipcc) {
  cc_list gpus = cc_chosen_gpus(CUDACOMPAT_AMD), flags = {0};
  if (cc_contains(gpus, "all") || cc_contains(gpus, "all-major")) {
    cc_fatal("CUDACOMPAT_GPU: for AMD, name each GPU, as in gfx90a,gfx1100, not '%s'",
             gpus.items[0]);
  }
  if (!gpus.count || cc_contains(gpus, "native")) gpus = gpus_at_hand(hipcc);
  if (!gpus.count) {
    cc_fatal("rocm_agent_enumerator finds no AMD GPU: set CUDACOMPAT_GPU to one, such as gfx90a");
  }
  CC_EACH(gpu, gpus) { cc_add(&flags, cc_format("--offload-arch=%s", gpu)); }
  return flags;
}
