/* Text in a CSV file. */
#ifndef APP_REPORT_CSV_H
#define APP_REPORT_CSV_H

#include <stdio.h>

/*
 * One cell, without its comma. A spreadsheet takes it as text, and never as a formula. Controls
 * other than tabs and line ends are replaced, since the file may be a terminal.
 */
void csv_write_text(FILE *out, const char *text);

#endif
