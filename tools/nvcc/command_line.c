#include "command_line.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "quoting.h"
#include "system.h"

enum { DEEPEST_OPTIONS_FILE = 15 };

typedef enum value_kind { NONE, ONE, NAMES, TEXTS } value_kind;

typedef struct option_spec {
  const char *long_name, *short_name;
  cc_option_id id;
  value_kind value;
  cc_option_group group;
} option_spec;

static const option_spec specs[] = {
#define CC_OPTION(id, long_name, short_name, value, group) \
  {"--" long_name, "-" short_name, CC_OPT_##id, value, CC_GROUP_##group},
#include "option_table.h"
#undef CC_OPTION
};

static const option_spec *find_spec(const char *name) {
  for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
    if (!strcmp(name, specs[i].long_name) || !strcmp(name, specs[i].short_name)) return &specs[i];
  }
  return NULL;
}

/* Reads -name, -name=value and -Ivalue. Sets `value` to the one in the word, if any. */
static const option_spec *recognise(const char *word, const char **value) {
  const int length = (int)strcspn(word, "=");
  const option_spec *spec = find_spec(cc_format("%.*s", length, word));
  *value = word[length] ? word + length + 1 : NULL;
  if (spec) return spec->value == NONE && *value ? NULL : spec;
  *value = word + 2;
  const bool joins = strchr("DUILlO", word[1]) || (word[1] == 't' && isdigit(word[2]));
  return joins ? find_spec(cc_format("%.2s", word)) : NULL;
}

/* Reads the option at `*next`, and steps over it. */
static cc_option read_option(cc_list arguments, size_t *next) {
  const char *word = arguments.items[(*next)++];
  cc_option option = {.id = CC_INPUT, .group = CC_GROUP_INPUT, .value = word};
  cc_add(&option.words, word);
  if (word[0] != '-' || !word[1]) return option;

  const char *value;
  const option_spec *spec = recognise(word, &value);
  option.id = spec ? spec->id : CC_UNKNOWN;
  option.group = spec ? spec->group : CC_GROUP_SETTING;
  if (!spec) return option;

  if (spec->value != NONE && !value) {
    if (*next == arguments.count) cc_fatal("%s needs a value", word);
    value = arguments.items[(*next)++];
    cc_add(&option.words, value);
  }
  option.value = value;
  if (spec->value == NAMES) option.values = cc_split_names(value);
  if (spec->value == TEXTS) option.values = cc_split_texts(value);
  return option;
}

static cc_list read_options_file(const char *path, int depth) {
  if (depth == DEEPEST_OPTIONS_FILE) {
    cc_fatal("the options file %s is nested more than %d deep", path, DEEPEST_OPTIONS_FILE);
  }
  const int file = open(path, O_RDONLY);
  const char *text = file < 0 ? NULL : cc_read_and_close(file);
  if (!text) cc_fatal("cannot read the options file %s: %s", path, strerror(errno));
  return cc_split_options_file(text, path);
}

static void expand_options_files(cc_list *expanded, cc_list arguments, int depth) {
  for (size_t next = 0; next < arguments.count;) {
    const cc_option option = read_option(arguments, &next);
    if (option.id != CC_OPT_OPTIONS_FILE) {
      cc_add_all(expanded, option.words);
      continue;
    }
    CC_EACH(path, option.values) {
      expand_options_files(expanded, read_options_file(path, depth), depth + 1);
    }
  }
}

static cc_list take_variable(const char *name) {
  const char *text = getenv(name);
  const cc_list words = cc_split_variable(text ? text : "", name);
  unsetenv(name);
  return words;
}

cc_command_line cc_parse_command_line(cc_list arguments) {
  cc_list all = take_variable("NVCC_PREPEND_FLAGS"), expanded = {0};
  cc_add_all(&all, arguments);
  cc_add_all(&all, take_variable("NVCC_APPEND_FLAGS"));
  expand_options_files(&expanded, all, 0);

  cc_command_line line = {.options = cc_allocate(expanded.count * sizeof(cc_option))};
  for (size_t next = 0; next < expanded.count;) {
    line.options[line.count++] = read_option(expanded, &next);
  }
  return line;
}

const cc_option *cc_find_option(const cc_command_line *line, cc_option_id id) {
  const cc_option *last = NULL;
  CC_EACH_OPTION(option, line) {
    if (option->id == id) last = option;
  }
  return last;
}

cc_option_id cc_phase(const cc_command_line *line) {
  cc_option_id phase = CC_OPT_LINK;
  CC_EACH_OPTION(option, line) {
    /* These three yield to any other, as in "-dc -E" and "-c -M". */
    const bool yields =
        phase == CC_OPT_COMPILE || phase == CC_OPT_DEVICE_C || phase == CC_OPT_DEVICE_W;
    if (option->group == CC_GROUP_PHASE && (phase == CC_OPT_LINK || yields)) phase = option->id;
  }
  return phase;
}

cc_language cc_language_of(const cc_command_line *line, const cc_option *input) {
  static const struct {
    const char *name;
    cc_language language;
  } languages[] = {{"cu", CC_CUDA}, {"c", CC_C},     {"c++", CC_CXX}, {"cc", CC_CXX},
                   {"cpp", CC_CXX}, {"cxx", CC_CXX}, {"C", CC_CXX}};
  if (input->id != CC_INPUT) return CC_NOT_SOURCE;
  const cc_option *forced = cc_find_option(line, CC_OPT_X);
  const char *dot = strrchr(input->value, '.');
  const char *name = forced ? forced->value : dot ? dot + 1 : "";
  for (size_t i = 0; i < sizeof languages / sizeof *languages; i++) {
    if (strcmp(name, languages[i].name) == 0) return languages[i].language;
  }
  return CC_NOT_SOURCE;
}
