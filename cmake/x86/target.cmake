# What a build for x86-64 needs.

# runtime/x86/processor_check.cpp tests for the same level. Nothing calls it, so the linker is told to keep it.
set(HUNCH_TARGET_OPTIONS -march=x86-64-v2)
set(HUNCH_TARGET_RUNTIME_LINK_OPTIONS LINKER:--undefined=hunch_check_processor)
set(HUNCH_TARGET_INTERPRETER_OPTIONS -mbranches-within-32B-boundaries)
set(HUNCH_TARGET_LLVM_COMPONENTS x86codegen x86desc x86info x86disassembler)
