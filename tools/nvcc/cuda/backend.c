/* The CUDA backend: nvcc, with the polyfill and with CUDA 12's defaults. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../backend.h"
#include "../system.h"
#include "needs.h"
#include "targets.h"

/* Set while nvcc is asked about itself, to catch a script of that name that runs this program. */
#define ASKING "CUDACOMPAT_ASKING_NVCC"

typedef struct build {
  const cc_command_line *line;
  const char *nvcc;
  int release; /* the major number */
  cc_targets targets;
} build;

static const char *find_nvcc(void) {
  if (getenv(ASKING)) exit(EXIT_FAILURE);
  if (cc_setting("CUDACOMPAT_NVCC")) return cc_setting("CUDACOMPAT_NVCC");
  cc_list places = {0};
  if (cc_setting("CUDA_HOME")) cc_add(&places, cc_format("%s/bin", cc_setting("CUDA_HOME")));
  cc_add(&places, "/usr/local/cuda/bin");
  return cc_find_compiler("nvcc", places);
}

/* nvcc's answer to `option`, from `marker` on. */
static const char *ask(const char *nvcc, const char *option, const char *marker) {
  cc_list command = {0};
  cc_add(&command, nvcc);
  cc_add(&command, option);
  setenv(ASKING, "1", true);
  const char *answer = strstr(cc_output_of(command), marker);
  unsetenv(ASKING);
  if (!answer)
    cc_fatal("%s does not answer %s as NVIDIA's nvcc does: set CUDACOMPAT_NVCC to that", nvcc,
             option);
  return answer;
}

/* Ours come first, so that the polyfill's headers are found before the toolkit's, and so that a
 * project can undo a macro. */
static cc_list start_command(const build *b, unsigned needs) {
  cc_list command = {0};
  const char *polyfill = cc_format("%s/cudacompat/polyfill", cc_include_directory());
  const char *quote = strchr(polyfill, ',') ? "\"" : "";
  cc_add(&command, b->nvcc);
  cc_add(&command, cc_format("-I%s%s%s", quote, polyfill, quote));
  cc_add(&command, "-include");
  cc_add(&command, cc_format("%s%s.cuh%s", quote, polyfill, quote));
  if (b->targets.lose_unsynchronised) cc_add(&command, "-DCUDACOMPAT_POLYFILL_WARP_INTRINSICS");
  if (needs & CC_NEEDS_TEXTURE_REFERENCES) {
    cc_add(&command, "-DCUDACOMPAT_POLYFILL_TEXTURE_REFERENCES");
  }
  if (needs & CC_FILLS_DEVICE_PROP) cc_add(&command, "-DCUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP");
  if (needs & CC_NEEDS_CXX17) cc_add(&command, "-std=c++17");
  if (b->release >= 13) {
    if (!cc_find_option(b->line, CC_OPT_STATIC_GLOBAL_TEMPLATE_STUB)) {
      cc_add(&command, "-static-global-template-stub=false");
    }
    if (!cc_find_option(b->line, CC_OPT_DEVICE_ENTITY_HAS_HIDDEN_VISIBILITY)) {
      cc_add(&command, "-device-entity-has-hidden-visibility=false");
    }
  }
  cc_add_all(&command, b->targets.flags);
  return command;
}

/* NVTX is now headers alone, but a project may bring the old library. */
static bool is_missing_nvtx(const build *b, const char *library) {
  if (b->release < 13 || strcmp(library, "nvToolsExt") != 0) return false;
  CC_EACH_OPTION(option, b->line) {
    if (option->id != CC_OPT_LIBRARY_PATH) continue;
    CC_EACH(directory, option->values) {
      if (access(cc_format("%s/libnvToolsExt.so", directory), F_OK) == 0) return false;
    }
  }
  return true;
}

static void add_option(const build *b, cc_list *command, const cc_option *option, unsigned needs) {
  if (option->group == CC_GROUP_ARCHITECTURE) return;
  if (option->id == CC_OPT_STD && (needs & CC_NEEDS_CXX17)) return;
  if (option->id == CC_OPT_LIBRARY && option->values.count == 1 &&
      is_missing_nvtx(b, option->value))
    return;
  if (option->id == CC_OPT_HOST_RELOCATABLE_LINK) {
    cc_add(command, "-r"); /* CUDA 13 changed the long name. */
    return;
  }
  cc_add_all(command, option->words);
  /* The host compiler's own -std comes after nvcc's, and wins. */
  const bool for_host = option->id == CC_OPT_COMPILER_OPTIONS;
  if (for_host && (needs & CC_NEEDS_CXX17) && strstr(option->value, "-std=")) {
    cc_add(command,
           strstr(option->value, "-std=gnu") ? "-Xcompiler=-std=gnu++17" : "-Xcompiler=-std=c++17");
  }
}

/* With no phase, output or input. */
static cc_list settings_alone(const build *b, unsigned needs) {
  cc_list command = start_command(b, needs);
  CC_EACH_OPTION(option, b->line) {
    if (option->group == CC_GROUP_SETTING) add_option(b, &command, option, needs);
  }
  return command;
}

/* With the one input `only`, or with all if that is NULL. */
static cc_list whole_command(const build *b, unsigned needs, const cc_option *only) {
  cc_list command = start_command(b, needs);
  CC_EACH_OPTION(option, b->line) {
    if (option->id != CC_INPUT || !only || option == only) add_option(b, &command, option, needs);
  }
  return command;
}

static const char *with_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(basename(path), '.');
  return cc_format("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, suffix);
}

/* The names that nvcc would have used, had the object not been a temporary one. */
static void name_dependencies(const cc_command_line *line, cc_list *command, const char *source) {
  if (!cc_find_option(line, CC_OPT_GENERATE_DEPENDENCIES_WITH_COMPILE) &&
      !cc_find_option(line, CC_OPT_GENERATE_NONSYSTEM_DEPENDENCIES_WITH_COMPILE)) {
    return;
  }
  const cc_option *output = cc_find_option(line, CC_OPT_OUTPUT_FILE);
  const char *target = output ? output->value : with_suffix(basename(source), ".o");
  if (!cc_find_option(line, CC_OPT_DEPENDENCY_OUTPUT))
    cc_add(command, cc_format("-MF=%s", with_suffix(target, ".d")));
  if (!cc_find_option(line, CC_OPT_DEPENDENCY_TARGET_NAME))
    cc_add(command, cc_format("-MT=%s", target));
}

static const char *compile_object(const build *b, const cc_option *source, unsigned needs) {
  const char *object = cc_temporary_path(cc_format("%s.o", basename(source->value)));
  cc_list command = settings_alone(b, needs);
  CC_EACH_OPTION(option, b->line) {
    const bool names_result = option->id == CC_OPT_OUTPUT_FILE ||
                              option->id == CC_OPT_OUTPUT_DIRECTORY ||
                              option->id == CC_OPT_RUN_ARGS;
    if (option->group == CC_GROUP_OUTPUT && !names_result) cc_add_all(&command, option->words);
  }
  name_dependencies(b->line, &command, source->value);
  cc_add(&command, "-c");
  cc_add(&command, source->value);
  cc_add(&command, cc_format("-o=%s", object));
  cc_run(command);
  return object;
}

/* nvcc gives all files the same flags, so files whose needs differ get a run each. */
static _Noreturn void compile_apart(const build *b, const unsigned *needs) {
  const cc_command_line *line = b->line;
  const cc_option_id phase = cc_phase(line);
  if (phase == CC_OPT_LINK || phase == CC_OPT_RUN || phase == CC_OPT_LIB ||
      phase == CC_OPT_DEVICE_LINK) {
    cc_list link = start_command(b, 0);
    CC_EACH_OPTION(option, line) {
      if (cc_language_of(line, option)) {
        cc_add(&link, compile_object(b, option, needs[option - line->options]));
      } else if (option->id != CC_OPT_X) {
        add_option(b, &link, option, 0);
      }
    }
    cc_finish(link);
  }
  /* Several results cannot have one name: nvcc says so. */
  if (cc_find_option(line, CC_OPT_OUTPUT_FILE)) cc_finish(whole_command(b, 0, NULL));
  CC_EACH_OPTION(option, line) {
    if (option->id == CC_INPUT) cc_run(whole_command(b, needs[option - line->options], option));
  }
  exit(EXIT_SUCCESS);
}

static void compile(const char *nvcc, const cc_command_line *line) {
  static const char release[] = "release ";
  build b = {.line = line, .nvcc = nvcc};
  b.release = (int)strtol(ask(nvcc, "--version", release) + strlen(release), NULL, 10);
  b.targets = cc_choose_targets(line, cc_split(ask(nvcc, "--list-gpu-code", "sm_"), "\r\n"));

  unsigned *needs = cc_allocate(line->count * sizeof *needs), any = 0, all = ~0U;
  CC_EACH_OPTION(option, line) {
    /* CUDA 11 has texture references and an old CCCL. */
    if (b.release < 12 || !cc_language_of(line, option)) continue;
    const unsigned own = cc_needs_of(settings_alone(&b, 0), option->value);
    needs[option - line->options] = own;
    any |= own;
    all &= own;
  }
  if (any & ~all) compile_apart(&b, needs);
  cc_finish(whole_command(&b, any, NULL));
}

const cc_backend cc_cuda_backend = {
    .name = "cuda",
    .advice =
        "found no nvcc in PATH, CUDA_HOME or /usr/local/cuda: install the CUDA toolkit, or set "
        "CUDACOMPAT_NVCC",
    .find_compiler = find_nvcc,
    .compile = compile,
};
