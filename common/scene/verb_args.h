/* Turns the words typed after a verb into fields of a JSON command, which the caller owns. */
#pragma once

#include <cJSON.h>

/* "12 45" fills the NULL-terminated keys in order, and "angle 45" names its own key. An unknown
 * word is added as it is, so that the JSON reader reports it. */
void verb_args_to_json(const char *words, const char *const *keys, cJSON *command);
