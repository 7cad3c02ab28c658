// The simulator's host API, and what more of HIP 5.2's the overlay uses.
#ifndef CC_TESTS_OVERLAY_SIM_HIP_RUNTIME_API_H
#define CC_TESTS_OVERLAY_SIM_HIP_RUNTIME_API_H

#define hipDeviceProp_t sim_properties
// Room in the enum for the attributes below.
#define hipDeviceAttributeMemoryPoolsSupported \
  hipDeviceAttributeMemoryPoolsSupported, first_unanswered = 256
#include_next <hip/hip_runtime_api.h>
#undef hipDeviceAttributeMemoryPoolsSupported
#undef hipDeviceProp_t

struct hipDeviceProp_t : sim_properties {
  int major = 9, minor = 0;
  int pageableMemoryAccessUsesHostPageTables;
};

extern "C" {
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float *time, hipEvent_t start, hipEvent_t end);
}

#define hipErrorNotReady static_cast<hipError_t>(600)

// The simulator refuses these, so the overlay must answer them itself.
#define SIM_UNANSWERED(name)            \
  const auto hipDeviceAttribute##name = \
      static_cast<hipDeviceAttribute_t>(first_unanswered + __LINE__);
SIM_UNANSWERED(ComputeCapabilityMajor)
SIM_UNANSWERED(ComputeCapabilityMinor)
SIM_UNANSWERED(SharedMemPerBlockOptin)
SIM_UNANSWERED(ReservedSharedMemPerBlock)
SIM_UNANSWERED(MaxRegistersPerMultiprocessor)
SIM_UNANSWERED(MaxBlocksPerMultiProcessor)
SIM_UNANSWERED(UnifiedAddressing)
SIM_UNANSWERED(DeviceOverlap)
SIM_UNANSWERED(AsyncEngineCount)

#endif
