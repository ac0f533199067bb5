// An array that grows, and keeps its memory from frame to frame.
#ifndef SANDBOX_RENDER_LIST_H
#define SANDBOX_RENDER_LIST_H

#include <stdlib.h>
#include <string.h>

typedef struct list {
    void *items;
    size_t count, bytes;
} list;

/// Appends `more` items, and returns the first. Memory never used before is zero. Returns NULL if it runs out.
static inline void *list_extend(list *array, size_t more, size_t item_size) {
    const size_t needed = (array->count + more) * item_size;
    if (needed > array->bytes || !array->items) {
        const size_t bytes = needed + needed / 2 + 256;
        char *grown = realloc(array->items, bytes);
        if (!grown) return NULL;
        memset(grown + array->bytes, 0, bytes - array->bytes);
        array->items = grown;
        array->bytes = bytes;
    }
    array->count += more;
    return (char *)array->items + (array->count - more) * item_size;
}

/// Likewise, in place of what it held.
static inline void *list_refill(list *array, size_t count, size_t item_size) {
    array->count = 0;
    return list_extend(array, count, item_size);
}

#endif
