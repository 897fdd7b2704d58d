#include "client/ctl/play/input_command.h"
#include "client/ctl/play/text/parts.h"

#include <stdio.h>
#include <string.h>

static const char ROOM_HELP[] =
    "look: hear where everyone is, and the time left.\n"
    "rules: hear the rules.\n"
    "who: hear who is in the room.\n"
    "records, or records SCENE: hear the best results, and your own.\n"
    "say TEXT: chat.\n"
    "watch, play: give up your seat, or take one.\n"
    "pause, step, resume, restart: for the room's owner.\n"
    "scenes: list the scenes. scene ID: change to one, for the owner.\n"
    "allow chat off, or on: a switch, for the owner. The others are hints, undo, boards and keep.\n"
    "kick NAME: put someone out of the room for good, for the owner.\n"
    "lock, unlock: keep newcomers out, or let them in, for the owner.\n"
    "hand over NAME: make someone else the owner.\n"
    "quit: leave.\n";

static const char STEERING_HELP[] =
    "go DIRECTION SECONDS: steer north, east, southwest and so on. With no time, keep going.\n"
    "stop: let go. wait: hear when everything is at rest.\n";
static const char WALKING_HELP[] =
    "go also takes run and jump, as in go north run jump 1. jump: jump on the spot.\n";
static const char TUNING_HELP[] =
    "tune NAME VALUE, or tune reset: change a parameter, for the owner.\n";

static const char TURNS_HELP[] =
    "undo, redo: take back a move, a loss or a restart, or make the move again.\n"
    "hint: hear a best move, or how far to undo.\n"
    "map: hear where each of your moves led, and where you can go from here.\n"
    "review: after the game, hear the best cost and the first move that went astray.\n"
    "show, or show off: have a solution played, or stop it.\n";

static const char RACE_HELP[] =
    "standings: hear how everyone is doing.\n"
    "restart: during a round, a racer starts their own copy again.\n"
    "follow NAME: as a spectator, hear that racer's or team's game.\n"
    "wait countdown, wait running, or wait finished: hold the next command until then.\n"
    "start, or rematch: begin a round, for the owner.\n"
    "finish: end the round, for the owner.\n"
    "teams SIZE: deal everyone into teams, for the owner. With teams 1, everyone races alone.\n"
    "team NAME NUMBER, or team NAME none: put someone in a team, for the owner.\n"
    "results, or results FILE: hear all the rounds, or save them as CSV, for the owner.\n";

/* Appends the line of `help` that begins with the verb, if there is one. */
static void append_usage(const char *help, const char *verb, Buffer *out) {
    size_t size = strlen(verb);
    for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, verb, size) == 0 && strchr(" ,:", line[size]))
            buffer_printf(out, " %.*s", (int)strcspn(line, "\n"), line);
}

void describe_usage(const Scene *scene, const char *verb, Buffer *out) {
    if (strcmp(verb, "hand_over") == 0) verb = "hand over";
    const char *helps[] = {scene->kind->text->help, ROOM_HELP, TUNING_HELP, TURNS_HELP, RACE_HELP};
    for (size_t i = 0; i < COUNT_OF(helps); i++) append_usage(helps[i], verb, out);
    if (strcmp(verb, "input") != 0) return;
    append_usage(STEERING_HELP, "go", out);
    if (scene_has_walkers(scene)) append_usage(WALKING_HELP, "go", out);
}

void print_text_help(const ClientRoom *room) {
    const SceneKind *kind = room->scene->kind;
    printf("%s%s%s%s%s%s%s", kind->realtime ? STEERING_HELP : "",
           scene_has_walkers(room->scene) ? WALKING_HELP : "", kind->text->help,
           kind->turn_based ? TURNS_HELP : "", room->mode == MODE_RACE ? RACE_HELP : "", ROOM_HELP,
           kind->tuning ? TUNING_HELP : "");
    Buffer parameters = {0};
    describe_tuning(room, false, &parameters);
    if (parameters.size > 0) print_and_free(&parameters);
}
