#include "ui/panel.h"

#include "game/actions.h"
#include "game/saves.h"
#include "ui/input.h"
#include "ui/painter.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <deque>
#include <imgui.h>

static_assert(sizeof(ImDrawVert) == sizeof(flat_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t));

namespace {

constexpr float PANEL_WIDTH = 320, MARGIN = 8, PLOT_HEIGHT = 58, DEGREES = static_cast<float>(JN_DEGREES(1));
constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;
const ImVec4 ACCENT(1, 0.78F, 0.35F, 1), ALARM(1, 0.5F, 0.42F, 1);

struct {
    painter brush;
    ImVec4 area;                    // Of the panel: left, top, right and bottom.
    std::deque<SDL_Event> awaiting; // ImGui sees one state of a key or button a frame, so quick presses queue.
    char file_to_open[1024], file_to_save[1024];
    jn_kind named_kind; // That `file_to_save` was made for.
} panel;

// ---- Input

struct editing_key {
    SDL_Scancode code;
    ImGuiKey key;
};
const editing_key EDITING_KEYS[] = {
    {SDL_SCANCODE_LEFT, ImGuiKey_LeftArrow},
    {SDL_SCANCODE_RIGHT, ImGuiKey_RightArrow},
    {SDL_SCANCODE_HOME, ImGuiKey_Home},
    {SDL_SCANCODE_END, ImGuiKey_End},
    {SDL_SCANCODE_DELETE, ImGuiKey_Delete},
    {SDL_SCANCODE_BACKSPACE, ImGuiKey_Backspace},
    {SDL_SCANCODE_RETURN, ImGuiKey_Enter},
    {SDL_SCANCODE_ESCAPE, ImGuiKey_Escape},
    {SDL_SCANCODE_A, ImGuiKey_A},
};

// Returns whether ImGui knows the key or button. Its later versions take input through other calls.
bool feed_switch(ImGuiIO &io, const SDL_Event &event) {
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const bool down = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_KEYDOWN;
    const bool control = is_button ? SDL_GetModState() & KMOD_CTRL : event.key.keysym.mod & KMOD_CTRL;
    const editing_key *known = nullptr;
    for (const editing_key &each : EDITING_KEYS)
        if (!is_button && each.code == event.key.keysym.scancode) known = &each;
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    if (is_button) io.AddMouseButtonEvent(0, down);
    if (known) io.AddKeyEvent(known->key, down);
#else
    io.KeyCtrl = control;
    if (is_button) io.MouseDown[0] = down;
    if (known) io.KeysDown[io.KeyMap[known->key] = known->code] = down;
#endif
    return is_button || known;
}

void feed_input(ImGuiIO &io, const app &state) {
    io.MousePos = ImVec2(static_cast<float>(state.cursor[0]), static_cast<float>(state.cursor[1]));
    for (bool switched = false; !switched && !panel.awaiting.empty(); panel.awaiting.pop_front()) {
        const SDL_Event &event = panel.awaiting.front();
        if (event.type == SDL_TEXTINPUT) {
            io.AddInputCharactersUTF8(event.text.text);
        } else if (event.type == SDL_MOUSEWHEEL) {
            io.MouseWheel += static_cast<float>(event.wheel.y);
        } else {
            switched = feed_switch(io, event);
        }
    }
}

// ---- Plots

ImU32 series_colour(int series, int count) {
    return ImColor::HSV(std::fmod(0.1F + 0.9F * static_cast<float>(series) / static_cast<float>(count), 1.0F), 0.6F, 1);
}

// Plots `count` series of the history about zero. `value` takes a sample and a series.
template <typename Value> void plot(const progress &now, const char *label, int count, float least_range, Value value) {
    const size_t shown = std::min<size_t>(now.samples, HISTORY_STEPS);
    const auto at = [&](size_t i, int series) {
        return value(now.history[(now.samples - shown + i) % HISTORY_STEPS], series);
    };
    float range = least_range;
    for (int series = 0; series < count; series++)
        for (size_t i = 0; i < shown; i++)
            range = std::max(range, std::fabs(at(i, series)));

    const ImVec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, PLOT_HEIGHT);
    const float right = corner.x + size.x, middle = corner.y + size.y / 2;
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(corner, ImVec2(right, corner.y + size.y), IM_COL32(0, 0, 0, 110), 3);
    canvas->AddLine(ImVec2(corner.x, middle), ImVec2(right, middle), IM_COL32(255, 255, 255, 40));
    for (int series = 0; series < count; series++) {
        for (size_t i = 0; i < shown; i++)
            canvas->PathLineTo(ImVec2(right - size.x * static_cast<float>(shown - i) / static_cast<float>(HISTORY_STEPS),
                                      middle - at(i, series) / range * (size.y / 2 - 2)));
        canvas->PathStroke(series_colour(series, count), 0, 1);
    }
    char caption[64];
    (void)std::snprintf(caption, sizeof caption, "%s \u00b1%.0f", label, static_cast<double>(range));
    canvas->AddText(ImVec2(corner.x + 4, corner.y + 1), IM_COL32(255, 255, 255, 190), caption);
    ImGui::Dummy(size);
}

void show_plots(const progress &now, const unit_state &lead) {
    ImGui::TextColored(ImColor(series_colour(0, 2)), "pitch %+5.1f\u00b0", JN_DEGREES(lead.angles[1]));
    ImGui::SameLine();
    ImGui::TextColored(ImColor(series_colour(1, 2)), "  roll %+5.1f\u00b0", JN_DEGREES(lead.angles[2]));
    plot(now, "degrees", 2, 3,
         [](const ride_sample &then, int series) { return DEGREES * (series ? then.roll : then.pitch); });
    if (lead.def.wheel_count == 0) return;
    plot(now, "compression, cm", lead.def.wheel_count, 5,
         [](const ride_sample &then, int wheel) { return 100 * then.compression[wheel]; });
}

// ---- The selected kind

// The labels are a scenario's keys. Ctrl and a click lets one type a value beyond the slider's ends.
struct slider {
    const char *key;
    float jn_kind_def::*member;
    float low, high;
    const char *format;
    float scale = 1;
};
const slider SPRINGS[] = {
    {"frequency", &jn_kind_def::frequency, 0.4F, 4, "%.2f Hz"},
    {"damping", &jn_kind_def::damping, 0, 1.5F, "%.2f"},
    {"travel", &jn_kind_def::travel, 0.02F, 1, "%.2f m"},
    {"lean", &jn_kind_def::lean, 0, 2, "%.2f"},
};
const slider DRIVING[] = {
    {"max_speed", &jn_kind_def::max_speed, 0.5F, 40, "%.1f m/s"},
    {"reverse_speed", &jn_kind_def::reverse_speed, 0, 15, "%.1f m/s"},
    {"water_speed", &jn_kind_def::water_speed, 0, 25, "%.1f m/s"},
    {"acceleration", &jn_kind_def::acceleration, 0.2F, 12, "%.1f m/s\u00b2"},
    {"braking", &jn_kind_def::braking, 0.2F, 15, "%.1f m/s\u00b2"},
    {"turn_radius", &jn_kind_def::turn_radius, 0, 25, "%.1f m"},
    {"turn_rate_deg", &jn_kind_def::turn_rate, 5, 360, "%.0f\u00b0/s", DEGREES},
    {"max_slope_deg", &jn_kind_def::max_slope, 5, 60, "%.0f\u00b0", DEGREES},
    {"draft", &jn_kind_def::draft, 0, 3, "%.2f m"},
};
const slider BODY[] = {
    {"ride_height", &jn_kind_def::ride_height, 0.2F, 3, "%.2f m"},
    {"wheel_radius", &jn_kind_def::wheel_radius, 0.1F, 1.5F, "%.2f m"},
    {"mass", &jn_kind_def::mass, 50, 70000, "%.0f kg"},
};

template <size_t Count> bool edit_sliders(const slider (&sliders)[Count], jn_kind_def &def) {
    bool changed = false;
    for (const slider &each : sliders) {
        float value = def.*each.member * each.scale;
        if (!ImGui::SliderFloat(each.key, &value, each.low, each.high, each.format)) continue;
        def.*each.member = value / each.scale;
        changed = true;
    }
    return changed;
}

template <typename Choice> bool edit_choice(Choice &choice, std::initializer_list<const char *> names) {
    const Choice before = choice;
    int index = 0;
    for (const char *name : names) {
        if (index) ImGui::SameLine();
        if (ImGui::RadioButton(name, static_cast<int>(choice) == index)) choice = static_cast<Choice>(index);
        index++;
    }
    return choice != before;
}

bool edit_kind(jn_kind_def &def) {
    bool changed = false;
    if (ImGui::CollapsingHeader("Ride", ImGuiTreeNodeFlags_DefaultOpen)) {
        changed |= edit_choice(def.ride, {"sprung", "conform", "classic", "upright"});
        changed |= edit_sliders(SPRINGS, def);
    }
    if (ImGui::CollapsingHeader("Driving")) {
        changed |= edit_choice(def.steering, {"wheeled", "tracked", "foot"});
        changed |= edit_sliders(DRIVING, def);
        changed |= ImGui::Checkbox("floats", &def.floats);
    }
    if (ImGui::CollapsingHeader("Body")) {
        changed |= ImGui::DragFloat3("size", def.size, 0.02F, 0.1F, 30, "%.2f");
        changed |= edit_sliders(BODY, def);
        for (int wheel = 0; wheel < def.wheel_count; wheel++) {
            ImGui::PushID(wheel);
            changed |= ImGui::DragFloat2("##wheel", def.wheels[wheel], 0.01F, -15, 15, "%.2f");
            ImGui::SameLine();
            ImGui::TextColored(ImColor(series_colour(wheel, def.wheel_count)), "wheel %d", wheel);
            ImGui::PopID();
        }
    }
    return changed;
}

// A file's name and a button. Returns whether it, or Enter, was pressed.
bool ask_for_file(const char *action, const char *hint, char *name, size_t capacity) {
    ImGui::PushID(action);
    const bool entered = ImGui::InputTextWithHint("##file", hint, name, capacity, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    const bool pressed = ImGui::Button(action);
    ImGui::PopID();
    return (entered || pressed) && name[0];
}

void show_selection(session *game) {
    unit_state lead;
    if (!session_read(game, session_lead(game), &lead)) {
        ImGui::TextDisabled("Select units to order, drive and tune.");
        return;
    }
    const char *name = session_kind_name(game, lead.kind);
    ImGui::TextColored(ACCENT, "%s", name);
    ImGui::Text("%.1f m/s, %u of %d wheels down", lead.speed, lead.contacts, lead.def.wheel_count);
    show_plots(game->now, lead);
    if (edit_kind(lead.def)) retune_kind(game, lead.kind, &lead.def);

    if (panel.named_kind != lead.kind)
        (void)std::snprintf(panel.file_to_save, sizeof panel.file_to_save, "tuned-%s.json",
                            jn_preset_name(session_kind_style(game, lead.kind)));
    panel.named_kind = lead.kind;
    if (ask_for_file("Save kind", "file", panel.file_to_save, sizeof panel.file_to_save))
        save_kind(game, lead.kind, panel.file_to_save);
}

// ---- The windows

void show_scene(session *game) {
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##scene", game->title)) {
        for (size_t i = 0; jn_scene_at(i); i++)
            if (ImGui::Selectable(jn_scene_at(i)->title)) session_open_scene(game, jn_scene_at(i)->name);
        ImGui::EndCombo();
    }
    if (ask_for_file("Open", "type or drop a file", panel.file_to_open, sizeof panel.file_to_open))
        session_open_file(game, panel.file_to_open, nullptr);
}

void show_saves(session *game) {
    if (ImGui::Button("Save")) save_snapshot(game);
    ImGui::SameLine();
    if (ImGui::Button("Load")) load_snapshot(game);
    ImGui::SameLine();
    if (ImGui::Button(game->recording ? "Finish" : "Record")) toggle_recording(game);
    ImGui::SameLine();
    if (ImGui::Button("Play")) play_replay(game);
    if (game->recording) {
        ImGui::SameLine();
        ImGui::TextColored(ALARM, "recording");
    } else if (game->now.live.player) {
        const jn_player_info replay = run_describe_replay(&game->now.live);
        ImGui::SameLine();
        ImGui::TextColored(ACCENT, "%" PRIu64 " of %" PRIu64, replay.steps_played, replay.steps);
    }
}

void show_clock(app &state) {
    session *game = state.game;
    ImGui::Checkbox("pause", &game->paused);
    ImGui::SameLine();
    ImGui::Checkbox("slow", &game->slow);
    ImGui::SameLine();
    if (ImGui::Button("Step")) single_step(game);
    ImGui::SameLine();
    if (ImGui::Button("Reset")) session_reset(game);

    ImGui::Checkbox("contacts", &state.shown.contacts);
    ImGui::SameLine();
    ImGui::Checkbox("springs", &state.shown.springs);
    ImGui::SameLine();
    ImGui::Checkbox("wireframe", &state.shown.wireframe);
    ImGui::Checkbox("paths", &state.shown.paths);
    ImGui::SameLine();
    ImGui::Checkbox("going", &state.shown.going);

    const jn_world_info world = session_describe(game);
    ImGui::Text("%zu units, %zu awake, %zu selected", world.units, world.awake, game->now.selected_count);
    ImGui::Text("%.3f ms a step (%s), at %.1f s", 1000 * game->now.step_seconds, jn_simd_name(world.simd), world.time);
    if (state.frame_seconds > 0)
        ImGui::TextDisabled("%.0f ms a frame, %zu triangles", 1000 * state.frame_seconds, state.drawn.triangles);
}

void show_panel(app &state, ImVec2 screen) {
    ImGui::SetNextWindowPos(ImVec2(MARGIN, MARGIN));
    ImGui::SetNextWindowSizeConstraints(ImVec2(PANEL_WIDTH, 0), ImVec2(PANEL_WIDTH, screen.y - 2 * MARGIN));
    ImGui::Begin("panel", nullptr, FIXED);
    ImGui::PushItemWidth(190);
    show_scene(state.game);
    show_saves(state.game);
    show_clock(state);
    ImGui::Separator();
    show_selection(state.game);
    ImGui::PopItemWidth();
    panel.area = ImVec4(MARGIN, MARGIN, MARGIN + ImGui::GetWindowWidth(), MARGIN + ImGui::GetWindowHeight());
    ImGui::End();
}

void show_keys(ImVec2 screen) {
    ImGui::SetNextWindowPos(ImVec2(screen.x - MARGIN, MARGIN), ImGuiCond_Always, ImVec2(1, 0));
    ImGui::SetNextWindowBgAlpha(0.6F);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(6, 1));
    ImGui::Begin("keys", nullptr, FIXED | ImGuiWindowFlags_NoInputs);
    for (const key_help *row = KEY_HELP; row->keys; row++) {
        ImGui::TextColored(ACCENT, "%10s", row->keys);
        ImGui::SameLine();
        ImGui::TextUnformatted(row->does);
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

void show_message(const jn_error &message, ImVec2 screen) {
    if (!message.message[0]) return;
    const float left = PANEL_WIDTH + 2 * MARGIN;
    ImGui::SetNextWindowPos(ImVec2(left, screen.y - MARGIN), ImGuiCond_Always, ImVec2(0, 1));
    ImGui::Begin("message", nullptr, FIXED | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::max(screen.x - left - 2 * MARGIN, 100.0F));
    ImGui::TextColored(message.status == JN_OK ? ACCENT : ALARM, "%s", message.message);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void set_style(ImGuiStyle &style) {
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ItemSpacing = ImVec2(5, 4);
    style.ItemInnerSpacing.x = 3;
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.07F, 0.08F, 0.1F, 0.86F);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header})
        style.Colors[part] = ImVec4(0.22F, 0.26F, 0.31F, 0.8F);
    for (const ImGuiCol part : {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive})
        style.Colors[part] = ACCENT;
    style.Colors[ImGuiCol_SliderGrab] = ImVec4(ACCENT.x, ACCENT.y, ACCENT.z, 0.55F);
}

} // namespace

bool panel_open(jn_error *error) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    set_style(ImGui::GetStyle());
    unsigned char *font = nullptr;
    int width = 0, height = 0;
    io.Fonts->GetTexDataAsRGBA32(&font, &width, &height);
    return painter_create(&panel.brush, font, width, height, error);
}

void panel_close(void) {
    if (ImGui::GetCurrentContext()) ImGui::DestroyContext();
}

bool panel_is_typing(void) {
    return ImGui::GetIO().WantTextInput;
}

bool panel_take_event(const app *state, const SDL_Event *event) {
    // ImGui's own idea of what is under the mouse is a frame old, which is too old for a quick click.
    const auto x = static_cast<float>(state->cursor[0]), y = static_cast<float>(state->cursor[1]);
    const bool under_mouse = (x >= panel.area.x && y >= panel.area.y && x < panel.area.z && y < panel.area.w) ||
                             ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) panel.awaiting.push_back(*event);
        return under_mouse;
    case SDL_MOUSEWHEEL:
        if (under_mouse) panel.awaiting.push_back(*event);
        return under_mouse;
    case SDL_KEYUP: panel.awaiting.push_back(*event); return false;
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT:
        if (panel_is_typing()) panel.awaiting.push_back(*event);
        return panel_is_typing();
    default: return false;
    }
}

void panel_update(app *state, float scale) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(static_cast<float>(state->width), static_cast<float>(state->height));
    io.DisplayFramebufferScale = ImVec2(scale, scale);
    io.DeltaTime = std::clamp(static_cast<float>(state->frame_seconds), 0.001F, 0.1F);
    feed_input(io, *state);
    ImGui::NewFrame();
    show_panel(*state, io.DisplaySize);
    show_keys(io.DisplaySize);
    show_message(state->game->message, io.DisplaySize);
    ImGui::Render();
}

void panel_draw(void) {
    const ImDrawData *frame = ImGui::GetDrawData();
    const auto pixels = [&](float length) { return static_cast<int>(length * frame->FramebufferScale.x); };
    painter_begin(&panel.brush, frame->DisplaySize.x, frame->DisplaySize.y);
    for (int i = 0; i < frame->CmdListsCount; i++) {
        const ImDrawList *list = frame->CmdLists[i];
        painter_load(reinterpret_cast<const flat_vertex *>(list->VtxBuffer.Data), list->VtxBuffer.Size,
                     list->IdxBuffer.Data, list->IdxBuffer.Size);
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 &box = command.ClipRect;
            const int clip[4] = {pixels(box.x), pixels(frame->DisplaySize.y - box.w), pixels(box.z - box.x),
                                 pixels(box.w - box.y)};
            painter_draw(clip, command.IdxOffset, static_cast<int>(command.ElemCount));
        }
    }
    painter_end();
}
