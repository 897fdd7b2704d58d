/* The pieces of the JSON dialect. The add functions fill in an object that the caller owns. */
#pragma once

#include "client/ctl/play/format.h"

/* dialect.c */
cJSON *new_json_event(const char *name);
/* Frees the sentence. */
void add_json_sentence(cJSON *object, const char *key, Buffer *sentence);

/* state.c */
void append_state_key(const ClientRoom *room, Buffer *out);
void print_json_state(const ClientRoom *room);
void append_board_key(const ClientRoom *room, uint32_t game, Buffer *out);
void print_json_board(const ClientRoom *room, uint32_t game);

/* counsel.c */
void add_json_hint(const ClientRoom *room, cJSON *answer);
void add_json_review(const ClientRoom *room, cJSON *answer);

/* race.c */
void add_json_race(const ClientRoom *room, cJSON *object);
void add_json_standing(const ClientRoom *room, uint32_t game, cJSON *object);
void add_json_results(const ClientRoom *room, cJSON *answer);
