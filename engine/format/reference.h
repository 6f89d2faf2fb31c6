// The reference page, written from the field tables.
#pragma once

#include "format/field.h"

// Appends Markdown: a section for `root`, for each table that it leads to, and for tracks.
void reference_write(const Table *root, Text *page);
