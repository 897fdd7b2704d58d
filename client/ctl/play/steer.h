/* An `input` command, from its line until it has taken effect. Inputs travel apart from commands
 * and get no answer, so the console then asks for the state, and that answer stands for it.
 * A SteerOrder starts as all zeroes and owns nothing. */
#pragma once

#include "client/core/client.h"

typedef struct {
    enum { STEER_NONE, STEER_NOT_BEGUN, STEER_UNDER_WAY } phase;
    Steering steering;
    uint32_t ticks; /* 0 to go on until the next */
    uint32_t game, serial, last_tick;
} SteerOrder;

bool steer_begin(SteerOrder *order, const Client *client, Steering steering, uint32_t ticks,
                 Refusal *why);

/* Gives true, once, when a command sent now would find the input applied. */
bool steer_advance(SteerOrder *order, Client *client);

/* Call with each `step`: steps can come faster than inputs are usually sent. */
void steer_keep_up(Client *client);

/* Whether its players can run and jump. */
bool steer_has_legs(const Scene *scene);

/* Adds to an `input` command the fields that words such as "north east 2" stand for.
 * `verb` is the word before them, as it was typed. */
void steer_json_from_words(const Scene *scene, const char *verb, const char *words, cJSON *command);
