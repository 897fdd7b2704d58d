/* Puts the last boat's passengers ashore once everyone and the boat are at their goals, which wins
 * the game. It sends the `land` commands that a player would. An AutoLand is a plain value that
 * starts as all zeroes.
 *
 * Every player's window may do this at once. The server accepts the first command for each
 * passenger, and the refusals of the others are not shown. */
#pragma once

#include "client/core/client.h"

typedef struct {
    uint32_t move_number, move_epoch; /* of the player's own last move */
    uint32_t played_epoch;            /* of the last game in which one was accepted, or 0 */
    uint32_t in_flight;               /* the number of the `land` that awaits its answer, or 0 */
    uint32_t states_at_send;          /* the game's count of states when that was sent */
    bool has_failed;                  /* it was refused, and not because another was quicker */
    uint64_t sent_ms;
    uint64_t ready_since_ms; /* since when a passenger could have landed, or 0 */
} AutoLand;

/* Call after each client_update. */
void auto_land_poll(AutoLand *land, Client *client, uint64_t now_ms);

/* Call for each command that the player sends. */
void auto_land_note_command(AutoLand *land, const Client *client, const Message *action);

/* Call for each answer. Returns true if it was to a command that this module sent. */
bool auto_land_take_answer(AutoLand *land, const Event *answer);
