#include "graphs.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>

/* How far back a call looks for an earlier one. A limit keeps the time of a capture linear. */
enum { MOST_NODES_SEARCHED = 4096 };

struct cc_graph {
  unsigned long long capture_id;
  cc_block *blocks;
  void *by_last_node; /* a tsearch() tree of the blocks that no call has now */
  struct cc_graph *next_destroyed;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *graphs; /* a tsearch() tree */
static _Atomic(cc_graph *) destroyed;

static int compare(unsigned long long a, unsigned long long b) { return (a > b) - (a < b); }

static int by_address(const void *a, const void *b) { return compare((uintptr_t)a, (uintptr_t)b); }

static int by_last_node(const void *a, const void *b) {
  return by_address(((const cc_block *)a)->last_node, ((const cc_block *)b)->last_node);
}

static int by_capture(const void *a, const void *b) {
  return compare(((const cc_graph *)a)->capture_id, ((const cc_graph *)b)->capture_id);
}

static void leave_alone(void *key) { (void)key; }

/* The runtime may hold locks of its own here, so this takes none of ours. */
static void note_destruction(void *data) {
  cc_graph *graph = data;
  graph->next_destroyed = destroyed;
  while (!atomic_compare_exchange_weak(&destroyed, &graph->next_destroyed, graph)) continue;
}

void cc_graphs_collect(void) {
  if (!destroyed) return;
  pthread_mutex_lock(&lock);
  for (cc_graph *graph = atomic_exchange(&destroyed, NULL); graph;) {
    cc_graph *next = graph->next_destroyed;
    tdelete(graph, &graphs, by_capture);
    tdestroy(graph->by_last_node, leave_alone);
    while (graph->blocks) {
      cc_block *block = graph->blocks;
      graph->blocks = block->next;
      cc_blocks_give_back_unused(block);
    }
    free(graph);
    graph = next;
  }
  pthread_mutex_unlock(&lock);
}

static cc_gpu_error find_graph(const cc_gpu_capture *capture, cc_graph **graph) {
  const cc_graph key = {.capture_id = capture->id};
  cc_graph *const *known = tfind(&key, &graphs, by_capture);
  *graph = known ? *known : malloc(sizeof key);
  if (known) return GPU(Success);
  if (*graph) **graph = key;
  if (!*graph || !tsearch(*graph, &graphs, by_capture)) {
    free(*graph);
    return GPU(ErrorMemoryAllocation);
  }
  return cc_gpu_on_graph_destroyed(capture->graph, note_destruction, *graph);
}

/* The same stream is no proof of order, since a capture's dependencies can be set at will. So this
 * searches the graph itself, breadth first. */
static cc_block *take_preceding(cc_graph *graph, const cc_target *target, size_t bytes) {
  static cc_gpu_node queue[MOST_NODES_SEARCHED + CC_MAX_DEPENDENCIES];
  size_t end = graph->by_last_node ? cc_gpu_nodes_before_next(target->stream, queue) : 0;
  void *visited = NULL;
  cc_block *found = NULL;
  for (size_t at = 0; at < end && !found; at++) {
    const cc_block key = {.last_node = queue[at]};
    cc_block *const *used = tfind(&key, &graph->by_last_node, by_last_node);
    if (used && (*used)->bytes >= bytes && (*used)->owner.id == target->context->memory_owner.id) {
      found = *used;
    } else if (end <= MOST_NODES_SEARCHED && !tfind(queue[at], &visited, by_address) &&
               tsearch(queue[at], &visited, by_address)) {
      end += cc_gpu_nodes_before(queue[at], queue + end);
    }
  }
  tdestroy(visited, leave_alone);
  if (found) tdelete(found, &graph->by_last_node, by_last_node);
  return found;
}

cc_gpu_error cc_graphs_take(const cc_target *target, const cc_gpu_capture *capture, size_t bytes,
                            cc_graph **graph, cc_block **block) {
  if (capture->status != GPU(StreamCaptureStatusActive)) return GPU(ErrorStreamCaptureInvalidated);
  const cc_capture_mode mode = cc_relax_capture();
  pthread_mutex_lock(&lock);
  cc_gpu_error error = find_graph(capture, graph);
  if (!error) *block = take_preceding(*graph, target, bytes);
  if (!error && !*block) {
    error = cc_blocks_take_unused(target, bytes, block);
    if (!error) {
      (*block)->next = (*graph)->blocks;
      (*graph)->blocks = *block;
    }
  }
  pthread_mutex_unlock(&lock);
  cc_restore_capture(mode);
  return error;
}

void cc_graphs_give_back(cc_graph *graph, cc_block *block, cc_gpu_stream stream) {
  cc_gpu_node last[CC_MAX_DEPENDENCIES];
  if (cc_gpu_nodes_before_next(stream, last) != 1) return;
  pthread_mutex_lock(&lock);
  block->last_node = last[0];
  (void)tsearch(block, &graph->by_last_node, by_last_node);
  pthread_mutex_unlock(&lock);
}
