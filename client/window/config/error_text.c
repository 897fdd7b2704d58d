#include "client/window/config/error_text.h"

#include "client/window/platform/locale.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *sentence;
} Gist;

static const Gist whole[] = {
    {"not_in_room", N_("You are not in a room.")},
    {"rate_limited", N_("That was too fast. Wait a moment.")},
    {"spectator", N_("You are watching. Take a seat to play.")},
    {"not_owner", N_("Only the room's owner can do that.")},
    {"not_allowed", N_("That is not allowed in this room.")},
    {"muted", N_("The host has muted you.")},
    {"stale", N_("The game has been started afresh.")},
    {"game_over", N_("The game is over.")},
    {"not_over", N_("The game is not over yet.")},
    {"not_started", N_("The race has not started yet.")},
    {"under_way", N_("A round is under way.")},
    {"paused", N_("The game is paused.")},
    {"not_paused", N_("The game is not paused.")},
    {"busy", N_("Wait until the move has ended.")},
    {"away", N_("They are away. Wait until they are back.")},
    {"not_here", N_("That figure is not where it would have to be.")},
    {"boat_full", N_("There is no room for another.")},
    {"too_heavy", N_("That would be too heavy.")},
    {"boat_empty", N_("Someone has to go along.")},
    {"too_few", N_("More have to go together.")},
    {"no_rower", N_("Nobody among them can take the others across.")},
    {"no_route", N_("There is no way straight there.")},
    {"no_shots", N_("There are no shots left.")},
    {"nothing_to_undo", N_("There is nothing to undo.")},
    {"nothing_to_redo", N_("There is nothing to redo.")},
    {"no_racers", N_("There is nobody to race.")},
    {"team_full", N_("That team is full.")},
    {"too_many_rounds", N_("This room has had all the rounds that it can keep.")},
    {"unsolvable", N_("This puzzle has no solution.")},
    {"too_hard", N_("This puzzle is too large for that.")},
    {"solver_full", N_("The solver is busy. Try again later.")},
    {"bad_name", N_("That name cannot be used. Choose another.")},
    {"no_such_room", N_("There is no such room. It may have closed.")},
    {"room_exists", N_("There is already a room with that name.")},
    {"room_password", N_("This room needs the right password.")},
    {"room_locked", N_("The room is locked against newcomers.")},
    {"room_full", N_("The room is full.")},
    {"no_goal", N_("A race needs a scene with a goal.")},
    {"no_uploads", N_("This server takes no scene files.")},
    {"no_such_replay", N_("That replay is no longer kept.")},
    {"wrong_password", N_("This server needs the right password.")},
    {"server_full", N_("The server is full.")},
    {"address_full", N_("Too many are connected from your address.")},
    {"replaced", N_("You have connected from somewhere else.")},
    {"shutdown", N_("The server has stopped.")},
    {"too_many_handshakes", N_("The server is busy letting others in. Try again.")},
    {"uploads_full", N_("The server has no room for more files just now.")},
    {"interrupted", N_("The connection broke, and that may not have been done.")},
    {"flooding", N_("You were sent away for sending too much.")},
    {0}};

/* The English follows these, for the sake of its details. */
static const Gist partial[] = {
    {"kicked", N_("You were put out of the room.")},
    {"room_closed", N_("The room was closed.")},
    {"banned", N_("The host has banned you.")},
    {"too_many_rooms", N_("No more rooms can be made.")},
    {"unknown_scene", N_("There is no such scene.")},
    {"bad_scene", N_("That scene cannot be played.")},
    {"too_large", N_("That is too large.")},
    {"storage", N_("The server could not store that.")},
    {"bad_address", N_("That is not an address.")},
    {"no_server", N_("The server does not answer.")},
    {"version", N_("The server has another version of Ferry.")},
    {"key_changed", N_("The server's key has changed. Ask its host whether that is right.")},
    {"overrun", N_("The room was paused, because it was too much work.")},
    {"not_ranked", N_("This game will not be ranked.")},
    {"not_recorded", N_("This game is not recorded in full.")},
    {0}};

static const Gist verdicts[] = {
    {"too_low", N_("Not ranked: the board is full of better results.")},
    {"no_part", N_("Not ranked for you: you made no move in this game.")},
    {"no_board", N_("Not ranked: this scene has no board.")},
    {"shown", N_("Not ranked: the solution was shown.")},
    {"assisted", N_("Not ranked: help was used.")},
    {"tuned", N_("Not ranked: the scene was tuned.")},
    {"stepped", N_("Not ranked: the game was stepped.")},
    {"too_long", N_("Not ranked: the game was too long.")},
    {0}};

static const char *gist_of(const Gist *gists, const char *name) {
    for (; gists->name && !locale_is_english(); gists++)
        if (strcmp(gists->name, name) == 0) return _(gists->sentence);
    return NULL;
}

ErrorText error_text(const Error *refusal) {
    ErrorText told;
    const char *sentence = refusal->message[0] ? _(refusal->message) : refusal->message;
    /* A sentence with a translation of its own says more than the gist of its name. */
    const char *name = sentence == refusal->message ? refusal->reason : "";
    const char *all = gist_of(whole, name), *part = gist_of(partial, name);
    if (part)
        snprintf(told.text, sizeof told.text, "%s (%s)", part, refusal->message);
    else
        snprintf(told.text, sizeof told.text, "%s", all ? all : sentence);
    return told;
}

ErrorText ranking_text(const Ranking *ranking) {
    ErrorText told;
    const char *gist = gist_of(verdicts, ranking->verdict);
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    if (!locale_is_english() && (is_best || strcmp(ranking->verdict, "not_better") == 0))
        snprintf(told.text, sizeof told.text,
                 is_best ? _("Your best yet: you are number %u on the board.")
                         : _("Your earlier best stands: you are number %u on the board."),
                 ranking->place);
    else
        snprintf(told.text, sizeof told.text, "%s", gist ? gist : ranking->message);
    return told;
}
