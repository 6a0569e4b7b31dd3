/* Dijkstra's shunting yard, whose stacks bound the depth of a formula. */
#include "traces/language/formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "traces/language/words.h"

#define DIGITS "0123456789"

/* X(id, spelling, precedence, operands, value in terms of x[]). Longer spellings come first. */
#define INFIX_OPERATORS(X)                     \
    X(OR, "||", 1, 2, x[0] != 0 || x[1] != 0)  \
    X(AND, "&&", 2, 2, x[0] != 0 && x[1] != 0) \
    X(EQUAL, "==", 3, 2, x[0] == x[1])         \
    X(UNEQUAL, "!=", 3, 2, x[0] != x[1])       \
    X(AT_MOST, "<=", 4, 2, x[0] <= x[1])       \
    X(AT_LEAST, ">=", 4, 2, x[0] >= x[1])      \
    X(LESS, "<", 4, 2, x[0] < x[1])            \
    X(MORE, ">", 4, 2, x[0] > x[1])            \
    X(ADD, "+", 5, 2, x[0] + x[1])             \
    X(SUBTRACT, "-", 5, 2, x[0] - x[1])        \
    X(MULTIPLY, "*", 6, 2, x[0] * x[1])        \
    X(DIVIDE, "/", 6, 2, x[0] / x[1])          \
    X(MODULO, "%", 6, 2, x[0] - x[1] * floor(x[0] / x[1]))

/* A precedence of 0 marks an open bracket. */
#define PREFIX_OPERATORS(X)                  \
    X(NEGATE, "-", 7, 1, -x[0])              \
    X(KEEP, "+", 7, 1, x[0])                 \
    X(NOT, "!", 7, 1, x[0] == 0)             \
    X(GROUP, "(", 0, 1, x[0])                \
    X(FLOOR, "floor(", 0, 1, floor(x[0]))    \
    X(CEIL, "ceil(", 0, 1, ceil(x[0]))       \
    X(ROUND, "round(", 0, 1, round(x[0]))    \
    X(ABS, "abs(", 0, 1, fabs(x[0]))         \
    X(SQRT, "sqrt(", 0, 1, sqrt(x[0]))       \
    X(SIN, "sin(", 0, 1, sin(x[0]))          \
    X(COS, "cos(", 0, 1, cos(x[0]))          \
    X(LEAST, "min(", 0, 2, fmin(x[0], x[1])) \
    X(MOST, "max(", 0, 2, fmax(x[0], x[1]))  \
    X(RGB, "rgb(", 0, 3, opaque_color(x))

typedef enum Operation {
#define X(id, ...) OPERATION_##id,
    INFIX_OPERATORS(X)
    PREFIX_OPERATORS(X)
#undef X
        OPERATION_COUNT
} Operation;

static const struct {
    const char *spelling;
    int precedence;
    size_t operands;
} operators[OPERATION_COUNT] = {
#define X(id, spelling, precedence, operands, value) {spelling, precedence, operands},
    INFIX_OPERATORS(X) PREFIX_OPERATORS(X)
#undef X
};

enum {
    MAX_DEPTH = 32
};

typedef struct Pending {
    Operation operation;
    size_t first_operand;
} Pending;

typedef struct Evaluator {
    const char *next;
    Scope *scope;
    Error *error;
    double values[MAX_DEPTH];
    Pending pending[MAX_DEPTH];
    size_t value_count, pending_count, open_count;
} Evaluator;

static double opaque_color(const double *channels)
{
    double color = 255;
    for (size_t i = 0; i < 3; i++) {
        color = color * 256 + fmin(fmax(floor(channels[i]), 0), 255);
    }
    return color;
}

static double apply(Operation operation, const double *x)
{
    switch (operation) {
#define X(id, spelling, precedence, operands, value) \
    case OPERATION_##id:                             \
        return (double)(value);
        /* NOLINTNEXTLINE(bugprone-branch-clone): a plus sign and brackets both change nothing */
        INFIX_OPERATORS(X)
        PREFIX_OPERATORS(X)
#undef X
    default:
        return 0;
    }
}

/* As in C, a guard such as `n != 0 &&` suppresses errors in what follows it. */
static bool is_short_circuited(const Evaluator *eval)
{
    for (size_t i = 0; i < eval->pending_count; i++) {
        const Pending *pending = &eval->pending[i];
        if ((pending->operation == OPERATION_AND && eval->values[pending->first_operand] == 0) ||
            (pending->operation == OPERATION_OR && eval->values[pending->first_operand] != 0)) {
            return true;
        }
    }
    return false;
}

static bool reduce(Evaluator *eval)
{
    const Pending top = eval->pending[--eval->pending_count];
    const size_t operands = operators[top.operation].operands;
    if (eval->value_count - top.first_operand != operands) {
        return FAIL(eval->error, "%s) takes %zu value%s", operators[top.operation].spelling,
                    operands, operands > 1 ? "s" : "");
    }
    double *first = &eval->values[top.first_operand];
    *first = apply(top.operation, first);
    eval->value_count = top.first_operand + 1;
    return isfinite(*first) || eval->scope->varies || is_short_circuited(eval) ||
           FAIL(eval->error, "the formula has no finite value; does it divide by 0, or take the "
                             "root of a negative number?");
}

static bool reduce_down_to(Evaluator *eval, int precedence)
{
    bool valid = true;
    while (valid && eval->pending_count > 0 &&
           operators[eval->pending[eval->pending_count - 1].operation].precedence >= precedence) {
        valid = reduce(eval);
    }
    return valid;
}

/* OPERATION_COUNT if none of those from `first` and before `end` comes next. */
static Operation take_operator(Evaluator *eval, Operation first, Operation end)
{
    for (Operation operation = first; operation < end; operation++) {
        const char *spelling = operators[operation].spelling;
        if (tolower((unsigned char)*eval->next) == *spelling &&
            strncasecmp(eval->next, spelling, strlen(spelling)) == 0) {
            eval->next = skip_blanks(eval->next + strlen(spelling));
            return operation;
        }
    }
    return OPERATION_COUNT;
}

static bool has_room(const Evaluator *eval)
{
    return MAX(eval->pending_count, eval->value_count) < MAX_DEPTH ||
           FAIL(eval->error, "the formula is too deep; split it with `let`");
}

static bool push(Evaluator *eval, Operation operation, size_t first_operand)
{
    if (!has_room(eval)) {
        return false;
    }
    eval->pending[eval->pending_count++] = (Pending){operation, first_operand};
    eval->open_count += operators[operation].precedence == 0;
    return true;
}

static bool take_number(Evaluator *eval, double *value)
{
    const char *text = eval->next;
    if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x' &&
        isxdigit((unsigned char)text[2])) {
        char *end = NULL;
        *value = (double)strtoull(text, &end, 16);
        eval->next = end;
        return true;
    }
    char digits[40] = "";
    size_t length = strspn(text, DIGITS ".");
    if (tolower((unsigned char)text[length]) == 'e') {
        const size_t sign_length = text[length + 1] == '-' || text[length + 1] == '+';
        const size_t exponent_length = strspn(text + length + 1 + sign_length, DIGITS);
        length += exponent_length > 0 ? 1 + sign_length + exponent_length : 0;
    }
    text_append(digits, sizeof digits, "%.*s", (int)MIN(length, sizeof digits), text);
    eval->next += length;
    return (length < sizeof digits && text_to_number(digits, value)) ||
           FAIL(eval->error, "\"%s\" is not a number", digits);
}

static bool fail_no_function(const Name *name, Error *error)
{
    char typed[sizeof name->text + 1] = "";
    text_append(typed, sizeof typed, "%s(", name->text);
    Suggestion suggestion = {.typed = typed};
    for (Operation operation = OPERATION_FLOOR; operation < OPERATION_COUNT; operation++) {
        suggestion_offer(&suggestion, operators[operation].spelling);
    }
    return suggestion.best && suggestion.best_distance <= strlen(name->text) / 2
               ? FAIL(error, "there is no function \"%s\"; did you mean %s)?", name->text,
                      suggestion.best)
               : FAIL(error, "there is no function \"%s\"; there are " FORMULA_FUNCTIONS,
                      name->text);
}

size_t formula_name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static bool take_variable(Evaluator *eval, double *value)
{
    const size_t length = formula_name_length(eval->next);
    if (length == 0) {
        return *eval->next ? FAIL(eval->error, "a number is missing before \"%.20s\"", eval->next)
                           : FAIL(eval->error, "a number is missing");
    }
    Name name;
    name_from(eval->next, length, &name);
    eval->next += length;
    return *eval->next == '(' ? fail_no_function(&name, eval->error)
                              : scope_variable(eval->scope, &name, value, eval->error);
}

static bool take_operand(Evaluator *eval)
{
    eval->next = skip_blanks(eval->next);
    for (Operation prefix;
         (prefix = take_operator(eval, OPERATION_NEGATE, OPERATION_COUNT)) != OPERATION_COUNT;) {
        if (!push(eval, prefix, eval->value_count)) {
            return false;
        }
    }
    if (!has_room(eval)) {
        return false;
    }
    double *value = &eval->values[eval->value_count++];
    const bool is_number = isdigit((unsigned char)*eval->next) || *eval->next == '.';
    return is_number ? take_number(eval, value) : take_variable(eval, value);
}

static bool close_brackets(Evaluator *eval)
{
    bool valid = true;
    for (eval->next = skip_blanks(eval->next); valid && *eval->next == ')' && eval->open_count > 0;
         eval->next = skip_blanks(eval->next + 1)) {
        eval->open_count--;
        valid = reduce_down_to(eval, 1) && reduce(eval);
    }
    return valid;
}

/* Takes the infix operator or the comma between two operands, if there is one. */
static bool take_infix(Evaluator *eval, bool *goes_on)
{
    *goes_on = true;
    if (*eval->next == ',' && eval->open_count > 0) {
        eval->next++;
        return reduce_down_to(eval, 1);
    }
    const Operation infix = take_operator(eval, 0, OPERATION_NEGATE);
    *goes_on = infix != OPERATION_COUNT;
    return !*goes_on || (reduce_down_to(eval, operators[infix].precedence) &&
                         push(eval, infix, eval->value_count - 1));
}

bool formula_read(const char **text, Scope *scope, double *result, Error *error)
{
    Evaluator eval = {.next = *text, .scope = scope, .error = error};
    scope->varies = false;
    for (bool goes_on = true; goes_on;) {
        if (!take_operand(&eval) || !close_brackets(&eval) || !take_infix(&eval, &goes_on)) {
            return false;
        }
    }
    if (eval.open_count > 0) {
        return FAIL(error, "expected an operator or ) before \"%.20s\"", eval.next);
    }
    if (!reduce_down_to(&eval, 1)) {
        return false;
    }
    *text = eval.next;
    *result = scope->varies ? 1 : eval.values[0];
    return true;
}

bool formula_value(const char *text, Scope *scope, double *result, Error *error)
{
    return formula_read(&text, scope, result, error) &&
           (!*text || FAIL(error, "unexpected \"%.20s\" after the number", text));
}

const char *formula_fill_in(const char *text, Scope *scope, Error *error)
{
    TextBuffer *filled = &scope->text;
    bool varies = false;
    scope->varies = false;
    if (!strchr(text, '{')) {
        return text;
    }
    filled->length_bytes = 0;
    for (const char *brace; (brace = strchr(text, '{')); text++) {
        const bool is_doubled = brace[1] == '{';
        double value = 0;
        text_buffer_add(filled, text, (size_t)(brace - text) + is_doubled);
        text = brace + 1;
        if (is_doubled) {
            continue;
        }
        if (!formula_read(&text, scope, &value, error) ||
            !(*text == '}' || FAIL(error, "a formula ends with }; for a brace itself, write {{"))) {
            return NULL;
        }
        varies |= scope->varies;
        text_buffer_print(
            filled, "%s",
            text_from_number(fabs(value) < 1e9 ? round(value * 1e3) / 1e3 + 0.0 : value).text);
    }
    text_buffer_add(filled, text, strlen(text));
    scope->varies = varies;
    if (filled->failed) {
        error_set(error, NO_MEMORY_TEXT);
    }
    return filled->failed ? NULL : filled->text;
}
