/* Joining and leaving a room. The Client keeps the encoded join, so that it can send it again after
 * a lost connection or with another key. */
#pragma once

#include "client/core/client_state.h"

typedef struct {
    /* Play in the key's own unlisted room. Only `scene`, `scene_is_listed`, `practice` and `record`
     * apply. With no scene, it returns to the game in progress, if there is one. */
    bool alone;
    bool rejoin; /* with `alone`: start `scene` only if there is no game to return to */
    /* In a class, only these two and `record` apply. `pupil` is 0 to play, or whom to watch. */
    uint32_t assignment, pupil;
    const char *room, *password;
    bool spectate;
    bool create_only;   /* fail if the room already exists */
    const char *record; /* where to save the inputs, or NULL; borrowed until the room is left */
    /* These apply if there is no such room. */
    bool create;
    const char *scene;    /* an id or a path; NULL for the default */
    bool scene_is_listed; /* a server supplied the id, so it must never be read as a path */
    RoomMode mode;
    bool practice;
} JoinDef;

/* Leads to EVENT_ENTERED or EVENT_NOT_JOINED. It may be called before the client is online. If the
 * room needs another of the profile's keys, the client connects again, with a new EVENT_ONLINE. */
bool client_join(Client *client, const JoinDef *def, Error *err);
void client_leave(Client *client);

/* The rest is for the Client's other modules. */

/* Sets the error for a password that does not fit in its message, and returns false. */
bool client_error_long_password(Error *err);

void client_send_join(Client *client);

/* Closes the link once all has been sent, and logs in with the key and the code as they are now. */
void client_log_in_again(Client *client);

/* Changes the stored join, so that a reconnection returns to the room and the game as they are. */
void client_allow_rejoin(Client *client);

bool client_on_use_key(Client *client, const Message *use_key, Error *err);
