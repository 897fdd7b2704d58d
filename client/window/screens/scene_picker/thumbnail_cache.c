#include "client/window/screens/scene_picker/thumbnail_cache.h"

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

bool album_open(Album *album, Refusal *why) {
    if (album->is_open) return true;
    if (!catalog_load_shipped(&album->shipped, why)) return false;
    const SceneList *scenes = &album->shipped.scenes;
    album->pages = calloc(scenes->count, sizeof *album->pages);
    if (!album->pages) {
        catalog_free(&album->shipped);
        return refuse_for_memory(why);
    }
    for (size_t i = 0; i < scenes->count; i++)
        album->pages[i] = (AlbumPage){scenes->items[i], difficulty_of(scenes->items[i]->id), 0};
    return album->is_open = true;
}

void album_close(Album *album) {
    for (size_t i = 0; i < album->shipped.scenes.count; i++)
        glDeleteTextures(1, &album->pages[i].picture);
    free(album->pages);
    catalog_free(&album->shipped);
    *album = (Album){0};
}

static AlbumPage *find(const Album *album, const char *id) {
    for (size_t i = 0; i < album->shipped.scenes.count; i++)
        if (strcmp(album->pages[i].scene->id, id) == 0) return &album->pages[i];
    return NULL;
}

AlbumPage album_page(const Album *album, const char *id) {
    const AlbumPage *page = find(album, id);
    return page ? *page : (AlbumPage){.difficulty = difficulty_named(id)};
}

void album_want(Album *album, const char *id) {
    AlbumPage *page = find(album, id);
    if (page && !page->picture && !album->wanted) album->wanted = page;
}

void album_develop(Album *album, Renderer *renderer) {
    if (album->wanted) album->wanted->picture = still_take(album->wanted->scene, renderer);
    album->wanted = NULL;
}
