#include "client/core/play_options.h"

#include "common/text/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PATIENCE_S = 60, MOST_PATIENCE_S = 24 * 3600 };

static const Option table[PLAY_OPTION_COUNT] = {
    [OPTION_PROFILE] = {"profile", "DIR", "The folder for your key, known servers and settings"},
    [OPTION_PASSWORD] = {"password", "TEXT", "The server's password (or set FERRY_PASSWORD)"},
    [OPTION_SERVER_KEY] = {"server-key", "FINGERPRINT", "Trust only this key, from now on"},
    [OPTION_PATIENCE] = {"patience", "SECONDS", "How long to wait for an answer, or to reconnect"},
    [OPTION_NAME] = {"name", "NAME", "What others call you"},
    [OPTION_ROOM] = {"room", "NAME", "The room to join, or to make if there is none"},
    [OPTION_ROOM_PASSWORD] = {"room-password", "TEXT", "The room's password, or a new room's"},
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
                 .password = values[OPTION_ROOM_PASSWORD],
                 .spectate = values[OPTION_SPECTATE] != NULL,
                 .record = values[OPTION_RECORD],
                 .create = true,
                 .scene = values[OPTION_SCENE],
                 .mode = strcmp(mode, mode_name(MODE_RACE)) == 0 ? MODE_RACE : MODE_COOP,
                 .practice = values[OPTION_PRACTICE] != NULL},
    };
    if (strcmp(mode, mode_name(options->join.mode)) != 0)
        return complain_of_usage(program, "--mode is '%s', and must be coop or race.", mode);
    Address invited;
    Refusal why;
    if (values[OPTION_ROOM] && count == PLAY_OPTION_COUNT && arguments->operand_count > 0 &&
        address_parse(arguments->operands[0], &invited, &why) && invited.room[0])
        return complain_of_usage(program, "The invitation names the room, so leave out --room.");
    const char *password =
        values[OPTION_PASSWORD] ? values[OPTION_PASSWORD] : getenv("FERRY_PASSWORD");
    if (password &&
        snprintf(options->password, sizeof options->password, "%s", password) > MAX_TYPED)
        return complain_of_usage(program, "A password has at most %d bytes.", MAX_TYPED);
    if (values[OPTION_SERVER_KEY] &&
        !fingerprint_parse(values[OPTION_SERVER_KEY], &options->server_key))
        return complain_of_usage(program,
                                 "--server-key needs the 32 hex digits that ferryd prints.");
    if (values[OPTION_PATIENCE] &&
        !parse_uint(values[OPTION_PATIENCE], 1, MOST_PATIENCE_S, &options->patience_s))
        return complain_of_usage(program, "--patience is '%s', and must be from 1 to %d seconds.",
                                 values[OPTION_PATIENCE], MOST_PATIENCE_S);
    return CARRY_ON;
}

const char *default_player_name(void) {
    const char *login = getenv("USER");
    Name name;
    Refusal why;
    return name_parse(bytes_of_text(login), "", &name, &why) ? login : "Player";
}

static ClientPlan plan_for(const PlayOptions *options, const Profile *profile) {
    return (ClientPlan){
        .uplink = {.profile = profile, .patience_ms = options->patience_s * 1000},
        .name = options->name ? options->name : default_player_name(),
        .password = options->password,
    };
}

bool plan_remote(const PlayOptions *options, const Profile *profile, const char *address,
                 ClientPlan *plan, Refusal *why) {
    *plan = plan_for(options, profile);
    plan->uplink.trusted = options->server_key;
    plan->uplink.pins = true;
    return address_parse(address, &plan->uplink.address, why);
}

ClientPlan plan_local(const PlayOptions *options, const Profile *profile,
                      const LocalServer *server) {
    ClientPlan plan = plan_for(options, profile);
    plan.uplink.address = server->address;
    plan.uplink.trusted = server->fingerprint;
    return plan;
}

JoinPlan plan_join(const PlayOptions *options, const Address *server) {
    JoinPlan join = options->join;
    if (server->room[0]) join.room = server->room;
    if (server->is_invitation) join.create = false, join.scene = NULL;
    return join;
}
