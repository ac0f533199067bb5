// Says what the figures were measured on.
#include "bench.h"

#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void print_processor(void) {
    char line[256], name[128] = "unnamed processor";
    FILE *info = fopen("/proc/cpuinfo", "r");
    if (info) {
        while (fgets(line, sizeof line, info))
            if (sscanf(line, "model name : %127[^\n]", name) == 1) break;
        fclose(info);
    }
    struct utsname host;
    printf("%s (%s), %ld logical cores", name, uname(&host) == 0 ? host.machine : "?", sysconf(_SC_NPROCESSORS_ONLN));
}

void print_machine(void) {
    printf("jounce %s, %s, on ", jn_version(), COMPILER);
    print_processor();
    putchar('\n');
}
