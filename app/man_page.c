#include "app/man_page.h"

#include "app/commands.h"
#include "app/option_table.h"
#include "flipsim/version.h"
#include "workloads/scenario/file.h"

static void print_escaped(const char *text)
{
    for (; *text && *text != '\n'; text++) {
        fputs(*text == '-' ? "\\-" : *text == '`' ? "" : (char[]){*text, '\0'}, stdout);
    }
}

static void begin_item(const char *name, const char *operand, const char *meaning)
{
    fputs(".TP\n\\fB", stdout);
    print_escaped(name);
    printf("\\fR%s", *operand ? " \\fI" : "");
    print_escaped(operand);
    fputs("\\fR\n", stdout);
    print_escaped(meaning);
    fputs(".\n", stdout);
}

static void print_option(const Option *option)
{
    const char *joint = "For ";
    begin_item(option->name, option->value_name ? option->value_name : "", option_help(option));
    for (const Command *command = commands; command->name; command++) {
        if (command->options & option->commands) {
            printf("%s%s", joint, command->name);
            joint = ", ";
        }
    }
    puts(".");
}

void print_man_page(void)
{
    size_t count = 0;
    const Sample *samples = sample_table(&count);
    puts(".\\\" The output of `flipsim reference man`.\n.TH FLIPSIM 1 \"\" \"flipsim " FS_VERSION
         "\"\n.SH NAME\n"
         "flipsim \\- simulate a GPU, its display engine and a WDDM\\-style driver\n.SH SYNOPSIS\n"
         "\\fBflipsim\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR] [\\fIINPUT\\fR]\n.SH DESCRIPTION\n"
         "flipsim tells what reaches the screen, when, and at what cost in memory traffic.\n"
         "Try \\fBflipsim run\\fR, and press h in its window.\n.SH COMMANDS");
    for (const Command *command = commands; command->name; command++) {
        begin_item(command->name, command->operand, command->meaning);
    }
    puts(".SH OPTIONS");
    for (const Option *option = option_table; option->name; option++) {
        print_option(option);
    }
    puts(".SH SCENARIOS");
    for (size_t i = 0; i < count; i++) {
        begin_item(samples[i].name, "", samples[i].text + sizeof "#");
    }
    puts(".SH EXIT STATUS\n0 when done, 1 if an expectation or a recorded CRC did not hold, 2 "
         "for bad input or usage,\nand 128 plus the signal's number if it was interrupted.\n"
         ".SH FILES\nUnder the prefix of the installation, \\fIshare/flipsim\\fR has copies of the "
         "built\\-in machines and\n"
         "scenarios to start from, and \\fIshare/doc/flipsim\\fR has the manual.");
}
