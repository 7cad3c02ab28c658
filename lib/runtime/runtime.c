#include "runtime.h"

#include <stdio.h>

enum { CAUSE_BYTES = 256 };

static void explain_missing_kernel(char cause[CAUSE_BYTES]) {
  int device = 0;
  cc_gpu_properties properties;
  if (GPU(GetDevice)(&device) != GPU(Success) ||
      GPU(GetDeviceProperties)(&properties, device) != GPU(Success)) {
    (void)snprintf(cause, CAUSE_BYTES,
                   "cudacompat has no kernel for this GPU; rebuild it with --with-gpu=ARCH");
    return;
  }
  char arch[CC_ARCH_BYTES];
  cc_gpu_arch(&properties, arch);
  (void)snprintf(cause, CAUSE_BYTES,
                 "cudacompat has no kernel for this GPU (%.64s, %s); rebuild it with --with-gpu=%s",
                 properties.name, arch, arch);
}

static const char *cause_of(cudacompat_status status, char buffer[CAUSE_BYTES]) {
  switch (status) {
    case CUDACOMPAT_ERROR_NO_DRIVER:
      return "no GPU driver was found; install one, or give the container access to it";
    case CUDACOMPAT_ERROR_OLD_DRIVER:
      return "the GPU driver is older than the " CC_RUNTIME_NAME
             " toolkit that built cudacompat; update the driver, or rebuild with an older toolkit";
    case CUDACOMPAT_ERROR_NO_DEVICE:
      return "no GPU was found; check that one is installed, and that " CC_RUNTIME_NAME
             "_VISIBLE_DEVICES does not hide it";
    case CUDACOMPAT_ERROR_NO_KERNEL:
      explain_missing_kernel(buffer);
      return buffer;
    case CUDACOMPAT_ERROR_OUT_OF_MEMORY:
      return "out of memory";
    case CUDACOMPAT_ERROR_UNLOADING:
      return "the process is ending, and the " CC_RUNTIME_NAME " runtime is unloading";
    case CUDACOMPAT_ERROR_UNSUPPORTED:
      return "this device does not support it";
    case CUDACOMPAT_ERROR_INVALID_DEVICE:
      return "there is no such device";
    default:
      return "the " CC_RUNTIME_NAME " runtime failed";
  }
}

cudacompat_status cc_runtime_failure(cc_gpu_error error, const char *what) {
  const cudacompat_status status = cc_gpu_classify(error);
  char buffer[CAUSE_BYTES];
  const char *cause = cause_of(status, buffer);
  (void)GPU(GetLastError)();
  return cc_fail(status, "%s: %s (%s: %s)", what, cause, GPU(GetErrorName)(error),
                 GPU(GetErrorString)(error));
}

bool cc_succeeded(cc_gpu_error error) {
  if (error == GPU(Success)) return true;
  /* Not every answer is recorded, and then the last error is still the user's. */
  if (GPU(PeekAtLastError)() == error) (void)GPU(GetLastError)();
  return false;
}

cc_capture_mode cc_relax_capture(void) {
  cc_capture_mode mode = GPU(StreamCaptureModeRelaxed);
  /* Without a working runtime this fails, and so will the call that it guards. */
  (void)cc_succeeded(GPU(ThreadExchangeStreamCaptureMode)(&mode));
  return mode;
}

void cc_restore_capture(cc_capture_mode previous) {
  (void)cc_succeeded(GPU(ThreadExchangeStreamCaptureMode)(&previous));
}

cudacompat_status cc_current_device(int *device) {
  CC_TRY(cc_check(GPU(GetDevice)(device), "finding the current device"));
  if (*device < CC_MAX_DEVICES) return CUDACOMPAT_OK;
  return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "device %d: cudacompat serves the first %d devices",
                 *device, CC_MAX_DEVICES);
}
