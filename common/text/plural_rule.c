#include "common/text/plural_rule.h"

#include "common/base/buffer.h"

#include <string.h>

enum { MAX_DEPTH = 32 };

typedef enum {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    GREATER,
    PLUS,
    MINUS,
    TIMES,
    QUOTIENT,
    REMAINDER
} Operator;

/* A sign comes before any shorter one that it begins with. */
static const struct {
    const char *sign;
    int precedence;
} operators[] = {
    [OR] = {"||", 1},       [AND] = {"&&", 2},      [EQUAL] = {"==", 3}, [UNEQUAL] = {"!=", 3},
    [AT_MOST] = {"<=", 4},  [AT_LEAST] = {">=", 4}, [LESS] = {"<", 4},   [GREATER] = {">", 4},
    [PLUS] = {"+", 5},      [MINUS] = {"-", 5},     [TIMES] = {"*", 6},  [QUOTIENT] = {"/", 6},
    [REMAINDER] = {"%", 6},
};

typedef struct {
    const char *rest;
    uint64_t n;
    bool failed;
} Parser;

static bool take(Parser *parser, const char *sign) {
    parser->rest += strspn(parser->rest, " \t");
    bool is_next = !parser->failed && strncmp(parser->rest, sign, strlen(sign)) == 0;
    if (is_next) parser->rest += strlen(sign);
    return is_next;
}

static uint64_t apply(Operator operation, uint64_t a, uint64_t b) {
    const uint64_t results[] = {
        [OR] = a || b,
        [AND] = a && b,
        [EQUAL] = a == b,
        [UNEQUAL] = a != b,
        [AT_MOST] = a <= b,
        [AT_LEAST] = a >= b,
        [LESS] = (a < b),
        [GREATER] = (a > b),
        [PLUS] = a + b,
        [MINUS] = a - b,
        [TIMES] = a * b,
        [QUOTIENT] = b ? a / b : 0,
        [REMAINDER] = b ? a % b : 0,
    };
    return results[operation];
}

static uint64_t read_conditional(Parser *parser, int depth);

static uint64_t read_operand(Parser *parser, int depth) {
    if (depth > MAX_DEPTH) parser->failed = true;
    if (take(parser, "n")) return parser->n;
    if (take(parser, "!")) return !read_operand(parser, depth + 1);
    uint64_t value = 0;
    if (take(parser, "(")) {
        value = read_conditional(parser, depth + 1);
        if (!take(parser, ")")) parser->failed = true;
        return value;
    }
    size_t digits = strspn(parser->rest, "0123456789");
    if (digits == 0) parser->failed = true;
    for (; digits > 0; digits--) value = 10 * value + (uint64_t)(*parser->rest++ - '0');
    return value;
}

/* This is precedence climbing. It reads the operators that bind more tightly than `precedence`. */
static uint64_t read_binary(Parser *parser, int precedence, int depth) {
    uint64_t value = read_operand(parser, depth);
    for (size_t i = 0; i < COUNT_OF(operators);) {
        if (operators[i].precedence > precedence && take(parser, operators[i].sign)) {
            value = apply((Operator)i, value, read_binary(parser, operators[i].precedence, depth));
            i = 0;
        } else {
            i++;
        }
    }
    return value;
}

static uint64_t read_conditional(Parser *parser, int depth) {
    uint64_t condition = read_binary(parser, 0, depth);
    if (!take(parser, "?")) return condition;
    uint64_t if_true = read_conditional(parser, depth + 1);
    if (!take(parser, ":")) parser->failed = true;
    uint64_t if_false = read_conditional(parser, depth + 1);
    return condition ? if_true : if_false;
}

bool plural_rule_evaluate(const char *expression, uint64_t n, uint64_t *form) {
    Parser parser = {expression, n, false};
    *form = read_conditional(&parser, 0);
    return !parser.failed && (take(&parser, ";") || take(&parser, "\n") || !*parser.rest);
}
