/* What only the device compiler knows about this build. */
#ifndef CC_PROBE_H
#define CC_PROBE_H

#ifdef __cplusplus
extern "C" {
#endif

/* An empty kernel, built for the same targets as the launchers' kernels. */
const void *cc_probe_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
