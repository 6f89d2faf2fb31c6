// diorama bench
#include "commands.h"
#include "json.h"
#include "outputs.h"
#include "process.h"
#include "progress.h"

#include <stdlib.h>

typedef struct {
    double median, mean, p99, max;
} Summary;

typedef struct {
    long frames;
    double first_frame_ms, peak_mb;
    Summary frame_ms, cpu_ms;
} Timings;

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static Summary summarise(double *samples, long count) {
    qsort(samples, (size_t)count, sizeof *samples, compare_doubles);
    double sum = 0;
    for (long i = 0; i < count; i++)
        sum += samples[i];
    return (Summary){.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2,
                     .mean = sum / (double)count,
                     .p99 = samples[(count * 99 + 99) / 100 - 1], // the nearest rank
                     .max = samples[count - 1]};
}

static bool time_frame(Session *session, long number, double *frame_ms, double *cpu_ms) {
    const Options *options = session->options;
    bool is_last = number + 1 == options->end_frame;
    bool with_stats = session_wants_stats(session, is_last) && !is_standard_stream(options->stats);
    double began = now_ms();
    if (!session_draw_frame(session, number, is_last || with_stats))
        return false;
    diorama_finish(session->renderer);
    *frame_ms = now_ms() - began;
    *cpu_ms = diorama_counters(session->renderer).cpu_ms;
    return !with_stats || session_save_stats(session);
}

static bool measure(Session *session, double process_start, Timings *timings) {
    const Options *options = session->options;
    if (!session_warm_up(session))
        return false;
    diorama_finish(session->renderer);
    timings->first_frame_ms = now_ms() - process_start;

    long count = timings->frames = options->end_frame - options->first_frame;
    double *frame_ms = allocate((size_t)count, sizeof(double));
    double *cpu_ms = allocate((size_t)count, sizeof(double));
    Progress progress = {0};
    bool ok = true;
    for (long i = 0; ok && i < count; i++) {
        progress_show(&progress, i, count);
        ok = time_frame(session, options->first_frame + i, &frame_ms[i], &cpu_ms[i]);
    }
    progress_show(&progress, count, count);
    timings->frame_ms = summarise(frame_ms, count);
    timings->cpu_ms = summarise(cpu_ms, count);
    timings->peak_mb = peak_megabytes();
    free(frame_ms);
    free(cpu_ms);
    return ok;
}

static void add_summary(cJSON *report, const char *key, Summary summary) {
    cJSON *json = cJSON_AddObjectToObject(report, key);
    json_add_measure(json, "median", summary.median);
    json_add_measure(json, "mean", summary.mean);
    json_add_measure(json, "p99", summary.p99);
    json_add_measure(json, "max", summary.max);
}

static void print_as_json(const Session *session, const Timings *timings) {
    cJSON *report = json_stats(session);
    cJSON_AddNumberToObject(report, "frames", (double)timings->frames);
    json_add_measure(report, "first_frame_ms", timings->first_frame_ms);
    json_add_measure(report, "peak_mb", timings->peak_mb);
    add_summary(report, "frame_ms", timings->frame_ms);
    add_summary(report, "cpu_ms", timings->cpu_ms);
    json_print(report);
}

static void print_summary(const char *label, Summary summary) {
    printf("%-16s%10.2f%10.2f%10.2f%10.2f\n", label, summary.median, summary.mean, summary.p99,
           summary.max);
}

static void print_as_table(const Session *session, const Timings *timings) {
    DioramaCounters counters = diorama_counters(session->renderer);
    printf("%ld frames at %dx%d on %s\n", timings->frames, session->frame.width,
           session->frame.height, counters.renderer);
    printf("%.1f frames a second; first frame after %.0f ms; peak memory %.0f MB\n\n",
           1000 / timings->frame_ms.mean, timings->first_frame_ms, timings->peak_mb);
    printf("%-16s%10s%10s%10s%10s\n", "ms", "median", "mean", "p99", "max");
    print_summary("frame", timings->frame_ms);
    print_summary("cpu", timings->cpu_ms);
    printf("\n%-16s%10s%10s%10s\n", "last frame", "gpu ms", "draws", "triangles");
    for (const DioramaPass *pass = counters.passes; pass < counters.passes + counters.pass_count;
         pass++)
        printf("%-16s%10.2f%10zu%10zu\n", pass->name, pass->gpu_ms, pass->draw_calls,
               pass->triangles);
    printf("\nobjects drawn: %zu of %zu; lights: %zu; particles: %zu\n", counters.objects_drawn,
           counters.objects, counters.lights, counters.particles);
}

Status run_bench(const Options *options) {
    double process_start = process_start_ms();
    Session session;
    Timings timings;
    bool ok = session_open_headless(&session, options) &&
              measure(&session, process_start, &timings) &&
              (!options->picture || session_save_picture(&session));
    // The JSON report holds all that "--stats -" asks for, and standard output stays one document.
    if (ok && (options->json || is_standard_stream(options->stats)))
        print_as_json(&session, &timings);
    else if (ok)
        print_as_table(&session, &timings);
    session_close(&session);
    return ok ? STATUS_OK : STATUS_FAILED;
}
