/* The shipped scenes, which the build compiles in from scenes/. A Catalog holds its scenes; call
 * scene_hold to keep one for longer. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    LIST_OF(Scene *) scenes; /* in the order of scenes/order.txt */
} Catalog;

/* Defined by the file that cmake/embed.cmake writes; the last has no data. */
extern const Bytes shipped_scene_files[];

bool catalog_load_shipped(Catalog *catalog, Refusal *why);
void catalog_free(Catalog *catalog);

/* Gives NULL and a refusal that suggests the nearest id. */
Scene *catalog_find(const Catalog *catalog, Bytes id, Refusal *why);

/* Whether this very scene is one of the catalog's. */
bool catalog_has(const Catalog *catalog, const Scene *scene);

/* Whether what a user gave as a scene is the path of a file rather than an id. */
bool scene_is_path(const char *given);

/* Loads a shipped id or a file. The caller releases the scene. */
Scene *scene_open(const char *given, Faults *faults);
