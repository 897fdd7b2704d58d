#include "common/catalog/scene_open.h"

#include "common/base/file.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

static Scene *open_shipped(const char *id, Error *err) {
    Catalog catalog;
    if (!catalog_load_shipped(&catalog, err)) return NULL;
    Scene *scene = catalog_open(&catalog, bytes_of_text(id), err);
    catalog_free(&catalog);
    return scene;
}

bool scene_is_path(const char *given) {
    if (strpbrk(given, PATH_CHARACTERS)) return true;
    char name[MAX_TYPED + 1];
    text_copy_folded(name, sizeof name, bytes_of_text(given));
    if (daily_date(name, 1)) return false;
    /* A bare word is an id, unless no scene has that id and a file has that name. */
    FILE *file = fopen(given, "rb");
    if (!file) return false;
    fclose(file);
    Error err;
    Scene *shipped = open_shipped(given, &err);
    bool is_known = shipped != NULL;
    scene_release(shipped);
    return !is_known;
}

Scene *scene_open(const char *given, ErrorList *errors) {
    Error err;
    Buffer file = {0};
    Scene *scene = NULL;
    errors->source = NULL;
    if (!scene_is_path(given)) {
        scene = open_shipped(given, &err);
        if (!scene) error_list_add(errors, NULL, "%s", err.message);
    } else if (file_read(given, MAX_SCENE, &file, &err)) {
        errors->source = given;
        scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, errors);
    } else {
        error_list_add(errors, NULL, "%s", err.message);
    }
    buffer_free(&file);
    return scene;
}
