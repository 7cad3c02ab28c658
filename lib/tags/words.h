/* A GPU's name as a list of words, whatever its case, spacing and punctuation. */
#ifndef CC_TAGS_WORDS_H
#define CC_TAGS_WORDS_H

#include <stdbool.h>

#include "cudacompat/tags.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

typedef enum cc_word_role {
  CC_MODEL,  /* "4090", "ti": both names must have it */
  CC_SERIES, /* "rtx", "ada": people leave it out */
  CC_BRAND,  /* "tesla": people leave it out, and add it to a product that has none */
  CC_DETAIL  /* "80gb", "pcie": either name may lack it */
} cc_word_role;

typedef struct cc_word {
  int start, length; /* in cc_words.text */
  cc_word_role role;
} cc_word;

typedef struct cc_words {
  char text[CUDACOMPAT_MAX_TAG_BYTES + 1]; /* the words in lower case, with nothing between */
  cc_word words[CUDACOMPAT_MAX_TAG_BYTES + 1];
  int count;
  unsigned vendors; /* a bit for each cudacompat_vendor that the name implies */
  bool branded;
  bool mobile;  /* it says "laptop" or the like */
  bool cut_off; /* it has the "..." that nvidia-smi's table puts for what does not fit */
} cc_words;

/* `name` has at most CUDACOMPAT_MAX_TAG_BYTES bytes. The vendor's own name is no word. */
void cc_split_words(const char *name, cc_words *words);

bool cc_has_model(const cc_words *words);

/* Adds the "m" that marks a laptop's model. There is room for one. */
void cc_add_mobile_suffix(cc_words *words);

/* The same in every locale, unlike tolower(). */
static inline char cc_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

#endif
