/* Strings and lists of them. The program is short-lived, so all live until it ends. */
#ifndef CC_NVCC_WORDS_H
#define CC_NVCC_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* `items` ends in NULL once it has any, as an argv does. {0} is empty. */
typedef struct cc_list {
  const char **items;
  size_t count;
} cc_list;

#define CC_EACH(word, list)                                                                      \
  for (const char *const *word##_at = (list).items, *(word); word##_at && ((word) = *word##_at); \
       word##_at++)

void *cc_allocate(size_t bytes) __attribute__((returns_nonnull));

char *cc_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

void cc_add(cc_list *list, const char *word);
void cc_add_all(cc_list *list, cc_list more);
bool cc_contains(cc_list list, const char *word);
const char *cc_join(cc_list list, const char *separator);

/* The pieces between any of `separators`, without the empty ones. */
cc_list cc_split(const char *text, const char *separators);

bool cc_starts_with(const char *text, const char *prefix);

/* Prints one line to stderr, after the program's name. */
void cc_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, and exits with status 1. */
_Noreturn void cc_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
