#include "words.h"

#include <obstack.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

/* An obstack exits with a message when memory runs out. */
static struct obstack *arena(void) {
  static struct obstack stack;
  if (!stack.chunk) obstack_init(&stack);
  return &stack;
}

void *cc_allocate(size_t bytes) {
  /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): obstack_alloc never gives NULL. */
  return memset(obstack_alloc(arena(), bytes), 0, bytes);
}

static char *format_list(const char *format, va_list arguments) {
  obstack_vprintf(arena(), format, arguments);
  obstack_1grow(arena(), '\0');
  return obstack_finish(arena());
}

char *cc_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = format_list(format, arguments);
  va_end(arguments);
  return text;
}

void cc_add(cc_list *list, const char *word) {
  /* The room doubles whenever the count reaches a power of two. */
  if ((list->count & (list->count - 1)) == 0) {
    const char **items = cc_allocate((2 * list->count + 2) * sizeof *items);
    for (size_t i = 0; i < list->count; i++) items[i] = list->items[i];
    list->items = items;
  }
  list->items[list->count++] = word;
}

void cc_add_all(cc_list *list, cc_list more) {
  for (size_t i = 0; i < more.count; i++) cc_add(list, more.items[i]);
}

bool cc_contains(cc_list list, const char *word) {
  CC_EACH(item, list) {
    if (strcmp(item, word) == 0) return true;
  }
  return false;
}

const char *cc_join(cc_list list, const char *separator) {
  for (size_t i = 0; i < list.count; i++) {
    obstack_printf(arena(), "%s%s", i ? separator : "", list.items[i]);
  }
  obstack_1grow(arena(), '\0');
  return obstack_finish(arena());
}

cc_list cc_split(const char *text, const char *separators) {
  cc_list pieces = {0};
  char *rest = cc_format("%s", text);
  for (const char *piece; (piece = strsep(&rest, separators));) {
    if (*piece) cc_add(&pieces, piece);
  }
  return pieces;
}

bool cc_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

void cc_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "cudacompat-nvcc: %s\n", format_list(format, arguments));
  va_end(arguments);
}

void cc_fatal(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  cc_note("error: %s", format_list(format, arguments));
  va_end(arguments);
  exit(EXIT_FAILURE);
}
