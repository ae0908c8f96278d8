#include "codegen/thorough/linker.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include "frontend/support/check.h"

namespace hunch {
namespace {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;
using llvm::BitmaskEnumDetail::operator&;  // NOLINT(misc-unused-using-decls): it applies to orc::MemProt.

// Gives each object one piece of the arena: its code, and then its constants. The piece's owner frees it, not ORC.
class ArenaMemoryManager final : public jitlink::JITLinkMemoryManager {
 public:
  void allocate(const jitlink::JITLinkDylib*, jitlink::LinkGraph& graph, OnAllocatedFunction done) override {
    jitlink::BasicLayout layout(graph);
    llvm::SmallVector<std::pair<jitlink::BasicLayout::Segment*, size_t>> offsets;
    size_t size = 0;
    for (bool is_code : {true, false}) {
      for (auto& [group, segment] : layout.segments()) {
        if (((group.getMemProt() & orc::MemProt::Exec) != orc::MemProt::None) != is_code) continue;
        size = llvm::alignTo(size, segment.Alignment);
        offsets.emplace_back(&segment, size);
        size += segment.ContentSize + segment.ZeroFillSize;
      }
    }
    piece = arena_.allocate(size);
    if (!piece) return done(llvm::createStringError("no memory for code"));
    for (auto [segment, offset] : offsets) {
      segment->Addr = orc::ExecutorAddr::fromPtr(piece->executable + offset);
      segment->WorkingMem = piece->writable + offset;
    }
    llvm::cantFail(layout.apply());
    done(std::make_unique<Written>());
  }

  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction done) override {
    for (FinalizedAlloc& allocation : allocations) allocation.release();
    done(llvm::Error::success());
  }

  std::unique_ptr<CodeArena::Piece> piece;

 private:
  struct Written final : InFlightAlloc {
    void finalize(OnFinalizedFunction done) override { done(FinalizedAlloc(orc::ExecutorAddr(1))); }
    void abandon(OnAbandonedFunction done) override { done(llvm::Error::success()); }
  };

  CodeArena arena_;
};

class OrcLinker final : public Linker {
 public:
  OrcLinker() {
    session_.setErrorReporter(llvm::consumeError);
    // All that LLVM calls by name. Our own helpers are called by address.
    orc::SymbolMap symbols;
    auto define = [&](const char* name, auto* function) {
      symbols[session_.intern(name)] = {orc::ExecutorAddr::fromPtr(function), llvm::JITSymbolFlags::Exported};
    };
    define("memcpy", &std::memcpy);
    define("memmove", &std::memmove);
    define("memset", &std::memset);
    llvm::cantFail(library_.define(orc::absoluteSymbols(std::move(symbols))));
  }
  ~OrcLinker() override { llvm::cantFail(session_.endSession()); }

  std::unique_ptr<CodeArena::Piece> link(std::string_view object, std::string_view symbol) override {
    orc::ResourceTrackerSP tracker = library_.createResourceTracker();
    llvm::cantFail(layer_.add(tracker, llvm::MemoryBuffer::getMemBuffer(object, "", false)));
    llvm::Expected<orc::ExecutorSymbolDef> found = session_.lookup({&library_}, symbol);
    llvm::cantFail(tracker->remove());
    std::unique_ptr<CodeArena::Piece> piece = std::move(memory_.piece);
    if (piece) {
      HUNCH_CHECK(found && found->getAddress().toPtr<char*>() == piece->executable);
      piece->publish();
    }
    llvm::consumeError(found.takeError());
    return piece;
  }

 private:
  orc::ExecutionSession session_{
      llvm::cantFail(orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
  ArenaMemoryManager memory_;
  orc::ObjectLinkingLayer layer_{session_, memory_};
  orc::JITDylib& library_ = session_.createBareJITDylib("hunch");
};

}  // namespace

std::unique_ptr<Linker> make_linker() { return std::make_unique<OrcLinker>(); }

}  // namespace hunch
