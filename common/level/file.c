/* Reads a level from a scene file, and writes it out again. */
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/level/build.h"
#include "common/math/units.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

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
            json_unexpected(&name, "a name that no other template has");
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
    return LIST_PUSH(level->instances, instance) && level_add_instance(level, &instance, entry);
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
    return file->errors->count > errors_before || level_build(level, file->errors);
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
