// The first byte chooses the sample type and byte order, and the second the columns, or a square. The rest is the file.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    const bool floats = data[0] & 1;
    const int columns = data[1], samples = (int)(size - 2) / (floats ? 4 : 2);
    try_map(floats ? "map.r32" : "map.r16", data + 2, size - 2,
            JN_DEF(jn_map_options, .byte_order = data[0] & 2 ? JN_BIG_ENDIAN : JN_LITTLE_ENDIAN,
                   .size = {columns, columns ? samples / columns : 0}));
    return 0;
}
