/* The command line's options. One table gives the parser, the help and the man page. */
#ifndef APP_OPTION_TABLE_H
#define APP_OPTION_TABLE_H

#include "app/options.h"

typedef enum OptionKind {
    VALUE_FLAG,
    VALUE_TEXT,
    VALUE_REAL,
    VALUE_APPLICATION, /* one of config_parameters, which has its type and its help */
    VALUE_INJECTION,
    VALUE_MONITOR,
    VALUE_SETTING,
    VALUE_AXIS,
    VALUE_COUNT,
} OptionKind;

typedef struct Option {
    const char *name;
    const char *value_name;
    unsigned commands;
    OptionKind type;
    size_t offset;
    double least, most;
    const char *help;
} Option;

/* It ends with no name. */
extern const Option option_table[];

/* NULL unless it is one of the application's. */
const Parameter *option_parameter(const Option *option);

static inline const char *option_help(const Option *option)
{
    return option->help ? option->help : option_parameter(option)->meaning;
}

/* Whether a study hands it on to each of its points. */
bool option_is_for_points(const Option *option);

#endif
