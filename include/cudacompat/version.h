/* The version of these headers, and the one encoding that every version macro uses. */
#ifndef CUDACOMPAT_VERSION_H
#define CUDACOMPAT_VERSION_H

/** A version as one number that grows with it. The encoding is CUB's: 2.8.5 is 200805. */
#define CUDACOMPAT_VERSION_ENCODE(major, minor, patch) (100000 * (major) + 100 * (minor) + (patch))

/** The parts of an encoded version. */
#define CUDACOMPAT_VERSION_DECODE_MAJOR(version) ((version) / 100000)
#define CUDACOMPAT_VERSION_DECODE_MINOR(version) ((version) / 100 % 1000)
#define CUDACOMPAT_VERSION_DECODE_PATCH(version) ((version) % 100)

/** The version of cudacompat. */
#define CUDACOMPAT_VERSION_MAJOR 0
#define CUDACOMPAT_VERSION_MINOR 2
#define CUDACOMPAT_VERSION_PATCH 0
#define CUDACOMPAT_VERSION_STRING "0.2.0"
#define CUDACOMPAT_VERSION                                                      \
  CUDACOMPAT_VERSION_ENCODE(CUDACOMPAT_VERSION_MAJOR, CUDACOMPAT_VERSION_MINOR, \
                            CUDACOMPAT_VERSION_PATCH)

/** 1 if cudacompat is major.minor or newer. */
#define CUDACOMPAT_AT_LEAST(major, minor) \
  (CUDACOMPAT_VERSION >= CUDACOMPAT_VERSION_ENCODE(major, minor, 0))

#endif
