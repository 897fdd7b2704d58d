#include "client/window/views/arena/hints.h"

typedef enum { ONLY_BALLS, ONLY_CRATES, BOTH } Bodies;

static Bodies bodies_of(const ArenaSpec *spec) {
    uint32_t crates = 0, count = arena_count(spec, PIECE_BODY);
    for (uint32_t i = 0; i < count; i++) crates += arena_pieces(spec, PIECE_BODY)[i].is_crate;
    return crates == 0 ? ONLY_BALLS : crates == count ? ONLY_CRATES : BOTH;
}

const char *hint_for(const ArenaSpec *spec, PieceType type, const Piece *piece) {
    static const char *const for_players[] = {[PAD_STAY] = "Finish", [PAD_STOP] = "Stop here"};
    static const char *const for_bodies[][BOTH + 1] = {
        [PAD_STAY] = {"Ball here", "Crate here", "Ball or crate here"},
        [PAD_TOUCH] = {"Roll a ball through", "Push a crate through", "Ball or crate through"},
        [PAD_STOP] = {"Stop a ball here", "Stop a crate here", "Stop a ball or crate here"},
    };
    static const char *const for_plates[] = {"Balls only", "Crates only", "Balls and crates only"};
    static const char *const for_any[] = {"Ball or player", "Crate or player", "Anything here"};
    if (type == PIECE_PLATE && piece->by == BY_BODY) return for_plates[bodies_of(spec)];
    if (type == PIECE_PLATE) return piece->by == BY_PLAYER ? "Players only" : NULL;
    if (piece->by == BY_BODY) return for_bodies[piece->needs][bodies_of(spec)];
    if (piece->by == BY_ANY && piece->needs == PAD_STAY) return for_any[bodies_of(spec)];
    return for_players[piece->needs];
}
