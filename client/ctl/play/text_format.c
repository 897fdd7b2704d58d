/* The text format of `ferryctl play`, for people. It prints only whole sentences, so that a screen
 * reader can speak all of it. */
#include "client/core/state/kicks.h"
#include "client/core/text/events.h"
#include "client/core/text/hints.h"
#include "client/core/text/race.h"
#include "client/ctl/output.h"
#include "client/ctl/play/format.h"
#include "client/ctl/play/state_map.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/play/text_parser.h"
#include "client/ctl/race_output.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PRINTED_RECORDS = 10 };

static void print_and_free(Buffer *sentences) {
    puts(buffer_text(sentences));
    buffer_free(sentences);
}

/* ---- States ---- */

static void describe_tuning(const ClientRoom *room, bool only_tuned, Buffer *out) {
    Tuning tuning = scene_tuning(room->scene, client_room_game(room)->state);
    size_t listed = 0;
    for (size_t i = 0; tuning.table && i < tuning.table->count; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (only_tuned && !tuning_differs(tuning, row)) continue;
        const char *heading = !only_tuned ? "Parameters: " : out->size > 0 ? " Tuned: " : "Tuned: ";
        buffer_printf(out, "%s%s %g", listed++ ? ", " : heading, row->name,
                      parameter_get(row, tuning.current));
    }
    if (listed > 0) buffer_append_text(out, ".");
}

static void describe_next_steps(const ClientRoom *room, const ClientGame *game, Buffer *out) {
    const ClientMember *owner = client_room_find_member(room, room->owner);
    bool is_race = room->mode == MODE_RACE, plays = client_room_you(room)->part == PART_PLAYER;
    bool takes_turns = plays && room->scene->kind->turn_based,
         is_lost = game->status == STATUS_LOST;
    /* All games of a race share one clock, so the round ends when that expires. */
    if (is_race &&
        (!plays || !is_lost || game->clock == CLOCK_EXPIRED || room->race.phase != PHASE_RUNNING))
        return;
    if (takes_turns && is_lost && room->permissions.undo)
        buffer_append_text(out, " Type undo to take that back.");
    if (takes_turns && !is_lost)
        buffer_append_text(out, " Type review to compare it with the best.");
    if (is_race || room->owner == room->you || (room->is_class_game && plays))
        buffer_append_text(out, " Type restart to play again.");
    else if (owner)
        buffer_printf(out, " %s can restart the game.", owner->name);
}

/* Between its rounds, a race's games are paused too. */
static const char *pause_reason(const ClientRoom *room) {
    if (room->mode != MODE_RACE || room->race.phase == PHASE_RUNNING) return "Paused. ";
    return room->race.phase == PHASE_FINISHED ? "The round is over. " : "Not started. ";
}

static void describe_followed_game(const ClientRoom *room, Buffer *out) {
    const ClientMember *you = client_room_you(room);
    if (room->mode != MODE_RACE || you->part == PART_PLAYER) return;
    Buffer name = {0};
    client_room_game_name(room, you->game, &name);
    if (name.size > 0) buffer_printf(out, "Following %s. ", buffer_text(&name));
    buffer_free(&name);
}

static void describe_game(const ClientRoom *room, Buffer *out) {
    const ClientGame *game = client_room_game(room);
    describe_followed_game(room, out);
    if (game->status == STATUS_PAUSED) buffer_append_text(out, pause_reason(room));
    if (game->status == STATUS_WON || game->status == STATUS_LOST) {
        buffer_append_text(out, game->status == STATUS_LOST ? "Lost. "
                                : game->assisted            ? "Won, with help. "
                                                            : "Won! ");
        describe_ending(room, game, out);
        describe_next_steps(room, game, out);
    } else {
        room->scene->kind->text->describe_state(room->scene->spec, game->state, out);
        describe_tuning(room, true, out);
    }
}

/* The state is printed again at each of these times, for a player who cannot see the clock. */
static int warnings_passed(const ClientGame *game) {
    static const uint32_t seconds_left[] = {60, 30, 10};
    int passed = 0;
    for (size_t i = 0; i < COUNT_OF(seconds_left); i++)
        passed += game->ticks_left <= seconds_left[i] * TICKS_PER_SECOND;
    return passed;
}

static void append_text_state_key(const ClientRoom *room, Buffer *out) {
    const ClientGame *game = client_room_game(room);
    if (!client_game_is_visible(game)) {
        buffer_append_text(out, HIDDEN_BOARDS);
        return;
    }
    /* News already reports a race's start, pauses and end. Before the start, every arrival or
     * departure may reassign the games. */
    if (room->mode == MODE_RACE &&
        (game->status == STATUS_PAUSED || room->race.phase != PHASE_RUNNING))
        return;
    if (game->busy && game->status == STATUS_PLAYING && !room->scene->kind->realtime) return;
    if (game->status == STATUS_PAUSED && room->scene->kind->bodies) {
        buffer_printf(out, "%u", game->tick);
        describe_tuning(room, true, out);
    }
    if (game->status == STATUS_PLAYING) describe_game(room, out);
    buffer_printf(out, "%s %d", status_name(game->status), warnings_passed(game));
}

static void print_text_state(const ClientRoom *room) {
    const ClientGame *game = client_room_game(room);
    if (!client_game_is_visible(game)) {
        puts(HIDDEN_BOARDS);
        return;
    }
    Buffer out = {0};
    describe_game(room, &out);
    const ClientMember *you = client_room_you(room);
    const RealtimeKind *realtime = room->scene->kind->realtime;
    bool is_unfinished = game->status == STATUS_PLAYING || game->status == STATUS_PAUSED;
    if (realtime && is_unfinished)
        realtime->describe(room->scene->spec, game->state,
                           you->part == PART_PLAYER ? you->seat : NO_SEAT, &out);
    if (game->clock != CLOCK_NONE && is_unfinished) {
        buffer_append_text(&out, " ");
        describe_ticks(game->ticks_left, &out);
        buffer_append_text(&out, game->ticks_played || room->mode == MODE_RACE
                                     ? " left."
                                     : " on the clock, from the first move.");
    }
    print_and_free(&out);
}

/* ---- Races ---- */

/* In a larger race, news of other members is left out, apart from wins among the first few. */
enum { SMALL_RACE_SIZE = 8, MAX_ANNOUNCED_FINISHERS = 3 };

static void print_text_race(const ClientRoom *room) {
    const ClientRace *race = &room->race;
    Buffer out = {0};
    if (race->phase == PHASE_RUNNING && race->ticks > 0) {
        buffer_printf(&out, "Round %u has been on for ", race->round);
        describe_ticks(race->ticks, &out);
        buffer_append_text(&out, ".");
    } else if (race->phase == PHASE_GATHERING && room->owner == room->you) {
        buffer_append_text(&out, "Type start to begin the race.");
        uint32_t needed = scene_min_players(room->scene);
        if (needed > 1)
            buffer_printf(&out, " This level takes %u players, so first type teams %u.", needed,
                          needed);
    } else {
        describe_phase(race, scene_cost_unit(room->scene), &out);
    }
    if (race->phase == PHASE_FINISHED && room->owner == room->you)
        buffer_append_text(&out, " Type rematch for another round.");
    print_and_free(&out);
}

static void print_standing(const ClientRoom *room, const Standing *standing) {
    Buffer out = {0};
    describe_standing(standing, scene_cost_unit(room->scene), &out);
    print_and_free(&out);
}

static void print_text_standings(const ClientRoom *room) {
    const ClientMember *you = client_room_you(room);
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(&room->race, games);
    if (room->race.phase >= PHASE_RUNNING)
        printf("Round %u is %s.\n", room->race.round,
               room->race.phase == PHASE_FINISHED ? "over"
               : room->race.paused                ? "paused"
                                                  : "on");
    else
        print_text_race(room);
    /* This spares a player from listening to a long list to find their own place. */
    if (count > SMALL_RACE_SIZE && you->part == PART_PLAYER)
        printf("You are number %u of %zu.\n", client_race_rank(&room->race, you->game), count);
    for (size_t i = 0; i < count; i++) print_standing(room, &room->race.standings[games[i]]);
}

static void describe_team(const ClientRoom *room, uint32_t team, Buffer *out) {
    size_t listed = 0;
    for (size_t i = 0; i < room->members.count; i++) {
        if (room->members.items[i].team != team) continue;
        if (listed == 0) buffer_printf(out, "%sTeam %u:", out->size > 0 ? " " : "", team);
        buffer_printf(out, "%s %s", listed++ ? "," : "", room->members.items[i].name);
    }
    if (listed > 0) buffer_append_text(out, ".");
}

static void print_text_teams(const ClientRoom *room, uint32_t team) {
    Buffer out = {0};
    for (uint32_t each = 1; each <= MAX_TEAMS; each++)
        if (team == 0 || team == each) describe_team(room, each, &out);
    if (out.size == 0) buffer_append_text(&out, "Everyone races alone.");
    describe_short_teams(room, &out);
    print_and_free(&out);
}

static void print_text_results(const ClientRoom *room, const Buffer *saved_as) {
    if (saved_as->size > 0)
        printf("The results are saved as %.*s.\n", (int)saved_as->size,
               (const char *)saved_as->data);
    else if (room->results.size == 0)
        puts("No round has been raced yet.");
    else
        print_results(buffer_bytes(&room->results), false);
}

/* True if the winner has taken one of the first places from someone who won earlier. */
static bool has_overtaken_a_leader(const ClientRace *race, const char *name) {
    const Standing *end = race->standings + MAX_GAMES, *winner = race->standings;
    while (winner < end && strcmp(winner->name, name) != 0) winner++;
    if (winner == end || winner->place > MAX_ANNOUNCED_FINISHERS) return false;
    for (const Standing *other = race->standings; other < end; other++)
        if (other->place >= winner->place && other->ticks < winner->ticks) return true;
    return false;
}

static bool should_print_finisher(const ClientRoom *room, const char *name) {
    size_t finishers = 0;
    for (uint32_t game = 0; game < MAX_GAMES; game++)
        finishers += room->race.standings[game].place > 0;
    return finishers <= MAX_ANNOUNCED_FINISHERS || has_overtaken_a_leader(&room->race, name) ||
           strcmp(name, room->race.standings[client_room_you(room)->game].name) == 0;
}

static bool is_member_topic(const char *topic) {
    static const char *const topics[] = {"joined", "left", "away", "back", "part", "team"};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strcmp(topic, topics[i]) == 0) return true;
    return false;
}

static bool should_print_news(const ClientRoom *room, const Event *news) {
    if (news->is_other_game) return false;
    /* The owner gets the teams in the answer to their command. */
    if (strcmp(news->topic, "team") == 0 && room->owner == room->you) return false;
    if (room->members.count <= SMALL_RACE_SIZE) return true;
    if (strcmp(news->topic, "finished") == 0) return should_print_finisher(room, news->name);
    return !is_member_topic(news->topic) || strcmp(news->name, client_room_you(room)->name) == 0;
}

static void print_race_news(const ClientRoom *room, const Event *news) {
    if (should_print_news(room, news))
        puts(news->text);
    else if (room->members.count == SMALL_RACE_SIZE + 1 && strcmp(news->topic, "joined") == 0)
        printf("%s From now on, type who to hear who has come and gone.\n", news->text);
}

/* ---- The room, answers and news ---- */

static void print_scene(const ClientRoom *room) {
    const Scene *scene = room->scene;
    Buffer out = {0};
    buffer_printf(&out, "%s.%s%s\n", scene->title, scene->description[0] ? " " : "",
                  scene->description);
    scene_describe_rules(scene, &out);
    print_and_free(&out);
}

static void list_members(const ClientRoom *room, bool players, Buffer *out) {
    size_t listed = 0, present = 0;
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *member = &room->members.items[i];
        if ((member->part == PART_PLAYER) != players) continue;
        const char *heading = players ? " Playing: " : " Watching: ";
        buffer_printf(out, "%s%s%s%s", listed++ ? ", " : heading, member->name,
                      member->id == room->owner ? " (owner)" : "", member->away ? " (away)" : "");
        present += !member->away;
    }
    if (!players && listed > 0 && room->spectators > present)
        buffer_printf(out, " and %zu more", room->spectators - present);
    if (listed > 0) buffer_append_text(out, ".");
}

static void append_news(void *sentences, const Event *news) {
    buffer_printf(sentences, " %s", news->text);
}

static void print_members(const ClientRoom *room) {
    Buffer out = {0};
    const char *name = client_room_you(room)->name;
    if (room->is_alone)
        buffer_printf(&out, "You are %s, playing alone. ", name);
    else
        buffer_printf(&out, "You are %s, in the %s \"%s\". ", name,
                      room->is_class_game ? "class" : "room", room->name);
    describe_your_part(room, &out);
    list_members(room, true, &out);
    list_members(room, false, &out);
    if (room->mode == MODE_RACE && !room->race.is_cost_first)
        buffer_printf(&out, " %s", race_order_text(&room->race, scene_cost_unit(room->scene)));
    /* A class's game is always kept, and has no owner to keep it for. */
    RoomPermissions usual = DEFAULT_PERMISSIONS;
    if (room->is_class_game) usual.keep = room->permissions.keep;
    emit_permission_news(&usual, &room->permissions, &(EventListener){append_news, &out});
    print_and_free(&out);
}

static void print_arrival(const ClientRoom *room) {
    print_scene(room);
    print_members(room);
    print_text_state(room);
    if (room->mode == MODE_RACE) print_text_race(room);
    puts("Type help to hear the commands.");
}

static void print_text_kicks(const ClientRoom *room) {
    Bytes rows = buffer_bytes(&room->kicks);
    if (rows.size == 0) puts("Nobody is kicked out.");
    for (KickedPerson person; kicks_next(&rows, &person);)
        printf("%s is kicked out. Their fingerprint is %s.\n",
               person.name[0] ? person.name : "Someone whose name was not kept",
               person.fingerprint);
}

static void print_scenes(const RoomList *room_list) {
    for (size_t i = 0; i < room_list->scenes.count; i++)
        printf("%s: %s.\n", room_list->scenes.items[i].id, room_list->scenes.items[i].title);
}

static void print_records(const Leaderboard *board) {
    print_leaderboard(board, MAX_PRINTED_RECORDS);
}

static void print_text_help(const ClientRoom *room) {
    text_print_commands(room);
    if (!room->scene || room->is_class_game) return;
    Buffer parameters = {0};
    describe_tuning(room, false, &parameters);
    if (parameters.size > 0) print_and_free(&parameters);
}

static void print_refused(const Error *error) {
    printf("Refused: %s\n", error->message);
}

static void describe_map(const ClientRoom *room, Buffer *out) {
    StateMap map;
    Error err;
    if (!state_map_for_room(room, &map, &err)) {
        print_refused(&err);
        return;
    }
    state_map_describe(&map, out);
    state_map_free(&map);
}

static void print_accepted(const ClientRoom *room, const Command *command) {
    const Message *action = &command->action;
    Buffer out = {0};
    if (action->type == MSG_HINT) describe_hint(room->scene, &room->hints.hint, &out);
    if (action->type == MSG_REVIEW)
        describe_review(room->scene, &room->hints.review, client_room_game(room)->status, &out);
    if (action->type == MSG_MAP) describe_map(room, &out);
    if (action->type == MSG_SHOW && !action->show.on) puts("No more is being shown.");
    if (action->type == MSG_TEAM && action->team.team == 0) puts("They race alone.");
    if (action->type == MSG_TEAM && action->team.team > 0)
        print_text_teams(room, action->team.team);
    if (action->type == MSG_ASK_KICKS) print_text_kicks(room);
    if (action->type == MSG_UNKICK) puts("They can come back.");
    if (action->type == MSG_ADMIT) puts("They can come in.");
    if (action->type == MSG_TEAMS) print_text_teams(room, 0);
    if (action->type == MSG_ASK_RESULTS) print_text_results(room, &command->text);
    if (command->type == COMMAND_HAND)
        puts(action->raise_hand.on ? "Your hand is raised." : "Your hand is down.");
    if (command->type == COMMAND_STANDINGS) print_text_standings(room);
    if (out.size > 0) print_and_free(&out);
}

static void print_no_change(void) {
    puts("That changed nothing.");
}

static void print_event(const ClientRoom *room, const Event *event) {
    if (event->type == EVENT_CHAT) printf("%s says: %s\n", event->name, event->text);
    if (event->type == EVENT_MARKER && !event->is_other_game) puts(event->text);
    if (event->type == EVENT_NEWS && room->mode == MODE_RACE) print_race_news(room, event);
    if (event->type == EVENT_NEWS && room->mode != MODE_RACE) puts(event->text);
    if (event->type == EVENT_NEWS && strcmp(event->topic, "knock") == 0)
        printf("To let them in, type admit %s.\n", event->name);
    if (event->type == EVENT_RECONNECTING)
        printf("%s Trying to reconnect.\n", event->error->message);
    if (event->type == EVENT_RECONNECTED) puts("Connected again.");
}

static void print_class_news(cJSON *event) {
    const char *message = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(event, "message"));
    if (message) puts(message);
    cJSON_Delete(event);
}

static void print_teacher_hint(const ClientRoom *room, const char *text) {
    Buffer out = {0};
    buffer_printf(&out, "A hint from your teacher: %s", text ? text : "");
    if (!text) describe_hint(room->scene, &room->hints.hint, &out);
    print_and_free(&out);
}

const Format text_format = {
    .read = text_parse_line,
    .arrival = print_arrival,
    .state_key = append_text_state_key,
    .state = print_text_state,
    .race = print_text_race,
    .scene = print_scene,
    .members = print_members,
    .scenes = print_scenes,
    .records = print_records,
    .help = print_text_help,
    .accepted = print_accepted,
    .refused = print_refused,
    .no_change = print_no_change,
    .event = print_event,
    .class_news = print_class_news,
    .teacher_hint = print_teacher_hint,
    .waits_for_moves = true,
};
