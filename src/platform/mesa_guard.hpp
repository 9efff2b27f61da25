#pragma once

namespace shatterbox {

/// Mesa's software renderer (22.3 to at least 25.0) can free a fence while one of its threads still
/// holds the fence's mutex, and that thread's unlock then writes into freed memory. A program that
/// calls this has a pthread_mutex_destroy that first waits for the holder. Call it before OpenGL.
void guard_mesas_fences();

}  // namespace shatterbox
