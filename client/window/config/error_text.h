/* Refusals and verdicts come in English, with a name. A window in another language tells them again
 * from that name, or word for word if they are marked with N_(). A Retelling is a plain value. */
#pragma once

#include "client/core/state/room.h"

typedef struct {
    char text[2 * MAX_SENTENCE];
} ErrorText;

ErrorText error_text(const Error *refusal);
ErrorText ranking_text(const Ranking *ranking);
