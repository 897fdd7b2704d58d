#include "common/level/build.h"

#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Piece *find_by_signal(const PieceList *list, const char *signal) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].signal, signal) == 0) return &list->items[i];
    return NULL;
}

static bool has_signal_source(const PieceList *lists, const char *signal) {
    return find_by_signal(&lists[PIECE_PLATE], signal) || find_by_signal(&lists[PIECE_GEM], signal);
}

static bool prefix_name(char *name, const Instance *instance) {
    char full_name[2 * (MAX_ID + 1)];
    int size = snprintf(full_name, sizeof full_name, "%s.%s", instance->name, name);
    text_copy(name, MAX_ID + 1, full_name);
    return size <= MAX_ID;
}

/* Gives what is wrong with the result, or NULL. */
static const char *place_piece(Piece *piece, const PieceList *siblings, const Instance *instance) {
    piece->at = vec_add(instance->at, vec_rotate_y(piece->at, instance->yaw));
    piece->to = vec_add(instance->at, vec_rotate_y(piece->to, instance->yaw));
    piece->yaw += instance->yaw;
    bool is_private = piece->signal[0] && find_by_signal(&siblings[PIECE_DOOR], piece->signal) &&
                      has_signal_source(siblings, piece->signal);
    if (!prefix_name(piece->name, instance) ||
        (is_private && !prefix_name(piece->signal, instance)))
        return "a shorter name: with that of a piece after it, it is over 64 bytes";
    if (!is_inside_world(piece->at) || !is_inside_world(piece->to))
        return "a place that keeps all its pieces within 2048 m of the origin";
    return NULL;
}

bool level_add_instance(Level *level, const Instance *instance, const JsonValue *entry) {
    const PieceList *lists = level->templates.items[instance->template].pieces;
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        const PieceTypeInfo *table = &piece_types[type];
        if (level->pieces[type].count + lists[type].count > table->max_count) {
            json_unexpected(entry, "no more than %zu %s in all", table->max_count, table->key);
            return true;
        }
        for (size_t i = 0; i < lists[type].count; i++) {
            Piece piece = lists[type].items[i];
            const char *expected = place_piece(&piece, lists, instance);
            if (expected) json_unexpected(entry, "%s", expected);
            if (expected) return true;
            if (!LIST_PUSH(level->pieces[type], piece)) return false;
        }
    }
    return true;
}

void level_piece_location(const Level *level, PieceType type, size_t index, char *out,
                          size_t capacity) {
    if (index < level->direct_counts[type])
        snprintf(out, capacity, "%s[%zu]", piece_types[type].key, index);
    else
        snprintf(out, capacity, "instances (%s)", level->pieces[type].items[index].name);
}

static void check_piece(const Level *level, PieceType type, size_t index, ErrorList *errors) {
    const Piece *pieces = level->pieces[type].items, *piece = &pieces[index];
    char place[2 * MAX_ID];
    level_piece_location(level, type, index, place, sizeof place);
    bool is_named = type != PIECE_SOLID && type != PIECE_HAZARD;
    for (size_t i = 0; is_named && i < index; i++) {
        if (strcmp(pieces[i].name, piece->name) != 0) continue;
        error_list_add(errors, place,
                       "found the name \"%s\" again, expected each %s to have its own", piece->name,
                       piece_types[type].singular);
        break;
    }
    if (type == PIECE_DOOR && !has_signal_source(level->pieces, piece->signal))
        error_list_add(errors, place,
                       "found the signal \"%s\", expected one that a plate or a gem gives",
                       piece->signal);
    if (piece->signal[0] && piece->signal_id == 0)
        error_list_add(errors, place, "found the signal \"%s\", expected one that a door takes",
                       piece->signal);
}

static void number_signals(Level *level) {
    const PieceList *doors = &level->pieces[PIECE_DOOR];
    for (size_t i = 0; i < doors->count; i++)
        if (find_by_signal(doors, doors->items[i].signal) == &doors->items[i])
            doors->items[i].signal_id = ++level->signal_count;
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        for (size_t i = 0; i < level->pieces[type].count; i++) {
            Piece *piece = &level->pieces[type].items[i];
            const Piece *door = piece->signal[0] ? find_by_signal(doors, piece->signal) : NULL;
            if (door) piece->signal_id = door->signal_id;
        }
    }
}

static Aabb compute_shape(PieceType type, Piece *piece) {
    if (type == PIECE_CRATE) {
        piece->is_crate = true;
        piece->radius = vec_length(vec_xz(piece->size)) / 2;
        piece->box = crate_box(piece, piece->at, piece->yaw);
        return box_aabb(&piece->box);
    }
    if (!piece_is_box(type))
        return aabb_union(capsule_aabb(sphere_at_foot(piece->at, piece->radius)),
                          capsule_aabb(sphere_at_foot(piece->to, piece->radius)));
    Basis axes = BASIS_IDENTITY;
    if (piece->turn.degrees != 0) axes = basis_rotate(axes, piece->turn.axis, piece->turn.degrees);
    axes = (Basis){vec_rotate_y(axes.right, piece->yaw), vec_rotate_y(axes.up, piece->yaw),
                   vec_rotate_y(axes.forward, piece->yaw)};
    piece->box = (Box){piece->at, vec_scale(piece->size, 0.5), axes};
    return box_aabb(&piece->box);
}

static bool build_bvh(Level *level) {
    const PieceList *solids = &level->pieces[PIECE_SOLID];
    Aabb *aabbs = calloc(solids->count + 1, sizeof *aabbs);
    if (!aabbs) return false;
    for (size_t i = 0; i < solids->count; i++) aabbs[i] = solids->items[i].aabb;
    bool built = bvh_build(&level->solid_bvh, aabbs, solids->count);
    free(aabbs);
    return built;
}

static const char *crate_error(const Level *level, const Piece *crate) {
    Collider shape = box_collider(&crate->box, 0);
    if (level->pieces[PIECE_BODY].count == MAX_LOOSE_BODIES)
        return "found one too many, expected at most 128 balls and crates in all";
    for (size_t i = 0; i < level->pieces[PIECE_BODY].count; i++) {
        const Piece *body = &level->pieces[PIECE_BODY].items[i];
        Collider other = body_collider(body, body->at, body->yaw);
        if (!body->is_crate && strcmp(body->name, crate->name) == 0)
            return "found the name of a ball, expected one of its own";
        if (collider_separation(&other, &shape).distance < -OVERLAP_TOLERANCE)
            return "found it sunk in a ball or another crate, expected it clear of them";
    }
    return NULL;
}

static bool add_crates_to_bodies(Level *level, ErrorList *errors) {
    for (size_t i = 0; i < level->pieces[PIECE_CRATE].count; i++) {
        const Piece *crate = &level->pieces[PIECE_CRATE].items[i];
        const char *error = crate_error(level, crate);
        char place[2 * MAX_ID];
        level_piece_location(level, PIECE_CRATE, i, place, sizeof place);
        if (error)
            error_list_add(errors, place, "%s", error);
        else if (!LIST_PUSH(level->pieces[PIECE_BODY], *crate))
            return false;
    }
    return true;
}

bool level_build(Level *level, ErrorList *errors) {
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        for (size_t i = 0; i < level->pieces[type].count; i++) {
            Piece *piece = &level->pieces[type].items[i];
            piece->aabb = compute_shape(type, piece);
            level->aabb = aabb_union(level->aabb, piece->aabb);
        }
    }
    if (!build_bvh(level)) return false;
    number_signals(level);
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++)
        for (size_t i = 0; i < level->pieces[type].count; i++) check_piece(level, type, i, errors);
    return add_crates_to_bodies(level, errors);
}
