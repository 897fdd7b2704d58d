#include "client/ctl/sim/report.h"

#include "common/json/values.h"
#include "common/json/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HASH_DIGITS = 16 };

const char report_csv_header[] = "tick,hash,status,name,x,y,z,vx,vy,vz\n";

static void write_hash(Game *game, char digits[HASH_DIGITS + 1]) {
    snprintf(digits, HASH_DIGITS + 1, "%016" PRIx64, game_hash(game));
}

/* The kind's own fields, but for any that the line has already. */
static void add_state(const Game *game, cJSON *line) {
    cJSON *state = cJSON_CreateObject();
    game->scene->kind->text->state_to_json(game->scene->spec, game->state, state);
    while (state && state->child) {
        cJSON *field = cJSON_DetachItemViaPointer(state, state->child);
        if (cJSON_HasObjectItem(line, field->string) ||
            !cJSON_AddItemToObject(line, field->string, field))
            cJSON_Delete(field);
    }
    cJSON_Delete(state);
}

void report_as_json(Game *game, uint32_t tick, Buffer *out) {
    char hash[HASH_DIGITS + 1];
    write_hash(game, hash);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", tick);
    cJSON_AddStringToObject(line, "hash", hash);
    cJSON_AddStringToObject(line, "status", status_name(game_status(game)));
    scene_bodies_to_json(game->scene, game->state, NO_SEAT, line);
    add_state(game, line);
    json_write_compact(out, line);
    buffer_append_byte(out, '\n');
    cJSON_Delete(line);
}

static void append_name(const char *name, Buffer *out) {
    bool is_quoted = strpbrk(name, ",;\"") != NULL;
    if (is_quoted) buffer_append_byte(out, '"');
    /* A spreadsheet would run it as a formula. */
    if (strspn(name, "=+-@") > 0) buffer_append_byte(out, '\'');
    for (; *name; name++) {
        if (*name == '"') buffer_append_byte(out, '"');
        buffer_append_byte(out, (uint8_t)*name);
    }
    if (is_quoted) buffer_append_byte(out, '"');
}

static void append_vector(Vec3 vector, Buffer *out) {
    const double parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append_byte(out, ',');
        json_format_real(out, parts[i]);
    }
}

void report_as_csv(Game *game, uint32_t tick, Buffer *out) {
    const Scene *scene = game->scene;
    BodyInfo bodies[MAX_POSES];
    size_t count = scene->kind->bodies ? scene->kind->bodies(scene->spec, game->state, bodies) : 0;
    char hash[HASH_DIGITS + 1];
    write_hash(game, hash);
    const char *status = status_name(game_status(game));
    if (count == 0) buffer_printf(out, "%u,%s,%s,,,,,,,\n", tick, hash, status);
    for (const BodyInfo *body = bodies; body < bodies + count; body++) {
        buffer_printf(out, "%u,%s,%s,", tick, hash, status);
        append_name(body->name, out);
        append_vector(body->position, out);
        append_vector(body->velocity, out);
        buffer_append_byte(out, '\n');
    }
}
