/* A kind of scene is one table of functions. Rooms, pause, restart and replays are written once,
 * above this table, and never ask which kind they hold.
 *
 * `spec` is what the kind loaded from a file: the Scene owns it and it never changes.
 * `describe_state` is `state_size` bytes that the caller owns. */
#pragma once

#include "common/base/error.h"
#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/json/reader.h"
#include "common/motion/parameters.h"
#include "common/scene/kind_realtime.h"
#include "common/scene/kind_turns.h"

typedef enum {
    ACTION_REFUSED,
    ACTION_ACCEPTED,
    ACTION_IN_PROGRESS, /* accepted, and to be answered once nothing moves */
} ActionResult;

enum { NO_SEAT = MAX_SEATS };

/* A moving thing, as `sim`, JSON states and the teaching overlays show it. */
typedef struct {
    char name[MAX_ID + 1];
    uint32_t seat; /* whose own it is, or NO_SEAT */
    Vec3 position, velocity;
} BodyInfo;

/* How a game with a goal is going. */
typedef struct {
    uint32_t cost;    /* of what has been spent; less is better */
    uint32_t percent; /* of the goal */
} Score;

/* How a kind is put into words and JSON, and taken from them. Words are appended to `out`. */
typedef struct {
    const char *const *verbs; /* NULL-ended */
    const char *help;         /* the verbs in plain words, a line each */
    void (*describe_rules)(const void *spec, Buffer *out);
    void (*describe_state)(const void *spec, const void *state, Buffer *out);
    void (*describe_ending)(const void *spec, const void *state, Buffer *out);
    /* What follows a name: "puts a priest in the boat". NULL if it understands no action. */
    void (*describe_action)(const void *spec, const Message *action, Buffer *out);
    /* For a kind that is played in turns: "Send a priest to the far bank". */
    void (*describe_hint)(const void *spec, const Message *action, Buffer *out);
    void (*state_to_json)(const void *spec, const void *state, cJSON *object);
    /* The last three are NULL if there are no verbs.
     * Appends the frame of an action, or reports faults. */
    void (*action_from_json)(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame);
    /* Adds to a JSON command the fields that the words after its verb stand for. */
    void (*json_from_words)(const void *spec, const char *verb, const char *words, cJSON *command);
    /* The reverse of action_from_json: adds "do" and the fields. */
    void (*action_to_json)(const void *spec, const Message *action, cJSON *command);
} SceneText;

typedef struct {
    const char *name;
    uint32_t revision;       /* raised whenever the same log would give another state */
    const char *const *keys; /* its own keys in a file; NULL-ended */
    uint32_t max_players;
    /* Its view holds all that `step` reads, so clients run it on by themselves between states. */
    bool client_simulates;

    /* Reports faults to the file's list. Gives NULL only when memory has run out. */
    void *(*load)(const JsonValue *file);
    void (*unload)(void *spec);
    /* Adds its keys to a file, with every default written out. */
    void (*write)(const void *spec, cJSON *file);
    bool (*check_playable)(const void *spec, Error *err);

    size_t state_size;
    void (*init_state)(const void *spec, void *state);
    /* Whether an action means anything in this scene, whatever the state. */
    bool (*check_action)(const void *spec, const Message *action, Error *err);
    /* Leaves the state alone when it refuses. Writes into the action what was left to it to
     * choose. `sit` and `stand` come here too, and are never refused. */
    ActionResult (*apply)(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err);
    /* Gives true if something happened that a client could not foresee. */
    bool (*step)(const void *spec, void *state);
    Status (*status)(const void *spec, const void *state);
    bool (*busy)(const void *state);

    /* Each both writes and reads. A save is exact; a view is what clients need to draw. */
    void (*stream_state)(const void *spec, void *state, Stream *stream);
    void (*stream_view)(const void *spec, void *state, Stream *stream);

    const SceneText *text;

    /* The rest may be NULL. */

    /* The memory that a spec holds, where that can be far more than its file. */
    size_t (*memory_size)(const void *spec);

    /* False for a sandbox, which can be neither won nor lost. Left out, it means true. */
    bool (*has_goal)(const void *spec);
    /* How many it takes to win one game. Left out, it means one. */
    uint32_t (*min_players)(const void *spec);
    /* Every kind that can have a goal has this. */
    Score (*score)(const void *spec, const void *state);
    /* `init_state` sets the current values to the author's. The game changes, saves and sends them.
     */
    Tuning (*tuning)(const void *spec, void *state);
    void (*tuning_changed)(const void *spec, void *state);
    /* Fills in at most MAX_POSES, and gives how many. */
    size_t (*bodies)(const void *spec, const void *state, BodyInfo *bodies);
    const RealtimeKind *realtime;
    const TurnBasedKind *turn_based;
    /* Adds its keys to the schema of a file; see scene/schema.h. */
    void (*schema)(cJSON *file, cJSON *definitions);
} SceneKind;

/* NULL-ended. */
extern const SceneKind *const scene_kinds[];
