#include "program.h"

#include <sys/wait.h>
#include <unistd.h>

pid_t start(launch how) {
    save_text("s.json", json("{'terrain': {'heights': [[0, 10], [0, 10]], 'cell': 100}, 'seconds': 2,"
                             "'units': [{'kind': 'apc', 'count': 2, 'area': [[0, 0], [40, 20]]}],"
                             "'commands': [{'do': 'cruise', 'speed': 5, 'turn_rate_deg': 20}]}"));
    save_text("in", how.input ? how.input : "");
    char line[256], *words[16] = {JOUNCE_PROGRAM};
    snprintf(line, sizeof line, "%s", how.words);
    for (size_t i = 1; i + 1 < COUNT_OF(words); i++)
        words[i] = strtok(i == 1 ? line : NULL, " ");
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return child;
    if (how.largest_file) setrlimit(RLIMIT_FSIZE, &(struct rlimit){how.largest_file, how.largest_file});
    if (freopen("in", "r", stdin) && freopen("out", "w", stdout) && freopen("err", "w", stderr)) execv(words[0], words);
    _exit(127);
}

int exit_status(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int count_lines(const char *file) {
    int count = 0;
    for (const char *letter = text_of(file); *letter; letter++)
        count += *letter == '\n';
    return count;
}
