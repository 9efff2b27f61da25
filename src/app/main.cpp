#include <exception>
#include <new>
#include <string>

#include "app/command_line.hpp"
#include "app/console.hpp"
#include "app/error_box.hpp"
#include "platform/error.hpp"
#include "platform/memory.hpp"
#include "platform/terminal.hpp"

namespace shatterbox {
namespace {

constexpr int kFailure = 1;
constexpr int kUsage = 2;

void execute(const PrintCommand& command) {
    print_result(command.text);
}

void report_failure(const std::string& message) {
    print_message(message);
    show_error_box(message);
}

int run_program(const std::vector<std::string>& arguments) {
    keep_freed_memory();
    try {
        std::visit([](const auto& command) { execute(command); }, parse_command_line(arguments));
        return 0;
    } catch (const UsageError& error) {
        report_failure(error.what());
        print_message("see shatterbox --help");
        return kUsage;
    } catch (const std::bad_alloc&) {
        report_failure("out of memory");
    } catch (const std::exception& error) {
        report_failure(error.what());
    }
    return kFailure;
}

}  // namespace
}  // namespace shatterbox

int main(int count, char** arguments) {
    return shatterbox::run_program(shatterbox::join_terminal(count, arguments));
}
