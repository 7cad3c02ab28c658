#include "quoting.h"

#include <string.h>

#define BLANKS " \t\r\n"

typedef struct syntax {
  const char *separators;
  bool escapes;     /* a backslash protects the next character, and goes */
  bool keep_quotes; /* they protect separators in any case */
} syntax;

/* `source` names the text if an open quote is an error. Otherwise that is left to the compiler. */
static cc_list split(const char *text, syntax rules, const char *source) {
  cc_list words = {0};
  char *end = cc_allocate(strlen(text) + 1);
  bool quoted = false;
  while (*(text += strspn(text, rules.separators))) {
    cc_add(&words, end);
    for (; *text && (quoted || !strchr(rules.separators, *text)); text++) {
      const bool escaped = rules.escapes && *text == '\\' && text[1];
      text += escaped;
      const bool quote = *text == '"' && !escaped;
      quoted ^= quote;
      if (!quote || rules.keep_quotes) *end++ = *text;
    }
    end++;
  }
  if (quoted && source) cc_fatal("%s has a quote that is not closed", source);
  return words;
}

/* nvcc drops quotes after it has undone the escapes, so one survives only as \\". */
static const char *without_bare_quotes(const char *word) {
  char *bare = cc_allocate(strlen(word) + 1), *end = bare;
  for (const char *at = word; *at; at++) {
    if (*at != '"' || (at > word && at[-1] == '\\')) *end++ = *at;
  }
  return bare;
}

cc_list cc_split_options_file(const char *text, const char *path) {
  cc_list words = split(text, (syntax){BLANKS, .escapes = true, .keep_quotes = true}, path);
  for (size_t i = 0; i < words.count; i++) words.items[i] = without_bare_quotes(words.items[i]);
  return words;
}

cc_list cc_split_variable(const char *text, const char *name) {
  return split(text, (syntax){BLANKS, .keep_quotes = true}, name);
}

cc_list cc_split_names(const char *value) {
  return split(value, (syntax){.separators = ","}, NULL);
}

cc_list cc_split_texts(const char *value) {
  return split(value, (syntax){",", .escapes = true, .keep_quotes = true}, NULL);
}

const char *cc_shell_quoted(const char *word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (*word && !word[strspn(word, plain)]) return word;
  cc_list pieces = {0};
  for (char *rest = cc_format("%s", word); rest;) cc_add(&pieces, strsep(&rest, "'"));
  return cc_format("'%s'", cc_join(pieces, "'\\''"));
}
