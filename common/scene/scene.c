#include "common/scene/scene.h"

#include "common/base/utf8.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/text/i18n.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_NAMES = 64 };

static bool read_format(const JsonValue *file) {
    size_t errors_before = file->errors->count;
    JsonValue format = json_field(file, "format");
    if (json_require(&format, "1") && json_uint(&format, 1, 1000, SCENE_FORMAT) > SCENE_FORMAT)
        json_unexpected(&format, "%d; a later format needs a newer Ferry", SCENE_FORMAT);
    return file->errors->count == errors_before || !json_present(&format);
}

static const SceneKind *read_kind(const JsonValue *file) {
    const char *names[MAX_NAMES] = {0};
    uint32_t count = 0;
    for (; scene_kinds[count]; count++) names[count] = scene_kinds[count]->name;
    JsonValue kind = json_field(file, "kind");
    json_require(&kind, "a kind of scene, such as \"crossing\"");
    return scene_kinds[json_choice(&kind, names, count)];
}

static void check_keys(const JsonValue *file, const SceneKind *kind) {
    const char *keys[MAX_NAMES] = {"format",      "kind",       "id",     "title",
                                   "description", "time_limit", "players"};
    size_t count = 0;
    while (keys[count]) count++;
    for (const char *const *key = kind->keys; *key; key++) keys[count++] = *key;
    json_object(file, keys);
}

static void read_common_keys(const JsonValue *file, Scene *scene) {
    JsonValue value = json_field(file, "id");
    json_require(&value, "a short name for the scene");
    json_name(&value, scene->id, sizeof scene->id);
    value = json_field(file, "title");
    json_text(&value, scene->title, sizeof scene->title);
    if (!scene->title[0]) text_copy(scene->title, sizeof scene->title, scene->id);
    value = json_field(file, "description");
    json_text(&value, scene->description, sizeof scene->description);
    value = json_field(file, "time_limit");
    double seconds = json_number(&value, 1.0 / TICKS_PER_SECOND, MAX_TIME_LIMIT, 0);
    scene->time_limit = (uint32_t)floor(seconds * TICKS_PER_SECOND + 0.5);
    value = json_field(file, "players");
    scene->players = json_uint(&value, 1, scene->kind->max_players, DEFAULT_PLAYERS);
}

static cJSON *to_json(const Scene *scene) {
    cJSON *file = cJSON_CreateObject();
    cJSON_AddNumberToObject(file, "format", SCENE_FORMAT);
    cJSON_AddStringToObject(file, "kind", scene->kind->name);
    cJSON_AddStringToObject(file, "id", scene->id);
    cJSON_AddStringToObject(file, "title", scene->title);
    cJSON_AddStringToObject(file, "description", scene->description);
    json_add_limit(file, "time_limit", (double)scene->time_limit / TICKS_PER_SECOND);
    cJSON_AddNumberToObject(file, "players", scene->players);
    scene->kind->write(scene->spec, file);
    return file;
}

static void read_scene(const JsonValue *file, Scene *scene) {
    if (!cJSON_IsObject(file->node)) {
        json_unexpected(file, "a scene: an object in { }");
        return;
    }
    size_t errors_before = file->errors->count;
    if (!read_format(file)) return;
    scene->kind = read_kind(file);
    if (!scene->kind) return;
    scene->revision = scene->kind->revision;
    check_keys(file, scene->kind);
    read_common_keys(file, scene);
    scene->spec = scene->kind->load(file);
    if (file->errors->count > errors_before) return;

    cJSON *canonical = scene->spec ? to_json(scene) : NULL;
    json_write_compact(&scene->canonical, canonical);
    cJSON_Delete(canonical);
    if (scene->canonical.failed)
        error_list_add(file->errors, NULL, "there is not enough memory to read it");
    if (scene->canonical.size > MAX_SCENE)
        error_list_add(file->errors, NULL,
                       "with its defaults written out, it is over the 1 MiB limit");
}

Scene *scene_parse(Bytes file, SceneOrigin origin, ErrorList *errors) {
    size_t errors_before = errors->count;
    cJSON *tree = json_parse(file, errors);
    if (!tree) return NULL;
    Scene *scene = calloc(1, sizeof *scene);
    if (scene) {
        scene->refcount = 1;
        JsonValue root = json_root(tree, errors);
        root.skip_unknown_keys = origin == SCENE_FROM_SERVER;
        read_scene(&root, scene);
    } else {
        error_list_add(errors, NULL, "there is not enough memory to read it");
    }
    cJSON_Delete(tree);
    if (errors->count == errors_before && !error_list_is_full(errors)) return scene;
    scene_release(scene);
    return NULL;
}

/* The copy takes over one reference to the original, unless memory has run out. */
static Scene *copy_at_revision(Scene *original, uint32_t revision) {
    Scene *copy = malloc(sizeof *copy);
    void *spec = copy ? original->kind->spec_at_revision(original->spec, revision) : NULL;
    if (!spec) {
        free(copy);
        return NULL;
    }
    *copy = *original;
    copy->revision = revision;
    copy->spec = spec;
    copy->refcount = 1;
    copy->original = original;
    return copy;
}

Scene *scene_parse_at_revision(Bytes file, SceneOrigin origin, uint32_t revision,
                               ErrorList *errors) {
    Scene *newest = scene_parse(file, origin, errors);
    if (!newest || newest->revision == revision) return newest;
    bool is_known = revision >= 1 && revision < newest->revision;
    Scene *scene = is_known ? copy_at_revision(newest, revision) : NULL;
    if (!is_known)
        error_list_add(errors, NULL,
                       "it follows revision %u of its rules, which needs a newer Ferry; this "
                       "one has revision %u",
                       revision, newest->revision);
    else if (!scene)
        error_list_add(errors, NULL, "there is not enough memory to read it");
    if (!scene) scene_release(newest);
    return scene;
}

Scene *scene_at_revision(Scene *scene, uint32_t revision) {
    if (scene->revision == revision) return scene_retain(scene);
    Scene *original = scene->original ? scene->original : scene;
    if (original->revision == revision) return scene_retain(original);
    Scene *copy = copy_at_revision(original, revision);
    if (copy) scene_retain(original);
    return copy;
}

Scene *scene_retain(Scene *scene) {
    scene->refcount++;
    return scene;
}

void scene_release(Scene *scene) {
    if (!scene || --scene->refcount > 0) return;
    if (scene->original) {
        free(scene->spec);
        scene_release(scene->original);
    } else {
        if (scene->spec) scene->kind->unload(scene->spec);
        buffer_free(&scene->canonical);
    }
    free(scene);
}

void scene_write_file(const Scene *scene, Buffer *out) {
    cJSON *file = to_json(scene);
    size_t start = out->size;
    json_write_file(out, file);
    cJSON_Delete(file);
    if (out->size - start <= MAX_SCENE) return;
    /* The indented form is over the size limit and could not be read again. */
    buffer_truncate(out, start);
    buffer_append(out, buffer_bytes(&scene->canonical));
}

size_t scene_memory_size(const Scene *scene) {
    return scene->canonical.size +
           (scene->kind->memory_size ? scene->kind->memory_size(scene->spec) : 0);
}

bool scene_has_goal(const Scene *scene) {
    return !scene->kind->has_goal || scene->kind->has_goal(scene->spec);
}

CostUnit scene_cost_unit(const Scene *scene) {
    return scene->kind->cost_unit ? scene->kind->cost_unit(scene->spec) : UNIT_NONE;
}

uint32_t scene_min_players(const Scene *scene) {
    return scene->kind->min_players ? scene->kind->min_players(scene->spec) : 1;
}

RuleList scene_list_rules(const Scene *scene, const void *state, ClockState clock) {
    RuleList list = {0};
    scene->kind->text->list_rules(scene->spec, state, &list);
    if (clock == CLOCK_NONE) return list;
    RuleItem *limit =
        rule_list_add(&list, TOPIC_TIME, _("You have %s."), duration_text(scene->time_limit).text);
    limit->is_broken = clock == CLOCK_EXPIRED;
    return list;
}

void scene_describe_rules(const Scene *scene, Buffer *out) {
    RuleList list = {.is_for_paragraph = true};
    scene->kind->text->list_rules(scene->spec, NULL, &list);
    for (size_t i = 0; i < list.items.count; i++)
        add_sentence(out, "%s", buffer_text(&list.items.items[i].text));
    rule_list_free(&list);
}

Tuning scene_tuning(const Scene *scene, void *state) {
    return scene->kind->tuning ? scene->kind->tuning(scene->spec, state) : (Tuning){0};
}

void scene_stream_view(const Scene *scene, void *state, Stream *stream) {
    if (scene->kind->tuning) tuning_stream(scene_tuning(scene, state), stream);
    scene->kind->stream_view(scene->spec, state, stream);
}

void scene_bodies_to_json(const Scene *scene, const void *state, uint32_t seat, cJSON *object) {
    BodyInfo bodies[MAX_POSES];
    size_t count = scene->kind->bodies ? scene->kind->bodies(scene->spec, state, bodies) : 0;
    cJSON *list = cJSON_AddArrayToObject(object, "bodies");
    for (const BodyInfo *body = bodies; body < bodies + count; body++) {
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "name", body->name);
        json_add_vector(entry, "position", body->position);
        json_add_vector(entry, "velocity", body->velocity);
        if (seat != NO_SEAT && body->seat == seat && !cJSON_HasObjectItem(object, "you"))
            cJSON_AddStringToObject(object, "you", body->name);
    }
}
