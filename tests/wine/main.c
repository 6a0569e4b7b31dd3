/* The main() of Wine's test framework, for one_function.c: `PROGRAM function NAME`. */
#include <windows.h>

#define STANDALONE
#include <wine/test.h>

void run_function(const char *name);

/* Wine's ntdll has this, for the text of messages, but MinGW's import library does not. */
const char *__wine_dbg_strdup(const char *text)
{
    return strdup(text);
}

START_TEST(function)
{
    char **arguments;
    run_function(winetest_get_mainargs(&arguments) > 2 ? arguments[2] : "");
}
