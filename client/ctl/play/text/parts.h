/* The pieces of the dialect of plain words. The describe functions append to the caller's buffer.
 */
#pragma once

#include "client/ctl/play/format.h"

/* dialect.c */
void print_and_free(Buffer *sentences);

/* reading.c */
cJSON *read_words(const RoomView *room, Bytes line, Faults *faults);

/* help.c */
void print_words_help(const RoomView *room);
/* The lines of the help that speak of a JSON verb, each after a space. */
void describe_usage(const Scene *scene, const char *verb, Buffer *out);

/* state.c */
void describe_tuning(const RoomView *room, bool only_tuned, Buffer *out);
void append_words_gist(const RoomView *room, Buffer *out);
void print_words_state(const RoomView *room);

/* race.c */
void print_words_race(const RoomView *room);
void print_words_standings(const RoomView *room);
/* A team of 0 stands for all of them. */
void print_words_teams(const RoomView *room, uint32_t team);
void print_words_results(const RoomView *room, const Buffer *saved_as);
/* Leaves out what would flood a listener. */
void print_race_news(const RoomView *room, const Event *news);
