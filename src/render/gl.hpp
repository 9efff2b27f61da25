#pragma once

#include <epoxy/gl.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "geometry/space.hpp"

namespace shatterbox {

/// Owns one OpenGL name. The context must outlive it.
class GlName {
public:
    using Deleter = void (*)(GLuint);

    GlName(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
    GlName(GlName&& other) noexcept
        : name_(std::exchange(other.name_, 0)), deleter_(other.deleter_) {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;
    ~GlName() {
        if (name_ != 0) {
            deleter_(name_);
        }
    }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_;
    Deleter deleter_;
};

GlName make_buffer();
GlName make_vertex_array();
GlName make_texture();
GlName make_framebuffer();

/// What is drawn from now on is premultiplied, and goes over what is there.
void blend_over();

void bind_texture(GLuint texture, int unit);
/// For the texture that is bound to unit 0. `shrinking` is its filter where it is drawn small.
void set_sampling(GLint shrinking, GLint wrapping);

int gl_integer(GLenum parameter);

/// Whether OpenGL is being run on the processor.
bool is_software_renderer();

/// shaders/NAME.vert and shaders/NAME.frag, linked. Either may `#include` another file. Such a file
/// can tell the first by the macro VERTEX, and declares what goes between them as PASSED or
/// PASSED_FLAT.
class Program {
public:
    struct Variant {
        std::string macros{};                ///< Their names, with spaces between.
        std::vector<std::string> library{};  ///< Files that are joined, for NAME.frag to call.
    };

    /// A file of that name in `folder` is used in place of the built-in one. Throws Error with the
    /// compiler's log.
    Program(std::string_view name, const std::filesystem::path& folder, const Variant& variant);

    void use() const { glUseProgram(program_.get()); }

    // These set a uniform of the program in use.
    void set(const char* uniform, bool value) const;
    void set(const char* uniform, int value) const;
    void set(const char* uniform, double value) const;
    void set(const char* uniform, Vec3 value) const;
    void set(const char* uniform, Vec2 value) const;
    void set(const char* uniform, Vec3 first, double last) const;

private:
    GlName program_;
};

}  // namespace shatterbox
