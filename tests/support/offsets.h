/* Test data: the offsets of ragged rows. */
#ifndef TESTS_OFFSETS_H
#define TESTS_OFFSETS_H

#include "problems.h"

/* Writes segments + 1 of them, by the problem's spread and seed. One time in three they leave out
 * steps at both ends of the axis. */
void write_offsets(const problem *p, void *offsets);

#endif
