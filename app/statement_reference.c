#include "app/statement_reference.h"

#include "workloads/scenario/variables.h"

static void print_form(const Parameter *parameter)
{
    fputs(parameter->type->form ? parameter->type->form : "", stdout);
    for (const Choice *choice = parameter->choices; choice && choice->name; choice++) {
        printf("%s%s", choice == parameter->choices ? "" : ", ", choice->name);
    }
}

static void print_table(const Parameter *parameters)
{
    puts("\n| Argument | Value | Meaning |\n|---|---|---|");
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        const char *mark = parameter->flags & REQUIRED ? "**" : "";
        printf("| %s`%s`%s%s | ", mark, parameter->name, mark,
               parameter->flags & POSITIONAL ? " †" : "");
        print_form(parameter);
        printf(" | %s |\n", parameter->meaning);
    }
}

static void print_verb(const Verb *verb)
{
    printf("\n### %s%s%s\n\n%s.%s%s%s\n", verb->name, verb->rest ? " " : "",
           verb->rest ? verb->rest : "", verb->meaning,
           verb->takes_config ? " It takes the [settings](#an-applications-settings)." : "",
           verb->results ? " It takes `expect=`." : "",
           verb->block == BLOCK_NONE || verb->block == BLOCK_END ? ""
                                                                 : " Its block ends with `end`.");
    if (verb->call) {
        Parameter parameters[API_MAX_ARGUMENTS + 1];
        api_call_signature(verb->call, parameters);
        print_table(parameters);
    } else if (verb->parameters) {
        print_table(verb->parameters);
    }
}

static void print_group(const VerbGroup *group)
{
    printf("\n## %s\n", group->title);
    if (group->introduction) {
        printf("\n%s\n", group->introduction);
    }
    for (const Verb *verb = group->verbs; verb->name; verb++) {
        print_verb(verb);
    }
}

void print_statement_reference(const Options *options)
{
    (void)options;
    puts("[Scenarios](../guide/scenarios.md) explains the language. An argument in bold is\n"
         "required. One marked † may be given without its name, in this order. An on-or-off\n"
         "argument is turned on by its name alone.");
    for (const VerbGroup *group = verb_groups; group->title; group++) {
        print_group(group);
    }
    puts("\n## An application's settings\n\nThe command line has an option of each name.");
    print_table(config_parameters);
    puts("\n## Variables\n\nEach of the [counters](counters.md#events) is one too.\n\n| Variable | "
         "Meaning |\n|---|---|");
    for (const Builtin *builtin = builtin_variables; builtin->meaning; builtin++) {
        printf("| `%s` | %s |\n", builtin->name, builtin->meaning);
    }
}
