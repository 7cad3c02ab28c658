/* compile OPTION... <SOURCE: compiles with NVRTC or hipRTC, which need no GPU. A warning fails. */
#include <stdio.h>

#if CC_BACKEND_HIP
#include <hip/hiprtc.h>
#define RTC(name) hiprtc##name
#else
#include <nvrtc.h>
#define RTC(name) nvrtc##name
#endif

static char source[1 << 16], messages[1 << 22];

int main(int argc, char **argv) {
  if (!fread(source, 1, sizeof source - 1, stdin) || !feof(stdin)) return 2;
  RTC(Program) program = NULL;
  if (RTC(CreateProgram)(&program, source, "source.cu", 0, NULL, NULL)) return 2;
  const int failed = RTC(CompileProgram)(program, argc - 1, (const char **)argv + 1) != 0;
  size_t bytes = 0;
  if (RTC(GetProgramLogSize)(program, &bytes) || bytes >= sizeof messages) return 2;
  if (bytes > 1 && RTC(GetProgramLog)(program, messages)) return 2;
  (void)fputs(messages, stderr);
  return failed || bytes > 1;
}
