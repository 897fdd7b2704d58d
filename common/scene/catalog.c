#include "common/scene/catalog.h"

#include "common/base/file.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool catalog_load_shipped(Catalog *catalog, Refusal *why) {
    *catalog = (Catalog){0};
    Faults faults = {.source = "a shipped scene"};
    bool loaded = true;
    for (const Bytes *file = shipped_scene_files; file->data && loaded; file++) {
        Scene *scene = scene_parse(*file, SCENE_FROM_AUTHOR, &faults);
        loaded = scene && LIST_PUSH(catalog->scenes, scene);
        if (!loaded) scene_release(scene);
    }
    if (!loaded) {
        refuse_for_memory(why);
        if (faults.count > 0) faults_first(&faults, why->message, sizeof why->message);
        catalog_free(catalog);
    }
    buffer_free(&faults.lines);
    return loaded;
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->scenes.count; i++) scene_release(catalog->scenes.items[i]);
    free(catalog->scenes.items);
    *catalog = (Catalog){0};
}

static void refuse_unknown(const Catalog *catalog, const char *id, Refusal *why) {
    const char **ids = calloc(catalog->scenes.count + 1, sizeof *ids);
    for (size_t i = 0; ids && i < catalog->scenes.count; i++) ids[i] = catalog->scenes.items[i]->id;
    refuse(why, REASON_UNKNOWN_SCENE, "There is no scene called \"%s\". Did you mean \"%s\"?", id,
           ids ? text_nearest(id, ids) : DEFAULT_SCENE);
    free(ids);
}

Scene *catalog_find(const Catalog *catalog, Bytes id, Refusal *why) {
    Buffer folded = {0};
    text_fold(&folded, id);
    Scene *found = NULL;
    for (size_t i = 0; i < catalog->scenes.count && !found; i++)
        if (strcmp(catalog->scenes.items[i]->id, buffer_text(&folded)) == 0)
            found = catalog->scenes.items[i];
    if (!found) refuse_unknown(catalog, buffer_text(&folded), why);
    buffer_free(&folded);
    return found;
}

bool catalog_has(const Catalog *catalog, const Scene *scene) {
    for (size_t i = 0; i < catalog->scenes.count; i++)
        if (catalog->scenes.items[i] == scene) return true;
    return false;
}

static Scene *open_shipped(const char *id, Refusal *why) {
    Catalog catalog;
    if (!catalog_load_shipped(&catalog, why)) return NULL;
    Scene *scene = catalog_find(&catalog, bytes_of_text(id), why);
    if (scene) scene_hold(scene);
    catalog_free(&catalog);
    return scene;
}

bool scene_is_path(const char *given) {
    if (strpbrk(given, "./\\")) return true;
    /* A bare word is an id, unless it is no shipped one and a file has that name. */
    Refusal why;
    Scene *shipped = open_shipped(given, &why);
    FILE *file = shipped ? NULL : fopen(given, "rb");
    bool exists = file != NULL;
    if (file) fclose(file);
    scene_release(shipped);
    return exists;
}

Scene *scene_open(const char *given, Faults *faults) {
    Refusal why;
    Buffer file = {0};
    Scene *scene = NULL;
    faults->source = NULL;
    if (!scene_is_path(given)) {
        scene = open_shipped(given, &why);
        if (!scene) faults_add(faults, NULL, "%s", why.message);
    } else if (file_read(given, MAX_SCENE, &file, &why)) {
        faults->source = given;
        scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, faults);
    } else {
        faults_add(faults, NULL, "%s", why.message);
    }
    buffer_free(&file);
    return scene;
}
