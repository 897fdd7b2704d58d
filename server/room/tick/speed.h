/* Notices when a game runs at less than full speed, which gives its players more time to react than
 * its clock shows. It compares the game's ticks with real time, so the cause does not matter: a low
 * tick rate, a room that the server skips, or a server that cannot keep up. */
#pragma once

#include "server/room/state/room.h"

/* Call once in each of the server's ticks, before room_tick. It sets `was_slowed` in the games. */
void room_measure_speed(Room *room, uint32_t tick_rate, uint64_t now_ms);
