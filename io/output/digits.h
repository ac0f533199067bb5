// Numbers as text: several times as fast as printf, and the same in every locale.
#ifndef JOUNCE_IO_DIGITS_H
#define JOUNCE_IO_DIGITS_H

#include <stdint.h>

enum { LONGEST_NUMBER = 24 };

// Each writes no final zero, and returns the end of what it wrote.
char *jn_io_put_integer(char *text, uint64_t value);
// With as many digits as it takes to read back as the same float.
char *jn_io_put_float(char *text, float value);
// With nine significant digits or six decimals, whichever is finer.
char *jn_io_put_double(char *text, double value);

#endif
