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

static bool uses_texture_references(const char *text) {
  bool declared = false, own_template = false;
  for (token before = {"", ""}, word = next_token(text); *word.start;
       before = word, word = next_token(word.end)) {
    if (is(word, "texture") || is(word, "surface")) {
      own_template |= is(before, "struct") || is(before, "class") || is(before, "using");
      declared |= !strchr(".>:", *before.start) && declares(word.end);
    } else if (is(word, "cudaBindTexture") || is(word, "cudaBindTexture2D") ||
               is(word, "cudaBindTextureToArray") || is(word, "cudaBindSurfaceToArray") ||
               is(word, "cudaUnbindTexture") || is(word, "textureReference") ||
               is(word, "surfaceReference")) {
      return true;
    }
  }
  return declared && !own_template;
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
  unsigned needs = uses_texture_references(text) ? CC_NEEDS_TEXTURE_REFERENCES : 0;
  const long dialect = macro_value(text, "__cplusplus");
  if (dialect == 0 || dialect >= CXX17) return needs;

  /* nvcc -E shows the device's view, and the host's may include more. */
  if (!macro_value(text, "CCCL_VERSION") && macro_value(text, "__CUDA_ARCH__")) {
    text = preprocess(command, "-dD,-U__CUDA_ARCH__", path);
  }
  return macro_value(text, "CCCL_VERSION") >= CCCL_3 ? needs | CC_NEEDS_CXX17 : needs;
}
