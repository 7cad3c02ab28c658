/* cudacompat-nvcc includes this when ccache runs it. The word __TIME__, even in a comment, turns
 * off ccache's direct mode, which would reuse an object that another toolkit built, or for other
 * GPUs. */
