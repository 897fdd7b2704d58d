#include "client/window/views/crossing/world/ending.h"

#include "client/window/views/crossing/figure/anatomy.h"

/* The times, in seconds, at which the parts of a loss begin and end. */
static const double START = 0.3, LEAP_END = 0.72, CLIMAX = 1.05, SETTLED = 1.4;
static const double ELBOW_ROOM = 1.35;

enum { CROWDING_STEPS = 40, DUST_PUFFS = 9, STARS = 4, SMOKE_PUFFS = 5 };

/* The figures at the place where the rule was broken. */
typedef struct {
    uint32_t count, figures[MAX_PLAYED_FIGURES];
    vec3s at[MAX_PLAYED_FIGURES];
    Bounds area;           /* where they may stand */
    double foreshortening; /* how far up the picture a metre of depth goes */
} Crowd;

static bool is_threat(Act act) {
    return act == ACT_POUNCE || act == ACT_CLOSE_IN;
}

static bool is_victim(Act act) {
    return act == ACT_TREMBLE || act == ACT_FAINT || act == ACT_BE_NIBBLED;
}

bool ending_involves(const Ending *ending, uint32_t figure) {
    Act act = ending->acts[figure];
    return is_threat(act) || is_victim(act) || act == ACT_BE_CAUGHT;
}

static bool is_goods(const Role *role) {
    return role->looks.shape >= SHAPE_CABBAGE;
}

/* Returns the goods that are too much for a sum, if it has any and names who must not be with them.
 */
static RoleSet loot_of(const CrossingSpec *puzzle, const CrossingState *crossing, const Sum *sum) {
    Group there = crossing_counted_group(puzzle, crossing, crossing->broken_at);
    if (sum_broken_bound(sum, sum_total(sum, &there)) != BOUND_AT_MOST) return 0;
    RoleSet loot = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (there.of[role] > 0 && sum->amounts[role] > 0 && is_goods(&puzzle->roles[role]))
            loot |= role_bit(role);
    return loot & ~sum->when;
}

/* Thieves close in on their loot. Any other sum has no victim. */
static Act act_for_sum(const CrossingSpec *puzzle, const CrossingState *crossing, const Sum *sum,
                       uint32_t role) {
    RoleSet loot = loot_of(puzzle, crossing, sum);
    if (role_in(loot, role)) return ACT_TREMBLE;
    bool is_named = sum->when != EVERY_ROLE && role_in(sum->when, role);
    if (loot && is_named) return ACT_CLOSE_IN;
    /* A sum that is too small may have none of its own roles there. */
    Group there = crossing_counted_group(puzzle, crossing, crossing->broken_at);
    bool blames_all = sum->when == EVERY_ROLE && group_count(puzzle, &there, sum->roles) == 0;
    return is_named || blames_all || role_in(sum->roles, role) ? ACT_BE_CAUGHT : ACT_NONE;
}

static Act act_for(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t figure) {
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    uint32_t role = crossing_role_of(puzzle, figure);
    if (!crossing_counts_with(crossing, figure, crossing->broken_at))
        return role_in(rule->guards, role) ? ACT_RAISE_ALARM : ACT_NONE;
    if (rule->form == RULE_SUM) return act_for_sum(puzzle, crossing, &rule->sum, role);
    if (role_in(rule->victims, role))
        return rule->form == RULE_OUTNUMBERED ? ACT_FAINT : ACT_TREMBLE;
    if (!role_in(rule->threats, role)) return ACT_NONE;
    return is_animal(&puzzle->roles[role].looks) && rule->form == RULE_THREAT ? ACT_POUNCE
                                                                              : ACT_CLOSE_IN;
}

/* A passenger's place is relative to the boat, unless the rule was broken at a landing. */
static vec3s home_of(const Layout *layout, const Animation *animation,
                     const CrossingState *crossing, uint32_t figure) {
    uint32_t place = crossing->places[figure];
    if (place < ABOARD)
        return glms_vec3_add(layout_spot(layout, place, figure), animation->groups[figure].offset);
    vec3s seat = layout_seat(layout, layout_index(layout, place, figure));
    if (crossing->broken_at == ABOARD) return seat;
    return glms_vec3_add(layout->docks[crossing->broken_at],
                         glms_vec3_rotate(seat, glm_rad((float)animation->boat_yaw), v3(0, 1, 0)));
}

static Bounds area_at(const Layout *layout, const CrossingSpec *puzzle, uint32_t place) {
    if (place == ABOARD) {
        vec3s half = layout->seats.half;
        double y = layout_seat(layout, 0).y;
        return (Bounds){v3(-half.x, y, -half.z), v3(half.x, y, half.z)};
    }
    Bounds area = {v3_splat(INFINITY), v3_splat(-INFINITY)};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        vec3s spot = layout_spot(layout, place, figure);
        double side = (layout->landings[place].spot_width - SPOT_WIDTH) / 2 + 0.5;
        area.low = glms_vec3_minv(area.low, v3_offset(spot, -side, 0, -0.5));
        area.high = glms_vec3_maxv(area.high, v3_offset(spot, side, 0, 0.9));
    }
    return area;
}

/* Returns the crowd's size if it has no victim. */
static uint32_t nearest_victim(const Ending *ending, const Crowd *crowd, vec3s to) {
    uint32_t best = crowd->count;
    for (uint32_t i = 0; i < crowd->count; i++)
        if (is_victim(ending->acts[crowd->figures[i]]) &&
            (best == crowd->count ||
             glms_vec3_distance(crowd->at[i], to) < glms_vec3_distance(crowd->at[best], to)))
            best = i;
    return best;
}

/* A row behind another needs more distance than a neighbour does, for its faces to be seen. */
static void keep_apart(Crowd *crowd, uint32_t a, uint32_t b) {
    vec3s gap = glms_vec3_sub(crowd->at[b], crowd->at[a]);
    double x = gap.x + 0.01, z = gap.z * crowd->foreshortening, distance = hypot(x, z);
    if (distance >= ELBOW_ROOM || distance == 0) return;
    double push = (ELBOW_ROOM - distance) / distance / 2;
    crowd->at[a] = v3_offset(crowd->at[a], -x * push, 0, -z * push);
    crowd->at[b] = v3_offset(crowd->at[b], x * push, 0, z * push);
}

/* The victims huddle at the front, and the threats press in on them from behind and the sides. */
static void close_in(const Ending *ending, Crowd *crowd) {
    vec3s huddle = v3_lerp(crowd->area.low, crowd->area.high, 0.5);
    huddle.z = (float)lerp(crowd->area.low.z, crowd->area.high.z, 0.15);
    for (int step = 0; step < CROWDING_STEPS; step++) {
        double pull = 0.3 * fmax(1 - 1.5 * step / CROWDING_STEPS, 0);
        for (uint32_t i = 0; i < crowd->count; i++) {
            Act act = ending->acts[crowd->figures[i]];
            uint32_t victim = nearest_victim(ending, crowd, crowd->at[i]);
            if (is_victim(act) || act == ACT_BE_CAUGHT)
                crowd->at[i] = v3_lerp(crowd->at[i], huddle, 1.5 * pull);
            if (is_threat(act) && victim < crowd->count) {
                double side = copysign(0.9, crowd->at[i].x - crowd->at[victim].x);
                crowd->at[i] =
                    v3_lerp(crowd->at[i], v3_offset(crowd->at[victim], side, 0, 0.9), pull);
            }
        }
        for (uint32_t i = 0; i < crowd->count; i++) {
            for (uint32_t other = i + 1; other < crowd->count; other++) keep_apart(crowd, i, other);
            crowd->at[i] =
                glms_vec3_minv(glms_vec3_maxv(crowd->at[i], crowd->area.low), crowd->area.high);
        }
    }
}

static void plan_loss(Ending *ending, const CrossingSpec *puzzle, const Layout *layout,
                      const Animation *animation, const CrossingState *crossing) {
    Crowd crowd = {.area = area_at(layout, puzzle, crossing->broken_at),
                   .foreshortening = sin(layout->elevation * PI / 180)};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        ending->acts[figure] = act_for(puzzle, crossing, figure);
        /* Passengers who are involved leave a docked boat, and the others stay in it. */
        bool is_there = ending_involves(ending, figure) || crossing->broken_at == ABOARD
                            ? crossing_counts_with(crossing, figure, crossing->broken_at)
                            : crossing->places[figure] == crossing->broken_at;
        if (!is_there || !animation->groups[figure].is_drawn) continue;
        crowd.figures[crowd.count] = figure;
        crowd.at[crowd.count++] = home_of(layout, animation, crossing, figure);
    }
    /* Those who break a sum keep to their own spots, where their numbers can be read. */
    ending->is_huddle =
        crossing->broken_at != ABOARD &&
        (puzzle->rules[crossing->broken_rule - 1].form != RULE_SUM || layout->groups_ashore);
    if (ending->is_huddle)
        close_in(ending, &crowd);
    else
        for (uint32_t i = 0; crossing->broken_at != ABOARD && i < crowd.count; i++)
            crowd.at[i] = layout_spot(layout, crossing->broken_at, crowd.figures[i]);
    for (uint32_t i = 0; i < crowd.count; i++) {
        uint32_t figure = crowd.figures[i], victim = nearest_victim(ending, &crowd, crowd.at[i]);
        vec3s home = home_of(layout, animation, crossing, figure);
        ending->moves[figure] = glms_vec3_sub(crowd.at[i], home);
        if (!is_threat(ending->acts[figure]) || victim == crowd.count) continue;
        ending->leaps[figure] = glms_vec3_sub(crowd.at[victim], home);
        if (ending->acts[figure] != ACT_POUNCE) continue;
        uint32_t prey = crowd.figures[victim];
        bool is_food = is_goods(&puzzle->roles[crossing_role_of(puzzle, prey)]);
        ending->is_prey[prey] = true;
        ending->acts[prey] = is_food ? ACT_BE_NIBBLED : ACT_FAINT;
    }
}

void ending_update(Ending *ending, const CrossingSpec *puzzle, const Layout *layout,
                   const Animation *animation, const ClientGame *game) {
    const CrossingState *crossing = game->state;
    bool has_ended = game->status == STATUS_WON || game->status == STATUS_LOST;
    if (has_ended && ending->is_planned && animation->received_ms == ending->received_ms) return;
    *ending = (Ending){.is_planned = has_ended, .received_ms = animation->received_ms};
    if (has_ended && crossing->broken_rule) {
        plan_loss(ending, puzzle, layout, animation, crossing);
        return;
    }
    bool is_dark = layout->is_bridge && cost_is_over_limit(puzzle, crossing->cost);
    Act act = game->status == STATUS_WON ? ACT_CHEER : is_dark ? ACT_RAISE_ALARM : ACT_DOZE;
    for (uint32_t figure = 0; has_ended && figure < puzzle->figure_count; figure++)
        ending->acts[figure] = act;
}

static double between(double from, double to, double time) {
    return clamp((time - from) / (to - from), 0, 1);
}

vec3s ending_displacement(const Ending *ending, uint32_t figure, double time) {
    vec3s none = v3_splat(0), move = ending->moves[figure];
    if (ending->acts[figure] == ACT_POUNCE)
        return v3_lerp(v3_lerp(none, ending->leaps[figure], between(START, LEAP_END, time)), move,
                       smoothstep(LEAP_END + 0.1, SETTLED - 0.1, time));
    if (ending->acts[figure] == ACT_CLOSE_IN)
        return v3_lerp(none, move, between(START, CLIMAX, time));
    return v3_lerp(none, move, smoothstep(0.1, LEAP_END, time));
}

static void pose_threat(const Ending *ending, uint32_t figure, double time, double phase,
                        Posture *posture) {
    double towards = ending->leaps[figure].x > ending->moves[figure].x ? -1 : 1;
    double gloating = smoothstep(CLIMAX, SETTLED, time);
    if (ending->acts[figure] == ACT_POUNCE) {
        double flight = between(START, LEAP_END, time), arc = 4 * flight * (1 - flight);
        posture->stretch += 0.25 * arc - 0.3 * smoothstep(0, START, time) * (flight == 0);
        posture->offset.y += (float)(1.7 * arc);
        posture->turn.z += (float)(-25 * arc * tanhf(ending->leaps[figure].x));
    } else {
        posture->offset.y += (float)(0.4 * fabs(sin(3 * PI * between(START, CLIMAX, time))));
        posture->turn.z += (float)(11 * towards * smoothstep(START, CLIMAX, time));
    }
    posture->offset.y += (float)(0.16 * gloating * fabs(sin(phase * 5)));
    posture->size *= 1 + 0.16 * smoothstep(START, CLIMAX, time);
    posture->eyes_open = 0.8;
}

static void pose_victim(const Ending *ending, uint32_t figure, double time, double phase,
                        Posture *posture) {
    Act act = ending->acts[figure];
    double done = act == ACT_TREMBLE ? 0 : smoothstep(CLIMAX - 0.1, CLIMAX + 0.15, time);
    posture->offset.y += (float)(0.45 * sin(PI * between(0, START, time)));
    posture->turn.z += (float)(4 * (1 - done) * sin(phase * 34));
    posture->size *= 1 - 0.1 * smoothstep(0, LEAP_END, time);
    posture->eyes_open = 1.3;
    posture->is_frightened = true;
    if (act == ACT_BE_NIBBLED) {
        posture->size *= 1 - 0.5 * done;
    } else if (done > 0) {
        posture->turn.z += (float)(done * ((figure % 2 ? 16 : -16) + 5 * sin(phase * 3)));
        posture->stretch -= 0.18 * done;
        posture->eyes_open = 0.12;
    }
}

void ending_pose(const Ending *ending, uint32_t figure, double time, double phase,
                 Posture *posture) {
    Act act = ending->acts[figure];
    double begun = smoothstep(0, 0.5, time);
    if (is_threat(act)) pose_threat(ending, figure, time, phase, posture);
    if (is_victim(act)) pose_victim(ending, figure, time, phase, posture);
    if (act == ACT_CHEER) {
        double delay = 0.3 * hash_random(figure, 2), twirl = between(delay, delay + 0.7, time);
        double dancing = smoothstep(0.7, 1.2, time) *
                         (1 - smoothstep(CELEBRATION_SECONDS - 1, CELEBRATION_SECONDS, time));
        posture->offset.y +=
            (float)(5 * twirl * (1 - twirl) + 0.45 * dancing * fabs(sin(phase * 4.5)));
        posture->turn.y += (float)(360 * smoothstep(0, 1, twirl));
        posture->turn.z += (float)(7 * dancing * sin(phase * 4.5));
    } else if (act == ACT_DOZE) {
        double yawn = sin(PI * between(0, CLIMAX, time)),
               asleep = smoothstep(LEAP_END, SETTLED, time);
        posture->stretch += 0.18 * yawn + asleep * (0.03 * sin(phase * 2) - 0.1);
        posture->turn.z += (float)((figure % 2 ? 13 : -13) * asleep);
        posture->eyes_open = lerp(1, 0.1, begun);
        posture->is_frightened = yawn > 0.3;
    } else if (act == ACT_RAISE_ALARM || act == ACT_BE_CAUGHT) {
        posture->offset.y += (float)(0.4 * fabs(sin(3 * PI * between(START, SETTLED, time))));
        posture->eyes_open = 1.3;
        posture->is_frightened = true;
    }
}

static void draw_ball(const Mesh *ball, vec3s at, double radius, uint32_t colour,
                      DrawList *draw_list) {
    if (radius > 0.01)
        draw_list_add(draw_list,
                      (DrawItem){ball, matrix_ts(at, v3_splat(radius)), .casts_no_shadow = true,
                                 .tint = rgb(colour), .emission = 0.6});
}

void ending_draw_effects(const Ending *ending, uint32_t figure, double time, vec3s foot, vec3s head,
                         const Mesh *ball, DrawList *draw_list) {
    double dust = smoothstep(LEAP_END - 0.08, LEAP_END + 0.08, time) *
                  (1 - smoothstep(CLIMAX + 0.1, SETTLED + 0.1, time));
    for (uint32_t i = 0; ending->is_prey[figure] && i < DUST_PUFFS; i++) {
        double angle = 2 * PI * i / DUST_PUFFS + 4 * time, out = 0.35 + 0.55 * hash_random(i, 1);
        draw_ball(
            ball, v3_offset(foot, 1.2 * out * cos(angle), 0.95 + 0.8 * out * sin(angle), -0.6),
            dust * (0.55 + 0.12 * sin(time * 26 + i * 2)), i % 2 ? 0xFFFFFF : 0xF0E8D8, draw_list);
    }
    for (uint32_t i = 0; ending->acts[figure] == ACT_FAINT && i < STARS; i++) {
        double angle = 2 * PI * i / STARS + 3.5 * draw_list->seconds;
        draw_ball(ball, v3_offset(head, 0.6 * cos(angle), -0.1, 0.45 * sin(angle) - 0.2),
                  0.1 * smoothstep(CLIMAX, SETTLED, time), 0xFFD84A, draw_list);
    }
}

double ending_fire(double time) {
    return (1 - smoothstep(0.5, CLIMAX, time)) * (1 + 0.3 * sin(time * 30));
}

void ending_draw_smoke(double time, vec3s flame, const Mesh *ball, DrawList *draw_list) {
    for (uint32_t i = 0; i < SMOKE_PUFFS; i++) {
        double risen = between(LEAP_END + 0.16 * i, LEAP_END + 0.16 * i + 1.3, time);
        draw_ball(ball, v3_offset(flame, 0.18 * sin(5 * risen + i), 1.5 * risen, 0),
                  0.2 * sin(PI * risen), 0x9AA0B0, draw_list);
    }
}
