/* The ways to write an architecture: those of nvcc, CMake, PyTorch, clang and rocminfo. */
#include <stdio.h>
#include <string.h>

#include "tags.h"
#include "words.h"

enum { MOST_DIGITS = 4 };

/* Steps over `text` if it comes next. */
static bool take(const char **at, const char *text) {
  const bool found = strncmp(*at, text, strlen(text)) == 0;
  if (found) *at += strlen(text);
  return found;
}

/* sm_90a, compute_86, 8.6+PTX, 90-real */
static bool parse_nvidia(const char *at, cc_written_arch *arch) {
  (void)take(&at, "nvidia/");
  *arch = (cc_written_arch){.vendor = CUDACOMPAT_NVIDIA};
  if (!take(&at, "sm") && !take(&at, "computecapability") && !take(&at, "cc")) {
    if (take(&at, "compute")) {
      if (!strchr(at, '.')) arch->code = CC_CODE_PTX;
    } else if (!strchr(at, '.')) {
      arch->code = CC_CODE_BOTH;
    }
  }
  (void)take(&at, "-");
  char digits[MOST_DIGITS + 1] = "";
  size_t count = strspn(at, DIGITS);
  if (count == 0 || count >= MOST_DIGITS) return false;
  memcpy(digits, at, count);
  at += count;
  if (take(&at, ".")) {
    if (strspn(at, DIGITS) != 1) return false;
    digits[count++] = *at++;
  }

  /* Targets for one architecture begin with sm_90, and those for a family with sm_100. */
  if ((*at == 'a' && (count > 2 || digits[0] == '9')) || (*at == 'f' && count > 2)) {
    arch->suffix[0] = *at++;
  }
  if (take(&at, "+ptx")) {
    arch->code = CC_CODE_BOTH;
  } else if (take(&at, "-real")) {
    arch->code = CC_CODE_MACHINE;
  } else if (take(&at, "-virtual")) {
    arch->code = CC_CODE_PTX;
  }
  (void)snprintf(arch->name, sizeof arch->name, "sm_%s", digits);
  return !*at && count > 1;
}

/* gfx90a:sramecc+:xnack-, amdgcn-amd-amdhsa--gfx942, gfx10-3-generic */
static bool parse_amd(const char *at, cc_written_arch *arch) {
  (void)(take(&at, "amd/") || take(&at, "amdgcn-amd-amdhsa--"));
  if (!take(&at, "gfx")) return false;
  (void)take(&at, "-");
  const size_t count = strspn(at, DIGITS "abcdef");
  if (count == 0 || count > MOST_DIGITS) return false;
  *arch = (cc_written_arch){.vendor = CUDACOMPAT_AMD, .name = "gfx"};
  strncat(arch->name, at, count);
  at += count;

  const char *suffix = at;
  if (count < 3) {
    if (*at == '-' && strspn(at + 1, DIGITS) == 1) at += 2;
    if (!take(&at, "-generic")) return false;
  }
  const char *features = at;
  (void)(take(&at, ":sramecc+") || take(&at, ":sramecc-"));
  const bool ecc_first = at != features;
  (void)(take(&at, ":xnack+") || take(&at, ":xnack-"));
  (void)(ecc_first || take(&at, ":sramecc+") || take(&at, ":sramecc-"));
  (void)snprintf(arch->suffix, sizeof arch->suffix, "%s", suffix);
  return !*at;
}

bool cc_parse_arch(const char *text, cc_written_arch *arch) {
  char plain[CUDACOMPAT_MAX_TAG_BYTES + 1] = "";
  size_t length = 0;
  for (const char *at = text; *at && length < CUDACOMPAT_MAX_TAG_BYTES; at++) {
    /* A space between digits keeps them apart: "9 0" is not 90. */
    const bool parts_digits = length && strchr(DIGITS, plain[length - 1]) && strspn(at + 1, DIGITS);
    if (strchr(" \t\r\n\"'", *at) && !parts_digits) continue;
    plain[length++] = cc_lower((char)(*at == '_' ? '-' : *at));
  }
  return parse_nvidia(plain, arch) || parse_amd(plain, arch);
}
