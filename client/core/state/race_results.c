#include "client/core/state/race_results.h"

#include "client/core/classes/due_date.h"
#include "common/text/csv.h"

bool race_results_next(Bytes *rows, ResultRow *row) {
    Message result, standing;
    if (rows->size == 0 || !message_read(rows, &result) || result.type != MSG_RESULT) return false;
    Bytes frame = result.result.standing;
    if (!message_read(&frame, &standing) || standing.type != MSG_STANDING) return false;
    *row = (ResultRow){.scene = result.result.scene,
                       .name = result.result.name,
                       .id = result.result.id,
                       .room = result.result.room,
                       .round = result.result.round,
                       .serial = result.result.serial,
                       .ended_at = result.result.ended_at,
                       .has_best_cost = result.result.has_best_cost,
                       .best_cost = result.result.best_cost,
                       .standing = standing_from_message(&standing),
                       .bot = result.result.bot};
    return true;
}

bool race_results_add_page(Buffer *rows, Bytes page, uint32_t after, uint32_t next, Error *err) {
    if (next && (next <= after || page.size == 0))
        return error_set(err, REASON_MALFORMED, "The server's pages of results make no sense.");
    if (rows->size + page.size > MAX_RESULT_BYTES)
        return error_set(err, REASON_TOO_LARGE,
                         "These results are over %d MiB. Ask for one room at a time.",
                         MAX_RESULT_BYTES >> 20);
    buffer_append(rows, page);
    return !rows->failed || error_out_of_memory(err);
}

/* Returns UINT64_MAX at the end. */
static uint64_t first_serial(Bytes rows) {
    ResultRow row;
    return race_results_next(&rows, &row) ? row.serial : UINT64_MAX;
}

/* Splits off the rows at the front that have this serial number. */
static Bytes take_round(Bytes *rows, uint64_t serial) {
    Bytes all = *rows;
    for (ResultRow row; first_serial(*rows) == serial;) race_results_next(rows, &row);
    return (Bytes){all.data, all.size - rows->size};
}

void race_results_merge(Buffer *rows, Bytes more) {
    Buffer merged = {.failed = rows->failed};
    for (Bytes own = buffer_bytes(rows);;) {
        uint64_t own_serial = first_serial(own), other_serial = first_serial(more);
        uint64_t serial = own_serial < other_serial ? own_serial : other_serial;
        if (serial == UINT64_MAX) break;
        Bytes first = take_round(&own, serial), second = take_round(&more, serial);
        buffer_append(&merged, first.size > 0 ? first : second);
    }
    buffer_free(rows);
    *rows = merged;
}

bool result_rows_share_round(const ResultRow *a, const ResultRow *b) {
    return a->round == b->round && a->serial == b->serial;
}

static void write_text_cell(const char *text, Buffer *out) {
    if (text[0]) csv_write_text(text, out);
    buffer_append_byte(out, ',');
}

static void write_unless_zero(uint32_t number, Buffer *out) {
    if (number > 0) buffer_printf(out, "%u", number);
    buffer_append_byte(out, ',');
}

static void write_row(const ResultRow *row, void *out) {
    const Standing *standing = &row->standing;
    buffer_printf(out, "%u,", row->round);
    write_text_cell(row->scene, out);
    write_text_cell(row->name, out);
    write_unless_zero(standing->team, out);
    write_unless_zero(standing->place, out);
    buffer_printf(out, "%s,", outcome_name(standing->outcome));
    if (standing->place > 0) buffer_printf(out, "%.2f", (double)standing->ticks / TICKS_PER_SECOND);
    buffer_printf(out, ",%u,%u,%u,%u,%s,%s,", standing->cost, standing->turns, standing->percent,
                  standing->restarts, standing->assisted ? "yes" : "no", row->bot ? "yes" : "no");
    write_text_cell(row->id, out);
    buffer_printf(out, "%s,", date_text(row->ended_at).text);
    if (row->has_best_cost) buffer_printf(out, "%u", row->best_cost);
    buffer_append_byte(out, ',');
    if (row->room[0]) csv_write_text(row->room, out);
    buffer_append_text(out, "\r\n");
}

void race_results_visit(Bytes rows, void (*visit)(const ResultRow *row, void *context),
                        void *context) {
    ResultRow round[MAX_SEATS], row;
    size_t count = 0;
    for (bool has_more = true; has_more;) {
        has_more = race_results_next(&rows, &row);
        if (count > 0 &&
            (!has_more || count == MAX_SEATS || !result_rows_share_round(&row, &round[0]))) {
            for (size_t i = 0; i < count; i++) visit(&round[i], context);
            count = 0;
        }
        if (!has_more) break;
        size_t at = count++;
        for (; at > 0 && standing_is_ahead(&row.standing, &round[at - 1].standing); at--)
            round[at] = round[at - 1];
        round[at] = row;
    }
}

void race_results_write_csv(Bytes rows, Buffer *out) {
    buffer_append_text(out, CSV_START "round,scene,name,team,place,outcome,seconds,cost,moves,"
                                      "percent,restarts,assisted,bot,id,date,best_cost,room\r\n");
    race_results_visit(rows, write_row, out);
}
