/* Matching text against the table's products. No text is longer than CUDACOMPAT_MAX_TAG_BYTES. */
#ifndef CC_TAGS_MATCH_H
#define CC_TAGS_MATCH_H

#include <stdbool.h>

#include "tags.h"

enum { CC_MOST_CANDIDATES = 6 };

/* The best few of what was offered, best first. Of equals, the earlier stays ahead. */
typedef struct cc_ranking {
  cc_product entries[CC_MOST_CANDIDATES];
  int costs[CC_MOST_CANDIDATES];
  int count;
} cc_ranking;

typedef struct cc_matches {
  cc_ranking best;
  bool ambiguous; /* they are of more than one architecture */
} cc_matches;

void cc_offer(cc_ranking *best, cc_product product, int cost);

void cc_add_matches(cc_matches *all, const cc_matches *more);

/* `vendors` has a bit for each cudacompat_vendor that the text names. */
static inline bool cc_fits_vendors(unsigned vendors, const cudacompat_arch *arch) {
  return (vendors & ~(1U << arch->vendor)) == 0;
}

/* For text that is a name and nothing else. `vendors` applies if the name itself tells none. */
cc_matches cc_match_name(const char *name, unsigned vendors);

/* For text that has a name somewhere in it. */
cc_matches cc_match_line(const char *line);

/* Whether `token`, of letters and digits, is a plain word that has no place in any GPU's name. */
bool cc_is_foreign(const char *token);

#endif
