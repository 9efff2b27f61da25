#include "ui/studio/export_dialog.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <cctype>
#include "formats/atlas.hpp"
#include "platform/child_process.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"
#include "record/clip_notes.hpp"
#include "record/picture_clip.hpp"
#include "text/lettering.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr double kEstimateMs = 40;  ///< Of each of the window's frames.
constexpr float kColumnEms = 19.5F;

constexpr double kMostRehearsedPixels = 4e7;  ///< In all of a clip's frames.

/// For a file: that of the picture, or the words of a text.
std::string name_of_subject(const Scene& scene) {
    constexpr std::size_t kLongest = 60;
    if (scene.objects.size() != 1 && (!scene.is_layered || scene.objects.empty())) {
        return "scene";
    }
    const Sprite& sprite = *first_to_break(scene).sprite;
    std::string name =
        sprite.is_text() ? folded(Lettering::of_source(sprite.source()).words) : stem_of(sprite);
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < 128 && std::isalnum(letter) == 0 && letter != '_';
        },
        '-');
    return name.size() > kLongest ? "long" : name;
}

/// One that is not taken in any format.
fs::path free_stem(const fs::path& folder, const std::string& subject) {
    for (int number = 1;; ++number) {
        fs::path stem = folder / numbered_name(subject + "-clip", number);
        if (std::ranges::none_of(kClipFormats, [&](const NamedFormat& format) {
                std::error_code missing;
                return fs::exists(fs::path(stem) += format.name, missing);
            })) {
            return stem;
        }
    }
}

std::string summary_of(const Shot& shot, const ClipSpec& spec, double seconds) {
    if (spec.format == ClipFormat::Wav) {
        return fmt::format("{:.2f} s of sound alone", seconds);
    }
    return fmt::format("{} x {}, {:.2f} s, {}, {} sound", spec.size.x, spec.size.y, seconds,
                       spec.transparent() ? "transparent" : "opaque",
                       has_sound(shot) ? "with" : "without");
}

void wrapped_text(const std::string& words, Rgba colour) {
    ImGui::PushTextWrapPos(0);
    coloured_text(words, colour);
    ImGui::PopTextWrapPos();
}

/// A batch has a folder of its own in that one.
fs::path folder_of(const fs::path& out) {
    return (out.stem() == kLineMark ? out.parent_path() : out).parent_path();
}

}  // namespace

void ExportDialog::choose_list() {
    list_.choose([this] { show(); });
}

void ExportDialog::suggest_path() {
    const Scene& scene = director_->scene();
    const Batch* batch = list_.batch();
    const std::string subject = batch != nullptr ? batch->list().string() : name_of_subject(scene);
    if (std::exchange(subject_, subject) != subject) {
        fs::path folder = path_.empty() ? takes_->export_folder : folder_of(out());
        folder = folder.empty() ? output_folder(Shelf::Videos) : folder;
        if (batch != nullptr) {
            path_ = (free_stem(folder, batch->list().stem().string()) / kLineMark).string();
        } else {
            path_ = scene.shot.out.given() ? *scene.shot.out : free_stem(folder, subject).string();
        }
        gif_stands_in_ = is_video(director_->spec().format) && !find_program("ffmpeg");
        if (gif_stands_in_) {
            Preset changes;
            changes.shot.format = ClipFormat::Gif;
            director_->change(changes);
        }
    }
}

void ExportDialog::show() {
    visible_ = true;
    suggest_path();
    problem_.clear();
    to_replace_.clear();
}

void ExportDialog::close() {
    visible_ = false;
    revision_ = -1;
    estimate_.reset();
}

fs::path ExportDialog::out() const {
    fs::path path(path_.empty() ? "clip" : path_);
    if (director_->spec().format == ClipFormat::Apng && extension_of(path) == ".png") {
        return full_path(path);
    }
    if (path.has_extension() && format_of(path)) {
        path.replace_extension();
    }
    path += extension_for(director_->spec().format);
    return full_path(path);
}

void ExportDialog::update() {
    if (!visible_) {
        return;
    }
    try {
        if (revision_ != director_->revision() && !ImGui::IsAnyMouseDown()) {
            revision_ = director_->revision();
            bytes_.reset();
            obstacle_.clear();
            estimate_.reset();
            ClipSpec spec = director_->spec();
            notes_ = spec.notes;
            if (director_->is_timed()) {
                std::ranges::move(notes_on_timing(director_->take(), director_->schedule()),
                                  std::back_inserter(notes_));
            }
            spec.out = scratch_.emplace(fs::temp_directory_path() / "").path() / "clip";
            spec.out += extension_for(spec.format);
            // What a limit does to a clip is known only by making it, so a small one is made.
            is_exact_ = spec.max_bytes > 0 &&
                        1.0 * spec.size.x * spec.size.y * director_->schedule().count() <
                            kMostRehearsedPixels;
            spec.max_bytes = is_exact_ ? spec.max_bytes : 0;
            estimate_ = std::make_unique<Recording>(
                director_->take(), spec,
                is_exact_ ? Recording::Purpose::Write : Recording::Purpose::Estimate);
        }
        for (const Stopwatch spent; estimate_ && spent.milliseconds() < kEstimateMs;) {
            if (estimate_->work()) {
                bytes_ = estimate_->bytes();
                notes_ = estimate_->spec().notes;
                estimate_.reset();
            }
        }
    } catch (const std::exception& error) {
        estimate_.reset();
        obstacle_ = error.what();
        // The file that it names is only the estimate's.
        if (scratch_ && obstacle_.starts_with(scratch_->path().string())) {
            obstacle_.erase(0, obstacle_.find(": ", scratch_->path().string().size()) + 2);
        }
    }
}

void ExportDialog::draw_options() {
    const bool has_two_columns = ImGui::GetContentRegionAvail().x > em(2 * kColumnEms - 2);
    const ClipFormat format = director_->spec().format;
    const ImVec2 size(has_two_columns ? share_of_row(2) - em(0.5F) : 0,
                      ImGui::GetFrameHeightWithSpacing() *
                          (format == ClipFormat::Sheet || has_sound(format) ? 15.6F : 14.6F));
    ImGui::BeginChild("first", size);
    coloured_text("File", kAccent);
    rows_->draw_format();
    if (format != ClipFormat::Wav) {
        heading("Frame");
        rows_->draw(ShotGroup::Frame);
    }
    ImGui::EndChild();
    if (has_two_columns) {
        ImGui::SameLine(0, em(1.3F));
    }
    ImGui::BeginChild("second", size);
    coloured_text("Timing", kAccent);
    rows_->draw(ShotGroup::Timing);
    if (format != ClipFormat::Wav) {
        heading("Look");
        rows_->draw(ShotGroup::Look);
    }
    ImGui::EndChild();
}

void ExportDialog::draw_forecast() {
    const ClipSpec& spec = director_->spec();
    const int frames = director_->schedule().count();
    std::string size = obstacle_.empty() ? "working out the size..." : "size unknown";
    if (bytes_ && !is_exact_ && spec.max_bytes > 0 && *bytes_ > spec.max_bytes) {
        size =
            fmt::format("about {}, so it will lose quality, and perhaps frames", in_units(*bytes_));
    } else if (bytes_) {
        size = (is_exact_ ? "" : "about ") + in_units(*bytes_);
    }
    wrapped_text(fmt::format("{}{}: {}", list_.batch() != nullptr ? "This one is " : "",
                             summary_of(director_->shot(), spec, frames / spec.fps), size),
                 kText);
    name_item(bytes_ ? "Expected size" : "Forecast");
    if (spec.format == ClipFormat::Sheet) {
        wrapped_text(fmt::format("Its {} frames are listed in {}.", frames,
                                 out().replace_extension(".json").filename().string()),
                     kDimText);
    }
    if (gif_stands_in_ && spec.format == ClipFormat::Gif) {
        wrapped_text(fmt::format("It is a GIF, since video needs ffmpeg. {}.", how_to_get_ffmpeg()),
                     kAccent);
    }
    for (const std::string& note : notes_) {
        wrapped_text("Note: " + note + ".", kAccent);
    }
    if (const std::string& trouble = problem_.empty() ? obstacle_ : problem_; !trouble.empty()) {
        wrapped_text(trouble, kDanger);
        name_item("Export problem");
    }
}

void ExportDialog::draw_list() {
    if (const Batch* batch = list_.batch()) {
        ImGui::AlignTextToFramePadding();
        coloured_text(
            fmt::format("{} clips, one for each line of {}. It takes the place of {{}} below.",
                        batch->size(), batch->list().filename().string()),
            kAccent);
        ImGui::SameLine();
        if (button("Just one", "Forget the list, and export the clip as it is.")) {
            list_.forget();
            suggest_path();
        }
    } else if (list_.is_possible() &&
               button("One clip for each name in a list...",
                      "Each line of a text file takes the place of the text.")) {
        choose_list();
    }
}

void ExportDialog::draw_place() {
    ImGui::AlignTextToFramePadding();
    text("Save as");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-em(6.2F));
    std::string shown = out().string();
    if (ImGui::InputText("##path", &shown, ImGuiInputTextFlags_AutoSelectAll)) {
        path_ = shown;
        problem_.clear();
    }
    name_item("Export path");
    note_letters(shown);
    // An extension that is typed chooses the format.
    if (const std::optional<ClipFormat> typed = format_of(fs::path(path_));
        ImGui::IsItemDeactivatedAfterEdit() && typed && typed != ClipFormat::Frames &&
        (typed != ClipFormat::Sheet || director_->spec().format != ClipFormat::Apng)) {
        Preset changes;
        changes.shot.format = *typed;
        director_->change(changes);
    }
    ImGui::SameLine();
    if (lit_button("Browse...", false, {-1, 0})) {
        files_->dialog.show(
            "Where the clip goes", FileDialog::Purpose::Save, out(),
            [this](const fs::path& chosen) {
                path_ = chosen.string();
                to_replace_ = fs::exists(chosen) ? out() : fs::path();
            },
            std::string(extension_for(director_->spec().format)));
    }
}

std::string ExportDialog::why_not_to_write(const ClipSpec& spec) {
    const Batch* batch = list_.batch();
    if (batch != nullptr && spec.out.string().find(kLineMark) == std::string::npos) {
        return "The name needs {} in it, for each line to take the place of.";
    }
    std::vector<fs::path> taken;
    for (const fs::path& file :
         batch != nullptr ? batch->outputs(spec.out) : std::vector{spec.out}) {
        const fs::path index = fs::path(file).replace_extension(".json");
        const bool has_index = spec.format == ClipFormat::Sheet && fs::exists(index);
        if (has_index && !is_index_of_ours(index)) {
            return "The sheet's list of frames would replace " + index.filename().string() +
                   ". Give it another name.";
        }
        if (fs::exists(file) || has_index) {
            taken.push_back((fs::exists(file) ? file : index).filename());
        }
    }
    if (taken.empty() || std::exchange(to_replace_, spec.out) == spec.out) {
        return {};
    }
    return taken.size() == 1 ? taken.front().string() + " exists already."
                             : fmt::format("{} of the files exist already, such as {}.",
                                           taken.size(), taken.front().string());
}

void ExportDialog::submit() {
    ClipSpec spec = director_->spec();
    spec.out = out();
    spec.force = true;
    spec.frames = director_->schedule().count();
    try {
        if (list_.batch() == nullptr) {  // A batch makes its own folder.
            prepare_output(spec);
        }
        problem_ = why_not_to_write(spec);
    } catch (const std::exception& error) {
        problem_ = error.what();
    }
    if (!problem_.empty()) {
        return;
    }
    takes_->export_folder = folder_of(spec.out);
    if (list_.batch() != nullptr) {
        list_.render(*takes_, spec.out, to_replace_ == spec.out);
    } else {
        takes_->render(director_->take(), spec.out, to_replace_ == spec.out);
    }
    close();
}

float ExportDialog::draw() {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::min(em(2 * kColumnEms + 3), window.x);
    const float top = ImGui::GetFrameHeight();
    begin_dock("Export dialog", {0, top}, {width, window.y - top});
    large_text("Export the clip", kText);
    ImGui::Spacing();
    ImGui::PushID("export");
    draw_options();
    ImGui::Separator();
    ImGui::Spacing();
    draw_list();
    draw_place();
    ImGui::Spacing();
    const ImVec2 button(share_of_row(2), em(2.1F));
    const char* replace = list_.batch() != nullptr ? "Replace them" : "Replace it";
    const bool submitted = lit_button(to_replace_ == out() ? replace : "Export", true, button);
    ImGui::SameLine();
    const bool stays = !lit_button("Back", false, button);
    ImGui::Spacing();
    draw_forecast();
    ImGui::PopID();
    ImGui::End();
    if (submitted) {
        submit();
    } else if (!stays) {
        close();
    }
    return width;
}

}  // namespace shatterbox
