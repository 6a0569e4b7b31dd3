/* Reads and writes a card's registers, behind its driver's back. */
#include <string.h>

#include "board/register_map.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct RegisterArgs {
    uint32_t address;
    uint32_t value;
    Name variable;
    uint32_t card, node, head, plane;
} RegisterArgs;

/* A name stands for the register of node 0, head 0 or its plane 0. */
static bool parse_register(const Parameter *parameter, const char *text, Scope *scope, void *value,
                           Error *error)
{
    Suggestion suggestion = {.typed = text};
    for (const RegisterTable *const *table = card_register_tables; *table; table++) {
        const RegisterRow *rows = (*table)->rows;
        for (const RegisterRow *row = rows; row < rows + (*table)->row_count; row++) {
            if (row->field_mask) {
                continue;
            }
            if (spells(text, strlen(text), row->name)) {
                *(uint32_t *)value = (*table)->base + row->offset;
                return true;
            }
            suggestion_offer(&suggestion, row->name);
        }
    }
    return type_count.parse(parameter, text, scope, value, error) ||
           fail_unknown(error, "register", &suggestion, "`flipsim reference registers` lists them");
}

static const ValueType type_register = {"NAME or ADDRESS", sizeof(uint32_t),
                                        .parse = parse_register};

static uint32_t address_of(const RegisterArgs *args)
{
    const uint32_t instance = args->address >= PLANE_BASE
                                  ? args->head * PLANE_BANKS_PER_HEAD + args->plane
                              : args->address >= HEAD_BASE ? args->head
                              : args->address >= CP_BASE   ? args->node
                                                           : 0;
    return args->address + instance * REGISTER_BANK_BYTES;
}

/* Returns NULL unless the card has the register. */
static RegisterBus *bus_of(const Process *process, Statement *statement)
{
    const RegisterArgs *args = statement_arguments(statement);
    const Machine *machine = process->script->machine;
    RegisterBus *bus =
        args->card < machine->card_count ? &machine->cards[args->card]->fabric.bus : NULL;
    return bus && register_exists(bus, address_of(args)) ? bus : NULL;
}

static Status fail_missing(Statement *statement)
{
    const RegisterArgs *args = statement_arguments(statement);
    return statement_fail(statement, NULL,
                          "card %u has no register at %#x; a card has a head for each `monitor`",
                          args->card, address_of(args));
}

static Status read_register(Process *process, Statement *statement)
{
    const RegisterArgs *args = statement_arguments(statement);
    RegisterBus *bus = bus_of(process, statement);
    if (!bus) {
        return fail_missing(statement);
    }
    symbols_find(&process->interpreter.scope.variables, &args->variable)->number =
        register_read(bus, address_of(args));
    return STATUS_SUCCESS;
}

static Status write_register(Process *process, Statement *statement)
{
    const RegisterArgs *args = statement_arguments(statement);
    RegisterBus *bus = bus_of(process, statement);
    if (!bus) {
        return fail_missing(statement);
    }
    return register_write(bus, address_of(args), args->value)
               ? STATUS_SUCCESS
               : statement_fail(statement, NULL, "the register at %#x can only be read",
                                address_of(args));
}

#define AT(member) offsetof(RegisterArgs, member)

/* clang-format off */
#define REGISTER_PARAMETER \
    {"register", &type_register, AT(address), "The register, as in `flipsim reference registers`", .flags = SUBJECT}
#define INSTANCE_PARAMETERS                                                                                     \
    {"card", &type_count, AT(card), "The card, counted from 0 (default 0)", .most = MAX_CARDS - 1},             \
    {"node", &type_count, AT(node), "For a CP_ register: 0 for graphics (default), 1 for copy",                 \
     .most = NODE_COUNT - 1},                                                                                   \
    {"head", &type_count, AT(head), "For a HEAD_ or PLANE_ register: the card's head (default 0)",              \
     .most = MAX_HEADS - 1},                                                                                    \
    {"plane", &type_count, AT(plane), "For a PLANE_ register: the head's plane (default 0)", .most = PLANE_COUNT - 1}

const Verb register_verbs[] = {
    {"read-register", "Reads a register into a variable", IN_PROCESS, read_register,
     .parameters = PARAMETERS(REGISTER_PARAMETER,
         {"as", &type_new_variable, AT(variable), "The variable that gets the value", .flags = REQUIRED},
         INSTANCE_PARAMETERS)},
    {"write-register", "Writes a register. The driver is not told, and may overwrite it", ANYWHERE, write_register,
     .parameters = PARAMETERS(REGISTER_PARAMETER,
         {"value", &type_count, AT(value), "The value to write", .flags = SUBJECT},
         INSTANCE_PARAMETERS)},
    {0},
};
/* clang-format on */
