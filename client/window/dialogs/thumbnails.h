/* What the scene picker knows about the shipped scenes without asking a server: each scene, its
 * difficulty and a small picture of it, which is rendered on demand. A Thumbnails starts as all
 * zeroes, and owns its catalog and its textures. */
#pragma once

#include "client/window/render/renderer.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/generator/generator.h"

typedef struct {
    const Scene *scene;    /* NULL if no shipped scene has the id */
    Difficulty difficulty; /* DIFFICULTY_COUNT if it has none */
    unsigned texture;      /* 0 until it has been rendered */
} Thumbnail;

typedef struct {
    Catalog shipped;
    Thumbnail *items; /* one for each shipped scene; NULL until they are loaded */
    Thumbnail *requested;
} Thumbnails;

/* Loads the shipped scenes, unless they are loaded already. */
bool thumbnails_open(Thumbnails *thumbnails, Error *err);
void thumbnails_close(Thumbnails *thumbnails);
/* Call this when a lost context has been restored. The pictures are rendered again on demand. */
void thumbnails_drop_pictures(Thumbnails *thumbnails);

Thumbnail thumbnails_find(const Thumbnails *thumbnails, const char *id);

/* Asks for a scene's picture to be rendered, unless another request is waiting. */
void thumbnails_request(Thumbnails *thumbnails, const char *id);

/* Call once a frame, before drawing. It renders at most one picture, to keep the frame short. */
void thumbnails_render_next(Thumbnails *thumbnails, Renderer *renderer);
