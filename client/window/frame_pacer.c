#include "client/window/frame_pacer.h"

#include <math.h>

static const double AWAKE_SECONDS = 4, SLOWING_SECONDS = 1.5, RESTING_FRAME_SECONDS = 0.25;
/* So soon after waking, there is no need to look for movement. */
static const double TRUSTED_SECONDS = 0.5;
/* The decoration does not jump ahead after a rest or a slow frame. */
static const double MAX_DECOR_STEP = 0.05;
/* Smoothing never quite arrives, so differences of less than a thousandth do not count. */
static const double STEPS_PER_UNIT = 1000;

void frame_pacer_begin(FramePacer *pacer, double now) {
    pacer->now = now;
}

void frame_pacer_wake(FramePacer *pacer) {
    pacer->woken_at = pacer->now;
}

void frame_pacer_request(FramePacer *pacer) {
    pacer->has_request = true;
}

/* This is FNV-1a, with a number in place of each byte. */
static void hash_number(uint64_t *hash, double number) {
    *hash = (*hash ^ (uint64_t)llround(number * STEPS_PER_UNIT)) * 0x100000001B3U;
}

static void hash_point(uint64_t *hash, vec3s point) {
    for (int axis = 0; axis < 3; axis++) hash_number(hash, point.raw[axis]);
}

static uint64_t hash_world(const DrawList *list) {
    uint64_t hash = list->items.count + 1;
    hash_point(&hash, list->camera.eye);
    hash_point(&hash, list->camera.target);
    hash_number(&hash, list->camera.field_of_view);
    hash_number(&hash, list->dimming);
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        for (int column = 0; column < 4; column++)
            hash_point(&hash, glms_vec3(item->pose.col[column]));
        hash_point(&hash, item->tint);
        hash_number(&hash, item->transparency);
    }
    for (size_t i = 0; i < list->lines.count; i++) {
        hash_point(&hash, list->lines.items[i].ends[0]);
        hash_point(&hash, list->lines.items[i].ends[1]);
    }
    return hash;
}

void frame_pacer_watch(FramePacer *pacer, const DrawList *list) {
    uint64_t hash = hash_world(list);
    bool has_moved =
        hash != pacer->world_hash && pacer->decor_seconds == pacer->world_decor_seconds;
    if (has_moved || list->is_moving) frame_pacer_wake(pacer);
    pacer->world_hash = hash;
    pacer->world_decor_seconds = pacer->decor_seconds;
}

bool frame_pacer_needs_world(const FramePacer *pacer) {
    return pacer->now - pacer->woken_at > TRUSTED_SECONDS;
}

bool frame_pacer_is_resting(const FramePacer *pacer) {
    return pacer->now - pacer->woken_at >= AWAKE_SECONDS;
}

bool frame_pacer_decide(FramePacer *pacer) {
    double elapsed = pacer->now - pacer->drawn_at;
    if (frame_pacer_is_resting(pacer) && !pacer->has_request && elapsed < RESTING_FRAME_SECONDS)
        return false;
    double speed = (pacer->woken_at + AWAKE_SECONDS - pacer->now) / SLOWING_SECONDS;
    pacer->decor_seconds += fmin(elapsed, MAX_DECOR_STEP) * fmin(fmax(speed, 0), 1);
    pacer->drawn_at = pacer->now;
    pacer->has_request = false;
    return true;
}
