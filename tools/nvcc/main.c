/* cudacompat-nvcc: takes nvcc's command line, and builds old CUDA source with a new toolkit. */
#include <stdlib.h>
#include <strings.h>

#include "backend.h"
#include "ccache.h"
#include "system.h"

/* In order of preference. */
static const cc_backend *const backends[] = {&cc_cuda_backend, &cc_hip_backend};

int main(int argc, char **argv) {
  cc_list arguments = {0};
  for (int i = 1; i < argc; i++) cc_add(&arguments, argv[i]);

  const char *wanted = cc_setting("CUDACOMPAT_BACKEND");
  cc_list names = {0}, advice = {0};
  for (size_t i = 0; i < sizeof backends / sizeof backends[0]; i++) {
    const cc_backend *backend = backends[i];
    cc_add(&names, backend->name);
    if (wanted && strcasecmp(wanted, backend->name) != 0) continue;
    const char *compiler = backend->find_compiler();
    if (compiler) {
      cc_command_line line = cc_parse_command_line(arguments);
      cc_inform_ccache(&line, compiler);
      backend->compile(compiler, &line);
    }
    cc_add(&advice, backend->advice);
  }
  if (advice.count) cc_fatal("%s", cc_join(advice, "; "));
  cc_fatal("CUDACOMPAT_BACKEND is '%s', and must be %s", wanted, cc_join(names, " or "));
}
