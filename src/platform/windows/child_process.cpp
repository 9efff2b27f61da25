#include "platform/child_process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "platform/background.hpp"
#include "platform/error.hpp"
#include "platform/numbers.hpp"
#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kWaitMilliseconds = 4;
constexpr DWORD kPipeBytes = 1U << 20U;
/// A whole frame fits, since a wait for more may last 16 ms.
constexpr DWORD kDataPipeBytes = 16U << 20U;

/// Backslashes count double only before a quote.
std::string in_quotes(std::string_view argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// Null if it fails. It inherits no other handle, for that would keep a file of ours from moving.
Handle start(const fs::path& program, std::wstring line, const fs::path& folder, HANDLE input,
             HANDLE output, HANDLE errors) {
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<char> room(bytes);
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = input;
    startup.StartupInfo.hStdOutput = output;
    startup.StartupInfo.hStdError = errors;
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes);
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)>
        list(startup.lpAttributeList, DeleteProcThreadAttributeList);
    std::vector inherited{input, output};
    if (errors != output) {
        inherited.push_back(errors);
    }
    for (HANDLE handle : inherited) {
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(inherited.data()),
                              inherited.size() * sizeof(HANDLE), nullptr, nullptr);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                       CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, folder.c_str(),
                       &startup.StartupInfo, &started) != 0) {
        CloseHandle(started.hThread);
    }
    return Handle(started.hProcess);
}

/// Takes what is waiting in the pipe, and gives its length, or nothing if the pipe has closed.
std::optional<std::size_t> read_waiting(HANDLE pipe, std::span<char> room) {
    DWORD waiting = 0;
    DWORD count = 0;
    if (PeekNamedPipe(pipe, nullptr, 0, nullptr, &waiting, nullptr) == 0) {
        return std::nullopt;
    }
    if (waiting > 0) {
        ReadFile(pipe, room.data(), std::min(waiting, static_cast<DWORD>(room.size())), &count,
                 nullptr);
    }
    return count;
}

}  // namespace

// Not in the working folder, which may be full of downloads.
std::optional<fs::path> find_program(std::string_view name) {
    const std::string path = narrow(variable(L"PATH"));
    const std::string own_folder = narrow(own_program().parent_path().native());
    std::vector<std::string_view> folders = split(path, ';');
    folders.insert(folders.begin(), own_folder);
    for (const std::string_view folder : folders) {
        std::wstring plain = wide(folder);
        std::erase(plain, L'"');
        fs::path candidate = fs::path(plain) / wide(std::string(name) + ".exe");
        if (is_full_path(candidate) &&
            GetFileAttributesW(candidate.c_str()) != INVALID_FILE_ATTRIBUTES) {
            return candidate;
        }
    }
    return std::nullopt;
}

struct ChildProcess::Parts {
    Handle process;
    Handle input;
    Handle output;
    Handle data;
    /// A pipe cannot be asked for its room, so a thread does the waiting.
    std::future<bool> writing;

    [[nodiscard]] bool is_writing() const {
        return writing.valid() && !is_ready(writing, std::chrono::milliseconds(kWaitMilliseconds));
    }
};

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           const fs::path& folder, Output output)
    : parts_(std::make_unique<Parts>()) {
    arguments.insert(arguments.begin(), program.string());
    std::array<HANDLE, 2> ends{};
    CreatePipe(&ends.front(), &ends.back(), nullptr, kPipeBytes);
    const Handle its_input(ends.front());
    parts_->input.reset(ends.back());
    ends = {};
    CreatePipe(&ends.front(), &ends.back(), nullptr, kPipeBytes);
    parts_->output.reset(ends.front());
    const Handle its_output(ends.back());
    ends = {};
    if (output == Output::Data) {
        CreatePipe(&ends.front(), &ends.back(), nullptr, kDataPipeBytes);
    }
    parts_->data.reset(ends.front());
    const Handle its_data(ends.back());
    if (its_input && its_output) {
        parts_->process =
            start(program, wide(quote_for_shell(arguments)), folder, its_input.get(),
                  (output == Output::Data ? its_data : its_output).get(), its_output.get());
    }
    if (!parts_->process) {
        const std::error_code cause = last_system_error();
        throw Error(fmt::format("cannot start {}: {}", program.string(), cause.message()));
    }
}

ChildProcess::~ChildProcess() {
    if (!status_) {
        TerminateProcess(parts_->process.get(), 1);
        WaitForSingleObject(parts_->process.get(), INFINITE);
    }
    // A package manager's ffmpeg.exe only starts the real one, which lives on and has the pipe.
    while (parts_->is_writing()) {
        CancelIoEx(parts_->input.get(), nullptr);
    }
}

std::size_t ChildProcess::read_some(std::span<char> room) {
    return read_waiting(parts_->output.get(), room).value_or(0);
}

std::optional<std::size_t> ChildProcess::read_data(std::span<char> room) {
    listen();
    const std::optional<std::size_t> count = read_waiting(parts_->data.get(), room);
    if (count == 0) {
        Sleep(1);
    }
    return count;
}

std::optional<std::size_t> ChildProcess::write_some(std::string_view bytes) {
    listen();
    if (parts_->is_writing()) {
        return 0;
    }
    if (parts_->writing.valid() && !parts_->writing.get()) {
        return std::nullopt;
    }
    bytes = bytes.substr(0, std::size_t{8} * kPipeBytes);
    parts_->writing = in_background([input = parts_->input.get(), copy = std::string(bytes)] {
        DWORD count = 0;
        return WriteFile(input, copy.data(), static_cast<DWORD>(copy.size()), &count, nullptr) != 0;
    });
    return bytes.size();
}

std::optional<int> ChildProcess::finish() {
    if (parts_->is_writing()) {
        listen();
        return std::nullopt;
    }
    parts_->input.reset();
    if (DWORD status = 0;
        WaitForSingleObject(parts_->process.get(), kWaitMilliseconds) == WAIT_OBJECT_0 &&
        GetExitCodeProcess(parts_->process.get(), &status) != 0) {
        status_ = static_cast<int>(status);
    }
    listen();
    return status_;
}

std::string quote_for_shell(const std::vector<std::string>& arguments) {
    constexpr std::string_view kPlain =
        R"(abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:\)";
    std::string line;
    for (const std::string& argument : arguments) {
        const bool plain =
            !argument.empty() && argument.find_first_not_of(kPlain) == std::string::npos;
        line += (line.empty() ? "" : " ") + (plain ? argument : in_quotes(argument));
    }
    return line;
}

}  // namespace shatterbox
