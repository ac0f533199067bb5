// Tells a header or an index of numbers from heights.
#include "map/csv_survey.h"

#include <math.h>

// So many heights do not count up by chance.
enum { SURE_COUNT = 6 };

// A row or a column, with those that lie beside it.
typedef struct strip {
    const float *first;
    size_t length, along;
    size_t depth, across;
} strip;

static double sample(strip line, size_t index, size_t inward) {
    return line.first[index * line.along + inward * line.across];
}

static strip without_first(strip line) {
    return (strip){line.first + line.along, line.length - 1, line.along, line.depth, line.across};
}

static bool counts_up(strip line) {
    if (line.length < 2 || (sample(line, 0, 0) != 0 && sample(line, 0, 0) != 1)) return false;
    for (size_t i = 1; i < line.length; i++)
        if (sample(line, i, 0) != sample(line, 0, 0) + (double)i) return false;
    return true;
}

static bool is_evenly_spaced(strip line) {
    if (line.length < 2) return false;
    const double step = (sample(line, line.length - 1, 0) - sample(line, 0, 0)) / (double)(line.length - 1);
    for (size_t i = 1; i < line.length; i++)
        if (!(fabs(sample(line, i, 0) - sample(line, i - 1, 0) - step) < fabs(step) / 4)) return false;
    return true;
}

typedef enum verdict { HEIGHTS, COUNTING_HEIGHTS, LABELS, UNCLEAR } verdict;

static verdict judge(strip line, bool whole, bool fractions_only) {
    if (!whole || line.depth < 3 || !counts_up(line)) return HEIGHTS;
    double jump = 0, step = 0, bend = 0;
    for (size_t i = 0; i < line.length; i++) {
        const double outer = sample(line, i, 1) - sample(line, i, 0), inner = sample(line, i, 2) - sample(line, i, 1);
        if (isnan(inner)) continue;
        jump += fabs(outer);
        step += fabs(inner);
        bend += fabs(outer - inner);
    }
    const double length = (double)line.length;
    // A ramp carries on the slope of the ground beside it.
    if (bend < 1e-3 * length) return COUNTING_HEIGHTS;
    if (jump > 10 * length && jump > 4 * step) return LABELS;
    if (line.length >= SURE_COUNT) return fractions_only || bend > length / 2 ? LABELS : UNCLEAR;
    if (sample(line, 0, 0) == 1) return COUNTING_HEIGHTS;
    return fractions_only ? LABELS : line.length > 2 ? UNCLEAR : COUNTING_HEIGHTS;
}

static jn_status refuse_unclear(size_t line, const char *side, const char *labels, double first, const place *at,
                                jn_error *error) {
    return FAIL(error, JN_BAD_FILE, at,
                "line %zu: the first %s counts %.0f, %.0f, %.0f, which is ambiguous; delete it if it is %s, or write its "
                "first number as %.0f.0 if it is heights",
                line, side, first, first + 1, first + 2, labels, first);
}

// A corner with no number, between labels along the top and down the side.
static bool has_axes(const csv_survey *survey, strip top, strip left) {
    if (survey->margin > 0 || (survey->top.corner != CSV_EMPTY && survey->top.corner != CSV_TEXT)) return false;
    if (survey->top.whole && counts_up(without_first(top)) && sample(top, 1, 0) == 0) return true;
    // Any two numbers are evenly spaced.
    return top.length > 3 && is_evenly_spaced(without_first(top)) &&
           (survey->named_rows ? survey->top.corner == CSV_EMPTY : is_evenly_spaced(without_first(left)));
}

static const char *note_on(const csv_labels *found, bool counting, bool titled) {
    if (found->header && found->index)
        return "the first row and column are taken as labels, not heights; cell and origin say where the samples are";
    if (found->header)
        return "the first row counts the columns, and is taken as a header; for heights, write its first number with .0";
    if (found->index) return "the first column is taken as the rows' labels, not heights";
    if (counting)
        return "the first row or column counts up, and is taken as heights; delete it if it is a header or an index";
    return titled ? "the text above the first row of numbers is taken as a title" : NULL;
}

jn_status jn_io_csv_find_labels(const csv_survey *survey, const float *table, csv_labels *found, const place *at,
                                jn_error *error) {
    const strip top = {table, survey->columns, 1, survey->rows, survey->columns};
    const strip left = {table, survey->rows, survey->columns, survey->columns, 1};
    *found = (csv_labels){.index = survey->named_rows};
    verdict of_top = HEIGHTS, of_left = HEIGHTS;
    if (survey->short_header) found->index |= survey->left.quoted || counts_up(left);
    if (!survey->named_columns && has_axes(survey, top, left)) {
        found->header = found->index = true;
    } else if (!found->index) {
        if (!survey->named_columns) of_top = judge(top, survey->whole_corner && survey->top.whole, survey->fractions_only);
        if (!survey->first_is_named && of_top != LABELS)
            of_left = judge(left, survey->whole_corner && survey->left.whole, survey->fractions_only);
        if (of_top == UNCLEAR) return refuse_unclear(survey->first_line, "row", "a header", *table, at, error);
        if (of_left == UNCLEAR) return refuse_unclear(survey->first_line, "column", "an index", *table, at, error);
        found->header = of_top == LABELS;
        found->index = of_left == LABELS;
    }
    if (survey->top.corner == CSV_TEXT && !found->index)
        return FAIL(error, JN_BAD_FILE, at, CSV_NOT_A_NUMBER, survey->first_line, survey->corner_text);
    found->note = note_on(found, of_top == COUNTING_HEIGHTS || of_left == COUNTING_HEIGHTS, survey->titled);
    return JN_OK;
}
