// What the panel's C++ files share.
#ifndef SANDBOX_PANEL_PARTS_H
#define SANDBOX_PANEL_PARTS_H

#include "ui/app.h"

#include <imgui.h>

constexpr float DEGREES = static_cast<float>(JN_DEGREES(1));

void set_style(ImGuiStyle &style);
/// Returns the panel's left, top, right and bottom.
ImVec4 show_windows(app &state, ImVec2 screen);

ImU32 series_colour(int series, int count);
void show_plots(const progress &now, const unit_state &lead);

/// Returns whether the player changed it.
bool edit_kind(jn_kind_def &def);

#endif
