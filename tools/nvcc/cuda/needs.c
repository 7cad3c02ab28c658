#include "needs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../system.h"

enum { CXX17 = 201703, CCCL_3 = 3000000 };

/* The number that a macro stands for in the output of -dD, or 0. */
static long macro_value(const char *text, const char *name) {
  const char *definition = cc_format("\n#define %s ", name), *at = strstr(text, definition);
  return at ? strtol(at + strlen(definition), NULL, 10) : 0;
}

static bool in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

typedef struct token {
  const char *start, *end;
} token;

/* A name, a literal or one character; empty at the end. Directives are passed over. */
static token next_token(const char *at) {
  while (*(at += strspn(at, " \t\r\n")) == '#') at = strchrnul(at, '\n');
  const char *end = at + (*at != '\0');
  if (in_name(*at)) {
    while (in_name(*end)) end++;
  } else if (*at == '"' || *at == '\'') {
    while (*end && *end != '\n' && *end != *at) end += 1 + (*end == '\\' && end[1]);
    end += *end == *at;
  }
  return (token){at, end};
}

static bool is(token word, const char *text) {
  return *word.start == *text && (size_t)(word.end - word.start) == strlen(text) &&
         cc_starts_with(word.start, text);
}

/* Whether "<...> name" follows, as in a declaration and not in a comparison. */
static bool declares(const char *at) {
  const token open = next_token(at);
  if (!is(open, "<")) return false;
  const char *close = open.end + strcspn(open.end, ">;{}?&|");
  if (*close != '>') return false;
  const token name = next_token(close + 1 + strspn(close + 1, " &*"));
  return in_name(*name.start);
}

static bool is_any(token word, const char *const *texts) {
  while (*texts && !is(word, *texts)) texts++;
  return *texts;
}

#define IS_ANY(word, ...) is_any(word, (const char *const[]){__VA_ARGS__, NULL})

/* Whether the line marker before `at` names one of the headers that declare the runtime. */
static bool in_runtime_header(const char *text, const char *at) {
  while (at > text && !cc_starts_with(at, "\n# ")) at--;
  const char *marker = cc_format("%.*s", (int)strcspn(at + 1, "\n"), at + 1);
  return strstr(marker, "/cuda_runtime_api.h\"") || strstr(marker, "/cudacompat/polyfill/");
}

/* Whether the type that ends at `at` lets other code hand this file a struct that it filled: in an
 * extern variable, as a function's result, or through a parameter that can be written. */
static bool comes_from_elsewhere(token before, const char *at) {
  token next = next_token(at);
  bool is_indirect = false, is_const = is(before, "const");
  for (; IS_ANY(next, "const", "*", "&"); next = next_token(next.end)) {
    is_const |= is(next, "const") && !is_indirect;
    is_indirect |= !is(next, "const");
  }
  const token after = in_name(*next.start) ? next_token(next.end) : next;
  if (is(before, "extern")) return true;
  const bool may_be_filled =
      is(after, "(") || (is_indirect && !is_const && IS_ANY(after, ",", ")"));
  /* A function that the file defines is built with the polyfill too. */
  return may_be_filled && after.start[strcspn(after.start, ";{")] == ';';
}

static unsigned needs_by_name(const char *text) {
  bool declares_reference = false, own_template = false, binds = false;
  bool gets_properties = false, getter_is_restored = false, is_given_properties = false;
  token before = {"", ""};
  for (token word = next_token(text); *word.start; before = word, word = next_token(word.end)) {
    if (IS_ANY(word, "texture", "surface")) {
      own_template |= IS_ANY(before, "struct", "class", "using");
      declares_reference |= !IS_ANY(before, ".", ">", ":") && declares(word.end);
    }
    binds |= IS_ANY(word, "cudaBindTexture", "cudaBindTexture2D", "cudaBindTextureToArray",
                    "cudaBindSurfaceToArray", "cudaUnbindTexture", "textureReference",
                    "surfaceReference");
    gets_properties |= IS_ANY(word, "cudaGetDeviceProperties", "cudaGetDeviceProperties_v2") &&
                       !in_runtime_header(text, word.start);
    is_given_properties |= is(word, "cudaDeviceProp") && comes_from_elsewhere(before, word.end) &&
                           !in_runtime_header(text, word.start);
    getter_is_restored |= is(word, "cudacompat_bare_device_properties");
  }
  return (binds || (declares_reference && !own_template) ? CC_NEEDS_TEXTURE_REFERENCES : 0) |
         (gets_properties && getter_is_restored && !is_given_properties ? CC_FILLS_DEVICE_PROP : 0);
}

static const char *preprocess(cc_list command, const char *host_flags, const char *path) {
  cc_list probe = {0};
  cc_add_all(&probe, command);
  cc_add(&probe, "-E");
  cc_add(&probe, cc_format("-Xcompiler=%s", host_flags));
  cc_add(&probe, path);
  return cc_output_of(probe);
}

unsigned cc_needs_of(cc_list command, const char *path) {
  /* A pipe can be read only once. */
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return 0;

  /* The preprocessor carries on past CCCL's #error, and the real run reports any other. */
  const char *text = preprocess(command, "-dD", path);
  unsigned needs = needs_by_name(text);
  const long dialect = macro_value(text, "__cplusplus");
  if (dialect == 0 || dialect >= CXX17) return needs;

  /* nvcc -E shows the device's view, and the host's may include more. */
  if (!macro_value(text, "CCCL_VERSION") && macro_value(text, "__CUDA_ARCH__")) {
    text = preprocess(command, "-dD,-U__CUDA_ARCH__", path);
  }
  return macro_value(text, "CCCL_VERSION") >= CCCL_3 ? needs | CC_NEEDS_CXX17 : needs;
}
