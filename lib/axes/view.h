/* A strided tensor with some dimensions to reduce: as the caller gives it, and in its simplest
 * form.
 */
#ifndef CC_AXES_VIEW_H
#define CC_AXES_VIEW_H

#include "../../kernels/abi/axes.h"
#include "launchers/call.h"

/* The arguments of cudacompat_reduce_axes() by these names. */
typedef struct cc_layout {
  int rank;
  const int64_t *sizes, *strides;
  unsigned axes;
} cc_layout;

typedef struct cc_view_dimension {
  int64_t size, stride, weight; /* as in cc_dimension; no weight if no index is asked for */
  bool is_reduced;
} cc_view_dimension;

typedef struct cc_view {
  cudacompat_dtype dtype;
  int rank;
  cc_view_dimension dimensions[CC_MAX_RANK];
  int64_t rows, axis;    /* results, and elements for each */
  int64_t before, after; /* elements that it reaches to either side of its first */
} cc_view;

/* Refuses a layout that is not valid for this type. A view that has no elements gets no
 * dimensions. */
cudacompat_status cc_read_view(const cc_layout *layout, cudacompat_dtype dtype, cc_view *view);

/* Leaves the fewest dimensions that give the operation's results, with the fastest in memory first.
 * Returns by how many elements the view's first has moved. */
int64_t cc_simplify_view(cc_operation operation, cc_view *view);

/* Whether a simplified view is a tensor that cudacompat_reduce() takes, with this `in_pitch`. */
bool cc_view_as_shape(const cc_view *view, cudacompat_shape *shape, int64_t *pitch);

#endif
