/* Turns what happens in a room into events, with sentences that the window and ferryctl share.
 * The describe functions append to the caller's buffer. */
#pragma once

#include "client/core/state/event.h"
#include "client/core/state/room.h"

/* Emits the events for a message that client_room_apply has just applied. */
void emit_room_events(const ClientRoom *room, const Message *message, const RoomChange *change,
                      const EventListener *listener);

void emit_ranking_news(const ClientRoom *room, const EventListener *listener);

/* Emits EVENT_NEWS for each permission that differs. */
void emit_permission_news(const RoomPermissions *before, const RoomPermissions *after,
                          const EventListener *listener);

/* "Ann paused the game." */
void describe_member_action(const char *name, const char *action_text, Buffer *out);

/* Says whether you play or watch and, if you wanted a seat, why you have none. */
void describe_your_part(const ClientRoom *room, Buffer *out);
void describe_knock(const ClientKnock *knock, Buffer *out);

/* Says why a finished game was won or lost. */
void describe_ending(const ClientRoom *room, const ClientGame *game, Buffer *out);

/* "1 minute 5 seconds", rounded up. */
void describe_ticks(uint32_t ticks, Buffer *out);

/* Names a team that has too few players to win the level. Appends nothing if there is none. */
void describe_short_teams(const ClientRoom *room, Buffer *out);

/* "Ann points at the goat." */
void describe_marker(const ClientRoom *room, const ClientMarker *marker, Buffer *out);
