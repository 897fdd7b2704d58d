#include "client/window/views/crossing/draw.h"

#include "client/window/views/base/confetti.h"
#include "client/window/views/crossing/figure/anatomy.h"
#include "client/window/views/crossing/view_state.h"

/* The height, in units, that is assumed until the window has been seen. */
enum { USUAL_HEIGHT = 720 };

static void build_world(CrossingView *view) {
    scenery_free(&view->scenery);
    boat_free(&view->boat);
    bridge_free(&view->bridge);
    view->scenery = scenery_build(&view->layout);
    if (view->layout.is_bridge)
        view->bridge = bridge_build(&view->layout);
    else
        view->boat = boat_build(&view->layout);
}

static void fit_layout(CrossingView *view, const ViewFrame *frame, double aspect) {
    bool is_picture = frame->is_backdrop || frame->is_thumbnail;
    double height = view->window_height > 0 ? view->window_height : USUAL_HEIGHT;
    double width = height * aspect;
    if (width == view->layout_width && height == view->layout_height) return;
    Layout layout =
        is_picture ? layout_for_picture(view->puzzle) : layout_for(view->puzzle, width, height);
    bool is_same = view->layout_width > 0 && layouts_match(&layout, &view->layout);
    view->layout = layout;
    view->layout_width = width;
    view->layout_height = height;
    view->framing = (Framing){0};
    view->ending = (Ending){0};
    if (!is_same) build_world(view);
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

static Posture posture_of(const CrossingView *view, const ViewFrame *frame, uint32_t figure) {
    const CrossingState *crossing = frame->game->state;
    const Animation *animation = &view->animation;
    /* The figures of a group take each other's places, which must not show. */
    uint32_t seed = view->layout.groups_ashore
                        ? 4U * view->layout.spots[figure] + animation->groups[figure].rank
                        : figure;
    double phase = frame->decor_seconds + 10 * hash_random(seed, 0);
    vec3s at = figure_position(view, figure), eye = view->camera.eye;
    /* Each figure faces the camera, turned slightly towards the middle. */
    double facing = atan2f(at.x - eye.x, at.z - eye.z) * 180 / PI + 14 * tanhf(at.x / 3);
    Posture posture = {
        .turn = v3(0, facing * (view->layout.lean > 10 ? 0.4 : 1) + 6 * sin(phase * 0.6), 0),
        .size = figure_size(view, figure),
        .stretch = 1 + 0.018 * sin(phase * 2.4),
        .eyes_open = fmod(phase, 3.7 + hash_random(seed, 1)) < 0.12 ? 0.12 : 1};
    if (crossing->motion == MOTION_HOP && crossing->hop_figure == figure)
        posture.stretch += 0.2 * sin(PI * animation->hop);
    if (animation->carry.state == CARRY_HELD && animation->carry.figure == figure) {
        posture.stretch += 0.08;
        posture.turn.z = (float)(7 * sin(phase * 7));
    } else if (view->layout.is_bridge && crossing->places[figure] >= ABOARD) {
        double stride = sin(6 * PI * animation->trip);
        posture.offset.y = (float)(0.12 * fabs(stride));
        posture.turn.z = (float)(6 * stride);
    }
    ending_pose(&view->ending, figure, animation->ended_for, phase, &posture);
    return posture;
}

static void draw_ring(const Mesh *ring, vec3s at, vec3s size, DrawList *draw_list) {
    double pulse = 1 + 0.04 * sin(draw_list->seconds * 6);
    draw_list_add(draw_list, (DrawItem){ring, matrix_ts(at, glms_vec3_scale(size, (float)pulse)),
                                        .glow = 0.5, .casts_no_shadow = true});
}

static void draw_figure(const CrossingView *view, const ViewFrame *frame, uint32_t figure,
                        DrawList *draw_list) {
    const Layout *layout = &view->layout;
    Posture posture = posture_of(view, frame, figure);
    vec3s at = figure_position(view, figure);
    double width = posture.size / sqrt(posture.stretch);
    mat4s pose = glms_mat4_mul(
        matrix_trs(glms_vec3_add(at, posture.offset), v3(layout->lean, 0, 0), v3_splat(1)),
        matrix_trs(v3_splat(0), posture.turn, v3(width, posture.size * posture.stretch, width)));
    bool is_afloat = figure_is_afloat(view, figure);
    if (is_afloat) pose = glms_mat4_mul(rocking(view, frame->decor_seconds), pose);
    bool is_picked = view->picked >= 0 && view->picked != PICK_BOAT &&
                     figure_leader(view, (uint32_t)view->picked) == figure;
    bool is_hinted = view->hint.goes[figure];
    figure_draw(&view->figures[crossing_role_of(view->puzzle, figure)],
                (FigurePose){pose,
                             is_picked   ? 1
                             : is_hinted ? 0.5
                                         : 0,
                             posture.eyes_open, posture.is_frightened},
                draw_list);
    ending_draw_effects(&view->ending, figure, view->animation.ended_for, at,
                        glms_mat4_mulv3(pose, v3(0, FIGURE_HEIGHT, 0), 1), &view->ball, draw_list);
    const Mesh *ring = ending_involves(&view->ending, figure) ? &view->loss_ring
                       : view->press.is_drag                  ? NULL
                       : is_picked                            ? &view->pick_ring
                       : is_hinted                            ? &view->hint_ring
                                                              : NULL;
    if (ring) draw_ring(ring, v3_offset(at, 0, is_afloat ? 0.3 : 0, 0), v3_splat(1), draw_list);
}

static void draw_dock_ring(const CrossingView *view, const Mesh *ring, uint32_t landing,
                           DrawList *draw_list) {
    const Layout *layout = &view->layout;
    draw_ring(ring,
              v3_offset(layout->docks[landing], 0, layout->is_bridge ? BANK_HEIGHT + 0.1 : 0.05, 0),
              v3(layout->hull.x * 1.1, 1, fmax(layout->hull.z, 1) * 1.1), draw_list);
}

/* Draws a ring on the spot where a dragged passenger would land. */
static void draw_drop_spot(const CrossingView *view, const CrossingState *crossing,
                           DrawList *draw_list) {
    const Carry *carry = &view->animation.carry;
    if (carry->state == CARRY_HELD && crossing->places[carry->figure] >= ABOARD)
        draw_ring(&view->pick_ring, layout_spot(&view->layout, crossing->boat, carry->figure),
                  v3_splat(view->press.would_move ? 1.15 : 0.8), draw_list);
}

/* Returns the landings on which anyone stands. */
static PlaceSet occupied_landings(const CrossingView *view, const CrossingState *crossing) {
    PlaceSet landings = 0;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        if (crossing->places[figure] < ABOARD) landings |= 1U << crossing->places[figure];
    return landings;
}

static void draw_confetti(const CrossingView *view, uint32_t landing, DrawList *draw_list) {
    const Grid *bank = &view->layout.landings[landing];
    Bounds air = {v3_offset(glms_vec3_sub(bank->middle, bank->half), -2, -BANK_HEIGHT, -2.5),
                  v3_offset(glms_vec3_add(bank->middle, bank->half), 2, 4.5, 1)};
    double time = view->animation.ended_for;
    /* In the end the last of it sinks into the ground. */
    air.high.y = (float)lerp(air.high.y, 0, time - CELEBRATION_SECONDS + 1);
    if (time < CELEBRATION_SECONDS) confetti_draw(&view->confetti, air, time + 0.6, draw_list);
}

/* A close-up shows the place of a loss, the figure that the keys chose, or else the boat. */
static uint32_t landing_of_interest(const CrossingView *view, const ClientGame *game) {
    const CrossingState *crossing = game->state;
    bool is_playing = game->status <= STATUS_PAUSED;
    uint32_t place = crossing->broken_rule           ? crossing->broken_at
                     : view->uses_keys && is_playing ? crossing->places[view->chosen]
                                                     : ABOARD;
    return place < ABOARD ? place : crossing->heading;
}

/* Returns true while the camera glides. */
static bool aim_camera(CrossingView *view, const ViewFrame *frame, Camera *camera) {
    const CrossingState *crossing = frame->game->state;
    if (crossing->motion == MOTION_TRIP || frame->game->status != STATUS_PLAYING)
        view->is_mid_move = false;
    /* Winners who stand on several landings are all kept in view. */
    bool is_ending = frame->game->status == STATUS_WON
                         ? occupied_landings(view, crossing) == 1U << crossing->boat
                         : crossing->broken_rule && crossing->broken_at != ABOARD;
    FramingDef def = {landing_of_interest(view, frame->game),
                      crossing->crossings == 0 && !is_ending,
                      is_ending,
                      view->layout_height,
                      view->press.is_held,
                      view->is_mid_move,
                      view->is_touched};
    bool is_gliding = framing_update(&view->framing, &view->layout, frame, def, camera);

    view->camera = *camera;
    return is_gliding;
}

/* Whether the game was lost by the clock or by its cost. */
static bool has_run_out(const CrossingView *view, const ClientGame *game) {
    const CrossingState *crossing = game->state;
    return game->clock == CLOCK_EXPIRED || cost_is_over_limit(view->puzzle, crossing->cost);
}

static void draw_bridge(CrossingView *view, const ViewFrame *frame, double glow,
                        DrawList *draw_list) {
    const Animation *animation = &view->animation;
    bool goes_out = has_run_out(view, frame->game);
    view->fire =
        torch_brightness(animation->fuel) * (goes_out ? ending_fire(animation->ended_for) : 1);
    bridge_draw(
        &view->bridge,
        (TorchPose){animation->boat.at, animation->torch.at, animation->fuel, view->fire, glow},
        draw_list);
    if (goes_out)
        ending_draw_smoke(animation->ended_for,
                          v3_offset(animation->torch.at, 0, torch_height(animation->fuel), 0),
                          &view->ball, draw_list);
    draw_list->ripples = (vec4s){{0, -1000, 1, 1}}; /* far outside the picture */
}

static void draw_boat(const CrossingView *view, const ViewFrame *frame, double glow,
                      DrawList *draw_list) {
    const CrossingState *crossing = frame->game->state;
    const Animation *animation = &view->animation;
    const Layout *layout = &view->layout;
    double stroke =
        2 * smoothstep(0, 1, animation->trip) * (crossing->heading > crossing->boat ? 1 : -1);
    mat4s pose = matrix_trs(animation->boat.at, v3(0, animation->boat_yaw, 0), v3_splat(1));
    boat_draw(&view->boat, layout, glms_mat4_mul(rocking(view, frame->decor_seconds), pose), stroke,
              glow, draw_list);
    draw_list->ripples = (vec4s){{animation->boat.at.x, animation->boat.at.z,
                                  layout->hull.x * 0.92F, layout->hull.z * 0.9F}};
    draw_list->wake = crossing_was_lost_in_passing(crossing) ? 0 : sin(PI * animation->trip);
}

/* It is always night on a bridge, where the land darkens as the torch burns down. Dusk falls on a
 * river when time runs out. */
static void draw_landscape(const CrossingView *view, const ViewFrame *frame, DrawList *draw_list) {
    const ClientGame *game = frame->game;
    const Layout *layout = &view->layout;
    double ended_for = view->animation.ended_for;
    draw_list->shadow_radius =
        glms_vec3_distance(layout->ground.low, layout->ground.high) * 0.6 + 6;
    draw_list->shadow_centre = v3(0, 0, draw_list->shadow_radius * 0.25);
    draw_list->water = &view->scenery.water;
    draw_list->night = layout->is_bridge         ? 1
                       : has_run_out(view, game) ? 0.8 * smoothstep(0, 1.3, ended_for)
                                                 : 0;
    draw_list->dimming = game->status == STATUS_LOST
                             ? 0.25 * smoothstep(1, ENDING_SECONDS, ended_for)
                         : game->status == STATUS_PAUSED ? 0.4
                                                         : 0;
    vec3s tint = v3_lerp(v3_splat(1), v3(0.44, 0.53, 0.74), draw_list->night);
    if (layout->is_bridge) tint = glms_vec3_scale(tint, (float)lerp(0.55, 1, fmin(view->fire, 1)));
    draw_list_add(draw_list, (DrawItem){&view->scenery.near, glms_mat4_identity(), .tint = tint});
    draw_list_add(draw_list, (DrawItem){&view->scenery.land, glms_mat4_identity(),
                                        .casts_no_shadow = true, .tint = tint});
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

bool crossing_view_is_acting(const void *self, const ViewFrame *frame) {
    const Animation *animation = &((const CrossingView *)self)->animation;
    double seconds = frame->game->status == STATUS_WON ? 1 : ENDING_SECONDS;
    return animation->had_ended && animation->ended_for < seconds;
}

void crossing_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    CrossingView *view = self;
    const CrossingState *crossing = frame->game->state;
    Animation *animation = &view->animation;
    fit_layout(view, frame, draw_list->camera.aspect);
    animation_advance(animation, view->puzzle, &view->layout, frame);
    ending_update(&view->ending, view->puzzle, &view->layout, animation, frame->game);
    play_sounds(view, frame);
    view->hint = hint_targets_for(view->puzzle, frame);
    draw_list->is_moving = aim_camera(view, frame, &draw_list->camera) || animation->is_smoothing ||
                           frame->game->busy || crossing_view_is_acting(view, frame);

    /* Drawing the nearest things first saves shading the pixels that they hide. */
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        if (animation->groups[figure].is_drawn) draw_figure(view, frame, figure, draw_list);
    bool awaits_drop = animation->carry.state == CARRY_HELD && view->press.would_move &&
                       crossing->places[animation->carry.figure] < ABOARD;
    double glow = view->picked == PICK_BOAT || awaits_drop ? 0.7 : 0;
    if (view->layout.is_bridge)
        draw_bridge(view, frame, glow, draw_list);
    else
        draw_boat(view, frame, glow, draw_list);
    draw_drop_spot(view, crossing, draw_list);
    if (view->hint.landing)
        draw_dock_ring(view, &view->hint_ring, view->hint.landing - 1, draw_list);
    if (view->press.landing)
        draw_dock_ring(view, &view->pick_ring, view->press.landing - 1, draw_list);
    PlaceSet winners = frame->game->status == STATUS_WON ? occupied_landings(view, crossing) : 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        if (place_in(winners, landing)) draw_confetti(view, landing, draw_list);
    draw_landscape(view, frame, draw_list);
}
