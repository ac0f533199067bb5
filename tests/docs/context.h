// What the manual's fragments may use without declaring it.
#ifndef JOUNCE_TESTS_DOCS_CONTEXT_H
#define JOUNCE_TESTS_DOCS_CONTEXT_H

#include <jounce/io.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

extern jn_error error;
extern jn_terrain *terrain;
extern jn_world *world;
extern jn_kind kind;
extern jn_unit selected[];
extern size_t count, size, capacity;
extern void *buffer;
extern const void *bytes;
extern double alpha, camera[3], towards_cursor[3];

// The game's own.
extern void *scheduler, *heap;
void run_on_workers(void *user, jn_task *task, void *context, size_t items);
void *heap_allocate(void *user, size_t wanted);
void heap_release(void *user, void *memory, size_t held);
void dig_in(jn_unit unit);
void mark_chunks_dirty(jn_rect cells);

#endif
