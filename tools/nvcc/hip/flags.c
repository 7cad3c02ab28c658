#include "flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../quoting.h"

/* The overlay's own default, which has every intrinsic that AMD can do and nothing else. */
enum { LOWEST_CUDA_ARCH = 610 };

void cc_refuse(const cc_option *option, const char *reason) {
  cc_fatal("cannot honour '%s' on AMD: %s", cc_join(option->words, " "), reason);
}

static void add_words(cc_list *list, const char *words) { cc_add_all(list, cc_split(words, " ")); }

static bool starts_with_any(const char *word, const char *prefixes) {
  const cc_list list = cc_split(prefixes, " ");
  CC_EACH(prefix, list) {
    if (cc_starts_with(word, prefix)) return true;
  }
  return false;
}

static void add_for_side(cc_hip_flags *flags, const char *side, const char *word) {
  cc_add(&flags->device, cc_format("-Xarch_%s", side));
  cc_add(&flags->device, word);
}

static void add_host_only(cc_hip_flags *flags, const char *word) {
  cc_add(&flags->host, word);
  if (cc_starts_with(word, "-O")) {
    flags->optimises_host = strcmp(word, "-O0") != 0;
  } else {
    add_for_side(flags, "host", word);
  }
}

static void add_compiler_option(cc_hip_flags *flags, const char *word) {
  if (cc_starts_with(word, "-std=")) {
    flags->dialect = word;
    return;
  }
  if (strcmp(word, "-m64") == 0) return;
  cc_add(&flags->link, word);
  if (starts_with_any(word,
                      "-O -m -g -pg -ffast-math -ffinite-math -funsafe-math -fassociative "
                      "-freciprocal -ffp-contract -fsanitize -fstack-protector -flto")) {
    add_host_only(flags, word);
  } else if (!starts_with_any(word, "-Wl, -l -L -rdynamic -shared -static")) {
    cc_add(&flags->source, word);
  }
}

static void add_linker_option(cc_hip_flags *flags, const char *word) {
  cc_add(&flags->link, "-Xlinker");
  cc_add(&flags->link, word);
}

/* nvcc gives each of these values to a shell, which splits it. */
static cc_list words_of(const cc_option *option) {
  cc_list words = {0};
  CC_EACH(value, option->values) {
    cc_add_all(&words, cc_split_options_file(value, option->words.items[0]));
  }
  return words;
}

static bool is_true(const cc_option *option) {
  if (strcmp(option->value, "true") == 0 || strcmp(option->value, "1") == 0) return true;
  if (strcmp(option->value, "false") == 0 || strcmp(option->value, "0") == 0) return false;
  cc_fatal("'%s' needs true or false", cc_join(option->words, " "));
}

static bool setting(const cc_command_line *line, cc_option_id id, bool otherwise) {
  const cc_option *option = cc_find_option(line, id);
  return option ? is_true(option) : otherwise;
}

/* Not -ffast-math: nvcc's fast math keeps NaN, infinities and the order of sums. */
static void add_arithmetic(cc_hip_flags *flags, const cc_command_line *line) {
  const bool fast = cc_find_option(line, CC_OPT_USE_FAST_MATH);
  if (setting(line, CC_OPT_FTZ, fast)) cc_add(&flags->device, "-fgpu-flush-denormals-to-zero");
  if (!setting(line, CC_OPT_FMAD, true)) add_for_side(flags, "device", "-ffp-contract=off");
  if (!setting(line, CC_OPT_PREC_DIV, !fast) && !setting(line, CC_OPT_PREC_SQRT, !fast)) {
    cc_add(&flags->device, "-fno-hip-fp32-correctly-rounded-divide-sqrt");
  }
}

/* A project may leave a kernel empty below the architectures that it builds for, so __CUDA_ARCH__
 * is the lowest of them. */
static int cuda_arch(const cc_command_line *line) {
  int lowest = 0;
  CC_EACH_OPTION(option, line) {
    if (option->group != CC_GROUP_ARCHITECTURE) continue;
    if (strstr(option->value, "gfx")) cc_refuse(option, "name AMD GPUs in CUDACOMPAT_GPU");
    for (const char *at = option->value; (at = strchr(at, '_')); at++) {
      const int arch = isdigit((unsigned char)at[1]) ? 10 * (int)strtol(at + 1, NULL, 10) : 0;
      if (arch && (!lowest || arch < lowest)) lowest = arch;
    }
  }
  return lowest;
}

/* A Makefile's -I for NVIDIA's toolkit would hide the overlay. */
static bool is_nvidias(const char *folder) {
  return access(cc_format("%s/cuda_runtime.h", folder), F_OK) == 0 &&
         access(cc_format("%s/crt/host_defines.h", folder), F_OK) == 0;
}

static void add_folders(cc_hip_flags *flags, const cc_option *option, const char *flag) {
  CC_EACH(folder, option->values) {
    if (is_nvidias(folder)) continue;
    cc_add(&flags->source, flag);
    cc_add(&flags->source, folder);
    cc_add(&flags->folders, folder);
  }
}

static void use_per_thread_streams(cc_hip_flags *flags) {
  cc_add(&flags->source, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  cc_add(&flags->device, "-fgpu-default-stream=per-thread");
}

static void add_setting(cc_hip_flags *flags, const cc_command_line *line, const cc_option *option) {
  switch (option->id) {
    case CC_OPT_DEFINE_MACRO:
      CC_EACH(macro, option->values) {
        if (cc_starts_with(macro, "CUDA_API_PER_THREAD_DEFAULT_STREAM")) {
          use_per_thread_streams(flags);
        } else {
          cc_add(&flags->source, cc_format("-D%s", macro));
        }
      }
      return;
    case CC_OPT_UNDEFINE_MACRO:
      CC_EACH(macro, option->values) { cc_add(&flags->source, cc_format("-U%s", macro)); }
      return;
    case CC_OPT_INCLUDE_PATH:
      add_folders(flags, option, "-I");
      return;
    case CC_OPT_SYSTEM_INCLUDE:
      add_folders(flags, option, "-isystem");
      return;
    case CC_OPT_PRE_INCLUDE:
      CC_EACH(file, option->values) {
        cc_add(&flags->source, "-include");
        cc_add(&flags->source, file);
      }
      return;
    case CC_OPT_STD:
      flags->dialect = cc_format("-std=%s", option->value);
      return;
    case CC_OPT_OPTIMIZE:
      add_host_only(flags, cc_format("-O%s", option->value));
      return;
    case CC_OPT_DEBUG:
      add_host_only(flags, "-g");
      return;
    case CC_OPT_DEVICE_DEBUG:
      add_for_side(flags, "device", "-g");
      return;
    case CC_OPT_GENERATE_LINE_INFO:
      add_for_side(flags, "device", "-gline-tables-only");
      return;
    case CC_OPT_PROFILE:
      add_compiler_option(flags, "-pg");
      return;
    case CC_OPT_NO_EXCEPTIONS:
      cc_add(&flags->source, "-fno-exceptions");
      return;
    case CC_OPT_FTEMPLATE_DEPTH:
      cc_add(&flags->source, cc_format("-ftemplate-depth=%s", option->value));
      return;
    case CC_OPT_DISABLE_WARNINGS:
      cc_add(&flags->source, "-w");
      return;
    case CC_OPT_WNO_DEPRECATED_DECLARATIONS:
      cc_add(&flags->source, "-Wno-deprecated-declarations");
      return;
    case CC_OPT_WREORDER:
      cc_add(&flags->device, "-Wreorder");
      return;
    case CC_OPT_WERROR:
      if (cc_contains(option->values, "all-warnings")) cc_add(&flags->device, "-Werror");
      if (cc_contains(option->values, "reorder")) cc_add(&flags->device, "-Werror=reorder");
      if (cc_contains(option->values, "deprecated-declarations")) {
        cc_add(&flags->device, "-Werror=deprecated-declarations");
      }
      return;
    case CC_OPT_KEEP:
    case CC_OPT_SAVE_TEMPS:
      cc_add(&flags->device, "-save-temps");
      return;
    case CC_OPT_RESOURCE_USAGE:
      cc_add(&flags->device, "-Rpass-analysis=kernel-resource-usage");
      return;
    case CC_OPT_DEFAULT_STREAM:
      if (strcmp(option->value, "per-thread") == 0) {
        use_per_thread_streams(flags);
      } else if (strcmp(option->value, "legacy") != 0 && strcmp(option->value, "null") != 0) {
        cc_refuse(option, "the streams are legacy and per-thread");
      }
      return;
    case CC_OPT_MACHINE:
      if (strcmp(option->value, "64") != 0) cc_refuse(option, "HIP is 64-bit only");
      return;
    case CC_OPT_SHARED:
      cc_add(&flags->link, "-shared");
      return;
    case CC_OPT_LIBRARY_PATH:
      CC_EACH(folder, option->values) { cc_add(&flags->link, cc_format("-L%s", folder)); }
      return;
    case CC_OPT_COMPILER_OPTIONS:
    case CC_OPT_LINKER_OPTIONS: {
      const cc_list words = words_of(option);
      CC_EACH(word, words) {
        (option->id == CC_OPT_LINKER_OPTIONS ? add_linker_option : add_compiler_option)(flags,
                                                                                        word);
      }
      return;
    }
    case CC_OPT_PTXAS_OPTIONS: {
      const cc_list words = words_of(option);
      CC_EACH(word, words) {
        if (strstr(word, "fmad") || (strstr(word, "lcm=c") && !strstr(word, "lcm=ca"))) {
          cc_refuse(option, "it changes what a kernel computes or sees, and there is no ptxas");
        }
      }
      return;
    }
    case CC_UNKNOWN:
      if (!cc_find_option(line, CC_OPT_FORWARD_UNKNOWN_TO_HOST_COMPILER) &&
          !cc_find_option(line, CC_OPT_FORWARD_UNKNOWN_OPTS)) {
        cc_fatal("unknown option '%s'", option->value);
      }
      add_compiler_option(flags, option->value);
      return;

    /* Read elsewhere. */
    case CC_INPUT:
    case CC_OPT_ARCHIVER_BINARY:
    case CC_OPT_COMPILER_BINDIR:
    case CC_OPT_DEPENDENCY_OUTPUT:
    case CC_OPT_DEPENDENCY_TARGET_NAME:
    case CC_OPT_FMAD:
    case CC_OPT_FORWARD_UNKNOWN_OPTS:
    case CC_OPT_FORWARD_UNKNOWN_TO_HOST_COMPILER:
    case CC_OPT_FTZ:
    case CC_OPT_GENERATE_DEPENDENCIES_WITH_COMPILE:
    case CC_OPT_GENERATE_DEPENDENCY_TARGETS:
    case CC_OPT_GENERATE_NONSYSTEM_DEPENDENCIES_WITH_COMPILE:
    case CC_OPT_LIBRARY:
    case CC_OPT_NO_DEVICE_LINK:
    case CC_OPT_OUTPUT_DIRECTORY:
    case CC_OPT_OUTPUT_FILE:
    case CC_OPT_PREC_DIV:
    case CC_OPT_PREC_SQRT:
    case CC_OPT_RELOCATABLE_DEVICE_CODE:
    case CC_OPT_RUN_ARGS:
    case CC_OPT_USE_FAST_MATH:
    case CC_OPT_VERBOSE:
    case CC_OPT_X:
    /* What clang does anyway. */
    case CC_OPT_ALLOW_UNSUPPORTED_COMPILER:
    case CC_OPT_CUDADEVRT:
    case CC_OPT_CUDART:
    case CC_OPT_DEVICE_ENTITY_HAS_HIDDEN_VISIBILITY:
    case CC_OPT_DOPT:
    case CC_OPT_EXPT_EXTENDED_LAMBDA:
    case CC_OPT_EXPT_RELAXED_CONSTEXPR:
    case CC_OPT_EXTENDED_LAMBDA:
    case CC_OPT_M64:
    case CC_OPT_STATIC_GLOBAL_TEMPLATE_STUB:
    /* Tuning and diagnostics, which change no result. */
    case CC_OPT_BRIEF_DIAGNOSTICS:
    case CC_OPT_COMPRESS_MODE:
    case CC_OPT_CUDAFE_OPTIONS:
    case CC_OPT_DIAG_SUPPRESS:
    case CC_OPT_DIAG_WARN:
    case CC_OPT_DISPLAY_ERROR_NUMBER:
    case CC_OPT_DLINK_TIME_OPT:
    case CC_OPT_EXTRA_DEVICE_VECTORIZATION:
    case CC_OPT_FATBIN_OPTIONS:
    case CC_OPT_FORWARD_UNKNOWN_TO_HOST_LINKER:
    case CC_OPT_FTEMPLATE_BACKTRACE_LIMIT:
    case CC_OPT_JUMP_TABLE_DENSITY:
    case CC_OPT_LTO:
    case CC_OPT_MAXRREGCOUNT:
    case CC_OPT_NO_COMPRESS:
    case CC_OPT_NO_DISPLAY_ERROR_NUMBER:
    case CC_OPT_NVLINK_OPTIONS:
    case CC_OPT_OFAST_COMPILE:
    case CC_OPT_RESTRICT:
    case CC_OPT_SOURCE_IN_PTX:
    case CC_OPT_SPLIT_COMPILE:
    case CC_OPT_SPLIT_COMPILE_EXTENDED:
    case CC_OPT_THREADS:
    case CC_OPT_WDEFAULT_STREAM_LAUNCH:
    case CC_OPT_WEXT_LAMBDA_CAPTURES_THIS:
    case CC_OPT_WMISSING_LAUNCH_BOUNDS:
    case CC_OPT_WNO_DEPRECATED_GPU_TARGETS:
      return;
    default:
      if (option->group == CC_GROUP_PHASE || option->group == CC_GROUP_ARCHITECTURE) return;
      cc_refuse(option, "clang has nothing like it");
  }
}

cc_hip_flags cc_translate_flags(const cc_command_line *line) {
  cc_hip_flags flags = {.relocatable = cc_phase(line) == CC_OPT_DEVICE_C ||
                                       setting(line, CC_OPT_RELOCATABLE_DEVICE_CODE, false)};
  /* Errors to clang, which nvcc and gcc let pass. */
  add_words(&flags.device,
            "-Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal "
            "-Wno-unknown-warning-option -Wno-ignored-optimization-argument -Wno-pass-failed");
  /* A lane may pass a value that it has not set, on the way to a shuffle that does not read it. */
  add_words(&flags.device, "-Xclang -no-enable-noundef-analysis");
  CC_EACH_OPTION(option, line) { add_setting(&flags, line, option); }
  /* nvcc always optimises device code. The only other level that clang 15 takes for the host is 0.
   */
  cc_add(&flags.device, "-O3");
  if (!flags.optimises_host) add_for_side(&flags, "host", "-O0");
  add_arithmetic(&flags, line);
  if (flags.relocatable) cc_add(&flags.device, "-fgpu-rdc");

  const int arch = cuda_arch(line);
  if (arch > LOWEST_CUDA_ARCH && !strstr(cc_join(flags.source, " "), "CUDACOMPAT_HIP_CUDA_ARCH")) {
    cc_add(&flags.source, cc_format("-DCUDACOMPAT_HIP_CUDA_ARCH=%d", arch));
  }
  /* HIP's headers need C++11. */
  if (flags.dialect && (strstr(flags.dialect, "++98") || strstr(flags.dialect, "++03"))) {
    flags.dialect = "-std=gnu++11";
  }
  return flags;
}

const char *cc_translate_library(const char *name) {
  if (strcmp(name, "cuda") == 0 || starts_with_any(name, "cudart cudadevrt culibos")) return NULL;
  if (starts_with_any(name,
                      "cublas cufft curand cusparse cusolver cudnn cupti nccl nvrtc nvJitLink "
                      "nvToolsExt nvidia-ml nvjpeg npp")) {
    cc_note("-l%s is NVIDIA's, and is left out: a call into it will not link", name);
    return NULL;
  }
  /* clang's code calls its own OpenMP runtime, which serves gcc's too. */
  return strcmp(name, "gomp") == 0 ? "-fopenmp" : cc_format("-l%s", name);
}
