#include "app/report/csv.h"

#include <stdbool.h>
#include <string.h>

void csv_write_text(FILE *out, const char *text)
{
    const bool quoted = strpbrk(text, ",\";\n\r\t") != NULL;
    fputs(quoted ? "\"" : "", out);
    fputs(*text && strchr("=+-@\t\r", *text) ? "'" : "", out);
    for (; *text; text++) {
        fputs(*text == '"' ? "\"" : "", out);
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}
