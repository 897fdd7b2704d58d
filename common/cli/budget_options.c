#include "common/cli/budget_options.h"

int budget_options_read(const Usage *usage, const Arguments *arguments, SearchWork *limits) {
    uint64_t *const fields[] = {&limits->states, &limits->loads, &limits->bytes};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        size_t row = usage->option_count - COUNT_OF(fields) + i;
        if (!arguments->values[row]) continue;
        uint32_t limit;
        if (!parse_uint(arguments->values[row], 1, UINT32_MAX, &limit))
            return cli_usage_error(usage->program, "--%s must be a whole number from 1 to %u.",
                                   usage->options[row].name, UINT32_MAX);
        *fields[i] = limit;
    }
    return KEEP_RUNNING;
}

int budget_options_report(const char *program, const Error *err) {
    const char *advice = " The flags --max-states, --max-loads and --max-bytes raise the limits.";
    return cli_error(program, "%s%s (%s)", err->message,
                     error_is(err, REASON_TOO_HARD) ? advice : "", err->reason);
}
