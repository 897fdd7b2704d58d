#include "common/catalog/catalog.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/text/suggestion.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

bool catalog_load_shipped(Catalog *catalog, Error *err) {
    *catalog = (Catalog){0};
    ErrorList errors = {.source = "a shipped scene"};
    bool loaded = true;
    for (const Bytes *file = shipped_scene_files; file->data && loaded; file++) {
        Scene *scene = scene_parse(*file, SCENE_FROM_AUTHOR, &errors);
        loaded = scene && LIST_PUSH(catalog->scenes, scene);
        if (!loaded) scene_release(scene);
    }
    catalog->shipped_count = catalog->scenes.count;
    if (!loaded) {
        error_out_of_memory(err);
        if (errors.count > 0) error_list_first(&errors, err->message, sizeof err->message);
        catalog_free(catalog);
    }
    buffer_free(&errors.lines);
    return loaded;
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->scenes.count; i++) scene_release(catalog->scenes.items[i]);
    free(catalog->scenes.items);
    scene_release(catalog->daily);
    *catalog = (Catalog){0};
}

bool catalog_set_hosted(Catalog *catalog, const SceneList *hosted) {
    size_t shipped = catalog->shipped_count, count = shipped + hosted->count;
    Scene **scenes = calloc(count, sizeof(Scene *));
    if (!scenes) return false;
    for (size_t i = 0; i < count; i++)
        scenes[i] =
            i < shipped ? catalog->scenes.items[i] : scene_retain(hosted->items[i - shipped]);
    for (size_t i = shipped; i < catalog->scenes.count; i++)
        scene_release(catalog->scenes.items[i]);
    free(catalog->scenes.items);
    catalog->scenes = (SceneList){scenes, count, count};
    catalog->revision++;
    return true;
}

static bool is_same(const Scene *known, const Scene *scene) {
    return known == scene ||
           (known && bytes_equal(buffer_bytes(&known->canonical), buffer_bytes(&scene->canonical)));
}

bool catalog_check_scene_id(const Scene *scene, Error *err) {
    bool is_taken = daily_date(scene->id, 1) || difficulty_named(scene->id) < DIFFICULTY_COUNT;
    Blueprint blueprint;
    if (looks_like_puzzle_id(scene->id) && puzzle_id_read(scene->id, &blueprint, err)) {
        Scene *puzzle = scene_of_blueprint(&blueprint, err);
        is_taken = !is_same(puzzle, scene);
        scene_release(puzzle);
    }
    return !is_taken ||
           error_set(err, REASON_BAD_SCENE,
                     "id: found \"%s\", expected one that does not stand for a generated puzzle",
                     scene->id);
}

static void error_unknown_scene(const Catalog *catalog, const char *id, Error *err) {
    const char **ids = calloc(catalog->scenes.count + 2, sizeof *ids);
    if (!ids) {
        error_out_of_memory(err);
        return;
    }
    ids[0] = DAILY_ID;
    for (size_t i = 0; i < catalog->scenes.count; i++) ids[i + 1] = catalog->scenes.items[i]->id;
    error_set(err, REASON_UNKNOWN_SCENE, "There is no scene called \"%s\". %s", id,
              suggest(id, ids, IN_DOUBLE_QUOTES).text);
    free(ids);
}

static Scene *find_listed(const Catalog *catalog, const char *id) {
    for (size_t i = 0; i < catalog->scenes.count; i++)
        if (strcmp(catalog->scenes.items[i]->id, id) == 0) return catalog->scenes.items[i];
    return NULL;
}

static Scene *open_daily(const Catalog *catalog, const char *id, Error *err) {
    Date date = daily_date(id, catalog->today);
    if (catalog->daily && date == catalog->today) return scene_retain(catalog->daily);
    if (date) return daily_scene(date, err);
    error_set(err, REASON_UNKNOWN_SCENE, "\"%s\" names no date. Write one as in daily-2031-04-25.",
              id);
    return NULL;
}

Scene *catalog_open(const Catalog *catalog, Bytes id, Error *err) {
    char name[MAX_TYPED + 1];
    text_copy_folded(name, sizeof name, id);
    Scene *listed = find_listed(catalog, name);
    if (listed) return scene_retain(listed);
    if (looks_like_daily_id(name)) return open_daily(catalog, name, err);
    Blueprint blueprint;
    if (!looks_like_puzzle_id(name))
        error_unknown_scene(catalog, name, err);
    else if (puzzle_id_read(name, &blueprint, err))
        return scene_of_blueprint(&blueprint, err);
    return NULL;
}

bool catalog_has(const Catalog *catalog, const Scene *scene) {
    return is_same(catalog->daily, scene) || is_same(find_listed(catalog, scene->id), scene);
}

void catalog_list(const Catalog *catalog, void (*send)(void *context, const Message *listed),
                  void *context) {
    /* The shipped crossings come first, and the daily puzzle is listed right after them. */
    const SceneKind *crossing = catalog->scenes.items[0]->kind;
    bool has_daily = false;
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        const Scene *scene = catalog->scenes.items[i];
        if (!has_daily && scene->kind != crossing) {
            send(context, &(Message){MSG_LISTED_SCENE,
                                     .listed_scene = {DAILY_ID, crossing->name, DAILY_TITLE}});
            has_daily = true;
        }
        send(context, &(Message){MSG_LISTED_SCENE,
                                 .listed_scene = {scene->id, scene->kind->name, scene->title}});
    }
}

void catalog_set_date(Catalog *catalog, Date today) {
    if (today == catalog->today) return;
    scene_release(catalog->daily);
    catalog->daily = NULL;
    catalog->today = today;
}

Date catalog_date_to_generate(const Catalog *catalog, Bytes id) {
    char name[MAX_TYPED + 1];
    text_copy_folded(name, sizeof name, id);
    Date date = daily_date(name, catalog->today);
    return catalog->daily && date == catalog->today ? 0 : date;
}

void catalog_cache_daily(Catalog *catalog, Date date, Scene *scene) {
    if (scene && date == catalog->today && !catalog->daily) catalog->daily = scene_retain(scene);
}
