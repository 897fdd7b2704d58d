/* The interface between a kind of scene (crossing, arena, range, ...) and the rest of Ferry.
 *
 * A kind is one SceneKind table. Rooms, races, pause, undo, replays and prediction are written once
 * against this table, and never ask which kind they hold. To add a kind, fill in a table and list
 * it in common/kinds/registry.c.
 *
 * The functions work on two objects, which only the kind can look into:
 *
 *   spec    What `load` read from a scene file. The Scene owns it. It never changes, so any thread
 *           may read it.
 *   state   One game in progress: `state_size` bytes that the caller owns and may copy with memcpy.
 *
 * A game calls `init_state` once. On each tick it then calls `check_action` and `apply` for each
 * action that has arrived, and `step`. These must be deterministic: the same spec and actions must
 * give the same state, bit for bit, on every machine. */
#pragma once

#include "common/base/error.h"
#include "common/base/search_budget.h"
#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/json/reader.h"
#include "common/math/pose.h"
#include "common/motion/input.h"
#include "common/motion/parameters.h"
#include "common/scene/rule_list.h"
#include "common/scene/score_text.h"

enum { NO_SEAT = MAX_SEATS };

typedef enum {
    ACTION_REFUSED,
    ACTION_ACCEPTED,
    ACTION_IN_PROGRESS, /* accepted, but answered only when the game is no longer busy */
} ActionResult;

/* A moving body, as `ferryctl sim`, JSON states and the teaching overlays show it. */
typedef struct {
    char name[MAX_ID + 1];
    uint32_t seat; /* the seat that controls it, or NO_SEAT */
    Vec3 position, velocity;
} BodyInfo;

typedef struct {
    uint32_t cost;    /* what has been spent so far; less is better */
    uint32_t percent; /* progress towards the goal */
} Score;

/* Converts a kind's states and actions to and from text and JSON. Text is appended to `out`. */
typedef struct {
    const char *const *verbs; /* the kind's own commands; NULL-terminated */
    const char *help;         /* one line about each verb */
    /* Adds the goal, and then one short sentence for each rule. If `state` is not NULL and the game
     * is lost, it marks the item that was broken. */
    void (*list_rules)(const void *spec, const void *state, RuleList *list);
    void (*describe_state)(const void *spec, const void *state, Buffer *out);
    void (*describe_ending)(const void *spec, const void *state, Buffer *out);
    /* Follows a player's name: "put a priest in the boat". It is in the past tense. */
    void (*describe_action)(const void *spec, const Message *action, Buffer *out);
    /* Only for turn-based kinds: "Send a priest to the far bank". */
    void (*describe_hint)(const void *spec, const Message *action, Buffer *out);
    void (*state_to_json)(const void *spec, const void *state, cJSON *object);

    /* Optional. Names a marker's subject: "the goat". Returns false if the scene has no such one.
     */
    bool (*describe_subject)(const void *spec, uint32_t subject, Buffer *out);
    /* Optional. Returns the first subject that has the name that someone typed, or 0. */
    uint32_t (*find_subject)(const void *spec, const char *typed);

    /* The rest are NULL if the kind has no verbs. */

    /* Appends the encoded action for a JSON command, or adds to the command's error list. */
    void (*action_from_json)(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame);
    /* Turns the words typed after a verb into fields of a JSON command. It is NULL for a crossing,
     * whose moves are whole sentences; see kinds/crossing/sentences. */
    void (*json_from_words)(const void *spec, const char *verb, const char *words, cJSON *command);
    /* The reverse of action_from_json: adds "do" and the action's fields to `command`. */
    void (*action_to_json)(const void *spec, const Message *action, cJSON *command);
} SceneText;

/* For a kind whose players send input on every tick. The server sends its moving bodies in
 * snapshots, as poses: first one for each of MAX_MOVERS seats, and then the loose bodies. */
typedef struct {
    size_t (*pose_count)(const void *spec);
    Pose (*pose)(const void *spec, const void *state, size_t index);
    void (*set_pose)(const void *spec, void *state, size_t index, const Pose *pose);
    /* The input that stays in effect for a seat until its next `input` action. */
    PlayerInput (*current_input)(const void *state, uint32_t seat);
    /* Writes or reads the exact state of a seat's mover, from which its client predicts. */
    void (*stream_mover)(const void *spec, void *state, uint32_t seat, Stream *stream);
    /* Client-side prediction: steps one seat's mover, and the bodies near it, through `tick`,
     * without applying game rules. Sets predicted[i] for each pose that it may have moved. */
    void (*predict)(const void *spec, void *state, uint32_t seat, PlayerInput input, uint32_t tick,
                    bool *predicted);
    /* The normal of the ground beneath a pose, or zero in the air. */
    Vec3 (*ground_normal)(const void *spec, size_t index, const Pose *pose);
    /* Appends, for a player who cannot see, where a seat's mover is and what lies around it. */
    void (*describe)(const void *spec, const void *state, uint32_t seat, Buffer *out);
} RealtimeKind;

/* For a kind that is played in turns. It gets undo, redo, hints, reviews and "show me". */
typedef struct {
    /* How many turns have begun. A turn ends when the game is no longer busy, or is over. */
    uint32_t (*turn_count)(const void *state);
    /* Appends the encoded action that leads from the end of one turn to the end of the next. */
    void (*action_between)(const void *spec, const void *before, const void *after, Buffer *frame);
    /* Solves the scene, on any thread, or returns NULL and sets `err`. The solution borrows the
     * spec and never changes. The caller passes it to free_solution. */
    void *(*solve)(const void *spec, const SearchBudget *budget, Error *err);
    void (*free_solution)(void *solution);
    size_t (*solution_size)(const void *solution);
    /* Called between turns. Returns false if the game cannot be won from `state`. Otherwise it sets
     * the lowest remaining cost, and appends a best action unless the game is already won. It only
     * looks up the solution, so it is cheap enough to call during a tick. */
    bool (*best_action)(const void *spec, const void *solution, const void *state,
                        uint32_t *cost_left, Buffer *frame);
} TurnBasedKind;

typedef struct {
    const char *name;        /* the value of "kind" in a scene file */
    uint32_t revision;       /* the newest; raise it whenever a log would give another state */
    const char *const *keys; /* the kind's own top-level keys in a scene file; NULL-terminated */
    uint32_t max_players;
    size_t state_size;
    /* May be NULL. Returns how many bytes at the start of the state a game can change. */
    size_t (*used_state_size)(const void *spec);
    /* stream_view sends all that `step` reads, so clients can step the game between updates. */
    bool client_simulates;

    /* Returns a new spec, and reports problems to the file's error list. Returns NULL only when
     * memory has run out. */
    void *(*load)(const JsonValue *file);
    void (*unload)(void *spec);
    /* Adds the kind's keys to a scene file, with every default written out. */
    void (*write)(const void *spec, cJSON *file);
    /* Returns false for a scene that is well formed but cannot be played. */
    bool (*check_playable)(const void *spec, Error *err);

    void (*init_state)(const void *spec, void *state);
    /* Returns whether an action is valid in this scene at all, whatever the state. */
    bool (*check_action)(const void *spec, const Message *action, Error *err);
    /* Applies an action, or refuses it and leaves the state unchanged. It writes any choice that
     * the player left open into `action`, for the log. It also gets `sit` and `stand`, and must
     * accept them. */
    ActionResult (*apply)(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err);
    /* Advances one tick. Returns true if something happened that a client could not predict. */
    bool (*step)(const void *spec, void *state);
    Status (*status)(const void *spec, const void *state);
    /* Returns whether anything is still moving. */
    bool (*busy)(const void *state);

    /* These write or read, depending on the stream. stream_state is the exact state, for saving and
     * hashing. stream_view is only what clients need in order to draw the game. */
    void (*stream_state)(const void *spec, void *state, Stream *stream);
    void (*stream_view)(const void *spec, void *state, Stream *stream);

    const SceneText *text;
    /* Adds the kind's keys to the JSON Schema of scene files; see scene/schema.h. */
    void (*schema)(cJSON *file, cJSON *definitions);

    /* The rest may be NULL. */

    const RealtimeKind *realtime;
    const TurnBasedKind *turn_based;
    /* Returns false for a sandbox, which can be neither won nor lost. The default is true. */
    bool (*has_goal)(const void *spec);
    /* Required if the kind can have a goal. */
    Score (*score)(const void *spec, const void *state);
    /* What the score's cost counts. The default is UNIT_NONE. */
    CostUnit (*cost_unit)(const void *spec);
    /* How many players it takes to win one game. The default is one. */
    uint32_t (*min_players)(const void *spec);
    /* The parameters that `tune` can change. init_state sets them to the author's values; the Game
     * then changes, saves and sends them, and calls tuning_changed after each `tune`. */
    Tuning (*tuning)(const void *spec, void *state);
    void (*tuning_changed)(const void *spec, void *state);
    /* Fills in at most MAX_POSES bodies, and returns their number. */
    size_t (*bodies)(const void *spec, const void *state, BodyInfo *bodies);
    /* The bytes that a spec holds, for a kind whose spec can be far larger than its file. */
    size_t (*memory_size)(const void *spec);
    /* Required once `revision` is above 1. Returns a spec that plays by another revision of the
     * rules, or NULL when out of memory. It is one block, which borrows all else from `spec`, and
     * the caller passes it to free(). */
    void *(*spec_at_revision)(const void *spec, uint32_t revision);
} SceneKind;

/* Every kind, NULL-terminated. common/kinds/registry.c defines it. */
extern const SceneKind *const scene_kinds[];

/* Ready-made table entries. The sandbox ones suit a kind with no goal and instant actions. */
bool kind_always_playable(const void *spec, Error *err);
Status sandbox_status(const void *spec, const void *state);
bool sandbox_busy(const void *state);
bool sandbox_has_goal(const void *spec);
