#include "client/ctl/solve/answer.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"

#include <inttypes.h>
#include <string.h>

static void add_move(const CrossingSpec *puzzle, const Move *move, cJSON *object) {
    cJSON_AddStringToObject(object, "to", landing_names[move->to]);
    cJSON *load = cJSON_AddObjectToObject(object, "load");
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (move->load.of[role] > 0)
            cJSON_AddNumberToObject(load, puzzle->roles[role].name, move->load.of[role]);
}

void write_solution_json(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(answer, "solvable", solution->solvable);
    /* Both are 0, and so null, only where there is no solution. */
    json_add_limit(answer, "cost", solution->cost);
    json_add_limit(answer, "crossings", solution->crossings);
    cJSON_AddStringToObject(answer, "optimal_solutions", solution->optimal_solutions);
    cJSON_AddNumberToObject(answer, "states", (double)solution->states);
    cJSON *moves = cJSON_AddArrayToObject(answer, "moves");
    for (uint32_t i = 0; i < solution->crossings; i++)
        add_move(puzzle, &solution->moves[i], json_add_object(moves));
    json_write_compact(out, answer);
    buffer_append_byte(out, '\n');
    cJSON_Delete(answer);
}

static void describe_moves(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    for (uint32_t i = 0; i < solution->crossings; i++) {
        const Move *move = &solution->moves[i];
        buffer_printf(out, "%u. Send ", i + 1);
        buffer_append_text(out, phrase_group(puzzle, &move->load, EVERY_ROLE).text);
        buffer_printf(out, " to %s", landing_text(move->to));
        if (crossing_has_paces(puzzle))
            buffer_printf(out, ", costing %u", trip_cost(puzzle, &move->load));
        buffer_append_text(out, ".\n");
    }
}

void write_solution_text(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    if (solution->states == 0) {
        buffer_append_text(out, "There is no solution: the start already breaks a rule.\n");
        return;
    }
    if (solution->solvable) {
        buffer_append_text(out, "The best solution takes ");
        crossing_describe_score(
            puzzle, &(CrossingState){.crossings = solution->crossings, .cost = solution->cost},
            out);
        if (strcmp(solution->optimal_solutions, "1") == 0)
            buffer_append_text(out, ". No other is as good.");
        else
            buffer_printf(out, ". There are %s that %s.", solution->optimal_solutions,
                          crossing_has_paces(puzzle) ? "cost as little" : "are as short");
    } else {
        buffer_append_text(out, "There is no solution.");
    }
    buffer_printf(out, " %" PRIu64 " safe state%s can be reached.\n", solution->states,
                  solution->states == 1 ? "" : "s");
    describe_moves(puzzle, solution, out);
}
