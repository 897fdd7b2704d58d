/* Refusals and verdicts come in English, with a name. A window in another language tells them again
 * from that name, or word for word if they are marked with N_(). A Retelling is a plain value. */
#pragma once

#include "client/core/state/room.h"

typedef struct {
    char text[2 * MAX_SENTENCE];
} Retelling;

Retelling retell_refusal(const Refusal *refusal);
Retelling retell_ranking(const Ranking *ranking);
