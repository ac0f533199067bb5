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
#define PADDING " \""

static bool is_header(const char *text, const char *columns) {
    for (text += strspn(text, PADDING); *columns; columns++, text += 1 + strspn(text + 1, PADDING)) {
        const bool matches =
            *columns == ',' ? *text && strchr(SEPARATORS, *text) : tolower((unsigned char)*text) == *columns;
        if (!matches) return false;
    }
    return text[strspn(text, SEPARATORS PADDING)] == '\0';
}

// A line keeps to one separator, so that a decimal comma is never taken for one.
static bool parse_numbers(const char *text, const char *columns, double *numbers) {
    const char separator = text[strcspn(text, SEPARATORS)], empty_cells[] = {' ', '"', separator, '\0'};
    for (;; text++, columns++) {
        text += strspn(text, PADDING);
        char *end;
        *numbers = strtod(text, &end);
        if (end == text || *text == separator || !isfinite(*numbers++)) return false;
        text = end + strspn(end, PADDING);
        columns = strchr(columns, ',');
        if (!columns) return text[strspn(text, empty_cells)] == '\0';
        if (!*text || *text != separator) return false;
    }
}

static bool refuse(point_reader *reader, char *text) {
    reader->failed = true;
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        return complain("standard input is in the UTF-16 encoding; save it as UTF-8");
    return complain("standard input, line %zu: expected %s as finite numbers with decimal points, but got \"%.60s\"",
                    reader->line, reader->columns, text);
}

// It may end in LF, CRLF or CR. A zero byte becomes a question mark, so that it hides nothing.
static bool read_line(point_reader *reader, char line[LONGEST_LINE + 1]) {
    int byte = getchar();
    if (byte == '\n' && reader->after_return) byte = getchar();
    size_t length = 0;
    reader->line++;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getchar()) {
        reader->failed = length == LONGEST_LINE;
        if (reader->failed)
            return complain("standard input, line %zu: is past the limit of %d bytes", reader->line, LONGEST_LINE);
        line[length++] = (char)(byte ? byte : '?');
    }
    line[length] = '\0';
    reader->after_return = byte == '\r';
    reader->failed = ferror(stdin);
    if (reader->failed) return complain("cannot read standard input: %s", strerror(errno));
    return byte != EOF || length > 0;
}

bool read_point(point_reader *reader, double *numbers) {
    char line[LONGEST_LINE + 1] = "";
    while (read_line(reader, line)) {
        char *text = reader->line == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
        if (text[strspn(text, SEPARATORS PADDING)] == '\0') continue;
        if (reader->points == 0 && is_header(text, reader->columns)) continue;
        reader->points++;
        return parse_numbers(text, reader->columns, numbers) || refuse(reader, text);
    }
    return false;
}
