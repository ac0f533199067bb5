// Lines of KEY=TEXT set map options, with which a small map is then loaded.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char samples[] = "Any 32 bytes are a 4 x 4 raw map";
    jn_map_options options = {.struct_size = sizeof options};
    char *text = as_text(data, size), *rest = NULL;
    for (char *key = strtok_r(text, "\n", &rest); key; key = strtok_r(NULL, "\n", &rest)) {
        char *value = key + strcspn(key, "=");
        if (*value) *value++ = '\0';
        jn_error error = {0};
        if (jn_map_option_set(&options, key, value, &error) != JN_OK) check_refusal(&error);
    }
    try_map("map.r16", samples, sizeof samples - 1, &options);
    free(text);
    return 0;
}
