/* nvcc's command line, read once for every backend. */
#ifndef CC_NVCC_COMMAND_LINE_H
#define CC_NVCC_COMMAND_LINE_H

#include "words.h"

typedef enum cc_option_id {
  CC_INPUT,   /* a file; its name is the value */
  CC_UNKNOWN, /* not nvcc's; the whole word is the value */
#define CC_OPTION(id, ...) CC_OPT_##id,
#include "option_table.h"
#undef CC_OPTION
} cc_option_id;

typedef enum cc_option_group {
  CC_GROUP_SETTING,
  CC_GROUP_PHASE,
  CC_GROUP_OUTPUT,
  CC_GROUP_ARCHITECTURE,
  CC_GROUP_INPUT,
} cc_option_group;

typedef struct cc_option {
  cc_option_id id;
  cc_option_group group;
  const char *value; /* as written; NULL if the option takes none */
  cc_list values;    /* split at commas and unquoted as nvcc does, if the option takes a list */
  cc_list words;     /* the one or two arguments that said it */
} cc_option;

/* In order, with options files and NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS expanded in place. */
typedef struct cc_command_line {
  cc_option *options;
  size_t count;
} cc_command_line;

#define CC_EACH_OPTION(option, line)                                                            \
  for (const cc_option *(option) = (line)->options; (option) < (line)->options + (line)->count; \
       (option)++)

/* Unsets the two variables, so that nvcc does not apply them again. */
cc_command_line cc_parse_command_line(cc_list arguments);

/* The last one, which is the one that counts, or NULL. */
const cc_option *cc_find_option(const cc_command_line *line, cc_option_id id);

/* The option that says where compilation stops: CC_OPT_LINK if none does. */
cc_option_id cc_phase(const cc_command_line *line);

typedef enum cc_language { CC_NOT_SOURCE, CC_C, CC_CXX, CC_CUDA } cc_language;

/* By -x, or else by the file's suffix. CC_NOT_SOURCE for objects, and for all but CC_INPUT. */
cc_language cc_language_of(const cc_command_line *line, const cc_option *input);

#endif
