# What a build for AArch64 needs.

# Armv8.0, which every such processor has. A `char` is unsigned here unless one asks, and signed on x86-64: with the
# option, the same source means the same on both. No public header depends on it, and a callee extends a narrow
# argument itself, so libraries and embedders need not agree.
set(HUNCH_TARGET_OPTIONS -march=armv8-a -fsigned-char)
set(HUNCH_TARGET_LLVM_COMPONENTS aarch64codegen aarch64desc aarch64info aarch64disassembler)
