#include "counters.h"

#include "widgets.h"

#include <math.h>
#include <stdio.h>

static const double REFRESH_SECONDS = 0.3;
static const float RIGHT = COUNTERS_WIDTH - 12, GRAPH_HEIGHT = 52;

static void refresh(Counters *counters, DioramaRenderer *renderer) {
    counters->shown = diorama_recent_counters(renderer);
    counters->shown_at = glfwGetTime();
    size_t count = counters->frame_count - counters->frames_when_shown;
    count = count < GRAPHED_FRAMES ? count : GRAPHED_FRAMES;
    double sum = 0;
    for (size_t age = 1; age <= count; age++)
        sum += counters->frame_ms[(counters->frame_count - age) % GRAPHED_FRAMES];
    if (count > 0)
        counters->shown_frame_ms = sum / (double)count;
    counters->frames_when_shown = counters->frame_count;
}

void counters_note_frame(Counters *counters, DioramaRenderer *renderer, bool is_continuous) {
    double now = glfwGetTime();
    if (counters->last_frame_at > 0 && is_continuous)
        counters->frame_ms[counters->frame_count++ % GRAPHED_FRAMES] =
            (float)(1000 * (now - counters->last_frame_at));
    counters->last_frame_at = is_continuous ? now : 0;
    if (!is_continuous || now - counters->shown_at >= REFRESH_SECONDS)
        refresh(counters, renderer);
}

bool counters_are_behind(const Counters *counters) {
    return counters->shown.passes_are_late || counters->frames_when_shown != counters->frame_count;
}

bool counters_catch_up(Counters *counters, DioramaRenderer *renderer) {
    if (glfwGetTime() - counters->shown_at < REFRESH_SECONDS)
        return false;
    refresh(counters, renderer);
    return true;
}

typedef struct {
    char text[32];
} Digits;

// As in 1,234,567.
static Digits grouped(size_t number) {
    Digits digits = number < 1000 ? (Digits){{0}} : grouped(number / 1000), longer;
    snprintf(longer.text, sizeof longer.text, number < 1000 ? "%.24s%u" : "%.24s,%03u", digits.text,
             (unsigned)(number % 1000));
    return longer;
}

static void lay_out_count(const char *label, size_t count) {
    widgets_text(INK_FAINT, "%s", label);
    widgets_text_to(RIGHT, INK_PLAIN, "%s", grouped(count).text);
}

static void lay_out_graph(const Counters *counters) {
    float worst = 0;
    for (size_t i = 0; i < GRAPHED_FRAMES; i++)
        worst = fmaxf(worst, counters->frame_ms[i]);
    if (counters->shown_frame_ms > 0) {
        widgets_text(INK_HEADING, "%.1f ms", counters->shown_frame_ms);
        widgets_text_to(RIGHT, INK_FAINT, "%.0f fps   ·   worst %.1f ms",
                        1000 / counters->shown_frame_ms, worst);
    } else {
        widgets_text(INK_FAINT, "Frames are timed while the scene plays");
    }
    float top = 20; // in doublings, so that the graph does not breathe
    while (top < worst)
        top *= 2;
    widgets_graph(counters->frame_ms, GRAPHED_FRAMES, (int)(counters->frame_count % GRAPHED_FRAMES),
                  top, GRAPH_HEIGHT);
}

static void lay_out_passes(const DioramaCounters *shown) {
    const float draws_end = RIGHT - 145, triangles_end = RIGHT - 62;
    widgets_text(INK_FAINT, "pass");
    widgets_text_to(draws_end, INK_FAINT, "draws");
    widgets_text_to(triangles_end, INK_FAINT, "triangles");
    widgets_text_to(RIGHT, INK_FAINT, "GPU ms");
    double total = 0;
    for (const DioramaPass *pass = shown->passes; pass < shown->passes + shown->pass_count;
         pass++) {
        widgets_text(INK_PLAIN, "%s", pass->name);
        widgets_text_to(draws_end, INK_PLAIN, "%s", grouped(pass->draw_calls).text);
        widgets_text_to(triangles_end, INK_PLAIN, "%s", grouped(pass->triangles).text);
        widgets_text_to(RIGHT, INK_ACCENT, "%.2f", pass->gpu_ms);
        total += pass->gpu_ms;
    }
    widgets_rule();
    widgets_text(INK_FAINT, "GPU, all passes");
    widgets_text_to(RIGHT, INK_ACCENT, "%.2f ms", total);
    widgets_text(INK_FAINT, "CPU, before drawing");
    widgets_text_to(RIGHT, INK_ACCENT, "%.2f ms", shown->cpu_ms);
}

void counters_lay_out(const Counters *counters) {
    const DioramaCounters *shown = &counters->shown;
    widgets_begin_panel(&(Panel){.name = "counters", .width = COUNTERS_WIDTH, .is_inert = true});
    lay_out_graph(counters);
    widgets_rule();
    size_t in_view = shown->objects_drawn + shown->objects_occluded;
    lay_out_count("objects", shown->objects);
    lay_out_count("    drawn", shown->objects_drawn);
    lay_out_count("    frustum-culled", shown->objects > in_view ? shown->objects - in_view : 0);
    lay_out_count("    occluded", shown->objects_occluded);
    lay_out_count("vertices", shown->vertices);
    lay_out_count("triangles", shown->triangles);
    lay_out_count("draws", shown->draw_calls);
    lay_out_count("lights", shown->lights);
    if (shown->particles > 0)
        lay_out_count("particles", shown->particles);
    widgets_rule();
    lay_out_passes(shown);
    widgets_text(INK_FAINT, "%s", shown->renderer ? shown->renderer : "");
    widgets_end_panel();
}
