#include "words.h"

#include <string.h>

/* Lists of words, with a space on each side of every word. */
static const char vendor_names[] = " nvidia amd ";
static const char nvidia_words[] = " nvidia geforce tesla quadro grid dgx ";
static const char amd_words[] = " amd radeon instinct ";
/* Not brands, but they tell the vendor as surely. */
static const char nvidia_marks[] = " rtx gtx jetson tegra orin xavier ";
static const char amd_marks[] = " rx ";
static const char series[] =
    " rtx gtx gts gt rx pro ai jetson agx sm kepler maxwell pascal volta turing ampere ada hopper "
    "blackwell rubin ";
static const char mobile_words[] = " laptop mobile notebook ";
static const char details[] =
    " gpu graphics accelerator corporation tm r tensor core generation edition workstation server "
    "maxq with design embedded sff founders fe lhr developer kit dual slot active ac lc "
    "pcie oem oam hgx dgxs fhhl vf hf mxgpu lovelace on off ";
/* Details that take a number and a letter after them, as in HBM3e, GDDR6X and PCI-E. */
static const char numbered[] = " sxm hbm nvl gddr ddr pci ";
/* They make a detail of the number before them. */
static const char units[] = " gb gib g mb mib bit ";
/* Words that are split from letters after them, as in "rtxa6000". The first that fits counts. */
static const char *const prefixes[] = {"nvidia",   "geforce", "tesla", "quadro", "amd", "radeon",
                                       "instinct", "jetson",  "tegra", "titan",  "rtx", "gtx",
                                       "pro",      "agx",     "orin",  "xavier", "ti"};

static bool listed(const char *list, const char *word, size_t length) {
  for (const char *space = list; space[1]; space = strchr(space + 1, ' ')) {
    if (space[1] == *word && strcspn(space + 1, " ") == length &&
        memcmp(space + 1, word, length) == 0) {
      return true;
    }
  }
  return false;
}

static const char *skip_separators(const char *at) { return at + strcspn(at, DIGITS LETTERS); }

static size_t letters_in_word(const char *at) {
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
    if (*at == *prefixes[i] && strncmp(at, prefixes[i], strlen(prefixes[i])) == 0) {
      return strlen(prefixes[i]);
    }
  }
  return strspn(at, LETTERS);
}

/* Adds the letters and digits from `from` to `to` as one word. Returns `to`. */
static const char *add(cc_words *words, const char *from, const char *to, cc_word_role role) {
  const cc_word *last = words->count ? &words->words[words->count - 1] : NULL;
  cc_word word = {.start = last ? last->start + last->length : 0, .role = role};
  for (; from < to; from++) {
    if (strchr(DIGITS LETTERS, *from)) words->text[word.start + word.length++] = *from;
  }
  words->words[words->count++] = word;
  return to;
}

/* `attached`: it follows a letter, as in A10G, and so is no size. */
static const char *read_number(cc_words *words, const char *at, bool attached) {
  const char *end = at + strspn(at, DIGITS);
  const char *unit = skip_separators(end);
  const size_t length = strspn(unit, LETTERS);
  if (!attached && length && listed(units, unit, length)) {
    return add(words, at, unit + length, CC_DETAIL);
  }
  return add(words, at, end, CC_MODEL);
}

static const char *read_letters(cc_words *words, const char *at) {
  const size_t length = letters_in_word(at);
  const char *end = at + length;
  if (listed(nvidia_marks, at, length)) words->vendors |= 1U << CUDACOMPAT_NVIDIA;
  if (listed(amd_marks, at, length)) words->vendors |= 1U << CUDACOMPAT_AMD;

  const bool nvidia = listed(nvidia_words, at, length);
  if (nvidia || listed(amd_words, at, length)) {
    words->vendors |= 1U << (nvidia ? CUDACOMPAT_NVIDIA : CUDACOMPAT_AMD);
    if (listed(vendor_names, at, length)) return end;
    words->branded = true;
    return add(words, at, end, CC_BRAND);
  }
  if (listed(numbered, at, length)) {
    end += strspn(end, DIGITS);
    const char *next = skip_separators(end);
    const bool lettered = strspn(next, LETTERS) == 1 && (*next == 'e' || *end == 'x');
    return add(words, at, lettered ? next + 1 : end, CC_DETAIL);
  }
  /* Max-Q is a laptop's edition, and M4 Max is Apple's. */
  if (listed(" max ", at, length)) {
    const char *next = skip_separators(end);
    return *next == 'q' ? add(words, at, next + 1, CC_DETAIL) : add(words, at, end, CC_SERIES);
  }
  if (listed(" sm ", at, length)) {
    end = skip_separators(end);
    end += strspn(end, DIGITS);
  }
  if (listed(series, at, length)) return add(words, at, end, CC_SERIES);
  const bool mobile = listed(mobile_words, at, length);
  words->mobile |= mobile;
  return add(words, at, end, mobile || listed(details, at, length) ? CC_DETAIL : CC_MODEL);
}

void cc_split_words(const char *name, cc_words *words) {
  char line[CUDACOMPAT_MAX_TAG_BYTES + 1] = "";
  for (size_t i = 0; name[i]; i++) line[i] = cc_lower(name[i]);
  words->count = 0;
  words->vendors = 0;
  words->branded = words->mobile = false;
  words->cut_off = strstr(line, "...") != NULL;

  const char *end = NULL;
  for (const char *at = skip_separators(line); *at; at = skip_separators(end)) {
    end = strchr(DIGITS, *at) ? read_number(words, at, at == end) : read_letters(words, at);
  }
}

bool cc_has_model(const cc_words *words) {
  for (int i = 0; i < words->count; i++) {
    if (words->words[i].role == CC_MODEL) return true;
  }
  return false;
}

void cc_add_mobile_suffix(cc_words *words) {
  static const char suffix[] = "m";
  add(words, suffix, suffix + 1, CC_MODEL);
}
