#include "jounce/base.h"

const char *jn_version(void) {
    return JN_VERSION;
}
