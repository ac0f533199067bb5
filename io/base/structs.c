#include "base/structs.h"

#include <string.h>

static jn_status read_struct_size(const void *theirs, size_t ours, size_t *size, jn_error *error) {
    memcpy(size, theirs, sizeof *size);
    if (*size <= sizeof *size || *size > ours)
        return REFUSE(error, NULL, "struct_size is %zu, where this library's struct has %zu bytes", *size, ours);
    return JN_OK;
}

jn_status jn_io_take_struct(void *ours, size_t size, const void *theirs, jn_error *error) {
    memset(ours, 0, size);
    if (!theirs) return JN_OK;
    TRY(read_struct_size(theirs, size, &size, error));
    memcpy(ours, theirs, size);
    return JN_OK;
}

jn_status jn_io_give_struct(const void *ours, size_t size, void *theirs, jn_error *error) {
    if (!theirs) return REFUSE(error, NULL, "the struct to fill is NULL");
    TRY(read_struct_size(theirs, size, &size, error));
    memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size, size - sizeof size);
    return JN_OK;
}
