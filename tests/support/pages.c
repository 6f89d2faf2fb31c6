#include "support/pages.h"

#include "support/program.h"

#include <stdlib.h>
#include <string.h>

Block first_block(const char *path) {
    const char *page = file_text(path);
    return next_block((Block){.page = page, .rest = page});
}

// Three backticks with only spaces before them on their line.
static const char *find_fence(const char *page, const char *from) {
    for (const char *fence = from; (fence = strstr(fence, "```")); fence += 3) {
        const char *start = fence;
        while (start > page && start[-1] == ' ')
            start--;
        if (start == page || start[-1] == '\n')
            return fence;
    }
    return NULL;
}

Block next_block(Block block) {
    const char *opening = find_fence(block.page, block.rest);
    if (!opening)
        return (Block){0};
    const char *label = opening + 3, *label_end = label + strcspn(label, "\n");
    const char *closing = find_fence(block.page, label_end);
    assert_non_null(closing);
    block.label = formatted("%.*s", (int)(label_end - label), label);
    block.text = formatted("%.*s", (int)(closing - label_end - 1), label_end + 1);
    block.rest = closing + 3;
    block.line = 1;
    for (const char *at = block.page; at < opening; at++)
        block.line += *at == '\n';
    return block;
}

const char *run_as_reader(const char *commands) {
    int folder_length = (int)(strlen(DIORAMA_PROGRAM) - strlen("/diorama"));
    Outcome outcome =
        run("env", formatted("PATH=%.*s:%s", folder_length, DIORAMA_PROGRAM, getenv("PATH")),
            formatted("PARALLEL_HOME=%s", scratch_path("logs")), "bash", "-euo", "pipefail", "-c",
            commands);
    if (outcome.status != 0)
        fail_msg("status %d from:\n%s\n%s%s", outcome.status, commands, outcome.output,
                 outcome.errors);
    return outcome.output;
}
