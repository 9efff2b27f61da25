#include <bit>
#include <map>
#include <stdexcept>
#include <utility>

#include "platform/child_process.hpp"
#include "platform/windows/win32.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

Handle inheritable(const std::filesystem::path& file, DWORD access) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return owned(CreateFileW(file.c_str(), access,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                             OPEN_ALWAYS, 0, nullptr));
}

/// Sets them, and gives what they were.
std::map<std::wstring, std::wstring> swap_variables(std::map<std::wstring, std::wstring> values) {
    for (auto& [name, value] : values) {
        const std::wstring wanted = std::exchange(value, variable(name.c_str()));
        SetEnvironmentVariableW(name.c_str(), wanted.c_str());
    }
    return values;
}

}  // namespace

TestProcess::TestProcess(const Workspace& workspace, Arguments command,
                         const std::string& /*display*/)
    : workspace_(&workspace) {
    std::map<std::wstring, std::wstring> variables{{L"APPDATA", workspace.path(".config")}};
    if (command.front() == "env") {
        for (command.erase(command.begin()); command.front().find('=') != std::string::npos;
             command.erase(command.begin())) {
            const std::wstring pair = wide(command.front());
            variables[pair.substr(0, pair.find('='))] = pair.substr(pair.find('=') + 1);
        }
    }
    const Handle input = inheritable("NUL", GENERIC_READ);
    const Handle output = inheritable(workspace.path(log_name_ + ".out"), GENERIC_WRITE);
    const Handle errors = inheritable(workspace.path(log_name_ + ".err"), GENERIC_WRITE);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = input.get();
    startup.hStdOutput = output.get();
    startup.hStdError = errors.get();
    PROCESS_INFORMATION started{};
    variables = swap_variables(variables);
    CreateProcessW(nullptr, wide(quote_for_shell(command)).data(), nullptr, nullptr, TRUE, 0,
                   nullptr, workspace.path().c_str(), &startup, &started);
    swap_variables(variables);
    if (started.hProcess == nullptr) {
        throw std::runtime_error("cannot start " + command.front());
    }
    CloseHandle(started.hThread);
    id_ = std::bit_cast<std::intptr_t>(started.hProcess);
}

TestProcess::~TestProcess() {
    if (id_ > 0) {
        const Handle process(std::bit_cast<HANDLE>(id_));
        TerminateProcess(process.get(), 1);
        WaitForSingleObject(process.get(), INFINITE);
        Sleep(500);  // For what it had started to follow it.
    }
}

Finished TestProcess::wait() {
    const Handle process(std::bit_cast<HANDLE>(std::exchange(id_, -1)));
    DWORD status = 0;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return {static_cast<int>(status), output_so_far(), workspace_->read(log_name_ + ".err")};
}

}  // namespace shatterbox
