#include "client/ctl/play/typed_move.h"

#include "common/json/writer.h"

bool typed_move_read(const ClientRoom *room, Bytes line, Sentence *sentence, Error *err) {
    Vocabulary vocabulary;
    *sentence = sentence_of_type(STEP_CROSS, VERB_NONE);
    bool is_read = vocabulary_init(&vocabulary, room->scene->spec)
                       ? sentence_read(&vocabulary, line, sentence, err)
                       : error_out_of_memory(err);
    vocabulary_free(&vocabulary);
    return is_read;
}

/* The server takes one figure at a time, so this makes sure that it will take them all. */
static bool check_hops(const CrossingSpec *puzzle, const Situation *situation, const Step *step,
                       Error *err) {
    Group load = situation->aboard;
    if (!step_finds_figures(puzzle, situation, step, err)) return false;
    if (step->type == STEP_LAND) return true;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        load.of[role] += step->figures.of[role];
    return boat_holds(puzzle, &load, err);
}

static cJSON *list_hops(const CrossingSpec *puzzle, Step step) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        for (; step.figures.of[role] > 0; step.figures.of[role]--)
            step_to_json(puzzle, &step, json_add_object(list));
    return list;
}

cJSON *typed_move_to_json(const ClientRoom *room, const Sentence *sentence, Error *err) {
    const CrossingSpec *puzzle = room->scene->spec;
    const ClientGame *game = client_room_game(room);
    Situation situation = situation_of(puzzle, game->state);
    Step step;
    if (step_from_sentence(puzzle, &situation, sentence, &step, err) != MEANING_CLEAR) return NULL;
    bool is_hop = step.type == STEP_BOARD || step.type == STEP_LAND;
    uint32_t count = group_size(puzzle, &step.figures);
    /* A larger number might not fit in a command. */
    if (count > MAX_PLAYED_FIGURES && !step_finds_figures(puzzle, &situation, &step, err))
        return NULL;
    if (is_hop && count != 1)
        return check_hops(puzzle, &situation, &step, err) ? list_hops(puzzle, step) : NULL;
    /* The server has a better reason to refuse any move in a game that is not being played. */
    if (!is_hop && game->status == STATUS_PLAYING &&
        !choose_only_way(puzzle, situation.boat, &step.to, err))
        return NULL;
    cJSON *command = cJSON_CreateObject();
    step_to_json(puzzle, &step, command);
    return command;
}
