#include "client/core/text/events.h"

#include "client/core/text/race.h"
#include "common/game/marker.h"
#include "common/text/i18n.h"

/* Frees the sentence. */
static void emit_news(const EventListener *listener, const char *topic, const char *name,
                      Buffer *sentence) {
    event_emit(listener,
               (Event){EVENT_NEWS, .topic = topic, .name = name, .text = buffer_text(sentence)});
    buffer_free(sentence);
}

void describe_member_action(const char *name, const char *action_text, Buffer *out) {
    buffer_printf(out, C_("a name, and what they did", "%s %s."), name, action_text);
}

void describe_your_part(const ClientRoom *room, Buffer *out) {
    Part part = client_room_you(room)->part;
    if (part == PART_WAITING && room->mode == MODE_RACE && room->race.phase >= PHASE_RUNNING)
        buffer_append_text(out, _("You will race in the next round."));
    else if (part == PART_WAITING)
        buffer_append_text(out, _("Every seat is taken, so you are watching. You will get a seat "
                                  "when one comes free."));
    else
        buffer_append_text(out,
                           part == PART_PLAYER ? _("You are playing.") : _("You are watching."));
}

static void emit_team_news(const ClientRoom *room, const ClientMember *member,
                           const EventListener *listener) {
    Buffer sentence = {0};
    bool is_you = member->id == room->you;
    if (is_you && member->team)
        add_sentence(&sentence, _("You are in team %u."), member->team);
    else if (is_you)
        add_sentence(&sentence, _("You are in no team."));
    else if (member->team)
        add_sentence(&sentence, _("%s is in team %u."), member->name, member->team);
    else
        add_sentence(&sentence, _("%s is in no team."), member->name);
    emit_news(listener, "team", member->name, &sentence);
}

/* `before` is NULL for an arrival, and `after` for a departure. */
static void emit_member_news(const ClientRoom *room, const ClientMember *before,
                             const ClientMember *after, const EventListener *listener) {
    const ClientMember *member = after ? after : before;
    bool plays = member->part == PART_PLAYER;
    const char *topic, *news;
    if (!before) {
        topic = "joined", news = plays ? _("joined") : _("came to watch");
    } else if (!after) {
        topic = "left", news = C_("follows a name", "left");
    } else if (before->away != after->away) {
        topic = after->away ? "away" : "back";
        news = after->away ? _("lost the connection") : _("is back");
    } else if (before->part != after->part) {
        topic = "part", news = plays ? _("took a seat") : _("is now watching");
    } else if (before->team != after->team) {
        emit_team_news(room, after, listener);
        return;
    } else {
        return;
    }
    Buffer sentence = {0};
    if (member->id == room->you)
        describe_your_part(room, &sentence);
    else
        describe_member_action(member->name, news, &sentence);
    emit_news(listener, topic, member->name, &sentence);
}

static void emit_owner_news(const ClientRoom *room, const EventListener *listener) {
    const ClientMember *owner = client_room_find_member(room, room->owner);
    if (!owner) return;
    Buffer sentence = {0};
    if (owner->id == room->you)
        buffer_append_text(&sentence, _("You now own the room."));
    else
        buffer_printf(&sentence, _("%s now owns the room."), owner->name);
    emit_news(listener, "owner", owner->name, &sentence);
}

void describe_knock(const ClientKnock *knock, Buffer *out) {
    Buffer person = {0};
    client_knock_describe(knock, &person);
    buffer_printf(out, _("%s is knocking."), buffer_text(&person));
    buffer_free(&person);
}

static void emit_knock_news(const ClientRoom *room, const EventListener *listener) {
    const ClientKnock *knock = &room->knocks.items[room->knocks.count - 1];
    Buffer sentence = {0};
    describe_knock(knock, &sentence);
    emit_news(listener, "knock", knock->name, &sentence);
}

void emit_permission_news(const RoomPermissions *before, const RoomPermissions *after,
                          const EventListener *listener) {
    const struct {
        bool was, is;
        const char *name, *off, *on;
    } switches[] = {
        {before->chat, after->chat, "chat", _("Chat is off."), _("Chat is on.")},
        {before->hints, after->hints, "hints", _("Hints are off."), _("Hints are on.")},
        {before->undo, after->undo, "undo", _("Undo is off."), _("Undo is on.")},
        {before->boards, after->boards, "boards", _("Those who watch cannot see the games."),
         _("Those who watch can see the games.")},
        {before->keep, after->keep, "keep", _("If the owner leaves, someone else gets the room."),
         _("The owner keeps the room while they are away.")},
        {before->locked, after->locked, "locked", _("The room is open to newcomers."),
         _("The room is locked against newcomers.")},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].was != switches[i].is)
            event_emit(listener,
                       (Event){EVENT_NEWS, .topic = "allow", .name = switches[i].name,
                               .text = switches[i].is ? switches[i].on : switches[i].off});
}

static const char *room_action_text(MessageType type) {
    switch (type) {
    case MSG_PAUSE:
        return _("paused the game");
    case MSG_RESUME:
        return _("resumed the game");
    case MSG_RESTART:
        return _("restarted the game");
    case MSG_CHANGE_SCENE:
        return _("changed the puzzle");
    case MSG_UNDO:
        return _("undid a move");
    case MSG_REDO:
        return _("redid a move");
    case MSG_HINT:
        return _("took a hint");
    case MSG_SHOW:
        return _("asked to see a solution");
    case MSG_START:
        return _("started the race");
    case MSG_FINISH:
        return _("ended the race");
    default:
        return NULL;
    }
}

static bool affects_one_game(const ClientRoom *room, const Message *did, MessageType type) {
    if (type == MSG_RESTART) {
        const ClientMember *actor = client_room_find_member(room, did->did.member);
        return actor && actor->part == PART_PLAYER && room->race.phase == PHASE_RUNNING;
    }
    return message_info(type).route == ROUTE_GAME_ACTION || type == MSG_UNDO || type == MSG_REDO ||
           type == MSG_HINT;
}

static void emit_kick_news(const ClientRoom *room, const Message *did, uint32_t id,
                           const EventListener *listener) {
    const ClientMember *member = client_room_find_member(room, id);
    if (!member) return;
    Buffer sentence = {0};
    buffer_printf(&sentence, _("%s kicked %s out."),
                  did->did.member == room->you ? _("You") : did->did.name,
                  id == room->you ? _("you") : member->name);
    emit_news(listener, "kicked", member->name, &sentence);
}

static void emit_action_news(const ClientRoom *room, const Message *did,
                             const EventListener *listener) {
    const Scene *scene = room->scene;
    Bytes frame = did->did.action;
    Message action;
    Error err;
    if (!message_read(&frame, &action)) return;
    if (action.type == MSG_KICK) {
        emit_kick_news(room, did, action.kick.member, listener);
        return;
    }
    const char *room_text = room_action_text(action.type);
    if (!room_text && !scene->kind->check_action(scene->spec, &action, &err)) return;
    Buffer action_text = {0}, sentence = {0};
    if (!room_text) scene->kind->text->describe_action(scene->spec, &action, &action_text);
    describe_member_action(did->did.member == room->you ? _("You") : did->did.name,
                           room_text ? room_text : buffer_text(&action_text), &sentence);
    buffer_free(&action_text);
    const ClientMember *you = client_room_you(room);
    event_emit(listener, (Event){EVENT_NEWS, .topic = "did", .name = did->did.name,
                                 .text = buffer_text(&sentence),
                                 .is_other_game = you && did->did.game != you->game &&
                                                  affects_one_game(room, did, action.type)});
    buffer_free(&sentence);
}

/* The room has no scene yet while its first messages arrive. */
static CostUnit unit_of(const ClientRoom *room) {
    return room->scene ? scene_cost_unit(room->scene) : UNIT_NONE;
}

static void emit_phase(const ClientRoom *room, const EventListener *listener) {
    Buffer sentence = {0};
    describe_phase(&room->race, unit_of(room), &sentence);
    event_emit(listener, (Event){EVENT_RACE, .text = buffer_text(&sentence)});
    buffer_free(&sentence);
}

static void emit_race_events(const ClientRoom *room, const RoomChange *change,
                             const EventListener *listener) {
    const ClientRace *race = &room->race;
    if (change->has_new_order)
        event_emit(listener, (Event){EVENT_NEWS, .topic = "order", .name = race_order_name(race),
                                     .text = race_order_text(race, unit_of(room))});
    if (change->has_new_phase) emit_phase(room, listener);
}

/* A win is announced once. If a later win moves it down, only its own racers are told. */
static void emit_place_news(const ClientRoom *room, uint32_t game, uint32_t old_place,
                            const EventListener *listener) {
    const Standing *standing = &room->race.standings[game];
    const ClientMember *you = client_room_you(room);
    if (standing->place == old_place) return;
    Buffer sentence = {0};
    if (old_place == 0) {
        describe_standing(standing, unit_of(room), &sentence);
        emit_news(listener, "finished", standing->name, &sentence);
    } else if (you && you->part == PART_PLAYER && you->game == game) {
        Buffer place = {0};
        describe_place(standing->place, &place);
        buffer_printf(&sentence, you->team ? _("Your team is now %s.") : _("You are now %s."),
                      buffer_text(&place));
        buffer_free(&place);
        emit_news(listener, "place", standing->name, &sentence);
    }
}

void describe_marker(const ClientRoom *room, const ClientMarker *marker, Buffer *out) {
    Buffer subject = {0};
    if (!marker_describe_subject(room->scene, marker->subject, &subject))
        buffer_append_text(&subject, _("a spot"));
    if (marker->member == room->you)
        buffer_printf(out, _("You point at %s."), buffer_text(&subject));
    else
        buffer_printf(out, _("%s points at %s."), marker->name, buffer_text(&subject));
    buffer_free(&subject);
}

static void emit_marker(const ClientRoom *room, const EventListener *listener) {
    const ClientMarker *marker = client_markers_newest(&room->markers);
    const ClientMember *you = client_room_you(room);
    Buffer sentence = {0};
    describe_marker(room, marker, &sentence);
    event_emit(listener, (Event){EVENT_MARKER, .name = marker->name, .text = buffer_text(&sentence),
                                 .is_other_game = you && marker->game != you->game});
    buffer_free(&sentence);
}

void emit_ranking_news(const ClientRoom *room, const EventListener *listener) {
    const ClientMember *you = client_room_you(room);
    event_emit(listener, (Event){EVENT_NEWS, .topic = "ranking", .name = you ? you->name : "",
                                 .text = room->ranking.message});
}

void emit_room_events(const ClientRoom *room, const Message *message, const RoomChange *change,
                      const EventListener *listener) {
    const ClientMember *old = change->old_member.id ? &change->old_member : NULL;
    MessageType type = message->type;
    if (type == MSG_SCENE) {
        event_emit(listener, (Event){.type = EVENT_SCENE});
    } else if (type == MSG_STATE || type == MSG_GAME_HIDDEN) {
        uint32_t game = type == MSG_STATE ? message->state.game : message->unseen.game;
        event_emit(listener, (Event){EVENT_STATE, .number = game});
    } else if (type == MSG_MEMBER) {
        const ClientMember *member = client_room_find_member(room, message->member.id);
        if (member) emit_member_news(room, old, member, listener);
        if (change->has_switched_game)
            event_emit(listener, (Event){EVENT_STATE, .number = message->member.game});
    } else if (type == MSG_MEMBER_LEFT && old) {
        emit_member_news(room, old, NULL, listener);
    } else if (type == MSG_ROOM) {
        emit_permission_news(&change->old_permissions, &room->permissions, listener);
        if (change->has_new_owner) emit_owner_news(room, listener);
    } else if (type == MSG_RACE) {
        emit_race_events(room, change, listener);
    } else if (type == MSG_STANDING) {
        uint32_t game = message->standing.game;
        event_emit(listener, (Event){EVENT_STANDING, .number = game});
        emit_place_news(room, game, change->old_place, listener);
    } else if (type == MSG_RANKING) {
        emit_ranking_news(room, listener);
    } else if (type == MSG_ACTION_EVENT && room->scene) {
        emit_action_news(room, message, listener);
    } else if (change->has_new_knock) {
        emit_knock_news(room, listener);
    } else if (type == MSG_MARKER) {
        emit_marker(room, listener);
    } else if (type == MSG_CHAT) {
        event_emit(listener,
                   (Event){EVENT_CHAT, .name = message->chat.name, .text = message->chat.text});
    }
}

void describe_ending(const ClientRoom *room, const ClientGame *game, Buffer *out) {
    if (game->clock == CLOCK_EXPIRED)
        buffer_append_text(out, _("The clock ran out."));
    else
        room->scene->kind->text->describe_ending(room->scene->spec, game->state, out);
}

void describe_ticks(uint32_t ticks, Buffer *out) {
    uint32_t whole = ticks / TICKS_PER_SECOND + (ticks % TICKS_PER_SECOND > 0);
    uint32_t minutes = whole / 60, seconds = whole % 60;
    if (minutes > 0)
        buffer_printf(out, "%u minute%s%s", minutes, minutes == 1 ? "" : "s", seconds ? " " : "");
    if (seconds > 0 || minutes == 0)
        buffer_printf(out, "%u second%s", seconds, seconds == 1 ? "" : "s");
}

void describe_short_teams(const ClientRoom *room, Buffer *out) {
    uint32_t needed = scene_min_players(room->scene), sizes[MAX_TEAMS + 1] = {0}, count = 0;
    const ClientMember *members = room->members.items, *first = NULL;
    for (size_t i = 0; i < room->members.count; i++)
        sizes[members[i].team] += members[i].part != PART_SPECTATOR;
    for (size_t i = 0; i < room->members.count; i++) {
        uint32_t team = members[i].team;
        if (members[i].part == PART_SPECTATOR || (team ? sizes[team] : 1) >= needed) continue;
        if (count++ == 0) first = &members[i];
        sizes[team] = needed; /* so that a team counts once */
    }
    if (!first) return;
    add_sentence(out, _("This level takes teams of %u. Short of players: "), needed);
    if (first->team)
        buffer_printf(out, _("Team %u"), first->team);
    else
        buffer_append_text(out, first->name);
    if (count > 1) buffer_printf(out, _(" and %u more"), count - 1);
    buffer_append_text(out, _("."));
}
