/* The state that the parts of the range's view share. view.c owns it, and all its meshes. */
#pragma once

#include "client/window/ui/widgets/text_field.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "common/kinds/range/state.h"

typedef enum { AIM_DIRECTION, AIM_ANGLE, AIM_SPEED, AIM_PART_COUNT } AimPart;

/* A field in which one part of the aim is typed. */
typedef struct {
    TextField field;
    double value; /* what the aim was when the text was last written or read */
    double kept;  /* what it was before this editing began; it goes back to that for a bad text */
    enum { TYPED_WELL, TYPED_NO_NUMBER, TYPED_OUT_OF_RANGE } reading;
    bool had_focus;
    bool is_finished; /* The player has left it, pressed Enter or tried to launch. */
} AimField;

typedef struct {
    const RangeSpec *spec;
    Mesh sphere, box, ring; /* white, to be tinted */
    Mesh solids, bullseye, carriage, barrel, confetti;
    Lawn lawn;
    OrbitCamera orbit;

    Launch aim;
    double arrow_seconds; /* The aiming arrow reaches as far as the ball would go in this time. */
    double turn_radius;   /* how far the grip that turns the launcher is from it, in metres */
    Launch aim_before_drag, dragged_aim; /* The second is not rounded, so small moves add up. */
    vec2s turn_way; /* the way on the screen in which this drag turns the launcher right */
    double keys_down_at, key_steps; /* when the aiming keys went down, and the steps made since */

    bool shows_numbers;
    AimField fields[AIM_PART_COUNT];

    /* The last time at which each target was seen standing, and the game seen unfinished; or 0. */
    double standing_until[MAX_TARGETS], playing_until;
    bool was_playing; /* in the last pass */
} RangeView;

static inline bool is_aiming(const ViewFrame *frame) {
    return frame->may_play && frame->game->status <= STATUS_PAUSED;
}

/* Whether the targets and the solids are spread to the sides, and not all in a row. */
static inline bool range_is_wide(const RangeSpec *spec) {
    const double max_row_width = 8;
    return spec->level.aabb.max.z - spec->level.aabb.min.z > max_row_width;
}

/* A ball that would be too small to see is drawn larger than it is. */
static inline double drawn_radius(const RangeView *view, const RangeState *state) {
    return fmax(state->parameters.ball_radius, view->orbit.current.distance / 220);
}

static inline Vec3 exact_apex(const Arc *arc) {
    return arc_exact(arc, arc_exact_apex_seconds(arc));
}

/* A launcher that stands on the ground cannot usefully point below the level. */
static inline double min_aim_angle(const RangeSpec *spec) {
    return spec->from.y > 0 ? -90 : 0;
}
