/* A page that needs no other file, and runs no script. */
#ifndef APP_HTML_PAGE_H
#define APP_HTML_PAGE_H

#include <stdio.h>

#include "sim/util/base.h"

void page_begin(FILE *out, const char *title);
void page_end(FILE *out);

/* Escapes arbitrary text for use in an element or an attribute. */
void page_text(FILE *out, const char *text);

/* <tag>text</tag> */
void page_element(FILE *out, const char *tag, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
