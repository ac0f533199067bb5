#include "points.h"

#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1000 };

#define SEPARATORS ",;\t"
#define PADDING " \"\r\n"

static bool is_header(const char *text, const char *columns) {
    for (text += strspn(text, PADDING); *columns; columns++, text += 1 + strspn(text + 1, PADDING)) {
        const bool matches =
            *columns == ',' ? *text && strchr(SEPARATORS, *text) : tolower((unsigned char)*text) == *columns;
        if (!matches) return false;
    }
    return *text == '\0';
}

static bool parse_numbers(const char *text, const char *columns, double *numbers) {
    for (;; text++, columns++) {
        text += strspn(text, PADDING);
        char *end;
        *numbers = strtod(text, &end);
        if (end == text || *text == '\t' || !isfinite(*numbers++)) return false;
        text = end + strspn(end, PADDING);
        columns = strchr(columns, ',');
        if (!columns) return text[strspn(text, SEPARATORS PADDING)] == '\0';
        if (!*text || !strchr(SEPARATORS, *text)) return false;
    }
}

static bool refuse(point_reader *reader, char *text) {
    reader->failed = true;
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        return complain("standard input is in the UTF-16 encoding; save it as UTF-8");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)text[i])) text[i] = ' ';
    return complain("standard input, line %zu: expected %s as finite numbers with decimal points, but got \"%.60s\"",
                    reader->line, reader->columns, text);
}

bool read_point(point_reader *reader, double *numbers) {
    char line[LONGEST_LINE + sizeof "\r\n"];
    while (fgets(line, sizeof line, stdin)) {
        char *text = ++reader->line == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
        if (strlen(line) == sizeof line - 1 && !strchr(line, '\n')) {
            reader->failed = true;
            return complain("standard input, line %zu: is past the limit of %d bytes", reader->line, LONGEST_LINE);
        }
        // Only a zero byte can hide the end of a line.
        if (!strchr(text, '\n') && !feof(stdin)) return refuse(reader, text);
        if (text[strspn(text, SEPARATORS PADDING)] == '\0') continue;
        if (reader->points == 0 && is_header(text, reader->columns)) continue;
        reader->points++;
        return parse_numbers(text, reader->columns, numbers) || refuse(reader, text);
    }
    reader->failed = ferror(stdin);
    return reader->failed && complain("cannot read standard input: %s", strerror(errno));
}
