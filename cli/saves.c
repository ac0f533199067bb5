#include "saves.h"

#include <inttypes.h>

bool read_snapshot(const char *name, snapshot_file *file) {
    jn_error error;
    *file = (snapshot_file){.name = name, .info.struct_size = sizeof file->info};
    file->bytes = jn_save_read(name, &file->size, &error);
    if (!file->bytes) return complain("%s", error.message);
    return jn_snapshot_describe(file->bytes, file->size, &file->info, &error) == JN_OK ||
           complain("%s: %s", name, error.message);
}

void warn_of_version(const char *name, uint32_t simulation_version, const char *consequence) {
    if (simulation_version == jn_simulation_version()) return;
    complain("warning: %s is from simulation version %" PRIu32 ", and this is %" PRIu32 ": %s", name, simulation_version,
             jn_simulation_version(), consequence);
}
