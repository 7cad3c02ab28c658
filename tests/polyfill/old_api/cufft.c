/* The results that cuFFT 11 had. Needs no GPU. */
#include <cufft.h>

#include "report.h"

static int kind(int result) {
  switch (result) {
    case CUFFT_INCOMPLETE_PARAMETER_LIST:
      return 1;
    case CUFFT_PARSE_ERROR:
      return 2;
    case CUFFT_LICENSE_ERROR:
      return 3;
    case CUFFT_INVALID_DEVICE:
      return 4;
    default:
      return 0;
  }
}

int main(void) {
  const cufftResult result = CUFFT_PARSE_ERROR;
  EXPECT(kind(result), 2);
  EXPECT(kind(0xA) * 100 + kind(0xC) * 10 + kind(0xF), 123);
  return failures != 0;
}
