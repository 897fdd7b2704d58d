#include "client/ctl/race_output.h"

#include "client/core/classes/due_date.h"
#include "client/core/state/race_results.h"
#include "client/core/text/race.h"
#include "common/json/writer.h"

#include <stdio.h>

void standing_add_to_json(const Standing *standing, cJSON *object) {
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

static void add_row(const ResultRow *row, void *list) {
    cJSON *object = json_add_object(list);
    cJSON_AddNumberToObject(object, "round", row->round);
    cJSON_AddStringToObject(object, "scene", row->scene);
    cJSON_AddStringToObject(object, "name", row->name);
    standing_add_to_json(&row->standing, object);
    cJSON_AddBoolToObject(object, "bot", row->bot);
    json_add_text_or_null(object, "id", row->id);
    json_add_text_or_null(object, "date", date_text(row->ended_at).text);
    cJSON_AddItemToObject(object, "best_cost",
                          row->has_best_cost ? cJSON_CreateNumber(row->best_cost)
                                             : cJSON_CreateNull());
    json_add_text_or_null(object, "room", row->room);
}

cJSON *results_to_json(Bytes rows) {
    cJSON *list = cJSON_CreateArray();
    race_results_visit(rows, add_row, list);
    return list;
}

typedef struct {
    bool names_rooms;
    ResultRow previous; /* all zeroes before the first row */
} ResultPrinter;

static void print_heading(const ResultRow *row, bool names_rooms) {
    printf("Round %u", row->round);
    if (names_rooms) printf(" of the room \"%s\"", row->room);
    printf(", in %s", row->scene);
    if (names_rooms && row->ended_at) printf(", on %s", date_text(row->ended_at).text);
    puts(".");
}

static void print_row(const ResultRow *row, void *context) {
    ResultPrinter *printer = context;
    if (!result_rows_share_round(row, &printer->previous)) print_heading(row, printer->names_rooms);
    printer->previous = *row;
    if (row->standing.team) printf("With %s, ", row->name);
    Buffer sentence = {0};
    describe_standing(&row->standing, UNIT_NONE, &sentence);
    puts(buffer_text(&sentence));
    buffer_free(&sentence);
}

void print_results(Bytes rows, bool names_rooms) {
    race_results_visit(rows, print_row, &(ResultPrinter){.names_rooms = names_rooms});
}
