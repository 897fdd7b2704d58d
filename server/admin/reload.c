#include "server/admin/reload.h"

#include "common/cli/options.h"
#include "server/admin/people.h"
#include "server/classes/classroom.h"
#include "server/fleet/claims.h"
#include "server/lobby/hosts.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to Reload */
    Server *server;
    Change change;
    PublicKey key;
    uint32_t class_id;
    BanList bans;
    HostList hosts;
    PendingKickList kicks;
    SavedClass saved_class;
} Reload;

static bool covers(const Reload *reload, const char *subject) {
    return !reload->change.subject[0] || strcmp(reload->change.subject, subject) == 0;
}

/* ---- Bans and mutes ---- */

static BanKind ban_kind(const Reload *reload) {
    return reload->change.kind == CHANGE_BAN ? BAN_LOGIN : BAN_CHAT;
}

static bool read_bans(Reload *reload, Db *db, Error *err) {
    return db_read_bans(db, ban_kind(reload), reload->change.subject, &reload->bans, err);
}

static bool apply_bans(Reload *reload) {
    BanList *all = &reload->server->bans;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind != ban_kind(reload) || !covers(reload, all->items[i].subject))
            all->items[kept++] = all->items[i];
    all->count = kept;
    for (size_t i = 0; i < reload->bans.count; i++)
        if (!LIST_PUSH(*all, reload->bans.items[i])) return false;
    people_enforce(reload->server, ban_kind(reload), reload->change.subject);
    return true;
}

/* ---- Hosts ---- */

static bool read_hosts(Reload *reload, Db *db, Error *err) {
    return db_read_hosts(db, reload->change.subject, &reload->hosts, err);
}

static bool apply_hosts(Reload *reload) {
    Server *server = reload->server;
    for (size_t i = server->hosts.count; i-- > 0;) {
        Host host = server->hosts.items[i];
        if (covers(reload, host.fingerprint.text) && !hosts_find(&reload->hosts, &host.fingerprint))
            hosts_remove(server, &host);
    }
    for (size_t i = 0; i < reload->hosts.count; i++) {
        const Host *host = &reload->hosts.items[i],
                   *known = hosts_find(&server->hosts, &host->fingerprint);
        bool is_same = known && known->is_teacher == host->is_teacher &&
                       strcmp(known->name, host->name) == 0 &&
                       strcmp(known->since, host->since) == 0;
        if (!is_same && !hosts_add(server, host)) return false;
    }
    return true;
}

/* ---- Pending kicks ---- */

static const PublicKey *kicked_key(const Reload *reload) {
    return reload->change.subject[0] ? &reload->key : NULL;
}

static bool read_kicks(Reload *reload, Db *db, Error *err) {
    const char *hex = reload->change.subject;
    sodium_hex2bin(reload->key.bytes, KEY_SIZE, hex, strlen(hex), NULL, NULL, NULL);
    return db_read_pending_kicks(db, kicked_key(reload), &reload->kicks, err);
}

/* A kicked client may have come here before the news of its kick did. */
static bool apply_kicks(Reload *reload) {
    Server *server = reload->server;
    if (!pending_kicks_replace(&server->pending_kicks, kicked_key(reload), &reload->kicks))
        return false;
    for (size_t i = 0; i < reload->kicks.count; i++) {
        const PendingKick *kick = &reload->kicks.items[i];
        for (Session *session = NULL;
             (session = server_next_session(server, key_bytes(&kick->key), session));)
            if (!kick->room && session->client_instance == kick->client_instance)
                session_kick(server, session, &kick->err);
    }
    return true;
}

/* ---- Classes ---- */

static bool read_class(Reload *reload, Db *db, Error *err) {
    return db_read_class(db, reload->class_id, &reload->saved_class, err);
}

static bool apply_class(Reload *reload) {
    ClassService *classes = &reload->server->classes;
    if (reload->saved_class.id) return classroom_update(classes, &reload->saved_class) != NULL;
    classroom_close(classes, reload->class_id);
    return true;
}

/* ---- The job ---- */

static const struct {
    bool (*read)(Reload *reload, Db *db, Error *err);
    bool (*apply)(Reload *reload); /* Returns false if memory runs out. */
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_BAN] = {read_bans, apply_bans},     [CHANGE_MUTE] = {read_bans, apply_bans},
    [CHANGE_HOST] = {read_hosts, apply_hosts},  [CHANGE_KICKS] = {read_kicks, apply_kicks},
    [CHANGE_CLASS] = {read_class, apply_class},
};

static bool run_reload(DbJob *job, Db *db) {
    Reload *reload = (Reload *)job;
    return kinds[reload->change.kind].read(reload, db, &job->err);
}

static void finish_reload(DbJob *job) {
    Reload *reload = (Reload *)job;
    if (!job->succeeded || !kinds[reload->change.kind].apply(reload))
        fleet_messages_repeat(&reload->server->messages, reload->change.kind,
                              reload->server->now_ms);
    free(reload->bans.items);
    free(reload->hosts.items);
    free(reload->kicks.items);
    saved_class_free(&reload->saved_class);
    free(reload);
}

static void submit(Server *server, const Change *change, uint32_t class_id) {
    Reload *reload = malloc(sizeof *reload);
    if (!reload) {
        fleet_messages_repeat(&server->messages, change->kind, server->now_ms);
        return;
    }
    *reload = (Reload){
        {.run = run_reload, .finish = finish_reload}, server, *change, .class_id = class_id};
    db_submit(server->db, &reload->job);
}

void reload_begin(Server *server, const Change *change) {
    uint32_t id;
    if (change->kind != CHANGE_CLASS) {
        submit(server, change, 0);
    } else if (parse_uint(change->subject, 1, UINT32_MAX, &id)) {
        if (claims_is_held(&server->fleet, (ClaimId){CLAIM_CLASS, id})) submit(server, change, id);
    } else {
        for (size_t i = 0; i < server->classes.classrooms.count; i++)
            submit(server, change, server->classes.classrooms.items[i]->saved.id);
    }
}
