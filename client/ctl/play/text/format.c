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

static void print_scene(const RoomView *room) {
    const Scene *scene = room->scene;
    Buffer out = {0};
    buffer_printf(&out, "%s.%s%s\n", scene->title, scene->description[0] ? " " : "",
                  scene->description);
    scene->kind->voice->rules(scene->spec, &out);
    print_and_free(&out);
}

static void list_people(const RoomView *room, bool players, Buffer *out) {
    size_t listed = 0, present = 0;
    for (size_t i = 0; i < room->people.count; i++) {
        const Person *person = &room->people.items[i];
        if ((person->part == PART_PLAYER) != players) continue;
        const char *heading = players ? " Playing: " : " Watching: ";
        buffer_printf(out, "%s%s%s%s", listed++ ? ", " : heading, person->name,
                      person->id == room->owner ? " (owner)" : "", person->away ? " (away)" : "");
        present += !person->away;
    }
    if (!players && listed > 0 && room->spectators > present)
        buffer_printf(out, " and %zu more", room->spectators - present);
    if (listed > 0) buffer_append_text(out, ".");
}

static void add_news_to(void *sentences, const Event *news) {
    buffer_printf(sentences, " %s", news->text);
}

static void print_people(const RoomView *room) {
    Buffer out = {0};
    buffer_printf(&out, "You are %s, in the room \"%s\". ", room_view_you(room)->name, room->name);
    describe_your_part(room, &out);
    list_people(room, true, &out);
    list_people(room, false, &out);
    narrate_policy(&OPEN_POLICY, &room->policy, &(Listener){add_news_to, &out});
    print_and_free(&out);
}

static void print_arrival(const RoomView *room) {
    print_scene(room);
    print_people(room);
    print_words_state(room);
    if (room->mode == MODE_RACE) print_words_race(room);
    puts("Type help to hear the commands.");
}

static void print_scenes(const Listing *listing) {
    for (size_t i = 0; i < listing->scenes.count; i++)
        printf("%s: %s.\n", listing->scenes.items[i].id, listing->scenes.items[i].title);
}

static void print_records(const Leaderboard *board) {
    print_leaderboard(board, RECORDS_SPOKEN);
}

static void print_refusal(const Refusal *refusal) {
    printf("Refused: %s\n", refusal->message);
}

static void describe_map(const RoomView *room, Buffer *out) {
    Chart chart;
    Refusal why;
    if (!chart_make(room, &chart, &why)) {
        print_refusal(&why);
        return;
    }
    chart_describe(&chart, out);
    chart_free(&chart);
}

static void print_acceptance(const RoomView *room, const Order *order) {
    const Message *action = &order->action;
    Buffer out = {0};
    if (action->type == MSG_HINT) describe_hint(room->scene, &room->counsel.hint, &out);
    if (action->type == MSG_REVIEW)
        describe_review(room->scene, &room->counsel.review, room_view_game(room)->status, &out);
    if (action->type == MSG_MAP) describe_map(room, &out);
    if (action->type == MSG_SHOW && !action->show.on) puts("No more is being shown.");
    if (action->type == MSG_TEAM && action->team.team == 0) puts("They race alone.");
    if (action->type == MSG_TEAM && action->team.team > 0)
        print_words_teams(room, action->team.team);
    if (action->type == MSG_TEAMS) print_words_teams(room, 0);
    if (action->type == MSG_TALLY) print_words_results(room, &order->text);
    if (order->type == ORDER_STANDINGS) print_words_standings(room);
    if (out.size > 0) print_and_free(&out);
}

static void print_no_change(void) {
    puts("That changed nothing.");
}

static void print_event(const RoomView *room, const Event *event) {
    if (event->type == EVENT_CHAT) printf("%s says: %s\n", event->name, event->text);
    if (event->type == EVENT_NEWS && room->mode == MODE_RACE) print_race_news(room, event);
    if (event->type == EVENT_NEWS && room->mode != MODE_RACE) puts(event->text);
    if (event->type == EVENT_RECONNECTING)
        printf("%s Trying to reconnect.\n", event->refusal->message);
    if (event->type == EVENT_RECONNECTED) puts("Connected again.");
}

const Dialect words_dialect = {
    .read = read_words,
    .arrival = print_arrival,
    .gist = append_words_gist,
    .state = print_words_state,
    .race = print_words_race,
    .scene = print_scene,
    .people = print_people,
    .scenes = print_scenes,
    .records = print_records,
    .help = print_words_help,
    .accepted = print_acceptance,
    .refused = print_refusal,
    .no_change = print_no_change,
    .event = print_event,
    .waits_for_moves = true,
};
