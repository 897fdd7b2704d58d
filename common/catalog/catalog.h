/* Finds a scene by its id: a shipped scene, which the build compiles in from scenes/, one of the
 * host's own, or a generated puzzle. A Catalog belongs to one thread, and retains its scenes. */
#pragma once

#include "common/base/date.h"
#include "common/scene/scene.h"

typedef LIST_OF(Scene *) SceneList;

typedef struct {
    SceneList scenes; /* the shipped ones in the order of scenes/order.txt, then the host's */
    size_t shipped_count;
    uint32_t revision; /* raised whenever the host's scenes change */
    Date today;        /* 0 until catalog_set_date is called */
    Scene *daily;      /* today's puzzle, once it has been generated */
    bool uploads_disabled;
} Catalog;

/* Defined by the file that cmake/embed.cmake writes. The last entry has no data. */
extern const Bytes shipped_scene_files[];

bool catalog_load_shipped(Catalog *catalog, Error *err);
void catalog_free(Catalog *catalog);

/* Replaces the host's scenes, and retains the new ones. Changes nothing if memory runs out. */
bool catalog_set_hosted(Catalog *catalog, const SceneList *hosted);

/* Fails if the scene's id names a generated puzzle and the scene is not that puzzle. */
bool catalog_check_scene_id(const Scene *scene, Error *err);

/* Opens a listed scene, a generated puzzle or a daily puzzle. The caller releases the scene. For an
 * unknown id it returns NULL and an error that suggests the nearest known one. */
Scene *catalog_open(const Catalog *catalog, Bytes id, Error *err);

/* Returns whether a scene with the same content is listed, or is today's puzzle. */
bool catalog_has(const Catalog *catalog, const Scene *scene);

/* Calls `send` with a `listed_scene` message for each scene, and with one for `daily`. */
void catalog_list(const Catalog *catalog, void (*send)(void *context, const Message *listed),
                  void *context);

void catalog_set_date(Catalog *catalog, Date today);

/* Returns the date of the daily puzzle that `id` names if it still has to be generated, or 0. */
Date catalog_date_to_generate(const Catalog *catalog, Bytes id);

/* Retains the scene if it is today's puzzle. It may be NULL. */
void catalog_cache_daily(Catalog *catalog, Date date, Scene *scene);
