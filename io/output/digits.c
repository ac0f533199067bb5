#include "output/digits.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Outside this range, the digits would not fit an integer.
#define SMALLEST_PLAIN 1e-9
#define LARGEST_PLAIN 1e12

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

// Writes `digits` / 10^`decimals`, with no trailing zeros.
static char *put_fixed(char *text, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[LONGEST_NUMBER], *const end = backwards + sizeof backwards, *start = end;
    for (int left = decimals; left > 0; left--, digits /= 10)
        *--start = (char)('0' + digits % 10);
    if (decimals > 0) *--start = '.';
    do {
        *--start = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0);
    memcpy(text, start, (size_t)(end - start));
    return text + (end - start);
}

char *jn_io_put_integer(char *text, uint64_t value) {
    return put_fixed(text, value, 0);
}

static uint64_t scaled(double magnitude, int decimals) {
    return (uint64_t)llrint(magnitude * powers_of_ten[decimals]);
}

static int decimals_for_nine_digits(double magnitude) {
    int decimals = 6;
    while (decimals > 0 && magnitude * powers_of_ten[decimals] >= 1e9)
        decimals--;
    while (magnitude * powers_of_ten[decimals] < 1e8)
        decimals++;
    return decimals;
}

// Zero and the extremes, with an exponent.
static char *put_unusual(char *text, double magnitude) {
    if (magnitude == 0) return jn_io_put_integer(text, 0);
    if (!isfinite(magnitude)) return text + snprintf(text, LONGEST_NUMBER, "%f", magnitude);
    int exponent = 0;
    for (; magnitude < 1; exponent--)
        magnitude *= 10;
    for (; magnitude >= 10; exponent++)
        magnitude /= 10;
    text = put_fixed(text, scaled(magnitude, 8), 8);
    return text + snprintf(text, sizeof "e-324", "e%d", exponent);
}

char *jn_io_put_float(char *text, float value) {
    if (value < 0) *text++ = '-';
    const float magnitude = fabsf(value);
    if (!(magnitude >= SMALLEST_PLAIN && magnitude < LARGEST_PLAIN)) return put_unusual(text, magnitude);
    int decimals = decimals_for_nine_digits(magnitude);
    // Seven digits are often enough, and keep 1.2 from showing as 1.20000005.
    if (decimals >= 2 && (float)((double)scaled(magnitude, decimals - 2) / powers_of_ten[decimals - 2]) == magnitude)
        decimals -= 2;
    return put_fixed(text, scaled(magnitude, decimals), decimals);
}

char *jn_io_put_double(char *text, double value) {
    if (value < 0) *text++ = '-';
    const double magnitude = fabs(value);
    if (!(magnitude >= SMALLEST_PLAIN && magnitude < LARGEST_PLAIN)) return put_unusual(text, magnitude);
    const int decimals = magnitude >= 100 ? 6 : decimals_for_nine_digits(magnitude);
    return put_fixed(text, scaled(magnitude, decimals), decimals);
}
