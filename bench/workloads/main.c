// Writes the benchmark's scenes, and the files that they need, into a folder.
#include "workloads.h"

#include <err.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *name;
    const Workloads *workloads;
} SETS[] = {{"basic", &BASIC_WORKLOADS},
            {"places", &PLACE_WORKLOADS},
            {"features", &FEATURE_WORKLOADS},
            {"scale", &SCALE_WORKLOADS}};

static int usage(void) {
    fputs("usage: workloads FOLDER SEED NAME...\n"
          "Prints the set and the path of each scene. A name is a workload or a whole set:\n",
          stderr);
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        fprintf(stderr, "  %s:", SETS[i].name);
        FOR_EACH (workload, *SETS[i].workloads)
            fprintf(stderr, " %s", workload->name);
        fputc('\n', stderr);
    }
    return 2;
}

static void write_workload(const Workload *workload, const char *folder, const char *seed) {
    Writer writer = {folder, .random = {hash_bytes(seed, strlen(seed))}};
    writer.file = create_file(&writer, workload->name, "json");
    fputc('{', writer.file);
    workload->write(&writer, workload->size);
    fputs("\n}\n", writer.file);
    close_file(writer.file);
}

static bool write_named(const char *name, const char *folder, const char *seed) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(SETS); i++)
        FOR_EACH (workload, *SETS[i].workloads)
            if (strcmp(name, SETS[i].name) == 0 || strcmp(name, workload->name) == 0) {
                write_workload(workload, folder, seed);
                printf("%s %s/%s.json\n", SETS[i].name, folder, workload->name);
                found = true;
            }
    return found;
}

int main(int count, char **arguments) {
    if (count < 4)
        return usage();
    mkdir(arguments[1], 0777); // if this fails and matters, writing the first file says why
    for (int i = 3; i < count; i++)
        if (!write_named(arguments[i], arguments[1], arguments[2])) {
            warnx("there is no workload \"%s\"", arguments[i]);
            return usage();
        }
    return 0;
}
