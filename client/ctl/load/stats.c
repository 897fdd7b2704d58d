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

static double latency_ms(const LoadStats *stats, double fraction) {
    size_t rank = (size_t)ceil(fraction * (double)stats->latencies.count) - 1;
    return round(stats->latencies.items[rank] * 1e5) / 100;
}

static void print_as_json(const LoadStats *stats) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "connected", stats->connected);
    cJSON_AddNumberToObject(result, "snapshots_expected", round(stats->snapshots_expected));
    cJSON_AddNumberToObject(result, "snapshots_received", (double)stats->snapshots_received);
    cJSON_AddNumberToObject(result, "seconds_to_join", round(stats->seconds_to_join * 1e3) / 1e3);
    cJSON_AddNumberToObject(result, "reconnections", (double)stats->reconnections);
    cJSON_AddNumberToObject(result, "commands", (double)stats->latencies.count);
    cJSON_AddNumberToObject(result, "refused", (double)stats->refused);
    cJSON_AddNumberToObject(result, "wins", (double)stats->wins);
    if (stats->latencies.count > 0) {
        cJSON *times = cJSON_AddObjectToObject(result, "confirmation_ms");
        cJSON_AddNumberToObject(times, "median", latency_ms(stats, 0.5));
        cJSON_AddNumberToObject(times, "p99", latency_ms(stats, 0.99));
        cJSON_AddNumberToObject(times, "longest", latency_ms(stats, 1));
    }
    print_json(result);
}

static void print_as_text(const LoadStats *stats) {
    printf("Connected: %u, in %.2f s. Connections lost on the way: %" PRIu64 ".\n",
           stats->connected, stats->seconds_to_join, stats->reconnections);
    if (stats->snapshots_expected > 0)
        printf("Snapshots: %" PRIu64 " of %.0f (%.1f%%).\n", stats->snapshots_received,
               stats->snapshots_expected,
               100 * (double)stats->snapshots_received / stats->snapshots_expected);
    if (stats->latencies.count > 0)
        printf("Commands: %zu, half answered within %.1f ms and 99%% within %.1f ms. Refused: "
               "%" PRIu64 ". Games won: %" PRIu64 ".\n",
               stats->latencies.count, latency_ms(stats, 0.5), latency_ms(stats, 0.99),
               stats->refused, stats->wins);
}

void load_stats_print(LoadStats *stats, bool as_json) {
    if (stats->latencies.count > 0)
        qsort(stats->latencies.items, stats->latencies.count, sizeof(double), compare);
    (as_json ? print_as_json : print_as_text)(stats);
}

void load_stats_free(LoadStats *stats) {
    free(stats->latencies.items);
    *stats = (LoadStats){0};
}
