/* CUB's device-wide reductions, as a peer. */
#ifndef BENCH_CUB_PEER_H
#define BENCH_CUB_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "launchers/call.h"

/* Sum, max and argmax of contiguous rows of f32, f16 or bf16. Ragged rows too, for sum and max with
 * 64-bit offsets. No other option is read. */
bool cub_takes(const cc_call *call);

/* Queues the reduction, with the call's workspace as temporary storage. */
void launch_cub(const cc_call *call);

/* Turns CUB's output into this library's, for checking. */
void convert_cub_output(const cc_call *call);

#ifdef __cplusplus
}
#endif

#endif
