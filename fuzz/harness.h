// What the fuzz targets share. Besides the sanitizers' findings, a broken promise of the API is a crash.
#ifndef JOUNCE_FUZZ_HARNESS_H
#define JOUNCE_FUZZ_HARNESS_H

#include <jounce/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool holds, const char *promise);

// Writes a file in a folder of this process's own. Its path lasts until the next call.
const char *save_input(const char *name, const void *data, size_t size);

// A copy that ends in a zero, for free().
char *as_text(const uint8_t *data, size_t size);

void check_refusal(const jn_error *error);
void check_map(const jn_map *map);

// Saves the data under that name, and checks what loading it gives.
void try_map(const char *name, const void *data, size_t size, const jn_map_options *options);

#endif
