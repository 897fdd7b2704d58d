#include "client/window/views/crossing/draw.h"

#include "client/window/views/base/confetti.h"
#include "client/window/views/crossing/view_state.h"

typedef enum { MOOD_AT_EASE, MOOD_CHEERING, MOOD_FRIGHTENED, MOOD_MENACING } Mood;

static Mood mood_of(const CrossingView *view, const ClientGame *game, uint32_t figure) {
    const CrossingState *crossing = game->state;
    if (game->status == STATUS_WON) return MOOD_CHEERING;
    if (game->clock == CLOCK_EXPIRED) return MOOD_FRIGHTENED;
    if (!crossing->broken_rule || !crossing_counts_with(crossing, figure, crossing->broken_at))
        return MOOD_AT_EASE;
    const Rule *rule = &view->puzzle->rules[crossing->broken_rule - 1];
    uint32_t role = crossing_role_of(view->puzzle, figure);
    return role_in(rule->victims, role)   ? MOOD_FRIGHTENED
           : role_in(rule->threats, role) ? MOOD_MENACING
                                          : MOOD_AT_EASE;
}

/* Returns the transform by which the waves lift and tilt the boat, about the boat's position. */
static mat4s rocking(const CrossingView *view, double seconds) {
    double surge = sin(2 * PI * view->animation.trip), calm = 1.8 / view->layout.hull.x;
    vec3s at = view->animation.boat.at;
    vec3s tilt =
        v3(1.8 * sin(seconds * 1.3) * calm, 0, (0.9 * sin(seconds * 0.9) + 1.5 * surge) * calm);
    return glms_translate(
        matrix_trs(v3_offset(at, 0, 0.025 * sin(seconds * 1.7), 0), tilt, v3_splat(1)),
        glms_vec3_negate(at));
}

static FigurePose pose_of(const CrossingView *view, const ViewFrame *frame, uint32_t figure,
                          Mood mood) {
    const CrossingState *crossing = frame->game->state;
    double phase = frame->decor_seconds + 10 * hash_random(figure, 0),
           intensity = smoothstep(0, 0.5, view->animation.ended_for);
    double size = figure_size(view, figure), stretch = 1 + 0.018 * sin(phase * 2.4), lift = 0;
    vec3s at = view->animation.figures[figure].at, eye = view->camera.eye;
    /* Each figure faces the camera, turned slightly towards the river. */
    double facing = atan2f(at.x - eye.x, at.z - eye.z) * 180 / PI + 14 * tanhf(at.x / 3);
    /* A crowd is seen from above, so its figures lean back to show their faces. */
    vec3s turn = view->layout.is_crowd ? v3(26, 6 * sin(phase * 0.6), 0)
                                       : v3(5, facing + 6 * sin(phase * 0.6), 0);
    FigurePose stance = {.eyes_open = fmod(phase, 3.7 + hash_random(figure, 1)) < 0.12 ? 0.12 : 1};

    if (crossing->motion == MOTION_HOP && crossing->hop_figure == figure)
        stretch += 0.2 * sin(PI * view->animation.hop);
    if (view->layout.is_bridge && crossing->places[figure] >= ABOARD) {
        double stride = sin(6 * PI * view->animation.trip);
        lift = 0.12 * fabs(stride);
        turn.z = (float)(6 * stride);
    }
    if (mood == MOOD_CHEERING) {
        lift = 0.55 * intensity * fabs(sin(phase * 4.5));
        turn.z = (float)(7 * intensity * sin(phase * 4.5));
    } else if (mood == MOOD_MENACING) {
        lift = 0.3 * intensity * fabs(sin(phase * 6));
        size *= 1 + 0.16 * intensity;
        stance.eyes_open = 0.8;
    } else if (mood == MOOD_FRIGHTENED) {
        turn.z = (float)(3.5 * intensity * sin(phase * 34));
        size *= 1 - 0.1 * intensity;
        stance = (FigurePose){.eyes_open = 1.3, .frightened = true};
    }
    double width = size / sqrt(stretch);
    stance.pose = matrix_trs(v3_offset(at, 0, lift, 0), turn, v3(width, size * stretch, width));
    if (crossing->places[figure] >= ABOARD && !view->layout.is_bridge)
        stance.pose = glms_mat4_mul(rocking(view, frame->decor_seconds), stance.pose);
    stance.glow = view->picked == (int)figure ? 1 : view->hint.goes[figure] ? 0.5 : 0;
    return stance;
}

static void draw_figure(const CrossingView *view, const ViewFrame *frame, uint32_t figure,
                        DrawList *draw_list) {
    const CrossingState *crossing = frame->game->state;
    Mood mood = mood_of(view, frame->game, figure);
    figure_draw(&view->figures[crossing_role_of(view->puzzle, figure)],
                pose_of(view, frame, figure, mood), draw_list);
    bool is_involved = crossing->broken_rule && mood != MOOD_AT_EASE;
    const Mesh *ring = is_involved                   ? &view->loss_ring
                       : view->picked == (int)figure ? &view->pick_ring
                       : view->hint.goes[figure]     ? &view->hint_ring
                                                     : NULL;
    if (!ring) return;
    double lift = crossing->places[figure] >= ABOARD && !view->layout.is_bridge ? 0.3 : 0,
           pulse = 1 + 0.04 * sin(frame->decor_seconds * 6);
    draw_list_add(draw_list,
                  (DrawItem){ring,
                             matrix_ts(v3_offset(view->animation.figures[figure].at, 0, lift, 0),
                                       v3_splat(pulse)),
                             .glow = 0.5, .casts_no_shadow = true});
}

/* Draws a ring where the hinted trip ends. */
static void draw_destination(const CrossingView *view, const ViewFrame *frame,
                             DrawList *draw_list) {
    const Layout *layout = &view->layout;
    vec3s at = layout_dock(layout, view->hint.landing - 1);
    at.y = (float)(layout->is_bridge ? BANK_HEIGHT + 0.1 : 0.05);
    double pulse = 1.1 + 0.04 * sin(frame->decor_seconds * 6);
    draw_list_add(draw_list, (DrawItem){&view->hint_ring,
                                        matrix_ts(at, v3(layout->hull.x * pulse, 1,
                                                         fmax(layout->hull.z, 1) * pulse)),
                                        .glow = 0.5, .casts_no_shadow = true});
}

static void draw_confetti(const CrossingView *view, DrawList *draw_list) {
    const Layout *layout = &view->layout;
    Bounds far_bank = {v3(-layout->reach, 0, -layout->depth - 1.5),
                       v3(2 - layout->half_river, 5.5, layout->depth + 1.5)};
    confetti_draw(&view->confetti, far_bank, view->animation.ended_for, draw_list);
}

/* Between rounds the race panel would cover the near bank, where the figures stand. */
static double shift_for_race_panel(const ViewFrame *frame) {
    static const double MIN_PANEL_WIDTH = 0.1; /* as a fraction of the picture's width */
    const ClientRoom *room = frame->room;
    if (!room || room->mode != MODE_RACE || frame->game->status == STATUS_WON) return 0;
    bool is_between_rounds =
        room->race.phase == PHASE_GATHERING || room->race.phase == PHASE_FINISHED;
    double covered = 1 - frame->open.wide.x - frame->open.wide.width;
    return is_between_rounds && covered > MIN_PANEL_WIDTH ? -2 * covered : 0;
}

/* Frames the figures closely, with the end of the boat beside them. */
static void aim_thumbnail(const CrossingView *view, Camera *camera) {
    vec3s low = v3_offset(view->animation.boat.at, view->layout.hull.x * 0.6, 0, 0), high = low;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        low = glms_vec3_minv(low, view->animation.figures[figure].at);
        high = glms_vec3_maxv(high, view->animation.figures[figure].at);
    }
    double range = 3.2 + 0.95 * glms_vec3_distance(low, high);
    *camera = (Camera){.field_of_view = 34, .aspect = camera->aspect};
    camera->target = v3_offset(v3_lerp(low, high, 0.5), 0.4, 0.9, 0);
    camera->eye = v3_offset(camera->target, -0.15 * range, 0.36 * range, -0.92 * range);
}

/* Returns true if the camera moved, as it does when the cards around the picture change. */
static bool aim_camera(CrossingView *view, const ViewFrame *frame, Camera *camera) {
    const Layout *layout = &view->layout;
    layout_aim(layout, frame->is_backdrop, camera);
    /* The picture may overlap the margin of the open space, unless name tags and signs need it. */
    Rect open = frame->open.wide;
    double above = layout->has_name_tags && !layout->is_crowd ? 0.01 : -0.025;
    double below = !view->puzzle->island ? -0.02 : layout->seats.rows > 2 ? 0.055 : 0.025;
    if (!frame->is_backdrop)
        layout_frame(layout, open.y + above, open.y + open.height - below, camera);
    camera->shift_x = shift_for_race_panel(frame);
    if (frame->is_thumbnail) aim_thumbnail(view, camera);
    bool has_moved = camera->shift_y != view->camera.shift_y ||
                     camera->shift_x != view->camera.shift_x ||
                     !glms_vec3_eqv(camera->eye, view->camera.eye);
    view->camera = *camera;
    return has_moved;
}

static void draw_boat(const CrossingView *view, const ViewFrame *frame, DrawList *draw_list) {
    const CrossingState *crossing = frame->game->state;
    const Animation *animation = &view->animation;
    const Layout *layout = &view->layout;
    double glow = view->picked == PICK_BOAT ? 0.7 : 0;
    if (layout->is_bridge) {
        bridge_draw(&view->bridge, animation->boat.at, animation->torch.at, glow, draw_list);
        draw_list->ripples = (vec4s){{0, -1000, 1, 1}}; /* far outside the picture */
        return;
    }
    double stroke =
        2 * smoothstep(0, 1, animation->trip) * (crossing->heading > crossing->boat ? 1 : -1);
    boat_draw(&view->boat, layout,
              glms_translate(rocking(view, frame->decor_seconds), animation->boat.at), stroke, glow,
              draw_list);
    draw_list->ripples = (vec4s){{animation->boat.at.x, animation->boat.at.z,
                                  layout->hull.x * 0.92F, layout->hull.z * 0.9F}};
    draw_list->wake = sin(PI * animation->trip);
}

/* Compares the state with that of the last frame, so a slow frame misses no sound. */
static void play_sounds(CrossingView *view, const ViewFrame *frame) {
    const CrossingState *crossing = frame->game->state;
    SoundState before = view->sound_state, now = {frame->game->epoch, crossing->crossings, 0};
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        now.aboard += crossing->places[figure] >= ABOARD;
    view->sound_state = now;
    if (now.epoch != before.epoch || now.crossings < before.crossings) return;
    SoundCue cue = {SOUND_BOARDING, .gain = 1, .pan = tanh(view->animation.boat.at.x / 8.0)};
    if (now.aboard != before.aboard) view_settings_play(frame->settings, frame->sound, cue);
    cue = (SoundCue){view->layout.is_bridge ? SOUND_FOOTSTEP : SOUND_ROWING, .gain = 1};
    if (now.crossings > before.crossings) view_settings_play(frame->settings, frame->sound, cue);
}

void crossing_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    CrossingView *view = self;
    const Layout *layout = &view->layout;
    Animation *animation = &view->animation;
    animation_advance(animation, view->puzzle, layout, frame);
    play_sounds(view, frame);
    view->hint = hint_targets_for(view->puzzle, frame);
    bool has_moved = aim_camera(view, frame, &draw_list->camera);

    draw_list->shadow_radius = layout->reach * 1.9;
    draw_list->shadow_centre = v3(0, 0, draw_list->shadow_radius * 0.3);
    draw_list->is_moving = has_moved || animation->is_smoothing || frame->game->busy;
    draw_list->water = &view->scenery.water;
    draw_list->night = layout->is_bridge;
    draw_list->dimming = frame->game->status == STATUS_LOST
                             ? 0.4 * smoothstep(0, 0.8, animation->ended_for)
                         : frame->game->status == STATUS_PAUSED ? 0.4
                                                                : 0;

    /* Drawing the nearest things first saves shading the pixels that they hide. */
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        draw_figure(view, frame, figure, draw_list);
    draw_boat(view, frame, draw_list);
    if (view->hint.landing) draw_destination(view, frame, draw_list);
    if (frame->game->status == STATUS_WON) draw_confetti(view, draw_list);
    vec3s tint = layout->is_bridge ? v3(0.44, 0.53, 0.74) : v3_splat(1);
    draw_list_add(draw_list, (DrawItem){&view->scenery.near, glms_mat4_identity(), .tint = tint});
    draw_list_add(draw_list, (DrawItem){&view->scenery.land, glms_mat4_identity(),
                                        .casts_no_shadow = true, .tint = tint});
}
