/* The command line's options. One table gives the parser, the help and the man page. */
#ifndef APP_OPTION_TABLE_H
#define APP_OPTION_TABLE_H

#include "app/options.h"

typedef enum OptionKind {
    VALUE_FLAG,
    VALUE_TEXT,
    VALUE_LIST, /* up to `most` texts, one for each time that the option is given */
    VALUE_COUNT,
    VALUE_SECONDS,
    VALUE_WARM_UP,
    VALUE_APPLICATION, /* one of config_parameters, which has its type and its help */
    VALUE_MACHINE,
    VALUE_COMPRESSION,
    VALUE_SETTING,
    VALUE_MODE,
    VALUE_RANGE,
    VALUE_EDID,
    VALUE_MONITOR,
    VALUE_INJECTION,
} OptionKind;

typedef struct Option {
    const char *name;
    const char *value_name;
    unsigned commands;
    OptionKind type;
    size_t offset; /* in Options; 0 for a kind that has only one place in the RunDesc */
    double least, most;
    const char *help;
} Option;

/* The table ends with an entry that has no name. */
extern const Option option_table[];

/* Returns the application parameter that an option sets, or NULL for any other option. */
const Parameter *option_parameter(const Option *option);

static inline const char *option_help(const Option *option)
{
    return option->help ? option->help : option_parameter(option)->meaning;
}

/* Whether its value is part of the RunDesc. */
static inline bool option_describes_run(const Option *option)
{
    return option->offset < sizeof(RunDesc);
}

/* Whether the option applies to this kind of input: a capture, or else a scenario or a trace. */
static inline bool option_applies(const Option *option, bool is_capture)
{
    return option->commands & (is_capture ? FOR_REPLAY : FOR_RUN);
}

#endif
