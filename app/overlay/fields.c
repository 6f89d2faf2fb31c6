#include "fields.h"

#include "../messages.h"
#include "tree.h"
#include "widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS_LISTED = 32 };
static const double WIDEST_FIXED_RANGE = 360, UNBOUNDED = 1e9;

typedef struct {
    DioramaScene *scene;
    double time;
    Editor *editor;
} Form;

// ---- Single values -----------------------------------------------------------------------------

// 1, 2 or 5 times a power of ten.
static double round_up(double size) {
    double power = pow(10, floor(log10(size))), first = size / power;
    return power * (first <= 1 ? 1 : first <= 2 ? 2 : first <= 5 ? 5 : 10);
}

// A key with a narrow range slides across all of it. Any other slides on the scale of its value.
static Scale scale_for(const DioramaValue *value) {
    bool is_whole = value->kind == DIORAMA_WHOLE_NUMBERS;
    double size = 0;
    for (size_t i = 0; value->is_given && i < value->count; i++)
        size = fmax(size, fabs(value->numbers[i]));
    bool is_signed = value->min < 0, is_turn = value->doc && strstr(value->doc, "Degrees");
    double least = is_turn                                       ? 180
                   : is_whole || (is_signed && value->count > 1) ? 5
                   : size > 0                                    ? 0
                                                                 : 1;
    double reach = round_up(fmax(2 * size, least));
    Scale scale = {value->min, value->max, value->min, value->max, .is_whole = is_whole};
    if (value->max - value->min > WIDEST_FIXED_RANGE) {
        scale.low = fmax(value->min, -reach);
        scale.high = fmin(value->max, fmax(reach, scale.low + reach));
    }
    if (value->excludes_min)
        scale.min += is_whole ? 1 : round_up((scale.high - scale.low) / 500);
    scale.has_bar = value->count == 1 && value->min > -UNBOUNDED;
    return scale;
}

static void lay_out_numbers(const Form *form, const char *path, const DioramaValue *value) {
    const Editor *editor = form->editor;
    bool is_edited = editor->path && !editor->text && strcmp(editor->path, path) == 0;
    bool is_unset = !value->is_given && !is_edited, is_color = value->kind == DIORAMA_COLOR;
    double numbers[3], start = is_color ? 0.8 : fmin(fmax(0, value->min), value->max);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = is_edited ? editor->numbers[i] : is_unset ? start : value->numbers[i];
    bool changed;
    if (is_color) {
        char *text = color_text(numbers);
        changed = widgets_color(numbers, is_unset ? "not set" : text);
        free(text);
    } else {
        Scale scale = scale_for(is_edited ? &editor->original : value); // steady during a drag
        scale.text = is_unset ? "not set" : NULL;
        changed = widgets_numbers(numbers, value->count, &scale);
    }
    if (changed)
        editor_change_numbers(form->editor, path, value, numbers);
}

// A drag would put a number in place of the track, and Save would then lose its keys.
static void lay_out_value(const Form *form, const char *path, const char *label,
                          const DioramaValue *value) {
    if (value->kind == DIORAMA_OTHER || (value->kind == DIORAMA_TEXT && !value->is_given))
        return;
    char *tooltip = format_text("%s%s", value->doc ? value->doc : label,
                                value->is_animated ? "\nAnimated: edit its keys in the file." : "");
    widgets_begin_field(label, label, tooltip, value->is_animated);
    const char *word = value->text;
    bool flag = value->numbers[0] != 0;
    if (value->kind == DIORAMA_TEXT) {
        widgets_field_text(value->text, INK_PLAIN);
    } else if (value->kind == DIORAMA_WORD) {
        if (widgets_choice(&word, value->words, value->count))
            editor_change_text(form->editor, path, word);
    } else if (value->kind == DIORAMA_FLAG) {
        if (widgets_flag(&flag))
            editor_change_text(form->editor, path, flag ? "true" : "false");
    } else {
        lay_out_numbers(form, path, value);
    }
    widgets_end_field();
    free(tooltip);
}

// ---- Tables and lists --------------------------------------------------------------------------

static bool is_group(const DioramaValue *value) {
    return value->kind == DIORAMA_TABLE || value->kind == DIORAMA_LIST;
}

static void lay_out_children(const Form *form, const char *path);

static void lay_out_group(const Form *form, const char *path, const char *label, const char *note,
                          const DioramaValue *value) {
    if (!value->is_given || value->count == 0)
        return;
    bool is_wanted = strcmp(label, "material") == 0 || strcmp(label, "uniforms") == 0;
    if (!widgets_begin_group(label, label, note, value->doc, is_wanted || value->count <= 4))
        return;
    lay_out_children(form, path);
    widgets_end_group();
}

static void lay_out_absent(const Form *form, const char *path, const char *key,
                           const DioramaValue *value) {
    widgets_begin_field(key, key, value->doc, false);
    if (widgets_button("Add", 62, true))
        editor_change_text(form->editor, path,
                           strcmp(key, "sky") == 0 ? "{\"type\": \"gradient\"}" : "{}");
    widgets_end_field();
}

// Leads to the material that the object is drawn with: its own, a named one or an ancestor's.
static void lay_out_material(const Form *form, const char *object) {
    char *owner = format_text("%s", object), *path = path_join(owner, "material"), *last;
    DioramaValue value = diorama_get(form->scene, path, form->time, NULL);
    while (!value.is_given && strstr(owner, ".children.")) {
        for (int i = 0; i < 2 && (last = strrchr(owner, '.')); i++)
            *last = '\0';
        free(path);
        path = path_join(owner, "material");
        value = diorama_get(form->scene, path, form->time, NULL);
    }
    if (!value.is_given) {
        free(path);
        path = path_join(object, "material");
        lay_out_absent(form, path, "material", &value);
    }
    char *shared = value.shared_as ? path_join("materials", value.shared_as) : NULL;
    char *note = shared ? format_text("%s, shared", value.shared_as)
                        : format_text("%s", strcmp(owner, object) == 0 ? "" : "inherited");
    lay_out_group(form, shared ? shared : path, "material", note, &value);
    free(note);
    free(shared);
    free(path);
    free(owner);
}

static void lay_out_child(const Form *form, const char *path, size_t index, bool is_item,
                          const DioramaValue *child) {
    char *number = format_text("%zu", index);
    const char *label = is_item ? number : child->key;
    char *inner = path_join(path, label);
    if (!is_group(child))
        lay_out_value(form, inner, label, child);
    else if (child->kind == DIORAMA_TABLE && strcmp(label, "material") == 0)
        lay_out_material(form, path);
    else
        lay_out_group(form, inner, label, is_item ? child->key : type_at(form->scene, inner),
                      child);
    free(inner);
    free(number);
}

// A shader's uniforms are what its author came for. Then single values, and other groups last.
static int rank(const DioramaValue *value) {
    return value->key && strcmp(value->key, "uniforms") == 0 ? 0 : is_group(value) ? 2 : 1;
}

static void lay_out_children(const Form *form, const char *path) {
    DioramaValue parent = diorama_get(form->scene, path, form->time, NULL);
    bool is_list = parent.kind == DIORAMA_LIST;
    size_t count = is_list && parent.count > MOST_ITEMS_LISTED ? MOST_ITEMS_LISTED : parent.count;
    for (int turn = 0; turn < 3; turn++) {
        for (size_t i = 0; i < count; i++) {
            DioramaValue child = diorama_get_child(form->scene, path, i, form->time);
            if (rank(&child) == turn && !tree_shows(path, &child))
                lay_out_child(form, path, i, is_list, &child);
        }
    }
    if (count < parent.count)
        widgets_text(INK_FAINT, "and %zu more", parent.count - count);
}

void fields_lay_out(DioramaScene *scene, const char *path, double time, Editor *editor) {
    const Form form = {scene, time, editor};
    DioramaValue value = diorama_get(scene, path, time, NULL);
    if (value.kind != DIORAMA_TABLE) {
        widgets_text(INK_FAINT, "Click something in the picture or the list.");
    } else if (value.is_given) {
        lay_out_children(&form, path);
    } else {
        lay_out_absent(&form, path, value.key ? value.key : path, &value);
    }
}
