#include "common/level/level.h"

#include "common/base/utf8.h"
#include "common/json/schema.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/math/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Building: instances, shapes and signals ---- */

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

/* Moves a piece to its instance. Returns NULL, or what was expected if the result is invalid. */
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

/* Adds a copy of each piece of a template, named after the instance, as in "gate1.door1". A signal
 * that the template both sends and receives is private to each instance. */
static bool expand_instance(Level *level, const Instance *instance, const JsonValue *entry) {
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
        error_list_add(
            errors, place,
            "found the name \"%s\" again, expected each %s to have its own; letter case, "
            "width and spacing are ignored",
            piece->name, piece_types[type].singular);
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

/* Computes the boxes, signal ids and BVH, and checks the level as a whole. */
static bool build_level(Level *level, ErrorList *errors) {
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

/* ---- Reading and writing ---- */

static bool read_pieces(PieceList *lists, const JsonValue *object, uint32_t types) {
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        if (!(types & PIECE_BIT(type))) continue;
        JsonValue list = json_field(object, piece_types[type].key);
        if (json_list(&list, 0, piece_types[type].max_count) == 0) continue;
        for (JsonValue entry = {0}; json_next(&list, &entry);)
            if (!LIST_PUSH(lists[type], piece_read(type, &entry))) return false;
    }
    return true;
}

static bool read_template(Level *level, const JsonValue *entry) {
    const char *keys[PIECE_TYPE_COUNT + 2] = {"name"};
    for (size_t type = 0, count = 1; type < PIECE_TYPE_COUNT; type++)
        if (level->types & PIECE_BIT(type)) keys[count++] = piece_types[type].key;
    if (!json_object(entry, keys)) return true;
    Template template = {0};
    JsonValue name = json_field(entry, "name");
    json_require(&name, "a name for instances to call it by");
    json_name(&name, template.name, sizeof template.name);
    for (size_t i = 0; i < level->templates.count; i++)
        if (template.name[0] && strcmp(level->templates.items[i].name, template.name) == 0)
            json_unexpected(&name, "a name that no other template has, in any letter case");
    return LIST_PUSH(level->templates, template) &&
           read_pieces(level->templates.items[level->templates.count - 1].pieces, entry,
                       level->types);
}

static bool read_instance(Level *level, const JsonValue *entry) {
    static const char *const keys[] = {"template", "name", "at", "yaw", NULL};
    if (!json_object(entry, keys)) return true;
    const char *names[MAX_TEMPLATES + 1] = {0};
    for (size_t i = 0; i < level->templates.count; i++) names[i] = level->templates.items[i].name;
    JsonValue value = json_field(entry, "template");
    if (!names[0]) json_unexpected(&value, "the name of a template, but there are none");
    if (!names[0] || !json_require(&value, "the name of a template")) return true;
    Instance instance = {.template = json_choice(&value, names, MAX_TEMPLATES)};
    if (instance.template == MAX_TEMPLATES) return true;

    char numbered[2 * MAX_ID];
    snprintf(numbered, sizeof numbered, "%s%zu", names[instance.template], entry->index + 1);
    text_copy(instance.name, sizeof instance.name, numbered);
    value = json_field(entry, "name");
    json_name(&value, instance.name, sizeof instance.name);
    value = json_field(entry, "at");
    instance.at = json_vector(&value, -WORLD_LIMIT, WORLD_LIMIT, VEC_ZERO);
    value = json_field(entry, "yaw");
    instance.yaw = json_number(&value, -360, 360, 0);
    return LIST_PUSH(level->instances, instance) && expand_instance(level, &instance, entry);
}

static bool read_each(Level *level, JsonValue list, size_t max_count,
                      bool (*read)(Level *level, const JsonValue *entry)) {
    if (json_list(&list, 0, max_count) == 0) return true;
    for (JsonValue entry = {0}; json_next(&list, &entry);)
        if (!read(level, &entry)) return false;
    return true;
}

bool level_read(Level *level, const JsonValue *file, uint32_t types) {
    size_t errors_before = file->errors->count;
    JsonValue floor_key = json_field(file, "floor");
    *level = (Level){.types = types, .has_floor = json_bool(&floor_key, true)};
    if (!read_pieces(level->pieces, file, types)) return false;
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++)
        level->direct_counts[type] = level->pieces[type].count;
    if (!read_each(level, json_field(file, "templates"), MAX_TEMPLATES, read_template) ||
        !read_each(level, json_field(file, "instances"), MAX_INSTANCES, read_instance))
        return false;
    return file->errors->count > errors_before || build_level(level, file->errors);
}

static void write_pieces(PieceType type, const Piece *pieces, size_t count, cJSON *object) {
    cJSON *list = cJSON_AddArrayToObject(object, piece_types[type].key);
    for (size_t i = 0; i < count; i++) piece_write(type, &pieces[i], json_add_object(list));
}

static void write_template(const Template *template, cJSON *entry) {
    cJSON_AddStringToObject(entry, "name", template->name);
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++)
        if (template->pieces[type].count > 0)
            write_pieces(type, template->pieces[type].items, template->pieces[type].count, entry);
}

void level_write(const Level *level, cJSON *file) {
    cJSON_AddBoolToObject(file, "floor", level->has_floor);
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++)
        if (level->types & PIECE_BIT(type))
            write_pieces(type, level->pieces[type].items, level->direct_counts[type], file);
    cJSON *templates = cJSON_AddArrayToObject(file, "templates");
    for (size_t i = 0; i < level->templates.count; i++)
        write_template(&level->templates.items[i], json_add_object(templates));
    cJSON *instances = cJSON_AddArrayToObject(file, "instances");
    for (size_t i = 0; i < level->instances.count; i++) {
        const Instance *instance = &level->instances.items[i];
        cJSON *entry = json_add_object(instances);
        cJSON_AddStringToObject(entry, "template", level->templates.items[instance->template].name);
        cJSON_AddStringToObject(entry, "name", instance->name);
        json_add_vector(entry, "at", instance->at);
        json_add_real(entry, "yaw", instance->yaw);
    }
}

/* ---- The schema ---- */

static cJSON *turn_schema(void) {
    cJSON *turn = schema_object();
    schema_optional(turn, "axis", "What it turns about; upward if left out",
                    schema_vector(-1e6, 1e6));
    schema_required(turn, "degrees", "How far it turns", schema_number(-3600, 3600));
    return turn;
}

static cJSON *field_schema(const PieceField *field) {
    switch (field->type) {
    case FIELD_NAME:
        return schema_name(MAX_ID);
    case FIELD_NUMBER:
        return schema_default(field->default_value, schema_number(field->min, field->max));
    case FIELD_VECTOR:
    case FIELD_DESTINATION:
        return schema_vector(field->min, field->max);
    case FIELD_TURN:
        return turn_schema();
    case FIELD_CHOICE:
        return schema_default(field->default_value, schema_choice(field->choices));
    case FIELD_COLOUR:
        return schema_default(field->default_value, schema_colour());
    }
    return NULL;
}

static cJSON *piece_schema(const PieceTypeInfo *table) {
    cJSON *piece = schema_object();
    for (const PieceField *field = table->fields; field->key; field++)
        (field->is_required ? schema_required : schema_optional)(piece, field->key, field->help,
                                                                 field_schema(field));
    return piece;
}

static void allow_pieces(cJSON *object, cJSON *definitions, uint32_t types) {
    for (PieceType type = 0; type < PIECE_TYPE_COUNT; type++) {
        if (!(types & PIECE_BIT(type))) continue;
        const PieceTypeInfo *table = &piece_types[type];
        schema_define(definitions, table->singular, piece_schema(table));
        schema_optional(object, table->key, table->help,
                        schema_list(schema_reference(table->singular), 0, table->max_count));
    }
}

static cJSON *instance_schema(void) {
    cJSON *instance = schema_object();
    schema_required(instance, "template", "The name of a template", schema_name(MAX_ID));
    schema_optional(instance, "name", "What its pieces' names begin with", schema_name(MAX_ID));
    schema_optional(instance, "at", "Where the template's origin goes",
                    schema_vector(-WORLD_LIMIT, WORLD_LIMIT));
    schema_optional(instance, "yaw", "A turn about the vertical, in degrees",
                    schema_default(0, schema_number(-360, 360)));
    return instance;
}

void level_schema(cJSON *file, cJSON *definitions, uint32_t types) {
    schema_optional(file, "floor", "Whether there is an endless floor at y = 0",
                    schema_default(1, schema_bool()));
    allow_pieces(file, definitions, types);
    cJSON *template = schema_object();
    schema_required(template, "name", "What instances call it", schema_name(MAX_ID));
    allow_pieces(template, definitions, types);
    schema_optional(file, "templates", "Groups of pieces, to be placed as instances",
                    schema_list(template, 0, MAX_TEMPLATES));
    schema_define(definitions, "instance", instance_schema());
    schema_optional(file, "instances", "Copies of templates",
                    schema_list(schema_reference("instance"), 0, MAX_INSTANCES));
}

/* ---- Memory and collision queries ---- */

enum { FLOOR_DEPTH = 64 };

const Box level_floor = {
    .centre = {0, -FLOOR_DEPTH, 0},
    .half_size = {2 * WORLD_LIMIT, FLOOR_DEPTH, 2 * WORLD_LIMIT},
    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static void free_pieces(PieceList *lists) {
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) free(lists[type].items);
}

void level_free(Level *level) {
    free_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        free_pieces(level->templates.items[i].pieces);
    free(level->templates.items);
    free(level->instances.items);
    bvh_free(&level->solid_bvh);
    *level = (Level){0};
}

static size_t count_pieces(const PieceList pieces[PIECE_TYPE_COUNT]) {
    size_t count = 0;
    for (size_t type = 0; type < PIECE_TYPE_COUNT; type++) count += pieces[type].count;
    return count;
}

size_t level_memory_size(const Level *level) {
    size_t pieces = count_pieces(level->pieces);
    for (size_t i = 0; i < level->templates.count; i++)
        pieces += count_pieces(level->templates.items[i].pieces);
    return pieces * sizeof(Piece) + level->instances.count * sizeof(Instance) +
           2 * level->pieces[PIECE_SOLID].count * sizeof *level->solid_bvh.nodes;
}

static void keep_nearer_hit(const Box *box, Capsule mover, Vec3 move, Hit *first) {
    Collider collider = box_collider(box, 0);
    Hit hit;
    if (sweep(&collider, mover, move, &hit) && hit.fraction < first->fraction) *first = hit;
}

bool level_sweep(const Level *level, Capsule mover, Vec3 move, Hit *hit) {
    Aabb region = sweep_aabb(mover, move);
    *hit = (Hit){.fraction = INFINITY};
    if (level->has_floor) keep_nearer_hit(&level_floor, mover, move, hit);
    uint32_t solid;
    for (size_t cursor = 0; bvh_next(&level->solid_bvh, &region, &cursor, &solid);)
        keep_nearer_hit(&level->pieces[PIECE_SOLID].items[solid].box, mover, move, hit);
    return hit->fraction <= 1;
}

bool is_inside_world(Vec3 at) {
    return max_real(fabs(at.x), max_real(fabs(at.y), fabs(at.z))) <= WORLD_LIMIT;
}

bool level_overlaps(const Level *level, const Collider *shape) {
    Aabb region = collider_aabb(shape);
    uint32_t solid;
    for (size_t cursor = 0; bvh_next(&level->solid_bvh, &region, &cursor, &solid);) {
        Collider collider = box_collider(&level->pieces[PIECE_SOLID].items[solid].box, 0);
        if (collider_separation(&collider, shape).distance < -OVERLAP_TOLERANCE) return true;
    }
    return level->has_floor && region.min.y < -OVERLAP_TOLERANCE;
}

bool level_overlaps_capsule(const Level *level, Capsule capsule) {
    Collider shape = capsule_collider(capsule, 0);
    return level_overlaps(level, &shape);
}
