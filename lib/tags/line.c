/* Finding a GPU's name inside a line from nvidia-smi, lspci, a cloud's catalogue or the like.
 *
 * Punctuation and foreign words cut the line into phrases, and all phrases that are names must
 * agree. Other vendors have an A40 and an M4 too, so where there is a foreign word, the name must
 * also be tied to NVIDIA or AMD. */
#include <string.h>

#include "match.h"
#include "words.h"

#define COLUMN_MARKS ",;|[]\t\r\n"

typedef char line_text[CUDACOMPAT_MAX_TAG_BYTES + 1];

static void copy(line_text to, const char *from, size_t length) {
  memcpy(to, from, length);
  to[length] = '\0';
}

static unsigned vendors_in(const char *text) {
  cc_words words;
  cc_split_words(text, &words);
  return words.vendors;
}

static bool has_model(const char *text) {
  cc_words words;
  cc_split_words(text, &words);
  return cc_has_model(&words);
}

/* Where a vGPU's profile begins: "-24q", "-24", or "-1-10cme" for a slice. NULL if there is none.
 */
static char *find_profile(char *name) {
  for (char *dash = strchr(name, '-'); dash; dash = strchr(dash + 1, '-')) {
    const char *size = dash + 1;
    if (strspn(size, DIGITS) == 1 && size[1] == '-') size += 2;
    const size_t digits = strspn(size, DIGITS);
    const char *end = size + digits;
    if (*end && strchr("abcq", *end)) end += strspn(end, DIGITS LETTERS);
    if (digits >= 1 && digits <= 3 && !strpbrk(end, DIGITS LETTERS)) return dash;
  }
  return NULL;
}

/* A vGPU is a product, then letters for its board, as in "v100dx", then a profile. */
static cc_matches match_vgpu(const char *name, unsigned vendors) {
  line_text product;
  copy(product, name, strlen(name));
  char *end = find_profile(product);
  cc_matches found = {0};
  if (!end) return found;
  do {
    *end = '\0';
    found = cc_match_name(product, vendors | 1U << CUDACOMPAT_NVIDIA);
  } while (!found.best.count && end > product && strchr(LETTERS, *--end));
  return found;
}

/* "DGX Spark GB10" is two names for one GPU. */
static cc_matches match_synonyms(const char *text, unsigned vendors) {
  for (const char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
    line_text first;
    copy(first, text, (size_t)(space - text));
    cc_matches both = cc_match_name(first, vendors);
    if (!both.best.count) continue;
    const cc_matches second = cc_match_name(space, vendors);
    cc_add_matches(&both, &second);
    if (second.best.count && !both.ambiguous) return both;
  }
  return (cc_matches){0};
}

/* Drivers report "MI250X/MI250" where they cannot tell. Each model must be a product. */
static cc_matches match_alternatives(const char *text, unsigned vendors) {
  cc_matches all = {0};
  for (const char *at = text; *at; at += *at == '/') {
    line_text part;
    copy(part, at, strcspn(at, "/"));
    at += strlen(part);
    if (!has_model(part)) continue;
    cc_matches one = cc_match_name(part, vendors);
    if (!one.best.count) one = match_vgpu(part, vendors);
    if (!one.best.count) one = match_synonyms(part, vendors);
    if (!one.best.count) return one;
    cc_add_matches(&all, &one);
  }
  return all;
}

/* A number, with or without a unit, or a performance state such as P4, which is no Tesla. */
static bool is_reading(const char *text) {
  cc_words words;
  cc_split_words(text, &words);
  if (words.vendors) return false;
  if (words.count == 2 && words.words[1].start + words.words[1].length == 2 && *words.text == 'p')
    return true;
  for (const cc_word *word = words.words; word < words.words + words.count; word++) {
    if (word->role != CC_DETAIL && strchr(LETTERS, words.text[word->start])) return false;
  }
  return true;
}

typedef struct reader {
  unsigned vendors;   /* that the whole line names */
  const char *start;  /* of the phrase being read */
  bool after_foreign; /* that phrase follows a foreign word */
  bool any_foreign;
  bool tied; /* a name is tied to its vendor */
  cc_matches found;
} reader;

/* Reads the phrase that stops at `end`. The next one starts at `next`. */
static void end_phrase(reader *line, const char *end, const char *next) {
  line_text phrase;
  copy(phrase, line->start, (size_t)(end - line->start));
  line->start = next;
  if (is_reading(phrase)) return;

  const unsigned own = vendors_in(phrase), vendors = own ? own : line->vendors;
  cc_matches found = match_alternatives(phrase, vendors);
  char *remark = strrchr(phrase, '(');
  if (!found.best.count && remark) {
    *remark = '\0';
    found = match_alternatives(phrase, vendors);
  }
  if (!found.best.count) return;
  cc_add_matches(&line->found, &found);
  line->tied |= own || (vendors && !line->after_foreign);
}

/* Whether a column or a label ends here. A colon inside a PCI address does not count. */
static bool ends_column(const char *at) {
  return strchr(COLUMN_MARKS "=\"", *at) || (strchr(": ", *at) && at[1] == ' ');
}

/* From here the column says which card or which slice, in characters that can look like a name. */
static bool begins_identifier(const char *token) {
  return !strcmp(token, "uuid") || !strcmp(token, "mig") || !strcmp(token, "rev") ||
         strspn(token, DIGITS "abcdef") >= 8;
}

/* Reads the letters and digits at `at`, and returns where to go on. */
static const char *read_token(reader *line, const char *at) {
  line_text token, before;
  copy(token, at, strspn(at, DIGITS LETTERS));
  copy(before, line->start, (size_t)(at - line->start));
  const char *end = at + strlen(token);
  if (begins_identifier(token)) {
    end = at + strcspn(at, COLUMN_MARKS);
    end_phrase(line, at, end);
  } else if (cc_is_foreign(token)) {
    end_phrase(line, at, end);
    line->any_foreign = line->after_foreign = true;
  } else if (vendors_in(token) && !vendors_in(before) && strpbrk(before, DIGITS)) {
    end_phrase(line, at, at); /* as in "8x NVIDIA H100" */
  } else if (!before[strspn(before, " ")] && *end == ' ' && strlen(token) <= 2 &&
             strspn(token, DIGITS) == strlen(token)) {
    line->start = end; /* the GPU's index */
  }
  return end;
}

cc_matches cc_match_line(const char *text) {
  line_text lower = "";
  for (size_t i = 0; text[i]; i++) lower[i] = cc_lower(text[i]);
  reader line = {.vendors = vendors_in(lower), .start = lower};
  const char *at = lower;
  while (*at) {
    if (strchr(DIGITS LETTERS, *at)) {
      at = read_token(&line, at);
    } else if (ends_column(at++)) {
      end_phrase(&line, at - 1, at);
      line.after_foreign = false;
    }
  }
  end_phrase(&line, at, at);
  return line.tied || !line.any_foreign ? line.found : (cc_matches){0};
}
