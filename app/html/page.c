#include "app/html/page.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "flipsim/version.h"
#include "sim/util/text.h"

/* The series' colours are Okabe and Ito's, which stay apart for the colour-blind, and four more. */
static const char style[] =
    ":root{color-scheme:light "
    "dark;--ink:#1d232b;--dim:#5d6877;--rule:#d9dee5;--paper:#fff;--tint:#f4f6f9}"
    "@media(prefers-color-scheme:dark){:root{--ink:#e8ecf2;--dim:#98a2b3;--rule:#39414d;--paper:#"
    "14171c;--tint:#1f242c}}"
    "body{font:15px/1.5 "
    "system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:960px;margin:2em "
    "auto;padding:0 1em}"
    "h1{font-size:1.7em;overflow-wrap:anywhere}h2{font-size:1.25em;margin-top:2em;border-bottom:"
    "1px solid var(--rule)}"
    "figure{margin:1.2em 0}figcaption{font-weight:600}footer{color:var(--dim);margin:3em 0 1em}"
    "pre{background:var(--tint);padding:1em;overflow-x:auto;font-size:12px}summary{cursor:pointer;"
    "color:var(--dim)}"
    ".wide{overflow-x:auto}table{border-collapse:collapse;font-size:13px;font-variant-numeric:"
    "tabular-nums}"
    "th,td{padding:2px 9px;border-bottom:1px solid "
    "var(--rule);text-align:left;white-space:nowrap}.n{text-align:right}"
    "svg{width:100%;height:auto;font-size:12px}svg text{fill:var(--ink)}svg .dim{fill:var(--dim)}"
    ".grid{stroke:var(--rule)}.mark{stroke:var(--ink);stroke-width:2}.band{fill:#009e73;opacity:."
    "15}"
    ".line{fill:none;stroke:var(--c);stroke-width:1.6;stroke-linejoin:round}.area{fill:var(--c)}"
    ".key{font-size:13px;color:var(--dim)}.key span{white-space:nowrap;margin-right:1.2em}"
    ".key i{display:inline-block;width:.8em;height:.8em;margin-right:.35em;background:var(--c)}"
    ".c0{--c:#56b4e9}.c1{--c:#cc79a7}.c2{--c:#e69f00}.c3{--c:#0072b2}.c4{--c:#009e73}.c5{--c:#"
    "8c8c8c}"
    ".c6{--c:#d55e00}.c7{--c:#c9bd20}.c8{--c:#7f5fc7}.c9{--c:#8c564b}.c10{--c:#5f8f2f}.c11{--c:#"
    "e0407a}";

/* For a run's page: its diagnosis, and what plots.js draws. */
static const char plot_style[] =
    "h1{margin-bottom:0}h1+p{margin-top:0}h2{margin-top:1.2em}pre{white-space:pre-wrap}"
    ".lead{font-size:1.15em;font-weight:600}.note{font-size:13px;color:var(--dim);margin:.3em 0}"
    ".doubt{border-left:4px solid #d55e00;background:#d55e0022;padding:.4em .8em;margin:.5em 0}"
    ".figures{display:flex;flex-wrap:wrap;gap:.5em 2.2em;font-size:13px;color:var(--dim)}"
    ".figures b{display:block;font-size:20px;color:var(--ink)}.wide{margin:1em 0}"
    ".plot{margin:.3em 0}.plot .key{font-weight:400;margin-left:1.2em}"
    ".plot .key span{display:inline-block}"
    ".plot svg{display:block;cursor:crosshair;user-select:none;touch-action:pan-y}"
    ".recorded{--c:#f0b040}.simulated{--c:#1f7fd0}.late{--c:#e0306a}.dropped{--c:#8c8c8c}"
    ".spread,.points,.tick{stroke:var(--c);stroke-width:2}.spread{opacity:.2}"
    ".points{stroke-linecap:round;stroke-width:2.6}.recorded .points{stroke-width:5}"
    ".plot circle{fill:var(--c)}"
    ".cause{paint-order:stroke;stroke:var(--paper);stroke-width:3}"
    ".cursor{fill:var(--ink);opacity:.25}"
    "#tip{position:fixed;pointer-events:none;white-space:pre-wrap;width:max-content;max-width:90vw;"
    "font-size:12px;padding:.4em .7em;background:var(--tint);border:1px solid var(--dim)}";

void page_text(FILE *out, const char *text)
{
    while (*text) {
        if (strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text++);
        } else if (*text == '\n') {
            fputc(*text++, out);
        } else {
            text += text_print_character(out, text);
        }
    }
}

void page_element(FILE *out, const char *tag, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(out, "<%s>", tag);
    page_text(out, text);
    fprintf(out, "</%s>\n", tag);
}

bool printout_open(Printout *printout)
{
    *printout = (Printout){0};
    printout->stream = open_memstream(&printout->text, &printout->length_bytes);
    return printout->stream != NULL;
}

bool printout_close(Printout *printout, FILE *out, const char *const *paths, size_t path_count)
{
    const bool is_whole = printout->stream && fclose(printout->stream) == 0 && printout->text;
    if (is_whole && *printout->text) {
        for (size_t i = 0; i < path_count; i++) {
            text_remove_folders(printout->text, paths[i]);
        }
        fputs("<pre>", out);
        page_text(out, printout->text);
        fputs("</pre>\n", out);
    }
    free(printout->text);
    return is_whole;
}

static void begin(FILE *out, const char *title, bool has_script)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
            "'unsafe-inline'%s\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
            has_script ? "; script-src 'unsafe-inline'" : "");
    page_element(out, "title", "%s", title);
    fprintf(out, "<style>%s%s</style></head><body>\n", style, has_script ? plot_style : "");
    page_element(out, "h1", "%s", title);
}

void page_begin(FILE *out, const char *title)
{
    begin(out, title, false);
}

void page_begin_with_script(FILE *out, const char *title)
{
    begin(out, title, true);
}

void page_end(FILE *out)
{
    fputs("<footer>Simulated by flipsim " FS_VERSION
          ". A GB is 10<sup>9</sup> bytes.</footer></body></html>\n",
          out);
}
