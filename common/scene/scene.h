/* A loaded scene file. It never changes, and is shared by counting holders: whoever gets one from
 * scene_parse or scene_retain calls scene_release. Holding is for one thread only. */
#pragma once

#include "common/scene/kind.h"

enum { SCENE_FORMAT = 1, MAX_DESCRIPTION = 1000 };

typedef struct {
    const SceneKind *kind;
    void *spec;
    char id[MAX_ID + 1];
    char title[MAX_TITLE + 1];
    char description[MAX_DESCRIPTION + 1];
    uint32_t time_limit; /* in ticks; 0 for none */
    uint32_t players;    /* how many one game takes */
    Buffer canonical;    /* the one form in which it is stored and sent */
    size_t refcount;
} Scene;

typedef enum {
    SCENE_FROM_AUTHOR,
    SCENE_FROM_SERVER, /* which may be newer, so unknown keys are skipped */
} SceneOrigin;

/* Gives NULL if there was any fault. */
Scene *scene_parse(Bytes file, SceneOrigin origin, ErrorList *errors);
Scene *scene_retain(Scene *scene);
void scene_release(Scene *scene);

/* Appends the scene as a file for people to edit. */
void scene_write_file(const Scene *scene, Buffer *out);

/* About how much memory it holds. */
size_t scene_memory_size(const Scene *scene);

bool scene_has_goal(const Scene *scene);
uint32_t scene_min_players(const Scene *scene);

/* Its table is NULL if there is nothing to tune. */
Tuning scene_tuning(const Scene *scene, void *state);

/* Writes or reads what clients are told of a state: the tuning, then the kind's view. */
void scene_stream_view(const Scene *scene, void *state, Stream *stream);

/* Adds "bodies", and "you" if one of them is the seat's own. */
void scene_bodies_to_json(const Scene *scene, const void *state, uint32_t seat, cJSON *object);
