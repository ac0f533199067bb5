/// A step's memory work alone: it streams as much state as jounce's, and reads each wheel's cell. It simulates nothing.
#ifndef BENCH_MEMORY_LOOP_H
#define BENCH_MEMORY_LOOP_H

#include "scene.h"

typedef struct memory_loop memory_loop;

memory_loop *memory_loop_create(const scene *hills, const jn_kind_def *kind);
void memory_loop_destroy(memory_loop *loop);
void step_memory_loop(void *context);

#endif
