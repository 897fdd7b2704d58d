#include "common/game/race_standing.h"

#include "common/base/utf8.h"

Message standing_to_message(const Standing *standing, uint32_t game) {
    return (Message){MSG_STANDING,
                     .standing = {game, standing->name, standing->team, standing->outcome,
                                  standing->place, standing->ticks, standing->cost, standing->turns,
                                  standing->percent, standing->restarts, standing->assisted}};
}

Standing standing_from_message(const Message *message) {
    Standing standing = {
        .team = message->standing.team,
        .outcome = message->standing.outcome,
        .place = message->standing.place,
        .ticks = message->standing.ticks,
        .cost = message->standing.cost,
        .turns = message->standing.turns,
        .percent = message->standing.percent,
        .restarts = message->standing.restarts,
        .assisted = message->standing.assisted,
    };
    text_copy(standing.name, sizeof standing.name, message->standing.name);
    return standing;
}

bool standings_differ(const Standing *a, const Standing *b) {
    return a->outcome != b->outcome || a->place != b->place || a->cost != b->cost ||
           a->turns != b->turns || a->percent != b->percent || a->restarts != b->restarts ||
           a->assisted != b->assisted;
}

bool standing_beats(const Standing *a, const Standing *b, bool is_time_first) {
    if (a->assisted != b->assisted) return b->assisted;
    bool time_decides = is_time_first ? a->ticks != b->ticks : a->cost == b->cost;
    return time_decides ? a->ticks < b->ticks : a->cost < b->cost;
}

bool standing_is_ahead(const Standing *a, const Standing *b) {
    if (a->place || b->place) return a->place && (!b->place || a->place < b->place);
    if ((a->outcome == OUTCOME_LEFT) != (b->outcome == OUTCOME_LEFT))
        return b->outcome == OUTCOME_LEFT;
    return a->percent > b->percent;
}
