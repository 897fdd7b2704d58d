#include "tests/netsim/observer.h"

#include "common/math/random.h"

#include <stdlib.h>

enum { BEATS_PER_SECOND = 30, BEATS_PER_WHIM = 11, BEATS_OF_GOING = 20, BEATS_OF_A_ROUND = 75 };

Wish observer_wish(const Observer *observer, double seconds) {
    uint64_t beat = (uint64_t)(seconds * BEATS_PER_SECOND + 1e-6);
    Dice dice = {observer->seed << 32 | (beat + observer->seed) / BEATS_PER_WHIM};
    Wish wish = {.from_keys = true};
    if (observer->habit == HABIT_ROMP) {
        wish.run = dice_roll(&dice, 3) == 0;
        wish.jump = dice_roll(&dice, 8) == 0 && (beat + observer->seed) % BEATS_PER_WHIM == 0;
        wish.yaw = 200 * sin(seconds);
    }
    if (observer->habit == HABIT_WANDER || observer->habit == HABIT_ROMP) {
        wish.x = (double)dice_roll(&dice, 3) - 1;
        wish.z = (double)dice_roll(&dice, 3) - 1;
    } else if (observer->habit != HABIT_IDLE) {
        wish.x = observer->habit == HABIT_CRUISE || beat % BEATS_OF_A_ROUND < BEATS_OF_GOING;
    }
    return wish;
}

static void look_at_own(Observer *observer, const Shown *own, Wish wish) {
    const Pose *last = &observer->last_own, *pose = &own->pose;
    double step = vec_distance(last->position, pose->position);
    if (observer->awaits_answer) observer->slow_starts += step == 0;
    bool was_idle = observer->last_wish.x == 0 && observer->last_wish.z == 0;
    observer->awaits_answer =
        was_idle && (wish.x != 0 || wish.z != 0) && vec_is_zero(last->velocity);
    observer->starts += observer->awaits_answer;
}

static void look_at_watched(Observer *observer, const Pose *pose) {
    double step = pose->position.x - observer->last_watched.position.x;
    if (!pose->is_present || !observer->last_watched.is_present) return;
    observer->backward_step = greater(observer->backward_step, -step);
    /* At a crawl, two snapshots may round to the same place. */
    if (observer->frames == 0 && pose->velocity.x < 1) return;
    observer->frames++;
    observer->stalls += step <= 0;
}

void observer_look(Observer *observer, const Picture *picture, const Readings *readings,
                   double seconds) {
    Wish wish = observer_wish(observer, seconds);
    const Shown *own = &picture->shown[picture->seat];
    const Pose *watched = &picture->shown[observer->watched].pose;
    if (observer->has_begun) look_at_own(observer, own, wish);
    if (observer->has_begun) look_at_watched(observer, watched);
    size_t fresh =
        observer->has_begun ? readings->corrections_made - observer->corrections_seen : 0;
    for (size_t i = fresh < readings->correction_count ? readings->correction_count - fresh : 0;
         i < readings->correction_count; i++)
        if (!LIST_PUSH(observer->corrections, readings->corrections[i])) abort();
    observer->corrections_seen = readings->corrections_made;
    observer->has_begun = true;

    observer->last_wish = wish;
    observer->last_watched = *watched;
    observer->last_own = own->pose;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double observer_correction(Observer *observer, double share) {
    size_t count = observer->corrections.count;
    if (count == 0) return NAN;
    qsort(observer->corrections.items, count, sizeof(double), compare_doubles);
    return observer->corrections.items[(size_t)ceil(share * (double)count) - 1];
}
