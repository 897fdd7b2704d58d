/* What the window itself knows of the shipped scenes: their words, their difficulty and a picture
 * of each. An Album starts as all zeroes, and owns its catalog and its textures. */
#pragma once

#include "client/window/render/renderer.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/generator/generator.h"

typedef struct {
    const Scene *scene;    /* NULL if none is shipped with that id */
    Difficulty difficulty; /* DIFFICULTY_COUNT if it has none */
    unsigned texture;      /* a texture, or 0 until it has been taken */
} Thumbnail;

typedef struct {
    Catalog shipped;
    Thumbnail *items; /* one for each of those */
    Thumbnail *wanted;
    bool is_open;
} Thumbnails;

/* Does nothing if it is open. */
bool thumbnails_open(Thumbnails *thumbnails, Error *err);
void thumbnails_close(Thumbnails *thumbnails);

Thumbnail thumbnails_find(const Thumbnails *thumbnails, const char *id);
/* Asks for its picture to be taken, if nothing else is waiting for that. */
void thumbnails_request(Thumbnails *thumbnails, const char *id);
/* Call once a frame, before drawing. It takes one picture at most, so that no frame is long. */
void thumbnails_render_next(Thumbnails *thumbnails, Renderer *renderer);
