#include "common/kinds/arena/text.h"

#include "common/json/writer.h"
#include "common/text/i18n.h"

static const double MIN_DESCRIBED_OFFSET = 0.05, MAX_DESCRIBED_WALL_DISTANCE = 20;

size_t count_true(const bool *flags, size_t count) {
    size_t set = 0;
    for (size_t i = 0; i < count; i++) set += flags[i];
    return set;
}

static uint32_t count_pads(const ArenaSpec *spec, PadNeed needs, Activator by) {
    uint32_t count = 0;
    for (size_t i = 0; i < arena_count(spec, PIECE_PAD); i++) {
        const Piece *pad = &arena_pieces(spec, PIECE_PAD)[i];
        count += pad->needs == needs && pad->by == by;
    }
    return count;
}

BodyKinds arena_body_kinds(const ArenaSpec *spec) {
    uint32_t crates = arena_count(spec, PIECE_CRATE);
    return crates == 0                               ? ONLY_BALLS
           : crates == arena_count(spec, PIECE_BODY) ? ONLY_CRATES
                                                     : BALLS_AND_CRATES;
}

static const char *body_word(const ArenaSpec *spec) {
    static const char *const words[] = {N_("ball"), N_("crate"), N_("ball or crate")};
    return _(words[arena_body_kinds(spec)]);
}

uint32_t arena_key_count(const ArenaSpec *spec) {
    uint32_t keys = 0;
    for (size_t i = 0; i < arena_count(spec, PIECE_GEM); i++)
        keys += arena_pieces(spec, PIECE_GEM)[i].signal_id != 0;
    return keys;
}

static void add_goal(RuleList *list, const char *text) {
    rule_list_add(list, TOPIC_GOAL, "%s", text);
}

/* The window puts signs on the pads. A terminal shows none, and calls them pads. */
static void list_pads(const ArenaSpec *spec, RuleList *list) {
    bool has_signs = !list->is_for_paragraph;
    uint32_t rings = count_pads(spec, PAD_TOUCH, BY_PLAYER) + count_pads(spec, PAD_TOUCH, BY_ANY);
    uint32_t finishes = count_pads(spec, PAD_STAY, BY_PLAYER);
    if (rings > 0) add_goal(list, rings == 1 ? _("Touch the ring.") : _("Touch every ring."));
    if (count_pads(spec, PAD_STAY, BY_BODY) || count_pads(spec, PAD_STOP, BY_BODY) ||
        count_pads(spec, PAD_TOUCH, BY_BODY))
        rule_list_add(list, TOPIC_GOAL,
                      has_signs ? _("Push a %s to each place that is marked for one.")
                                : "Push a %s onto each pad that is marked for one.",
                      body_word(spec));
    if (count_pads(spec, PAD_STAY, BY_ANY))
        rule_list_add(list, TOPIC_GOAL,
                      _("End with a player or a %s on each place that takes either."),
                      body_word(spec));
    if (finishes > 0)
        add_goal(list, !has_signs      ? "Finish with a player on each pad."
                       : finishes == 1 ? _("Get to the place marked “Finish”.")
                                       : _("End with a player on each place marked “Finish”."));
    if (count_pads(spec, PAD_STOP, BY_PLAYER) || count_pads(spec, PAD_STOP, BY_ANY))
        add_goal(list, has_signs ? _("End by stopping on the place marked “Stop here”.")
                                 : "Finish by coming to a stop on the pad.");
}

static void list_goals(const ArenaSpec *spec, RuleList *list) {
    uint32_t keys = arena_key_count(spec), gems = arena_count(spec, PIECE_GEM) - keys;
    if (!arena_has_goal(spec))
        rule_list_add(list, TOPIC_SIGHT, _("There is nothing to win. Move about as you like."));
    if (keys > 0) add_goal(list, keys == 1 ? _("Collect the key.") : _("Collect every key."));
    if (gems > 0) add_goal(list, gems == 1 ? _("Collect the gem.") : _("Collect every gem."));
    list_pads(spec, list);
}

/* Only the clock can lose a game of this kind. */
static void list_rules(const void *untyped_spec, const void *state, RuleList *list) {
    (void)state;
    const ArenaSpec *spec = untyped_spec;
    list_goals(spec, list);
    if (spec->needs_players > 1)
        rule_list_add(list, TOPIC_PEOPLE, _("It takes %u players."), spec->needs_players);
    if (arena_count(spec, PIECE_PLATE) > 0 && arena_count(spec, PIECE_BODY) > 0)
        rule_list_add(list, TOPIC_WEIGHT, _("A %s on a floor plate holds a door open."),
                      body_word(spec));
    else if (arena_count(spec, PIECE_PLATE) > 0)
        rule_list_add(list, TOPIC_WEIGHT, _("A door stays open while something is on its plate."));
    if (arena_count(spec, PIECE_HAZARD) > 0)
        rule_list_add(list, TOPIC_DANGER, _("Spikes send you back to the start."));
    if (arena_count(spec, PIECE_BUMPER) > 0)
        rule_list_add(list, TOPIC_DANGER, _("Bumpers knock you away."));
}

static void describe_count(const char *what, const bool *flags, size_t count, Buffer *out) {
    if (count == 0) return;
    add_sentence(out, "%s", what);
    buffer_printf(out, ": %zu of %zu.", count_true(flags, count), count);
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    const ArenaState *arena = state;
    const ArenaProgress *progress = &arena->progress;
    describe_count("Gems collected", progress->gems, arena_count(spec, PIECE_GEM), out);
    describe_count("Pads reached", progress->pads, arena_count(spec, PIECE_PAD), out);
    describe_count("Plates pressed", progress->plates, arena_count(spec, PIECE_PLATE), out);
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        add_sentence(out, "The door");
        buffer_printf(out, " \"%s\" is %s.", arena_pieces(spec, PIECE_DOOR)[i].name,
                      door_is_open(&progress->doors[i], arena->tick) ? "open" : "shut");
    }
    if (progress->respawns == 0) return;
    add_sentence(out, "Trips back to the start");
    buffer_printf(out, ": %u.", progress->respawns);
}

static void describe_ending(const void *spec, const void *state, Buffer *out) {
    const ArenaState *arena = state;
    bool has_gems = arena_count(spec, PIECE_GEM) > arena_key_count(spec),
         has_pads = arena_count(spec, PIECE_PAD) > 0;
    buffer_append_text(out, has_gems && has_pads
                                ? _("The gems are all collected, and the course is finished.")
                            : has_gems ? _("The gems are all collected.")
                                       : _("The course is finished."));
    uint32_t respawns = arena->progress.respawns;
    if (respawns > 0)
        add_sentence(out,
                     ngettext("It took %u trip back to the start.",
                              "It took %u trips back to the start.", respawns),
                     respawns);
}

/* Appends text such as "3.0 metres east and 1.5 north". */
static void describe_offset(Vec3 offset, const char *unit, Buffer *out) {
    bool has_x = fabs(offset.x) >= MIN_DESCRIBED_OFFSET,
         has_z = fabs(offset.z) >= MIN_DESCRIBED_OFFSET;
    if (has_x)
        buffer_printf(out, "%.1f %s %s", fabs(offset.x), unit, offset.x > 0 ? "east" : "west");
    if (has_z)
        buffer_printf(out, "%s%.1f %s%s%s", has_x ? " and " : "", fabs(offset.z), has_x ? "" : unit,
                      has_x ? "" : " ", offset.z > 0 ? "north" : "south");
    if (!has_x && !has_z) buffer_printf(out, "0 %s", unit);
}

/* Skips the pieces that are flagged in `done`, which may be NULL. */
static void describe_nearest(const ArenaSpec *spec, const ArenaState *arena, PieceType type,
                             const bool *done, Vec3 from, Buffer *out) {
    Vec3 nearest = VEC_ZERO;
    bool found = false;
    for (size_t i = 0; i < arena_count(spec, type); i++) {
        Vec3 at = type == PIECE_BODY ? arena->bodies[i].position
                                     : piece_position(&arena_pieces(spec, type)[i], arena->tick);
        Vec3 offset = vec_xz(vec_sub(at, from));
        if ((done && done[i]) || (found && vec_length(offset) >= vec_length(nearest))) continue;
        nearest = offset;
        found = true;
    }
    if (!found) return;
    buffer_printf(
        out, " Nearest %s: ", type == PIECE_BODY ? body_word(spec) : piece_types[type].singular);
    describe_offset(nearest, "metres", out);
    buffer_append_text(out, ".");
}

static double distance_to_wall(const ArenaSpec *spec, Vec3 from, Vec3 direction) {
    Hit hit;
    Vec3 move = vec_scale(direction, MAX_DESCRIBED_WALL_DISTANCE);
    double distance = level_sweep(&spec->level, sphere_at_foot(from, MOVER_RADIUS), move, &hit)
                          ? hit.fraction * MAX_DESCRIBED_WALL_DISTANCE
                          : INFINITY;
    Vec3 corner = direction.x + direction.z > 0 ? spec->bounds.max : spec->bounds.min;
    return spec->has_bounds ? min_real(distance, vec_dot(vec_sub(corner, from), direction))
                            : distance;
}

static void describe_walls(const ArenaSpec *spec, Vec3 from, Buffer *out) {
    static const char *const names[] = {"north", "east", "south", "west"};
    size_t listed = 0;
    for (int i = 0; i < 4; i++) {
        double distance = distance_to_wall(spec, from, vec_rotate_y(vec(0, 0, 1), 90.0 * i));
        if (distance <= MAX_DESCRIBED_WALL_DISTANCE)
            buffer_printf(out, "%s%.1f %s", listed++ ? ", " : " Metres to a wall: ", fabs(distance),
                          names[i]);
    }
    if (listed > 0) buffer_append_text(out, ".");
}

void arena_describe_seat(const void *untyped_spec, const void *state, uint32_t seat, Buffer *out) {
    const ArenaSpec *spec = untyped_spec;
    const ArenaState *arena = state;
    const ArenaProgress *progress = &arena->progress;
    if (seat >= MAX_MOVERS || !arena->players[seat].is_present) {
        size_t present = 0;
        for (size_t i = 0; i < MAX_MOVERS; i++) present += arena->players[i].is_present;
        add_sentence(out, "Players in the arena");
        buffer_printf(out, ": %zu.", present);
        return;
    }
    const Mover *mover = &arena->players[seat].mover;
    add_sentence(out, "You are ");
    describe_offset(mover->position, "metres", out);
    buffer_append_text(out, vec_is_zero(mover->velocity) ? " from the middle, at rest"
                                                         : " from the middle, going ");
    if (!vec_is_zero(mover->velocity)) describe_offset(mover->velocity, "metres a second", out);
    buffer_append_text(out, ".");
    describe_walls(spec, mover->position, out);
    if (controller_walks(spec->controller))
        buffer_printf(out, " You are %s, %.1f metres up.",
                      mover->is_airborne ? "in the air" : "on your feet", mover->position.y);
    const bool *done[PIECE_TYPE_COUNT] = {[PIECE_GEM] = progress->gems,
                                          [PIECE_PAD] = progress->pads,
                                          [PIECE_PLATE] = progress->plates};
    for (PieceType type = PIECE_BODY; type <= PIECE_DOOR; type++)
        describe_nearest(spec, arena, type, done[type], mover->position, out);
}

static void add_flags(const ArenaSpec *spec, PieceType type, const char *key, const bool *flags,
                      cJSON *object) {
    cJSON *list = cJSON_AddArrayToObject(object, piece_types[type].key);
    for (size_t i = 0; i < arena_count(spec, type); i++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "name", arena_pieces(spec, type)[i].name);
        cJSON_AddBoolToObject(entry, key, flags[i]);
    }
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    const ArenaState *arena = state;
    const ArenaProgress *progress = &arena->progress;
    bool open[MAX_DOORS];
    for (size_t i = 0; i < MAX_DOORS; i++) open[i] = door_is_open(&progress->doors[i], arena->tick);
    add_flags(spec, PIECE_GEM, "collected", progress->gems, object);
    add_flags(spec, PIECE_PAD, "reached", progress->pads, object);
    add_flags(spec, PIECE_PLATE, "pressed", progress->plates, object);
    add_flags(spec, PIECE_DOOR, "open", open, object);
    cJSON_AddNumberToObject(object, "respawns", progress->respawns);
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec, (void)action;
    buffer_append_text(out, "steered");
}

/* An arena has no verbs, because movement input is the same in every real-time kind. */
const SceneText arena_text = {
    .verbs = (const char *const[]){NULL},
    .help = "",
    .list_rules = list_rules,
    .describe_state = describe_state,
    .describe_ending = describe_ending,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
};
