#include "client/window/views/crossing/view_state.h"
#include "client/window/views/parts/confetti.h"

typedef enum { CONDUCT_AT_EASE, CONDUCT_CHEERING, CONDUCT_FRIGHTENED, CONDUCT_MENACING } Conduct;

static Conduct conduct_of(const River *river, const GameView *game, uint32_t figure) {
    const Crossing *crossing = game->state;
    if (game->status == STATUS_WON) return CONDUCT_CHEERING;
    if (game->clock == CLOCK_EXPIRED) return CONDUCT_FRIGHTENED;
    if (!crossing->broken_rule || !crossing_counts_with(crossing, figure, crossing->broken_at))
        return CONDUCT_AT_EASE;
    const Rule *rule = &river->puzzle->rules[crossing->broken_rule - 1];
    uint32_t role = puzzle_role_of(river->puzzle, figure);
    return role_in(rule->victims, role)   ? CONDUCT_FRIGHTENED
           : role_in(rule->threats, role) ? CONDUCT_MENACING
                                          : CONDUCT_AT_EASE;
}

/* How the swell lifts and tilts the boat, about the boat's own place. */
static mat4s rocking(const River *river, double seconds) {
    double surge = sin(2 * PI * river->motions.trip), calm = 1.8 / river->layout.hull.x;
    vec3s at = river->motions.boat.at;
    vec3s tilt =
        v3(1.8 * sin(seconds * 1.3) * calm, 0, (0.9 * sin(seconds * 0.9) + 1.5 * surge) * calm);
    return glms_translate(posed(moved(at, 0, 0.025 * sin(seconds * 1.7), 0), tilt, cube_of(1)),
                          glms_vec3_negate(at));
}

static Bearing bearing_of(const River *river, const ViewMoment *moment, uint32_t figure,
                          Conduct conduct) {
    const Crossing *crossing = moment->game->state;
    double beat = moment->idle_seconds + 10 * scatter(figure, 0),
           feeling = ease(0, 0.5, river->motions.ended_for);
    double size = river_size_of(river, figure), stretch = 1 + 0.018 * sin(beat * 2.4), lift = 0;
    vec3s at = river->motions.figures[figure].at, eye = river->camera.eye;
    /* Each faces the viewer, with a glance towards the river. */
    double facing = atan2f(at.x - eye.x, at.z - eye.z) * 180 / PI + 14 * tanhf(at.x / 3);
    /* Seen from high up, they look up. */
    vec3s turn = river->layout.is_crowd ? v3(26, 6 * sin(beat * 0.6), 0)
                                        : v3(5, facing + 6 * sin(beat * 0.6), 0);
    Bearing bearing = {.eyes_open = fmod(beat, 3.7 + scatter(figure, 1)) < 0.12 ? 0.12 : 1};

    if (crossing->motion == MOTION_HOP && crossing->hopper == figure)
        stretch += 0.2 * sin(PI * river->motions.hop);
    if (river->layout.is_bridge && crossing->places[figure] >= ABOARD) {
        double stride = sin(6 * PI * river->motions.trip);
        lift = 0.12 * fabs(stride);
        turn.z = (float)(6 * stride);
    }
    if (conduct == CONDUCT_CHEERING) {
        lift = 0.55 * feeling * fabs(sin(beat * 4.5));
        turn.z = (float)(7 * feeling * sin(beat * 4.5));
    } else if (conduct == CONDUCT_MENACING) {
        lift = 0.3 * feeling * fabs(sin(beat * 6));
        size *= 1 + 0.16 * feeling;
        bearing.eyes_open = 0.8;
    } else if (conduct == CONDUCT_FRIGHTENED) {
        turn.z = (float)(3.5 * feeling * sin(beat * 34));
        size *= 1 - 0.1 * feeling;
        bearing = (Bearing){.eyes_open = 1.3, .frightened = true};
    }
    double width = size / sqrt(stretch);
    bearing.pose = posed(moved(at, 0, lift, 0), turn, v3(width, size * stretch, width));
    if (crossing->places[figure] >= ABOARD && !river->layout.is_bridge)
        bearing.pose = glms_mat4_mul(rocking(river, moment->idle_seconds), bearing.pose);
    bearing.glow = river->picked == (int)figure ? 1 : river->guide.goes[figure] ? 0.5 : 0;
    return bearing;
}

static void compose_figure(const River *river, const ViewMoment *moment, uint32_t figure,
                           Stage *stage) {
    const Crossing *crossing = moment->game->state;
    Conduct conduct = conduct_of(river, moment->game, figure);
    figure_compose(&river->figures[puzzle_role_of(river->puzzle, figure)],
                   bearing_of(river, moment, figure, conduct), stage);
    bool is_involved = crossing->broken_rule && conduct != CONDUCT_AT_EASE;
    const Mesh *ring = is_involved                    ? &river->blame_ring
                       : river->picked == (int)figure ? &river->pick_ring
                       : river->guide.goes[figure]    ? &river->guide_ring
                                                      : NULL;
    if (!ring) return;
    double lift = crossing->places[figure] >= ABOARD && !river->layout.is_bridge ? 0.3 : 0,
           pulse = 1 + 0.04 * sin(moment->idle_seconds * 6);
    stage_add(stage,
              (Prop){ring,
                     placed(moved(river->motions.figures[figure].at, 0, lift, 0), cube_of(pulse)),
                     .glow = 0.5, .casts_no_shadow = true});
}

/* A ring where the hinted trip ends. */
static void compose_destination(const River *river, const ViewMoment *moment, Stage *stage) {
    const Layout *layout = &river->layout;
    vec3s at = layout_dock(layout, river->guide.landing - 1);
    at.y = (float)(layout->is_bridge ? BANK_HEIGHT + 0.1 : 0.05);
    double pulse = 1.1 + 0.04 * sin(moment->idle_seconds * 6);
    stage_add(stage,
              (Prop){&river->guide_ring,
                     placed(at, v3(layout->hull.x * pulse, 1, fmax(layout->hull.z, 1) * pulse)),
                     .glow = 0.5, .casts_no_shadow = true});
}

static void compose_confetti(const River *river, Stage *stage) {
    const Layout *layout = &river->layout;
    Region far_bank = {v3(-layout->reach, 0, -layout->depth - 1.5),
                       v3(2 - layout->half_river, 5.5, layout->depth + 1.5)};
    confetti_compose(&river->confetti, far_bank, river->motions.ended_for, stage);
}

/* A race's sheet would cover the near bank, which is where everyone stands until they win. */
static double shift_from_sheet(const ViewMoment *moment) {
    static const double MORE_THAN_A_MARGIN = 0.1; /* of the picture's width */
    const RoomView *room = moment->room;
    if (!room || room->mode != MODE_RACE || moment->game->status == STATUS_WON) return 0;
    bool is_between_rounds =
        room->race.phase == PHASE_GATHERING || room->race.phase == PHASE_FINISHED;
    double covered = 1 - moment->open.wide.x - moment->open.wide.width;
    return is_between_rounds && covered > MORE_THAN_A_MARGIN ? -2 * covered : 0;
}

/* Close on the cast, with the boat's end beside them. */
static void aim_portrait(const River *river, Camera *camera) {
    vec3s low = moved(river->motions.boat.at, river->layout.hull.x * 0.6, 0, 0), high = low;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        low = glms_vec3_minv(low, river->motions.figures[figure].at);
        high = glms_vec3_maxv(high, river->motions.figures[figure].at);
    }
    double range = 3.2 + 0.95 * glms_vec3_distance(low, high);
    *camera = (Camera){.field_of_view = 34, .aspect = camera->aspect};
    camera->target = moved(blend(low, high, 0.5), 0.4, 0.9, 0);
    camera->eye = moved(camera->target, -0.15 * range, 0.36 * range, -0.92 * range);
}

/* Gives true if the picture has moved, as it does when the cards around it change. */
static bool aim(River *river, const ViewMoment *moment, Camera *camera) {
    const Layout *layout = &river->layout;
    layout_aim(layout, moment->is_backdrop, camera);
    /* The open space has a margin to spare, unless plates and signs need it. */
    Rect open = moment->open.wide;
    double above = layout->has_plates && !layout->is_crowd ? 0.01 : -0.025;
    double below = !river->puzzle->island ? -0.02 : layout->seats.rows > 2 ? 0.055 : 0.025;
    if (!moment->is_backdrop)
        layout_frame(layout, open.y + above, open.y + open.height - below, camera);
    camera->shift = shift_from_sheet(moment);
    if (moment->is_portrait) aim_portrait(river, camera);
    bool has_moved = camera->rise != river->camera.rise || camera->shift != river->camera.shift ||
                     !glms_vec3_eqv(camera->eye, river->camera.eye);
    river->camera = *camera;
    return has_moved;
}

static void compose_boat(const River *river, const ViewMoment *moment, Stage *stage) {
    const Crossing *crossing = moment->game->state;
    const Motions *motions = &river->motions;
    const Layout *layout = &river->layout;
    double glow = river->picked == PICK_BOAT ? 0.7 : 0;
    if (layout->is_bridge) {
        bridge_compose(&river->bridge, motions->boat.at, motions->torch.at, glow, stage);
        stage->ripples = (vec4s){{0, -1000, 1, 1}}; /* out of sight */
        return;
    }
    double stroke = 2 * ease(0, 1, motions->trip) * (crossing->heading > crossing->boat ? 1 : -1);
    boat_compose(&river->boat, layout,
                 glms_translate(rocking(river, moment->idle_seconds), motions->boat.at), stroke,
                 glow, stage);
    stage->ripples = (vec4s){
        {motions->boat.at.x, motions->boat.at.z, layout->hull.x * 0.92F, layout->hull.z * 0.9F}};
    stage->wake = sin(PI * motions->trip);
}

void river_compose(void *self, const ViewMoment *moment, Stage *stage) {
    River *river = self;
    const Layout *layout = &river->layout;
    Motions *motions = &river->motions;
    motions_advance(motions, river->puzzle, layout, moment);
    river_make_noises(river, moment);
    river->guide = guide_for(river->puzzle, moment);
    bool has_moved = aim(river, moment, &stage->camera);

    stage->shadow_reach = layout->reach * 1.9;
    stage->shadow_centre = v3(0, 0, stage->shadow_reach * 0.3);
    stage->is_gliding = has_moved || motions->is_easing || moment->game->busy;
    stage->water = &river->scenery.water;
    stage->night = layout->is_bridge;
    stage->gloom = moment->game->status == STATUS_LOST     ? 0.4 * ease(0, 0.8, motions->ended_for)
                   : moment->game->status == STATUS_PAUSED ? 0.4
                                                           : 0;

    /* Nearest first, which saves shading what they hide. */
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++)
        compose_figure(river, moment, figure, stage);
    compose_boat(river, moment, stage);
    if (river->guide.landing) compose_destination(river, moment, stage);
    if (moment->game->status == STATUS_WON) compose_confetti(river, stage);
    vec3s tint = layout->is_bridge ? v3(0.44, 0.53, 0.74) : cube_of(1);
    stage_add(stage, (Prop){&river->scenery.near, glms_mat4_identity(), .tint = tint});
    stage_add(stage, (Prop){&river->scenery.land, glms_mat4_identity(), .casts_no_shadow = true,
                            .tint = tint});
}
