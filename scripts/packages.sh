# The Debian packages that a build needs, for install-packages and make-sysroot.

# What runs on the machine that builds. The last two also hold libraries.
tools=(clang-22 lld-22 cmake ninja-build ccache python3 tzdata llvm-22-dev libclang-rt-22-dev)

# What Hunch and its tests are compiled against.
libraries=(
  libabsl-dev libboost1.81-dev nlohmann-json3-dev libgtest-dev libgmock-dev librapidcheck-dev libicu-dev
  libdouble-conversion-dev libgmp-dev libcli11-dev libfmt-dev libedit-dev libzstd-dev zlib1g-dev
  libuv1-dev libssl-dev libbrotli-dev
)
