/* The kinds of value that are words: choices, text, and the names that a scenario gives. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "sim/pixel_format.h"
#include "traces/language/formula.h"
#include "traces/language/words.h"
#include "traces/language/writing.h"

const char *choice_name(const Choice *choices, uint32_t value)
{
    while (choices->name && choices->value != value) {
        choices++;
    }
    return choices->name;
}

static bool choose(const Choice *choices, const char *text, uint32_t *value, Error *error)
{
    Suggestion suggestion = {.typed = text};
    char names[512] = "";
    for (const Choice *choice = choices; choice->name; choice++) {
        if (strcasecmp(text, choice->name) == 0) {
            *value = choice->value;
            return true;
        }
    }
    for (const Choice *choice = choices; choice->name; choice++) {
        suggestion_offer(&suggestion, choice->name);
        text_append(names, sizeof names, "%s%s",
                    !*names          ? ""
                    : choice[1].name ? ", "
                                     : " or ",
                    choice->name);
    }
    if (suggestion.best && strlen(text) > 3) {
        return strlen(names) < 80 ? FAIL(error, "give %s; did you mean %s?", names, suggestion.best)
                                  : FAIL(error, "did you mean %s?", suggestion.best);
    }
    return FAIL(error, "give %s", names);
}

static bool parse_choice(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    (void)scope;
    return choose(parameter->choices, text, value, error);
}

static bool parse_flag(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    static const Choice words[] = {{"on", 1},    {"off", 0}, {"yes", 1}, {"no", 0}, {"true", 1},
                                   {"false", 0}, {"1", 1},   {"0", 0},   {0}};
    uint32_t chosen = 0;
    (void)parameter, (void)scope;
    const bool valid = choose(words, text, &chosen, error) || FAIL(error, "give on or off");
    *(bool *)value = chosen;
    return valid;
}

static bool parse_code(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    *(uint32_t *)value = 0;
    for (bool more = true; more; text++) {
        char part[64] = "";
        uint32_t bits = 0;
        text = skip_blanks(text);
        text_append(part, sizeof part, "%.*s", (int)MIN(strcspn(text, " |"), sizeof part), text);
        if (!(isdigit((unsigned char)*part)
                  ? type_count.parse(&(Parameter){0}, part, scope, &bits, error)
                  : choose(parameter->choices, part, &bits, error))) {
            return false;
        }
        *(uint32_t *)value |= bits;
        text = skip_blanks(text + strlen(part));
        more = *text != '\0';
        if (more && *text != '|') {
            return FAIL(error, "join the flags with |");
        }
    }
    return true;
}

static bool parse_format(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    (void)scope;
    return format_parse(text, (uint32_t)parameter->least, value, error);
}

static bool parse_text(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    (void)parameter;
    *(const char **)value = formula_fill_in(text, scope, error);
    return *(const char **)value != NULL;
}

static bool parse_verbatim(const Parameter *parameter, const char *text, Scope *scope, void *value,
                           Error *error)
{
    (void)parameter, (void)scope, (void)error;
    *(const char **)value = text;
    return true;
}

static bool read_name(const char *text, Scope *scope, Name *name, Error *error)
{
    /* An earlier argument of the statement may still point into the scope's text. */
    const TextBuffer in_use = scope->text;
    scope->text = (TextBuffer){0};
    text = formula_fill_in(text, scope, error);
    const bool valid =
        text && ((isalpha((unsigned char)*text) && name_length(text) == strlen(text) &&
                  name_from(text, strlen(text), name)) ||
                 FAIL(error, "a name is a letter, and up to %zu more letters, digits, _ or -",
                      sizeof name->text - 2));
    text_buffer_free(&scope->text);
    scope->text = in_use;
    return valid;
}

/* Declares a name. The statement gives it its value later. */
static bool declare(Symbols *symbols, const char *text, Scope *scope, Name *name, Error *error)
{
    if (!read_name(text, scope, name, error)) {
        return false;
    }
    scope->names_vary |= scope->varies;
    return symbols_add(symbols, name) || FAIL_NO_MEMORY(error);
}

static bool parse_new_variable(const Parameter *parameter, const char *text, Scope *scope,
                               void *value, Error *error)
{
    Name name;
    (void)parameter;
    if (strpbrk(text, "-.{")) {
        return FAIL(error, "a variable's name has only letters, digits and _");
    }
    if (name_from(text, strlen(text), &name) && scope_has_builtin(scope, &name)) {
        return FAIL(error, "%s is one of the simulation's own variables; choose another name",
                    name.text);
    }
    return declare(&scope->variables, text, scope, value, error);
}

static bool parse_new_surface(const Parameter *parameter, const char *text, Scope *scope,
                              void *value, Error *error)
{
    (void)parameter;
    return declare(&scope->surfaces, text, scope, value, error);
}

static bool parse_new_handle(const Parameter *parameter, const char *text, Scope *scope,
                             void *value, Error *error)
{
    (void)parameter;
    return declare(&scope->handles, text, scope, value, error);
}

/*
 * `*found` is NULL while a file is being checked, if the name depends on a value that is not known
 * yet.
 */
static bool look_up(const Symbols *symbols, const char *what, const char *text, Scope *scope,
                    const Symbol **found, Error *error)
{
    Name name;
    if (!read_name(text, scope, &name, error)) {
        return false;
    }
    *found = symbols_find(symbols, &name);
    if (*found || scope->varies || scope->names_vary) {
        return true;
    }
    Suggestion suggestion = {.typed = name.text};
    symbols_offer(symbols, &suggestion);
    return fail_unknown(error, what, &suggestion, "make it first, in the same application");
}

static bool parse_surface(const Parameter *parameter, const char *text, Scope *scope, void *value,
                          Error *error)
{
    const Symbol *symbol = NULL;
    (void)parameter;
    if (!look_up(&scope->surfaces, "surface", text, scope, &symbol, error)) {
        return false;
    }
    *(void **)value = symbol ? symbol->pointer : NULL;
    return *(void **)value || !scope->context ||
           FAIL(error, "that surface was released, or could not be made");
}

static bool parse_handle(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    const Symbol *symbol = NULL;
    (void)parameter;
    if (strcasecmp(text, "stale") == 0) {
        *(uint64_t *)value = UINT64_MAX;
        return true;
    }
    const bool valid = strcasecmp(text, "none") == 0 ||
                       look_up(&scope->handles, "handle", text, scope, &symbol, error);
    *(uint64_t *)value = symbol ? symbol->handle : 0;
    return valid;
}

static void write_flag(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%s", *(const bool *)value ? "on" : "off");
}

static void write_choice(const Parameter *parameter, const void *value, TextBuffer *out)
{
    text_buffer_print(out, "%s", choice_name(parameter->choices, *(const uint32_t *)value));
}

static void write_bits(const Parameter *parameter, const void *value, TextBuffer *out)
{
    write_code(out, parameter->choices, *(const uint32_t *)value);
}

static void write_format(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%s", format_info(*(const PixelFormat *)value)->name);
}

static void write_template(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    write_text(out, &type_text, *(const char *const *)value);
}

static void write_verbatim(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    write_text(out, &type_verbatim, *(const char *const *)value);
}

const ValueType type_flag = {"on or off", sizeof(bool), parse_flag, write_flag};
const ValueType type_choice = {NULL, sizeof(uint32_t), parse_choice, write_choice};
const ValueType type_code = {NULL, sizeof(uint32_t), parse_code, write_bits};
const ValueType type_format = {"FORMAT", sizeof(PixelFormat), parse_format, write_format};
const ValueType type_text = {"TEXT", sizeof(const char *), parse_text, write_template};
const ValueType type_verbatim = {"TEXT", sizeof(const char *), parse_verbatim, write_verbatim};
const ValueType type_new_variable = {"NAME", sizeof(Name), .parse = parse_new_variable};
const ValueType type_new_surface = {"NAME", sizeof(Name), .parse = parse_new_surface};
const ValueType type_new_handle = {"NAME", sizeof(Name), .parse = parse_new_handle};
const ValueType type_surface = {"SURFACE", sizeof(void *), .parse = parse_surface};
const ValueType type_handle = {"HANDLE", sizeof(uint64_t), .parse = parse_handle};
