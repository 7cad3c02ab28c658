/* The lookup's entry points, and the nearest names to offer when it fails. */
#include <stdio.h>
#include <string.h>

#include "match.h"
#include "status.h"
#include "tags.h"
#include "words.h"

enum { LIST_BYTES = 512 };

static int smaller(int a, int b) { return a < b ? a : b; }

/* Levenshtein's distance. */
static int edits(const char *a, int a_length, const char *b, int b_length) {
  int row[CUDACOMPAT_MAX_TAG_BYTES + 1];
  row[0] = 0;
  for (int j = 1; j <= b_length; j++) row[j] = j;
  int distance = b_length;
  for (int i = 0; i < a_length; i++) {
    int diagonal = row[0];
    distance = row[0] = i + 1;
    for (int j = 1; j <= b_length; j++) {
      const int above = row[j];
      distance = row[j] = smaller(smaller(above, distance) + 1, diagonal + (a[i] != b[j - 1]));
      diagonal = above;
    }
  }
  return distance;
}

/* The edits that turn each of `from`'s words, up to this role, into one of `to`'s or into nothing.
 */
static int edits_to_cover(const cc_words *from, cc_word_role up_to, const cc_words *to) {
  int total = 0;
  for (const cc_word *a = from->words; a < from->words + from->count; a++) {
    if (a->role > up_to) continue;
    int least = a->length + 1;
    for (const cc_word *b = to->words; b < to->words + to->count; b++) {
      const int count = edits(from->text + a->start, a->length, to->text + b->start, b->length);
      least = smaller(least, count + (count > 0));
    }
    total += least;
  }
  return total;
}

static void offer_by_likeness(cc_ranking *nearest, const cc_words *query, cc_product candidate) {
  cc_words words;
  cc_split_words(candidate.name, &words);
  const int cost =
      edits_to_cover(query, CC_BRAND, &words) + edits_to_cover(&words, CC_MODEL, query);
  cc_offer(nearest, candidate, cost + (cc_fits_vendors(query->vendors, candidate.arch) ? 0 : 3));
}

static cc_ranking find_nearest(const cc_words *query) {
  cc_ranking nearest = {0};
  for (size_t i = 0; i < cudacompat_tag_count(); i++) {
    offer_by_likeness(&nearest, query, cc_products[i]);
  }
  for (size_t i = cc_arch_count(); i-- > 0;) {
    const cudacompat_arch *arch = cudacompat_arch_at(i);
    offer_by_likeness(&nearest, query, (cc_product){arch->name, arch});
  }
  return nearest;
}

static cudacompat_status refuse(cudacompat_status status, const char *name, const char *problem,
                                const cc_ranking *candidates) {
  char shown[CUDACOMPAT_MAX_TAG_BYTES + 1] = "";
  for (size_t i = 0; name[i]; i++) {
    const bool control = (unsigned char)name[i] < ' ' || name[i] == '\x7f';
    shown[i] = (char)(control ? '?' : name[i]);
  }
  char list[LIST_BYTES] = "";
  for (int i = 0; i < candidates->count; i++) {
    const cc_product *product = &candidates->entries[i];
    const size_t used = strlen(list);
    const char *comma = i ? ", " : "";
    if (product->name == product->arch->name) {
      (void)snprintf(list + used, sizeof list - used, "%s%s", comma, product->name);
    } else {
      (void)snprintf(list + used, sizeof list - used, "%s%s (%s)", comma, product->name,
                     product->arch->name);
    }
  }
  return cc_fail(status, "\"%s\" %s: %s", shown, problem, list);
}

static cudacompat_status give(cc_product product, cudacompat_tag *tag) {
  *tag = (cudacompat_tag){.name = product.name, .arch = product.arch};
  (void)snprintf(tag->target, sizeof tag->target, "%s", product.arch->name);
  return CUDACOMPAT_OK;
}

static bool find_arch(const char *name, cudacompat_tag *tag) {
  cc_written_arch written;
  if (!cc_parse_arch(name, &written)) return false;
  for (size_t i = 0; i < cc_arch_count(); i++) {
    const cudacompat_arch *arch = cudacompat_arch_at(i);
    if (strcmp(arch->name, written.name) != 0) continue;
    *tag = (cudacompat_tag){.name = arch->name, .arch = arch};
    (void)snprintf(tag->target, sizeof tag->target, "%s%.24s", written.name, written.suffix);
    return true;
  }
  return false;
}

cudacompat_status cudacompat_tag_find(const char *name, cudacompat_tag *tag) {
  CC_REQUIRE_POINTER(name);
  CC_REQUIRE_POINTER(tag);
  if (!memchr(name, '\0', CUDACOMPAT_MAX_TAG_BYTES + 1)) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "the GPU's name is longer than %d bytes",
                   CUDACOMPAT_MAX_TAG_BYTES);
  }
  if (!name[strspn(name, " \t\r\n")]) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "the GPU's name is empty");
  }
  if (find_arch(name, tag)) return CUDACOMPAT_OK;

  cc_matches found = cc_match_name(name, 0);
  if (!found.best.count) found = cc_match_line(name);
  if (found.ambiguous) {
    return refuse(CUDACOMPAT_ERROR_AMBIGUOUS_TAG, name, "is ambiguous; it could be", &found.best);
  }
  if (found.best.count) return give(found.best.entries[0], tag);
  cc_words query;
  cc_split_words(name, &query);
  const cc_ranking nearest = find_nearest(&query);
  return refuse(CUDACOMPAT_ERROR_UNKNOWN_TAG, name, "is an unknown GPU; the nearest are", &nearest);
}

cudacompat_status cudacompat_tag_at(size_t index, cudacompat_tag *tag) {
  CC_REQUIRE_POINTER(tag);
  if (index < cudacompat_tag_count()) return give(cc_products[index], tag);
  return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "index is %zu, and there are %zu tags", index,
                 cudacompat_tag_count());
}
