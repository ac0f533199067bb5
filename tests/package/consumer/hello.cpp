// The headers as a C++ game sees them. It links only if their functions have C linkage.
#include <cstdio>
#include <jounce/io.h>

int main() {
    const jn_kind_def kind = jn_preset(JN_TANK);
    std::puts(jn_version());
    return jn_kind_check(&kind, nullptr) == JN_OK ? 0 : 1;
}
