#include "chevrons.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../system.h"

#define BLANKS " \t"

/* The end of three `bracket`s that start at `at`, or NULL. */
static char *past_three(char *at, char bracket) {
  for (int i = 0; i < 3; i++) {
    if (i) at += strspn(at, BLANKS);
    if (*at++ != bracket) return NULL;
  }
  return at;
}

/* Keeps the length, and so every column. Returns whether anything moved. */
static bool close_up(char *start, const char *end) {
  const size_t blanks = (size_t)(end - start) - 3;
  memset(start, *start, 3);
  memset(start + 3, ' ', blanks);
  return blanks;
}

static bool mend_launch(char *open) {
  char *configuration = past_three(open, '<');
  if (!configuration) return false;
  for (char *at = configuration; *at && *at != ';'; at++) {
    const char *end = past_three(at, '>');
    if (!end || end[strspn(end, BLANKS "\r\n\\")] != '(') continue;
    const bool opening = close_up(open, configuration);
    return close_up(at, end) || opening;
  }
  return false;
}

/* The last character of the comment, literal or word at `at`. */
static char *skip_token(char *at) {
  if (cc_starts_with(at, "//")) return strchrnul(at, '\n') - 1;
  if (cc_starts_with(at, "/*")) return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 1 : at;
  if (cc_starts_with(at, "operator")) { /* as in operator<< <T> */
    at += strlen("operator");
    return at + strspn(at, BLANKS "<") - 1;
  }
  if (*at != '"' && *at != '\'') return at;
  for (char *end = at + 1; *end && *end != '\n'; end++) {
    if (*end == *at) return end;
    if (*end == '\\' && end[1]) end++;
  }
  return at;
}

/* The file that the #include at `at` names, if it is in `own` or in `folders`. */
static const char *included_file(const char *at, const char *own, cc_list folders) {
  char quote, name[PATH_MAX];
  const char *line = cc_format("%.*s", (int)strcspn(at, "\n"), at);
  if (sscanf(line, "# include %c%4095[^\">]", &quote, name) != 2) return NULL;
  cc_list places = {0};
  if (quote == '"') cc_add(&places, cc_format("%.*s.", (int)(basename(own) - own), own));
  cc_add_all(&places, folders);
  CC_EACH(place, places) {
    const char *path = cc_format("%s/%s", place, name);
    if (access(path, R_OK) == 0) return path;
  }
  return NULL;
}

static const char *write_copy(const char *text) {
  const char *path = cc_temporary_path("mended");
  FILE *file = fopen(path, "w");
  if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
    cc_fatal("cannot write %s: %s", path, strerror(errno));
  }
  return path;
}

cc_list cc_mend_chevrons(const char *source, cc_list folders) {
  cc_list files = {0}, seen = {0}, flags = {0};
  cc_add(&files, source);
  for (size_t i = 0; i < files.count; i++) {
    const char *path = files.items[i];
    char real[PATH_MAX];
    if (!realpath(path, real) || cc_starts_with(real, "/dev/") || cc_contains(seen, real)) continue;
    cc_add(&seen, cc_format("%s", real));
    const char *original = cc_read_and_close(open(path, O_RDONLY | O_CLOEXEC));
    if (!original) continue;

    char *text = cc_format("%s", original);
    bool mended = false;
    for (char *at = text; *at; at = skip_token(at) + 1) {
      const char *header = *at == '#' ? included_file(at, path, folders) : NULL;
      if (header) cc_add(&files, header);
      if (*at == '<' && mend_launch(at)) mended = true;
    }
    if (!mended) continue;
    cc_add_all(&flags, cc_split("-Xclang -remap-file -Xclang", " "));
    cc_add(&flags, cc_format("%s;%s", path, write_copy(text)));
  }
  return flags;
}
