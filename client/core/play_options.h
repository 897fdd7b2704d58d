/* The flags that ferry and ferryctl share, and the ClientDef and JoinDef that they stand for. A
 * program puts these rows first in its own option table. A PlayOptions points into argv. */
#pragma once

#include "client/core/client.h"
#include "client/core/os/local_server.h"
#include "common/cli/options.h"

enum {
    OPTION_PROFILE,
    OPTION_PASSWORD,
    OPTION_SERVER_KEY,
    OPTION_PATIENCE,
    CONNECT_OPTION_COUNT, /* a query needs only the rows above */
    OPTION_NAME = CONNECT_OPTION_COUNT,
    OPTION_ROOM,
    OPTION_ROOM_PASSWORD,
    OPTION_SCENE,
    OPTION_MODE,
    OPTION_PRACTICE,
    OPTION_SPECTATE,
    OPTION_RECORD,
    PLAY_OPTION_COUNT,
};

typedef struct {
    const char *profile; /* NULL for the default */
    const char *name;    /* NULL if none was given */
    char password[MAX_TYPED + 1];
    Fingerprint server_key;     /* empty if none was given */
    uint32_t patience_s;        /* how many seconds to wait for an answer, or to reconnect */
    JoinDef join;               /* `room` is NULL if none was given */
    bool only_host_makes_rooms; /* if the window hosts; it has no flag */
} PlayOptions;

/* Copies the first `count` rows. */
void play_options_describe(Option *rows, size_t count);

/* Reads the first `count` rows. Returns KEEP_RUNNING, or an exit code after printing an error. */
int play_options_read(PlayOptions *options, const Arguments *arguments, size_t count,
                      const char *program);

/* These define a client for a remote server, or for one that this program runs. The player's name
 * defaults to the one in the link, and then to the user's login name. It may point into `def`
 * itself. The caller adds a listener. */
bool play_options_remote_def(const PlayOptions *options, const Profile *profile,
                             const char *address, ClientDef *def, Error *err);
ClientDef play_options_local_def(const PlayOptions *options, const Profile *profile,
                                 const LocalServer *server);

/* An invitation or a room's link joins its room and never creates one. A scene's link plays that
 * scene alone. The result borrows the room's name or the scene's id. */
JoinDef play_options_join_def(const PlayOptions *options, const ServerUrl *server);

const char *default_player_name(void);
