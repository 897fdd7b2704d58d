#include "common/kinds/arena/text.h"

#include "common/json/writer.h"
#include "common/text/i18n.h"

static const double TOO_NEAR_TO_TELL = 0.05, WALLS_TOLD_WITHIN = 20;

size_t count_set(const bool *flags, size_t count) {
    size_t set = 0;
    for (size_t i = 0; i < count; i++) set += flags[i];
    return set;
}

static bool has_pad(const ArenaSpec *spec, PadNeed needs, bool for_a_body) {
    for (size_t i = 0; i < arena_count(spec, PIECE_PAD); i++) {
        const Piece *pad = &arena_pieces(spec, PIECE_PAD)[i];
        if (pad->needs == needs && (pad->by == BY_BODY) == for_a_body) return true;
    }
    return false;
}

static const char *body_word(const ArenaSpec *spec) {
    uint32_t crates = arena_count(spec, PIECE_CRATE);
    return crates == 0                               ? _("ball")
           : crates == arena_count(spec, PIECE_BODY) ? _("crate")
                                                     : _("ball or crate");
}

static void tell_goal(const ArenaSpec *spec, Buffer *out) {
    if (!arena_has_goal(spec)) say(out, _("There is no goal: move about as you like."));
    if (arena_count(spec, PIECE_GEM) > 0)
        say(out,
            arena_count(spec, PIECE_GEM) == 1 ? _("Collect the gem.") : _("Collect every gem."));
    if (has_pad(spec, PAD_TOUCH, false))
        say(out, arena_count(spec, PIECE_PAD) == 1 ? _("Touch the ring.") : _("Touch every ring."));
    if (has_pad(spec, PAD_STAY, true) || has_pad(spec, PAD_STOP, true) ||
        has_pad(spec, PAD_TOUCH, true))
        say(out, _("Push a %s onto each pad that is marked for one."), body_word(spec));
    if (has_pad(spec, PAD_STAY, false)) say(out, _("Finish with a player on each pad."));
    if (has_pad(spec, PAD_STOP, false)) say(out, _("Finish by coming to a stop on the pad."));
}

void arena_words_for_rules(const ArenaSpec *spec, Buffer *out) {
    tell_goal(spec, out);
    if (arena_count(spec, PIECE_PLATE) > 0)
        say(out, _("A plate holds its doors open while something rests on it."));
    if (arena_count(spec, PIECE_HAZARD) > 0) say(out, _("Hazards send you back to the start."));
    if (arena_count(spec, PIECE_BUMPER) > 0) say(out, _("Bumpers knock you away."));
    if (spec->needs_players > 1) say(out, _("It takes %u players."), spec->needs_players);
}

static void tell_count(const char *what, const bool *flags, size_t count, Buffer *out) {
    if (count == 0) return;
    say(out, "%s", what);
    buffer_printf(out, ": %zu of %zu.", count_set(flags, count), count);
}

void arena_words_for_progress(const ArenaSpec *spec, const Arena *arena, Buffer *out) {
    const Progress *progress = &arena->progress;
    tell_count("Gems collected", progress->gems, arena_count(spec, PIECE_GEM), out);
    tell_count("Pads reached", progress->pads, arena_count(spec, PIECE_PAD), out);
    tell_count("Plates pressed", progress->plates, arena_count(spec, PIECE_PLATE), out);
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        say(out, "The door");
        buffer_printf(out, " \"%s\" is %s.", arena_pieces(spec, PIECE_DOOR)[i].name,
                      door_is_open(&progress->doors[i], arena->tick) ? "open" : "shut");
    }
    if (progress->respawns == 0) return;
    say(out, "Trips back to the start");
    buffer_printf(out, ": %u.", progress->respawns);
}

void arena_words_for_ending(const ArenaSpec *spec, const Arena *arena, Buffer *out) {
    bool has_gems = arena_count(spec, PIECE_GEM) > 0, has_pads = arena_count(spec, PIECE_PAD) > 0;
    buffer_append_text(out, has_gems && has_pads ? _("Every gem is collected and every pad reached")
                            : has_gems           ? _("Every gem is collected")
                                                 : _("Every pad is reached"));
    uint32_t respawns = arena->progress.respawns;
    if (respawns > 0)
        buffer_printf(out,
                      ngettext(", after %u trip back to the start",
                               ", after %u trips back to the start", respawns),
                      respawns);
    buffer_append_text(out, _("."));
}

/* "3.0 metres east and 1.5 north" */
static void tell_offset(Vec3 offset, const char *unit, Buffer *out) {
    bool has_x = fabs(offset.x) >= TOO_NEAR_TO_TELL, has_z = fabs(offset.z) >= TOO_NEAR_TO_TELL;
    if (has_x)
        buffer_printf(out, "%.1f %s %s", fabs(offset.x), unit, offset.x > 0 ? "east" : "west");
    if (has_z)
        buffer_printf(out, "%s%.1f %s%s%s", has_x ? " and " : "", fabs(offset.z), has_x ? "" : unit,
                      has_x ? "" : " ", offset.z > 0 ? "north" : "south");
    if (!has_x && !has_z) buffer_printf(out, "0 %s", unit);
}

/* `done` may be NULL. */
static void tell_nearest(const ArenaSpec *spec, const Arena *arena, PieceType type,
                         const bool *done, Vec3 from, Buffer *out) {
    Vec3 nearest = VEC_ZERO;
    bool found = false;
    for (size_t i = 0; i < arena_count(spec, type); i++) {
        Vec3 at = type == PIECE_BODY ? arena->bodies[i].position
                                     : piece_position(&arena_pieces(spec, type)[i], arena->tick);
        Vec3 offset = vec_flat(vec_sub(at, from));
        if ((done && done[i]) || (found && vec_length(offset) >= vec_length(nearest))) continue;
        nearest = offset;
        found = true;
    }
    if (!found) return;
    buffer_printf(
        out, " Nearest %s: ", type == PIECE_BODY ? body_word(spec) : piece_tables[type].singular);
    tell_offset(nearest, "metres", out);
    buffer_append_text(out, ".");
}

static double room_towards(const ArenaSpec *spec, Vec3 from, Vec3 direction) {
    Hit hit;
    Vec3 move = vec_scale(direction, WALLS_TOLD_WITHIN);
    double room = level_sweep(&spec->level, sphere_on(from, MOVER_RADIUS), move, &hit)
                      ? hit.share * WALLS_TOLD_WITHIN
                      : INFINITY;
    Vec3 corner = direction.x + direction.z > 0 ? spec->bounds.high : spec->bounds.low;
    return spec->has_bounds ? lesser(room, vec_dot(vec_sub(corner, from), direction)) : room;
}

static void tell_walls(const ArenaSpec *spec, Vec3 from, Buffer *out) {
    static const char *const names[] = {"north", "east", "south", "west"};
    size_t told = 0;
    for (int i = 0; i < 4; i++) {
        double room = room_towards(spec, from, vec_yawed(vec(0, 0, 1), 90.0 * i));
        if (room <= WALLS_TOLD_WITHIN)
            buffer_printf(out, "%s%.1f %s", told++ ? ", " : " Metres to a wall: ", fabs(room),
                          names[i]);
    }
    if (told > 0) buffer_append_text(out, ".");
}

void arena_words_for_seat(const ArenaSpec *spec, const Arena *arena, uint32_t seat, Buffer *out) {
    const Progress *progress = &arena->progress;
    if (seat >= MAX_MOVERS || !arena->players[seat].is_present) {
        size_t present = 0;
        for (size_t i = 0; i < MAX_MOVERS; i++) present += arena->players[i].is_present;
        say(out, "Players in the arena");
        buffer_printf(out, ": %zu.", present);
        return;
    }
    const Mover *mover = &arena->players[seat].mover;
    say(out, "You are ");
    tell_offset(mover->position, "metres", out);
    buffer_append_text(out, vec_is_zero(mover->velocity) ? " from the middle, at rest"
                                                         : " from the middle, going ");
    if (!vec_is_zero(mover->velocity)) tell_offset(mover->velocity, "metres a second", out);
    buffer_append_text(out, ".");
    tell_walls(spec, mover->position, out);
    if (controller_walks(spec->controller))
        buffer_printf(out, " You are %s, %.1f metres up.",
                      mover->is_airborne ? "in the air" : "on your feet", mover->position.y);
    const bool *done[PIECE_TYPE_COUNT] = {[PIECE_GEM] = progress->gems,
                                          [PIECE_PAD] = progress->pads,
                                          [PIECE_PLATE] = progress->plates};
    for (PieceType type = PIECE_BODY; type <= PIECE_DOOR; type++)
        tell_nearest(spec, arena, type, done[type], mover->position, out);
}

static void add_flags(const ArenaSpec *spec, PieceType type, const char *key, const bool *flags,
                      cJSON *object) {
    cJSON *list = cJSON_AddArrayToObject(object, piece_tables[type].key);
    for (size_t i = 0; i < arena_count(spec, type); i++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "name", arena_pieces(spec, type)[i].name);
        cJSON_AddBoolToObject(entry, key, flags[i]);
    }
}

void arena_progress_to_json(const ArenaSpec *spec, const Arena *arena, cJSON *object) {
    const Progress *progress = &arena->progress;
    bool open[MAX_DOORS];
    for (size_t i = 0; i < MAX_DOORS; i++) open[i] = door_is_open(&progress->doors[i], arena->tick);
    add_flags(spec, PIECE_GEM, "collected", progress->gems, object);
    add_flags(spec, PIECE_PAD, "reached", progress->pads, object);
    add_flags(spec, PIECE_PLATE, "pressed", progress->plates, object);
    add_flags(spec, PIECE_DOOR, "open", open, object);
    cJSON_AddNumberToObject(object, "respawns", progress->respawns);
}
