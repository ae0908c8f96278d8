// tests/emulation.h: for the few tests that would measure QEMU, or need what it lacks.
#pragma once

#include <cstdlib>

// The script that runs a cross-built test says so.
inline bool is_emulated() { return std::getenv("HUNCH_LAUNCHER") != nullptr; }
