#include "client/window/views/arena/hints.h"

#include "common/text/i18n.h"

typedef enum { ONLY_BALLS, ONLY_CRATES, BOTH } BodyKinds;

static BodyKinds bodies_of(const ArenaSpec *spec) {
    uint32_t crates = 0, count = arena_count(spec, PIECE_BODY);
    for (uint32_t i = 0; i < count; i++) crates += arena_pieces(spec, PIECE_BODY)[i].is_crate;
    return crates == 0 ? ONLY_BALLS : crates == count ? ONLY_CRATES : BOTH;
}

const char *piece_label(const ArenaSpec *spec, PieceType type, const Piece *piece) {
    static const char *const for_players[] = {
        [PAD_STAY] = N_("Finish"), [PAD_STOP] = N_("Stop here")};
    static const char *const for_bodies[][BOTH + 1] = {
        [PAD_STAY] = {N_("Ball here"), N_("Crate here"), N_("Ball or crate here")},
        [PAD_TOUCH] = {N_("Roll a ball through"), N_("Push a crate through"),
                       N_("Ball or crate through")},
        [PAD_STOP] = {N_("Stop a ball here"), N_("Stop a crate here"),
                      N_("Stop a ball or crate here")},
    };
    static const char *const for_plates[] = {N_("Balls only"), N_("Crates only"),
                                             N_("Balls and crates only")};
    static const char *const for_any[] = {N_("Ball or player"), N_("Crate or player"),
                                          N_("Anything here")};
    if (type == PIECE_PLATE && piece->by == BY_BODY) return for_plates[bodies_of(spec)];
    if (type == PIECE_PLATE) return piece->by == BY_PLAYER ? N_("Players only") : NULL;
    if (piece->by == BY_BODY) return for_bodies[piece->needs][bodies_of(spec)];
    if (piece->by == BY_ANY && piece->needs == PAD_STAY) return for_any[bodies_of(spec)];
    return for_players[piece->needs];
}
