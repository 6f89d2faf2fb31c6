// The fenced blocks of a Markdown page, and running them as a reader would.
#pragma once

// Its strings last until the test program ends.
typedef struct {
    const char *text;  // NULL past the last block
    const char *label; // what follows the opening fence, such as "json object"
    int line;
    const char *page, *rest;
} Block;

Block first_block(const char *path);
Block next_block(Block block);

// Runs bash in the scratch folder, with diorama on the PATH. Every command must succeed.
// Returns the standard output.
const char *run_as_reader(const char *commands);
