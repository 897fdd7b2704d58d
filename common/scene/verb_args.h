/* Turns the numbers that follow a typed verb into the fields of a JSON command. */
#pragma once

#include <cJSON.h>

/* "12 45" fills the NULL-ended keys in order, and "angle 45" names its own. A word that means
 * nothing here goes in as it is, for the JSON reader to refuse. */
void verb_args_to_json(const char *words, const char *const *keys, cJSON *command);
