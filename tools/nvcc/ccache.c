#include "ccache.h"

#include <sys/stat.h>

#include "system.h"

void cc_inform_ccache(cc_command_line *line, const char *compiler) {
  /* ccache sets this for the compiler that it runs. */
  if (!cc_setting("CCACHE_DISABLE") || cc_phase(line) != CC_OPT_PREPROCESS) return;

  /* The preprocessor's stderr is hashed, and not shown. */
  struct stat file = {0};
  stat(compiler, &file);
  cc_list words = {0};
  CC_EACH_OPTION(option, line) {
    if (option->group == CC_GROUP_ARCHITECTURE) cc_add_all(&words, option->words);
  }
  const char *gpus = cc_setting("CUDACOMPAT_GPU");
  cc_note("preprocessing with %s (%lld bytes, time %lld) for %s", compiler, (long long)file.st_size,
          (long long)file.st_mtime, gpus ? gpus : cc_join(words, " "));

  words = (cc_list){0};
  cc_add(&words, "-include");
  cc_add(&words, cc_format("\"%s/cudacompat/detail/ccache.h\"", cc_include_directory()));
  CC_EACH_OPTION(option, line) { cc_add_all(&words, option->words); }
  *line = cc_parse_command_line(words);
}
