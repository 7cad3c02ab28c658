#include "view.h"

#include <inttypes.h>
#include <stdlib.h>

#include "launchers/validate.h"
#include "status.h"

static bool is_reduced(const cc_layout *layout, int d) { return (layout->axes >> d & 1) != 0; }

static cudacompat_status check_layout(const cc_layout *layout) {
  if (layout->rank < 0 || layout->rank > CC_MAX_RANK) {
    return cc_refuse("rank is %d, not from 0 to %d", layout->rank, CC_MAX_RANK);
  }
  if (layout->rank > 0 && !layout->sizes) return cc_refuse("sizes is NULL");
  if (layout->axes >> layout->rank != 0) {
    return cc_refuse("axes, %#x, has a bit for dimension %d, but rank is %d", layout->axes,
                     31 - __builtin_clz(layout->axes), layout->rank);
  }
  for (int d = 0; d < layout->rank; ++d) {
    if (layout->sizes[d] < 0) {
      return cc_refuse("sizes[%d] is negative: %" PRId64, d, layout->sizes[d]);
    }
  }
  return CUDACOMPAT_OK;
}

/* The product of the reduced or of the kept sizes, or -1 if it overflows. */
static int64_t count_of(const cc_layout *layout, bool reduced) {
  int64_t count = 1;
  bool overflows = false;
  for (int d = 0; d < layout->rank; ++d) {
    if (is_reduced(layout, d) != reduced) continue;
    if (layout->sizes[d] == 0) return 0;
    overflows |= __builtin_mul_overflow(count, layout->sizes[d], &count);
  }
  return overflows ? -1 : count;
}

static cudacompat_status measure_reach(const cc_view_dimension *dimension, int d, cc_view *view) {
  const int64_t room = INT64_MAX / cc_dtype_size(view->dtype) - 1 - view->before - view->after;
  int64_t reach = 0;
  if (__builtin_mul_overflow(dimension->size - 1, dimension->stride, &reach) || reach > room ||
      reach < -room) {
    return cc_refuse("strides[%d], %" PRId64 ", overflows: a view may span 2^63-1 bytes", d,
                     dimension->stride);
  }
  *(reach < 0 ? &view->before : &view->after) += llabs(reach);
  return CUDACOMPAT_OK;
}

cudacompat_status cc_read_view(const cc_layout *layout, cudacompat_dtype dtype, cc_view *view) {
  CC_TRY(check_layout(layout));
  view->dtype = dtype;
  view->rank = 0;
  view->before = view->after = 0;
  view->rows = count_of(layout, false);
  view->axis = count_of(layout, true);
  int64_t bytes = 0;
  if (view->rows < 0 || view->axis < 0 || __builtin_mul_overflow(view->rows, view->axis, &bytes) ||
      __builtin_mul_overflow(bytes, cc_dtype_size(dtype), &bytes)) {
    return cc_refuse("the product of sizes overflows: the limit is 2^63-1 bytes");
  }
  if (bytes == 0) return CUDACOMPAT_OK;

  int64_t weights[2] = {1, 1}; /* of the next kept dimension, and of the next reduced one */
  for (int d = layout->rank - 1; d >= 0; --d) {
    if (layout->sizes[d] == 1) continue;
    const bool reduced = is_reduced(layout, d);
    const int64_t stride = layout->strides ? layout->strides[d] : weights[0] * weights[1];
    const cc_view_dimension dimension = {layout->sizes[d], stride, weights[reduced], reduced};
    CC_TRY(measure_reach(&dimension, d, view));
    view->dimensions[view->rank++] = dimension;
    weights[reduced] *= dimension.size;
  }
  return CUDACOMPAT_OK;
}

/* A stride of 0 is the slowest of all. */
static bool is_faster(const cc_view_dimension *a, const cc_view_dimension *b) {
  return (uint64_t)llabs(a->stride) - 1 < (uint64_t)llabs(b->stride) - 1;
}

static void insert_in_order(cc_view *view, cc_view_dimension dimension) {
  cc_view_dimension *at = &view->dimensions[view->rank++];
  for (; at > view->dimensions && is_faster(&dimension, at - 1); --at) at[0] = at[-1];
  *at = dimension;
}

static bool continues(const cc_view_dimension *fast, const cc_view_dimension *slow) {
  return slow->is_reduced == fast->is_reduced && slow->stride == fast->stride * fast->size &&
         slow->weight == fast->weight * fast->size;
}

static void merge_neighbours(cc_view *view) {
  cc_view_dimension *const dimensions = view->dimensions;
  const int rank = view->rank;
  view->rank = 0;
  for (int d = 0; d < rank; ++d) {
    if (view->rank > 0 && continues(&dimensions[view->rank - 1], &dimensions[d])) {
      dimensions[view->rank - 1].size *= dimensions[d].size;
    } else {
      dimensions[view->rank++] = dimensions[d];
    }
  }
}

int64_t cc_simplify_view(cc_operation operation, cc_view *view) {
  const bool ignores_repeats = operation == CC_MEAN || cc_plain_family(operation) == CC_EXTREME;
  const int rank = view->rank;
  int64_t moved = 0;
  view->rank = 0;
  for (int d = 0; d < rank; ++d) {
    cc_view_dimension dimension = view->dimensions[d];
    if (dimension.is_reduced && !cc_gives_index(operation)) {
      /* The order of a row's elements does not matter. */
      if (dimension.stride < 0) moved += (dimension.size - 1) * dimension.stride;
      dimension.stride = llabs(dimension.stride);
      dimension.weight = 0;
    }
    if (dimension.is_reduced && dimension.stride == 0 && ignores_repeats) {
      view->axis /= dimension.size;
    } else {
      insert_in_order(view, dimension);
    }
  }
  merge_neighbours(view);
  return moved;
}

bool cc_view_as_shape(const cc_view *view, cudacompat_shape *shape, int64_t *pitch) {
  const cc_view_dimension *next = view->dimensions, *const end = next + view->rank;
  *shape = (cudacompat_shape){view->rows, view->axis, 1};
  *pitch = 0;
  if (next < end && !next->is_reduced && next->stride == 1 && next->weight == 1) {
    shape->inner = next++->size;
    shape->outer /= shape->inner;
  }
  if (next < end && next->is_reduced && next->stride == shape->inner && next->size == view->axis) {
    ++next;
  }
  if (next == end) return true;
  const int64_t slab = shape->axis * shape->inner;
  if (next + 1 < end || next->is_reduced || next->stride < slab) return false;
  if (next->stride > slab) *pitch = next->stride;
  return *pitch == 0 || shape->inner == 1;
}
