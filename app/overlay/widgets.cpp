#include "widgets.h"

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <imgui.h>
#include <imgui_internal.h>
#include <unistd.h>

// ---- The look ----------------------------------------------------------------------------------

static const float TEXT_SIZE = 15, MARGIN = 10;
enum { FONT_PLAIN, FONT_BOLD, FONT_CODE };

static ImVec4 rgb(unsigned color, float alpha = 1) {
    return {(color >> 16) / 255.f, (color >> 8 & 255) / 255.f, (color & 255) / 255.f, alpha};
}

static const unsigned PAPER = 0x161a21, PLAIN = 0xdde2ea, FAINT = 0x8d97a8, ACCENT = 0x7fb8e6,
                      ALARM = 0xff8f85;

static float pixels(float points) {
    return std::round(points * ImGui::GetIO().Fonts->Fonts[FONT_PLAIN]->FontSize / TEXT_SIZE);
}

static float points(float length) {
    return length * TEXT_SIZE / ImGui::GetIO().Fonts->Fonts[FONT_PLAIN]->FontSize;
}

static void add_font(const char *path, float size) {
    // Latin, Greek, Cyrillic and punctuation.
    static const ImWchar RANGES[] = {0x20, 0x17f, 0x391, 0x3c9, 0x400, 0x45f, 0x2013, 0x203a, 0};
    ImFontConfig config;
    config.SizePixels = std::round(size);
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f; // light strokes on a dark ground look thin
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    if (access(path, R_OK) == 0) // ImGui would abort
        atlas->AddFontFromFileTTF(path, config.SizePixels, &config, RANGES);
    else
        atlas->AddFontDefault(&config);
}

static void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {8, 4};
    style.WindowMinSize = {1, 1};
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.IndentSpacing = 10;
    style.DisabledAlpha = 0.55f;
    style.ScaleAllSizes(scale);
    auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    paint(rgb(PAPER, 0.96f), {ImGuiCol_WindowBg});
    paint(rgb(0x232935), {ImGuiCol_PopupBg});
    paint(rgb(PLAIN), {ImGuiCol_Text});
    paint(rgb(FAINT), {ImGuiCol_TextDisabled});
    paint(rgb(PLAIN, 0), {ImGuiCol_ScrollbarBg});
    paint(rgb(PLAIN, 0.07f), {ImGuiCol_FrameBg, ImGuiCol_HeaderHovered});
    paint(rgb(PLAIN, 0.12f), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button,
                              ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(rgb(PLAIN, 0.22f), {ImGuiCol_ScrollbarGrab, ImGuiCol_ButtonHovered});
    paint(rgb(ACCENT, 0.28f),
          {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(rgb(ACCENT, 0.5f), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(rgb(ACCENT), {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines});
}

// ---- Passes and input --------------------------------------------------------------------------

static void connect_keys(ImGuiIO &io, GLFWwindow *window) {
    static const int KEYS[][2] = {{ImGuiKey_Tab, GLFW_KEY_TAB},
                                  {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                  {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                  {ImGuiKey_Home, GLFW_KEY_HOME},
                                  {ImGuiKey_End, GLFW_KEY_END},
                                  {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                  {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                  {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                  {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                  {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                  {ImGuiKey_A, 'A'},
                                  {ImGuiKey_C, 'C'},
                                  {ImGuiKey_V, 'V'},
                                  {ImGuiKey_X, 'X'},
                                  {ImGuiKey_Z, 'Z'}};
    for (const int *key : KEYS)
        io.KeyMap[key[0]] = key[1];
    io.ClipboardUserData = window;
    io.GetClipboardTextFn = [](void *user) {
        return glfwGetClipboardString(static_cast<GLFWwindow *>(user));
    };
    io.SetClipboardTextFn = [](void *user, const char *text) {
        glfwSetClipboardString(static_cast<GLFWwindow *>(user), text);
    };
}

void widgets_open(GLFWwindow *window, float scale) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; // a still window draws nothing
    connect_keys(io, window);
    add_font(FONT_FOLDER "/DejaVuSans.ttf", TEXT_SIZE * scale);
    add_font(FONT_FOLDER "/DejaVuSans-Bold.ttf", TEXT_SIZE * scale);
    add_font(FONT_FOLDER "/DejaVuSansMono.ttf", TEXT_SIZE * scale);
    set_style(scale);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void widgets_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void widgets_begin(int width, int height, double seconds_passed) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(width, height);
    io.DeltaTime = std::max(seconds_passed, 1e-6);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void widgets_end() {
    ImGui::Render();
}

void widgets_draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void widgets_cursor(double x, double y) {
    ImGui::GetIO().MousePos = ImVec2(x, y);
}

void widgets_mouse_button(int button, bool is_down) {
    if (button < ImGuiMouseButton_COUNT)
        ImGui::GetIO().MouseDown[button] = is_down;
}

void widgets_wheel(double notches) {
    ImGui::GetIO().MouseWheel += notches;
}

void widgets_key(int code, bool is_down) {
    if (code != GLFW_KEY_UNKNOWN)
        ImGui::GetIO().KeysDown[code] = is_down;
}

void widgets_modifiers(int modifiers) {
    ImGui::GetIO().KeyCtrl = modifiers & GLFW_MOD_CONTROL;
    ImGui::GetIO().KeyShift = modifiers & GLFW_MOD_SHIFT;
}

void widgets_character(unsigned character) {
    ImGui::GetIO().AddInputCharacter(character);
}

bool widgets_want_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool widgets_want_keys() {
    return ImGui::GetIO().WantTextInput;
}

unsigned widgets_held() {
    return ImGui::GetActiveID();
}

// ---- Panels and text ---------------------------------------------------------------------------

float widgets_room(int axis) {
    return std::max(points(ImGui::GetIO().DisplaySize[axis]) - 2 * MARGIN, 1.f);
}

void widgets_begin_panel(const Panel *panel) {
    ImVec2 room(pixels(widgets_room(0)), pixels(widgets_room(1))), place;
    for (int axis = 0; axis < 2; axis++)
        place[axis] = pixels(MARGIN + panel->offset[axis]) + panel->anchor[axis] * room[axis];
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, {panel->anchor[0], panel->anchor[1]});
    ImGui::SetNextWindowSize({pixels(panel->width), pixels(panel->height)});
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, std::max(1 - panel->fade, 0.001f));
    ImGui::PushStyleColor(ImGuiCol_Border, panel->is_alarm ? rgb(ALARM, 0.7f) : rgb(PLAIN, 0.12f));
    ImGui::Begin(
        panel->name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoFocusOnAppearing |
            (panel->is_on_top ? 0 : ImGuiWindowFlags_NoBringToFrontOnFocus) |
            (panel->is_inert ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::PopStyleColor();
    float padding = ImGui::GetStyle().WindowPadding.x;
    ImGui::PushTextWrapPos(panel->width > 0 ? 0 : std::max(room.x - padding, 1.f));
}

void widgets_end_panel() {
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

static void push_ink(Ink ink) {
    static const struct {
        unsigned color;
        int font;
    } INKS[] = {{PLAIN, FONT_PLAIN}, {FAINT, FONT_PLAIN}, {ACCENT, FONT_PLAIN},
                {PLAIN, FONT_BOLD},  {ALARM, FONT_BOLD},  {PLAIN, FONT_CODE}};
    ImGui::PushStyleColor(ImGuiCol_Text, rgb(INKS[ink].color));
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[INKS[ink].font]);
}

static void pop_ink() {
    ImGui::PopFont();
    ImGui::PopStyleColor();
}

void widgets_text(Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_ink(ink);
    if (ink == INK_CODE) // a mark under a line must stay under it
        ImGui::PushTextWrapPos(-1);
    ImGui::TextV(format, arguments);
    if (ink == INK_CODE)
        ImGui::PopTextWrapPos();
    pop_ink();
    va_end(arguments);
}

void widgets_text_to(float right, Ink ink, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    push_ink(ink);
    ImGui::SameLine(pixels(right) - ImGui::CalcTextSize(text).x);
    ImGui::PushTextWrapPos(-1);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    pop_ink();
}

void widgets_beside(float left) {
    ImGui::SameLine(pixels(left));
}

void widgets_rule() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

void widgets_progress(float share) {
    ImGui::ProgressBar(share, {-1, pixels(4)}, "");
}

void widgets_graph(const float *values, int count, int oldest, float top, float height) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, rgb(ACCENT, 0.8f));
    ImGui::PlotHistogram("##graph", values, count, oldest, nullptr, 0, top,
                         {ImGui::GetContentRegionAvail().x, pixels(height)});
    ImGui::PopStyleColor();
}

// ---- Trees and groups --------------------------------------------------------------------------

static const float ROW_HEIGHT = 20, ARROW_WIDTH = 16, LABEL_END = 136;

void widgets_begin_region(const char *name, float height) {
    ImGui::BeginChild(name, {0, pixels(height)});
}

void widgets_end_region() {
    ImGui::EndChild();
}

RowRange widgets_rows(size_t count, size_t show) {
    float row = pixels(ROW_HEIGHT), top = ImGui::GetScrollY(), height = ImGui::GetWindowHeight();
    ImGui::Dummy({0, row * count});
    if (show != SIZE_MAX && (row * show < top || row * (show + 1) > top + height))
        ImGui::SetScrollY(std::max(row * (show + 0.5f) - height / 2, 0.f));
    return {static_cast<size_t>(top / row), static_cast<size_t>((top + height) / row) + 1};
}

// Text from the user's file goes through here, since ImGui gives "##" in a label a meaning.
static void draw_heading(const TreeRow &row, Ink ink) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 corner = ImGui::GetItemRectMin();
    float x = corner.x + pixels(ARROW_WIDTH) * (row.depth + 0.5f), size = pixels(3);
    float y = (corner.y + ImGui::GetItemRectMax().y) / 2;
    ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (row.can_open && row.is_open)
        list->AddTriangleFilled({x - size - 1, y - size + 1}, {x + size + 1, y - size + 1},
                                {x, y + size}, faint);
    else if (row.can_open)
        list->AddTriangleFilled({x - size + 1, y - size - 1}, {x + size, y},
                                {x - size + 1, y + size + 1}, faint);
    ImVec2 at(x + pixels(ARROW_WIDTH / 2 + 1), std::floor(y - ImGui::GetFontSize() / 2));
    push_ink(ink);
    list->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), row.label);
    at.x += ImGui::CalcTextSize(row.label).x + pixels(8);
    pop_ink();
    list->AddText(at, faint, row.note ? row.note : "");
}

static bool heading_button(bool is_selected) {
    ImGui::PushStyleColor(ImGuiCol_Button, rgb(ACCENT, is_selected ? 0.25f : 0));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_selected ? rgb(ACCENT, 0.3f) : rgb(PLAIN, 0.07f));
    bool is_pressed = ImGui::Button("##heading", {-1, pixels(ROW_HEIGHT)});
    ImGui::PopStyleColor(2);
    return is_pressed;
}

RowTouch widgets_tree_row(const TreeRow *row) {
    ImGui::SetCursorPos({0, pixels(ROW_HEIGHT) * row->index});
    ImGui::PushID(static_cast<int>(row->index));
    bool is_pressed = heading_button(row->is_selected);
    ImGui::PopID();
    draw_heading(*row, INK_PLAIN);
    float across = ImGui::GetMousePos().x - ImGui::GetItemRectMin().x;
    bool on_arrow = row->can_open && across < pixels(ARROW_WIDTH) * (row->depth + 1);
    return !is_pressed ? ROW_UNTOUCHED : on_arrow ? ROW_TOGGLED : ROW_CHOSEN;
}

static void explain_last_item(const char *tooltip) {
    if (!tooltip || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    // Beside the panel, where it hides no other key.
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - pixels(18), ImGui::GetItemRectMin().y},
                            ImGuiCond_Always, {1, 0.15f});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(pixels(280));
    ImGui::TextUnformatted(tooltip);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool widgets_begin_group(const char *id, const char *label, const char *note, const char *tooltip,
                         bool starts_open) {
    ImGui::PushID(id);
    bool *is_open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), starts_open);
    bool now_open = *is_open ^= heading_button(false);
    draw_heading({0, 0, label, note, true, now_open, false}, INK_HEADING);
    explain_last_item(tooltip);
    if (now_open)
        ImGui::Indent();
    else
        ImGui::PopID();
    return now_open;
}

void widgets_end_group() {
    ImGui::Unindent();
    ImGui::PopID();
}

// ---- Controls ----------------------------------------------------------------------------------

void widgets_begin_field(const char *id, const char *label, const char *tooltip, bool is_locked) {
    ImGui::PushID(id);
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = std::max(pixels(LABEL_END) - ImGui::GetCursorPosX(), 1.f);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    explain_last_item(tooltip);
    ImVec4 clip(at.x, at.y, at.x + width, at.y + ImGui::GetFrameHeight());
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                                        ImGui::GetColorU32(rgb(0xb4bdcb)), label, nullptr, 0,
                                        &clip);
    ImGui::SameLine(0, pixels(4));
    ImGui::SetNextItemWidth(-1);
    ImGui::BeginDisabled(is_locked);
}

void widgets_end_field() {
    ImGui::EndDisabled();
    ImGui::PopID();
}

void widgets_field_text(const char *text, Ink ink) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(0);
    widgets_text(ink, "%s", text);
    ImGui::PopTextWrapPos();
}

static void draw_bar(float width, double share) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImVec2 end(at.x + width * std::clamp(share, 0.0, 1.0), at.y + ImGui::GetFrameHeight());
    if (end.x - at.x >= 1)
        ImGui::GetWindowDrawList()->AddRectFilled(at, end, ImGui::GetColorU32(ImGuiCol_Header),
                                                  ImGui::GetStyle().FrameRounding);
}

static bool number_field(double *number, const Scale *scale, float width, double speed) {
    // A drag is rounded to its format, so that has as many decimals as one pixel can change.
    int decimals = scale->is_whole ? 0 : std::max(0.0, std::ceil(-std::log10(speed)));
    char dragged[16];
    std::snprintf(dragged, sizeof dragged, "%%.%df", decimals);
    bool *is_dragged = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("dragged"));
    const char *at_rest = scale->text ? scale->text : scale->is_whole ? "%.0f" : "%.6g";
    if (scale->has_bar && !scale->text)
        draw_bar(width, (*number - scale->low) / (scale->high - scale->low));
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text, rgb(scale->text ? FAINT : PLAIN));
    bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, number, speed, &scale->min,
                                     &scale->max, *is_dragged ? dragged : at_rest);
    ImGui::PopStyleColor();
    *is_dragged = ImGui::IsItemActive() && !ImGui::GetIO().WantTextInput;
    return changed;
}

bool widgets_numbers(double *numbers, size_t count, const Scale *scale) {
    float whole = ImGui::GetContentRegionAvail().x - 1, gap = pixels(3);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        changed |= number_field(&numbers[i], scale, std::max((whole + gap) / count - gap, 1.f),
                                (scale->high - scale->low) / std::max(whole, 1.f));
        ImGui::PopID();
    }
    return changed;
}

bool widgets_color(double rgb[3], const char *text) {
    float color[] = {float(rgb[0]), float(rgb[1]), float(rgb[2])};
    if (ImGui::ColorButton("swatch", {color[0], color[1], color[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {pixels(62), 0}))
        ImGui::OpenPopup("picker");
    ImVec2 corner(ImGui::GetWindowPos().x - pixels(18), ImGui::GetItemRectMin().y);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", text);
    float share_down = corner.y / ImGui::GetIO().DisplaySize.y; // keeps it inside the window
    if (corner.x > pixels(240))
        ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {1, share_down});
    if (!ImGui::BeginPopup("picker"))
        return false;
    ImGui::SetNextItemWidth(pixels(210));
    bool changed =
        ImGui::ColorPicker3("##picker", color,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    std::copy(color, color + 3, rgb);
    return changed;
}

bool widgets_flag(bool *flag) {
    return ImGui::Checkbox("##flag", flag);
}

bool widgets_choice(const char **chosen, const char *const *words, size_t count) {
    const char *before = *chosen;
    ImGui::PushStyleColor(ImGuiCol_Button, rgb(PLAIN, 0.07f));
    bool is_open = ImGui::BeginCombo("##choice", before, ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleColor();
    for (size_t i = 0; is_open && i < count; i++)
        if (ImGui::Selectable(words[i], words[i] == before))
            *chosen = words[i];
    if (is_open)
        ImGui::EndCombo();
    return *chosen != before;
}

bool widgets_button(const char *label, float width, bool is_enabled) {
    ImGui::BeginDisabled(!is_enabled);
    bool is_pressed = ImGui::Button(label, {pixels(width), 0});
    ImGui::EndDisabled();
    return is_pressed;
}

bool widgets_time(double *seconds, double first, double last) {
    ImGui::SetNextItemWidth(-1);
    return ImGui::SliderScalar("##time", ImGuiDataType_Double, seconds, &first, &last, "%.2f s",
                               ImGuiSliderFlags_AlwaysClamp);
}
