/* What goes on in a room, in sentences that the window and the terminal share. The narrate
 * functions raise EVENT_NEWS; the others append to the caller's buffer. */
#pragma once

#include "client/core/state/room.h"

/* `before` is NULL for an arrival, and `after` for a departure. */
void emit_member_news(const ClientRoom *room, const ClientMember *before, const ClientMember *after,
                      const EventListener *listener);
void emit_owner_news(const ClientRoom *room, const EventListener *listener);
void emit_permission_news(const RoomPermissions *before, const RoomPermissions *after,
                          const EventListener *listener);
void emit_finisher_news(const Standing *standing, const EventListener *listener);
void emit_action_news(const ClientRoom *room, const Message *did, const EventListener *listener);

/* "Ann paused the game." */
void describe_member_action(const char *name, const char *action_text, Buffer *out);

/* Whether you play or watch, and if you wanted a seat, why you have none. */
void describe_your_part(const ClientRoom *room, Buffer *out);

/* Why a game that is over was won or lost. */
void describe_ending(const ClientRoom *room, const ClientGame *game, Buffer *out);

/* "1 minute 5 seconds", rounded up. */
void describe_ticks(uint32_t ticks, Buffer *out);

/* Between a race's rounds: who has too few in their team to win. Nothing if nobody has. */
void describe_short_teams(const ClientRoom *room, Buffer *out);
