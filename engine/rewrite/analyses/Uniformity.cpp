#include "rewrite/analyses/Uniformity.h"

#include "generated/prelude/Analyses.h"

namespace spirule {

bool Uniformity::isUniform(Value value) {
  struct Frame {
    Value value;
    List<Value> sources;
    Int next;
  };
  // A chain of ops may be as long as the function, so this does not recurse.
  Vec<Frame> path;
  auto reach = [&](Value reached) {
    if (states_.get(reached) != State::Unknown)
      return;
    List<Value> sources;
    bool stated = hook::UniformWith(rw_, reached, sources);
    states_[reached] = stated ? State::Pending : State::Varies;
    if (stated)
      path.push({reached, sources, 0});
  };
  reach(value);
  while (!path.empty()) {
    Frame &frame = path.back();
    if (frame.next == frame.sources.size()) {
      states_[path.pop().value] = State::Uniform;
    } else if (Value source = frame.sources[frame.next]; states_.get(source) == State::Unknown) {
      reach(source);
    } else if (states_.get(source) == State::Uniform) {
      ++frame.next;
    } else {
      states_[path.pop().value] = State::Varies;
    }
  }
  return states_.get(value) == State::Uniform;
}

} // namespace spirule
