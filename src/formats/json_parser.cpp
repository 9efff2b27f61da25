#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include "formats/json.hpp"
#include "formats/text.hpp"
#include "platform/error.hpp"
#include "platform/names.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxNesting = 32;
constexpr std::size_t kMaxKeys = 1000;  ///< Of one object. Finding a key takes time in proportion.
constexpr std::size_t kMaxQuotedText = 200;  ///< Bytes of the parser's message.

/// What people type that is not JSON, and what to do about it.
std::string_view advice(std::string_view text, std::size_t position, std::string_view cause) {
    const std::string_view read = text.substr(0, position);
    const std::string_view before = read.substr(0, read.size() - (read.empty() ? 0 : 1));
    if ((read.ends_with('}') || read.ends_with(']')) &&
        before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',')) {
        return ". Remove the comma before the closing bracket";
    }
    if (text.substr(0, 2).find('\0') != std::string_view::npos) {
        return ". It has zero bytes, as UTF-16 and UTF-32 do, but no byte-order mark. Save the "
               "file as UTF-8";
    }
    if (cause.find("UTF-8") != std::string_view::npos) {
        return ". Save the file as UTF-8";
    }
    if (read.ends_with('\'') || read.ends_with('\xe2')) {
        return R"(. Text and keys need plain double quotes: ")";
    }
    return position > text.size() ? ". The file ends too soon" : "";
}

/// A first pass that keeps nothing, so that a file past a limit is refused before memory is taken
/// for it. It also finds a key that is given twice, which the parser lets through.
class Inspector : public Json::json_sax_t {
public:
    Inspector(std::string_view text, std::string file, JsonLimits limits)
        : text_(text), file_(std::move(file)), limits_(limits) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
        return count();
    }
    bool string(string_t& value) override {
        count();
        if (value.size() > limits_.text_bytes && !is_at_key("data")) {
            fail(fmt::format("{} has {} bytes, and the limit is {}", place(open_.size()),
                             value.size(), limits_.text_bytes));
        }
        return true;
    }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        std::vector<std::string>& keys = open_.back().keys;
        keys.push_back(folded(name));
        if (std::ranges::count(keys, keys.back()) > 1) {
            fail(fmt::format("{} is given twice", place(open_.size())));
        }
        if (keys.size() > kMaxKeys) {
            fail(fmt::format("{} has more than the limit of {} keys", place(open_.size() - 1),
                             kMaxKeys));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string_view message = error.what();  // "[json.exception.NAME] CAUSE"
        const std::string_view cause = message.substr(message.find(' ') + 1, kMaxQuotedText);
        const std::string line =
            cause.find(" line ") != std::string_view::npos
                ? ""
                : fmt::format(" at line {}",
                              1 + std::ranges::count(text_.substr(0, position), '\n'));
        fail(fmt::format("not valid JSON: {}{}{}", hide_stray_bytes(cause), line,
                         advice(text_, position, cause)));
    }

private:
    struct Container {
        std::vector<std::string> keys;
        std::size_t size = 0;
    };

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("{}: {}", file_, cause));
    }

    /// The path to the value that the outer `depth` containers are at.
    [[nodiscard]] std::string place(std::size_t depth) const {
        std::string path;
        for (const Container& each : std::span(open_).first(depth)) {
            path += each.keys.empty()
                        ? fmt::format("[{}]", each.size - 1)
                        : (path.empty() ? "" : ".") + each.keys.back().substr(0, kMaxQuotedText);
        }
        return path.empty() ? "the file" : path;
    }

    [[nodiscard]] bool is_at_key(std::string_view key) const {
        return !open_.empty() && !open_.back().keys.empty() && open_.back().keys.back() == key;
    }

    bool count() {
        if (!open_.empty() && ++open_.back().size > limits_.list_length) {
            fail(fmt::format("{} has more than the limit of {} entries", place(open_.size() - 1),
                             limits_.list_length));
        }
        if (++values_ > limits_.values) {
            fail(fmt::format("the file has more than the limit of {} values", limits_.values));
        }
        return true;
    }

    bool open() {
        count();
        if (open_.size() == kMaxNesting) {
            fail(fmt::format("{} is nested more than the limit of {} deep", place(1), kMaxNesting));
        }
        open_.emplace_back();
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::string file_;
    JsonLimits limits_;
    std::vector<Container> open_;
    std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view bytes, const std::string& file, JsonLimits limits) {
    const std::string text = escape_lone_backslashes(to_utf8(bytes));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        throw Error(file + ": the file is empty");
    }
    Inspector inspector(text, file, limits);
    Json::sax_parse(text, &inspector, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

}  // namespace shatterbox
