#include "common/level/build.h"

#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Piece *with_signal(const Pieces *list, const char *signal) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].signal, signal) == 0) return &list->items[i];
    return NULL;
}

static bool is_given(const Pieces *lists, const char *signal) {
    return with_signal(&lists[PIECE_PLATE], signal) || with_signal(&lists[PIECE_GEM], signal);
}

static bool prefix(char *name, const Instance *instance) {
    char whole[2 * (MAX_ID + 1)];
    int size = snprintf(whole, sizeof whole, "%s.%s", instance->name, name);
    text_copy(name, MAX_ID + 1, whole);
    return size <= MAX_ID;
}

/* Gives what is wrong with the result, or NULL. */
static const char *move_into_place(Piece *piece, const Pieces *siblings, const Instance *instance) {
    piece->at = vec_add(instance->at, vec_yawed(piece->at, instance->yaw));
    piece->to = vec_add(instance->at, vec_yawed(piece->to, instance->yaw));
    piece->yaw += instance->yaw;
    bool is_private = piece->signal[0] && with_signal(&siblings[PIECE_DOOR], piece->signal) &&
                      is_given(siblings, piece->signal);
    if (!prefix(piece->name, instance) || (is_private && !prefix(piece->signal, instance)))
        return "a shorter name: with that of a piece after it, it is over 64 bytes";
    if (!is_within_reach(piece->at) || !is_within_reach(piece->to))
        return "a place that keeps all its pieces within 2048 m of the origin";
    return NULL;
}

bool assembly_place(Level *level, const Instance *instance, const JsonValue *entry) {
    const Pieces *lists = level->templates.items[instance->template].pieces;
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        const PieceTable *table = &piece_tables[type];
        if (level->pieces[type].count + lists[type].count > table->most) {
            json_unexpected(entry, "no more than %zu %s in all", table->most, table->key);
            return true;
        }
        for (size_t i = 0; i < lists[type].count; i++) {
            Piece piece = lists[type].items[i];
            const char *expected = move_into_place(&piece, lists, instance);
            if (expected) json_unexpected(entry, "%s", expected);
            if (expected) return true;
            if (!LIST_PUSH(level->pieces[type], piece)) return false;
        }
    }
    return true;
}

void level_name_place(const Level *level, PieceType type, size_t index, char *out,
                      size_t capacity) {
    if (index < level->own_counts[type])
        snprintf(out, capacity, "%s[%zu]", piece_tables[type].key, index);
    else
        snprintf(out, capacity, "instances (%s)", level->pieces[type].items[index].name);
}

static void check_piece(const Level *level, PieceType type, size_t index, Faults *faults) {
    const Piece *pieces = level->pieces[type].items, *piece = &pieces[index];
    char place[2 * MAX_ID];
    level_name_place(level, type, index, place, sizeof place);
    bool is_named = type != PIECE_SOLID && type != PIECE_HAZARD;
    for (size_t i = 0; is_named && i < index; i++) {
        if (strcmp(pieces[i].name, piece->name) != 0) continue;
        faults_add(faults, place, "found the name \"%s\" again, expected each %s to have its own",
                   piece->name, piece_tables[type].singular);
        break;
    }
    if (type == PIECE_DOOR && !is_given(level->pieces, piece->signal))
        faults_add(faults, place,
                   "found the signal \"%s\", expected one that a plate or a gem gives",
                   piece->signal);
    if (piece->signal[0] && piece->circuit == 0)
        faults_add(faults, place, "found the signal \"%s\", expected one that a door takes",
                   piece->signal);
}

static void number_circuits(Level *level) {
    const Pieces *doors = &level->pieces[PIECE_DOOR];
    for (size_t i = 0; i < doors->count; i++)
        if (with_signal(doors, doors->items[i].signal) == &doors->items[i])
            doors->items[i].circuit = ++level->circuit_count;
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        for (size_t i = 0; i < level->pieces[type].count; i++) {
            Piece *piece = &level->pieces[type].items[i];
            const Piece *door = piece->signal[0] ? with_signal(doors, piece->signal) : NULL;
            if (door) piece->circuit = door->circuit;
        }
    }
}

static Extent shape_piece(PieceType type, Piece *piece) {
    if (type == PIECE_CRATE) {
        piece->is_crate = true;
        piece->radius = vec_length(vec_flat(piece->size)) / 2;
        piece->box = crate_box(piece, piece->at, piece->yaw);
        return box_extent(&piece->box);
    }
    if (!piece_is_box(type))
        return extents_joined(capsule_extent(sphere_on(piece->at, piece->radius)),
                              capsule_extent(sphere_on(piece->to, piece->radius)));
    Basis axes = BASIS_UNTURNED;
    if (piece->turn.degrees != 0) axes = basis_rotate(axes, piece->turn.axis, piece->turn.degrees);
    axes = (Basis){vec_yawed(axes.right, piece->yaw), vec_yawed(axes.up, piece->yaw),
                   vec_yawed(axes.forward, piece->yaw)};
    piece->box = (Box){piece->at, vec_scale(piece->size, 0.5), axes};
    return box_extent(&piece->box);
}

static bool plant_tree(Level *level) {
    const Pieces *solids = &level->pieces[PIECE_SOLID];
    Extent *extents = calloc(solids->count + 1, sizeof *extents);
    if (!extents) return false;
    for (size_t i = 0; i < solids->count; i++) extents[i] = solids->items[i].extent;
    bool built = box_tree_build(&level->solid_tree, extents, solids->count);
    free(extents);
    return built;
}

static const char *fault_of_crate(const Level *level, const Piece *crate) {
    Obstacle shape = box_obstacle(&crate->box, 0);
    if (level->pieces[PIECE_BODY].count == MAX_LOOSE_BODIES)
        return "found one too many, expected at most 128 balls and crates in all";
    for (size_t i = 0; i < level->pieces[PIECE_BODY].count; i++) {
        const Piece *body = &level->pieces[PIECE_BODY].items[i];
        Obstacle other = body_shape(body, body->at, body->yaw);
        if (!body->is_crate && strcmp(body->name, crate->name) == 0)
            return "found the name of a ball, expected one of its own";
        if (gap_between(&other, &shape).distance < -FORGIVEN_OVERLAP)
            return "found it sunk in a ball or another crate, expected it clear of them";
    }
    return NULL;
}

static bool count_crates_as_bodies(Level *level, Faults *faults) {
    for (size_t i = 0; i < level->pieces[PIECE_CRATE].count; i++) {
        const Piece *crate = &level->pieces[PIECE_CRATE].items[i];
        const char *fault = fault_of_crate(level, crate);
        char place[2 * MAX_ID];
        level_name_place(level, PIECE_CRATE, i, place, sizeof place);
        if (fault)
            faults_add(faults, place, "%s", fault);
        else if (!LIST_PUSH(level->pieces[PIECE_BODY], *crate))
            return false;
    }
    return true;
}

bool assembly_finish(Level *level, Faults *faults) {
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        for (size_t i = 0; i < level->pieces[type].count; i++) {
            Piece *piece = &level->pieces[type].items[i];
            piece->extent = shape_piece(type, piece);
            level->extent = extents_joined(level->extent, piece->extent);
        }
    }
    if (!plant_tree(level)) return false;
    number_circuits(level);
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++)
        for (size_t i = 0; i < level->pieces[type].count; i++) check_piece(level, type, i, faults);
    return count_crates_as_bodies(level, faults);
}
