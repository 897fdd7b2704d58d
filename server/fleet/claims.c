#include "server/fleet/claims.h"

#include "server/base/log.h"

#include <stdlib.h>
#include <string.h>

/* ---- The table ---- */

static int compare_ids(ClaimId a, ClaimId b) {
    if (a.kind != b.kind) return a.kind < b.kind ? -1 : 1;
    return (a.subject > b.subject) - (a.subject < b.subject);
}

/* Returns the index at which the claim is, or belongs. */
static size_t find_index(const Fleet *fleet, ClaimId id) {
    size_t low = 0, high = fleet->claims.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_ids(fleet->claims.items[middle]->fence.claim, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Claim *claims_find(const Fleet *fleet, ClaimId id) {
    size_t index = find_index(fleet, id);
    Claim *claim = index < fleet->claims.count ? fleet->claims.items[index] : NULL;
    return claim && claim_ids_equal(claim->fence.claim, id) ? claim : NULL;
}

static void set_state(const Fleet *fleet, Claim *claim, ClaimState state) {
    claim->state = state;
    claim->kept_until_ms = *fleet->now_ms + fleet_answer_lifetime_ms(fleet);
}

/* Returns NULL if memory runs out. */
static Claim *add_claim(Fleet *fleet, Fence fence, ClaimState state) {
    size_t index = find_index(fleet, fence.claim);
    Claim *claim = calloc(1, sizeof *claim);
    if (!claim || !LIST_PUSH(fleet->claims, claim)) {
        free(claim);
        return NULL;
    }
    Claim **items = fleet->claims.items;
    for (size_t i = fleet->claims.count - 1; i > index; i--) items[i] = items[i - 1];
    items[index] = claim;
    claim->fence = fence;
    set_state(fleet, claim, state);
    return claim;
}

static void destroy_claim(Claim *claim) {
    free(claim->owner);
    free(claim);
}

void claims_free(Fleet *fleet) {
    for (size_t i = 0; i < fleet->claims.count; i++) destroy_claim(fleet->claims.items[i]);
    free(fleet->claims.items);
}

bool claims_is_held(const Fleet *fleet, ClaimId id) {
    const Claim *claim = claims_find(fleet, id);
    return claim && claim->state == CLAIM_IS_HELD;
}

Fence claims_fence(const Fleet *fleet, ClaimId id) {
    const Claim *claim = claims_find(fleet, id);
    if (claim && claim->state == CLAIM_IS_HELD) return claim->fence;
    return (Fence){id,
                   .number = claim && claim->state == CLAIM_IS_LOST ? FENCE_LOST : FENCE_UNCHECKED};
}

void claims_mark_lost(Fleet *fleet, ClaimId id) {
    Claim *claim = claims_find(fleet, id);
    if (!claim || claim->state != CLAIM_IS_HELD) return;
    claim->state = CLAIM_IS_LOST;
    claim->kept_until_ms = 0;
    fleet->lost_claims++;
}

RoomBytes claims_address_bytes(const Fleet *fleet, bool is_alone, uint64_t address) {
    const Claim *latest = NULL;
    for (size_t i = 0; i < fleet->claims.count; i++) {
        const Claim *claim = fleet->claims.items[i];
        if (claim->address == address && (claim->fence.claim.kind == CLAIM_ALONE) == is_alone &&
            claim->measured_ms > (latest ? latest->measured_ms : 0))
            latest = claim;
    }
    return latest ? latest->address_bytes : (RoomBytes){0};
}

/* ---- Releasing ---- */

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to ReleaseJob */
    FenceList fences;
} ReleaseJob;

static bool run_release(DbJob *job, Db *db) {
    return db_release_claims(db, &((ReleaseJob *)job)->fences, &job->err);
}

static void finish_release(DbJob *job) {
    free(((ReleaseJob *)job)->fences.items);
    free(job);
}

/* Takes over the list. If this fails in any way, claims_compare tries again. */
static void release(Fleet *fleet, FenceList fences) {
    ReleaseJob *job = fences.count > 0 ? malloc(sizeof *job) : NULL;
    if (!job) {
        free(fences.items);
        return;
    }
    *job = (ReleaseJob){{.run = run_release, .finish = finish_release}, fences};
    db_submit(&fleet->db, &job->job);
}

void claims_sweep(Fleet *fleet) {
    FenceList unused = {0};
    size_t kept = 0;
    for (size_t i = 0; i < fleet->claims.count; i++) {
        Claim *claim = fleet->claims.items[i];
        bool is_needed = claim->state == CLAIM_IS_ASKED || claim->is_used || claim->pins > 0 ||
                         *fleet->now_ms < claim->kept_until_ms;
        claim->is_used = false;
        if (is_needed || (claim->state == CLAIM_IS_HELD && !LIST_PUSH(unused, claim->fence)))
            fleet->claims.items[kept++] = claim;
        else
            destroy_claim(claim);
    }
    fleet->claims.count = kept;
    release(fleet, unused);
}

static int compare_fences(const void *a, const void *b) {
    const Fence *first = a, *second = b;
    int order = compare_ids(first->claim, second->claim);
    return order ? order : (first->number > second->number) - (first->number < second->number);
}

void claims_compare(Fleet *fleet, FenceList *stored) {
    if (stored->count > 0) qsort(stored->items, stored->count, sizeof(Fence), compare_fences);
    for (size_t i = 0; i < fleet->claims.count; i++) {
        const Fence *fence = &fleet->claims.items[i]->fence;
        if (stored->count == 0 ||
            !bsearch(fence, stored->items, stored->count, sizeof(Fence), compare_fences))
            claims_mark_lost(fleet, fence->claim);
    }
    FenceList unknown = {0};
    for (size_t i = 0; i < stored->count; i++)
        if (!claims_is_held(fleet, stored->items[i].claim) && !LIST_PUSH(unknown, stored->items[i]))
            break;
    release(fleet, unknown);
}

/* ---- Taking the claim that a client needs ---- */

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to ClaimJob */
    Fleet *fleet;
    ClaimRequest request;
    bool measures_total;
    RoomBytes total;
} ClaimJob;

static bool run_claim(DbJob *db_job, Db *db) {
    ClaimJob *job = (ClaimJob *)db_job;
    ClaimRequest *request = &job->request;
    if (!db_claim(db, request, &db_job->err)) return false;
    job->measures_total &= request->outcome == CLAIM_TAKEN;
    return !job->measures_total ||
           db_measure_rooms(db, request->id.kind == CLAIM_ALONE, &job->total, &db_job->err);
}

static void hold_requested(Fleet *fleet, Claim *claim, ClaimJob *job) {
    ClaimRequest *request = &job->request;
    claim->fence = request->taken.fences.items[0];
    set_state(fleet, claim, CLAIM_IS_HELD);
    claim->is_name_in_use = request->is_name_in_use;
    claim->address = request->address;
    claim->address_bytes = request->address_bytes;
    claim->measured_ms = request->id.kind == CLAIM_CLASS ? 0 : *fleet->now_ms;
    if (job->measures_total)
        fleet->totals[request->id.kind == CLAIM_ALONE] =
            (RoomTotal){job->total, *fleet->now_ms + fleet_reuse_ms(&job->job)};
    fleet->takeovers += request->was_abandoned;
    if (!fleet->on_claims_taken(fleet->context, &request->taken.contents, NULL))
        claims_mark_lost(fleet, request->id);
}

static void finish_claim(DbJob *db_job) {
    ClaimJob *job = (ClaimJob *)db_job;
    Fleet *fleet = job->fleet;
    ClaimRequest *request = &job->request;
    Claim *claim = claims_find(fleet, request->id);
    set_state(fleet, claim, CLAIM_IS_DELAYED);
    if (!db_job->succeeded) {
        if (fleet->is_reachable)
            log_rate_limited(LOG_WARNING, "a room cannot be claimed, as %s", db_job->err.message);
    } else if (request->outcome == CLAIM_TAKEN) {
        hold_requested(fleet, claim, job);
    } else if (request->outcome == CLAIM_OWNED && (claim->owner = malloc(sizeof *claim->owner))) {
        *claim->owner = request->owner;
        claim->state = CLAIM_IS_ELSEWHERE;
    }
    taken_claims_free(&request->taken);
    free(job);
}

static void ask(Fleet *fleet, const ClaimRequest *request) {
    ClaimJob *job = malloc(sizeof *job);
    if (!job || !add_claim(fleet, (Fence){.claim = request->id}, CLAIM_IS_ASKED)) {
        free(job);
        return;
    }
    const RoomTotal *total = &fleet->totals[request->id.kind == CLAIM_ALONE];
    *job = (ClaimJob){{.run = run_claim, .finish = finish_claim},
                      fleet,
                      *request,
                      .measures_total = request->id.kind != CLAIM_CLASS &&
                                        *fleet->now_ms >= total->fresh_until_ms};
    job->request.node = fleet->node_id;
    db_submit(&fleet->db, &job->job);
}

Placement claims_request(Fleet *fleet, const ClaimRequest *request) {
    if (!fleet_is_on(fleet)) return PLACE_HERE;
    /* After a stall, only the next renewal can say which claims are still this node's. */
    bool has_lease_ended = fleet_lease_has_ended(fleet);
    if (fleet_is_draining(fleet) || (has_lease_ended && fleet->is_reachable)) return PLACE_PENDING;
    Claim *claim = claims_find(fleet, request->id);
    if (claim && claim->state == CLAIM_IS_HELD) {
        set_state(fleet, claim, CLAIM_IS_HELD);
        return PLACE_HERE;
    }
    if (has_lease_ended) return PLACE_UNKNOWN;
    if (!claim) ask(fleet, request);
    return claim && claim->state == CLAIM_IS_ELSEWHERE ? PLACE_ELSEWHERE : PLACE_PENDING;
}

/* ---- Taking rooms that nobody has asked for ---- */

static bool has_fence(const FenceList *fences, ClaimId id) {
    for (size_t i = 0; i < fences->count; i++)
        if (claim_ids_equal(fences->items[i].claim, id)) return true;
    return false;
}

/* A claim that is in the table already is either being asked for, which takes it once more, or is
 * left for claims_compare to release. */
void claims_hold(Fleet *fleet, TakenClaims *taken) {
    FenceList *fences = &taken->fences;
    size_t count = fences->count;
    for (size_t i = count; i-- > 0;)
        if (claims_find(fleet, fences->items[i].claim) ||
            !add_claim(fleet, fences->items[i], CLAIM_IS_HELD))
            LIST_REMOVE(*fences, i);
    if (fences->count == count) return;
    DbContents *contents = &taken->contents;
    contents->damaged_rooms.count = contents->occupied_work.count = 0;
    for (size_t i = contents->rooms.count; i-- > 0;) {
        RoomSummary *summary = &contents->rooms.items[i].summary;
        if (has_fence(fences, room_summary_claim(summary))) continue;
        room_summary_free(summary);
        LIST_REMOVE(contents->rooms, i);
    }
}

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to RoomsJob */
    Fleet *fleet;
    RoomChoice choice;
    RoomsClaimed *then;
    void *context;
    TakenClaims taken;
    size_t chosen;
} RoomsJob;

static bool run_taking_rooms(DbJob *db_job, Db *db) {
    RoomsJob *job = (RoomsJob *)db_job;
    return db_claim_rooms(db, job->fleet->node_id, &job->choice, &job->taken, &job->chosen,
                          &db_job->err);
}

static void finish_taking_rooms(DbJob *db_job) {
    RoomsJob *job = (RoomsJob *)db_job;
    Fleet *fleet = job->fleet;
    const FenceList *fences = &job->taken.fences;
    if (db_job->succeeded) claims_hold(fleet, &job->taken);
    if (db_job->succeeded &&
        !fleet->on_claims_taken(fleet->context, &job->taken.contents, &job->choice))
        for (size_t i = 0; i < fences->count; i++) claims_mark_lost(fleet, fences->items[i].claim);
    if (job->then) job->then(job->context, job->chosen, db_job->succeeded ? NULL : &db_job->err);
    taken_claims_free(&job->taken);
    free(job);
}

bool claims_take_rooms(Fleet *fleet, RoomChoice choice, RoomsClaimed *then, void *context) {
    RoomsJob *job = malloc(sizeof *job);
    if (!job) return false;
    *job = (RoomsJob){{.run = run_taking_rooms, .finish = finish_taking_rooms},
                      fleet,
                      choice,
                      then,
                      .context = context};
    db_submit(&fleet->db, &job->job);
    return true;
}
