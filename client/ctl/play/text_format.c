/* Whole sentences and nothing else, so that a screen reader can speak all of it. */
#include "client/core/text/events.h"
#include "client/ctl/leaderboard.h"
#include "client/ctl/play/state_map.h"
#include "client/ctl/play/text/parts.h"

#include <stdio.h>

enum { RECORDS_SPOKEN = 10 };

void print_and_free(Buffer *sentences) {
    puts(buffer_text(sentences));
    buffer_free(sentences);
}

static void print_scene(const ClientRoom *room) {
    const Scene *scene = room->scene;
    Buffer out = {0};
    buffer_printf(&out, "%s.%s%s\n", scene->title, scene->description[0] ? " " : "",
                  scene->description);
    scene->kind->text->describe_rules(scene->spec, &out);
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

static void add_news_to(void *sentences, const Event *news) {
    buffer_printf(sentences, " %s", news->text);
}

static void print_members(const ClientRoom *room) {
    Buffer out = {0};
    buffer_printf(&out, "You are %s, in the room \"%s\". ", client_room_you(room)->name,
                  room->name);
    describe_your_part(room, &out);
    list_members(room, true, &out);
    list_members(room, false, &out);
    emit_permission_news(&DEFAULT_PERMISSIONS, &room->permissions,
                         &(EventListener){add_news_to, &out});
    print_and_free(&out);
}

static void print_arrival(const ClientRoom *room) {
    print_scene(room);
    print_members(room);
    print_text_state(room);
    if (room->mode == MODE_RACE) print_text_race(room);
    puts("Type help to hear the commands.");
}

static void print_scenes(const RoomList *room_list) {
    for (size_t i = 0; i < room_list->scenes.count; i++)
        printf("%s: %s.\n", room_list->scenes.items[i].id, room_list->scenes.items[i].title);
}

static void print_records(const Leaderboard *board) {
    print_leaderboard(board, RECORDS_SPOKEN);
}

static void print_refusal(const Error *refusal) {
    printf("Refused: %s\n", refusal->message);
}

static void describe_map(const ClientRoom *room, Buffer *out) {
    StateMap chart;
    Error err;
    if (!state_map_init(room, &chart, &err)) {
        print_refusal(&err);
        return;
    }
    state_map_describe(&chart, out);
    state_map_free(&chart);
}

static void print_acceptance(const ClientRoom *room, const Command *command) {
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
    if (action->type == MSG_TEAMS) print_text_teams(room, 0);
    if (action->type == MSG_ASK_RESULTS) print_text_results(room, &command->text);
    if (command->type == COMMAND_STANDINGS) print_text_standings(room);
    if (out.size > 0) print_and_free(&out);
}

static void print_no_change(void) {
    puts("That changed nothing.");
}

static void print_event(const ClientRoom *room, const Event *event) {
    if (event->type == EVENT_CHAT) printf("%s says: %s\n", event->name, event->text);
    if (event->type == EVENT_NEWS && room->mode == MODE_RACE) print_race_news(room, event);
    if (event->type == EVENT_NEWS && room->mode != MODE_RACE) puts(event->text);
    if (event->type == EVENT_RECONNECTING)
        printf("%s Trying to reconnect.\n", event->error->message);
    if (event->type == EVENT_RECONNECTED) puts("Connected again.");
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
    .accepted = print_acceptance,
    .refused = print_refusal,
    .no_change = print_no_change,
    .event = print_event,
    .waits_for_moves = true,
};
