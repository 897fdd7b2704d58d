/* The pieces of the dialect of plain words. The describe functions append to the caller's buffer.
 */
#pragma once

#include "client/ctl/play/format.h"

/* dialect.c */
void print_and_free(Buffer *sentences);

/* reading.c */
cJSON *text_parse_line(const ClientRoom *room, Bytes line, ErrorList *errors);

/* help.c */
void print_text_help(const ClientRoom *room);
/* The lines of the help that speak of a JSON verb, each after a space. */
void describe_usage(const Scene *scene, const char *verb, Buffer *out);

/* state.c */
void describe_tuning(const ClientRoom *room, bool only_tuned, Buffer *out);
void append_text_state_key(const ClientRoom *room, Buffer *out);
void print_text_state(const ClientRoom *room);

/* race.c */
void print_text_race(const ClientRoom *room);
void print_text_standings(const ClientRoom *room);
/* A team of 0 stands for all of them. */
void print_text_teams(const ClientRoom *room, uint32_t team);
void print_text_results(const ClientRoom *room, const Buffer *saved_as);
/* Leaves out what would flood a listener. */
void print_race_news(const ClientRoom *room, const Event *news);
