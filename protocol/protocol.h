/* The constants that clients and servers must agree on. PROTOCOL.md explains them. */
#pragma once

enum {
    PROTOCOL_OLDEST = 1,
    PROTOCOL_NEWEST = 1,
    DEFAULT_PORT = 7458,
    WIRE_MTU = 1200,
    TICKS_PER_SECOND = 50,
};

/* The bits of the byte that ends a server's greeting. */
enum { FEATURE_SHARED_KEYS = 1, FEATURE_CUT_OFF = 2 };

/* Shared keys. A client names each of its other keys by a prefix of the public key. */
enum {
    KEY_SIZE = 32,
    KEY_PREFIX_SIZE = 8,
    MAX_KEY_PREFIXES = 32,
};

typedef enum { CHANNEL_CONTROL, CHANNEL_FAST, CHANNEL_BULK, CHANNEL_COUNT } Channel;

/* Sizes are in bytes, without a terminating zero. */
enum {
    MAX_PLAINTEXT = 1100, /* leaves room in one datagram for the tag and ENet's headers */
    MAX_CHUNK = 1024,
    MAX_SCENE = 1 << 20,
    MAX_BULK = MAX_SCENE + 64,
    MAX_UPLOAD = MAX_BULK - 7, /* over MAX_SCENE, so that `too_large` can be reported */
    MAX_NAME_CHARACTERS = 32,
    MAX_NAME = 144,  /* 32 characters of four bytes, and a suffix */
    MAX_TYPED = 256, /* a name, password or scene id as typed, before it is checked */
    MAX_CHAT = 600,
    MAX_ID = 64,
    MAX_TITLE = 160,
    MAX_WELCOME_LINK = 800,
    MAX_REASON = 32,
    MAX_SENTENCE = 800,
    MAX_ACTION = 800,
    MAX_VIEW = 1000,
    MAX_MOVE = 200, /* an encoded action in a hint or a review */
};

enum {
    MAX_SEATS = 64,
    MAX_GAMES = MAX_SEATS,
    MAX_TEAMS = MAX_SEATS,
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    MAX_ROLES = 64,
    MAX_PLAYED_FIGURES = 40,
    MAX_SPECTATORS = 2000,
    MAX_LISTED_SPECTATORS = 64,
    MAX_LISTED_ROOMS = 4096,
    MAX_WAIT_TICKS = 3600 * TICKS_PER_SECOND,
    COMMAND_WINDOW = 16, /* how far a command's number may be ahead of the oldest unanswered */
};

/* Rate limits. A message that message_cost.c does not list costs one point. */
enum {
    POINTS_PER_SECOND = 100,
    POINTS_BURST = 1000,
    /* Clients keep to these, which leaves a margin for messages that the network delivers late. */
    PACED_POINTS_PER_SECOND = 95,
    PACED_POINTS_BURST = 300,
    POINTS_FOR_SCENE = 25,
    POINTS_FOR_CHAT = 20,
    POINTS_FOR_HEAVY_REQUEST = 10,
    POINTS_FOR_MEDIUM_REQUEST = 3,
    UPLOAD_BYTES_PER_POINT = 4096,
};

/* Markers. A subject of 0 is a place, and each kind of scene numbers its other subjects. */
enum {
    MAX_SUBJECT = 255,
    SUBJECT_BOAT = MAX_PLAYED_FIGURES + 1,
    MARKER_REACH = 1000000, /* the limit of each coordinate, in either direction */
};

/* Knocks at a locked room. */
enum { MAX_KNOCKS = 32 }; /* that wait at one room */

/* The `knock` of a `not_joined` whose reason is `room_locked`. */
typedef enum {
    KNOCK_NONE,
    KNOCK_TOLD, /* The owner has been told. */
    KNOCK_KEPT, /* The owner is away, and will be told on returning. */
    KNOCK_NEEDS_PASSWORD
} KnockOutcome;

/* A fleet. */
enum {
    MAX_NODE_ADDRESS = 260, /* HOST:PORT */
    MAX_NODE_URL = 512,
    MAX_LISTED_NODES = 16, /* in `nodes`, with the node that sends it */
};

/* Leaderboards. */
enum {
    LEADERBOARD_PLACES = 100,
    DIGEST_SIZE = 32,
    MAX_QUERIES = 8, /* that one run may have in progress */
};

/* Classes. The limits on pupils, requests to join and assignments are for each class. */
enum {
    MAX_CODE = 24, /* with its hyphens */
    MAX_PUPILS = 400,
    MAX_WAITING_PUPILS = 100,
    MAX_ASSIGNMENTS = 1000,
    MAX_ROUND_SECONDS = 4 * 3600,
    MAX_PATH_TURNS = 400, /* of one pupil in one assignment, that the debrief knows */
    MAX_DEBRIEF_STATES = 3000,
    MAX_DEBRIEF_MOVES = 5000,
};

/* Inputs and snapshots. */
enum {
    MAX_MOVERS = 16,
    MAX_LOOSE_BODIES = 128,
    MAX_POSES = MAX_MOVERS + MAX_LOOSE_BODIES,
    POSES_PER_PART = 32,
    MAX_PARTS = (MAX_POSES + POSES_PER_PART - 1) / POSES_PER_PART,
    TICKS_PER_SNAPSHOT = 2,
    KEPT_SNAPSHOTS = 32,
    MAX_ROWS = 800,
    MAX_OWN_STATE = 200,
    AXIS_STEPS = 100,
    STEPS_PER_DEGREE = 100,
    YAW_STEPS = 360 * STEPS_PER_DEGREE,
    PITCH_STEPS = 90 * STEPS_PER_DEGREE,
    MAX_SENT_INPUTS = 64,
    INPUT_HORIZON = 128,  /* an input for a tick further ahead than this is dropped */
    INPUT_REPEATS = 10,   /* for how many ticks the last input replaces missing ones */
    MAX_JUMP_DELAY = 256, /* a jump that is this many ticks late is dropped */
    MAX_WAITING_JUMPS = 16,
    MAX_SERIAL = 127,
};

typedef enum { MODE_COOP, MODE_RACE } RoomMode;
typedef enum { STATUS_PLAYING, STATUS_PAUSED, STATUS_WON, STATUS_LOST } Status;
typedef enum { CLOCK_NONE, CLOCK_STOPPED, CLOCK_RUNNING, CLOCK_EXPIRED } ClockState;
typedef enum { PART_PLAYER, PART_SPECTATOR, PART_WAITING } Part;
typedef enum { PHASE_GATHERING, PHASE_COUNTDOWN, PHASE_RUNNING, PHASE_FINISHED } RacePhase;
typedef enum { SWITCH_SAME, SWITCH_OFF, SWITCH_ON } SwitchChange;

/* A visitor has given the class's code, and has not yet asked to join. */
typedef enum { CLASS_VISITOR, CLASS_WAITING, CLASS_PUPIL, CLASS_TEACHER } ClassRole;
typedef enum { CODE_CLASS, CODE_PUPIL, CODE_TEACHER } CodeKind;
typedef enum { STAGE_HOMEWORK, STAGE_PLANNED, STAGE_RUNNING, STAGE_OVER } AssignmentStage;
typedef enum { PRESENCE_AWAY, PRESENCE_HERE, PRESENCE_PLAYING } Presence;

typedef enum {
    OUTCOME_NONE, /* the game is not part of this round */
    OUTCOME_RACING,
    OUTCOME_LOST, /* not final: while the race runs, the player can undo or restart */
    OUTCOME_WON,
    OUTCOME_LEFT,
    OUTCOME_UNFINISHED,
} Outcome;

#define DEFAULT_SCENE "priests-and-devils"
#define DEFAULT_ROOM "main"
