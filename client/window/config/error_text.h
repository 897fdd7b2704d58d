/* The text that the window shows for an error or for a win's ranking. The server's messages are in
 * English, so in another language the window shows the translated short text of the reason instead.
 * A message that is marked with N_() is translated whole. An ErrorText is a plain value. */
#pragma once

#include "client/core/state/room.h"

typedef struct {
    char text[2 * MAX_SENTENCE];
} ErrorText;

ErrorText error_text(const Error *error);
ErrorText ranking_text(const Ranking *ranking);
