// The benchmark program: runs the sections named on the command line, or all of them.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct section {
    const char *name, *summary;
    void (*run)(void);
} section;

static const section sections[] = {
    {"classic", "the classic ride against a plain loop", section_classic},
    {"scaling", "each SIMD path, by units and threads", section_scaling},
};

void require(bool succeeded, const char *message) {
    if (succeeded) return;
    fprintf(stderr, "bench: %s\n", message);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static const section *find_section(const char *name) {
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strcmp(sections[i].name, name) == 0) return &sections[i];
    return NULL;
}

static void print_usage(FILE *stream) {
    fputs("Usage: jounce_bench [SECTION...]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        fprintf(stream, "  %-10s %s\n", sections[i].name, sections[i].summary);
}

static void run_section(const section *chosen) {
    printf("\n## %s: %s\n\n", chosen->name, chosen->summary);
    chosen->run();
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (find_section(argv[i])) continue;
        const bool wants_help = strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0;
        if (!wants_help) fprintf(stderr, "bench: there is no section '%s'\n", argv[i]);
        print_usage(wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : 2;
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    print_machine();
    for (int i = 1; i < argc; i++)
        run_section(find_section(argv[i]));
    for (size_t i = 0; argc == 1 && i < COUNT_OF(sections); i++)
        run_section(&sections[i]);
    return EXIT_SUCCESS;
}
