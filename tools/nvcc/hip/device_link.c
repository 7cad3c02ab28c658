#include "device_link.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../system.h"

/* How the name of a section with relocatable device code begins. It ends with the GPU's. */
#define BUNDLE "__CLANG_OFFLOAD_BUNDLE__hip-amdgcn"
#define LINKED "__cudacompat_device_linked"

typedef struct contents {
  const char *bytes;
  size_t size;
} contents;

/* Empty if it cannot be read, which the linker will report. */
static contents map(const char *path) {
  struct stat status;
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return (contents){"", 0};
  const size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
  const char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  return bytes == MAP_FAILED ? (contents){"", 0} : (contents){bytes, size};
}

static const char *find(contents file, const char *from, const char *text) {
  return memmem(from, file.size - (size_t)(from - file.bytes), text, strlen(text));
}

static bool holds(contents file, const char *text) { return find(file, file.bytes, text); }

static cc_list command_of(const char *words, const char *last) {
  cc_list command = cc_split(words, " ");
  cc_add(&command, last);
  return command;
}

/* Copies out each member, with those of the same name kept apart. */
static cc_list members_of(const char *archive) {
  const cc_list names = cc_split(cc_output_of(command_of("ar t", archive)), "\n");
  cc_list paths = {0};
  for (size_t i = 0; i < names.count; i++) {
    int instance = 1;
    for (size_t j = 0; j < i; j++) instance += strcmp(names.items[j], names.items[i]) == 0;
    const char *folder = cc_temporary_path("member");
    mkdir(folder, S_IRWXU);
    cc_list command = command_of("ar --output", folder);
    cc_add_all(&command, command_of(cc_format("xN %d", instance), archive));
    cc_add(&command, names.items[i]);
    cc_run(command);
    cc_add(&paths, cc_format("%s/%s", folder, names.items[i]));
  }
  return paths;
}

cc_list cc_relocatable_objects(cc_list files) {
  cc_list objects = {0};
  CC_EACH(path, files) {
    const contents file = map(path);
    if (strstr(basename(path), ".so")) continue;
    if (holds(file, LINKED)) return (cc_list){0};
    if (!holds(file, BUNDLE)) continue;
    if (strncmp(file.bytes, "!<arch>", strlen("!<arch>")) == 0) {
      const cc_list members = members_of(path);
      CC_EACH(member, members) {
        if (holds(map(member), BUNDLE)) cc_add(&objects, member);
      }
    } else {
      cc_add(&objects, path);
    }
  }
  return objects;
}

/* The GPUs for which the objects were compiled: for any other clang would link nothing. */
static void add_gpus(cc_list *command, cc_list objects) {
  CC_EACH(path, objects) {
    const contents file = map(path);
    for (const char *at = file.bytes; (at = find(file, at, BUNDLE)); at++) {
      const char *gpu = find(file, at, "gfx");
      if (!gpu) break;
      const char *flag = cc_format("--offload-arch=%s", gpu);
      if (!cc_contains(*command, flag)) cc_add(command, flag);
    }
  }
}

void cc_link_devices(cc_list clang, cc_list objects, const char *output) {
  cc_list mark = command_of("ld -r -z noexecstack -o", output);
  if (objects.count) {
    /* clang writes that object only as the last member of a library. */
    const char *library = cc_temporary_path("device.a");
    cc_list command = {0};
    cc_add_all(&command, clang);
    cc_add_all(&command, command_of("-O3 -fgpu-rdc --hip-link --emit-static-lib -o", library));
    add_gpus(&command, objects);
    /* clang tells an object by its suffix. */
    CC_EACH(object, objects) {
      const char *link = cc_temporary_path("input.o");
      if (symlink(realpath(object, cc_allocate(PATH_MAX)), link) != 0) {
        cc_fatal("cannot link to %s: %s", object, strerror(errno));
      }
      cc_add(&command, link);
    }
    cc_run(command);
    const cc_list members = members_of(library);
    if (!members.count) cc_fatal("%s linked no device code", clang.items[0]);
    cc_add(&mark, "--defsym=" LINKED "=1");
    cc_add(&mark, members.items[members.count - 1]);
  } else {
    cc_add(&mark, "/dev/null"); /* an empty script, so an empty object */
  }
  cc_run(mark);
}
