#include "client/window/views/crossing/figure/sum_label.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static SumLabel label_in(const Sum *sum, uint32_t role) {
    static const char *const signs[BOUND_COUNT] = {"≤", "≥", "≠"};
    SumLabel label = {0};
    int32_t amount = sum->amounts[role];
    if (amount != 0) {
        snprintf(label.text, sizeof label.text, "%s%d", amount < 0 ? "−" : "", abs(amount));
        return label;
    }
    for (BoundKind bound = 0; bound < BOUND_COUNT && sum->when == role_bit(role); bound++) {
        if (!sum->has_bound[bound]) continue;
        if (label.text[0]) return (SumLabel){0};
        snprintf(label.text, sizeof label.text, "%s%d", signs[bound], sum->bounds[bound]);
    }
    return label;
}

bool sum_counts_heads(const Sum *sum) {
    for (uint32_t role = 0; role < MAX_ROLES; role++)
        if (abs(sum->amounts[role]) > 1) return false;
    return true;
}

SumLabel sum_label(const CrossingSpec *puzzle, uint32_t role) {
    SumLabel found = {0};
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++) {
        if (sum_counts_heads(&rule->sum)) continue;
        SumLabel label = label_in(&rule->sum, role);
        if (!label.text[0]) continue;
        if (found.text[0] && strcmp(found.text, label.text) != 0) return (SumLabel){0};
        found = label;
    }
    const char *digits = found.text + strcspn(found.text, "0123456789");
    return strcmp(digits, puzzle->roles[role].looks.badge) == 0 ? (SumLabel){0} : found;
}

bool cast_has_sum_labels(const CrossingSpec *puzzle) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (sum_label(puzzle, role).text[0]) return true;
    return false;
}
