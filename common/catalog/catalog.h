/* The scenes that have names: the shipped ones, which the build compiles in from scenes/, a host's
 * own, and generated puzzles. A Catalog holds its scenes; call scene_retain to keep one for longer.
 */
#pragma once

#include "common/kinds/crossing/generator/daily.h"

typedef LIST_OF(Scene *) SceneList;

typedef struct {
    SceneList scenes; /* in the order of scenes/order.txt, and then the host's */
    size_t shipped_count;
    uint32_t revision; /* rises when the host's change */
    Date today;        /* 0 until the owner says */
    Scene *daily;      /* today's, once it has been generated */
    bool uploads_disabled;
} Catalog;

/* Defined by the file that cmake/embed.cmake writes; the last has no data. */
extern const Bytes shipped_scene_files[];

bool catalog_load_shipped(Catalog *catalog, Error *err);
void catalog_free(Catalog *catalog);

/* Holds these in place of the host's earlier ones. Without the memory, it changes nothing. */
bool catalog_set_hosted(Catalog *catalog, const SceneList *hosted);

/* False if the id is how a generated puzzle is asked for, and this scene is not that puzzle. */
bool catalog_check_scene_id(const Scene *scene, Error *err);

/* Takes a listed id, a generated one or a daily puzzle's. The caller releases the scene. Gives NULL
 * and a refusal that suggests the nearest id. */
Scene *catalog_open(const Catalog *catalog, Bytes id, Error *err);

/* Whether a scene with this content is in the list, or is today's puzzle. */
bool catalog_has(const Catalog *catalog, const Scene *scene);

/* Gives `send` a `listed_scene` message for each scene, and one for `daily`. */
void catalog_list(const Catalog *catalog, void (*send)(void *context, const Message *listed),
                  void *context);

void catalog_set_date(Catalog *catalog, Date today);

/* If opening this id would take a search, gives the date of the daily puzzle that it names. */
Date catalog_date_to_generate(const Catalog *catalog, Bytes id);

/* Holds the scene, which may be NULL, if it is today's. */
void catalog_cache_daily(Catalog *catalog, Date date, Scene *scene);
