/* The HIP backend: ROCm's clang with the overlay headers, and the host compiler for C and C++. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../backend.h"
#include "../system.h"
#include "chevrons.h"
#include "device_link.h"
#include "flags.h"
#include "toolchain.h"

typedef struct build {
  const cc_command_line *line;
  const char *hipcc;
  cc_hip_toolchain toolchain;
  cc_hip_flags flags;
  cc_list gpus; /* found when first needed */
} build;

static const char *value_of(const build *b, cc_option_id id) {
  const cc_option *option = cc_find_option(b->line, id);
  return option ? option->value : NULL;
}

static const char *output_path(const build *b, const char *otherwise) {
  const char *name = value_of(b, CC_OPT_OUTPUT_FILE),
             *folder = value_of(b, CC_OPT_OUTPUT_DIRECTORY);
  if (name) return name;
  return folder ? cc_format("%s/%s", folder, otherwise) : otherwise;
}

static const char *with_suffix(const char *path, const char *suffix) {
  const char *name = basename(path), *dot = strrchr(name, '.');
  return cc_format("%.*s.%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name, suffix);
}

static void add_pair(cc_list *command, const char *flag, const char *value) {
  if (!value) return;
  cc_add(command, flag);
  cc_add(command, value);
}

/* -ccbin names the compiler or its folder. */
static const char *host_compiler(const build *b) {
  const char *given = value_of(b, CC_OPT_COMPILER_BINDIR);
  struct stat file;
  if (!given) return "gcc";
  return stat(given, &file) == 0 && S_ISDIR(file.st_mode) ? cc_format("%s/gcc", given) : given;
}

/* All but the phase and the output. */
static cc_list compile_command(build *b, const cc_option *source) {
  const cc_language language = cc_language_of(b->line, source);
  const char *overlay = cc_format("%s/cudacompat/overlay", cc_include_directory());
  const char *dialect = b->flags.dialect;
  cc_list command = {0};
  if (language == CC_CUDA) {
    if (!b->gpus.count) b->gpus = cc_offload_flags(b->hipcc);
    cc_add_all(&command, b->toolchain.clang);
    cc_add_all(&command, b->gpus);
    cc_add_all(&command, b->flags.device);
    cc_add_all(&command, cc_mend_chevrons(source->value, b->flags.folders));
    add_pair(&command, "-include", cc_format("%s/implicit.h", overlay));
    if (!dialect || !strstr(dialect, "++")) dialect = "-std=gnu++17";
  } else {
    cc_add(&command, host_compiler(b));
    cc_add_all(&command, b->flags.host);
  }
  if (dialect && (language == CC_C) == !strstr(dialect, "++")) cc_add(&command, dialect);
  cc_add_all(&command, b->flags.source);
  /* After the project's own folders, where nvcc puts CUDA's. */
  add_pair(&command, "-I", overlay);
  cc_add_all(&command, b->toolchain.headers);
  add_pair(&command, "-x", language == CC_CUDA ? "hip" : language == CC_C ? "c" : "c++");
  cc_add(&command, source->value);
  return command;
}

static void add_dependency_names(const build *b, cc_list *command) {
  add_pair(command, "-MF", value_of(b, CC_OPT_DEPENDENCY_OUTPUT));
  add_pair(command, "-MT", value_of(b, CC_OPT_DEPENDENCY_TARGET_NAME));
  if (cc_find_option(b->line, CC_OPT_GENERATE_DEPENDENCY_TARGETS)) cc_add(command, "-MP");
}

static void compile_object(build *b, const cc_option *source, const char *phase,
                           const char *object) {
  cc_list command = compile_command(b, source);
  cc_add_all(&command, cc_split(phase, " "));
  add_pair(&command, "-o", object);
  const bool all = cc_find_option(b->line, CC_OPT_GENERATE_DEPENDENCIES_WITH_COMPILE);
  if (all || cc_find_option(b->line, CC_OPT_GENERATE_NONSYSTEM_DEPENDENCIES_WITH_COMPILE)) {
    cc_add(&command, all ? "-MD" : "-MMD");
    add_dependency_names(b, &command);
  }
  cc_run(command);
}

static void preprocess(build *b, const cc_option *source, const char *phase) {
  cc_list command = compile_command(b, source);
  if (cc_language_of(b->line, source) == CC_CUDA) cc_add(&command, "--cuda-host-only");
  cc_add(&command, phase);
  if (strcmp(phase, "-E") != 0) {
    add_dependency_names(b, &command);
    const char *folder = value_of(b, CC_OPT_OUTPUT_DIRECTORY);
    if (folder && !value_of(b, CC_OPT_DEPENDENCY_TARGET_NAME)) {
      add_pair(&command, "-MT", cc_format("%s/%s", folder, with_suffix(source->value, "o")));
    }
  }
  add_pair(&command, "-o", value_of(b, CC_OPT_OUTPUT_FILE));
  cc_run(command);
}

/* The phases that give one result for each source. */
static void translate(build *b, const cc_option *source, cc_option_id phase) {
  if (!cc_language_of(b->line, source)) cc_fatal("%s is no source file", source->value);
  if (phase == CC_OPT_PREPROCESS) {
    preprocess(b, source, "-E");
  } else if (phase == CC_OPT_GENERATE_DEPENDENCIES) {
    preprocess(b, source, "-M");
  } else if (phase == CC_OPT_GENERATE_NONSYSTEM_DEPENDENCIES) {
    preprocess(b, source, "-MM");
  } else if (phase == CC_OPT_CUBIN || phase == CC_OPT_FATBIN) {
    const char *name = with_suffix(source->value, phase == CC_OPT_CUBIN ? "cubin" : "fatbin");
    compile_object(b, source, "-c --cuda-device-only", output_path(b, name));
  } else {
    compile_object(b, source, "-c", output_path(b, with_suffix(source->value, "o")));
  }
}

static const char *static_library(const build *b, const char *name) {
  CC_EACH(flag, b->flags.link) {
    if (!cc_starts_with(flag, "-L")) continue;
    const char *path = cc_format("%s/lib%s.a", flag + 2, name);
    if (access(path, R_OK) == 0) return path;
  }
  return NULL;
}

/* The phases that make one result of all the inputs. */
static _Noreturn void combine(build *b, cc_option_id phase) {
  cc_list objects = {0}, libraries = {0}, searched = {0};
  CC_EACH_OPTION(option, b->line) {
    if (cc_language_of(b->line, option)) {
      const char *object = cc_temporary_path(with_suffix(option->value, "o"));
      compile_object(b, option, "-c", object);
      cc_add(&objects, object);
    } else if (option->id == CC_INPUT) {
      cc_add(&objects, option->value);
    } else if (option->id == CC_OPT_LIBRARY) {
      CC_EACH(name, option->values) {
        const char *flag = cc_translate_library(name);
        if (flag) cc_add(&libraries, flag);
        if (flag && static_library(b, name)) cc_add(&searched, static_library(b, name));
      }
    }
  }
  cc_list command = {0};
  if (phase == CC_OPT_LIB) {
    const char *archiver = value_of(b, CC_OPT_ARCHIVER_BINARY), *archive = output_path(b, "a.a");
    unlink(archive);
    cc_add(&command, archiver ? archiver : "ar");
    add_pair(&command, "qcs", archive);
    cc_add_all(&command, objects);
    cc_finish(command);
  }

  cc_add_all(&searched, objects);
  const cc_list relocatable = cc_relocatable_objects(searched);
  if (phase == CC_OPT_DEVICE_LINK) {
    cc_link_devices(b->toolchain.clang, relocatable, output_path(b, "a_dlink.o"));
    exit(EXIT_SUCCESS);
  }
  const char *program = output_path(b, "a.out");
  cc_add_all(&command, b->toolchain.clang);
  add_pair(&command, "-o", program);
  if (relocatable.count && !cc_find_option(b->line, CC_OPT_NO_DEVICE_LINK)) {
    const char *device_code = cc_temporary_path("device.o");
    cc_link_devices(b->toolchain.clang, relocatable, device_code);
    cc_add(&command, device_code);
  }
  /* As with nvcc, objects and libraries may come in any order. */
  cc_add(&command, "-Wl,--start-group");
  cc_add_all(&command, objects);
  cc_add_all(&command, b->flags.link);
  cc_add_all(&command, libraries);
  cc_add(&command, "-Wl,--end-group");
  cc_add_all(&command, b->toolchain.runtime);
  if (phase != CC_OPT_RUN) cc_finish(command);

  cc_run(command);
  cc_list run = {0};
  cc_add(&run, strchr(program, '/') ? program : cc_format("./%s", program));
  CC_EACH_OPTION(option, b->line) {
    if (option->id == CC_OPT_RUN_ARGS) cc_add_all(&run, option->values);
  }
  cc_finish(run);
}

/* Makefiles read the release from the last line. It is the overlay's CUDART_VERSION. */
static _Noreturn void describe(const char *hipcc) {
  printf(
      "cudacompat-nvcc: nvcc's command line for AMD GPUs, through %s; see man cudacompat-nvcc\n"
      "Cuda compilation tools, release 11.7, V11.7.0\n",
      hipcc);
  exit(EXIT_SUCCESS);
}

static void compile(const char *hipcc, const cc_command_line *line) {
  if (cc_find_option(line, CC_OPT_VERSION) || cc_find_option(line, CC_OPT_HELP)) describe(hipcc);
  if (cc_find_option(line, CC_OPT_VERBOSE)) setenv("CUDACOMPAT_VERBOSE", "1", true);
  const cc_option_id phase = cc_phase(line);
  if (phase == CC_OPT_PTX || phase == CC_OPT_CUDA || phase == CC_OPT_LTOIR ||
      phase == CC_OPT_OPTIX_IR) {
    cc_refuse(cc_find_option(line, phase), "only NVIDIA's tools read that; -cubin gives a module");
  }
  build b = {.line = line, .hipcc = hipcc, .flags = cc_translate_flags(line)};

  size_t inputs = 0;
  CC_EACH_OPTION(option, line) { inputs += option->id == CC_INPUT; }
  if (!inputs) cc_fatal("no input files");
  b.toolchain = cc_ask_hipcc(hipcc);
  if (phase == CC_OPT_LINK || phase == CC_OPT_RUN || phase == CC_OPT_LIB ||
      phase == CC_OPT_DEVICE_LINK) {
    combine(&b, phase);
  }
  if (inputs > 1 && value_of(&b, CC_OPT_OUTPUT_FILE)) {
    cc_fatal("-o names one result, but there is one for each of %zu inputs", inputs);
  }
  CC_EACH_OPTION(option, line) {
    if (option->id == CC_INPUT) translate(&b, option, phase);
  }
  exit(EXIT_SUCCESS);
}

const cc_backend cc_hip_backend = {
    .name = "hip",
    .advice =
        "found no hipcc in PATH, ROCM_PATH or /opt/rocm: install ROCm, or set CUDACOMPAT_HIPCC",
    .find_compiler = cc_find_hipcc,
    .compile = compile,
};
