"""Makes JavaScript programs from a grammar, and checks that optimized code runs them as the interpreter does."""
