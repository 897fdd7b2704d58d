#include "server/lobby/class_games.h"

#include "server/base/log.h"
#include "server/classes/classroom.h"
#include "server/classes/quotas.h"
#include "server/lobby/quotas.h"
#include "server/lobby/sessions.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/lifecycle.h"
#include "server/room/members/members.h"
#include "server/room/persist/marks.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>

static Room *find_game(const Server *server, WorkId id) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room->saved.work && work_ids_equal(work_id(room->saved.work), id)) return room;
    }
    return NULL;
}

static ClassGameLoad *find_load(const Server *server, WorkId id) {
    for (size_t i = 0; i < server->class_loads.count; i++)
        if (work_ids_equal(server->class_loads.items[i].id, id))
            return &server->class_loads.items[i];
    return NULL;
}

static void forget_load(Server *server, const ClassGameLoad *load) {
    LIST_REMOVE(server->class_loads, (size_t)(load - server->class_loads.items));
}

void class_games_sweep(Server *server) {
    for (size_t i = server->class_loads.count; i-- > 0;)
        if (server->class_loads.items[i].err.reason[0]) LIST_REMOVE(server->class_loads, i);
}

/* ---- Loading ---- */

typedef struct {
    Server *server;
    WorkId id;
    uint64_t class_address;
    RoomLoad load;
    bool is_damaged;
    Scene *new_scene; /* If there is no game to go on with, a new one starts with this. */
} GameRequest;

static void free_request(void *data) {
    GameRequest *request = data;
    room_load_free(&request->load);
    scene_release(request->new_scene);
}

static bool read_game(ClassJob *job, Db *db) {
    GameRequest *request = job->data;
    return class_quotas_check_play(job, db, request->class_address) &&
           db_read_class_game(db, request->id, &request->load, &request->is_damaged, &job->err);
}

static bool decode_game(ClassJob *job) {
    GameRequest *request = job->data;
    RoomLoad *load = &request->load;
    if (load->stored.image.size > 0) {
        room_load_decode(load);
        return load->status == LOAD_SUCCEEDED ||
               error_set(&job->err, REASON_STORAGE, "the stored game cannot be read");
    }
    ErrorList errors = {0};
    request->new_scene = scene_parse(buffer_bytes(&load->scene_file), SCENE_FROM_AUTHOR, &errors);
    buffer_free(&errors.lines);
    WorkId id = request->id;
    Work first = {id.class_id, .history.effort = {.pupil = id.pupil, .assignment = id.assignment}};
    return (request->new_scene &&
            (load->stored.work.size > 0 || work_write(&first, &load->stored.work))) ||
           error_out_of_memory(&job->err);
}

static void start_decoding(ClassJob *job) {
    class_job_on_pool(job, decode_game, class_job_finish);
}

static Room *create_game(Server *server, GameRequest *request) {
    Scene *scene = request->new_scene;
    Scene *equal =
        server_find_equal_scene(server, buffer_bytes(&scene->canonical), scene->revision);
    Room *room = room_create_for_work(&request->load, equal ? equal : scene, server->services);
    if (room && LIST_PUSH(server->rooms, room)) {
        room->emptied_ms = server->now_ms;
        marks_update(room);
        return room;
    }
    if (room) room_destroy(room);
    return NULL;
}

static void finish_loading(ClassJob *job) {
    GameRequest *request = job->data;
    Server *server = request->server;
    ClassGameLoad *pending = find_load(server, request->id);
    if (request->is_damaged)
        log_line(LOG_ERROR,
                 "an unfinished game of a class is damaged, and starts again; its mark is sound");
    if (job->err.reason[0]) {
        pending->err = job->err;
        return;
    }
    Room *room = request->new_scene ? create_game(server, request)
                                    : stored_rooms_adopt(server, &request->load);
    if (!room) {
        error_out_of_memory(&pending->err);
        return;
    }
    forget_load(server, pending);
    server_recover_loaded_members(server, room);
}

static void start_loading(Server *server, const Session *session, WorkId id) {
    ClassJob *job = class_job_create(&server->classes, NULL);
    if (!job) return;
    if (!class_job_allocate(job, sizeof(GameRequest), free_request) ||
        !LIST_PUSH(server->class_loads, (ClassGameLoad){.id = id})) {
        class_job_finish(job);
        return;
    }
    *(GameRequest *)job->data =
        (GameRequest){server, id, .class_address = session->attendance.classroom->saved.address};
    job->on_finish = finish_loading;
    class_job_on_database(job, read_game, start_decoding);
}

bool class_games_prepare_join(Server *server, const Session *session, const Message *join) {
    WorkId id;
    Error err;
    if (!classroom_check_game(session, join->join.pupil, join->join.assignment, &id, &err) ||
        find_game(server, id))
        return true;
    if (!find_load(server, id) && quotas_check_class_games(server, &err))
        start_loading(server, session, id);
    const ClassGameLoad *load = find_load(server, id);
    return !load || load->err.reason[0];
}

/* ---- Joining ---- */

static bool error_not_loaded(Server *server, WorkId id, Error *err) {
    const ClassGameLoad *load = find_load(server, id);
    if (!load || !load->err.reason[0])
        return quotas_check_class_games(server, err) && error_out_of_memory(err);
    *err = load->err;
    forget_load(server, load);
    return false;
}

/* A pupil's newest device takes their game, but one that only reconnects does not take it back. */
static bool take_seat(const Server *server, Room *room, const Session *session, bool is_rejoin,
                      Error *err) {
    error_set(err, REASON_REPLACED, "You have opened this game on another device.");
    for (size_t i = room->members.count; i-- > 0;) {
        Member *other = room->members.items[i];
        if (other->session == session || other->part == PART_SPECTATOR) continue;
        if (!other->away && is_rejoin) return false;
        members_remove(other, err, server->now_ms);
    }
    return true;
}

/* The database keeps no won game that has been left, so one that is still in memory is over too. */
static bool replace_won_game(Room *room, bool is_playing_anew, Error *err) {
    bool was_left = room->members.count == 0 && room->saved.members.count == 0;
    if (game_status(&room_game(room, 0)->game) != STATUS_WON || !(was_left || is_playing_anew))
        return true;
    if (!games_restart(room)) return error_out_of_memory(err);
    members_assign_seats(room);
    notify_games_changed(room);
    return true;
}

Room *class_games_open(Server *server, Session *session, const Message *join, bool *spectates,
                       Error *err) {
    WorkId id;
    if (!classroom_check_game(session, join->join.pupil, join->join.assignment, &id, err))
        return NULL;
    Room *room = find_game(server, id);
    if (!room) {
        error_not_loaded(server, id, err);
        return NULL;
    }
    *spectates = id.pupil != session->attendance.pupil;
    /* A held place may be from a login as somebody else. */
    if (session->member && session->member->room == room &&
        (session->member->part == PART_SPECTATOR) != *spectates)
        members_leave(session->member, server->now_ms);
    bool is_playing_anew = !*spectates && !join->join.rejoin;
    if ((!*spectates && !take_seat(server, room, session, join->join.rejoin, err)) ||
        !replace_won_game(room, is_playing_anew, err))
        return NULL;
    marks_update(room);
    marks_set_rules(room, classroom_rules(session->attendance.classroom, id.assignment));
    return room;
}
