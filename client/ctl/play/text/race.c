#include "client/core/state/race_results.h"
#include "client/core/text/events.h"
#include "client/ctl/play/text/parts.h"

#include <stdio.h>
#include <string.h>

/* With more people than CROWD, news of others is left out, but for the first few to finish. */
enum { MAX_QUIET_MEMBERS = 8, FINISHERS_TOLD = 3 };

void print_text_race(const ClientRoom *room) {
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
        describe_phase(race, &out);
    }
    if (race->phase == PHASE_FINISHED && room->owner == room->you)
        buffer_append_text(&out, " Type rematch for another round.");
    print_and_free(&out);
}

static void print_standing(const Standing *standing) {
    Buffer out = {0};
    describe_standing(standing, &out);
    print_and_free(&out);
}

void print_text_standings(const ClientRoom *room) {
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
    /* So that nobody has to listen to a long list to find themselves. */
    for (size_t i = 0; i < count && count > MAX_QUIET_MEMBERS && you->part == PART_PLAYER; i++)
        if (games[i] == you->game) printf("You are number %zu of %zu.\n", i + 1, count);
    for (size_t i = 0; i < count; i++) print_standing(&room->race.standings[games[i]]);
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

void print_text_teams(const ClientRoom *room, uint32_t team) {
    Buffer out = {0};
    for (uint32_t each = 1; each <= MAX_TEAMS; each++)
        if (team == 0 || team == each) describe_team(room, each, &out);
    if (out.size == 0) buffer_append_text(&out, "Everyone races alone.");
    describe_short_teams(room, &out);
    print_and_free(&out);
}

static void print_row(const ResultRow *row, void *context) {
    uint32_t *round = context;
    if (row->round != *round) printf("Round %u, in %s.\n", row->round, row->scene);
    *round = row->round;
    if (row->standing.team) printf("With %s, ", row->name);
    print_standing(&row->standing);
}

void print_text_results(const ClientRoom *room, const Buffer *saved_as) {
    uint32_t round = 0;
    if (saved_as->size > 0)
        printf("The results are saved as %.*s.\n", (int)saved_as->size,
               (const char *)saved_as->data);
    else if (room->results.size == 0)
        puts("No round has been raced yet.");
    else
        race_results_visit(buffer_bytes(&room->results), print_row, &round);
}

static bool is_finisher_worth_telling(const ClientRoom *room, const char *name) {
    size_t finishers = 0;
    for (uint32_t game = 0; game < MAX_GAMES; game++)
        finishers += room->race.standings[game].place > 0;
    return finishers <= FINISHERS_TOLD ||
           strcmp(name, room->race.standings[client_room_you(room)->game].name) == 0;
}

static bool is_about_coming_and_going(const char *topic) {
    static const char *const topics[] = {"joined", "left", "away", "back", "part", "team"};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strcmp(topic, topics[i]) == 0) return true;
    return false;
}

static bool is_worth_telling(const ClientRoom *room, const Event *news) {
    if (news->is_other_game) return false;
    /* The owner hears the teams in the answer to their command. */
    if (strcmp(news->topic, "team") == 0 && room->owner == room->you) return false;
    if (room->members.count <= MAX_QUIET_MEMBERS) return true;
    if (strcmp(news->topic, "finished") == 0) return is_finisher_worth_telling(room, news->name);
    return !is_about_coming_and_going(news->topic) ||
           strcmp(news->name, client_room_you(room)->name) == 0;
}

void print_race_news(const ClientRoom *room, const Event *news) {
    if (is_worth_telling(room, news))
        puts(news->text);
    else if (room->members.count == MAX_QUIET_MEMBERS + 1 && strcmp(news->topic, "joined") == 0)
        printf("%s From now on, type who to hear who has come and gone.\n", news->text);
}
