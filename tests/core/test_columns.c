// A column keeps to its leader's track and to its order.
#include "marching.h"

enum { MOST_SAMPLES = 900, MOST_IN_COLUMN = 8 };

#define COLUMN(...) ORDER(.formation = JN_FORMATION_COLUMN, __VA_ARGS__)

/// What a march has shown. Unit 0 leads. Followers count once they are on its track, until it is near its end.
typedef struct column_log {
    int count;
    double track[MOST_SAMPLES][3]; ///< The leader's x, y and metres driven.
    int at[MOST_IN_COLUMN];        ///< The stretch of the track that each is on.
    double straying, least_gap, widest_gap;
} column_log;

/// The distance from a stretch of the track. Writes the leader's metres up to the nearest point.
static double distance_from_track(const column_log *log, int stretch, const pose *place, double *along) {
    const double *from = log->track[stretch], *to = log->track[stretch + 1];
    const double way[2] = {to[0] - from[0], to[1] - from[1]}, apart[2] = {place->x - from[0], place->y - from[1]};
    const double squared = fmax(way[0] * way[0] + way[1] * way[1], 1e-12);
    const double share = fmin(fmax((apart[0] * way[0] + apart[1] * way[1]) / squared, 0), 1);
    *along = from[2] + share * (to[2] - from[2]);
    return hypot(apart[0] - share * way[0], apart[1] - share * way[1]);
}

static void log_column(column_log *log, const march *m) {
    assert_in_range(log->count, 0, MOST_SAMPLES - 1);
    memcpy(log->track[log->count++], (double[]){m->poses[0].x, m->poses[0].y, m->travelled[0]}, sizeof log->track[0]);
    double ahead = m->travelled[0];
    for (size_t unit = 1; unit < m->count && log->count > 1; unit++) {
        double least = INFINITY, own = 0;
        // Only the next few stretches count, since the track may come back near itself.
        for (int k = log->at[unit], end = k + 20; k < end && k + 1 < log->count; k++) {
            double along = 0;
            const double distance = distance_from_track(log, k, &m->poses[unit], &along);
            if (distance <= least) least = distance, own = along, log->at[unit] = k;
        }
        if (own < 20) return;
        log->straying = fmax(log->straying, least);
        log->least_gap = fmin(log->least_gap, ahead - own);
        log->widest_gap = fmax(log->widest_gap, ahead - own);
        ahead = own;
    }
}

/// Logs until the leader is within 40 m of a place.
static void watch_column(column_log *log, march *m, double x, double y) {
    if (log->count == 0) log->least_gap = INFINITY;
    for (; distance_from(m, 0, x, y) > 40; go_on(m, 0.2))
        log_column(log, m);
}

static void check_column_arrives(march *m, int orders) {
    while (marches_on(m, 250)) {
    }
    for (size_t unit = 0; unit < m->count; unit++)
        assert_int_equal(m->ends[unit][JN_EVENT_ARRIVED], orders);
    assert_false(m->collides || m->trespasses);
}

TEST(a_column_turns_at_a_waypoint_in_its_leaders_track) {
    static const jn_preset_id presets[] = {JN_TRUCK, JN_APC, JN_TANK};
    static const double degrees[] = {45, -90, 135};
    for (int n = 0; n < 9; n++) {
        scene s = parade_ground(900);
        march m = {.s = &s};
        use_preset(&s, presets[n / 3]);
        for (int k = 0; k < 6; k++)
            enlist(&m, 300 - 14 * k, 450, 0);
        const double turn = JN_RADIANS(degrees[n % 3]), goal[2] = {450 + 300 * cos(turn), 450 + 300 * sin(turn)};
        send(&m, 0, 6, COLUMN(.to = {450, 450}, .speed = 8));
        send(&m, 0, 6, COLUMN(.to = {goal[0], goal[1]}, .speed = 8, .queue = true));
        column_log log = {0};
        watch_column(&log, &m, goal[0], goal[1]);
        // Each stays within its own width of the track. The gap at rest is under 14 m, and a second's travel is 8 m.
        BETWEEN(log.straying, 0, 2.5);
        BETWEEN(log.least_gap, 8, 22), BETWEEN(log.widest_gap, 14, 30);
        check_column_arrives(&m, 2);
        end_scene(&s);
    }
}

TEST(a_waypoint_that_is_queued_on_the_march_is_passed_in_file) {
    scene s = parade_ground(700);
    march m = {.s = &s};
    use_preset(&s, JN_TRUCK);
    for (int k = 0; k < 6; k++)
        enlist(&m, 150 - 14 * k, 100, 0);
    send(&m, 0, 6, COLUMN(.to = {450, 100}));
    column_log log = {0};
    watch_column(&log, &m, 300, 100);
    send(&m, 0, 6, COLUMN(.to = {450, 160}, .queue = true));
    send(&m, 0, 6, COLUMN(.to = {150, 500}, .queue = true));
    watch_column(&log, &m, 150, 500);
    BETWEEN(log.straying, 0, 2.5);
    assert_true(log.least_gap > 7.4);
    check_column_arrives(&m, 3);
    end_scene(&s);
}

TEST(a_quick_leader_keeps_the_pace_of_a_slow_rear_that_has_yet_to_pass_the_waypoint) {
    scene s = parade_ground(700);
    march m = {.s = &s};
    use_preset(&s, JN_JEEP);
    for (int k = 0; k < 7; k++)
        enlist(&m, 200 - 10 * k, 100, 0);
    jn_kind_def slow = jn_preset(JN_JEEP);
    slow.max_speed = 4;
    s.kind = jn_add_kind(s.world, &slow, &error);
    enlist(&m, 130, 100, 0);
    send(&m, 0, 8, COLUMN(.to = {260, 100}));
    send(&m, 0, 8, COLUMN(.to = {450, 150}, .queue = true));
    for (int k = 0; k < 200; k++, go_on(&m, 0.2))
        BETWEEN(m.poses[0].speed, 0, 4.01);
    check_column_arrives(&m, 2);
    end_scene(&s);
}

TEST(a_column_follows_its_leader_through_a_town) {
    uint64_t seed = 3;
    for (int n = 0; n < 4; n++) {
        scene s = parade_ground(500);
        march m = {.s = &s};
        use_preset(&s, n % 2 ? JN_APC : JN_TRUCK);
        for (int k = 0; k < 12; k++) {
            const int column = k / 4, row = k % 4;
            const double x = 170 + 60 * column + random_between(&seed, 0, 15),
                         y = 130 + 60 * row + random_between(&seed, 0, 15);
            build(&m, x, y, x + 30, y + 30);
        }
        for (int k = 0; k < 5; k++)
            enlist(&m, 110 - 14 * k, 150, 0);
        send(&m, 0, 5, COLUMN(.to = {450, 380}));
        column_log log = {0};
        watch_column(&log, &m, 450, 380);
        BETWEEN(log.straying, 0, 1);
        assert_true(log.least_gap > 7.4);
        check_column_arrives(&m, 1);
        end_scene(&s);
    }
}

TEST(a_follower_copies_no_track_that_its_own_hull_does_not_fit) {
    scene s = parade_ground(500);
    march m = {.s = &s};
    build(&m, 200, 0, 210, 250), build(&m, 260, 240, 270, 500);
    use_preset(&s, JN_JEEP);
    enlist(&m, 130, 200, 0);
    use_preset(&s, JN_TANK);
    enlist(&m, 115, 200, 0);
    use_preset(&s, JN_TRUCK);
    enlist(&m, 100, 200, 0);
    send(&m, 0, 3, COLUMN(.to = {400, 300}));
    check_column_arrives(&m, 1);
    assert_true(m.poses[0].x > m.poses[1].x && m.poses[1].x > m.poses[2].x);
    end_scene(&s);
}

TEST(a_column_goes_on_when_its_leader_is_removed_at_a_waypoint) {
    scene s = parade_ground(600);
    march m = {.s = &s};
    for (int k = 0; k < 5; k++)
        enlist(&m, 150 - 12 * k, 100, 0);
    send(&m, 0, 5, COLUMN(.to = {300, 100}));
    send(&m, 0, 5, COLUMN(.to = {300, 400}, .queue = true));
    while (m.ends[0][JN_EVENT_ARRIVED] == 0 && marches_on(&m, 60)) {
    }
    OK(jn_remove(s.world, jn_one(m.units[0]), &error));
    go_on(&m, 70);
    for (size_t unit = 1; unit < 5; unit++) {
        assert_int_equal(m.ends[unit][JN_EVENT_ARRIVED], 2);
        assert_true(unit == 1 || m.poses[unit].y < m.poses[unit - 1].y);
    }
    assert_false(m.collides);
    end_scene(&s);
}

TEST(a_column_that_is_to_face_aside_marches_in_file_and_ends_in_one) {
    static const double degrees[] = {20, -50, 90, -130, 180};
    for (int n = 0; n < 10; n++) {
        scene s = parade_ground(700);
        march m = {.s = &s};
        use_preset(&s, n / 5 ? JN_TANK : JN_TRUCK);
        for (int k = 0; k < 5; k++)
            enlist(&m, 120 - 14 * k, 300, 0);
        const double facing = JN_RADIANS(degrees[n % 5]);
        send(&m, 0, 5, COLUMN(.to = {520, 300}, .has_facing = true, .facing = facing));
        column_log log = {0};
        watch_column(&log, &m, 400, 300);
        if (fabs(degrees[n % 5]) <= 90) assert_true(log.straying < 1 && log.least_gap > 7.7);
        check_column_arrives(&m, 1);
        for (size_t unit = 0; unit < 5; unit++) {
            NEAR(turn_between(m.poses[unit].heading, facing), 0, 0.3);
            NEAR((m.poses[unit].y - 300) * cos(facing) - (m.poses[unit].x - 520) * sin(facing), 0, 1);
        }
        end_scene(&s);
    }
}
