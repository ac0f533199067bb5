// The ground as a map shows it: coloured by height, lit from the north-west, with shadows, contour lines and water.
#include "base/report.h"
#include "output/canvas.h"

#include <math.h>
#include <stdlib.h>

// From the lowest ground to the highest.
static const colour ramp[] = {{{88, 132, 96}},   {{116, 154, 100}}, {{156, 176, 112}}, {{196, 194, 134}},
                              {{204, 180, 134}}, {{194, 164, 134}}, {{232, 224, 212}}};
static const colour rock = {{158, 142, 126}}, shade = {{34, 44, 66}}, sunlight = {{255, 248, 222}};
static const colour contour_ink = {{62, 50, 34}}, beyond_the_edge = {{28, 32, 38}};
static const colour shallows = {{122, 184, 196}}, depths = {{44, 92, 138}};
// For the surfaces from 1, over and over.
static const colour coats[] = {{{96, 96, 102}}, {{112, 78, 48}},   {{236, 214, 150}},
                               {{44, 92, 52}},  {{240, 244, 250}}, {{176, 92, 66}}};

// Slopes are scaled towards this mean, so that plains and mountains both show their shape.
#define PLEASING_SLOPE 0.28F
#define SUN_SLOPE 0.7F

typedef struct relief {
    const canvas *sheet;
    const jn_terrain *terrain;
    float *heights; // At each pixel, above the lowest dry ground. Below zero is water.
    float span, deepest, contour_interval, exaggeration;
} relief;

static float height_at(const relief *ground, int x, int y) {
    const canvas *sheet = ground->sheet;
    x = x < 0 ? 0 : x >= sheet->width ? sheet->width - 1 : x;
    y = y < 0 ? 0 : y >= sheet->height ? sheet->height - 1 : y;
    return ground->heights[(size_t)y * sheet->width + x];
}

// Metres that the ground rises over a pixel, to the east and to the south. Returns the steepest rise.
static float rise_at(const relief *ground, int x, int y, float rise[2]) {
    rise[0] = (height_at(ground, x + 1, y) - height_at(ground, x - 1, y)) / 2;
    rise[1] = (height_at(ground, x, y + 1) - height_at(ground, x, y - 1)) / 2;
    return sqrtf(rise[0] * rise[0] + rise[1] * rise[1]);
}

static float choose_exaggeration(const relief *ground) {
    double sum = 0;
    int count = 0;
    for (int y = 0; y < ground->sheet->height; y += 3) {
        for (int x = 0; x < ground->sheet->width; x += 3, count++) {
            float rise[2];
            sum += rise_at(ground, x, y, rise);
        }
    }
    const double mean_slope = sum / count / ground->sheet->metres_per_pixel;
    return mean_slope > PLEASING_SLOPE / 4 ? (float)(PLEASING_SLOPE / mean_slope) : 4;
}

// 1, 2 or 5 times a power of ten, for a dozen lines or so.
static float choose_contour_interval(float span) {
    const float rough = fmaxf(span / 12, 0.01F), power = powf(10, floorf(log10f(rough)));
    return power * (rough > 3.5F * power ? 5.0F : rough > 1.5F * power ? 2.0F : 1.0F);
}

static colour colour_by_height(float share) {
    const size_t last = COUNT_OF(ramp) - 1;
    const float position = clamp(share, 0, 0.9999F) * (float)last;
    const size_t below = (size_t)position;
    return mix(ramp[below], ramp[below + 1], position - (float)below);
}

static colour flood(const relief *ground, colour bed, float depth, float steepest) {
    const float share = sqrtf(depth / ground->deepest), shore = steepest > 0 ? clamp(depth / steepest, 0, 1) : 1;
    return mix(bed, mix(shallows, depths, share), shore * (0.65F + 0.25F * share));
}

// `shadow` is from 0, in the sun, to 1.
static colour colour_at(const relief *ground, int x, int y, float shadow) {
    const float height = height_at(ground, x, y);
    float rise[2];
    const float steepest = rise_at(ground, x, y, rise);
    const float to_slope = ground->exaggeration / (float)ground->sheet->metres_per_pixel, slope = steepest * to_slope;
    colour tint = colour_by_height(ground->span > 0 ? height / ground->span : 0.3F);
    tint = mix(tint, rock, clamp(slope - 0.55F, 0, 0.6F));
    const canvas *sheet = ground->sheet;
    const uint8_t surface = jn_terrain_surface(ground->terrain, sheet->west + x * sheet->metres_per_pixel,
                                               sheet->north - y * sheet->metres_per_pixel);
    if (surface) tint = mix(tint, coats[(surface - 1U) % COUNT_OF(coats)], 0.75F);

    // Lines fade out where they would crowd together.
    const float pixels_apart = steepest > 0 ? ground->contour_interval / steepest : 0;
    const float lines = height / ground->contour_interval, pixels_off = fabsf(lines - rintf(lines)) * pixels_apart;
    tint = mix(tint, contour_ink, 0.26F * clamp(1 - pixels_off, 0, 1) * clamp(pixels_apart / 6 - 0.5F, 0, 1));

    // Level ground has a light of 1.
    const float facing = (rise[0] + rise[1]) * to_slope * (float)M_SQRT1_2;
    const float light = (1 + facing / SUN_SLOPE) / sqrtf(1 + slope * slope) - 0.14F * shadow;
    tint = light < 1 ? mix(tint, shade, clamp((1 - light) * 0.55F, 0, 0.72F))
                     : mix(tint, sunlight, clamp((light - 1) * 0.55F, 0, 0.5F));
    return height < 0 ? flood(ground, tint, -height, steepest) : tint;
}

// `horizon` has, for each diagonal along which the sun shines, the height below which there is shadow.
static void shade_pixels(const relief *ground, const jn_terrain_info *info, float *horizon) {
    const canvas *sheet = ground->sheet;
    const float drop = SUN_SLOPE * (float)(M_SQRT2 * sheet->metres_per_pixel) / ground->exaggeration;
    const double half_width = info->cell[0] * (info->columns - 1) / sheet->metres_per_pixel / 2 + 0.5;
    const double half_height = info->cell[1] * (info->rows - 1) / sheet->metres_per_pixel / 2 + 0.5;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            float *shadow_top = &horizon[x - y + sheet->height];
            const float height = height_at(ground, x, y);
            *shadow_top = *shadow_top - drop > height ? *shadow_top - drop : height;
            const bool on_map =
                fabs(x + 0.5 - sheet->width / 2.0) <= half_width && fabs(y + 0.5 - sheet->height / 2.0) <= half_height;
            const float shadow = clamp((*shadow_top - height) / (12 * drop), 0, 1);
            paint(sheet->pixels[(size_t)y * sheet->width + x], on_map ? colour_at(ground, x, y, shadow) : beyond_the_edge,
                  1);
        }
    }
}

// The range is taken from the pixels, because the terrain's own is from before any edit.
static void measure_heights(relief *ground, const jn_terrain_info *info) {
    const canvas *sheet = ground->sheet;
    float *next = ground->heights, low = INFINITY, high = -INFINITY;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++, next++) {
            *next = jn_terrain_height(ground->terrain, sheet->west + x * sheet->metres_per_pixel,
                                      sheet->north - y * sheet->metres_per_pixel);
            low = fminf(low, *next);
            high = fmaxf(high, *next);
        }
    }
    const float lowest_dry = info->has_water ? fmaxf(low, (float)info->water_level) : low;
    for (float *height = ground->heights; height < next; height++)
        *height -= lowest_dry;
    ground->span = high - lowest_dry;
    ground->deepest = lowest_dry - low;
}

bool jn_io_draw_relief(const canvas *sheet, const jn_terrain *terrain) {
    jn_terrain_info info = {.struct_size = sizeof info};
    (void)jn_terrain_describe(terrain, &info, NULL);
    const size_t pixels = (size_t)sheet->width * sheet->height;
    relief ground = {.sheet = sheet, .terrain = terrain};
    ground.heights = calloc(pixels + sheet->width + sheet->height, sizeof(float));
    if (!ground.heights) return false;
    measure_heights(&ground, &info);
    ground.exaggeration = choose_exaggeration(&ground);
    ground.contour_interval = choose_contour_interval(ground.span + ground.deepest);
    shade_pixels(&ground, &info, ground.heights + pixels);
    free(ground.heights);
    return true;
}
