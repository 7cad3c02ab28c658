/* nvcc's rules for quotes and backslashes, which differ from place to place. */
#ifndef CC_NVCC_QUOTING_H
#define CC_NVCC_QUOTING_H

#include "words.h"

/* The arguments in an options file, each as it would be written on the command line. */
cc_list cc_split_options_file(const char *text, const char *path);

/* The arguments in a variable such as NVCC_APPEND_FLAGS. Quotes stay. */
cc_list cc_split_variable(const char *text, const char *name);

/* A list of paths or names, as for -I: quotes protect commas, and go. */
cc_list cc_split_names(const char *value);

/* A list of texts, as for -D: quotes protect commas, and stay; a backslash escapes. */
cc_list cc_split_texts(const char *value);

/* `word` as a POSIX shell would need it. */
const char *cc_shell_quoted(const char *word);

#endif
