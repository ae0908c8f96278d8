// tests/engine/refusals_test.cpp: an engine where the system refuses threads or files. Each test is a process of its
// own.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "engine/alarm.h"
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

bool can_filter_calls() { return prctl(PR_GET_SECCOMP) >= 0; }

// As a limit on processes would, except that this binds root too.
void refuse_threads() {
  sock_filter program[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 2, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone3, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAGAIN)};
  sock_fprog filter{.len = std::size(program), .filter = program};
  HUNCH_CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  HUNCH_CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

void refuse_files() {
  rlimit none{};
  HUNCH_CHECK(setrlimit(RLIMIT_NOFILE, &none) == 0);
}

[[noreturn]] void exit_with(const std::string& result) {
  std::fputs(result.c_str(), stderr);
  std::_Exit(0);
}

TEST(Refusals, WithoutThreadsHotCodeStaysInTheInterpreter) {
  if (!can_filter_calls()) GTEST_SKIP() << "seccomp is not there, as under QEMU";
  const std::string hot = R"(const step = (total, i) => total + /^\d*7$/.test(i);
      let total = 0;
      for (let i = 0; i < 3e5; i++) total = step(total, i);
      [total, $hunch.optimize(step)])";
  for (bool is_deterministic : {false, true}) {
    auto run = [&] {
      refuse_threads();
      exit_with(ObservedEngine({.is_deterministic = is_deterministic, .exposes_internals = true}).run(hot));
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "^30000,false$");
  }
}

TEST(Refusals, AnAlarmWithoutAThreadSaysSo) {
  if (!can_filter_calls()) GTEST_SKIP() << "seccomp is not there, as under QEMU";
  auto run = [] {
    refuse_threads();
    Vm vm;
    try {
      Alarm alarm(vm, Alarm::Seconds(1));
    } catch (const std::system_error& error) {
      exit_with(error.what());
    }
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "refused the thread that a timeout needs");
}

TEST(Refusals, TheStackIsFoundWithoutProc) {
  auto run = [] {
    refuse_files();
    exit_with(ObservedEngine({.has_jit = false}).run(R"(
        const kept = Array.from({length: 1e6}, (_, i) => [i]);
        try { (function f() { [0].map(f) })() } catch (error) { error.name + kept[999] })"));
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "^RangeError999$");
}

}  // namespace
}  // namespace hunch
