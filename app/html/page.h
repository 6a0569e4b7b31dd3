/* A page that needs no other file, and may load nothing. */
#ifndef APP_HTML_PAGE_H
#define APP_HTML_PAGE_H

#include <stdio.h>

#include "sim/util/base.h"

void page_begin(FILE *out, const char *title);
void page_begin_with_script(FILE *out, const char *title);
void page_end(FILE *out);

/* Escapes arbitrary text for use in an element or an attribute. */
void page_text(FILE *out, const char *text);

/* <tag>text</tag> */
void page_element(FILE *out, const char *tag, const char *format, ...) PRINTF_LIKE(3, 4);

/* Catches what a report prints for a terminal, so that a page shows the same words. */
typedef struct Printout {
    FILE *stream;
    char *text;
    size_t length_bytes;
} Printout;

/* Close it even if this fails. */
bool printout_open(Printout *printout);

/*
 * Writes the text, if there is any, to the page, without the folders of the given paths. Returns
 * false if memory ran out.
 */
bool printout_close(Printout *printout, FILE *out, const char *const *paths, size_t path_count);

#endif
