#include "client/ctl/load/stats.h"

#include "client/ctl/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double confirmation_ms(const Tally *tally, double share) {
    size_t place = (size_t)ceil(share * (double)tally->confirmations.count) - 1;
    return round(tally->confirmations.items[place] * 1e5) / 100;
}

static void print_as_json(const Tally *tally) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "connected", tally->connected);
    cJSON_AddNumberToObject(result, "snapshots_expected", round(tally->snapshots_expected));
    cJSON_AddNumberToObject(result, "snapshots_received", (double)tally->snapshots_received);
    cJSON_AddNumberToObject(result, "seconds_to_join", round(tally->seconds_to_join * 1e3) / 1e3);
    cJSON_AddNumberToObject(result, "reconnections", (double)tally->reconnections);
    cJSON_AddNumberToObject(result, "commands", (double)tally->confirmations.count);
    cJSON_AddNumberToObject(result, "refused", (double)tally->refused);
    cJSON_AddNumberToObject(result, "wins", (double)tally->wins);
    if (tally->confirmations.count > 0) {
        cJSON *times = cJSON_AddObjectToObject(result, "confirmation_ms");
        cJSON_AddNumberToObject(times, "median", confirmation_ms(tally, 0.5));
        cJSON_AddNumberToObject(times, "p99", confirmation_ms(tally, 0.99));
        cJSON_AddNumberToObject(times, "longest", confirmation_ms(tally, 1));
    }
    print_json(result);
}

static void print_as_words(const Tally *tally) {
    printf("Connected: %u, in %.2f s. Connections lost on the way: %" PRIu64 ".\n",
           tally->connected, tally->seconds_to_join, tally->reconnections);
    if (tally->snapshots_expected > 0)
        printf("Snapshots: %" PRIu64 " of %.0f (%.1f%%).\n", tally->snapshots_received,
               tally->snapshots_expected,
               100 * (double)tally->snapshots_received / tally->snapshots_expected);
    if (tally->confirmations.count > 0)
        printf("Commands: %zu, half answered within %.1f ms and 99%% within %.1f ms. Refused: "
               "%" PRIu64 ". Games won: %" PRIu64 ".\n",
               tally->confirmations.count, confirmation_ms(tally, 0.5),
               confirmation_ms(tally, 0.99), tally->refused, tally->wins);
}

void tally_print(Tally *tally, bool as_json) {
    if (tally->confirmations.count > 0)
        qsort(tally->confirmations.items, tally->confirmations.count, sizeof(double), compare);
    (as_json ? print_as_json : print_as_words)(tally);
}

void tally_free(Tally *tally) {
    free(tally->confirmations.items);
    *tally = (Tally){0};
}
