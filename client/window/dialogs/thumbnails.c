#include "client/window/dialogs/thumbnails.h"

#include "client/window/screens/scene_picker/thumbnail.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

extern const char order_txt[];

static Difficulty difficulty_of(const char *id) {
    Difficulty found = DIFFICULTY_COUNT;
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        char line[2 * MAX_ID];
        snprintf(line, sizeof line, "\n%s %s\n", id, difficulty_names[difficulty]);
        if (strstr(order_txt, line)) found = difficulty;
    }
    return found;
}

bool thumbnails_open(Thumbnails *thumbnails, Error *err) {
    if (thumbnails->is_open) return true;
    if (!catalog_load_shipped(&thumbnails->shipped, err)) return false;
    const SceneList *scenes = &thumbnails->shipped.scenes;
    thumbnails->items = calloc(scenes->count, sizeof *thumbnails->items);
    if (!thumbnails->items) {
        catalog_free(&thumbnails->shipped);
        return error_out_of_memory(err);
    }
    for (size_t i = 0; i < scenes->count; i++)
        thumbnails->items[i] =
            (Thumbnail){scenes->items[i], difficulty_of(scenes->items[i]->id), 0};
    return thumbnails->is_open = true;
}

void thumbnails_close(Thumbnails *thumbnails) {
    for (size_t i = 0; i < thumbnails->shipped.scenes.count; i++)
        glDeleteTextures(1, &thumbnails->items[i].texture);
    free(thumbnails->items);
    catalog_free(&thumbnails->shipped);
    *thumbnails = (Thumbnails){0};
}

static Thumbnail *find(const Thumbnails *thumbnails, const char *id) {
    for (size_t i = 0; i < thumbnails->shipped.scenes.count; i++)
        if (strcmp(thumbnails->items[i].scene->id, id) == 0) return &thumbnails->items[i];
    return NULL;
}

Thumbnail thumbnails_find(const Thumbnails *thumbnails, const char *id) {
    const Thumbnail *page = find(thumbnails, id);
    return page ? *page : (Thumbnail){.difficulty = difficulty_named(id)};
}

void thumbnails_request(Thumbnails *thumbnails, const char *id) {
    Thumbnail *page = find(thumbnails, id);
    if (page && !page->texture && !thumbnails->wanted) thumbnails->wanted = page;
}

void thumbnails_render_next(Thumbnails *thumbnails, Renderer *renderer) {
    if (thumbnails->wanted)
        thumbnails->wanted->texture = render_thumbnail(thumbnails->wanted->scene, renderer);
    thumbnails->wanted = NULL;
}
