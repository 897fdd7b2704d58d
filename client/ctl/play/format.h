/* The two formats of `ferryctl play`, JSON lines and plain text, as two tables of functions. Both
 * turn a line into the same JSON commands. The functions print to stdout and borrow their
 * arguments. Between the games of a class, `read`, `accepted` and `event` get a room with no scene.
 */
#pragma once

#include "client/core/client.h"
#include "client/ctl/play/command.h"

typedef struct {
    /* Returns the JSON command that a line stands for, which the caller deletes. */
    cJSON *(*read)(const ClientRoom *room, Bytes line, ErrorList *errors);

    void (*arrival)(const ClientRoom *room);
    /* Appends text that changes whenever the state should be printed again, or nothing if this
     * state should not be printed. */
    void (*state_key)(const ClientRoom *room, Buffer *out);
    void (*state)(const ClientRoom *room);
    /* As the two above, for a race's game that a spectator is not following. Both may be NULL. */
    void (*board_key)(const ClientRoom *room, uint32_t game, Buffer *out);
    void (*board)(const ClientRoom *room, uint32_t game);
    void (*race)(const ClientRoom *room);
    void (*scene)(const ClientRoom *room);
    void (*members)(const ClientRoom *room);
    void (*scenes)(const RoomList *room_list);
    /* Prints the answer to `records`. */
    void (*records)(const Leaderboard *board);
    void (*help)(const ClientRoom *room);
    /* Each command ends with one of these. Whatever it asked for is in the room by then. */
    void (*accepted)(const ClientRoom *room, const Command *command);
    void (*refused)(const Error *error);
    /* Is called before the answer to an accepted command that had no effect. It may be NULL. */
    void (*no_change)(void);
    /* Prints chat, news, standings and changes of the connection. */
    void (*event)(const ClientRoom *room, const Event *event);
    /* Prints an event about the pupil's class, which has a `message`, and deletes it. */
    void (*class_news)(cJSON *event);
    /* Prints the teacher's words, or for NULL the room's hint. */
    void (*teacher_hint)(const ClientRoom *room, const char *text);

    bool waits_for_moves; /* so that a line typed ahead is not refused as busy */
} Format;

extern const Format json_format, text_format;
