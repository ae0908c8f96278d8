/* LLVM's static constructors register thousands of options, which takes longer than all the rest of start-up. A program
   that is linked with this script does not run them as it loads: backend.cpp does, before the first compilation. */
SECTIONS {
  .llvm_constructors : {
    llvm_constructors_start = .;
    KEEP(*libLLVM*.a:*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    llvm_constructors_end = .;
  }
} INSERT AFTER .init_array;
