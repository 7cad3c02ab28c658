#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "quoting.h"

#define SELF "/proc/self/exe"

#ifndef CC_BINDIR_TO_INCLUDEDIR
#define CC_BINDIR_TO_INCLUDEDIR "../include"
#endif

static const char *temporary_directory;
static volatile sig_atomic_t running_child, received_signal;

const char *cc_setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static const char *real_path(const char *path) {
  char real[PATH_MAX];
  return realpath(path, real) ? cc_format("%s", real) : NULL;
}

static bool is_other_program(const char *path) {
  struct stat file, self;
  return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0 &&
         stat(SELF, &self) == 0 && (file.st_dev != self.st_dev || file.st_ino != self.st_ino);
}

const char *cc_find_compiler(const char *name, cc_list places) {
  const char *search = cc_setting("PATH");
  cc_list directories = cc_split(search ? search : "", ":");
  cc_add_all(&directories, places);
  CC_EACH(directory, directories) {
    const char *path = real_path(cc_format("%s/%s", directory, name));
    if (path && is_other_program(path) && !strstr(basename(path), "ccache")) return path;
  }
  return NULL;
}

const char *cc_include_directory(void) {
  const char *self = real_path(SELF);
  if (!self) cc_fatal("cannot read " SELF ": %s", strerror(errno));
  const char *here = cc_format("%.*s", (int)(basename(self) - self), self);
  /* make puts the first beside the program in a build tree. */
  const char *candidates[] = {"source-include", CC_BINDIR_TO_INCLUDEDIR};
  for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
    const char *path = real_path(cc_format("%s%s", here, candidates[i]));
    if (path && access(cc_format("%s/cudacompat.h", path), F_OK) == 0) return path;
  }
  cc_fatal("cudacompat's headers are not in %s" CC_BINDIR_TO_INCLUDEDIR, here);
}

const char *cc_read_and_close(int file) {
  cc_list pieces = {0};
  char piece[1 << 16];
  ssize_t bytes;
  while ((bytes = read(file, piece, sizeof piece - 1)) > 0) {
    piece[bytes] = '\0';
    cc_add(&pieces, cc_format("%s", piece));
  }
  close(file);
  return bytes < 0 ? NULL : cc_join(pieces, "");
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *walk) {
  (void)file, (void)type, (void)walk;
  return remove(path);
}

static void remove_temporaries(void) {
  if (temporary_directory) nftw(temporary_directory, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *cc_temporary_path(const char *name) {
  static int count;
  if (!temporary_directory) {
    const char *parent = cc_setting("TMPDIR") ? cc_setting("TMPDIR") : "/tmp";
    temporary_directory = mkdtemp(cc_format("%s/cudacompat-nvcc.XXXXXX", parent));
    if (!temporary_directory) cc_fatal("cannot write in %s: %s", parent, strerror(errno));
    atexit(remove_temporaries);
  }
  return cc_format("%s/%d-%s", temporary_directory, count++, name);
}

static void pass_on_signal(int number) {
  received_signal = number;
  if (running_child) {
    kill(running_child, number);
  } else {
    signal(number, SIG_DFL);
    raise(number);
  }
}

static void start(cc_list command, const posix_spawn_file_actions_t *actions) {
  static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
    /* One that is ignored, as under nohup, stays so. */
    struct sigaction action;
    sigaction(endings[i], NULL, &action);
    if (action.sa_handler == SIG_IGN) continue;
    sigaction(endings[i], &(struct sigaction){.sa_handler = pass_on_signal, .sa_flags = SA_RESTART},
              NULL);
  }
  pid_t child;
  const int error =
      posix_spawnp(&child, command.items[0], actions, NULL, (char **)command.items, environ);
  if (error) cc_fatal("cannot run %s: %s", command.items[0], strerror(error));
  running_child = child;
}

/* Returns the child's exit status. A signal that ended it ends this program, and so does one that
 * it caught. */
static int wait_for_child(void) {
  int status;
  if (waitpid(running_child, &status, 0) < 0) cc_fatal("lost the compiler: %s", strerror(errno));
  running_child = 0;
  if (WIFEXITED(status) && !received_signal) return WEXITSTATUS(status);
  remove_temporaries();
  pass_on_signal(received_signal ? received_signal : WTERMSIG(status));
  return EXIT_FAILURE;
}

static void show(cc_list command) {
  const char *verbose = cc_setting("CUDACOMPAT_VERBOSE");
  if (!verbose || strcmp(verbose, "0") == 0) return;
  cc_list quoted = {0};
  CC_EACH(word, command) { cc_add(&quoted, cc_shell_quoted(word)); }
  fprintf(stderr, "%s\n", cc_join(quoted, " "));
}

void cc_run(cc_list command) {
  show(command);
  start(command, NULL);
  const int status = wait_for_child();
  if (status) exit(status);
}

void cc_finish(cc_list command) {
  if (temporary_directory) {
    cc_run(command);
    exit(EXIT_SUCCESS);
  }
  show(command);
  execvp(command.items[0], (char **)command.items);
  cc_fatal("cannot run %s: %s", command.items[0], strerror(errno));
}

const char *cc_output_of(cc_list command) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) cc_fatal("cannot make a pipe: %s", strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  start(command, &actions);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  const char *output = cc_read_and_close(ends[0]);
  if (!output) cc_fatal("cannot read from %s: %s", command.items[0], strerror(errno));
  wait_for_child();
  return output;
}
