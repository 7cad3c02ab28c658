/* The products that a name means. */
#include "match.h"

#include <limits.h>
#include <string.h>

#include "words.h"

enum { NO_MATCH = INT_MAX / 2 };

void cc_offer(cc_ranking *best, cc_product product, int cost) {
  if (best->count == CC_MOST_CANDIDATES && cost >= best->costs[best->count - 1]) return;
  if (best->count < CC_MOST_CANDIDATES) best->count++;
  int at = best->count - 1;
  for (; at > 0 && best->costs[at - 1] > cost; at--) {
    best->entries[at] = best->entries[at - 1];
    best->costs[at] = best->costs[at - 1];
  }
  best->entries[at] = product;
  best->costs[at] = cost;
}

void cc_add_matches(cc_matches *all, const cc_matches *more) {
  for (int i = 0; i < more->best.count; i++) cc_offer(&all->best, more->best.entries[i], 0);
  all->ambiguous |= more->ambiguous ||
                    (more->best.count && more->best.entries[0].arch != all->best.entries[0].arch);
}

static bool word_is(const cc_words *words, int i, const char *text) {
  const cc_word word = words->words[i];
  return (size_t)word.length == strlen(text) &&
         memcmp(words->text + word.start, text, strlen(text)) == 0;
}

static bool is_cut_off(const cc_words *query, int i) {
  return query->cut_off && i == query->count - 1;
}

static bool same_word(const cc_words *query, int i, const cc_words *product, int j) {
  const cc_word a = query->words[i], b = product->words[j];
  /* GRID is the brand of a Tesla or a Quadro in a virtual machine. */
  if (word_is(query, i, "grid") &&
      (word_is(product, j, "tesla") || word_is(product, j, "quadro"))) {
    return true;
  }
  return (is_cut_off(query, i) ? a.length <= b.length : a.length == b.length) &&
         memcmp(query->text + a.start, product->text + b.start, (size_t)a.length) == 0;
}

/* How many of the query's words must be passed over to read it as the product, or NO_MATCH. */
static int words_ignored(const cc_words *query, const cc_words *product) {
  int ignored = 0, next = 0;
  bool open_ended = query->cut_off;
  for (int i = 0; i < query->count; i++) {
    int j = next;
    while (j < product->count && !same_word(query, i, product, j) &&
           product->words[j].role != CC_MODEL) {
      j++;
    }
    const cc_word word = query->words[i];
    const bool stump = is_cut_off(query, i) && strchr(LETTERS, query->text[word.start]);
    if (j < product->count && same_word(query, i, product, j)) {
      next = j + 1;
    } else if (word.role == CC_DETAIL || (word.role == CC_BRAND && !product->branded) || stump) {
      ignored++;
      open_ended = false;
    } else {
      return NO_MATCH;
    }
  }
  for (; next < product->count && !open_ended; next++) {
    if (product->words[next].role == CC_MODEL) return NO_MATCH;
  }
  return ignored;
}

/* A quick test that spares splitting most of the table. */
static bool may_have_word(size_t product, const cc_words *query, int i) {
  const char *name = cc_products[product].name;
  return is_cut_off(query, i) || memmem(name, strlen(name), query->text + query->words[i].start,
                                        (size_t)query->words[i].length);
}

static bool may_match(size_t product, const cc_words *query) {
  for (int i = 0; i < query->count; i++) {
    if (query->words[i].role == CC_MODEL && !may_have_word(product, query, i)) return false;
  }
  return cc_fits_vendors(query->vendors, cc_products[product].arch);
}

/* Keeps those that ignore the fewest words, ranked by the words that the query leaves out. */
static void find_matches(const cc_words *query, cc_matches *found, int *fewest) {
  cc_words product;
  for (size_t i = 0; i < cudacompat_tag_count(); i++) {
    if (!may_match(i, query)) continue;
    cc_split_words(cc_products[i].name, &product);
    const int ignored = words_ignored(query, &product);
    if (ignored == NO_MATCH || ignored > *fewest) continue;
    if (ignored < *fewest) *found = (cc_matches){0};
    *fewest = ignored;
    found->ambiguous |= found->best.count && found->best.entries[0].arch != cc_products[i].arch;
    cc_offer(&found->best, cc_products[i], product.count - (query->count - ignored));
  }
}

cc_matches cc_match_name(const char *name, unsigned vendors) {
  cc_words query;
  cc_split_words(name, &query);
  if (!query.vendors) query.vendors = vendors;
  cc_matches found = {0};
  if (!cc_has_model(&query)) return found;
  int ignored = NO_MATCH;
  find_matches(&query, &found, &ignored);
  /* A tag written in full, with its slash, names its own line even where bare words would not. */
  if (ignored == 0 && found.best.costs[0] == 0 && strchr(name, '/')) found.ambiguous = false;
  if (query.mobile) {
    cc_add_mobile_suffix(&query);
    find_matches(&query, &found, &ignored);
  }
  return found;
}

static bool is_in_a_product(const cc_words *query, int i) {
  cc_words product;
  for (size_t p = 0; p < cudacompat_tag_count(); p++) {
    if (!may_have_word(p, query, i)) continue;
    cc_split_words(cc_products[p].name, &product);
    for (int j = 0; j < product.count; j++) {
      if (same_word(query, i, &product, j)) return true;
    }
  }
  return false;
}

bool cc_is_foreign(const char *token) {
  if (strpbrk(token, DIGITS) || strlen(token) < 2) return false;
  cc_words words;
  cc_split_words(token, &words);
  for (int i = 0; i < words.count; i++) {
    if (words.words[i].role == CC_MODEL && !is_in_a_product(&words, i)) return true;
  }
  return false;
}
