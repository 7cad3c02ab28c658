/* Finding and running programs. No shell is involved. */
#ifndef CC_NVCC_SYSTEM_H
#define CC_NVCC_SYSTEM_H

#include "words.h"

/* The value of an environment variable, or NULL if it is unset or empty. */
const char *cc_setting(const char *name);

/* The real path of the compiler `name` in PATH or else in `places`, or NULL. It passes over this
 * program and ccache, to which links of that name may lead. */
const char *cc_find_compiler(const char *name, cc_list places);

/* The directory that holds our cudacompat/ headers, in an installation or a build tree. */
const char *cc_include_directory(void);

/* The text up to the end of the file, or NULL with errno set. */
const char *cc_read_and_close(int file);

/* Runs the command, after printing it if CUDACOMPAT_VERBOSE asks. If it fails, this program ends
 * in the same way. */
void cc_run(cc_list command);

/* The same for the last command, which takes this process's place if nothing is left to clean. */
_Noreturn void cc_finish(cc_list command);

/* What the command prints on stdout, whether or not it fails. */
const char *cc_output_of(cc_list command);

/* A new path that ends in `name`, in a directory that goes when the program ends. */
const char *cc_temporary_path(const char *name);

#endif
