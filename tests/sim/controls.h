/* What a test can set in the simulator, and ask of it. */
#ifndef SIM_CONTROLS_H
#define SIM_CONTROLS_H

#include "hip/hip_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The HIP release whose runtime it plays, encoded as HIP_VERSION, which is the default. */
void sim_play_release(int version);
int sim_release(void);

/* Gives the device another gcnArchName. Kernels then have code only if the processor is the same.
 */
void sim_play_arch(const char *name);

/* The stream that this thread last named. */
hipStream_t sim_last_stream(void);

#ifdef __cplusplus
}
#endif

#endif
