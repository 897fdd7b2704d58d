/* A loaded scene file. A Scene never changes, and is reference-counted: whoever gets one from
 * a function below calls scene_release. The count is not thread-safe. */
#pragma once

#include "common/scene/kind.h"

enum { SCENE_FORMAT = 1, MAX_DESCRIPTION = 1000, DEFAULT_PLAYERS = 16 };
enum { MAX_TIME_LIMIT = 24 * 3600 }; /* in seconds */

typedef struct Scene {
    const SceneKind *kind;
    uint32_t revision; /* of the kind's rules, by which this scene is played */
    void *spec;        /* the kind's parsed form of the file, which the kind's functions take */
    char id[MAX_ID + 1];
    char title[MAX_TITLE + 1];
    char description[MAX_DESCRIPTION + 1];
    uint32_t time_limit; /* in ticks; 0 for none */
    uint32_t players;    /* the number of seats in one game */
    Buffer canonical;    /* the compact JSON, with all defaults, that is stored and sent */
    uint32_t step_work;  /* the average in a trial on a server, or 0; see base/work.h */
    size_t refcount;
    struct Scene *original; /* retained, if this scene borrows its contents at another revision */
} Scene;

typedef enum {
    SCENE_FROM_AUTHOR,
    SCENE_FROM_SERVER, /* the server may be newer, so unknown keys are skipped */
} SceneOrigin;

/* Returns the scene at its kind's newest revision, or NULL if there was any error. */
Scene *scene_parse(Bytes file, SceneOrigin origin, ErrorList *errors);
/* The same, at a given revision. It is an error if this program lacks that revision. */
Scene *scene_parse_at_revision(Bytes file, SceneOrigin origin, uint32_t revision,
                               ErrorList *errors);
/* Returns a reference to the same scene at a revision from 1 to its kind's newest, or NULL when
 * out of memory. Nothing is parsed, so this is quick. The result retains `scene` or its original,
 * and so belongs to the same thread. */
Scene *scene_at_revision(Scene *scene, uint32_t revision);
Scene *scene_retain(Scene *scene);
void scene_release(Scene *scene);

/* Appends the scene as a file for people to edit. */
void scene_write_file(const Scene *scene, Buffer *out);

/* Returns roughly how many bytes the scene holds. */
size_t scene_memory_size(const Scene *scene);

bool scene_has_goal(const Scene *scene);
CostUnit scene_cost_unit(const Scene *scene);
uint32_t scene_min_players(const Scene *scene);

/* Returns a game's rules, with its time limit unless it has no clock. The caller frees the list. */
RuleList scene_list_rules(const Scene *scene, const void *state, ClockState clock);
/* Appends the rules as one paragraph, without the time limit. */
void scene_describe_rules(const Scene *scene, Buffer *out);

/* The result's table is NULL if the scene has nothing to tune. */
Tuning scene_tuning(const Scene *scene, void *state);

/* Writes or reads the state as clients get it: the tuning, and then the kind's view. */
void scene_stream_view(const Scene *scene, void *state, Stream *stream);

/* Adds "bodies" to the object, and "you" if the seat controls one of them. */
void scene_bodies_to_json(const Scene *scene, const void *state, uint32_t seat, cJSON *object);
