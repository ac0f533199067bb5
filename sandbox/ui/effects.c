// Shots and blasts are functions of their age in steps, so they pause and slow down with the world.
#include "ui/overlays.h"

#include <math.h>

enum { BLAST_PUFFS = 14, BLAST_CLODS = 40 };
static const double SHOT_SECONDS = 0.3, SHELL_SPEED = 220, BLAST_SECONDS = 1.6, GOLDEN_ANGLE = 2.39996323;

// Spreads whole numbers evenly between 0 and 1.
static double scatter(int index) {
    return fmod(index * 0.754877666, 1);
}

static uint32_t faded(uint32_t rgb, double opacity) {
    return rgb << 8 | (uint32_t)(255 * fmax(0, fmin(1, opacity)));
}

static void add_ball(renderer *drawing, const double centre[3], double radius, uint32_t colour) {
    enum { SIDES = 6, BANDS = 3 };
    for (int face = 0; face < SIDES * BANDS; face++) {
        double corners[4][3];
        for (int i = 0; i < 4; i++) {
            const int side = face % SIDES + i % 2, band = face / SIDES + i / 2;
            const double around = 2 * JN_PI * side / SIDES, down = JN_PI * band / BANDS;
            corners[i][0] = centre[0] + radius * sin(down) * cos(around);
            corners[i][1] = centre[1] + radius * sin(down) * sin(around);
            corners[i][2] = centre[2] + radius * cos(down);
        }
        renderer_add_triangle(drawing, corners[0], corners[2], corners[1], colour);
        renderer_add_triangle(drawing, corners[1], corners[2], corners[3], colour);
    }
}

// The point so far from the effect towards a heading, and so far above it.
static const double *beside(const effect *source, double heading, double away, double above, double point[3]) {
    point[0] = source->at[0] + away * cos(heading);
    point[1] = source->at[1] + away * sin(heading);
    point[2] = source->at[2] + above;
    return point;
}

static void add_shot(renderer *drawing, const effect *shot, double age) {
    const double left = 1 - age / SHOT_SECONDS;
    double head[3], tail[3];
    renderer_add_line(drawing, beside(shot, shot->heading, SHELL_SPEED * age, 0, tail),
                      beside(shot, shot->heading, SHELL_SPEED * age + 8, 0, head), faded(0xffe090, left));
    add_ball(drawing, beside(shot, shot->heading, 0.4 + 4 * age, 0, head), 0.35 + 2 * age,
             faded(left > 0.6 ? 0xffd060 : 0xb0a898, 0.7 * left));
}

static void add_blast(renderer *drawing, const effect *burst, double age) {
    const double left = 1 - age / BLAST_SECONDS, swell = -expm1(-7 * age - 0.2);
    double point[3];
    for (int i = 0; i < BLAST_PUFFS; i++) {
        const double burning = 0.12 + 0.3 * scatter(i + 5);
        const uint32_t tint = age < burning / 2 ? 0xffe070 : age < burning ? 0xf07828 : 0x5a5048;
        beside(burst, i * GOLDEN_ANGLE, 3.5 * swell * i / BLAST_PUFFS, (3 * swell + 3 * age) * scatter(i), point);
        add_ball(drawing, point, (1 + scatter(i + 2)) * swell + 0.5 * age, faded(tint, 0.55 * left * left));
    }
    for (int i = 0; i < BLAST_CLODS; i++) {
        const double height = (5 + 7 * scatter(i)) * age - JN_GRAVITY / 2 * age * age;
        beside(burst, i * GOLDEN_ANGLE, (2 + 9.0 * i / BLAST_CLODS) * age, height, point);
        add_ball(drawing, point, 0.08 + 0.14 * scatter(i + 3), faded(0x3c3020, 4 * left));
    }
}

void add_effects(renderer *drawing, const session *game) {
    for (const effect *each = game->now.effects; each < game->now.effects + MOST_EFFECTS; each++) {
        const double age = fmax(0, (double)(session_describe(game).steps - each->step) - game->now.rewind) / game->rate;
        if (each->type == EFFECT_SHOT && age < SHOT_SECONDS) add_shot(drawing, each, age);
        if (each->type == EFFECT_BLAST && age < BLAST_SECONDS) add_blast(drawing, each, age);
    }
}
