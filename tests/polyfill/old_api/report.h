/* These programs print what they see, for two builds of each to be compared. Valid in C and C++. */
#ifndef OLD_API_REPORT_H
#define OLD_API_REPORT_H

#include <stdio.h>

static int failures;

static inline void show(const char *text, long long value) { printf("%s = %lld\n", text, value); }
static inline void expect(const char *text, long long value, long long wanted) {
  show(text, value);
  if (value == wanted) return;
  printf("FAILED: not %lld\n", wanted);
  failures++;
}

#define SHOW(value) show(#value, (long long)(value))
#define EXPECT(value, wanted) expect(#value, (long long)(value), (long long)(wanted))
#define OK(...) expect(#__VA_ARGS__, (long long)(__VA_ARGS__), 0)

#endif
