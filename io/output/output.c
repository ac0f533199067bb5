// Files that appear whole or not at all.
#include "output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_TEMPORARIES = 1000 };

struct jn_output {
    char name[PATH_MAX];      // As it was given.
    char target[PATH_MAX];    // With no link left in it. Empty for a direct output.
    char temporary[PATH_MAX]; // Empty unless that file exists.
    int descriptor;           // -1 once closed.
    uint64_t size;            // Written so far.
    jn_error fault;           // The failure that has spoilt it, if any.
    bool existed;
    struct stat old; // Of what was there when it was opened.
};

static jn_status fail_with_errno(jn_output *output, jn_error *error) {
    (void)FAIL(&output->fault, JN_BAD_FILE, IN_FILE(NULL, output->name), "cannot write it: %s", strerror(errno));
    if (error) *error = output->fault;
    return JN_BAD_FILE;
}

// Puts `name` after the first `kept` bytes of a path.
static bool put_name(char path[PATH_MAX], size_t kept, const char *name) {
    if (snprintf(path + kept, PATH_MAX - kept, "%s", name) < (int)(PATH_MAX - kept)) return true;
    errno = ENAMETOOLONG;
    return false;
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

// Like realpath(), but the file itself need not exist yet.
static bool resolve(const char *name, char resolved[PATH_MAX]) {
    char path[PATH_MAX], part[PATH_MAX];
    if (!put_name(path, 0, name)) return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        const ssize_t length = readlink(path, part, sizeof part - 1);
        if (length < 0) break;
        part[length] = '\0';
        if (!put_name(path, part[0] == '/' ? 0 : folder_length(path), part)) return false;
    }
    return put_name(part, 0, "/") && put_name(part, 1, path + folder_length(path)) &&
           put_name(path, folder_length(path), ".") && realpath(path, resolved) &&
           put_name(resolved, strlen(resolved), part);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool examine(const char *name, struct stat *about) {
    return (strcmp(name, "-") == 0 ? fstat(STDOUT_FILENO, about) : stat(name, about)) == 0;
}

static bool open_temporary(jn_output *output) {
    if (!resolve(output->name, output->target)) return false;
    if (output->existed && access(output->target, W_OK) != 0) return false;
    for (int attempt = 0; attempt < MOST_TEMPORARIES; attempt++) {
        char path[PATH_MAX], name[64];
        (void)snprintf(name, sizeof name, ".jounce-%ld-%d.tmp", (long)getpid(), attempt);
        if (!put_name(path, 0, output->target) || !put_name(path, folder_length(path), name)) return false;
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0) {
            // Some file systems have no permissions to keep.
            if (output->existed) (void)fchmod(output->descriptor, output->old.st_mode & 0777);
            return put_name(output->temporary, 0, path);
        }
        if (errno != EEXIST) break;
    }
    return false;
}

static bool open_descriptor(jn_output *output) {
    output->existed = examine(output->name, &output->old);
    if (!output->existed) return errno == ENOENT && open_temporary(output);
    // Where the shell has sent a standard stream to a file, replacing that file would cut the stream off.
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
        struct stat stream;
        if (fstat(standard, &stream) != 0 || !is_same_file(&stream, &output->old)) continue;
        output->descriptor = fcntl(standard, F_DUPFD_CLOEXEC, 0);
        return output->descriptor >= 0;
    }
    if (S_ISREG(output->old.st_mode)) return open_temporary(output);
    output->descriptor = open(output->name, O_WRONLY | O_CLOEXEC);
    return output->descriptor >= 0;
}

jn_output *jn_output_open(const char *file, jn_error *error) {
    const bool named = file && file[0];
    jn_output *output = named ? calloc(1, sizeof *output) : NULL;
    if (!output) {
        (void)(named ? OUT_OF_MEMORY(error, NULL) : REFUSE(error, NULL, "an output file's name is empty"));
        return NULL;
    }
    output->descriptor = -1;
    if (put_name(output->name, 0, file) && open_descriptor(output)) return output;
    (void)fail_with_errno(output, error);
    jn_output_destroy(output);
    return NULL;
}

void jn_output_destroy(jn_output *output) {
    if (!output) return;
    if (output->descriptor >= 0) (void)close(output->descriptor);
    if (output->temporary[0]) (void)unlink(output->temporary);
    free(output);
}

bool jn_output_goes_to(const jn_output *output, const char *file) {
    if (!output || !file) return false;
    struct stat other;
    if (examine(file, &other)) return output->existed && is_same_file(&other, &output->old) && !S_ISCHR(other.st_mode);
    char resolved[PATH_MAX];
    return resolve(file, resolved) && strcmp(resolved, output->target) == 0;
}

static jn_status check_sound(const jn_output *output, jn_error *error) {
    if (!output) return REFUSE(error, NULL, "output is NULL");
    if (output->fault.status != JN_OK && error) *error = output->fault;
    return output->fault.status;
}

jn_status jn_output_write(jn_output *output, const void *bytes, size_t count, jn_error *error) {
    TRY(check_sound(output, error));
    for (size_t done = 0; done < count;) {
        const ssize_t written = write(output->descriptor, (const char *)bytes + done, count - done);
        if (written < 0) return fail_with_errno(output, error);
        done += (size_t)written;
    }
    output->size += count;
    return JN_OK;
}

jn_status jn_io_write_within(jn_output *output, size_limit limit, const void *bytes, size_t count, jn_error *error) {
    TRY(check_sound(output, error));
    (void)jn_io_check_size(output->size + count, limit, IN_FILE(NULL, output->name), &output->fault);
    return jn_output_write(output, bytes, count, error);
}

jn_status jn_output_close(jn_output *output, jn_error *error) {
    TRY(check_sound(output, error));
    const int descriptor = output->descriptor;
    if (descriptor < 0) return JN_OK;
    if (output->temporary[0] && fsync(descriptor) != 0 && errno != EINVAL) return fail_with_errno(output, error);
    output->descriptor = -1;
    return close(descriptor) == 0 ? JN_OK : fail_with_errno(output, error);
}

jn_status jn_output_commit(jn_output *output, jn_error *error) {
    TRY(jn_output_close(output, error));
    if (output->temporary[0] && rename(output->temporary, output->target) != 0) return fail_with_errno(output, error);
    output->temporary[0] = '\0';
    return JN_OK;
}
