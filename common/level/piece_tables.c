#include "common/level/piece.h"
#include "common/math/units.h"

#include <stddef.h>

/* clang-format takes the braces in these for blocks. */
// clang-format off
#define FIELD(member, kind, text) \
    #member, offsetof(Piece, member), .type = FIELD_##kind, .help = (text)
#define NUMBER(member, text, initial, min, max) {FIELD(member, NUMBER, text), initial, min, max}
#define PLACE(text) {FIELD(at, VECTOR, text), 0, -WORLD_LIMIT, WORLD_LIMIT}
#define COLOUR(initial) {FIELD(colour, COLOUR, "Its colour"), initial}
#define NAME {FIELD(name, NAME, "What states call it")}
#define ROUND_PIECE(default_radius) \
    NAME, PLACE("Its lowest point"), NUMBER(radius, "In metres", default_radius, 0.1, 20)
#define BOX \
    PLACE("Its centre"), \
    {FIELD(size, VECTOR, "Its width, height and depth"), 0, 0.001, 2 * WORLD_LIMIT, \
     .is_required = true}, \
    {FIELD(turn, TURN, "A turn about any axis")}, \
    NUMBER(yaw, "A further turn about the vertical, in degrees", 0, -360, 360)
#define SWINGING \
    {FIELD(to, DESTINATION, "Where it swings to, and back from"), 0, -WORLD_LIMIT, WORLD_LIMIT}, \
    NUMBER(period, "Seconds for a swing there and back", 4, 0.5, 600), \
    NUMBER(phase, "How far through its swing it starts", 0, 0, 1)
#define END {0}
// clang-format on

static const char *const pad_needs[] = {"stay", "touch", "stop", NULL};
static const char *const door_needs[] = {"all", "any", NULL};
static const char *const activators[] = {"player", "body", "any", NULL};

static const PieceField solid[] = {BOX, COLOUR(0xD8CDB8), END};

static const PieceField body[] = {
    ROUND_PIECE(0.4),
    NUMBER(mass, "In kilograms", 1, 0.01, 1000),
    NUMBER(friction, "How fast the ground slows it, in m/s²", 2, 0, 100),
    NUMBER(bounciness, "The share of its speed that a bounce gives back", 0.4, 0, 1),
    COLOUR(0xE3B23C),
    END,
};

static const PieceField crate[] = {
    NAME,
    PLACE("The middle of its underside"),
    {FIELD(size, VECTOR, "Its width, height and depth"), 1, 0.2, 20},
    NUMBER(yaw, "A turn about the vertical, in degrees", 0, -360, 360),
    NUMBER(mass, "In kilograms", 3, 0.01, 1000),
    NUMBER(friction, "How fast the ground slows it, in m/s²", 5, 0, 100),
    COLOUR(0xB98A55),
    END,
};

static const PieceField bumper[] = {
    ROUND_PIECE(0.6), SWINGING, NUMBER(knock, "How fast it sends things away, in m/s", 5, 0, 50),
    COLOUR(0xD9675A), END,
};

static const PieceField pad[] = {
    ROUND_PIECE(1),
    {FIELD(needs, CHOICE, "Being on it at the end, having touched it, or standing still on it"),
     PAD_STAY, .choices = pad_needs},
    {FIELD(by, CHOICE, "What counts"), BY_PLAYER, .choices = activators},
    END,
};

static const PieceField gem[] = {
    ROUND_PIECE(0.35),
    {FIELD(signal, NAME, "Makes it a key to the doors with this signal")},
    END,
};

static const PieceField hazard[] = {BOX, END};

static const PieceField plate[] = {
    ROUND_PIECE(0.8),
    {FIELD(signal, NAME, "It holds open the doors with the same signal")},
    {FIELD(by, CHOICE, "What can press it"), BY_ANY, .choices = activators},
    END,
};

static const PieceField door[] = {
    NAME,
    BOX,
    {FIELD(signal, NAME, "The plates and gems with the same signal open it")},
    {FIELD(needs, CHOICE, "Whether it takes all of them, or any one"), DOOR_NEEDS_ALL,
     .choices = door_needs},
    NUMBER(linger, "Seconds for which it stays open once it is let go", 0.3, 0.2, 600),
    END,
};

static const PieceField target[] = {ROUND_PIECE(0.6), SWINGING, END};

const PieceTypeInfo piece_types[PIECE_TYPE_COUNT] = {
    [PIECE_SOLID] = {"solids", "solid", MAX_SOLIDS, "Fixed boxes", solid},
    [PIECE_BODY] = {"bodies", "body", MAX_LOOSE_BODIES, "Loose balls, to push about", body},
    [PIECE_BUMPER] = {"bumpers", "bumper", MAX_BUMPERS, "Posts that knock things away", bumper},
    [PIECE_PAD] = {"pads", "pad", MAX_PADS, "Places to reach; a win takes all of them", pad},
    [PIECE_GEM] = {"gems", "gem", MAX_GEMS, "Things to collect; a win takes all of them", gem},
    [PIECE_HAZARD] = {"hazards", "hazard", MAX_HAZARDS,
                      "Boxes that send what enters them back to its start", hazard},
    [PIECE_PLATE] = {"plates", "plate", MAX_PLATES,
                     "Switches that work while something rests on them", plate},
    [PIECE_DOOR] = {"doors", "door", MAX_DOORS, "Boxes that plates and gems open", door},
    [PIECE_TARGET] = {"targets", "target", MAX_TARGETS, "Spheres to hit; a win takes all of them",
                      target},
    [PIECE_CRATE] = {"crates", "crate", MAX_LOOSE_BODIES,
                     "Loose boxes that slide, turn and stack, but never tip", crate},
};
