#include "app/report/csv.h"

#include <stdbool.h>
#include <string.h>

#include "sim/util/text.h"

void csv_write_text(FILE *out, const char *text)
{
    const bool quoted = strpbrk(text, ",\";\n\r\t") != NULL;
    fputs(quoted ? "\"" : "", out);
    fputs(*text && strchr("=+-@\t\r", *text) ? "'" : "", out);
    while (*text) {
        fputs(*text == '"' ? "\"" : "", out);
        if (strchr("\n\r\t", *text)) {
            fputc(*text++, out);
        } else {
            text += text_print_character(out, text);
        }
    }
    fputs(quoted ? "\"" : "", out);
}
