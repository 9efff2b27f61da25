// An EGL library that lists one more device before the real ones, on which no context can be made.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <cstdio>
#include <string_view>

namespace {

template <class Pointer>
Pointer real(const char* name) {
    const auto find = reinterpret_cast<decltype(&eglGetProcAddress)>(
        dlsym(dlopen("libEGL.so.1", RTLD_NOW), "eglGetProcAddress"));
    return reinterpret_cast<Pointer>(find(name));
}

bool& is_on_old_device() {
    static bool flag = false;
    return flag;
}

EGLBoolean list_devices(EGLint room, EGLDeviceEXT* devices, EGLint* count) {
    const EGLBoolean listed =
        real<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(room - 1, devices + 1, count);
    devices[0] = &is_on_old_device();
    ++*count;
    return listed;
}

EGLDisplay display_of(EGLenum platform, void* device, const EGLint* attributes) {
    is_on_old_device() = device == &is_on_old_device();
    if (EGLint count = 0; is_on_old_device()) {
        real<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(1, &device, &count);
    }
    return real<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(platform, device,
                                                                             attributes);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint* attributes) {
    if (is_on_old_device()) {
        std::fputs("the first device refuses\n", stderr);
        return nullptr;
    }
    return real<decltype(&eglCreateContext)>("eglCreateContext")(display, config, shared,
                                                                 attributes);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
    using Any = __eglMustCastToProperFunctionPointerType;
    if (std::string_view(name) == "eglQueryDevicesEXT") {
        return reinterpret_cast<Any>(list_devices);
    }
    return std::string_view(name) == "eglGetPlatformDisplayEXT" ? reinterpret_cast<Any>(display_of)
                                                                : real<Any>(name);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
