#include "map/formats.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { LONGEST_SIGNATURE = 8, MOST_EXTENSIONS = 3 };

typedef struct map_format {
    const char *name;
    const char *signature;
    size_t signature_length;
    const char *extensions[MOST_EXTENSIONS];
    uint64_t options; // Which it takes, of those that not every source does.
    jn_status (*read)(const map_file *file, grid *read, jn_error *error);
} map_format;

#define HEADERLESS (KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_BYTE_ORDER))

static const map_format formats[] = {
    {"PNG", "\x89PNG\r\n\x1a\n", 8, {".png"}, KEY_BIT(KEY_HEIGHT_RANGE) | KEY_BIT(KEY_ENCODING), jn_io_read_png},
    {"raw 16-bit", NULL, 0, {".raw", ".r16"}, HEADERLESS | KEY_BIT(KEY_HEIGHT_RANGE), jn_io_read_raw16},
    {"raw float", NULL, 0, {".r32"}, HEADERLESS, jn_io_read_raw32},
    {"CSV", NULL, 0, {".csv", ".tsv", ".txt"}, 0, jn_io_read_csv},
};

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && extension && strcasecmp(dot, extension) == 0;
}

static const map_format *format_by_signature(FILE *stream) {
    char start[LONGEST_SIGNATURE];
    const size_t length = fread(start, 1, sizeof start, stream);
    if (fseek(stream, 0, SEEK_SET) != 0) return NULL;
    for (const map_format *format = formats; format < formats + COUNT_OF(formats); format++)
        if (format->signature && length >= format->signature_length &&
            memcmp(start, format->signature, format->signature_length) == 0)
            return format;
    return NULL;
}

static jn_status find_format(const map_file *file, const map_format **found, jn_error *error) {
    *found = format_by_signature(file->stream);
    if (*found) return JN_OK;
    choices known = {.typed = ""};
    for (const map_format *format = formats; format < formats + COUNT_OF(formats); format++) {
        for (size_t i = 0; i < MOST_EXTENSIONS && format->extensions[i]; i++) {
            jn_io_offer(&known, format->extensions[i]);
            if (has_extension(file->at->file, format->extensions[i])) *found = format;
        }
    }
    if (!*found) return FAIL(error, JN_BAD_FILE, file->at, "unknown format; a terrain file is one of %s", known.list);
    if ((*found)->signature)
        return FAIL(error, JN_BAD_FILE, file->at, "is damaged, or in another format: it does not start as a %s does",
                    (*found)->name);
    return JN_OK;
}

static jn_status read_open_file(const map_file *file, grid *read, const char **format_name, jn_error *error) {
    const map_format *format;
    TRY(find_format(file, &format, error));
    TRY(jn_io_refuse_unused_options(file->options, format->options, format->name, file->at, error));
    *format_name = format->name;
    return format->read(file, read, error);
}

jn_status jn_io_read_map_file(const place *at, const jn_map_options *options, grid *read, const char **format_name,
                              jn_error *error) {
    struct stat about;
    if (stat(at->file, &about) != 0) return FAIL(error, JN_BAD_FILE, at, "cannot open it: %s", strerror(errno));
    if (!S_ISREG(about.st_mode))
        return FAIL(error, JN_BAD_FILE, at, "is a %s, not a terrain file",
                    S_ISDIR(about.st_mode) ? "directory" : "pipe or a device");
    if (about.st_size == 0) return FAIL(error, JN_BAD_FILE, at, "is empty");
    const map_file file = {fopen(at->file, "rb"), (uint64_t)about.st_size, options, at};
    if (!file.stream) return FAIL(error, JN_BAD_FILE, at, "cannot open it: %s", strerror(errno));
    const jn_status status = read_open_file(&file, read, format_name, error);
    (void)fclose(file.stream);
    return status;
}

bool jn_io_is_scenario_file(const char *name) {
    if (!has_extension(name, ".json")) return false;
    struct stat about;
    FILE *stream = stat(name, &about) == 0 && S_ISREG(about.st_mode) ? fopen(name, "rb") : NULL;
    if (!stream) return true;
    const bool is_map = format_by_signature(stream) != NULL;
    (void)fclose(stream);
    return !is_map;
}
