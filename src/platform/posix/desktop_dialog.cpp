#include "platform/desktop_dialog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "platform/child_process.hpp"
#include "platform/numbers.hpp"
#include "platform/posix/portal.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> zenity_arguments(const FileQuestion& question) {
    std::vector<std::string> arguments{
        "--file-selection", "--title=" + question.title,
        "--filename=" + (question.folder / question.name).string(),
        fmt::format("--file-filter={} | *{}", question.kind_of_file(),
                    fmt::join(question.extensions, " *")),
        "--file-filter=All files | *"};
    if (question.saves) {
        arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
    }
    return arguments;
}

/// For a desktop with no portal.
class Zenity {
public:
    Zenity(const fs::path& program, const FileQuestion& question)
        : process_(program, zenity_arguments(question), question.folder) {}

    FileAnswer answer() {
        const std::optional<int> status = process_.finish();
        if (!status) {
            return {};
        }
        const std::string& said = process_.printed();
        for (const std::string_view line : split(said, '\n')) {
            if (std::error_code missing; status == 0 && line.starts_with('/') &&
                                         fs::is_directory(fs::path(line).parent_path(), missing)) {
                return {FileAnswer::Kind::Chosen, line};  // The other lines are GTK's warnings.
            }
        }
        const bool was_shown = status == 1 && said.find("open display") == std::string::npos;
        return {was_shown ? FileAnswer::Kind::Cancelled : FileAnswer::Kind::NoDialog};
    }

private:
    ChildProcess process_;
};

}  // namespace

DesktopDialog open_desktop_dialog(const FileQuestion& question) {
    return [question, portal = open_portal_dialog(question),
            zenity = std::shared_ptr<Zenity>()]() mutable {
        FileAnswer answer = zenity ? zenity->answer() : portal();
        if (answer.kind != FileAnswer::Kind::NoDialog || zenity) {
            return answer;
        }
        if (const std::optional<fs::path> program = find_program("zenity")) {
            zenity = std::make_shared<Zenity>(*program, question);
            return FileAnswer();
        }
        return answer;
    };
}

}  // namespace shatterbox
