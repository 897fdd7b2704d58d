#include "client/ctl/admin/print.h"

#include "common/base/error.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COLUMNS = 16, SHORT_FINGERPRINT = 9, TO_THE_MINUTE = 16 };

typedef struct {
    char text[MAX_SENTENCE + 1];
} Cell;

static Cell cell_of(const cJSON *value) {
    Cell cell = {"-"};
    if (cJSON_IsNumber(value)) snprintf(cell.text, sizeof cell.text, "%.0f", value->valuedouble);
    if (!cJSON_IsString(value)) return cell;
    text_copy(cell.text, sizeof cell.text, value->valuestring);
    if (strcmp(value->string, "fingerprint") == 0) cell.text[SHORT_FINGERPRINT] = 0;
    if (strcmp(value->string, "since") == 0) memcpy(cell.text + TO_THE_MINUTE, "Z", 2);
    return cell;
}

static Cell field(const cJSON *object, const char *key) {
    return cell_of(cJSON_GetObjectItemCaseSensitive(object, key));
}

static double number(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : 0;
}

void print_admin_status(const cJSON *status) {
    unsigned long seconds = (unsigned long)number(status, "uptime"), days = seconds / 86400;
    printf("Version:  %s\nUptime:   ", field(status, "version").text);
    if (days > 0) printf("%lu day%s, ", days, days == 1 ? "" : "s");
    printf("%lu:%02lu:%02lu\n", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    printf("Clients:  %s\nRooms:    %s\n", field(status, "clients").text,
           field(status, "rooms").text);
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(status, "storage_healthy")))
        puts("Storage:  healthy");
    else
        printf("Storage:  failing, as %s\n", field(status, "storage_trouble").text);
    printf("Database: %.1f MB\n", number(status, "database_bytes") / 1e6);
}

static Cell heading_of(const cJSON *value) {
    Cell cell;
    text_copy(cell.text, sizeof cell.text, value->string ? value->string : "");
    for (char *letter = cell.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return cell;
}

static void widen(size_t widths[MAX_COLUMNS], const cJSON *row, Cell (*cell)(const cJSON *)) {
    size_t column = 0;
    for (const cJSON *value = row->child; value && column < MAX_COLUMNS; value = value->next) {
        size_t width = text_length(bytes_of_text(cell(value).text));
        if (width > widths[column]) widths[column] = width;
        column++;
    }
}

static void print_row(const size_t widths[MAX_COLUMNS], const cJSON *row,
                      Cell (*cell)(const cJSON *)) {
    size_t column = 0, gap = 0;
    for (const cJSON *value = row->child; value && column < MAX_COLUMNS; value = value->next) {
        Cell shown = cell(value);
        if (!cJSON_IsBool(value)) {
            printf("%*s%s", (int)gap, "", shown.text);
            gap = widths[column] + 2 - text_length(bytes_of_text(shown.text));
        } else if (cJSON_IsTrue(value) && cell == cell_of) {
            printf("%*s%s", (int)gap, "", value->string);
            gap = 1;
        }
        column++;
    }
    putchar('\n');
}

void print_admin_table(const cJSON *list, const char *if_empty) {
    if (!list->child) {
        puts(if_empty);
        return;
    }
    size_t widths[MAX_COLUMNS] = {0};
    widen(widths, list->child, heading_of);
    for (const cJSON *row = list->child; row; row = row->next) widen(widths, row, cell_of);
    print_row(widths, list->child, heading_of);
    for (const cJSON *row = list->child; row; row = row->next) print_row(widths, row, cell_of);
}

void print_admin_report(const cJSON *result) {
    puts(field(result, "message").text);
    if (cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(result, "stored")))
        puts("The server's storage is failing, so a restart may undo that.");
}
