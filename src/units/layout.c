#include "units/layout.h"

#include "base/maths.h"

typedef struct matrix3 {
    double at[3][3];
} matrix3;

static double cofactor(const matrix3 *m, int row, int column) {
    const int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
    return m->at[r1][c1] * m->at[r2][c2] - m->at[r1][c2] * m->at[r2][c1];
}

static double determinant(const matrix3 *m) {
    return m->at[0][0] * cofactor(m, 0, 0) + m->at[0][1] * cofactor(m, 0, 1) + m->at[0][2] * cofactor(m, 0, 2);
}

/// Row `row` of the inverse of `m`, times `v`.
static double solve_for(const matrix3 *m, int row, const double v[3]) {
    return (cofactor(m, 0, row) * v[0] + cofactor(m, 1, row) * v[1] + cofactor(m, 2, row) * v[2]) / determinant(m);
}

/// How a wheel's gap pulls on height, pitch and roll: by its lever arms or, in the classic ride, by its quadrant alone.
static void pull_of(const jn_kind_def *def, int wheel, double pull[3]) {
    pull[0] = 1;
    for (int k = 0; k < 2; k++) {
        const double arm = def->wheels[wheel][k];
        pull[1 + k] = def->ride == JN_RIDE_CLASSIC ? copysign(1, arm) : arm;
    }
}

static bool one_in_each_quadrant(const jn_kind_def *def) {
    int seen = 0;
    for (int wheel = 0; wheel < def->wheel_count; wheel++) {
        const float x = def->wheels[wheel][0], y = def->wheels[wheel][1];
        if (x != 0 && y != 0) seen |= 1 << ((x > 0) * 2 + (y > 0));
    }
    return def->wheel_count == 4 && seen == 15;
}

/// `weights` may be NULL.
static matrix3 moments_of(const jn_kind_def *def, const double *weights) {
    matrix3 moments = {0};
    for (int wheel = 0; wheel < def->wheel_count; wheel++) {
        const double arms[3] = {1, def->wheels[wheel][0], def->wheels[wheel][1]};
        double pull[3];
        pull_of(def, wheel, pull);
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                moments.at[i][j] += pull[i] * arms[j] * (weights ? weights[wheel] : 1.0 / def->wheel_count);
    }
    return moments;
}

jn_status jn_fit_wheels(const jn_kind_def *def, jn_fit *fit, jn_error *error) {
    if (def->ride == JN_RIDE_CLASSIC && !one_in_each_quadrant(def))
        return JN_FAIL(error, JN_INVALID, "wheels must be four, one in each quadrant, for the classic ride");
    const matrix3 moments = moments_of(def, NULL);
    const double spread = moments.at[1][1] + moments.at[2][2];
    if (!(determinant(&moments) > 1e-4 * spread * spread) || spread < 1e-6)
        return JN_FAIL(error, JN_INVALID, "wheels lie in one line, or nearly, so the hull cannot stand");
    for (int wheel = 0; wheel < def->wheel_count; wheel++) {
        double pull[3];
        pull_of(def, wheel, pull);
        fit->level[wheel] = (float)(solve_for(&moments, 0, pull) / def->wheel_count);
        fit->ahead[wheel] = (float)(solve_for(&moments, 1, pull) / def->wheel_count);
        fit->left[wheel] = (float)(solve_for(&moments, 2, pull) / def->wheel_count);
    }
    return JN_OK;
}

jn_status jn_share_weight(const jn_kind_def *def, double shares[JN_MAX_WHEELS], jn_error *error) {
    // Equal springs give shares that vary linearly over the layout. A wheel that would get next to nothing that way has
    // its say cut until it gets some.
    double weights[JN_MAX_WHEELS];
    for (int wheel = 0; wheel < def->wheel_count; wheel++)
        weights[wheel] = 1;
    for (int round = 0; round < 100; round++) {
        const matrix3 moments = moments_of(def, weights);
        bool all_carry = true;
        for (int wheel = 0; wheel < def->wheel_count; wheel++) {
            double pull[3];
            pull_of(def, wheel, pull);
            shares[wheel] = weights[wheel] * solve_for(&moments, 0, pull);
            if (shares[wheel] > 0) continue;
            weights[wheel] *= 0.7;
            all_carry = false;
        }
        if (all_carry) return JN_OK;
    }
    return JN_FAIL(error, JN_INVALID,
                   "wheels cannot all carry weight with the centre of mass, at (0, 0), so near their edge");
}
