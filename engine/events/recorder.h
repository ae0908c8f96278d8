// engine/events/recorder.h: listens to one runtime, and turns what happens there into events.
#pragma once

#include <functional>
#include <memory>

#include "engine/events/event.h"

namespace hunch {

class Runtime;

struct RecorderOptions {
  // Without this there are only `ic`, `compile`, `refuse`, `deopt`, `invalidate` and `unlink` events.
  // With it, the thread that made the recorder is sampled, and shapes are followed.
  bool diagnoses = false;
  // Otherwise optimized code is exactly as it is when nobody listens, and a `deopt` event does not say what was seen.
  bool reports_seen_values = true;

  // The rest need `diagnoses`.
  bool counts_loops = true;  // Which adds nodes to their graphs.
  bool makes_checkpoints = false;
  std::function<bool(const event::Function&)> wants_listings;  // Empty for none. Otherwise functions are kept alive.
  bool lists_passes = false;
  bool lists_unused_functions = false;  // Also offer `wants_listings` the functions that never ran.
};

enum class Ending : bool { Natural, Stopped };

// A runtime has at most one. Destroy it before the runtime, while no JavaScript is running.
class Recorder {
 public:
  // The sinks must outlive it.
  Recorder(Runtime& runtime, RecorderOptions options, std::vector<EventSink*> sinks);
  ~Recorder();

  // These three need `diagnoses`. The first is for a runtime in which JavaScript has run, but none is running now.
  void take_in_earlier_code();
  void pause_sampling();
  void resume_sampling();

  // Sends the bytecode listings and the summary. Needs `diagnoses`. `error` is what ended the program, if any did.
  void finish(Ending ending = Ending::Natural, const std::string& error = "");

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace hunch
