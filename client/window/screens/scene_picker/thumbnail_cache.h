/* What the window itself knows of the shipped scenes: their words, their difficulty and a picture
 * of each. An Album starts as all zeroes, and owns its catalog and its textures. */
#pragma once

#include "client/window/render/renderer.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/scene/catalog.h"

typedef struct {
    const Scene *scene;    /* NULL if none is shipped with that id */
    Difficulty difficulty; /* DIFFICULTY_COUNT if it has none */
    unsigned picture;      /* a texture, or 0 until it has been taken */
} AlbumPage;

typedef struct {
    Catalog shipped;
    AlbumPage *pages; /* one for each of those */
    AlbumPage *wanted;
    bool is_open;
} Album;

/* Does nothing if it is open. */
bool album_open(Album *album, Refusal *why);
void album_close(Album *album);

AlbumPage album_page(const Album *album, const char *id);
/* Asks for its picture to be taken, if nothing else is waiting for that. */
void album_want(Album *album, const char *id);
/* Call once a frame, before drawing. It takes one picture at most, so that no frame is long. */
void album_develop(Album *album, Renderer *renderer);
