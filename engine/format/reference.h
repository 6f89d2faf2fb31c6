// The reference page, written from the field tables.
#pragma once

#include "format/field.h"

// Appends Markdown: a section for `root`, for each table that it leads to, and for tracks; then
// what is `planned`.
void reference_write(const Table *root, const Planned *planned, Text *page);
