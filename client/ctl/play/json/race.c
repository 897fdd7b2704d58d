#include "client/core/state/race_results.h"
#include "client/ctl/play/json/parts.h"
#include "common/json/writer.h"

static void add_progress(const Standing *standing, cJSON *object) {
    json_add_limit(object, "team", standing->team);
    cJSON_AddStringToObject(object, "outcome", outcome_name(standing->outcome));
    json_add_limit(object, "place", standing->place);
    json_add_limit(object, "ticks", standing->ticks);
    cJSON_AddNumberToObject(object, "cost", standing->cost);
    cJSON_AddNumberToObject(object, "moves", standing->turns);
    cJSON_AddNumberToObject(object, "percent", standing->percent);
    cJSON_AddNumberToObject(object, "restarts", standing->restarts);
    cJSON_AddBoolToObject(object, "assisted", standing->assisted);
}

void add_json_standing(const ClientRoom *room, uint32_t game, cJSON *object) {
    const Standing *standing = &room->race.standings[game];
    cJSON_AddNumberToObject(object, "game", game);
    cJSON_AddStringToObject(object, "name", standing->name);
    add_progress(standing, object);
}

void add_json_race(const ClientRoom *room, cJSON *object) {
    const ClientRace *race = &room->race;
    cJSON_AddStringToObject(object, "phase", phase_name(race->phase));
    /* On the wire, a round is counted only once it runs. */
    cJSON_AddNumberToObject(object, "round", race->round + (race->phase < PHASE_RUNNING));
    cJSON_AddNumberToObject(object, "ticks", race->ticks);
    cJSON_AddBoolToObject(object, "paused", race->paused);
    cJSON *standings = cJSON_AddArrayToObject(object, "standings");
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(race, games);
    for (size_t i = 0; i < count; i++)
        add_json_standing(room, games[i], json_add_object(standings));
    Buffer message = {0};
    describe_phase(race, &message);
    add_json_sentence(object, "message", &message);
}

static void add_row(const ResultRow *row, void *list) {
    cJSON *object = json_add_object(list);
    cJSON_AddNumberToObject(object, "round", row->round);
    cJSON_AddStringToObject(object, "scene", row->scene);
    cJSON_AddStringToObject(object, "name", row->name);
    add_progress(&row->standing, object);
    cJSON_AddBoolToObject(object, "bot", row->bot);
}

void add_json_results(const ClientRoom *room, cJSON *answer) {
    race_results_visit(buffer_bytes(&room->results), add_row,
                       cJSON_AddArrayToObject(answer, "results"));
}
