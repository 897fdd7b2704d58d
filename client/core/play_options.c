#include "client/core/play_options.h"

#include "common/text/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PATIENCE_S = 60, MAX_PATIENCE_S = 24 * 3600 };

static const Option table[PLAY_OPTION_COUNT] = {
    [OPTION_PROFILE] = {"profile", "DIR", "The folder for your key, known servers and settings"},
    [OPTION_PASSWORD] = {"password", "TEXT", "The server's password (or set FERRY_PASSWORD)"},
    [OPTION_SERVER_KEY] = {"server-key", "FINGERPRINT", "Trust only this key, from now on"},
    [OPTION_PATIENCE] = {"patience", "SECONDS", "How long to wait for an answer, or to reconnect"},
    [OPTION_NAME] = {"name", "NAME", "What others call you"},
    [OPTION_ROOM] = {"room", "NAME", "The room to join, or to make if there is none"},
    [OPTION_ROOM_PASSWORD] = {"room-password", "TEXT",
                              "The room's password (or set FERRY_ROOM_PASSWORD)"},
    [OPTION_SCENE] = {"scene", "SCENE",
                      "A new room's scene: an id, a file, daily, easy, medium or hard"},
    [OPTION_MODE] = {"mode", "coop|race", "A new room's mode (default: coop)"},
    [OPTION_PRACTICE] = {"practice", NULL, "Make a new room without the clock"},
    [OPTION_SPECTATE] = {"spectate", NULL, "Watch, and take no seat"},
    [OPTION_RECORD] = {"record", "FILE", "Save the inputs of the game, for ferryctl sim"},
};

void play_options_describe(Option *rows, size_t count) {
    memcpy(rows, table, count * sizeof *rows);
}

/* Returns NULL unless a flag contradicts the invitation or link that is the first operand. */
static const char *find_conflict(const Arguments *arguments) {
    const char *const *values = arguments->values;
    ServerUrl url;
    if (arguments->operand_count == 0 || !url_parse(arguments->operands[0], &url, &(Error){0}))
        return NULL;
    if (url.link.room[0] && values[OPTION_ROOM])
        return "The invitation names the room, so leave out --room.";
    if (url.link.scene[0] && (values[OPTION_ROOM] || values[OPTION_SCENE] || values[OPTION_MODE] ||
                              values[OPTION_SPECTATE]))
        return "The link names a scene to play alone, so leave out --room, --scene, --mode and "
               "--spectate.";
    if (url.link.replay[0] && (values[OPTION_ROOM] || values[OPTION_SCENE]))
        return "The link names a replay, so leave out --room and --scene.";
    if (url.link.code[0] && (values[OPTION_ROOM] || values[OPTION_MODE] || values[OPTION_SPECTATE]))
        return "The link opens a class, so leave out --room, --mode and --spectate.";
    return NULL;
}

int play_options_read(PlayOptions *options, const Arguments *arguments, size_t count,
                      const char *program) {
    const char *values[PLAY_OPTION_COUNT] = {0};
    memcpy(values, arguments->values, count * sizeof *values);
    const char *mode = values[OPTION_MODE] ? values[OPTION_MODE] : mode_name(MODE_COOP);
    *options = (PlayOptions){
        .profile = values[OPTION_PROFILE],
        .name = values[OPTION_NAME],
        .patience_s = DEFAULT_PATIENCE_S,
        .join = {.room = values[OPTION_ROOM],
                 .password = values[OPTION_ROOM_PASSWORD] ? values[OPTION_ROOM_PASSWORD]
                                                          : getenv("FERRY_ROOM_PASSWORD"),
                 .spectate = values[OPTION_SPECTATE] != NULL,
                 .record = values[OPTION_RECORD],
                 .create = true,
                 .scene = values[OPTION_SCENE],
                 .mode = strcmp(mode, mode_name(MODE_RACE)) == 0 ? MODE_RACE : MODE_COOP,
                 .practice = values[OPTION_PRACTICE] != NULL},
    };
    if (strcmp(mode, mode_name(options->join.mode)) != 0)
        return cli_usage_error(program, "--mode is '%s', and must be coop or race.", mode);
    const char *conflict = count == PLAY_OPTION_COUNT ? find_conflict(arguments) : NULL;
    if (conflict) return cli_usage_error(program, "%s", conflict);
    const char *password =
        values[OPTION_PASSWORD] ? values[OPTION_PASSWORD] : getenv("FERRY_PASSWORD");
    if (password &&
        snprintf(options->password, sizeof options->password, "%s", password) > MAX_TYPED)
        return cli_usage_error(program, "A password has at most %d bytes.", MAX_TYPED);
    if (values[OPTION_SERVER_KEY] &&
        !fingerprint_parse(values[OPTION_SERVER_KEY], &options->server_key))
        return cli_usage_error(program, "--server-key needs the 32 hex digits that ferryd prints.");
    if (values[OPTION_PATIENCE] &&
        !parse_uint(values[OPTION_PATIENCE], 1, MAX_PATIENCE_S, &options->patience_s))
        return cli_usage_error(program, "--patience is '%s', and must be from 1 to %d seconds.",
                               values[OPTION_PATIENCE], MAX_PATIENCE_S);
    return KEEP_RUNNING;
}

const char *default_player_name(void) {
    const char *login = getenv("USER");
    Name name;
    Error err;
    return name_parse(bytes_of_text(login), "", &name, &err) ? login : "Player";
}

static ClientDef base_client_def(const PlayOptions *options, const Profile *profile) {
    return (ClientDef){
        .connection = {.profile = profile, .timeout_ms = options->patience_s * 1000},
        .name = options->name ? options->name : default_player_name(),
        .password = options->password,
    };
}

bool play_options_remote_def(const PlayOptions *options, const Profile *profile,
                             const char *address, ClientDef *def, Error *err) {
    *def = base_client_def(options, profile);
    def->connection.trusted = options->server_key;
    def->connection.should_pin = true;
    if (!url_parse(address, &def->connection.address, err)) return false;
    const LinkTarget *link = &def->connection.address.link;
    if (!options->name && link->name[0]) def->name = link->name;
    if (link->code[0]) def->code = link->code;
    return true;
}

ClientDef play_options_local_def(const PlayOptions *options, const Profile *profile,
                                 const LocalServer *server) {
    ClientDef def = base_client_def(options, profile);
    url_parse(address_text(server->address).text, &def.connection.address, &(Error){0});
    def.connection.trusted = server->fingerprint;
    def.identity.key_number = server->player_key;
    return def;
}

JoinDef play_options_join_def(const PlayOptions *options, const ServerUrl *server) {
    JoinDef join = options->join;
    if (server->link.room[0]) join.room = server->link.room;
    join.spectate |= server->link.spectate;
    if (server->is_invitation) join.create = false, join.scene = NULL;
    if (server->link.scene[0]) {
        join.alone = join.scene_is_listed = true;
        join.scene = server->link.scene;
    }
    return join;
}
